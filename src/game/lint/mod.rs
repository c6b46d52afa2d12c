//! Refuses what is valid in a game but could mean two things, or says something with no effect. Each
//! refusal proposes the edits that give each likely meaning.

mod doubled;
mod draft;
mod file;
mod linter;
mod modifiers;
mod named;
mod notes;
mod repeated;
mod slips;
mod totals;

use super::check::Typed;
use super::definition::Definition;
use super::mistake::Checked;
use super::parse::Trees;
use super::resolve::Resolution;
use crate::message::Message;
use crate::model::GameFile;
use linter::Linter;

/// Returns the notes for the game's reports.
pub(super) fn lint<'a>(
    definition: &'a Definition,
    file: &'a GameFile,
    trees: &'a Trees<'a>,
    resolution: &'a Resolution<'a>,
    typed: &'a Typed<'a>,
) -> Checked<Vec<Message>> {
    let linter = Linter::new(definition, file, trees, resolution, typed);
    linter.slips()?;
    // A game in a checkpoint has been accepted once, and must go on as it began.
    if file.version.is_none() {
        linter.modifiers()?;
        linter.kept_explosions()?;
        linter.totals()?;
        linter.repeated_dice()?;
        linter.doubled_names()?;
        if !definition.is_first_version() {
            linter.idle_keys()?;
        }
    }
    Ok(linter.notes())
}
