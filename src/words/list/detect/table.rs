//! Detects lists that are tables: their delimiter, their header and their column of words.

use std::collections::HashSet;

use super::columns::{self, called_word, word_column, word_columns};
use super::sample::{MAX_TITLE_ROWS, Sample};
use super::title::{self, Fit};
use crate::input::table::{Row, likeliest, share};
use crate::input::{Cell, Split, column_number, excerpt, tokens, trim};
use crate::message::Message;
use crate::words::list::Form;
use crate::words::list::entry::is_number;
use crate::words::list::plan::Plan;
use crate::{Diagnostic, Offer};

/// The plan for a table of several columns, if the sample is one. A header is the surest sign of a delimiter.
pub(super) fn delimited(sample: &Sample) -> Option<Result<Plan, Diagnostic>> {
    let mut splits = sample.settings.splits();
    // `word: definition` and `word=count` are tables too.
    let marks = if splits.len() > 1 { &b":="[..] } else { &[] };
    let others = Vec::from_iter(marks.iter().map(|&delimiter| Split { delimiter, ..splits[0] }));
    splits = match sample.is_named_as_table() {
        true => [likeliest(sample.text, splits), likeliest(sample.text, others)].concat(),
        false => likeliest(sample.text, [splits, others].concat()),
    };
    let mut tables: Vec<_> = splits.into_iter().map(|split| sample.split_by(split)).collect();
    tables.sort_by_cached_key(|table| header(table).is_none());
    tables.iter().find_map(plan)
}

/// The plan for a spreadsheet's export of one column, which may be quoted and may have a header.
pub(super) fn single_column(sample: &Sample) -> Option<Plan> {
    let is_named = |split: &Split| sample.file.extension == "tsv" && split.delimiter == b'\t';
    let uses = |split: &Split| (is_named(split), sample.text.matches(char::from(split.delimiter)).count());
    let is_quoted = || sample.fits(|row| row.text.starts_with('"') && row.text.ends_with('"'));
    let is_table = sample.is_named_as_table() || is_quoted();
    let table = sample.split_by(sample.settings.splits().into_iter().max_by_key(uses).filter(|_| is_table)?);
    let first = title::in_plain_list(&table);
    let may_have_header = sample.is_named_as_table() && sample.settings.skip_lines.is_none();
    Some(column(&table, 0, first, may_have_header && word_column(&table.rows.get(first)?.cells) == Some(0)))
}

/// The plan for a sample that its split makes a table of.
pub(super) fn plan(table: &Sample) -> Option<Result<Plan, Diagnostic>> {
    let (header, asked) = (header(table), table.settings.column.as_deref());
    let first = header.map_or_else(|| titles(table), |(at, _)| at);
    let rows = &table.rows[first..];
    if header.is_none() && asked.is_none_or(|asked| asked == "1") && has_other_forms(table, rows) {
        return Some(Ok(Plan::new(Form::Defined { by_dash: false }, "layout-defined", &table.rows[..first])));
    }
    let is_wide = |width| share(5, rows, |row| row.cells.len() >= width);
    let has_rows = table.fits(|row| row.cells.len() > 1) || (table.is_named_as_table() && is_wide(2));
    let candidates = match (asked.and_then(column_number), header) {
        (Some(index), _) => {
            // The commas of a definition do not make columns.
            let may_be_prose = !table.is_named_as_table() && !b"\t|".contains(&table.split.delimiter);
            let is_prose =
                |row: &Row| may_be_prose && [0, index].iter().all(|&at| row.cell(at).contains(' '));
            let is_split = table.split == Split::SPACES || (is_wide(2) && !share(9, rows, is_prose));
            let is_filled = is_wide(index + 1) && rows.iter().any(|row| !row.cell(index).is_empty());
            Vec::from_iter((is_split && is_filled).then_some(index))
        }
        (None, Some(_)) if asked.is_none() && called_word(&rows[0]).len() > 1 => called_word(&rows[0]),
        (None, Some((_, index))) => vec![index],
        _ if asked.is_some() || !has_rows => Vec::new(),
        _ if is_line_of_words(rows) => {
            let titles = &table.rows[..table.rows.len() - 1];
            let description = Message::new("layout-one-line").with("split", separator(table));
            return Some(Ok(Plan::new(Form::Cells(table.split), description, titles)));
        }
        _ => guess_columns(table, rows),
    };
    let (&left, rivals) = candidates.split_first()?;
    let Some(&right) = rivals.first() else {
        return Some(Ok(column(table, left, first, header.is_some() || columns::is_header(rows, left))));
    };
    let [one, other] = [left, right].map(|index| excerpt(rows[0].cell(index)));
    let error = Diagnostic::new("error-two-word-columns").with("left", (left + 1).to_string());
    let error = error.with("right", (right + 1).to_string()).with("one", one).with("other", other);
    let offers = [left, right].map(|index| Offer::set("column", index + 1));
    Some(Err(table.place(rows[0].span.start, error.offering(offers))))
}

/// Whether the rows are `word other=notes`. Unlike those of `el perro=dog`, their first words differ.
fn has_other_forms(table: &Sample, rows: &[Row]) -> bool {
    let noted = Vec::from_iter(rows.iter().filter(|row| row.cells.len() > 1));
    (table.split.delimiter, table.settings.delimiter) == (b'=', None)
        && noted.len() * 2 >= rows.len()
        && share(5, &noted, |row| tokens(row.cell(0)).count() > 1)
        && rows.iter().map(|row| tokens(row.text).next()).collect::<HashSet<_>>().len() * 3 > rows.len() * 2
}

/// The columns that may hold the words. There are none if the delimiter is likelier to be a phrase's comma,
/// or that of `word 9,00`.
fn guess_columns(table: &Sample, rows: &[Row]) -> Vec<usize> {
    let is_unsure = !table.is_named_as_table() && table.split.delimiter != b'\t';
    let is_uncut = |cell: &str| is_unsure && tokens(cell).any(is_number);
    // An unknown header would blur what the columns of a short list hold.
    let rows = &rows[usize::from(rows.len() > 2)..];
    match word_columns(rows)[..] {
        [only] if share(9, rows, |row| is_uncut(row.cell(only))) => Vec::new(),
        [first, _] if is_unsure && !share(5, rows, |row| tokens(row.cell(first)).count() == 1) => Vec::new(),
        ref columns => columns.to_vec(),
    }
}

/// The row that names the column of words, as the user did or by a known name, and that column.
fn header(table: &Sample) -> Option<(usize, usize)> {
    let asked = table.settings.column.as_deref().filter(|asked| column_number(asked).is_none());
    table.rows.iter().take(MAX_TITLE_ROWS + 1).enumerate().find_map(|(at, names)| {
        let (above, below) = (&table.rows[..at], &table.rows[at + 1..]);
        let is_wide = |width| names.cells.len() > 1 && share(5, below, |row| row.cells.len() >= width);
        if let Some(asked) = asked {
            let index = names.column(asked)?;
            return is_wide(index + 1).then_some((at, index));
        }
        let index = word_column(&names.cells)?;
        let are_names = names.cells.iter().all(|name| !is_number(name) && tokens(name).count() <= 3);
        // Below rows as full as itself, `term: a period` is an entry unless more says otherwise.
        let is_below_titles = above.iter().all(|row| row.filled().count() < names.filled().count().max(2))
            || columns::is_header(&table.rows[at..], index);
        let is_above_entries = at == 0 || (table.settings.skip_lines.is_none() && is_below_titles);
        // Rows may leave out empty cells, but `Words, sorted` above a plain list is a title.
        let has_columns = is_wide(if index == 0 && table.is_named_as_table() { 0 } else { 2 });
        // Empty cells alone, as in `word,`, show a table but not that it has a header.
        let is_one_column = !table.is_named_as_table() && share(9, below, |row| row.filled().count() == 1);
        let is_lone_word = names.filled().count() == 1 && (is_one_column || above.iter().any(is_lone));
        (are_names && is_above_entries && has_columns && !is_lone_word).then_some((at, index))
    })
}

fn titles(table: &Sample) -> usize {
    let is_sentence = |cell: &str| tokens(cell).count() > 2 || tokens(cell).skip(1).any(is_number);
    let has_pairs = share(9, &table.rows[table.rows.len() / 2..], |row| row.filled().count() > 1);
    title::count(table, |row| match (row.filled().count(), has_pairs) {
        // A word may lack its count, but a phrase that does seldom comes first.
        (1, true) if !is_lone(row) || row.cells.len() == 1 || row.precedes_gap() => Fit::Foreign,
        (1, false) if !is_lone(row) => Fit::Odd,
        _ if row.text.ends_with('.') && is_sentence(row.cell(0)) => Fit::Odd,
        _ => Fit::Usual,
    })
}

/// Whether the row is one word and nothing else.
fn is_lone(row: &Row) -> bool {
    row.cells.iter().flat_map(|cell| tokens(cell)).count() == 1
}

/// Whether the last row is words, and far more than any above it.
fn is_line_of_words(rows: &[Row]) -> bool {
    let Some((last, above)) = rows.split_last().filter(|(last, _)| last.filled().count() > 2) else {
        return false;
    };
    let is_word = |cell: &Cell| tokens(cell).count() <= 2 && !is_number(cell);
    above.iter().all(|row| row.filled().count() * 3 < last.filled().count())
        && share(9, &last.cells[..last.cells.len() - 1], is_word)
}

fn separator(table: &Sample) -> Message {
    let mark = table.split.delimiter;
    Message::new("layout-split").with("mark", char::from(mark).to_string()).with("code", format!("x{mark:x}"))
}

/// The plan for column `index`, where row `first` is the header or else the first entry.
fn column(table: &Sample, index: usize, first: usize, has_header: bool) -> Plan {
    let (names, number) = (table.rows.get(first).filter(|_| has_header), (index + 1).to_string());
    let name = names.map_or(number.clone(), |row| format!("{number} (`{}`)", excerpt(row.cell(index))));
    let description = Message::new("layout-column").with("column", name).with("split", separator(table));
    // In a single column, a later `word` is a word.
    let header =
        names.filter(|row| row.filled().count() > 1).map(|row| trim(&table.text[row.span.clone()]).into());
    let above = &table.rows[..first + usize::from(has_header)];
    let plan = Plan::new(Form::Column { split: table.split, index, header }, description, above);
    Plan { has_header, column: Some(number), ..plan }
}
