//! Any text, as a game file, a game on one line or a part of a game, gives a game or an error, and never a panic.
//! A game that loads must count in columns just what the readable stream throws, and the solver must know of it.

#![no_main]

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use icosasim::exact::{self, Solution};
use icosasim::game::{GameFile, Model};
use icosasim::report::Locale;
use icosasim::simulate::{self, Simulation};
use icosasim::{Progress, analysis};

const DICE: &str = "params = { p = 2 }
dice = [
    { name = 'd', count = 2, faces = [-1, 0, 9223372036854775807] },
    { name = 'a', faces = { c = ['x', 'y'], n = [1] } },
    { name = 'b', faces = [{ c = 'y', n = 1 }] },
]
rules = [{ pay = @ }]";
const ROUNDS: &str = "until = 'n == 0'
stake = 1.5
lookups.t = { 1 = 5, 2 = -0.25 }
dice = [{ name = 'h', count = 'n', replace = false, faces = '-1..4', weights = [1, 2, 0, 1, 1, 3] }]
state = [{ name = 'n', start = 3, next = 'n - 1' }]
rules = [{ pay = @ }]";
const BAG: &str = "until = 'size(left(h)) < 4'
final = 'sum(r)'
dice = [{ name = 'h', faces = 3, weights = [1, 2, 3], replace = false, reshuffle = false }]
state = [{ name = 'r', start = '[1, 2, 2]', next = @ }]";
const CHOICES: &str = "dice = [{ name = 'd', count = 2, faces = 3 }]
choices = [{ name = 'r', reroll = 'd' }, { name = 'n', options = '1..2' }]
rules = [{ pay = @ }]";

/// Larger games would leave the search too little time.
const MOST_THROWS: usize = 200;
const MOST_FACES: usize = 3000;
const MOST_STEPS: u64 = 300_000;

/// A digit at the start of the input says what the rest is. Without one, it is a file.
fn game(input: &str) -> GameFile {
    let file = |text: &str| GameFile::from_text("fuzz.toml", text);
    let Some((place, text)) = input.split_at_checked(1) else { return file(input) };
    let within = |game: &str| file(&format!("version = 2\n{}", game.replace('@', &format!("'''{text}'''"))));
    match place {
        "0" | "1" | "2" => GameFile::expression(text),
        "3" => within(DICE),
        "4" => within(ROUNDS),
        "5" => within(BAG),
        "6" => within(CHOICES),
        "7" => file(&ROUNDS.replace('@', "'sum(h)'")).of(text),
        _ => file(input),
    }
}

fn solve(model: &Model) -> Option<Solution> {
    let go_on = |steps| if steps < MOST_STEPS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
    exact::solve(model, 1, &Progress::observed(go_on)).ok()
}

/// A decimal, or a fraction.
fn number(text: &str) -> f64 {
    text.split('/').map(|part| part.parse().unwrap()).reduce(|above, below| above / below).unwrap()
}

fn play(model: &Model, solution: Option<&Solution>) {
    let (mut expected, mut rounds, mut faces) = (BTreeMap::new(), 0, 0);
    for turn in simulate::turns(model, 1).take(MOST_THROWS) {
        let Ok(turn) = turn else { return };
        faces += 10 + turn.dice.iter().map(|(_, shown)| shown.len()).sum::<usize>();
        if let Some(payout) = turn.round_payout {
            *expected.entry(payout).or_insert(0) += 1;
            rounds += 1;
        }
        if rounds == 24 || faces > MOST_FACES {
            break;
        }
    }
    if let Some(chances) = solution.and_then(Solution::chances) {
        assert!((chances.iter().map(|(_, chance)| chance).sum::<f64>() - 1.0).abs() < 1e-8);
        for thrown in expected.keys().map(|payout| number(&payout.to_string())) {
            assert!(
                chances.iter().any(|(payout, _)| (payout - thrown).abs() <= thrown.abs() * 1e-9),
                "{thrown}"
            );
        }
    }
    if rounds == 0 {
        return;
    }
    let mut simulation = Simulation::of(model, rounds, 1).unwrap();
    simulation.run(&Progress::new()).unwrap();
    assert_eq!(simulation.histogram(), Some(Vec::from_iter(expected)));
    analysis::simulation_beside(&simulation, solution).write_text(std::io::sink()).unwrap();
}

libfuzzer_sys::fuzz_target!(|input: &str| {
    match game(input).model() {
        Ok(model) => match solve(&model) {
            // Throwing it would look for best play with no bound on the time.
            None if model.has_choices() => {}
            solution => play(&model, solution.as_ref()),
        },
        Err(error) => {
            assert!(error.to_string().contains(" --> "));
            error.text(Locale::from_tag("es").unwrap());
        }
    }
});
