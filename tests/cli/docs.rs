//! The documentation's commands run, and print what it says they do.

use std::fs;
use std::path::Path;

use crate::workdir::Workdir;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The contents of each fenced block in this `language`.
fn blocks(page: &str, language: &str) -> Vec<String> {
    let text = fs::read_to_string(Path::new(ROOT).join(page)).unwrap().replace("\r\n", "\n");
    let fenced = text.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).map(str::to_owned).collect()
}

#[test]
fn the_readmes_commands_run_and_print_what_they_show() {
    for page in ["README.md", "README.es.md"] {
        let dir = Workdir::new();
        fs::create_dir_all(dir.path("data/words")).unwrap();
        for list in ["data/words/english.txt", "data/words/spanish.txt"] {
            fs::copy(Path::new(ROOT).join(list), dir.path(list)).unwrap();
        }
        let (scripts, sessions) = (blocks(page, "sh").concat(), blocks(page, "console").concat());
        assert!(!scripts.is_empty() && !sessions.is_empty());
        for line in scripts.lines().map(|line| line.split(" #").next().unwrap().trim()) {
            let Some(arguments) =
                line.strip_prefix("icosasim ").or(line.strip_prefix("cargo run --release -- "))
            else {
                // `.ci/run` runs these two.
                assert!(["cargo test", "cargo install --locked --path ."].contains(&line), "{line}");
                continue;
            };
            match arguments.split_once(" > ") {
                Some((arguments, file)) => dir.write(file, dir.stdout(arguments)),
                None => assert!(!dir.stdout(arguments).is_empty()),
            }
        }
        for session in sessions.split("$ icosasim ").skip(1) {
            let (arguments, shown) = session.split_once('\n').unwrap();
            assert_eq!(dir.stdout(arguments), shown, "{page}: icosasim {arguments}");
        }
    }
}

#[test]
fn the_manuals_game_file_loads() {
    let dir = Workdir::new();
    dir.write("doubles.toml", &blocks("docs/games.md", "toml")[0]);
    assert!(dir.stdout("odds --game doubles.toml").contains("A throw pays 5/3 (1.66667) on average"));
}

#[test]
fn every_command_has_examples_completions_and_a_man_page() {
    let dir = Workdir::new();
    let (help, completions) = (dir.stdout("--help"), dir.stdout("completions bash"));
    dir.stdout("man --out man");
    assert!(help.contains("Examples:") && dir.stdout("man") == dir.read("man/icosasim.1"));
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .map_while(|line| line.split_whitespace().next());
    let commands: Vec<&str> = listed.filter(|&command| command != "help").collect();
    assert!(commands.contains(&"simulate") && commands.contains(&"racks"));
    for command in commands {
        assert!(
            dir.stdout(&format!("{command} --help")).contains(&format!("Examples:\n  icosasim {command}")),
            "{command}"
        );
        assert!(
            completions.contains(command)
                && dir.read(&format!("man/icosasim-{command}.1")).contains("Examples")
        );
    }
}
