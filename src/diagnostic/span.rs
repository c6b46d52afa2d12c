//! Where something is wrong.

use std::ops::Range;
use std::sync::Arc;

use crate::message::Message;

/// A place in an input: a file, one of its lines, or some characters of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    origin: String,
    line: Option<u64>,
    pub(super) marked: Option<(Arc<str>, Range<usize>)>,
}

impl Span {
    pub(crate) fn in_file(origin: &str, line: Option<u64>) -> Self {
        Self { origin: origin.to_owned(), line, marked: None }
    }

    /// These bytes of `text`, moved back to whole characters where need be.
    pub(crate) fn in_text(origin: &str, text: &Arc<str>, bytes: Range<usize>) -> Self {
        let boundary =
            |at: usize| (0..=at.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
        let bytes = boundary(bytes.start)..boundary(bytes.end.max(bytes.start));
        let line = text[..bytes.start].matches('\n').count() as u64 + 1;
        Self { origin: origin.to_owned(), line: Some(line), marked: Some((Arc::clone(text), bytes)) }
    }

    /// The name of the file, or `expression`, `of` or `given`.
    pub fn origin(&self) -> &str {
        &self.origin
    }

    /// Counted from 1.
    pub fn line(&self) -> Option<u64> {
        self.line
    }

    /// The whole text of a game, with plain line ends and composed accents.
    pub fn text(&self) -> Option<&str> {
        self.marked.as_ref().map(|(text, _)| &**text)
    }

    /// The bytes of [`text`](Self::text) that are at fault.
    pub fn range(&self) -> Option<Range<usize>> {
        self.marked.as_ref().map(|(_, bytes)| bytes.clone())
    }

    /// Such as "words.txt, line 3".
    pub(crate) fn message(&self) -> Message {
        let file = if self.origin == "-" {
            "diagnostic-standard-input".into()
        } else {
            Message::literal(&self.origin)
        };
        match self.line {
            Some(line) => Message::new("diagnostic-line").with("file", file).with("line", line.to_string()),
            None => file,
        }
    }
}
