//! Word lists as people have them: any common encoding, layout or wrapping.

mod detect;
mod entry;
mod json;
mod layout;
mod plan;
mod reader;
mod reading;
#[cfg(test)]
mod tests;

use std::io::Read;

pub(crate) use entry::{CODE, MARKS};
pub(crate) use layout::Form;
pub(crate) use reader::{Lines, ListReader};
pub use reading::Reading;
pub(crate) use reading::{Account, Skip};

use super::Encoding;
use crate::input::Input;

/// A list of words waiting to be read. Its encoding and layout are detected, unless set here. A
/// [`Request`](crate::Request) has further settings, such as `sheet` and `weight`.
///
/// ```
/// use icosasim::words::{Encoding, WordList};
///
/// let novel = WordList::file("quijote.txt").text();
/// let table = WordList::new("glossary", &b"perro;dog\nba\xf1o;bath\n"[..])
///     .encoding(Encoding::from_label("latin1").unwrap())
///     .column("1");
/// ```
#[derive(Debug)]
#[must_use]
pub struct WordList(pub(super) Input);

impl WordList {
    /// The list that `bytes` yields. `name` appears in reports and errors, and an ending such as
    /// `.csv` or `.dic` is a hint at the layout.
    pub fn new(name: &str, bytes: impl Read + Send + 'static) -> Self {
        Self(Input::new(name, bytes))
    }

    /// The list in a file.
    #[cfg(feature = "files")]
    pub fn file(path: impl Into<std::path::PathBuf>) -> Self {
        Self(Input::file(path.into()))
    }

    /// Sets the encoding. A byte-order mark still comes first.
    pub fn encoding(mut self, encoding: Encoding) -> Self {
        self.0.settings.encoding = Some(encoding);
        self
    }

    /// Says where the words are: a column's number from 1, its name in the header, or `line` for whole
    /// lines. For JSON: a key, a position in each row, `keys` or `values`.
    pub fn column(mut self, column: &str) -> Self {
        self.0.settings.column = Some(column.to_owned());
        self
    }

    /// Takes every run of letters for a word, whatever the layout.
    pub fn text(mut self) -> Self {
        self.0.settings.text = true;
        self
    }
}

impl From<Input> for WordList {
    fn from(input: Input) -> Self {
        Self(input)
    }
}
