//! Word lists as people have them: any common encoding, layout or wrapping.

mod chunk;
mod detect;
mod json;
mod layout;
mod lines;
mod reader;
mod reading;
mod source;
#[cfg(test)]
mod tests;

use std::fmt;
use std::io::Read;
use std::path::PathBuf;

pub(crate) use chunk::{Chunk, Origin};
pub(crate) use layout::Layout;
pub(crate) use reader::Reader;
pub use reading::Reading;
pub(crate) use reading::{Account, Skip};

use super::Encoding;

/// A list of words waiting to be read. Its encoding and layout are detected, unless set here.
///
/// ```
/// use icosasim::words::{Encoding, WordList};
///
/// let plain = WordList::file("words.txt");
/// let table = WordList::new("glossary", &b"perro;dog\nba\xf1o;bath\n"[..])
///     .encoding(Encoding::from_label("latin1").unwrap())
///     .column("1");
/// ```
pub struct WordList {
    name: String,
    bytes: Bytes,
    settings: Settings,
}

enum Bytes {
    /// Opened only when its turn comes, so that any number of lists can wait.
    File(PathBuf),
    Stream(Box<dyn Read + Send>),
}

/// What the user said of a list, in place of what would be detected.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Settings {
    pub(crate) encoding: Option<Encoding>,
    pub(crate) column: Option<String>,
    pub(crate) skip_lines: Option<u64>,
}

impl WordList {
    /// The list that `bytes` yields. `name` appears in reports and errors, and an ending such as
    /// `.csv` or `.dic` is a hint at the layout.
    pub fn new(name: &str, bytes: impl Read + Send + 'static) -> Self {
        Self { name: name.to_owned(), bytes: Bytes::Stream(Box::new(bytes)), settings: Settings::default() }
    }

    /// The list in a file.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        Self { name: path.display().to_string(), bytes: Bytes::File(path), settings: Settings::default() }
    }

    /// Sets the encoding. A byte-order mark still comes first.
    #[must_use]
    pub fn encoding(mut self, encoding: Encoding) -> Self {
        self.settings.encoding = Some(encoding);
        self
    }

    /// Says where the words are: a column's number from 1, its name in the header, or `line` for whole
    /// lines. For JSON: a key, a position in each row, `keys` or `values`.
    #[must_use]
    pub fn column(mut self, column: &str) -> Self {
        self.settings.column = Some(column.to_owned());
        self
    }

    /// Skips this many lines at the start, and looks for no title.
    #[must_use]
    pub fn skip_lines(mut self, lines: u64) -> Self {
        self.settings.skip_lines = Some(lines);
        self
    }
}

impl fmt::Debug for WordList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WordList").field("name", &self.name).finish_non_exhaustive()
    }
}

/// The ending of a file's name, in lower case and not counting `.gz`.
fn extension(name: &str) -> String {
    let name = name.to_lowercase();
    name.trim_end_matches(".gz").rsplit_once('.').map_or("", |(_, extension)| extension).to_owned()
}
