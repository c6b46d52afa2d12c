//! The first lines of a list as rows of cells, and the test of whether a layout fits them.

use super::columns::word_column;
use crate::Diagnostic;
use crate::input::table::{self, Row, share};
use crate::input::{
    Cell, HEAD_ROWS, Settings, Split, Text, count_lines, excerpt, is_comment, is_padding, tokens,
};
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

impl Sample<'_> {
    /// Its rows are the lines that have letters, without their comments.
    pub(super) fn split_by(&self, split: Split) -> Self {
        let mut rows = Vec::new();
        for mut row in table::rows(self.text, self.start, self.file.next_line, split) {
            row.text = without_comment(row.text);
            if split == Split::SPACES {
                row.cells = tokens(row.text).take(HEAD_ROWS).map(Cell::new).collect();
            }
            // A header may pass for a comment, as in `#,word` and `#word,count`.
            let is_header = || {
                let is_like_next =
                    row.next.is_some_and(|next| split.cells(next).count().max(2) == row.cells.len());
                split != Split::SPACES
                    && is_like_next
                    && (!row.is_comment() || word_column(&row.cells).is_some())
            };
            if row.text.contains(is_letter) && (!is_comment(row.text) || (rows.is_empty() && is_header())) {
                row.cells.truncate(HEAD_ROWS);
                rows.push(row);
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
        share(9, &self.rows[first_rows.take_while(could_be_title).count()..], passes)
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

    pub(super) fn is_one_word(&self) -> bool {
        !self.text.contains(is_padding)
    }

    /// Whether a blank line, an empty row or a rule comes next.
    pub(super) fn precedes_gap(&self) -> bool {
        self.next.is_some_and(|next| next.chars().all(|c| is_padding(c) || ",;|\"-=_*~".contains(c)))
    }
}
