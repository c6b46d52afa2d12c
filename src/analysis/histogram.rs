//! The one builder of histograms.

use num_bigint::BigUint;
use num_rational::BigRational;

use crate::number::Decimal;
use crate::report::{Cell, Role, Schema, Table};
use crate::stats::{Distribution, Estimate, Summary, ValueBin, quotient, ratio, to_float};

/// Longer numbers are left out. Python's `json` refuses those of a few thousand digits.
const MAX_DIGITS: u32 = 1000;
/// A value that never came up gets no row below this chance, if the chances are floats. A distant
/// jackpot makes very many such.
const LEAST_LISTED: f64 = 1e-15;
/// A chance must be this many times what was not followed, for what is divided by it to be sure.
pub(super) const SURE: f64 = 1e6;

/// Whole if it is whole, since a float would round a large total.
pub(super) fn exact_cell(value: &BigRational) -> Cell {
    if value.is_integer() { Cell::big(value.numer()) } else { to_float(value).into() }
}

/// An upper bound, rounded up to three digits so that it stays one.
pub(super) fn bound(value: f64) -> f64 {
    format!("{:.2e}", value * 1.005).parse().unwrap_or(value)
}

/// A value in units of `1 / scale`.
pub(super) fn value_cell(value: i128, scale: i64) -> Cell {
    if value % i128::from(scale) == 0 {
        (value / i128::from(scale)).into()
    } else {
        exact_cell(&ratio(value, scale))
    }
}

pub(crate) fn decimal_cell(value: Decimal) -> Cell {
    value_cell(value.numerator.into(), value.denominator)
}

/// For a sentence, in which a third is 1/3.
pub(super) fn in_words(value: Decimal) -> Cell {
    if value.places().is_some() { decimal_cell(value) } else { value.to_string().into() }
}

pub(super) fn exact_decimal(value: Decimal) -> BigRational {
    ratio(value.numerator, value.denominator)
}

pub(super) fn is_writable(number: &BigUint) -> bool {
    number.bits() < u64::from(MAX_DIGITS) * 3 || *number < BigUint::from(10u8).pow(MAX_DIGITS)
}

pub(super) fn ways_cell(ways: &BigUint) -> Cell {
    if is_writable(ways) { Cell::big(&ways.clone().into()) } else { Cell::Empty }
}

/// A row for each value, or `None` if there are too many. The first column of `schema` holds the
/// value, and the others may be any of those below.
pub(super) fn histogram(schema: &Schema, summary: &Summary) -> Option<Table> {
    histogram_of(schema, summary, None)
}

/// If the values stand for `names`, each of those has a row, which also has the interval of its frequency.
pub(super) fn histogram_of(schema: &Schema, summary: &Summary, names: Option<&[String]>) -> Option<Table> {
    let (n, exact) = (summary.count(), summary.distribution);
    let ways = exact.and_then(Distribution::ways);
    let written_ways = ways.filter(|(_, outcomes)| is_writable(outcomes)).map(|(ways, _)| ways);
    let outcomes = ways.map_or(Cell::Empty, |(_, outcomes)| ways_cell(outcomes));
    let running = |key, sums: fn(&Distribution) -> Vec<f64>| {
        exact.filter(|_| schema.keys.contains(&key) && names.is_none()).map(sums)
    };
    let (at_most, at_least) =
        (running("at_most", Distribution::at_most), running("at_least", Distribution::at_least));
    let least_sure = SURE * exact.and_then(Distribution::unaccounted).unwrap_or(0.0);
    let least_listed = if summary.tally.is_some() { LEAST_LISTED } else { 0.0 };
    let is_listed = |bin: &ValueBin| ways.is_some() || bin.count > 0 || bin.chance > least_listed;

    let (mut table, mut so_far) = (Table::new(schema), 0);
    let mut bins: Box<dyn Iterator<Item = ValueBin>> = Box::new(summary.each_bin()?);
    if let Some(names) = names {
        let known = Vec::from_iter(bins);
        let bin = move |value| match known.binary_search_by_key(&value, |bin| bin.value) {
            Ok(at) => known[at],
            Err(_) => ValueBin { value, ..ValueBin::default() },
        };
        bins = Box::new((0..names.len() as i128).map(bin));
        table.set_role(schema.keys[0], Role::Text);
        if summary.tally.is_some() {
            table.add_known_column("ci_low", Role::Low);
            table.add_known_column("ci_high", Role::High);
        }
    }
    let keys = table.columns()[1..].to_vec();
    let long_ways = ways.filter(|_| written_ways.is_none() && keys.contains(&"ways"));
    table.long_numbers.extend(long_ways.map(|(_, outcomes)| (None, "outcomes", outcomes.clone().into())));
    for bin in bins.filter(|bin| names.is_some() || is_listed(bin)) {
        so_far += bin.count;
        let chance = exact.map(|_| bin.chance);
        let of_row =
            |column: &Option<Vec<f64>>| Cell::from(column.as_ref().zip(bin.row).map(|(sums, row)| sums[row]));
        let one_in =
            || ways.zip(bin.row).map_or(1.0 / bin.chance, |((ways, all), row)| quotient(all, &ways[row]));
        let cell = |key: &&str| match *key {
            "count" => bin.count.into(),
            "frequency" => (bin.count as f64 / n as f64).into(),
            "expected_count" => exact.map(|_| bin.expected).into(),
            "probability" => chance.into(),
            "ways" => written_ways
                .map_or(Cell::Empty, |ways| bin.row.map_or(Cell::Int(0), |row| ways_cell(&ways[row]))),
            "outcomes" => outcomes.clone(),
            "one_in" => (bin.chance >= least_sure).then(one_in).into(),
            "at_most" if exact.is_none() => (so_far as f64 / n as f64).into(),
            "at_most" => of_row(&at_most),
            "at_least" => of_row(&at_least),
            "z" => Estimate::proportion(bin.count, n, chance).z.into(),
            "ci_low" => Estimate::proportion(bin.count, n, None).interval.unzip().0.into(),
            "ci_high" => Estimate::proportion(bin.count, n, None).interval.unzip().1.into(),
            // The caller has the curve.
            "normal" => Cell::Empty,
            other => unreachable!("a histogram has no column `{other}`"),
        };
        let name = names.map(|names| names[bin.value as usize].as_str().into());
        let value = name.unwrap_or_else(|| value_cell(bin.value, summary.scale()));
        if let Some((ways, _)) = long_ways {
            let ways = bin.row.map(|row| ways[row].clone()).unwrap_or_default();
            let row = table.rows().len();
            table.long_numbers.push((Some(row), "ways", ways.into()));
        }
        table.push_after(value, keys.iter().map(cell).collect());
    }
    Some(table)
}
