//! Games of chance: from a file or a dice expression to a checked [`Model`]. Nothing here is random.
//!
//! ```
//! use icosasim::game::GameFile;
//!
//! let text = r#"
//!     name = "sevens"
//!     params = { prize = 5 }
//!     dice = [{ name = "d", count = 2, faces = 6 }]
//!     rules = [{ when = "sum(d) == 7", pay = "prize" }]
//! "#;
//! let file = GameFile::from_text("sevens.toml", text).set("prize", 6);
//! assert_eq!(file.clone().model()?.name(), "sevens");
//!
//! // A small game of one throw can also have every outcome worked out.
//! let game = file.load()?;
//! assert_eq!(game.outcomes(), 36);
//! assert_eq!(game.payouts(), [0, 6]);
//! # Ok::<(), icosasim::game::GameError>(())
//! ```

mod built_in;
mod code;
mod definition;
mod file;
mod rule;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use crate::Diagnostic;
use crate::model::{self, PayTable};
pub use crate::model::{FaceValue, GameFile, Model};
pub use crate::number::{Amount, Decimal};
#[doc(hidden)]
pub use crate::{Diagnostic as AmountError, Diagnostic as DecimalError, Diagnostic as GameError};

/// A small [`Model`] of one throw, with the payout of each of its equally likely outcomes worked out.
#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) model: Model,
    outcomes: model::Outcomes,
    columns: Vec<model::Column>,
    /// Shared, since it can take 32 MiB.
    pub(crate) table: Arc<PayTable>,
}

impl Game {
    /// Loads a built-in game, such as `icosahedra`.
    pub fn built_in(name: &str) -> Result<Self, Diagnostic> {
        GameFile::built_in(name)?.load()
    }

    fn tabulate(model: Model) -> Result<Self, Diagnostic> {
        let refuse = |what: &str| {
            model.mistake_at(model.payout, format!("this game has {what}"), "load it with `GameFile::model`")
        };
        let outcomes =
            model.outcomes().ok_or_else(|| refuse("state, cards, rerolls or more than 2^24 outcomes"))?;
        if model.scale != 1 || model.given.is_some() {
            return Err(refuse("decimal payouts or a condition on its throws"));
        }
        model.enumerable().ok_or_else(|| refuse("more than 2^33 outcomes x expression nodes"))?;
        let table =
            PayTable::of(&model, &outcomes)?.ok_or_else(|| refuse("more than 65,536 distinct payouts"))?;
        Ok(Self { columns: model.columns(), model, outcomes, table: table.into() })
    }

    /// The game with its rules.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// The name given in the game file.
    pub fn name(&self) -> &str {
        self.model.name()
    }

    /// The file's one-line description.
    pub fn about(&self) -> Option<&str> {
        self.model.about()
    }

    /// What payouts are counted in, such as cents.
    pub fn unit(&self) -> Option<&str> {
        self.model.unit()
    }

    /// The price of a throw.
    pub fn stake(&self) -> Option<Amount> {
        self.model.stake
    }

    /// The number of equally likely ways the dice can fall.
    pub fn outcomes(&self) -> u64 {
        self.table.outcomes().into()
    }

    /// A name for each value that a throw shows: `a` for a lone die, `d1` for the first of a group,
    /// and `d1_colour` for an attribute.
    pub fn face_labels(&self) -> Vec<String> {
        let labels = self.columns.iter().flat_map(|column| {
            let dice = if column.die.is_some() { 1 } else { self.outcomes.dice[column.pool].count };
            std::iter::repeat_n(column.name.clone(), dice)
        });
        labels.collect()
    }

    /// What the dice show in an outcome, in the order of the labels.
    pub(crate) fn face_values(&self, outcome: u32) -> impl Iterator<Item = FaceValue<'_>> {
        let mut faces = vec![Vec::new(); self.outcomes.dice.len()];
        self.outcomes.turn_up(outcome, &mut faces);
        let values = self.columns.iter().flat_map(|column| {
            let faces = &faces[column.pool];
            let faces = column.die.map_or(&faces[..], |die| &faces[die..=die]);
            faces.iter().map(move |&face| self.model.face_value(column, face))
        });
        values.collect::<Vec<_>>().into_iter()
    }

    /// Every payout that can come up, ascending.
    pub fn payouts(&self) -> &[i64] {
        &self.table.payouts
    }
}
