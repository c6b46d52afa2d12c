//! Compares what people call things, whatever their case and accents.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// These label a row of sums, and the next a row of other figures.
pub(crate) const TOTALS: &str = "total totals totales subtotal sum suma sumas summe gesamt somme totale";
pub(crate) const MEANS: &str = "mean average media promedio";

/// In lower case, without accents or marks around it, and with single spaces.
pub(crate) fn plain(text: &str) -> String {
    let bare = text.trim_matches(['#', '*', '`', '\'', ' ']);
    let words: Vec<&str> = if bare.is_empty() { text } else { bare }.split_whitespace().collect();
    words.join(" ").nfkd().filter(|&c| !is_combining_mark(c)).flat_map(char::to_lowercase).collect()
}

/// The runs of letters, made plain.
pub(crate) fn words(text: &str) -> Vec<String> {
    plain(text).split(|c: char| !c.is_alphabetic()).filter(|it| !it.is_empty()).map(String::from).collect()
}

/// Whether a plain word is in one of `lists`, whose words are parted by spaces.
pub(crate) fn is_among(word: &str, lists: &[&str]) -> bool {
    lists.iter().flat_map(|list| list.split_ascii_whitespace()).any(|known| known == word)
}

/// Whether a cell has a word of one of `lists`.
pub(crate) fn has(cell: &str, lists: &[&str]) -> bool {
    words(cell).iter().any(|word| is_among(word, lists))
}
