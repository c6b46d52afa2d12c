//! Stakes and bankrolls: exact decimals.

use std::fmt;
use std::str::FromStr;

use num_rational::BigRational;

use super::decimal::Decimal;
use crate::Diagnostic;

/// The largest payout, stake or bankroll, in magnitude.
pub(crate) const MAX_AMOUNT: i64 = 10i64.pow(12);

/// A stake or a bankroll: a positive decimal of up to four places, at most 10^12.
///
/// ```
/// let stake: icosasim::game::Amount = "8.40".parse()?;
/// assert_eq!(stake.to_string(), "8.4");
/// # Ok::<(), icosasim::Diagnostic>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Amount {
    ticks: i64,
}

impl Amount {
    /// Sums of money are counted in ticks, so that they stay whole.
    pub(crate) const TICKS_PER_UNIT: i64 = 10i64.pow(Self::PLACES);
    pub(crate) const PLACES: u32 = 4;

    pub(crate) fn ticks(self) -> i128 {
        self.ticks.into()
    }

    /// The least scale in which both amounts and payouts of this `scale` are whole.
    pub(crate) fn scale_beside(scale: i64) -> i64 {
        num_integer::lcm(scale, Self::TICKS_PER_UNIT)
    }

    /// The amount in a scale that comes from [`scale_beside`](Self::scale_beside).
    pub(crate) fn units_of(self, scale: i64) -> i128 {
        self.ticks() * i128::from(scale / Self::TICKS_PER_UNIT)
    }

    pub(crate) fn exact(self) -> BigRational {
        BigRational::new(self.ticks.into(), Self::TICKS_PER_UNIT.into())
    }
}

impl FromStr for Amount {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        let number = text.parse::<Decimal>().map_err(|error| match error.code() {
            "number-too-long" => Diagnostic::new("error-amount-too-large"),
            "bad-number" => Diagnostic::new("error-bad-amount"),
            _ => error,
        });
        number?.try_into()
    }
}

impl TryFrom<Decimal> for Amount {
    type Error = Diagnostic;

    fn try_from(number: Decimal) -> Result<Self, Diagnostic> {
        if number > MAX_AMOUNT.into() {
            return Err(Diagnostic::new("error-amount-too-large"));
        }
        let ticks = number.units_at(Self::PLACES).filter(|&ticks| ticks > 0);
        ticks.map(|ticks| Self { ticks }).ok_or_else(|| Diagnostic::new("error-bad-amount"))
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
