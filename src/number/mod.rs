//! Numbers as people write them.

mod amount;
mod decimal;
mod numeral;
mod whole;

pub use amount::Amount;
pub(crate) use amount::MAX_AMOUNT;
pub use decimal::Decimal;
pub(crate) use numeral::Numeral;
pub(crate) use whole::{count, parameter, seed, within};

/// The least common multiple of two positive numbers, if it fits.
pub(crate) fn lcm(a: i64, b: i64) -> Option<i64> {
    (a / num_integer::gcd(a, b)).checked_mul(b)
}
