//! Why a file cannot be read, and what would let it be.

use std::collections::HashSet;
use std::io;

/// A setting with which a file would be read, or read more fully.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Remedy {
    /// Take the values from this column.
    Column(String),
    /// Take every run of letters for a word.
    Text,
    /// Part the cells at this character.
    Delimiter(char),
    /// Take quotes for text.
    NoQuotes,
    /// Name the encoding.
    Encoding,
    /// Read this sheet of the workbook.
    Sheet(String),
    /// Count each word as often as this column says.
    Weight(String),
}

impl Remedy {
    pub(crate) fn column(column: impl ToString) -> Self {
        Self::Column(column.to_string())
    }
}

/// A problem of any reader, with its line and its remedies.
#[derive(Debug, thiserror::Error)]
#[error("{problem}")]
pub(crate) struct Fault {
    problem: Box<dyn std::error::Error + Send + Sync>,
    pub(crate) line: Option<u64>,
    pub(crate) remedies: Vec<Remedy>,
}

impl Fault {
    pub(crate) fn new(problem: impl std::error::Error + Send + Sync + 'static) -> Self {
        Self { problem: Box::new(problem), line: None, remedies: Vec::new() }
    }

    pub(crate) fn at(self, line: impl Into<Option<u64>>) -> Self {
        Self { line: self.line.or(line.into()), ..self }
    }

    pub(crate) fn with(mut self, remedies: impl IntoIterator<Item = Remedy>) -> Self {
        let mut seen = HashSet::new();
        self.remedies.extend(remedies);
        self.remedies.retain(|remedy| seen.insert(remedy.clone()));
        self
    }
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Problem {
    #[error("cannot read the file: {0}")]
    Io(io::Error),
    #[error("the file is truncated: it ends in the middle of its data; download or copy it again")]
    Truncated,
    #[error("this is {0}, not a text file; {1}")]
    Foreign(&'static str, &'static str),
    #[error("the file unpacks to more than the limit of 256 MiB; unpack it first, or save it as CSV")]
    TooLarge,
    #[error("this is not a workbook or archive that can be read ({0}); save it as CSV or text")]
    Damaged(String),
    #[error("the archive holds {0} files ({1}); unpack it, and name those to read")]
    SeveralFiles(usize, String),
    #[error("the workbook has several sheets")]
    SeveralSheets,
    #[error("the workbook has no sheet `{0}`")]
    NoSheet(String),
    #[error("the text is not valid {0} here; the file is truncated, damaged or in another encoding")]
    Undecodable(&'static str),
    #[error("the line is longer than the limit of 64 KiB")]
    LongLine,
    #[error("a quote is never closed")]
    OpenQuote,
}

/// A reader that wraps another passes its faults on inside an `io::Error`.
impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        error.downcast().unwrap_or_else(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => Self::new(Problem::Truncated),
            _ => Self::new(Problem::Io(error)),
        })
    }
}
