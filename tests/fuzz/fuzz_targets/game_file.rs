//! Any text, as a game file, a rule or an expression, gives a game or an error, and never a panic.
//! A game that loads must count in columns just what the readable stream throws.

#![no_main]

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use icosasim::game::{GameFile, Model};
use icosasim::simulate::{self, Simulation};
use icosasim::{Progress, analysis, exact};

const DICE: &str = "params = { p = 2 }
dice = [
    { name = 'd', count = 2, faces = [-1, 0, 9223372036854775807] },
    { name = 'a', faces = { c = ['x', 'y'], n = [1] } },
    { name = 'b', faces = [{ c = 'y', n = 1 }] },
]";
const ROUNDS: &str = "until = 'n == 0'
stake = 1.5
lookups.t = { 1 = 5, 2 = -0.25 }
dice = [{ name = 'h', count = 'n', replace = false, faces = '-1..4', weights = [1, 2, 0, 1, 1, 3] }]
state = [{ name = 'n', start = 3, next = 'n - 1' }]";
const PLAYED: usize = 3;
/// Larger games would leave the search too little time.
const MOST_THROWS: usize = 100;
const MOST_FACES: usize = 2000;
const MOST_STEPS: u64 = 1_000_000;

fn play(model: &Model) {
    let (mut expected, mut rounds, mut faces) = (BTreeMap::new(), 0, 0);
    for turn in simulate::turns(model, 1).take(MOST_THROWS) {
        let Ok(turn) = turn else {
            return;
        };
        faces += turn.dice.iter().map(|(_, shown)| shown.len()).sum::<usize>();
        if let Some(payout) = turn.round_payout {
            *expected.entry(payout).or_insert(0) += 1;
            rounds += 1;
        }
        if rounds == PLAYED || faces > MOST_FACES {
            break;
        }
    }
    if rounds < PLAYED {
        return;
    }
    let mut simulation = Simulation::of(model, PLAYED as u64, 1).unwrap();
    simulation.run(&Progress::new()).unwrap();
    assert_eq!(simulation.histogram(), Some(Vec::from_iter(expected)));
    let go_on = |steps| if steps < MOST_STEPS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
    let solution = exact::solve(model, 1, &Progress::observed(go_on)).ok();
    analysis::simulation_beside(&simulation, solution.as_ref()).write_text(std::io::sink()).unwrap();
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let rule = |game, key, rest| format!("{game}\n[[rules]]\n{key} = '''{text}'''\n{rest}");
    let files =
        [text.to_owned(), rule(DICE, "pay", ""), rule(DICE, "when", "pay = 1"), rule(ROUNDS, "pay", "")];
    let files = files.iter().map(|file| GameFile::from_text("fuzz.toml", file));
    for file in files.chain([GameFile::expression(text)]) {
        match file.model() {
            Ok(model) => play(&model),
            Err(error) => assert!(error.to_string().contains(" --> ")),
        }
    }
});
