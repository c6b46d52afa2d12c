//! Stakes and bankrolls: exact decimals.

use std::fmt;
use std::str::FromStr;

use num_rational::BigRational;

use super::MAX_AMOUNT;
use crate::stats::ratio;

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

impl Amount {
    /// Sums of money are counted in ticks, so that they stay whole.
    pub(crate) const TICKS_PER_UNIT: i64 = 10_000;

    pub(crate) fn ticks(self) -> i128 {
        self.ticks.into()
    }

    pub(crate) fn exact(self) -> BigRational {
        ratio(self.ticks, Self::TICKS_PER_UNIT)
    }
}

impl FromStr for Amount {
    type Err = AmountError;

    fn from_str(text: &str) -> Result<Self, AmountError> {
        let text = text.trim().replace('_', "");
        let (digits, power) = text.split_once(['e', 'E']).unwrap_or((&text, "0"));
        let (whole, fraction) = digits.split_once(['.', ',']).unwrap_or((digits, ""));
        if !whole.chars().chain(fraction.chars()).all(|c| c.is_ascii_digit()) {
            return Err(MALFORMED);
        }
        // 8.125 is a decimal, but nobody writes 1.000 for one.
        let may_be_grouped = fraction.len() == 3 && !whole.trim_start_matches('0').is_empty();
        if may_be_grouped && (digits.contains(',') || fraction == "000") {
            return Err(AMBIGUOUS);
        }
        let fraction = fraction.trim_end_matches('0');
        let places = power.parse::<i8>().ok().and_then(|power| usize::try_from(4 + i32::from(power)).ok());
        let zeros = places.and_then(|places| places.checked_sub(fraction.len())).ok_or(MALFORMED)?;
        match format!("0{whole}{fraction}{}", "0".repeat(zeros)).parse() {
            Ok(0) => Err(MALFORMED),
            Ok(ticks) if ticks <= MAX_AMOUNT * Self::TICKS_PER_UNIT => Ok(Self { ticks }),
            _ => Err(AmountError("the limit is 10^12; try 1000")),
        }
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (whole, fraction) = (self.ticks / Self::TICKS_PER_UNIT, self.ticks % Self::TICKS_PER_UNIT);
        f.pad(format!("{whole}.{fraction:04}").trim_end_matches('0').trim_end_matches('.'))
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
