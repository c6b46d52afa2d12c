//! Tests of solving as a whole.

mod bounds;
mod chains;
mod faces;
mod limits;
mod pools;
mod published;
mod random;
mod slowly;
mod steps;
mod timed;

use num_rational::BigRational;
use proptest::test_runner::{Config, RngSeed};

use super::{Solution, SolveError, solve};
use crate::Progress;
use crate::model::{GameFile, Model};

/// Setting `PROPTEST_CASES` tries more.
pub(crate) fn seeded(cases: u32) -> Config {
    let cases = if std::env::var_os("PROPTEST_CASES").is_some() { Config::default().cases } else { cases };
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_global_rejects: 3 * cases,
        ..Default::default()
    }
}

/// A built-in game, an expression, or the text of a file.
pub(crate) fn file(game: &str) -> GameFile {
    match game.contains('\n') {
        true => GameFile::from_text("test.toml", game).unlinted(),
        false => GameFile::built_in(game).unwrap_or_else(|_| GameFile::open(game).unwrap().unlinted()),
    }
}

pub(crate) fn model(game: &str) -> Model {
    file(game).model().unwrap_or_else(|error| panic!("{error}"))
}

fn try_to_solve(model: &Model) -> Result<Solution, SolveError> {
    solve(model, 1, &Progress::new())
}

pub(super) fn solved(game: &str) -> Solution {
    try_to_solve(&model(game)).unwrap_or_else(|error| panic!("{game}: {error}"))
}

fn fraction(text: &str) -> BigRational {
    text.parse().unwrap()
}

/// The mean, which must be a fraction.
fn exact_mean(law: &super::Law) -> BigRational {
    law.moments.clone().filter(|moments| moments.is_exact).expect("no exact mean").mean
}

#[track_caller]
pub(super) fn assert_near(ours: f64, theirs: f64, tolerance: f64) {
    assert!((ours - theirs).abs() <= tolerance * theirs.abs(), "{ours} is not {theirs}");
}
