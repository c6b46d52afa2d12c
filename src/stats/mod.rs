//! Statistics of tallies and distributions. Everything stays exact until the last step.

mod chi_square;
mod distribution;
mod estimate;
mod figure;
mod gcd;
mod moments;
mod payable;
mod pearson;
mod student;
mod summary;
mod tally;
#[cfg(test)]
mod tests;

pub(crate) use chi_square::ChiSquare;
pub(crate) use distribution::Distribution;
pub(crate) use estimate::{Estimate, Z_95};
pub(crate) use figure::{Figure, quotient, ratio, to_float};
pub(crate) use gcd::gcd;
pub(crate) use moments::{Moments, PowerSums};
pub(crate) use payable::{HORIZONS, Payable, UNSEEN, errors_reached, gaps};
pub(crate) use student::{Squares, normal_between, t_95};
pub(crate) use summary::{Summary, ValueBin};
pub(crate) use tally::{Digest, MAX_ROWS, Tally};

/// Sorts by value and adds up the weights of equal values. The stable sort merges ascending runs
/// in one pass, and adds floats in the order given.
fn merge_equal_values<W: for<'a> std::ops::AddAssign<&'a W>>(pairs: &mut Vec<(i128, W)>) {
    pairs.sort_by_key(|&(value, _)| value);
    pairs.dedup_by(|next, kept| {
        let is_equal = next.0 == kept.0;
        if is_equal {
            kept.1 += &next.1;
        }
        is_equal
    });
}

/// Rounds off the last digits, in which the `exp` and `ln` of platforms differ.
fn twelve_digits(value: f64) -> f64 {
    format!("{value:.11e}").parse().unwrap_or(value)
}
