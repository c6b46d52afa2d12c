//! Decides the layout of a list, once, from a sample of its first lines. docs/words.md has the rules.

mod columns;
mod sample;
mod spaced;
mod table;
mod title;

use std::borrow::Cow;

use unicode_normalization::char::is_combining_mark;

pub(super) use columns::{Choice, choose_column, word_column};
use sample::Row;
pub(super) use sample::{Sample, is_enough};

use super::layout::{is_number, tokens};
use super::{Account, Layout, Skip};
use crate::words::error::Problem;
use crate::words::text::{excerpt, is_comment, trim};
use crate::words::tiles::is_letter;

/// A problem, and where in the sample it shows.
type Fault = (usize, Problem);

/// How to read a list.
pub(super) struct Plan {
    pub(super) layout: Layout,
    pub(super) description: String,
    /// Where the entries start in the sample.
    pub(super) body: usize,
    /// Where the header starts, if there is one before the body.
    header: Option<usize>,
}

impl Plan {
    /// A plan with no header, whose entries start after `titles`.
    fn new(layout: Layout, description: &str, titles: &[Row]) -> Self {
        let body = titles.last().map_or(0, Row::end);
        Self { layout, description: description.to_owned(), body, header: None }
    }

    /// Accounts for the lines before the body.
    pub(super) fn account_for_preamble(&self, sample: &Sample, account: &mut Account) {
        let mut start = 0;
        for line in sample.text[..self.body].split_inclusive('\n') {
            account.skip(match trim(line) {
                _ if self.header.is_some_and(|header| start >= header) => Skip::Header,
                "" => Skip::Blank,
                text if is_comment(text) => Skip::Comment,
                _ => Skip::Title,
            });
            start += line.len();
        }
    }
}

pub(super) fn plan(sample: &Sample) -> Result<Plan, Fault> {
    let mut plan = choose_layout(sample)?;
    if let Some(entry) = common_symbols(sample, &plan) {
        plan.description += &format!(
            " (beware: entries such as `{}` hold symbols, so they are not playable)",
            excerpt(&entry)
        );
    }
    Ok(plan)
}

/// An entry with a symbol in it, if one in twenty has. Markup, lexicon marks, a wrong encoding and a
/// wrong layout all show this way.
fn common_symbols<'a>(sample: &Sample<'a>, plan: &Plan) -> Option<Cow<'a, str>> {
    let lines = sample.text[plan.body..].lines().take(sample::SAMPLE_ROWS);
    let entries: Vec<_> = lines.filter_map(|line| plan.layout.entry(line, &mut Account::default())).collect();
    let is_symbol = |c: char| {
        !(c.is_alphanumeric() || c.is_whitespace() || is_combining_mark(c) || "'’-.·¡!¿?\"".contains(c))
    };
    // A sorted list starts with all its oddities of the kind `100+'er`, which say nothing of the rest.
    let is_odd = |entry: &str| {
        entry.contains(is_letter) && entry.contains(is_symbol) && !entry.starts_with(char::is_numeric)
    };
    let odd: Vec<_> = entries.iter().filter(|entry| is_odd(entry)).collect();
    odd.first().filter(|_| odd.len() * 20 > entries.len()).map(|&entry| entry.clone())
}

fn choose_layout(sample: &Sample) -> Result<Plan, Fault> {
    if sample.is_binary() {
        return Err((0, Problem::Binary));
    }
    let rows = &sample::rows(sample.text);
    if rows.is_empty() {
        return Ok(Plan::new(Layout::Plain, "plain list", &[]));
    }
    if let Some(column) = sample.column {
        return match table::with_column(sample, column) {
            Err(_) if column == "line" => Ok(plain(sample, rows)),
            plan => plan,
        };
    }
    if let Some(plan) = hunspell(sample, rows) {
        return Ok(plan);
    }
    if let Some(plan) = table::delimited(sample)? {
        return Ok(plan);
    }
    if let Some(plan) = spaced::spaced(sample, rows)? {
        return Ok(plan);
    }
    Ok(table::single_column(sample, rows).unwrap_or_else(|| plain(sample, rows)))
}

fn plain(sample: &Sample, rows: &[Row]) -> Plan {
    let (titles, entries) = rows.split_at(title::in_plain_list(sample, rows));
    let has_parts = |row: &&Row| !row.is_one_word() || row.text.contains([',', ';', '|']);
    let defined = entries.iter().filter(|row| spaced::is_marked_definition(row)).count();
    let is_doubtful = sample.column.is_none()
        && (entries.iter().filter(has_parts).count() * 3).max(defined * 20) > entries.len();
    let description = if is_doubtful {
        "plain list with many phrases (each is one entry; --column 1 takes the first word)"
    } else {
        "plain list"
    };
    Plan::new(Layout::Plain, description, titles)
}

fn hunspell(sample: &Sample, rows: &[Row]) -> Option<Plan> {
    let has_flags = |row: &&Row| {
        let first = tokens(row.text).next().and_then(|token| token.split_once('/'));
        first.is_some_and(|(stem, flags)| {
            // Lower case alone is more often an alternative, as in `and/or` and `km/h`.
            !stem.is_empty()
                && !stem.contains([',', ';', '|', '<'])
                && !flags.contains(['/', ';'])
                && flags.contains(|c: char| !c.is_lowercase() && c != ',')
        })
    };
    let first_line = sample.text.split_inclusive('\n').next()?;
    let has_count = tokens(first_line).count() == 1 && is_number(first_line);
    let flagged = rows.iter().filter(has_flags).count();
    // A dictionary may start with thousands of names, which take no flags.
    let counts_rows = trim(first_line).parse().is_ok_and(|count: usize| count >= rows.len());
    let by_count = counts_rows && (flagged > 0 || rows.len() == sample::SAMPLE_ROWS);
    let by_flags = by_count || flagged * if has_count { 10 } else { 3 } >= rows.len();
    (sample.extension == "dic" || (by_flags && !sample.is_named_as_table())).then(|| Plan {
        layout: Layout::Hunspell,
        description: "Hunspell dictionary (stems only, without their inflected forms)".to_owned(),
        body: if has_count { first_line.len() } else { 0 },
        header: has_count.then_some(0),
    })
}
