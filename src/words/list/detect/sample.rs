//! The first lines of a list as rows of cells, and the test of whether a layout fits them.

use std::borrow::Cow;

use super::names::word_column;
use crate::Diagnostic;
use crate::input::{HEAD_ROWS, Settings, Split, Text, count_lines, excerpt, is_comment, is_padding, trim};
use crate::words::list::entry::without_comment;
use crate::words::tiles::is_letter;

/// The most lines with letters that can stand above a list.
pub(super) const MAX_TITLE_ROWS: usize = 10;

/// The start of a list, split one way, with the hints that its name and its user give.
pub(crate) struct Sample<'a> {
    pub(crate) text: &'a str,
    pub(crate) file: &'a Text,
    pub(crate) settings: &'a Settings,
    /// Where the rows are taken from, below any licence.
    pub(super) start: usize,
    pub(super) split: Split,
    pub(super) rows: Vec<Row<'a>>,
}

/// A line that has letters and is no comment.
#[derive(Default)]
pub(crate) struct Row<'a> {
    /// Where the line starts and ends in the sample.
    pub(crate) span: std::ops::Range<usize>,
    /// Without padding or comment.
    pub(crate) text: &'a str,
    pub(crate) cells: Vec<Cow<'a, str>>,
    /// The next line, trimmed.
    pub(crate) next: Option<&'a str>,
}

impl Sample<'_> {
    pub(super) fn split_by(&self, split: Split) -> Self {
        let (mut rows, mut end) = (Vec::new(), self.start);
        for joined in split.joined(&self.text[self.start..]).split_inclusive('\n') {
            let span = end..end + joined.len();
            end = span.end;
            let (line, next) = (&self.text[span.clone()], self.text[end..].lines().next());
            let text = without_comment(trim(line));
            let cells: Vec<_> =
                split.cells(if split == Split::SPACES { text } else { line }).take(HEAD_ROWS).collect();
            // A header may pass for a comment, as in `#,word` and `#word,count`.
            let is_header = || {
                let is_like_next = next.is_some_and(|next| split.cells(next).count().max(2) == cells.len());
                split != Split::SPACES && is_like_next && (cells[0] == "#" || word_column(&cells).is_some())
            };
            if text.contains(is_letter) && (!is_comment(text) || (rows.is_empty() && is_header())) {
                rows.push(Row { span, text, cells, next: next.map(trim) });
            }
            if rows.len() == HEAD_ROWS {
                break;
            }
        }
        Self { split, rows, ..*self }
    }

    pub(super) fn is_named_as_table(&self) -> bool {
        matches!(&*self.file.extension, "csv" | "tsv") || self.settings.delimiter.is_some()
    }

    /// Whether nine rows in ten pass, excusing the first ones if they could be a title or a header.
    pub(super) fn fits(&self, passes: impl Fn(&Row) -> bool) -> bool {
        let could_be_title = |row: &&Row| !passes(row) && (!row.is_one_word() || row.precedes_gap());
        let first_rows = self.rows.iter().take(MAX_TITLE_ROWS.min(self.rows.len() / 3));
        mostly(&self.rows[first_rows.take_while(could_be_title).count()..], passes)
    }

    /// Puts an error on the line that is `start` bytes into the sample.
    pub(super) fn place(&self, start: usize, error: Diagnostic) -> Diagnostic {
        error.on_line(self.file.next_line + count_lines(&self.text.as_bytes()[..start]))
    }
}

impl Row<'_> {
    /// The error for rows like this one, whose words are not a word and its definition.
    pub(super) fn several_words(&self) -> Diagnostic {
        Diagnostic::new("error-several-words").with("line", excerpt(self.text))
    }

    pub(super) fn cell(&self, at: usize) -> &str {
        self.cells.get(at).map_or("", Cow::as_ref)
    }

    pub(super) fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }

    pub(super) fn is_one_word(&self) -> bool {
        !self.text.contains(is_padding)
    }

    /// Whether a blank line, an empty row or a rule comes next.
    pub(super) fn precedes_gap(&self) -> bool {
        self.next.is_some_and(|next| next.chars().all(|c| is_padding(c) || ",;|\"-=_*~".contains(c)))
    }
}

/// Whether nine in ten of `items` pass, and at least one.
pub(super) fn mostly<T>(items: &[T], passes: impl Fn(&T) -> bool) -> bool {
    !items.is_empty() && items.iter().filter(|item| passes(item)).count() * 10 >= items.len() * 9
}

/// Whether at least half of `rows` pass.
pub(super) fn half(rows: &[Row], passes: impl Fn(&Row) -> bool) -> bool {
    rows.iter().filter(|row| passes(row)).count() * 2 >= rows.len()
}
