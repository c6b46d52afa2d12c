//! Tries the layouts on a sample, the most telling first.

use super::columns::{no_column, unclear_part, word_column};
use super::sample::{MAX_TITLE_ROWS, Sample};
use super::{spaced, table, title};
use crate::input::table::Row;
use crate::input::{HEAD_ROWS, excerpt, names, tokens, trim};
use crate::message::Message;
use crate::words::list::Form;
use crate::words::list::entry::{is_number, literals};
use crate::words::list::plan::Plan;
use crate::{Diagnostic, Offer};

/// The layout that fits best, which may still be a bad one.
pub(super) fn choose(sample: &Sample) -> Result<Plan, Diagnostic> {
    let (asked, may_be_spaced) = (sample.settings.column.as_deref(), sample.settings.delimiter.is_none());
    // Among spaces, `line` is too likely to be a word of the list.
    let asks_for_token = may_be_spaced && asked.is_some_and(|asked| asked != "line");
    let plan = program(sample)
        .or_else(|| hunspell(sample).filter(|_| asked.is_none()).map(Ok))
        .or_else(|| table::delimited(sample))
        .or_else(|| (asked.is_none() && may_be_spaced).then(|| spaced::spaced(sample))?)
        .or_else(|| asked.is_none_or(|asked| asked == "1").then(|| table::single_column(sample).map(Ok))?)
        .or_else(|| asks_for_token.then(|| table::plan(sample))?)
        .unwrap_or_else(|| plain(sample))?;
    Ok(Plan { body: plan.body.max(sample.start), ..plan })
}

fn plain(sample @ Sample { rows, .. }: &Sample) -> Result<Plan, Diagnostic> {
    let (titles, entries) = rows.split_at(title::in_plain_list(sample));
    if let Some(name) = sample.settings.column.as_deref().filter(|&name| name != "line") {
        let is_header = |row: &Row| names::plain(row.text) == names::plain(name);
        let at = rows.iter().take(MAX_TITLE_ROWS + 1).position(is_header);
        let missing = no_column(name, excerpt(rows[0].text));
        let at = at.ok_or_else(|| sample.place(rows[0].span.start, missing))?;
        return Ok(Plan { has_header: true, ..Plan::new(Form::Plain, "layout-plain", &rows[..=at]) });
    }
    let parted =
        entries.iter().filter(|row| !row.is_one_word() || row.text.contains([',', ';', '|'])).count();
    let defined = entries.iter().filter(|row| spaced::is_marked_definition(row)).count();
    if sample.settings.column.is_none() && (parted * 3).max(defined * 20) > entries.len() {
        let offers = vec![Offer::set("column", 1), Offer::Field("text")];
        return Ok(Plan { offers, ..Plan::new(Form::Plain, "layout-phrases", titles) });
    }
    Ok(Plan::new(Form::Plain, "layout-plain", titles))
}

/// An array in JavaScript, Python or the like: strings, of which the first is inside an open bracket.
pub(super) fn program(Sample { text, rows, settings, .. }: &Sample) -> Option<Result<Plan, Diagnostic>> {
    let first = rows.iter().find(|row| !literals(row.text).is_empty())?.span.start;
    let above = &text[..first + text[first..].find(['"', '\''])?];
    let is_open = above.matches(['[', '{', '(']).count() > above.matches([']', '}', ')']).count();
    let found: Vec<_> = rows.iter().flat_map(|row| literals(row.text)).collect();
    // A dictionary may define `word` once, and a program may have a few settings.
    let keys = || found.iter().filter_map(|&(key, _)| key);
    let is_field = |key: &&str| keys().filter(|other| other == key).nth(1 + found.len() / 50).is_some();
    let mut fields: Vec<&str> = keys().take(16).filter(is_field).collect();
    // Records have fields, and tuples have places.
    let tuples = rows.iter().filter(|row| row.text.starts_with(['[', '(']) && literals(row.text).len() > 1);
    fields.extend(if tuples.count() * 2 > rows.len().max(2) { &["1", "2", "3"][..] } else { &[] });
    let key = settings.column.as_deref().or_else(|| Some(fields[word_column(&fields)?]));
    let is_known = |key| fields.contains(&key) || keys().any(|other| other == key);
    if !is_open || found.len() * 4 <= rows.len().max(4) || !key.is_none_or(is_known) {
        return None;
    } else if key.is_none() && !fields.is_empty() {
        return Some(Err(unclear_part(&fields[..fields.len().min(2)])));
    }
    let by_key = |key| Message::new("layout-program-key").with("key", key);
    let form = Form::Literals { key: key.map(String::from) };
    Some(Ok(Plan::new(form, key.map_or("layout-program".into(), by_key), &[])))
}

pub(super) fn hunspell(sample @ Sample { rows, .. }: &Sample) -> Option<Plan> {
    // Flags in lower case alone are more often an alternative, as in `and/or` and `km/h`.
    let is_entry = |(stem, flags): (&str, &str)| {
        let are_flags =
            !flags.contains(['/', ';']) && flags.contains(|c: char| !c.is_lowercase() && c != ',');
        !stem.is_empty() && !stem.contains([',', ';', '|', '<']) && are_flags
    };
    let flagged = rows.iter().filter(|row| row.cell(0).split_once('/').is_some_and(is_entry)).count();
    let first_line = sample.text.split_inclusive('\n').next()?;
    let has_header = tokens(first_line).count() == 1 && is_number(first_line);
    // A dictionary may start with thousands of names, which take no flags.
    let counts_rows = trim(first_line).parse().is_ok_and(|count: u64| count >= rows.len() as u64);
    let by_count = counts_rows && (flagged > 0 || rows.len() == HEAD_ROWS);
    let by_flags = by_count || flagged * if has_header { 10 } else { 3 } >= rows.len();
    let body = if has_header { first_line.len() } else { 0 };
    let plan = Plan { body, has_header, ..Plan::new(Form::Hunspell, "layout-hunspell", &[]) };
    (sample.file.extension == "dic" || (by_flags && !sample.is_named_as_table())).then_some(plan)
}
