//! The ways a line can hold a word.

use std::borrow::Cow;

use super::{Account, Skip};
use crate::words::text::{JOINED, cells, count_lines, is_comment, is_padding, trim};

/// Where in each line the word is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    /// The whole line, up to a comment.
    Plain,
    /// The whole line, which was taken from another layout and so holds no comment.
    Extracted,
    /// `stem/FLAGS`.
    Hunspell,
    /// The line without the counts or ranks around it.
    Numbered { before: bool, after: bool },
    /// The first word, or all that comes before a dash, which a definition follows.
    Defined { by_dash: bool },
    /// One column of a table. A repeat of the header's line, as where files were joined, is skipped.
    Column { split: Split, index: usize, header: Option<String> },
}

/// What separates the columns of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Split {
    At(u8),
    Spaces,
}

impl Split {
    pub(super) fn cells(self, line: &str) -> Vec<String> {
        match self {
            Self::At(delimiter) => cells(line, delimiter).map(Cow::into_owned).collect(),
            Self::Spaces => tokens(line).map(str::to_owned).collect(),
        }
    }

    fn cell(self, line: &str, index: usize) -> Option<Cow<'_, str>> {
        match self {
            Self::At(delimiter) => cells(line, delimiter).nth(index),
            Self::Spaces => tokens(line).nth(index).map(Cow::from),
        }
    }
}

impl Layout {
    /// Whether an ordinary line is the word and nothing else.
    pub(crate) fn is_bare(&self) -> bool {
        matches!(self, Self::Plain | Self::Extracted)
    }

    /// The delimiter, if cells may be quoted and so run over several lines.
    pub(super) fn delimiter(&self) -> Option<u8> {
        if let Self::Column { split: Split::At(delimiter), .. } = self { Some(*delimiter) } else { None }
    }

    /// The trimmed entry of a line. A line without one goes into the account.
    pub(crate) fn entry<'a>(&self, line: &'a str, account: &mut Account) -> Option<Cow<'a, str>> {
        if self.delimiter().is_some() && line.contains(char::from(JOINED)) {
            account.skip_many(Skip::Continuation, count_lines(line.as_bytes()));
        }
        self.find_entry(line).map_err(|reason| account.skip(reason)).ok()
    }

    fn find_entry<'a>(&self, line: &'a str) -> Result<Cow<'a, str>, Skip> {
        let text = trim(line);
        match self {
            _ if text.is_empty() => Err(Skip::Blank),
            Self::Extracted => Ok(text.into()),
            _ if is_comment(text) => Err(Skip::Comment),
            Self::Plain => Ok(without_comment(text).into()),
            Self::Hunspell if line.starts_with(['\t', '/']) => Err(Skip::Comment),
            Self::Hunspell => Ok(stem(without_comment(text))),
            Self::Numbered { before, after } => {
                Ok(without_separator(without_numbers(without_comment(text), *before, *after)).into())
            }
            Self::Defined { by_dash } => {
                let rest = without_numbers(text, true, false);
                let word = before_dash(rest).filter(|_| *by_dash).or_else(|| tokens(rest).next());
                Ok(without_separator(word.unwrap_or(text)).into())
            }
            Self::Column { header: Some(header), .. } if text == header => Err(Skip::Header),
            Self::Column { split, index, .. } => match split.cell(line, *index) {
                Some(cell) if cell.contains(char::from(JOINED)) => Err(Skip::SeveralLines),
                Some(cell) if is_comment(&cell) && *index == 0 => Err(Skip::Comment),
                Some(cell) if !cell.is_empty() => Ok(cell),
                _ if split.cells(line).iter().all(String::is_empty) => Err(Skip::Blank),
                _ => Err(Skip::NoColumn),
            },
        }
    }
}

pub(super) fn tokens(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(is_padding).filter(|token| !token.is_empty())
}

/// Such as `900`, `12.`, `(3)`, `9,00`, `4%` or `1.5e-7`.
pub(super) fn is_number(token: &str) -> bool {
    token.contains(|c: char| c.is_ascii_digit())
        && (!token.contains(char::is_alphabetic) || token.replace(',', ".").parse::<f64>().is_ok())
}

/// A number, or a bullet or dash that goes with one or stands in its place.
pub(super) fn is_figure(token: &str) -> bool {
    is_number(token) || matches!(token, "-" | "–" | "—" | "*" | "•" | "%")
}

/// `text` without the figures at one or both ends.
pub(super) fn without_numbers(mut text: &str, before: bool, after: bool) -> &str {
    while before && let Some((_, rest)) = text.split_once(is_padding).filter(|(first, _)| is_figure(first)) {
        text = trim(rest);
    }
    while after && let Some((rest, _)) = text.rsplit_once(is_padding).filter(|(_, last)| is_figure(last)) {
        text = trim(rest);
    }
    text
}

/// The `ice cream` of `ice cream - a dessert`, or the `cat` of `cat (n) - a feline`.
pub(super) fn before_dash(text: &str) -> Option<&str> {
    let dash = [" - ", " – ", " — "].into_iter().filter_map(|dash| text.find(dash)).min()?;
    text[..dash].split(['(', '[']).next().map(trim).filter(|word| !word.is_empty())
}

fn without_separator(word: &str) -> &str {
    word.trim_end_matches([':', ',', ';'])
}

/// A `#` starts a comment only after a space, so `C#` stays whole.
pub(super) fn without_comment(text: &str) -> &str {
    let comment = text.match_indices('#').find(|&(at, _)| text[..at].ends_with(is_padding));
    comment.map_or(text, |(at, _)| trim(&text[..at]))
}

/// What comes before the flags, and before fields such as ` po:noun`.
fn stem(text: &str) -> Cow<'_, str> {
    let bytes = text.as_bytes();
    let end = (0..bytes.len()).find(|&at| match bytes[at] {
        b'/' => at == 0 || bytes[at - 1] != b'\\',
        b' ' => bytes.get(at + 3) == Some(&b':'),
        byte => byte == b'\t',
    });
    let stem = trim(&text[..end.unwrap_or(text.len())]);
    if stem.contains('\\') { stem.replace("\\/", "/").into() } else { stem.into() }
}
