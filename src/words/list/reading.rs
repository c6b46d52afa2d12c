//! The record of how a list was read, in which every line is accounted for.

use std::fmt;

use super::Settings;
use crate::report::{counted, grouped};
use crate::words::text::{Verdict, place};

/// Why a line was not counted as a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Skip {
    Asked,
    Title,
    Header,
    Comment,
    Blank,
    Continuation,
    NoColumn,
    SeveralLines,
    NoLetters,
    OverLimit,
    Capitals,
    Short,
    Long,
    Unplayable,
    Repeat,
}

/// In the order of [`Skip`].
const REASONS: [&str; Skip::Repeat as usize + 1] = [
    "by --skip-lines",
    "title",
    "header",
    "comment",
    "blank",
    "continuing a cell",
    "with nothing in the column",
    "with several lines in the cell",
    "with no letter",
    "over 255 letters",
    "with capitals",
    "too short",
    "too long",
    "unplayable",
    "repeated",
];

/// What became of the lines of a list.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Account {
    pub(crate) words: u64,
    skipped: [u64; REASONS.len()],
}

impl Account {
    pub(crate) fn skip(&mut self, reason: Skip) {
        self.skip_many(reason, 1);
    }

    pub(crate) fn skip_many(&mut self, reason: Skip, lines: u64) {
        self.skipped[reason as usize] += lines;
    }

    pub(crate) fn add(&mut self, other: &Self) {
        self.words += other.words;
        self.skipped.iter_mut().zip(other.skipped).for_each(|(total, lines)| *total += lines);
    }

    pub(crate) fn skipped(&self) -> u64 {
        self.skipped.iter().sum()
    }

    /// Whether the list had any word, counting those that a filter dropped.
    pub(crate) fn found_words(&self) -> bool {
        self.words > 0 || self.skipped[Skip::Capitals as usize..].iter().any(|&lines| lines > 0)
    }

    /// Such as "skipped 1 title, 2 blank".
    pub(crate) fn describe_skipped(&self) -> String {
        let reasons = self.skipped.iter().zip(REASONS).filter(|&(&lines, _)| lines > 0);
        let reasons: Vec<_> =
            reasons.map(|(&lines, reason)| format!("{} {reason}", grouped(&lines.to_string()))).collect();
        if reasons.is_empty() {
            "nothing skipped".to_owned()
        } else {
            format!("skipped {}", reasons.join(", "))
        }
    }
}

/// How one list was read. It displays as one line: what was detected, and what was skipped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    pub(crate) name: String,
    pub(crate) settings: Settings,
    pub(crate) encoding: Option<Verdict>,
    pub(crate) layout: String,
    pub(crate) account: Account,
}

impl Reading {
    /// What to call the list in a sentence.
    pub(crate) fn source(&self) -> String {
        place(&self.name, None)
    }

    /// The entries that were counted as words.
    pub fn words(&self) -> u64 {
        self.account.words
    }

    /// The lines, or the values of a JSON list, that were not.
    pub fn skipped(&self) -> u64 {
        self.account.skipped()
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let encoding = match self.encoding {
            Some(Verdict::Known(encoding)) => encoding.name(),
            Some(Verdict::Guessed) => "Windows-1252 (assumed; --encoding names another)",
            Some(Verdict::Unknown) | None => "ASCII",
        };
        let (name, Self { layout, account, .. }) = (self.source(), self);
        let words = counted(account.words, "word");
        write!(f, "{name}: {encoding}, {layout}; {words}; {}", account.describe_skipped())
    }
}
