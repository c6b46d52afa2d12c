//! Which column of a table holds the words, by its name or by its cells.

use std::collections::HashSet;

use crate::input::names::{is_among, plain};
use crate::input::table::{Row, share};
use crate::input::{Cell, CellKind, excerpt, tokens};
use crate::words::list::entry::{self, is_number};
use crate::words::tiles::is_letter;
use crate::{Diagnostic, Offer};

/// What a column of words is called: "word" in some language and, less surely, other things.
const WORD: &str = "word palabra words palabras wordlist mot wort woord parola palavra paraula słowo слово \
                    ord kelime sozcuk";
const TERM: &str = "headword vocablo spelling ortho token term termino entry entrada lemma lema";
/// What a column of counts has in its name, and what other columns are called.
const COUNT: &str = "count freq frequency frecuencia cantidad veces occurrences";
const OTHER: &str = "rank id index score points length definition meaning translation pos category notes \
                     orden rango puntos longitud definicion significado traduccion categoria notas english \
                     spanish espanol ingles";

/// Without what follows it in `Palabra/s` or `Word (English)`.
fn plain_name(name: &str) -> String {
    plain(name.split(['/', '(']).next().unwrap_or(name).trim_matches('_'))
}

pub(crate) fn names_counts(cell: &str) -> bool {
    tokens(COUNT).any(|name| plain_name(cell).contains(name))
}

pub(super) fn names_other_column(cell: &str) -> bool {
    is_among(&plain_name(cell), &[COUNT, OTHER])
}

/// The position of the name that says "the words are here".
pub(crate) fn word_column(names: &[impl AsRef<str>]) -> Option<usize> {
    let names: Vec<String> = names.iter().map(|name| plain_name(name.as_ref())).collect();
    tokens(WORD).chain(tokens(TERM)).find_map(|known| names.iter().position(|name| name == known))
}

/// The columns that are called "word". `Palabra;Word` has two.
pub(super) fn called_word(header: &Row) -> Vec<usize> {
    (0..header.cells.len()).filter(|&at| is_among(&plain_name(header.cell(at)), &[WORD])).collect()
}

/// The error for a column that is not among those `found`.
pub(crate) fn no_column(wanted: &str, found: String) -> Diagnostic {
    Diagnostic::new("error-no-list-column").with("column", excerpt(wanted)).with("found", found)
}

/// The error for JSON or a program, any of whose `fields` may hold the words.
pub(crate) fn unclear_part(fields: &[&str]) -> Diagnostic {
    Diagnostic::new("error-unclear-part").offering(fields.iter().map(|field| Offer::set("column", field)))
}

/// Whether the first of `rows` names the columns of the rest: it has a known name, or text above numbers.
pub(super) fn is_header(rows: &[Row], words: usize) -> bool {
    let [first, _, ..] = rows else { return false };
    let heads = |at| {
        let is_above_numbers = share(9, &rows[1..], |row| is_number(row.cell(at)));
        (first.cell(at).contains(is_letter) && is_above_numbers) || names_other_column(first.cell(at))
    };
    !first.cells.iter().any(|cell| is_number(cell))
        && (0..first.cells.len()).filter(|&at| at != words).any(heads)
}

/// The first column of text, and another if that could hold the words as well.
pub(crate) fn word_columns(rows: &[Row]) -> Vec<usize> {
    let is_text = |cell: &Cell| cell.kind == CellKind::Text && cell.contains(is_letter) && !is_number(cell);
    let is_word = |cell: &Cell| is_text(cell) && tokens(cell).count() == 1 && entry::is_word(cell);
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let mut texts = (0..width).filter(|&at| share(5, rows, |row| is_text(row.cell(at))));
    let Some(first) = texts.next() else { return Vec::new() };
    let has_words = |at| share(5, rows, |row| is_word(row.cell(at)));
    // Levels such as `A1`, or a few categories over and over, lose even to a column with phrases in it.
    let are_labels = rows.iter().map(|row| &**row.cell(first)).collect::<HashSet<_>>().len() * 2
        <= rows.len()
        || share(5, rows, |row| row.cell(first).contains(|c: char| c.is_ascii_digit()));
    let is_rival = |&at: &usize| {
        !has_words(first) || share(9, rows, |row| is_word(row.cell(at))) || (are_labels && has_words(at))
    };
    [first].into_iter().chain(texts.find(is_rival)).collect()
}
