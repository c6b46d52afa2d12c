//! Dice games: from a game file to the payout of every outcome. Nothing here is random.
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
//! let game = GameFile::from_text("sevens.toml", text).set("prize", 6).load()?;
//! assert_eq!(game.outcomes(), 36);
//! assert_eq!(game.payouts(), [0, 6]);
//! # Ok::<(), icosasim::game::GameError>(())
//! ```

mod amount;
mod built_in;
mod definition;
mod dice;
mod error;
mod faces;
mod file;
mod item;
mod pay_table;
mod rule;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use amount::{Amount, AmountError};
pub use dice::FaceValue;
pub use error::GameError;
pub use file::GameFile;
pub(crate) use pay_table::PayTable;

use dice::DiceSet;

/// The largest payout, stake or bankroll, in magnitude.
const MAX_AMOUNT: i64 = 10i64.pow(12);

/// A one-throw dice game, with the payout of each of its equally likely outcomes worked out.
#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) file: GameFile,
    name: String,
    about: Option<String>,
    unit: Option<String>,
    stake: Option<Amount>,
    /// Every parameter with the value in force, by name.
    pub(crate) params: Vec<(String, i64)>,
    pub(crate) dice: DiceSet,
    /// Shared, since it can take 32 MiB.
    pub(crate) table: Arc<PayTable>,
    /// The rules in file order, then the default.
    pub(crate) rules: Vec<RuleTotal>,
}

/// What one rule pays over all outcomes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct RuleTotal {
    pub(crate) name: String,
    pub(crate) ways: u64,
    pub(crate) paid: i128,
}

impl Game {
    /// Loads a built-in game, such as `icosahedra`.
    pub fn built_in(name: &str) -> Result<Self, GameError> {
        GameFile::built_in(name)?.load()
    }

    /// The name given in the game file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The file's one-line description.
    pub fn about(&self) -> Option<&str> {
        self.about.as_deref()
    }

    /// What payouts are counted in, such as cents.
    pub fn unit(&self) -> Option<&str> {
        self.unit.as_deref()
    }

    /// The price of a throw.
    pub fn stake(&self) -> Option<Amount> {
        self.stake
    }

    /// The number of equally likely ways the dice can fall.
    pub fn outcomes(&self) -> u64 {
        self.table.outcomes().into()
    }

    /// A name for each value that a throw shows: `a` for a lone die, `d1` for the first of a group,
    /// and `d1_colour` for an attribute.
    pub fn face_labels(&self) -> Vec<String> {
        self.dice.columns().collect()
    }

    /// Every payout that can come up, ascending.
    pub fn payouts(&self) -> &[i64] {
        &self.table.payouts
    }
}
