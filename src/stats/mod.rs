//! Statistics of integer tallies. Everything stays exact until the last step.

mod chi_square;
mod estimate;
mod moments;
mod tally;
#[cfg(test)]
mod tests;

pub(crate) use chi_square::ChiSquare;
pub(crate) use estimate::{Estimate, Z_95};
pub(crate) use moments::{Moments, PowerSums};
pub(crate) use tally::Tally;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::ToPrimitive;

/// The exact quotient. `denominator` must not be zero.
pub(crate) fn ratio(numerator: impl Into<BigInt>, denominator: impl Into<BigInt>) -> BigRational {
    BigRational::new(numerator.into(), denominator.into())
}

/// The nearest float. Converting the two parts separately would round twice.
pub(crate) fn to_float(value: &BigRational) -> f64 {
    value.to_f64().unwrap_or(f64::NAN)
}
