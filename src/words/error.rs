//! Why work on a word list stopped.

use std::io;

use crate::input::{Fault, Remedy, place};

/// Why a list could not be scored or analysed. The message names the file and the line.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct Error(Box<Cause>);

impl Error {
    /// Whether the work stopped because its [`Progress`](crate::Progress) was cancelled.
    pub fn is_cancelled(&self) -> bool {
        matches!(*self.0, Cause::Cancelled)
    }

    /// Settings of the [`WordList`](super::WordList), any one of which would let it be read.
    pub fn remedies(&self) -> &[Remedy] {
        if let Cause::List(_, fault) = &*self.0 { &fault.remedies } else { &[] }
    }
}

impl From<Cause> for Error {
    fn from(cause: Cause) -> Self {
        Self(Box::new(cause))
    }
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Cause {
    #[error("{}: {}", place(.0, .1.line), .1)]
    List(String, Fault),
    #[error("cannot save the rows")]
    Sink(#[source] io::Error),
    #[error("the weights add up to more than the limit of 10^13")]
    Heavy,
    #[error("the bag `{name}` holds {size} tiles, and a rack takes 7; add tiles to it")]
    SmallBag { name: String, size: usize },
    #[error(transparent)]
    Leave(super::racks::LeaveProblem),
    #[error("no letter of the list is left to make tiles of")]
    NoLetters,
    #[error("the bag must hold from {0} to 250 tiles, to have the blanks and one of each letter")]
    BagSize(usize),
    #[error("cancelled")]
    Cancelled,
}

/// What is wrong with the layout of a list.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Problem {
    #[error("the list is empty")]
    Empty,
    #[error("read as {0}, the list has no words or few ({1})")]
    NoWords(String, String),
    #[error("much of the list would not be words, such as `{0}`")]
    NotWords(String),
    #[error("the lines hold several words each, as in `{0}`, and do not look like definitions")]
    SeveralWords(String),
    #[error("columns {0} and {1} could both hold the words (`{2}`, `{3}`), and no header says which")]
    TwoColumns(usize, usize, String, String),
    #[error("there is no column `{0}` in `{1}`; give a name from the header, or a number from 1")]
    NoColumn(String, String),
    #[error("a quote makes one word of this row and the rows below it")]
    Swallowed,
    #[error("a weight must be a whole number, not `{0}`")]
    NotAWeight(String),
    #[error("this is not valid JSON: {0}")]
    Json(String),
    #[error("it is not clear which part of the file holds the words")]
    UnclearPart,
}
