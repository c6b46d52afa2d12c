//! Detects lists in which spaces alone part a word from its count, rank or definition.

use std::collections::HashSet;

use super::columns::{names_other_column, word_column};
use super::title::{self, Fit};
use super::{Sample, table};
use crate::Diagnostic;
use crate::input::Cell;
use crate::input::table::{Row, share};
use crate::words::list::Form;
use crate::words::list::entry::{before_dash, is_figure, is_number, without_numbers};
use crate::words::list::plan::Plan;

pub(super) fn spaced(sample: &Sample) -> Option<Result<Plan, Diagnostic>> {
    // On fewer lines, several words are more likely phrases than columns.
    let (rows, is_long) = (&sample.rows, sample.rows.len() >= 3);
    let has_dash = |row: &Row| before_dash(without_numbers(row.text, [true; 2])).is_some();
    let by_dash = sample.fits(has_dash);
    let is_marked = |row: &Row| is_marked_definition(row) || (by_dash && has_dash(row));
    let are_marked = rows.len() > 1 && sample.fits(is_marked);
    if is_long && !are_marked && sample.fits(|row| words(row).len() == 2) {
        return table::plan(sample);
    } else if !(are_marked || (is_long && sample.fits(|row| words(row).len() > 2))) {
        return numbered(sample).map(Ok);
    } else if !are_marked && !has_headwords(rows) {
        return Some(Err(sample.place(rows[0].span.start, rows[0].several_words())));
    }
    let titles = title::count(sample, |row| {
        let others = words(row).iter().filter(|name| names_other_column(name)).count();
        let is_header = others > 0 && others + 1 == words(row).len() && word_column(words(row)).is_some();
        let fit = if are_marked && !is_marked(row) { Fit::Odd } else { Fit::Usual };
        if is_header || row.is_one_word() { Fit::Foreign } else { fit }
    });
    Some(Ok(Plan::new(Form::Defined { by_dash }, "layout-defined", &rows[..titles])))
}

fn numbered(sample: &Sample) -> Option<Plan> {
    let starts = |row: &Row| is_figure(row.cell(0));
    let ends = |row: &Row| row.cells.iter().rfind(|cell| &***cell != "%").is_some_and(|cell| is_number(cell));
    let (before, after) = (sample.fits(starts), sample.fits(ends));
    let description = match (before, after) {
        (true, true) => "layout-between-numbers",
        (true, false) => "layout-after-number",
        (false, true) => "layout-before-number",
        (false, false) => return None,
    };
    let titles = title::count(sample, |row| match words(row).len() {
        _ if (before && !starts(row)) || (after && !ends(row)) => Fit::Foreign,
        1 => Fit::Usual,
        _ => Fit::Odd,
    });
    Some(Plan::new(Form::Numbered([before, after]), description, &sample.rows[..titles]))
}

/// What a row holds between any numbers at its ends.
fn words<'r, 'a>(row: &'r Row<'a>) -> &'r [Cell<'a>] {
    let words = &row.cells[row.cells.iter().position(|cell| !is_figure(cell)).unwrap_or(0)..];
    &words[..words.iter().rposition(|cell| !is_figure(cell)).map_or(words.len(), |last| last + 1)]
}

/// Whether the first words are unlike the rest, which is all the evidence that unmarked definitions give.
/// They are sorted or more varied, which those of prose are not, and the rest repeats itself, which rows
/// of words do not.
fn has_headwords(rows: &[Row]) -> bool {
    let firsts: Vec<String> = rows.iter().map(|row| words(row)[0].to_lowercase()).collect();
    let rest: Vec<_> = rows.iter().flat_map(|row| &words(row)[1..]).map(|it| &**it).collect();
    let distinct = firsts.iter().collect::<HashSet<_>>().len();
    let is_sorted = firsts.windows(2).filter(|pair| pair[0] < pair[1]).count() * 4 >= (firsts.len() - 1) * 3;
    let is_cased = |upper| share(9, rows, |row| words(row)[0].starts_with(char::is_uppercase) == upper);
    let are_apart = distinct * 20 >= firsts.len() * 19 && (is_cased(true) || is_cased(false));
    let seconds =
        rows.iter().filter_map(|row| words(row).get(1)).map(|it| &**it).collect::<HashSet<_>>().len();
    (is_sorted || are_apart || distinct >= 2 * seconds)
        && rest.iter().collect::<HashSet<_>>().len() * 20 < rest.len() * 19
}

/// Whether the first word is set off from the rest, by capitals, emphasis, a dash or a bracket.
pub(super) fn is_marked_definition(row: &Row) -> bool {
    let [word, next, ..] = words(row) else { return false };
    let is_capitals = word.contains(char::is_uppercase) && !word.contains(char::is_lowercase);
    (is_capitals && row.text.contains(char::is_lowercase))
        || word.starts_with("**")
        || next.starts_with(['-', '–', '—', '(', '['])
}
