//! The first lines of a list, and the test of whether a layout fits them.

use crate::words::list::Settings;
use crate::words::list::layout::{tokens, without_comment};
use crate::words::text::{is_comment, is_padding, trim};
use crate::words::tiles::is_letter;

pub(super) const SAMPLE_ROWS: usize = 1000;
/// The most lines with letters that can stand above a list.
pub(super) const MAX_TITLE_ROWS: usize = 10;

/// The start of a list, with the hints that its name and its user give.
pub(in crate::words::list) struct Sample<'a> {
    pub(super) text: &'a str,
    /// In lower case, and not counting `.gz`.
    pub(super) extension: String,
    pub(super) column: Option<&'a str>,
    pub(super) may_have_title: bool,
}

impl<'a> Sample<'a> {
    pub(in crate::words::list) fn new(text: &'a str, name: &str, settings: &'a Settings) -> Self {
        Self {
            text,
            extension: crate::words::list::extension(name),
            column: settings.column.as_deref(),
            may_have_title: settings.skip_lines.is_none(),
        }
    }

    pub(super) fn is_named_as_table(&self) -> bool {
        matches!(self.extension.as_str(), "csv" | "tsv")
    }

    /// Random bytes are full of the control characters that no text has a use for.
    pub(super) fn is_binary(&self) -> bool {
        let start = &self.text.as_bytes()[..self.text.len().min(4096)];
        let controls = start.iter().filter(|byte| matches!(byte, 1..=6 | 14..=25 | 28..=31)).count();
        controls >= 3 && controls * 50 > start.len()
    }
}

/// Whether `head` holds a full sample.
pub(in crate::words::list) fn is_enough(head: &[u8]) -> bool {
    let is_entry = |line: &&[u8]| line.trim_ascii_start().first().is_some_and(|&first| first != b'#');
    head.split(|&byte| byte == b'\n').filter(is_entry).nth(SAMPLE_ROWS).is_some()
}

/// A line that has letters and is no comment.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    /// Where the line starts in the sample.
    pub(super) start: usize,
    /// With its padding and its line end.
    pub(super) line: &'a str,
    /// Without padding or comment.
    pub(super) text: &'a str,
    /// The next line, trimmed.
    pub(super) next: Option<&'a str>,
}

impl Row<'_> {
    pub(super) fn end(&self) -> usize {
        self.start + self.line.len()
    }

    pub(super) fn is_one_word(&self) -> bool {
        tokens(self.text).count() == 1
    }

    /// Whether a blank line, an empty row or a rule comes next.
    pub(super) fn precedes_gap(&self) -> bool {
        self.next.is_some_and(|next| next.chars().all(|c| is_padding(c) || ",;|\"-=_*~".contains(c)))
    }
}

pub(super) fn rows(text: &str) -> Vec<Row<'_>> {
    let mut lines = text.split_inclusive('\n').peekable();
    let mut start = 0;
    let all = std::iter::from_fn(|| {
        let line = lines.next()?;
        let row =
            Row { start, line, text: without_comment(trim(line)), next: lines.peek().map(|next| trim(next)) };
        start = row.end();
        Some(row)
    });
    all.filter(|row| !is_comment(row.text) && row.text.contains(is_letter)).take(SAMPLE_ROWS).collect()
}

/// Whether nine in ten of `items` pass, and at least one.
pub(super) fn mostly<T>(items: &[T], passes: impl Fn(&T) -> bool) -> bool {
    !items.is_empty() && items.iter().filter(|item| passes(item)).count() * 10 >= items.len() * 9
}

/// As [`mostly`], but excusing the first rows if they could be a title or a header.
pub(super) fn fits(rows: &[Row], passes: impl Fn(&Row) -> bool) -> bool {
    let could_be_title = |row: &&Row| !passes(row) && (!row.is_one_word() || row.precedes_gap());
    let excused = rows.iter().take(MAX_TITLE_ROWS.min(rows.len() / 3)).take_while(could_be_title).count();
    mostly(&rows[excused..], passes)
}
