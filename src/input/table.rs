//! The one reader of tables: it finds the delimiter, the header and a named column, and hands over rows of
//! typed cells. What the columns mean is for its callers to say.

use std::cmp::Reverse;
use std::ops::Range;

use super::names::{MEANS, TOTALS, has, plain};
use super::{Cell, CellKind, Chunk, Cut, HEAD_ROWS, Split, Text};
use super::{column_number, count_lines, excerpt, is_comment, tokens, trim};
use crate::Diagnostic;
use crate::sorting::Arrange;

/// The most rows above a header.
pub(crate) const MAX_TITLE_ROWS: usize = 30;

#[derive(Clone, Debug, Default)]
pub(crate) struct Row<'a> {
    /// Where it starts and ends in the head of the file.
    pub(crate) span: Range<usize>,
    pub(crate) line: u64,
    /// Trimmed.
    pub(crate) text: &'a str,
    pub(crate) cells: Vec<Cell<'a>>,
    /// In the head, the line below it, trimmed.
    pub(crate) next: Option<&'a str>,
}

impl<'a> Row<'a> {
    pub(crate) fn of(line: u64, cells: impl IntoIterator<Item = Cell<'a>>) -> Self {
        Self { line, cells: cells.into_iter().collect(), ..Self::default() }
    }

    pub(crate) fn cell(&self, at: usize) -> &Cell<'a> {
        self.cells.get(at).unwrap_or(Cell::EMPTY)
    }

    pub(crate) fn filled(&self) -> impl Iterator<Item = &Cell<'a>> {
        self.cells.iter().filter(|cell| !cell.is_empty())
    }

    /// The column that `wanted` stands for: a number from 1, or a name in this row.
    pub(crate) fn column(&self, wanted: &str) -> Option<usize> {
        let same = || self.cells.iter().position(|name| **name == *wanted);
        let alike = || self.cells.iter().position(|name| plain(name) == plain(wanted));
        column_number(wanted).or_else(same).or_else(alike)
    }

    /// Whether it is a comment, which a header that starts with `#` or a row that starts with an error is not.
    pub(crate) fn is_comment(&self) -> bool {
        let is_header = &**self.cell(0) == "#" && self.cells.len() > 1 && !self.text.starts_with("# ");
        is_comment(self.text) && !is_header && self.cell(0).kind != CellKind::Error
    }

    /// As a message quotes it.
    pub(crate) fn shown(&self) -> String {
        let cells = Vec::from_iter(self.filled().map(|cell| &**cell)).join(" ");
        excerpt(if self.text.is_empty() || self.text.contains(char::is_control) { &cells } else { self.text })
    }
}

/// Whether a cell is the label of a row of sums or means.
pub(crate) fn is_total(label: &str) -> bool {
    label.starts_with(char::is_alphabetic) && has(label, &[TOTALS, MEANS])
}

/// Whether at least `tenths` in ten of `items` pass, and at least one.
pub(crate) fn share<T>(tenths: usize, items: &[T], passes: impl Fn(&T) -> bool) -> bool {
    let may_fail = items.len() * (10 - tenths) / 10;
    !items.is_empty() && items.iter().filter(|item| !passes(item)).nth(may_fail).is_none()
}

/// Those of `splits` that `head` has, the likeliest first. Each line votes for every delimiter in it, and once
/// more for its first. One that is quoted has no vote, and one before a space or between digits comes late.
pub(crate) fn likeliest(head: &str, mut splits: Vec<Split>) -> Vec<Split> {
    let mut votes = [0; 128];
    splits.retain(|split| head.contains(char::from(split.delimiter)));
    let voters = if splits.len() > 1 { HEAD_ROWS } else { 0 };
    for line in head.lines().filter(|line| !is_comment(line)).take(voters) {
        let bare = line.split('"').step_by(2).collect::<Vec<_>>().join("\"").into_bytes();
        let is_digit = |at: usize| bare.get(at).is_some_and(u8::is_ascii_digit);
        let rank = |at: usize| {
            let is_in_number = b",:".contains(&bare[at]) && is_digit(at.wrapping_sub(1)) && is_digit(at + 1);
            let is_in_prose = bare.get(at + 1) == Some(&b' ') && !b"=:|".contains(&bare[at]);
            (bare[at] != b'\t', is_in_number, is_in_prose, at)
        };
        let firsts =
            splits.iter().filter_map(|split| memchr::memchr_iter(split.delimiter, &bare).map(rank).min());
        let first = firsts.inspect(|&(.., at)| votes[usize::from(bare[at])] += 1).min();
        first.into_iter().for_each(|(.., at)| votes[usize::from(bare[at])] += 1);
    }
    splits.arrange_by_key(|split| Reverse(votes[usize::from(split.delimiter)]));
    splits
}

/// The rows of `head` from the byte `start` on, whose first line has the number `line`.
pub(crate) fn rows(head: &str, mut start: usize, mut line: u64, by: Split) -> impl Iterator<Item = Row<'_>> {
    line += count_lines(&head.as_bytes()[..start]);
    let lengths: Vec<usize> = by.joined(&head[start..]).split_inclusive('\n').map(str::len).collect();
    lengths.into_iter().map(move |length| {
        let (span, text) = (start..start + length, &head[start..start + length]);
        let cells = by.cells(text.trim_end_matches('\n')).map(Cell::new).collect();
        let next = head[span.end..].lines().next().map(trim);
        let row = Row { span, line, text: trim(text), cells, next };
        (start, line) = (start + length, line + count_lines(text.as_bytes()));
        row
    })
}

impl Text {
    /// Hands over every row that is left, in constant memory. An error gets the line of its row.
    pub(crate) fn each_row(
        &mut self,
        split: Split,
        take: &mut dyn FnMut(&Row) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let mut chunk = Chunk::default();
        while self.next(Cut::Rows(split), &mut chunk)? {
            let mut row = Row { line: chunk.first_line, ..Row::default() };
            for text in chunk.text(&self.decoding)?.split_terminator('\n') {
                row.text = trim(text);
                row.cells.clear();
                row.cells.extend(split.cells(text).map(Cell::new));
                take(&row).map_err(|error| error.on_line(row.line))?;
                row.line += 1 + if text.contains('\r') { count_lines(text.as_bytes()) } else { 0 };
            }
        }
        Ok(())
    }
}

type CellTest<'a> = &'a dyn Fn(&Cell) -> bool;

/// The first rows of a file that are neither empty nor comments.
#[derive(Clone)]
pub(crate) struct Table<'a> {
    pub(crate) split: Split,
    pub(crate) titles: Vec<Row<'a>>,
    /// It has no cells if the file has no header.
    pub(crate) header: Row<'a>,
    pub(crate) rows: Vec<Row<'a>>,
}

impl<'a> Table<'a> {
    pub(crate) fn new(head: &'a str, first_line: u64, split: Split) -> Self {
        let is_used = |row: &Row| !row.is_comment() && row.filled().any(|it| !it.is_blank());
        Self::of(split, rows(head, 0, first_line, split).filter(is_used).take(HEAD_ROWS))
    }

    pub(crate) fn of(split: Split, rows: impl Iterator<Item = Row<'a>>) -> Self {
        Self { split, titles: Vec::new(), header: Row::default(), rows: rows.collect() }
    }

    pub(crate) fn width(&self) -> usize {
        self.rows.iter().chain([&self.header]).map(|row| row.cells.len()).max().unwrap_or(0)
    }

    /// The cells of a column that are not blank.
    pub(crate) fn column(&self, at: usize) -> Vec<&Cell<'a>> {
        self.rows.iter().map(|row| row.cell(at)).filter(|cell| !cell.is_blank()).collect()
    }

    /// Parts the titles and the header from the rows of values. A header has no number. It is the last row
    /// with a name that stands on values, or else the fullest row above the first usual one.
    pub(crate) fn headed(mut self, is_value: CellTest, is_name: CellTest) -> Self {
        let values = |row: &Row| row.filled().filter(|cell| is_value(cell)).count();
        let mut counts: Vec<usize> = self.rows.iter().map(values).filter(|&count| count > 0).collect();
        counts.sort_unstable();
        let usual = counts.get(counts.len() / 2).copied().unwrap_or(1);
        let has_name = |row: &Row| row.filled().any(|cell| is_name(cell) && !is_value(cell));
        // Among spaces, the 1 of `die 1` is a cell.
        let is_numbered_name = |row: &Row| {
            self.split == Split::SPACES
                && row.cells.len() > usual
                && is_name(row.cell(0))
                && row.next.is_some_and(|next| !next.starts_with(&**row.cell(0)))
        };
        let has_number = |row: &Row| {
            !is_numbered_name(row)
                && row.filled().any(|it| is_value(it) && it.contains(|c: char| c.is_ascii_digit()))
        };
        let has_letters = |row: &Row| row.cells.iter().any(|cell| cell.contains(char::is_alphabetic));
        let may_head = |row: &Row| {
            let is_full = row.filled().count() + 1 >= usual && row.cells.len() >= usual.min(2);
            is_full && has_letters(row) && !has_number(row) && (values(row) == 0 || has_name(row))
        };
        let is_usual = |row: &Row| values(row) >= usual && !may_head(row);
        let is_surely_data = |row: &Row| is_usual(row) && row.filled().next().is_some_and(is_value);
        let top = self.rows.iter().take(MAX_TITLE_ROWS).take_while(|row| !is_surely_data(row)).count();
        let (rows, first) = (&self.rows, self.rows[..top].iter().position(is_usual).unwrap_or(top));
        let stands_on_values =
            |at: usize| rows.get(at + 1).is_none_or(|next| values(next) > 0 && !may_head(next));
        let is_new = |at: usize| rows[..at].iter().all(|above| above.cells != rows[at].cells);
        let named = (0..top).rfind(|&at| {
            // Below values, as in `Throws;100`, it must have more of them under it than above.
            let is_high = at < first || (at - first) * 2 < rows.len() - at;
            may_head(&rows[at]) && has_name(&rows[at]) && stands_on_values(at) && is_new(at) && is_high
        });
        let fullness = |&at: &usize| rows[at].filled().count().min(usual + 1);
        let header = named.or_else(|| (0..first).filter(|&at| may_head(&rows[at])).max_by_key(fullness));
        // With no header, a row of the usual shape is data even if a cell of it cannot be read.
        let width = rows.get(first).map(|row| row.cells.len());
        let is_data = |row: &Row| (values(row) > 0 && Some(row.cells.len()) == width) || !has_letters(row);
        let start = header.map_or(rows[..first].iter().position(is_data).unwrap_or(first), |at| at + 1);
        self.titles = self.rows.drain(..start).collect();
        self.header = self.titles.pop_if(|_| header.is_some()).unwrap_or_default();
        self
    }

    /// The table with its rows as columns. `rows` are all of them.
    pub(crate) fn turned(&self, rows: &[&Row<'a>]) -> Self {
        let column = |at| Row::of(rows[0].line, rows.iter().map(|row| row.cell(at).clone()));
        Self::of(self.split, (0..self.width()).map(column).filter(|row| row.filled().next().is_some()))
    }
}

/// The names in the `header` of a table that spaces part, one for each word of the `full` line below it.
/// A number goes with the word before it, and where the columns are lined up, a word goes with the nearest.
pub(crate) fn spaced_names(header: &str, full: &str) -> Option<Vec<Cell<'static>>> {
    let places = |line: &str| -> Vec<(usize, usize)> {
        let start = |word: &str| line[..word.as_ptr().addr() - line.as_ptr().addr()].chars().count();
        tokens(line).map(|word| (start(word), start(word) + word.chars().count())).collect()
    };
    let (stops, mut names) = (places(full), Vec::<Vec<&str>>::new());
    for word in tokens(header) {
        match names.last_mut().filter(|_| word.parse::<u8>().is_ok()) {
            Some(name) => name.push(word),
            None => names.push(vec![word]),
        }
    }
    if names.len() != stops.len() {
        header.contains("  ").then_some(())?;
        names = vec![Vec::new(); stops.len()];
        for (word, (start, end)) in tokens(header).zip(places(header)) {
            let gap = |&at: &usize| stops[at].0.max(start) as isize - stops[at].1.min(end) as isize;
            names[(0..stops.len()).min_by_key(gap)?].push(word);
        }
    }
    let names: Vec<String> = names.iter().map(|words| words.join(" ")).collect();
    let is_sound = names.iter().all(|name| header.contains(name)) && !names[1..].contains(&String::new());
    is_sound.then(|| names.into_iter().map(Cell::new).collect())
}
