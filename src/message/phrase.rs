//! What there is to say, before a language is chosen.

use std::io;

use super::Cell;

/// A key of the catalogues in `data/messages`, with its arguments.
#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    pub(crate) key: String,
    pub(crate) arguments: Vec<(&'static str, Argument)>,
    /// What to say if the catalogue lacks the key. Without it, that is a bug.
    pub(crate) original: Option<String>,
}

/// Something that a message mentions. Numbers are spelt for the reader's region.
#[derive(Clone, Debug, PartialEq)]
pub enum Argument {
    /// A number, with the digits that it deserves, or text that is never translated.
    Cell(Cell),
    /// A number with so many decimals.
    Fixed(f64, usize),
    /// A phrase.
    Message(Message),
    /// Items parted by commas, and the last by "and".
    List(Vec<Argument>),
    /// Items with this between them.
    Joined(Vec<Argument>, &'static str),
    /// A number as Rust writes it, to be given the region's decimal mark and no gaps.
    Ungrouped(String),
}

impl<T: Into<Cell>> From<T> for Argument {
    fn from(value: T) -> Self {
        Self::Cell(value.into())
    }
}

impl From<Message> for Argument {
    fn from(message: Message) -> Self {
        Self::Message(message)
    }
}

/// What the system said, in the catalogues' words where they have it.
impl From<&io::Error> for Argument {
    fn from(error: &io::Error) -> Self {
        Self::Message(match error.kind() {
            _ if error.raw_os_error().is_none() && error.get_ref().is_some() => {
                Message::literal(&error.to_string())
            }
            io::ErrorKind::NotFound => "system-not-found".into(),
            io::ErrorKind::PermissionDenied => "system-denied".into(),
            io::ErrorKind::IsADirectory => "system-folder".into(),
            io::ErrorKind::NotADirectory => "system-not-folder".into(),
            io::ErrorKind::StorageFull => "system-full".into(),
            io::ErrorKind::FileTooLarge => "system-too-large".into(),
            io::ErrorKind::ReadOnlyFilesystem => "system-read-only".into(),
            io::ErrorKind::InvalidFilename => "system-bad-name".into(),
            _ => Message::literal(&error.to_string()),
        })
    }
}

impl From<&str> for Message {
    fn from(key: &str) -> Self {
        Self::new(key)
    }
}

// The builders have hundreds of callers, and inlining them would only lengthen the build.
impl Message {
    /// The message of this key, which every catalogue must have.
    #[inline(never)]
    pub fn new(key: impl Into<String>) -> Self {
        Self { key: key.into(), arguments: Vec::new(), original: None }
    }

    /// The message of this key where a catalogue has one, and otherwise `original`.
    #[inline(never)]
    pub fn translating(key: impl Into<String>, original: &str) -> Self {
        Self { original: Some(original.to_owned()), ..Self::new(key) }
    }

    /// The user's own text, which is the same in every language.
    pub fn literal(text: &str) -> Self {
        Self::translating("", text)
    }

    /// "1 throw" or "1,000 throws", from the message `count-throws`.
    #[inline(never)]
    pub fn count(things: &str, count: u64) -> Self {
        Self::new(format!("count-{things}")).with("count", count)
    }

    /// The name in words of a column or a statistic.
    #[inline(never)]
    pub(crate) fn label(key: &str) -> Self {
        Self::new(format!("label-{key}"))
    }

    /// A part of the message, such as its `help`, with the same arguments.
    #[must_use]
    pub fn attribute(&self, name: &str) -> Self {
        Self { key: format!("{}.{name}", self.key), ..self.clone() }
    }

    /// Gives `$name` its value. A whole number also sets `$name-n`, which chooses among plurals.
    #[must_use]
    #[inline(never)]
    pub fn with(mut self, name: &'static str, value: impl Into<Argument>) -> Self {
        self.arguments.push((name, value.into()));
        self
    }
}
