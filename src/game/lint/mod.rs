//! Finds what is valid in a game, but is probably not what its author meant. Most of it gets a warning.
//! What is all but surely wrong, or means two things to two dice rollers, is refused.

mod fresh;
mod game;
mod linter;
mod terms;

use super::check::Typed;
use super::definition::Definition;
use super::mistake::{Checked, Mistake};
use super::parse::Trees;
use super::resolve::Resolution;
use crate::model::GameFile;
use linter::{Linter, MOST_WARNINGS};

/// The warnings, in the order of the text.
pub(super) fn lint(
    definition: &Definition,
    file: &GameFile,
    trees: &Trees,
    resolution: &Resolution,
    typed: &Typed,
) -> Checked<Vec<Mistake>> {
    let mut linter = Linter { definition, trees, resolution, typed, warnings: Vec::new() };
    linter.terms()?;
    linter.game(file)?;
    linter.repeated_tests();
    linter.fresh_questions();
    linter.warnings.sort_by_key(|warning| warning.bytes.start);
    linter.warnings.truncate(MOST_WARNINGS);
    Ok(linter.warnings)
}
