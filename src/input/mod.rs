//! From a user's file to lines and cells: what word lists, tile files and recorded throws have in common.

mod cells;
mod decode;
mod fault;
mod packed;
mod source;
mod text;

pub(crate) use cells::{JOINED, Split, tokens, whole_number};
pub use decode::Encoding;
pub(crate) use decode::{Country, Decoding, Verdict};
pub(crate) use fault::Fault;
pub use fault::Remedy;
pub(crate) use source::{Input, Source};
pub(crate) use text::{Chunk, Cut, HEAD_ROWS, MAX_LINE_BYTES, Text};

pub(crate) const COMMENT_MARKS: [&str; 3] = ["#", "//", "```"];

/// What the user said of a file, in place of what would be detected.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Settings {
    pub(crate) encoding: Option<Encoding>,
    pub(crate) sheet: Option<String>,
    pub(crate) skip_lines: Option<u64>,
    pub(crate) delimiter: Option<u8>,
    pub(crate) no_quotes: bool,
    pub(crate) column: Option<String>,
    pub(crate) weight: Option<String>,
    pub(crate) text: bool,
}

impl Settings {
    /// The ways in which the file may be a table. A comma is the likeliest to be mere text, so it is last.
    pub(crate) fn splits(&self) -> Vec<Split> {
        let split = |delimiter| Split { delimiter, has_quotes: !self.no_quotes && delimiter != b' ' };
        self.delimiter.map_or(b"\t;|,".to_vec(), |known| vec![known]).into_iter().map(split).collect()
    }
}

/// Strips padding, which includes the byte-order marks left inside files that were joined.
pub(crate) fn trim(text: &str) -> &str {
    text.trim_matches(is_padding)
}

pub(crate) fn is_padding(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// Whether a trimmed line is a comment, or the fence of a block pasted from Markdown.
pub(crate) fn is_comment(line: &str) -> bool {
    COMMENT_MARKS.iter().any(|mark| line.starts_with(mark))
}

/// The line ends in `bytes`, those inside quoted cells included.
pub(crate) fn count_lines(bytes: &[u8]) -> u64 {
    (memchr::memchr_iter(b'\n', bytes).count() + memchr::memchr_iter(JOINED, bytes).count()) as u64
}

/// A file or one of its lines, for a message.
pub(crate) fn place(file: &str, line: Option<u64>) -> String {
    let file = if file == "-" { "standard input" } else { file };
    line.map_or_else(|| file.to_owned(), |line| format!("{file}, line {line}"))
}

/// The start of `text`, short enough to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    text.char_indices().nth(40).map_or_else(|| text.to_owned(), |(end, _)| format!("{}...", &text[..end]))
}
