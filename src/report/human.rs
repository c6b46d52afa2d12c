//! Labels and numbers as people read them, for the terminal and the page.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::{Cell, Table, printable};

const SIGNIFICANT_DIGITS: i32 = 6;
/// What a float can be trusted for.
const MAX_DIGITS: i32 = 15;
const MAX_DECIMALS: usize = 10;

/// The name of a table, column or statistic in words: `std_dev` is "standard deviation".
pub(super) fn label(name: &str) -> String {
    let known = match name {
        "std_dev" => "standard deviation",
        "std_error" => "std error",
        "ci_low" => "95% low",
        "ci_high" => "95% high",
        "expected_count" => "expected",
        "rtp" => "return to player",
        "p_ahead" => "chance of ending ahead",
        "p_ruin" => "risk of ruin",
        "p_value" => "p-value",
        "df" => "degrees of freedom",
        "chi_square" => "chi-square",
        "one_in" => "1 in",
        "rack_score_mean" => "mean rack score",
        "rack_score_std_dev" => "its standard deviation",
        "tie_probability" => "chance of a tied duel",
        "min" => "minimum",
        "max" => "maximum",
        "hit_one_in" => "a hit is 1 in",
        "p_profit" => "chance of a profit",
        "rtp_low" => "return, low",
        "rtp_high" => "return, high",
        "p1" => "1st percentile",
        _ => match name.strip_prefix('p').and_then(|rest| rest.parse::<u8>().ok()) {
            Some(percent) => return format!("{percent}th percentile"),
            None => return name.replace('_', " "),
        },
    };
    known.to_owned()
}

pub(super) fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

/// Cuts `text` to `limit` columns, and marks the cut.
pub(super) fn shorten(text: &mut String, limit: usize) {
    if text.width() > limit {
        let mut used = 0;
        text.retain(|c| {
            used += c.width().unwrap_or(0);
            used < limit
        });
        text.push('…');
    }
}

/// `text` broken at spaces into lines of at most `limit` columns, where its words allow.
pub(super) fn wrapped(text: &str, limit: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ').filter(|word| !word.is_empty()) {
        match lines.last_mut() {
            Some(line) if line.width() + word.width() < limit => line.extend([" ", word]),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

/// Groups the thousands of a number written in decimal.
pub(crate) fn grouped(number: &str) -> String {
    let first_digit = usize::from(number.starts_with('-'));
    let point = number.find('.').unwrap_or(number.len());
    let mut text = number.to_owned();
    for at in (first_digit + 1..point).rev().skip(2).step_by(3) {
        text.insert(at, ',');
    }
    text
}

/// "1 throw", "1,000 throws"
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(&count.to_string()), if count == 1 { "" } else { "s" })
}

/// The power of ten of the first digit.
fn magnitude(value: f64) -> i32 {
    if value == 0.0 { 0 } else { value.abs().log10().floor() as i32 }
}

/// How many decimals show `digits` significant digits of `value`.
fn decimals_for(value: f64, digits: i32) -> usize {
    (digits - 1 - magnitude(value)).max(0) as usize
}

/// How many decimals `value` deserves by itself. A large value keeps two, so that it does not pass
/// for a whole number.
fn natural_decimals(value: f64) -> usize {
    decimals_for(value, SIGNIFICANT_DIGITS).max(2)
}

/// How many of `decimals` are left once trailing zeros go.
fn needed_decimals(value: f64, decimals: usize) -> usize {
    let text = format!("{value:.decimals$}");
    text.split_once('.').map_or(0, |(_, fraction)| fraction.trim_end_matches('0').len())
}

/// `value` to `decimals` places, or with an exponent where those would show too much or nothing.
pub(super) fn fixed(value: f64, decimals: usize) -> String {
    let shown = decimals.min(MAX_DECIMALS);
    let is_rounded = format!("{value:.shown$}").parse() != Ok(value);
    if is_rounded && value.abs() < 1e-4 && decimals_for(value, 2) > shown {
        return format!("{value:.2e}");
    }
    if magnitude(value) >= MAX_DIGITS {
        return format!("{value:.5e}");
    }
    let decimals = shown.min(decimals_for(value, MAX_DIGITS));
    let text = format!("{value:.decimals$}");
    let is_zero = text.bytes().all(|byte| b"-0.".contains(&byte));
    grouped(if is_zero { text.trim_start_matches('-') } else { &text })
}

/// As [`fixed`], without trailing zeros.
pub(super) fn trimmed(value: f64, decimals: usize) -> String {
    fixed(value, needed_decimals(value, decimals))
}

/// A number that stands by itself.
pub(crate) fn number(value: f64) -> String {
    trimmed(value, natural_decimals(value))
}

/// The decimals that a column of floats shares, so that its points line up.
pub(super) fn shared_decimals(values: impl Iterator<Item = f64> + Clone) -> usize {
    let largest = values.clone().fold(0.0, |largest, value| value.abs().max(largest));
    let decimals = natural_decimals(largest).min(decimals_for(largest, MAX_DIGITS));
    let decimals = if largest < 1.0 { decimals.min(decimals_for(largest, 4).max(6)) } else { decimals };
    values.map(|value| needed_decimals(value, decimals)).max().unwrap_or(0)
}

/// Whether each row of `table` is a figure of its own, so that a column mixes units.
fn is_by_row(table: &Table) -> bool {
    matches!(table.columns()[0], "statistic" | "test")
}

/// A column of a table, in words.
#[derive(Clone, Debug)]
pub(super) struct Column {
    pub(super) heading: String,
    pub(super) is_text: bool,
    pub(super) cells: Vec<String>,
}

/// Those of `names` that the table has and that hold anything, cut to `max_rows`.
pub(super) fn columns(table: &Table, names: &[&str], max_rows: usize) -> Vec<Column> {
    let positions = names.iter().filter_map(|name| table.position(name));
    let is_used = |&at: &usize| table.rows().any(|row| row[at] != Cell::Empty);
    let mut columns: Vec<Column> = positions.filter(is_used).map(|at| column(table, at, max_rows)).collect();
    if let Some(at) =
        columns.windows(2).position(|pair| pair[0].heading == "numerator" && pair[1].heading == "denominator")
    {
        let denominators = columns.remove(at + 1);
        columns[at] = fractions(&columns[at], &denominators);
    }
    columns
}

/// Only a spreadsheet needs a fraction in two columns. A whole number needs none.
fn fractions(numerators: &Column, denominators: &Column) -> Column {
    let fraction = |(above, below): (&String, &String)| match below.as_str() {
        "" | "1" => String::new(),
        _ => format!("{above}/{below}").replace(',', ""),
    };
    let cells = numerators.cells.iter().zip(&denominators.cells).map(fraction).collect();
    Column { heading: "fraction".to_owned(), is_text: false, cells }
}

/// One column, cut to `max_rows`.
pub(super) fn column(table: &Table, at: usize, max_rows: usize) -> Column {
    let name = table.columns()[at];
    let rows: Vec<_> = table.rows().take(max_rows).collect();
    let values = rows.iter().filter_map(|row| row[at].to_f64());
    let shared = match band_decimals(table) {
        Some(decimals) => values.map(|value| needed_decimals(value, decimals)).max().unwrap_or(0),
        None => shared_decimals(values),
    };
    let cell = |row: &&[Cell]| match &row[at] {
        Cell::Empty => String::new(),
        Cell::Int(value) if name == "playable" && table.position("word").is_some() => {
            if *value == 0 { "no" } else { "yes" }.to_owned()
        }
        Cell::Int(value) => grouped(&value.to_string()),
        Cell::BigInt(digits) => grouped(digits),
        Cell::Text(text) if at == 0 && is_by_row(table) => label(text),
        Cell::Text(text) => printable(text).into_owned(),
        Cell::Float(value) if name == "z" => fixed((value * 100.0).round() / 100.0, 2),
        Cell::Float(value) if is_by_row(table) => match estimate_decimals(table, row) {
            Some(decimals) if name == "exact" => trimmed(*value, decimals.max(natural_decimals(*value))),
            Some(decimals) => fixed(*value, decimals),
            None => number(*value),
        },
        Cell::Float(value) => fixed(*value, shared),
    };
    Column {
        heading: label(name),
        is_text: rows.iter().any(|row| matches!(row[at], Cell::Text(_))),
        cells: rows.iter().map(cell).collect(),
    }
}

/// For a table with a band, the decimals that show it where it is narrowest.
fn band_decimals(table: &Table) -> Option<usize> {
    let edge = |end| Some(table.numbers(table.columns().iter().find(|name| name.ends_with(end))?));
    let widths = edge("_low")?.into_iter().zip(edge("_high")?).filter_map(|(low, high)| Some(high? - low?));
    widths.filter(|&width| width > 0.0).reduce(f64::min).map(|width| decimals_for(width, 3))
}

/// For a row with a standard error, the decimals that show it, and so the gap from the exact value.
fn estimate_decimals(table: &Table, row: &[Cell]) -> Option<usize> {
    let error = row[table.position("std_error")?].to_f64().filter(|&error| error > 0.0)?;
    Some(decimals_for(error, 3))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_grouped_and_rounded() {
        let cases = [
            (1_234_567.0, "1,234,567"),
            (-123_456.789, "-123,456.79"),
            (8.4, "8.4"),
            (0.126_361_234, "0.126361"),
            (0.000_012_345_678, "0.0000123457"),
            (3.2e-12, "3.20e-12"),
            (999_999_999_999.5, "999,999,999,999.5"),
            (2.5e23, "2.50000e23"),
        ];
        for (value, expected) in cases {
            assert_eq!(number(value), expected);
        }
        assert_eq!([fixed(-0.001, 2), fixed(9e-5, 5), fixed(9.4e-5, 5)], ["0.00", "0.00009", "9.40e-5"]);
    }

    #[test]
    fn an_estimate_shows_how_it_differs_from_the_exact_value() {
        let mut table = Table::new("summary", &["statistic", "simulated", "exact", "std_error", "z"]);
        table.push(["std_dev".into(), 8.400_012_3.into(), 8.4.into(), 0.000_336_8.into(), 0.036_5.into()]);
        let row: Vec<_> =
            columns(&table, table.columns(), 1).into_iter().flat_map(|column| column.cells).collect();
        assert_eq!(row, ["standard deviation", "8.400012", "8.4", "0.000337", "0.04"]);
    }
}
