//! Groups the rows of a long histogram into a few ranges.

use std::ops::Range;

/// The share of the weight that each tail may fold into one bin.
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
}

/// At most `limit` bins that hold each of the ascending `values` once.
///
/// Bins are equally wide, apart from one for each thin tail. Where that would hide the shape, as
/// with a jackpot far from the other payouts, they hold equally many rows instead.
pub(super) fn bins(values: &[f64], weights: &[Option<f64>], limit: usize) -> Vec<Bin> {
    if values.len() > limit {
        let bins = equally_wide(values, weights, limit);
        let total: f64 = weights.iter().flatten().sum();
        let hides_shape = |bin: &Bin| bin.rows.len() > 1 && bin.sum(weights).unwrap_or(0.0) > total * 0.6;
        if bins.len() <= limit && !bins.iter().any(hides_shape) {
            return bins;
        }
    }
    let size = values.len().div_ceil(limit).max(1);
    let starts = (0..values.len()).step_by(size);
    starts.map(|start| Bin::of(start..values.len().min(start + size), values)).collect()
}

fn equally_wide(values: &[f64], weights: &[Option<f64>], limit: usize) -> Vec<Bin> {
    let core = core(weights);
    let step = common_step(values);
    let (first, last) = (values[core.start], values[core.end - 1]);
    // Three bins are held back: one for each tail, and one for starting at a round value.
    let width = step * round_up(((last - first) / step + 1.0) / (limit - 3) as f64).ceil();
    let origin = (first / width).floor() * width;
    let start = origin + (first - origin) % step;
    let row_at = |value: f64| values.partition_point(|&other| other < value - step / 2.0);

    let mut bins = Vec::new();
    if row_at(start) > 0 {
        bins.push(Bin::of(0..row_at(start), values));
    }
    let lows = (0..limit).map(|index| start + index as f64 * width).take_while(|&low| low <= last);
    bins.extend(lows.map(|low| Bin {
        rows: row_at(low)..row_at(low + width),
        low: low.max(values[0]),
        high: (low + width - step).min(values[values.len() - 1]),
    }));
    let end = bins.last().map_or(0, |bin| bin.rows.end);
    if end < values.len() {
        bins.push(Bin::of(end..values.len(), values));
    }
    bins
}

/// The rows left when both thin tails are set aside.
pub(super) fn core(weights: &[Option<f64>]) -> Range<usize> {
    let allowance = weights.iter().flatten().sum::<f64>() * TAIL;
    let tail = |weights: &mut dyn Iterator<Item = &Option<f64>>| {
        let mut sum = 0.0;
        let is_past_tail = |weight: &Option<f64>| {
            sum += weight.unwrap_or(0.0);
            sum > allowance
        };
        weights.map(is_past_tail).position(|is_past| is_past).unwrap_or(0)
    };
    tail(&mut weights.iter())..weights.len() - tail(&mut weights.iter().rev())
}

/// The largest step that every value is a whole number of from the first. Bins of any other width
/// would hold unequal numbers of values, and show a comb that is not in the data.
pub(super) fn common_step(values: &[f64]) -> f64 {
    // A stake has at most four decimals, so values are whole in this unit.
    const UNIT: f64 = 1e4;
    let gaps = values.windows(2).map(|pair| ((pair[1] - pair[0]) * UNIT).round() as u128);
    let divisor = gaps.fold(0, |mut a, mut b| {
        while b != 0 {
            (a, b) = (b, a % b);
        }
        a
    });
    if divisor == 0 { 1.0 } else { divisor as f64 / UNIT }
}

/// The least of 1, 2, 5, 10, 20, ... or of their tenths that is at least `value`.
pub(super) fn round_up(value: f64) -> f64 {
    let power = 10f64.powi(value.log10().floor() as i32);
    [1.0, 2.0, 5.0]
        .map(|factor| factor * power)
        .into_iter()
        .find(|&round| round >= value)
        .unwrap_or(10.0 * power)
}
