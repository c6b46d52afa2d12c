//! Stakes and bankrolls: exact decimals.

use std::fmt;
use std::str::FromStr;

use num_rational::BigRational;

use super::{Decimal, DecimalError};

/// The largest payout, stake or bankroll, in magnitude.
pub(crate) const MAX_AMOUNT: i64 = 10i64.pow(12);

/// A stake or a bankroll: a positive decimal of up to four places, at most 10^12.
///
/// ```
/// let stake: icosasim::game::Amount = "8.40".parse()?;
/// assert_eq!(stake.to_string(), "8.4");
/// # Ok::<(), icosasim::game::AmountError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Amount {
    ticks: i64,
}

/// Text that is not an [`Amount`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct AmountError(&'static str);

const MALFORMED: AmountError =
    AmountError("expected a positive number of up to four decimal places, such as 10 or 8.5");
const AMBIGUOUS: AmountError =
    AmountError("this can be read two ways; write a thousand as 1000, and decimals as in 1.5");
const TOO_LARGE: AmountError = AmountError("the limit is 10^12; try 1000");

impl Amount {
    /// Sums of money are counted in ticks, so that they stay whole.
    pub(crate) const TICKS_PER_UNIT: i64 = 10i64.pow(Self::PLACES);
    pub(crate) const PLACES: u32 = 4;

    pub(crate) fn ticks(self) -> i128 {
        self.ticks.into()
    }

    pub(crate) fn exact(self) -> BigRational {
        BigRational::new(self.ticks.into(), Self::TICKS_PER_UNIT.into())
    }
}

impl FromStr for Amount {
    type Err = AmountError;

    fn from_str(text: &str) -> Result<Self, AmountError> {
        let number: Decimal = text.parse().map_err(|error| match error {
            DecimalError::Ambiguous => AMBIGUOUS,
            DecimalError::TooLong => TOO_LARGE,
            DecimalError::Malformed => MALFORMED,
        })?;
        if number > MAX_AMOUNT.into() {
            return Err(TOO_LARGE);
        }
        number.units_at(Self::PLACES).filter(|&ticks| ticks > 0).map(|ticks| Self { ticks }).ok_or(MALFORMED)
    }
}

impl From<Amount> for Decimal {
    fn from(amount: Amount) -> Self {
        Self::new(amount.ticks, Amount::PLACES)
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Decimal::from(*self).to_string())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn amounts_are_exact() {
        for (text, shown) in [
            ("10", "10"),
            ("8,5", "8.5"),
            (".0001", "0.0001"),
            ("1_000.250000", "1000.25"),
            ("2.5e3", "2500"),
            ("1e-4", "0.0001"),
            ("8.125", "8.125"),
        ] {
            assert_eq!(text.parse::<Amount>().unwrap().to_string(), shown);
        }
        assert_eq!("1000000000000".parse::<Amount>().unwrap().ticks(), 10i128.pow(16));
    }

    #[test]
    fn what_is_no_amount_is_refused() {
        for text in [
            "",
            ".",
            "0",
            "0.0",
            "-1",
            "0.00001",
            "1,000",
            "1.000",
            "1e-5",
            "1e13",
            "e3",
            "1.2.3",
            "nan",
            "1000000000000.0001",
        ] {
            assert!(text.parse::<Amount>().is_err(), "{text}");
        }
    }
}
