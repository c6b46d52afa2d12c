//! Which column of a table holds the words, by its name or by its cells.

use std::collections::HashSet;

use super::sample::{Row, half, mostly};
use crate::input::tokens;
use crate::words::list::entry::{is_number, unmarked};
use crate::words::tiles::{composed, is_letter};

/// What a column of words is called: "word" in some language and, less surely, other things.
const WORD: &str = "word palabra words palabras wordlist mot wort woord parola palavra paraula słowo слово \
                    ord kelime sözcük";
const TERM: &str = "headword vocablo spelling ortho token term término termino entry entrada lemma lema";
/// What a column of counts has in its name, and what other columns are called.
const COUNT: &str = "count freq frequency frecuencia cantidad veces occurrences";
const OTHER: &str = "rank id index score points length definition meaning translation pos category notes \
                     orden rango puntos longitud definición significado traducción categoría notas english \
                     spanish español inglés";

pub(super) fn plain_name(name: &str) -> String {
    composed(unmarked(name.trim_start_matches(['#', ' ']))).to_lowercase()
}

/// The position that a number from 1 stands for.
pub(crate) fn column_number(column: &str) -> Option<usize> {
    column.parse::<usize>().ok()?.checked_sub(1)
}

pub(crate) fn names_counts(cell: &str) -> bool {
    tokens(COUNT).any(|name| plain_name(cell).contains(name))
}

pub(super) fn names_other_column(cell: &str) -> bool {
    let cell = plain_name(cell);
    tokens(COUNT).chain(tokens(OTHER)).any(|name| name == cell)
}

/// The position of the name that says "the words are here".
pub(crate) fn word_column(names: &[impl AsRef<str>]) -> Option<usize> {
    let names: Vec<String> = names.iter().map(|name| plain_name(name.as_ref())).collect();
    tokens(WORD).chain(tokens(TERM)).find_map(|known| names.iter().position(|name| name == known))
}

/// The columns that are called "word". `Palabra;Word` has two.
pub(super) fn called_word(header: &Row) -> Vec<usize> {
    let is_word = |&at: &usize| tokens(WORD).any(|known| known == plain_name(header.cell(at)));
    (0..header.cells.len()).filter(is_word).collect()
}

/// Whether the first of `rows` names the columns of the rest: it has a known name, or text above numbers.
pub(super) fn is_header(rows: &[Row], words: usize) -> bool {
    let [first, _, ..] = rows else { return false };
    let heads = |at| {
        let is_above_numbers = mostly(&rows[1..], |row| is_number(row.cell(at)));
        (first.cell(at).contains(is_letter) && is_above_numbers) || names_other_column(first.cell(at))
    };
    !first.cells.iter().any(|cell| is_number(cell))
        && (0..first.cells.len()).filter(|&at| at != words).any(heads)
}

/// The first column of text, and another if that could hold the words as well.
pub(crate) fn word_columns(rows: &[Row]) -> Vec<usize> {
    let is_text = |cell: &str| cell.contains(is_letter) && !is_number(cell);
    let is_word = |cell: &str| is_text(cell) && tokens(cell).count() == 1;
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let mut texts = (0..width).filter(|&at| half(rows, |row| is_text(row.cell(at))));
    let Some(first) = texts.next() else { return Vec::new() };
    let has_words = |at| half(rows, |row| is_word(row.cell(at)));
    // Levels such as `A1`, or a few categories over and over, lose even to a column with phrases in it.
    let are_labels = rows.iter().map(|row| row.cell(first)).collect::<HashSet<_>>().len() * 2 <= rows.len()
        || half(rows, |row| row.cell(first).contains(|c: char| c.is_ascii_digit()));
    let is_rival = |&at: &usize| {
        !has_words(first) || mostly(rows, |row| is_word(row.cell(at))) || (are_labels && has_words(at))
    };
    [first].into_iter().chain(texts.find(is_rival)).collect()
}
