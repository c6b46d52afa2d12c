//! Tells a title above a list from the list's first entries.

use super::sample::{MAX_TITLE_ROWS, Sample};
use crate::input::names::is_among;
use crate::input::table::{Row, share};
use crate::input::tokens;
use crate::words::list::entry::runs_of_letters;
use crate::words::tiles::is_letter;

/// Words that a title is likely to have, and a phrase is not.
const TITLE_WORDS: &str = "list words wordlist dictionary vocabulary glossary lexicon copyright exported \
                           generated lista listado palabras diccionario vocabulario glosario liste mots \
                           wortliste woordenlijst";

/// How a layout regards a row.
#[derive(PartialEq)]
pub(super) enum Fit {
    Usual,
    /// Odd, but possible, like a phrase among words.
    Odd,
    /// Not of this layout.
    Foreign,
}

/// How many of the first rows are a title. It takes two signs to make one, since a lost word is a misread:
/// not fitting the layout, standing apart, or reading like a title.
pub(super) fn count(Sample { rows, settings, .. }: &Sample, fit: impl Fn(&Row) -> Fit) -> usize {
    let most = settings.skip_lines.map_or(MAX_TITLE_ROWS, |_| 0).min(rows.len().saturating_sub(1));
    let is_double_spaced = rows.len() > 2 && share(9, &rows[..rows.len() - 1], Row::precedes_gap);
    let is_title = |&at: &usize| {
        let (row, text) = (&rows[at], rows[at].text.to_lowercase());
        let mut block = rows[at..most].iter().take_while(|row| fit(row) != Fit::Usual || !row.is_one_word());
        let stands_apart = !is_double_spaced && block.any(Row::precedes_gap);
        let has_cue = runs_of_letters(&text).any(|word| is_among(word, &[TITLE_WORDS]));
        let is_rule = |line: &str| at == 0 && line.len() >= 3 && line.chars().all(|c| "-=".contains(c));
        // `sep=` is Excel's line that names the delimiter.
        let is_heading = text.ends_with(':') || text.starts_with("sep=") || row.next.is_some_and(is_rule);
        match fit(row) {
            _ if is_heading => !rows[at + 1].text.ends_with(':'),
            Fit::Foreign => !row.is_one_word() || (stands_apart && row.precedes_gap()),
            Fit::Odd => stands_apart || has_cue,
            Fit::Usual => !row.is_one_word() && stands_apart && row.precedes_gap() && has_cue,
        }
    };
    (0..most).take_while(is_title).count()
}

/// Where a licence or a tool's header ends: lines of sentences, above a list that has next to none.
pub(super) fn end_of_notice(Sample { rows, settings, .. }: &Sample) -> usize {
    const GAP_ROWS: usize = 5;
    let is_notice = |row: &&Row| {
        let words = row.text.split(' ').filter(|token| token.contains(is_letter)).count();
        words >= 3 || row.text.contains("://") || row.text.ends_with(':')
    };
    let gap = rows.windows(GAP_ROWS).position(|run| !run.iter().any(|row| is_notice(&row))).unwrap_or(0);
    let (above, below) = rows.split_at(gap);
    let sentences = above.iter().filter(is_notice).filter(|row| row.text.contains(['.', ','])).count();
    let stands_out = sentences >= 2 && below.iter().filter(is_notice).count() * 20 < below.len();
    let is_table = || share(9, &rows[gap - 1..], |row| row.text.contains(['\t', ';', '|', ',']));
    // Without a gap below it, the last line may be a table's header, and many lines may be entries.
    let last = above.iter().rfind(|row| row.precedes_gap() || (gap < GAP_ROWS && !is_table()));
    last.filter(|_| stands_out && settings.skip_lines.is_none()).map_or(0, |row| row.span.end)
}

pub(super) fn in_plain_list(sample @ Sample { rows, .. }: &Sample) -> usize {
    let first_word = rows.iter().position(Row::is_one_word).unwrap_or(0);
    let phrases = rows[first_word..].iter().filter(|row| !row.is_one_word()).count();
    let is_capitalised =
        |row: &Row| row.text.starts_with(char::is_uppercase) && row.text.contains(char::is_lowercase);
    // Among words that are all in one case, a capitalised first line is unlike them.
    let is_one_case = rows.len() > 3 && !rows[1..].iter().any(is_capitalised);
    count(sample, |row| {
        let (text, words) = (row.text, tokens(row.text).count());
        let has_marks = text.contains(": ")
            || (words >= 3 && text.contains(|c: char| c.is_ascii_digit() || "(.".contains(c)));
        let is_sentence = text.starts_with(char::is_uppercase) && has_marks;
        if phrases == 0 && (is_sentence || (is_one_case && is_capitalised(row) && words != 2)) {
            return Fit::Foreign;
        }
        if words == 1 || phrases * 3 > rows.len() { Fit::Usual } else { Fit::Odd }
    })
}
