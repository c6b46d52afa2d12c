//! A figure of the exact side, which is a fraction where the mathematics gives one.

use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;
use num_traits::ToPrimitive;

use super::gcd::gcd;

/// A figure that was worked out, not simulated.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Figure {
    Fraction(BigRational),
    /// Irrational, or worked out in floats.
    Float(f64),
}

impl Figure {
    /// `value` itself if it `is_exact`, and otherwise the float that it stands for.
    pub(crate) fn new(value: BigRational, is_exact: bool) -> Self {
        if is_exact { Self::Fraction(value) } else { Self::Float(to_float(&value)) }
    }

    pub(crate) fn to_float(&self) -> f64 {
        match self {
            Self::Fraction(value) => to_float(value),
            Self::Float(value) => *value,
        }
    }

    pub(crate) fn fraction(&self) -> Option<&BigRational> {
        match self {
            Self::Fraction(value) => Some(value),
            Self::Float(_) => None,
        }
    }
}

/// The exact quotient, in lowest terms. `denominator` must not be zero.
pub(crate) fn ratio(numerator: impl Into<BigInt>, denominator: impl Into<BigInt>) -> BigRational {
    let (numerator, denominator) = (numerator.into(), denominator.into());
    let divisor =
        BigInt::from_biguint(denominator.sign(), gcd(denominator.magnitude(), numerator.magnitude()));
    BigRational::new_raw(numerator / &divisor, denominator / divisor)
}

/// The nearest float. Converting the two parts separately would round twice.
pub(crate) fn to_float(value: &BigRational) -> f64 {
    value.to_f64().unwrap_or(f64::NAN)
}

/// The float nearest to the quotient, without the cost of reducing it.
pub(crate) fn quotient(numerator: &BigUint, denominator: &BigUint) -> f64 {
    if numerator.bits().max(denominator.bits()) <= f64::MANTISSA_DIGITS.into()
        && let Some((above, below)) = numerator.to_u64().zip(denominator.to_u64())
    {
        return above as f64 / below as f64;
    }
    to_float(&BigRational::new_raw(numerator.clone().into(), denominator.clone().into()))
}
