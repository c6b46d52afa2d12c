//! The one builder of histograms.

use num_bigint::BigUint;
use num_rational::BigRational;

use crate::number::Decimal;
use crate::report::{Cell, Schema, Table};
use crate::stats::{Distribution, Estimate, Summary, ValueBin, quotient, ratio, to_float};

/// Longer numbers are left out. Python's `json` refuses those of a few thousand digits.
const MAX_DIGITS: u32 = 1000;
/// A value that never came up gets no row below this chance, if the chances are floats. A distant
/// jackpot makes very many such.
const LEAST_LISTED: f64 = 1e-15;

/// Whole if it is whole, since a float would round a large total.
pub(super) fn exact_cell(value: &BigRational) -> Cell {
    if value.is_integer() { Cell::big(value.numer()) } else { to_float(value).into() }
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
    let (n, exact) = (summary.count(), summary.distribution);
    let ways = exact.and_then(Distribution::ways);
    let written_ways = ways.filter(|(_, outcomes)| is_writable(outcomes)).map(|(ways, _)| ways);
    let outcomes = ways.map_or(Cell::Empty, |(_, outcomes)| ways_cell(outcomes));
    let running =
        |key, sums: fn(&Distribution) -> Vec<f64>| exact.filter(|_| schema.keys.contains(&key)).map(sums);
    let (at_most, at_least) =
        (running("at_most", Distribution::at_most), running("at_least", Distribution::at_least));
    let is_listed = |bin: &ValueBin| {
        ways.is_some() || summary.tally.is_none() || bin.count > 0 || bin.chance >= LEAST_LISTED
    };

    let (mut table, mut so_far) = (Table::new(schema), 0);
    for bin in summary.bins()?.into_iter().filter(is_listed) {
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
            "one_in" => one_in().into(),
            "at_most" if exact.is_none() => (so_far as f64 / n as f64).into(),
            "at_most" => of_row(&at_most),
            "at_least" => of_row(&at_least),
            "z" => Estimate::proportion(bin.count, n, chance).z.into(),
            // The caller has the curve.
            "normal" => Cell::Empty,
            other => unreachable!("a histogram has no column `{other}`"),
        };
        table.push_after(value_cell(bin.value, summary.scale()), schema.keys[1..].iter().map(cell).collect());
    }
    Some(table)
}
