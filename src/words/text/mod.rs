//! From bytes to lines and cells: what word lists and tile files have in common.

mod cells;
mod decode;
mod line_feeds;

pub(crate) use cells::{DELIMITERS, JOINED, cells, join_quoted_lines};
pub use decode::Encoding;
pub(crate) use decode::{Decoded, Verdict};
pub(crate) use line_feeds::LineFeeds;

pub(crate) const COMMENT_MARKS: [&str; 3] = ["#", "//", "```"];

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

/// The bytes as text, or the position of the first that is NUL or not UTF-8.
pub(crate) fn as_text(bytes: &[u8]) -> Result<&str, usize> {
    let nul = memchr::memchr(0, bytes);
    let text = simdutf8::compat::from_utf8(&bytes[..nul.unwrap_or(bytes.len())]);
    text.map_err(|error| error.valid_up_to()).and_then(|text| nul.map_or(Ok(text), Err))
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
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}
