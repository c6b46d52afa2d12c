//! Any text, as a game file and as a rule, gives a game or an error, and never a panic.

#![no_main]

use icosasim::analysis;
use icosasim::game::GameFile;

const DICE: &str = "params = { p = 2 }
dice = [
    { name = 'd', count = 2, faces = [-1, 0, 9223372036854775807] },
    { name = 'a', faces = { c = ['x', 'y'], n = [1] } },
    { name = 'b', faces = [{ c = 'y', n = 1 }] },
]";

libfuzzer_sys::fuzz_target!(|text: &str| {
    let as_rule = |key, rest| format!("{DICE}\n[[rules]]\n{key} = '''{text}'''\n{rest}");
    for file in [text.to_owned(), as_rule("pay", ""), as_rule("when", "pay = 1")] {
        match GameFile::from_text("fuzz.toml", &file).load() {
            Ok(game) => analysis::odds(&game).write_text(std::io::sink()).unwrap(),
            Err(error) => assert!(error.to_string().contains("fuzz.toml")),
        }
    }
});
