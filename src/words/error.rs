//! Why work on a word list stopped.

use std::io;

use super::text::{Verdict, place};

/// Why a list could not be scored or analysed. The message names the file, the line and the remedy.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct Error(Box<Cause>);

impl Error {
    /// Whether the work stopped because its [`Progress`](crate::Progress) was cancelled.
    pub fn is_cancelled(&self) -> bool {
        matches!(*self.0, Cause::Cancelled)
    }
}

impl From<Cause> for Error {
    fn from(cause: Cause) -> Self {
        Self(Box::new(cause))
    }
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Cause {
    #[error("{}: {problem}", place(file, *line))]
    List { file: String, line: Option<u64>, problem: Problem },
    #[error("cannot save the rows")]
    Sink(#[source] io::Error),
    #[error("the bag `{name}` holds {size} tiles, and a rack takes 7; add tiles to it")]
    SmallBag { name: String, size: usize },
    #[error("cancelled")]
    Cancelled,
}

/// What is wrong with a list.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Problem {
    #[error("cannot read the list: {0}")]
    Io(io::Error),
    #[error("this is a folder; name the word lists inside it")]
    Folder,
    #[error("the list is empty")]
    Empty,
    #[error("the list has no words ({0}); it should hold one word a line")]
    NoWords(String),
    #[error("the file is truncated: it ends in the middle of its data; download or copy it again")]
    Truncated,
    #[error("this is {0}, not a text file; {1}")]
    Foreign(&'static str, &'static str),
    #[error("this is binary data, not a word list; save the list as text or CSV")]
    Binary,
    #[error("{}", undecodable(*.0))]
    Undecodable(Option<Verdict>),
    #[error("the line is longer than the limit of 64 KiB; a list holds one word a line")]
    LongLine,
    #[error("a quote is never closed; close it, or read whole lines with --column line")]
    OpenQuote,
    #[error(
        "columns {0} and {1} could both hold the words (`{2}`, `{3}`) and no header says which; choose with \
         --column {0} or --column {1} (by name, if this line is a header), or \
         keep each line whole with --column line"
    )]
    TwoColumns(usize, usize, String, String),
    #[error(
        "there is no column `{wanted}` in `{found}`; give --column a name from the header or a number from 1"
    )]
    NoColumn { wanted: String, found: String },
    #[error(
        "the lines hold several words each, as in `{0}`; put one word on a line, or if these are definitions, add --column 1"
    )]
    SeveralWords(String),
    #[error("this is not valid JSON: {0}")]
    Json(String),
    #[error("it is not clear which part of this JSON holds the words; give --column one of: {0}")]
    JsonChoice(String),
}

impl From<io::Error> for Problem {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::UnexpectedEof { Self::Truncated } else { Self::Io(error) }
    }
}

fn undecodable(verdict: Option<Verdict>) -> String {
    match verdict {
        Some(Verdict::Known(encoding)) => format!(
            "the text is not valid {} here; the file is truncated, damaged or in another encoding, which \
             --encoding names",
            encoding.name()
        ),
        Some(Verdict::Guessed) => {
            "the text began as Windows-1252 and is something else here; save it in one \
                                   encoding, or name it with --encoding"
                .to_owned()
        }
        Some(Verdict::Unknown) | None => "the text is not UTF-8, and Windows-1252 cannot spell these tiles; \
                                          name its encoding with --encoding, such as windows-1250 or koi8-r"
            .to_owned(),
    }
}
