//! Padding, comments and line ends.

pub(crate) const COMMENT_MARKS: [&str; 3] = ["#", "//", "```"];
/// Stands for a line end inside a quoted cell. Decoded text has no CR of its own.
pub(crate) const JOINED: u8 = b'\r';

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

/// The start of `text`, short enough to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    text.char_indices().nth(40).map_or_else(|| text.to_owned(), |(end, _)| format!("{}...", &text[..end]))
}
