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
//! assert_eq!(file.model()?.name(), "sevens");
//! # Ok::<(), icosasim::Diagnostic>(())
//! ```

mod built_in;
mod check;
mod compile;
mod definition;
mod file;
mod lint;
mod lower;
mod mistake;
mod offers;
mod parse;
mod resolve;
mod term;
#[cfg(test)]
mod tests;

pub use crate::model::{GameFile, Model};
pub use crate::number::{Amount, Decimal};

/// The name of each function of the language, with an example of its arguments.
pub fn functions() -> impl Iterator<Item = (&'static str, &'static str)> {
    resolve::FUNCTIONS.into_iter().map(|(_, name, arguments)| (name, arguments))
}
