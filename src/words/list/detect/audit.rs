//! The safeguard on every guess: reads the sample as planned, and looks at what comes out.

use std::collections::HashSet;

use super::choose::choose;
use super::columns::{names_counts, no_column};
use super::sample::Sample;
use crate::input::table::{Row, share};
use crate::input::{Cell, HEAD_ROWS, Settings, Split, excerpt, tokens};
use crate::words::list::plan::Plan;
use crate::words::list::{Form, is_word};
use crate::words::tiles::is_letter;
use crate::{Diagnostic, Offer};

/// An entry of more words is a sentence, or several entries.
const MAX_WORDS: usize = 4;

/// The plan for a sample, unless it would mangle much of it. An error offers what was seen to work.
pub(super) fn audited(sample: &Sample) -> Result<Plan, Diagnostic> {
    let plan = choose(sample).and_then(|plan| audit(sample, plan));
    with_weights(sample, plan.map_err(|error| error.offering(offers(sample)))?)
}

fn entries(text: &str, form: &Form) -> Vec<String> {
    let mut entries = String::new();
    text.lines().take(HEAD_ROWS).for_each(|line| form.entries(line, &mut entries).unwrap_or(()));
    entries.lines().filter(|entry| entry.contains(is_letter)).map(String::from).collect()
}

/// Markup, lexicon marks, a wrong encoding and a wrong layout all leave symbols.
fn has_symbol(entry: &str) -> bool {
    // A sorted list starts with all its oddities of the kind `100+'er`, which say nothing of the rest.
    !is_word(entry) && !entry.starts_with(char::is_numeric)
}

fn audit(sample: &Sample, plan: Plan) -> Result<Plan, Diagnostic> {
    let (text, letters) = (&sample.text[plan.body..], |text: &str| text.matches(is_letter).count());
    let entries = entries(text, &plan.form);
    let is_mangled = |entry: &&String| tokens(entry).count() > MAX_WORDS || has_symbol(entry);
    let (mangled, all) = (Vec::from_iter(entries.iter().filter(is_mangled)), letters(&entries.concat()));
    let rows = &sample.rows[sample.rows.partition_point(|row| row.span.start < plan.body)..];
    if sample.settings.column.is_none() && !plan.has_header && plan.form != Form::Hunspell {
        let sentences = mangled.iter().filter(|entry| tokens(entry).count() > MAX_WORDS);
        if mangled.len() * 2 > entries.len() || sentences.map(|entry| letters(entry)).sum::<usize>() * 2 > all
        {
            let start = plan.body + text.find(mangled[0]).unwrap_or(0);
            let error = Diagnostic::new("error-not-words").with("entry", excerpt(mangled[0]));
            return Err(sample.place(start, error));
        } else if entries.len() <= 2 && all * 10 < rows.iter().map(|row| letters(row.text)).sum() {
            // As in `words = "cat dog emu".split()`, which is no word with its definition.
            return Err(sample.place(plan.body, rows[0].several_words()));
        }
    }
    Ok(plan)
}

/// Tries each setting on the sample, and keeps those that give a list of words.
fn offers(sample: &Sample) -> Vec<Offer> {
    let works = |column: Option<&str>, delimiter: Option<u8>| {
        let settings = &Settings { column: column.map(String::from), delimiter, ..sample.settings.clone() };
        let changed = Sample { settings, ..sample.split_by(Split::SPACES) };
        let Ok(Plan { form, body, .. }) = choose(&changed) else { return false };
        let entries = entries(&sample.text[body..], &form);
        let most_words = if form == Form::Plain { 2 * MAX_WORDS } else { 2 };
        let is_entry = |entry: &String| {
            (form == Form::Plain || !has_symbol(entry)) && tokens(entry).count() <= most_words
        };
        // Any word of a sentence is a column of sorts, so beyond the first only a table has columns.
        let is_column = !matches!(form, Form::Column { split: Split::SPACES, index: 1.., .. });
        let distinct = entries.iter().collect::<HashSet<_>>().len();
        is_column && distinct >= 2 && distinct * 4 >= entries.len() * 3 && share(9, &entries, is_entry)
    };
    let mut words = entries(sample.text, &Form::Text);
    words.sort_unstable();
    // Markup such as `<li>` would be a word on every line.
    let is_text = words.chunk_by(String::eq).all(|same| same.len() * 3 <= words.len().max(30));
    let columns =
        ["1", "2", "3", "line"].into_iter().filter(|&at| works(Some(at), sample.settings.delimiter));
    let mark = sample.rows.last().and_then(|row| row.text.bytes().find(u8::is_ascii_punctuation));
    let delimiter = mark.filter(|&byte| byte != b'"' && works(sample.settings.column.as_deref(), mark));
    let columns = columns.map(|column| Offer::set("column", column));
    let delimiter = delimiter.map(|mark| Offer::set("delimiter", char::from(mark)));
    is_text.then_some(Offer::Field("text")).into_iter().chain(columns).chain(delimiter).collect()
}

/// Finds the column of weights that was asked for, or else points out counts that go unused.
fn with_weights(sample: &Sample, mut plan: Plan) -> Result<Plan, Diagnostic> {
    let (above, body) = sample.text.split_at(plan.body);
    let has_columns = matches!(plan.form, Form::Column { .. } | Form::Numbered(_) | Form::Defined { .. });
    let lines = body.lines().take(if has_columns { HEAD_ROWS } else { 0 });
    let lines = lines.filter(|line| plan.form.entry(line).is_ok());
    let rows: Vec<_> = lines.map(|line| plan.form.cells(line)).collect();
    let header = above.lines().next_back().unwrap_or_default();
    let split = if let Form::Column { split, .. } = plan.form { split } else { Split::SPACES };
    let names = Row::of(0, split.cells(header).map(Cell::new));
    let holds_counts = |&at: &usize| {
        let counts: Vec<u64> = rows.iter().map_while(|row| Cell::new(&**row.get(at)?).whole()).collect();
        let are_ranks = share(9, &counts.windows(2).collect::<Vec<_>>(), |pair| pair[0] <= pair[1]);
        let is_named = names.cells.get(at).filter(|_| plan.has_header).map(|name| names_counts(name));
        counts.len() == rows.len() && is_named.unwrap_or(!are_ranks && counts.len() > 1)
    };
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    let counts = (0..width).find(holds_counts).map(|at| Offer::set("weight", at + 1));
    let Some(wanted) = &sample.settings.weight else {
        plan.offers.extend(counts);
        return Ok(plan);
    };
    let weight = names.column(wanted).filter(|&at| at < width);
    let found = excerpt(if plan.has_header { header } else { body.lines().next().unwrap_or_default() });
    let missing = no_column(wanted, found).offering(counts);
    weight.map(|_| Plan { weight, ..plan }).ok_or(missing)
}
