//! When a run that is lengthened for precision is long enough.

use super::plan::MAX_THROWS;
use super::sums::Sums;
use crate::number::Decimal;
use crate::stats::{Tally, Z_95, to_float};

/// If this many throws keep fewer than two, no run will give an interval.
const HOPELESS: u64 = 1 << 30;

/// A run ends after `at_least` throws, or else at the end of the first later block, as soon as the
/// mean's 95% interval reaches no further than `half_width`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Precision {
    pub(super) at_least: u64,
    pub(super) half_width: Decimal,
    /// The true variance of a payout, or 0. A sample that has missed a rare prize shows too little.
    pub(super) variance: f64,
    pub(super) is_condition: bool,
    /// Then all this is about the name whose chance is least sure.
    pub(super) has_names: bool,
}

impl Precision {
    /// The throws that the run needs, to judge by `sums`. `None` if no run can be so long.
    pub(super) fn throws_needed(&self, sums: &Sums) -> Option<u64> {
        let (kept, half_width) = (sums.payouts.count() as f64, self.half_width.to_f64());
        let (mut variance, mut throws_per_kept) = (self.variance, 1.0);
        if kept >= 2.0 {
            // Wilson's interval for a chance has some width even where the sample has no spread.
            let least = if self.is_condition || self.has_names { Z_95 * Z_95 / kept } else { 0.0 };
            let of_share = |&(_, count): &(i128, u64)| count as f64 / kept * (1.0 - count as f64 / kept);
            let seen = match sums.payouts.bins().filter(|_| self.has_names) {
                Some(names) => names.iter().map(of_share).fold(0.0, f64::max),
                None => sample_variance(&sums.payouts),
            };
            variance = variance.max(seen * kept / (kept - 1.0)) + least;
            throws_per_kept = sums.throws as f64 / kept;
        } else if sums.throws >= HOPELESS {
            return None;
        }
        let needed = (Z_95 * Z_95 * variance / (half_width * half_width) * throws_per_kept).ceil();
        let needed = (needed as u64).max(self.at_least).max(if kept < 2.0 { sums.throws + 1 } else { 0 });
        // A few throws say too little to give up on.
        (needed <= MAX_THROWS || (sums.throws > 0 && sums.throws < self.at_least))
            .then_some(needed.min(MAX_THROWS))
    }
}

/// In floats where there are bins, since this is asked after every block. Sums, products and
/// quotients of floats are the same on every machine.
fn sample_variance(tally: &Tally) -> f64 {
    let Some(bins) = tally.bins() else {
        let variance = tally.moments().and_then(|moments| moments.variance);
        return variance.as_ref().map_or(0.0, to_float);
    };
    let offset = |value: i128| (value - bins[0].0) as f64 / tally.scale() as f64;
    let mean_of = |term: &dyn Fn(f64) -> f64| {
        let terms = bins.iter().map(|&(value, count)| term(offset(value)) * count as f64);
        terms.sum::<f64>() / tally.count() as f64
    };
    let mean = mean_of(&|value| value);
    mean_of(&|value| (value - mean) * (value - mean))
}
