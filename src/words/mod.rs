//! Scrabble: tile sets, word lists and their scores, and the odds of racks.
//!
//! ```
//! use icosasim::Progress;
//! use icosasim::words::{ScoreOptions, TileSet, WordList, score};
//!
//! let tiles = TileSet::from_code("es").unwrap();
//! let list = WordList::new("clase.csv", "palabra;veces\nperro;3\nbaño;5\n".as_bytes());
//! let scores = score([list], &tiles, &ScoreOptions::default(), None, &Progress::new())?;
//! assert_eq!((scores.words(), scores.total_score()), (2, 26));
//!
//! let report = icosasim::analysis::score(&scores);
//! report.table("histogram").unwrap().write_csv(std::io::stdout(), Default::default())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod filter;
mod list;
mod racks;
mod scan;
mod score;
mod suggest;
#[cfg(test)]
mod tests;
mod tiles;

pub use filter::Filter;
pub use list::{Reading, WordList};
pub use racks::{RackDraws, RackOdds, RackOptions};
pub(crate) use racks::{STREAM_VERSION, Word, laid_out};
pub(crate) use score::Shape;
pub use score::{ScoreOptions, Scores, score};
pub use suggest::{SuggestOptions, Suggestion, suggest_tiles};
pub use tiles::{Spelling, TileSet};

pub use crate::input::Encoding;
