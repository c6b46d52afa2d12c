//! Detects lists in which spaces alone part a word from its count, rank or definition.

use super::columns::{names_other_column, word_column};
use super::sample::{Row, Sample, fits};
use super::title::{self, Fit};
use super::{Fault, Plan, table};
use crate::words::error::Problem;
use crate::words::list::Layout;
use crate::words::list::layout::{Split, before_dash, is_figure, is_number, tokens, without_numbers};
use crate::words::text::excerpt;

/// With fewer lines than this, several words on each are more likely phrases than columns.
const LEAST_ROWS: usize = 3;

pub(super) fn spaced(sample: &Sample, rows: &[Row]) -> Result<Option<Plan>, Fault> {
    if rows.len() >= LEAST_ROWS && fits(rows, is_row_of_words) {
        let first = rows.iter().find(|row| is_row_of_words(row)).unwrap_or(&rows[0]);
        return Err((first.start, Problem::SeveralWords(excerpt(first.text))));
    }
    let has_dash = |row: &Row| before_dash(without_numbers(row.text, true, true)).is_some();
    let by_dash = fits(rows, has_dash);
    let is_marked_definition = |row: &Row| is_marked_definition(row) || (by_dash && has_dash(row));
    let is_marked = fits(rows, is_marked_definition);
    if (is_marked && rows.len() > 1) || (rows.len() >= LEAST_ROWS && fits(rows, |row| words(row).len() > 2)) {
        let titles = title::count(sample, rows, |row| match () {
            () if is_header(row) => Fit::Foreign,
            () if is_marked && !row.is_one_word() && !is_marked_definition(row) => Fit::Odd,
            () => Fit::Usual,
        });
        let description = "words with definitions (--column line keeps whole lines)";
        return Ok(Some(Plan::new(Layout::Defined { by_dash }, description, &rows[..titles])));
    }
    if rows.len() >= LEAST_ROWS && fits(rows, |row| words(row).len() == 2) {
        let plan = table::look_at(sample, Split::Spaces, |table| table.by_header());
        return plan.unwrap_or_else(|| Err(ambiguity(rows))).map(Some);
    }
    Ok(numbered(sample, rows))
}

fn numbered(sample: &Sample, rows: &[Row]) -> Option<Plan> {
    let starts = |row: &Row| tokens(row.text).next().is_some_and(is_figure);
    let ends = |row: &Row| tokens(row.text).rfind(|&token| token != "%").is_some_and(is_number);
    let (before, after) = (fits(rows, starts), fits(rows, ends));
    let description = match (before, after) {
        (true, true) => "words between numbers",
        (true, false) => "words after a count, rank or bullet",
        (false, true) => "words with a count",
        (false, false) => return None,
    };
    let titles = title::count(sample, rows, |row| match () {
        () if (starts(row) || !before) && (ends(row) || !after) && words(row).len() == 1 => Fit::Usual,
        () if (starts(row) || !before) && (ends(row) || !after) => Fit::Odd,
        () => Fit::Foreign,
    });
    Some(Plan::new(Layout::Numbered { before, after }, description, &rows[..titles]))
}

/// What a row holds between any numbers at its ends.
fn words<'a>(row: &Row<'a>) -> Vec<&'a str> {
    tokens(without_numbers(row.text, true, true)).collect()
}

/// Several words in alphabetical order, as on a printed sheet. A definition is seldom sorted.
fn is_row_of_words(row: &Row) -> bool {
    let words = words(row);
    let is_cased_alike = !row.text.contains(char::is_lowercase) || !row.text.contains(char::is_uppercase);
    words.len() > 2
        && is_cased_alike
        && words.is_sorted()
        && words.iter().all(|word| word.chars().all(char::is_alphabetic))
}

/// Whether the first word is set off from the rest, by capitals, a dash or a bracket.
pub(super) fn is_marked_definition(row: &Row) -> bool {
    let words = words(row);
    let [word, rest @ ..] = words.as_slice() else { return false };
    let is_capitals = word.contains(char::is_uppercase) && !word.contains(char::is_lowercase);
    (is_capitals && rest.iter().any(|token| token.contains(char::is_lowercase)))
        || rest.first().is_some_and(|next| next.starts_with(['-', '–', '—', '(', '[']))
}

fn is_header(row: &Row) -> bool {
    let names = words(row);
    word_column(&names).is_some()
        && names.iter().filter(|name| !names_other_column(name)).count() == 1
        && names.len() > 1
}

fn ambiguity(rows: &[Row]) -> Fault {
    let row = rows.iter().find(|row| words(row).len() == 2).unwrap_or(&rows[0]);
    let left = tokens(row.text).take_while(|token| is_figure(token)).count();
    let example = |index| excerpt(tokens(row.text).nth(index).unwrap_or_default());
    (row.start, Problem::TwoColumns(left + 1, left + 2, example(left), example(left + 1)))
}
