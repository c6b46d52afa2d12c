//! Groups the rows of a long histogram into a few ranges.

use std::ops::Range;

use super::{Cell, Locale, Message, Role, Table};
use crate::message::notation::Notation;

/// The share of the weight that counts as a thin tail.
const TAIL: f64 = 0.0005;

/// Consecutive rows, and the values that they stand for.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Bin {
    pub(super) rows: Range<usize>,
    pub(super) low: f64,
    pub(super) high: f64,
}

impl Bin {
    fn of(rows: Range<usize>, values: &[f64]) -> Self {
        Self { low: values[rows.start], high: values[rows.end - 1], rows }
    }

    /// The sum of the bin's part of a column, if any of it is defined.
    pub(super) fn sum(&self, column: &[Option<f64>]) -> Option<f64> {
        column[self.rows.clone()].iter().flatten().copied().reduce(|sum, value| sum + value)
    }

    /// What stands for the bin's part of a column, if anything can.
    pub(super) fn combine(&self, column: &[Option<f64>], role: Role) -> Option<f64> {
        match role {
            Role::Weight | Role::Ways => self.sum(column),
            Role::AtLeast => *column.get(self.rows.start)?,
            Role::AtMost => column[self.rows.end.checked_sub(1)?],
            _ => (self.rows.len() == 1).then(|| column[self.rows.start])?,
        }
    }

    pub(super) fn label(&self, locale: Locale) -> String {
        let decimals = |value: f64| if value.abs() < 0.01 { 7 } else { 4 };
        let number = |value| locale.number(value, Notation::trimmed(value, decimals(value)));
        match (number(self.low), self.high.is_finite().then(|| number(self.high))) {
            (low, None) => locale.say(&Message::new("range-open").with("low", low)),
            (low, Some(high)) if low == high => low,
            (low, Some(high)) => locale.say(&Message::new("range").with("low", low).with("high", high)),
        }
    }
}

/// A row for each bin, with its lowest value and those of `keys` that mean something over a range.
pub(super) fn joined(table: &Table, keys: &[&str], bins: &[Bin]) -> Table {
    let column = |(at, key): (usize, &&str)| -> Vec<Cell> {
        let numbers = if keys.contains(key) { table.numbers(key) } else { Vec::new() };
        let cell = |bin: &Bin| match table.role(at) {
            Role::Value => bin.low.into(),
            Role::Weight if bin.rows.is_empty() && numbers.iter().any(Option::is_some) => 0.0.into(),
            role @ (Role::Weight | Role::AtLeast | Role::AtMost) if !numbers.is_empty() => {
                bin.combine(&numbers, role).into()
            }
            _ => Cell::Empty,
        };
        bins.iter().map(cell).collect()
    };
    let columns: Vec<_> = table.columns().iter().enumerate().map(column).collect();
    let rows: Vec<Vec<Cell>> =
        (0..bins.len()).map(|bin| columns.iter().map(|column| column[bin].clone()).collect()).collect();
    table.with_rows(rows.iter().map(Vec::as_slice).collect())
}

/// What each row weighs in these columns together.
pub(super) fn weights(table: &Table, keys: &[&str]) -> Vec<Option<f64>> {
    let mut weights = vec![0.0; table.rows().len()];
    for (key, at) in keys.iter().filter_map(|key| Some((key, table.position(key)?))) {
        let numbers = table.numbers(key);
        let number = |row| numbers.get(row).copied().flatten().unwrap_or(0.0);
        for (row, weight) in weights.iter_mut().enumerate() {
            *weight += number(row) - if table.role(at) == Role::AtLeast { number(row + 1) } else { 0.0 };
        }
    }
    weights.into_iter().map(Some).collect()
}

/// At most `limit` bins that hold each of the ascending `values` once: one for each tail, and between
/// them single rows, or equally wide bins or, where those would hide the shape, ones of equally many rows.
pub(super) fn covering(values: &[f64], weights: &[Option<f64>], limit: usize) -> Vec<Bin> {
    if values.len() <= limit {
        return one_each(values);
    }
    let mut bins = likeliest_rows(values, weights, limit - 2)
        .or_else(|| equally_wide(values, weights, limit - 2))
        .unwrap_or_else(|| equally_full(values, weights, limit - 2));
    for bin in &mut bins {
        (bin.low, bin.high) = (bin.low.max(values[0]), bin.high.min(values[values.len() - 1]));
    }
    let (start, end) = (bins[0].rows.start, bins[bins.len() - 1].rows.end);
    if start > 0 {
        bins.insert(0, Bin::of(0..start, values));
    }
    if end < values.len() {
        // Exploding dice have no last value, only a last one that was followed.
        let high = if end + 1 < values.len() { f64::INFINITY } else { values[end] };
        bins.push(Bin { high, ..Bin::of(end..values.len(), values) });
    }
    bins
}

/// A bin for each of the `limit` neighbouring rows that weigh most, if little lies outside them.
/// The heaviest row does not count, since most games pay nothing most of the time.
fn likeliest_rows(values: &[f64], weights: &[Option<f64>], limit: usize) -> Option<Vec<Bin>> {
    let sum = |weights: &[Option<f64>]| weights.iter().flatten().sum::<f64>();
    let (start, inside) =
        weights.windows(limit).map(sum).enumerate().rev().max_by(|a, b| a.1.total_cmp(&b.1))?;
    let heaviest = weights.iter().flatten().copied().fold(0.0, f64::max);
    let rows = (start..start + limit).map(|row| Bin::of(row..row + 1, values));
    (inside - heaviest > 0.88 * (sum(weights) - heaviest)).then(|| rows.collect())
}

pub(super) fn one_each(values: &[f64]) -> Vec<Bin> {
    (0..values.len()).map(|row| Bin::of(row..row + 1, values)).collect()
}

/// At most `limit` bins of equally many rows, over all but the thin tails.
pub(super) fn equally_full(values: &[f64], weights: &[Option<f64>], limit: usize) -> Vec<Bin> {
    let core = core(weights);
    let size = core.len().div_ceil(limit).max(1);
    core.clone().step_by(size).map(|start| Bin::of(start..core.end.min(start + size), values)).collect()
}

/// At most `limit` bins of one round width, over all but the thin tails. `None` if most of the
/// weight would fall into one of them, as it does when a jackpot lies far from the other payouts.
pub(super) fn equally_wide(values: &[f64], weights: &[Option<f64>], limit: usize) -> Option<Vec<Bin>> {
    let core = core(weights);
    let step = common_step(&values[core.clone()]);
    let (first, last) = (values[core.start], values[core.end - 1]);
    // One bin is held back, for starting at a round value.
    let steps = (((last - first) / step + 1.0) / (limit - 1) as f64).ceil();
    let width = step * if steps < 5.0 { steps } else { round_up(steps) };
    let start = first - (first.rem_euclid(width) / step + 1e-6).floor() * step;
    let bins = lattice(values, start..last, width, step, limit)?;
    let total: f64 = weights.iter().flatten().sum();
    let hides_shape = |bin: &Bin| bin.rows.len() > 1 && bin.sum(weights).unwrap_or(0.0) > total * 0.6;
    (!bins.iter().any(hides_shape)).then_some(bins)
}

/// A bin for every value that the common step allows, gaps included, if at most `limit` are needed.
pub(super) fn every_step(values: &[f64], limit: usize) -> Option<Vec<Bin>> {
    let step = common_step(values);
    lattice(values, *values.first()?..*values.last()?, step, step, limit)
}

fn lattice(values: &[f64], span: Range<f64>, width: f64, step: f64, limit: usize) -> Option<Vec<Bin>> {
    let count = ((span.end - span.start + step / 2.0) / width).floor() + 1.0;
    let low = |index: usize| span.start + index as f64 * width;
    let row_at = |index: usize| values.partition_point(|&value| value < low(index) - step / 2.0);
    let bin = |index| Bin {
        rows: row_at(index)..row_at(index + 1),
        low: low(index),
        high: low(index) + (width - step),
    };
    (count <= limit as f64).then(|| (0..count as usize).map(bin).collect())
}

/// The rows left when both thin tails are set aside.
pub(super) fn core(weights: &[Option<f64>]) -> Range<usize> {
    let allowance = weights.iter().flatten().sum::<f64>() * TAIL;
    tail_length(weights.iter(), allowance)..weights.len() - tail_length(weights.iter().rev(), allowance)
}

fn tail_length<'a>(mut weights: impl Iterator<Item = &'a Option<f64>>, allowance: f64) -> usize {
    let mut sum = 0.0;
    let is_past_tail = |weight: &Option<f64>| {
        sum += weight.unwrap_or(0.0);
        sum > allowance
    };
    weights.position(is_past_tail).unwrap_or(0)
}

/// The largest step that divides every gap. Bins of a width that it does not divide would hold
/// unequal numbers of values, and show a comb that is not in the data.
fn common_step(values: &[f64]) -> f64 {
    // A stake has at most four decimals, so most payouts and totals are whole in this unit.
    const UNIT: f64 = 1e4;
    let gaps = || values.windows(2).map(|pair| pair[1] - pair[0]);
    let divides = |step: &f64| gaps().all(|gap| (gap / step - (gap / step).round()).abs() < 1e-5);
    // Thirds are not, nor are most means.
    if !divides(&UNIT.recip()) {
        let least = gaps().fold(f64::INFINITY, f64::min);
        let step = (1..=100).map(|parts| least / f64::from(parts)).find(divides);
        if let Some(step) = step.or((least > 0.0 && least * UNIT < 1.0).then_some(least / 100.0)) {
            return step;
        }
    }
    let divisor = gaps().map(|gap| (gap * UNIT).round() as u128).fold(0, num_integer::gcd);
    if divisor == 0 { 1.0 } else { divisor as f64 / UNIT }
}

/// The least and the greatest.
pub(super) fn extent(values: impl Iterator<Item = f64>) -> (f64, f64) {
    values.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), value| (low.min(value), high.max(value)))
}

/// The least of ..., 0.5, 1, 2, 5, 10, 20, ... that is at least `value`.
pub(super) fn round_up(value: f64) -> f64 {
    let power = 10f64.powi(value.log10().floor() as i32);
    let mut rounds = [1.0, 2.0, 5.0].into_iter().map(|factor| factor * power);
    rounds.find(|&round| round >= value).unwrap_or(10.0 * power)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::report::tests::seeded;

    fn labels(values: &[f64], weights: &[Option<f64>], limit: usize) -> Vec<String> {
        covering(values, weights, limit).iter().map(|bin| bin.label(Locale::default())).collect()
    }

    #[test]
    fn bins_are_round_and_follow_the_step() {
        let values: Vec<f64> = (1..=40).map(|index| f64::from(index * 5)).collect();
        let expected = ["5 to 45", "50 to 95", "100 to 145", "150 to 195", "200"];
        assert_eq!(labels(&values, &[Some(1.0); 40], 8), expected);
    }

    #[test]
    fn a_long_thin_tail_leaves_the_likely_values_their_own_rows() {
        let values: Vec<f64> = (1..=60).map(f64::from).collect();
        let halving: Vec<_> = values.iter().map(|value| Some(0.5f64.powf(*value))).collect();
        assert_eq!(labels(&values, &halving, 7), ["1", "2", "3", "4", "5", "6 or more"]);
    }

    #[test]
    fn a_far_jackpot_does_not_swallow_the_shape() {
        let values: Vec<f64> = (0..15).map(f64::from).chain([1e9]).collect();
        assert_eq!(labels(&values, &[Some(1.0); 16], 8)[..2], ["0 to 2", "3 to 5"]);

        let rare: Vec<_> = [Some(1.0); 15].into_iter().chain([Some(1e-9)]).collect();
        assert_eq!(
            labels(&values, &rare, 8),
            ["0 to 2", "3 to 5", "6 to 8", "9 to 11", "12 to 14", "1,000,000,000"]
        );
    }

    #[test]
    fn long_empty_tails_get_one_bin_however_the_rest_is_binned() {
        // Ruined players, a few others, a jackpot, and thousands of totals that nobody reached.
        let values: Vec<f64> = (0..30).chain(5000..9000).map(f64::from).collect();
        let weight = |row| Some([900.0, 1.0, 0.0][usize::from(row > 0) + usize::from(row > 30)]);
        let labels = labels(&values, &(0..values.len()).map(weight).collect::<Vec<_>>(), 10);
        assert_eq!((labels[0].as_str(), labels[8].as_str()), ("0 to 3", "5,001 or more"));
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn every_row_is_in_one_bin_that_spans_its_value(
            rows in prop::collection::vec((prop_oneof![1..3u32, 1..100_000u32], 0..1000u32), 1..200),
            first in prop_oneof![-1000..1000i64, Just(-1_000_000_000_000)],
            step in prop::sample::select(vec![1.0, 5.0, 0.25, 7.0]),
            limit in 5..30usize,
        ) {
            let mut value = first as f64;
            let values: Vec<f64> = rows.iter().map(|row| { value += f64::from(row.0) * step; value }).collect();
            let weights: Vec<_> = rows.iter().map(|row| Some(f64::from(row.1).powi(8))).collect();
            let bins = covering(&values, &weights, limit);
            prop_assert!(bins.len() <= limit);
            prop_assert!(bins.iter().flat_map(|bin| bin.rows.clone()).eq(0..values.len()));
            for bin in &bins {
                prop_assert!(values[bin.rows.clone()].iter().all(|value| (bin.low..=bin.high).contains(value)));
            }
        }
    }
}
