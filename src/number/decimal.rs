//! Exact decimal numbers.

use std::fmt;
use std::str::FromStr;

/// An exact decimal of up to 18 digits, such as the value of a parameter.
///
/// ```
/// let odds: icosasim::game::Decimal = "1.950".parse()?;
/// assert_eq!(odds.to_string(), "1.95");
/// # Ok::<(), icosasim::game::DecimalError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Decimal {
    /// The number times 10^`places`.
    pub(crate) units: i64,
    /// As few as will do.
    pub(crate) places: u32,
}

/// Text that is not a [`Decimal`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DecimalError {
    /// It is no number.
    #[error("expected a number, such as 40 or 1.95")]
    Malformed,
    /// Its mark may part thousands or decimals, as in `1.000` and `1,500`.
    #[error("this can be read two ways; write a thousand as 1000, and decimals as in 1.5")]
    Ambiguous,
    /// It has too many digits.
    #[error("this number does not fit in 64 bits; use at most 18 digits")]
    TooLong,
}

impl Decimal {
    pub(crate) const MAX_PLACES: u32 = 18;

    /// `units` / 10^`places`.
    pub(crate) fn new(mut units: i64, mut places: u32) -> Self {
        while places > 0 && units % 10 == 0 {
            (units, places) = (units / 10, places - 1);
        }
        Self { units, places }
    }

    /// `units` / `scale`, which is a power of ten.
    pub(crate) fn scaled(units: i64, scale: i64) -> Self {
        Self::new(units, scale.ilog10())
    }

    /// The sum, unless it has too many digits.
    #[doc(hidden)]
    pub fn checked_add(self, other: Self) -> Option<Self> {
        let places = self.places.max(other.places);
        Some(Self::new(self.units_at(places)?.checked_add(other.units_at(places)?)?, places))
    }

    /// The number times 10^`places`, if that is whole and fits.
    pub(crate) fn units_at(self, places: u32) -> Option<i64> {
        self.units.checked_mul(10i64.checked_pow(places.checked_sub(self.places)?)?)
    }
}

impl From<i64> for Decimal {
    fn from(units: i64) -> Self {
        Self { units, places: 0 }
    }
}

impl Ord for Decimal {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        let widened = |a: &Self, b: &Self| i128::from(a.units) * 10i128.pow(b.places);
        widened(self, other).cmp(&widened(other, self))
    }
}

impl PartialOrd for Decimal {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl FromStr for Decimal {
    type Err = DecimalError;

    fn from_str(text: &str) -> Result<Self, DecimalError> {
        let text = text.trim().replace('_', "");
        let (sign, text) = text.split_at(usize::from(text.starts_with(['-', '+'])));
        let (digits, power) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, fraction) = digits.split_once(['.', ',']).unwrap_or((digits, ""));
        let power: i8 = power.parse().map_err(|_| DecimalError::Malformed)?;
        if whole.len() + fraction.len() == 0
            || !whole.chars().chain(fraction.chars()).all(|c| c.is_ascii_digit())
        {
            return Err(DecimalError::Malformed);
        }
        // 8.125 is a decimal, but nobody writes 1.000 for one.
        let may_be_grouped = fraction.len() == 3 && !whole.trim_start_matches('0').is_empty();
        if may_be_grouped && (digits.contains(',') || fraction == "000") {
            return Err(DecimalError::Ambiguous);
        }
        let fraction = fraction.trim_end_matches('0');
        let places = fraction.len() as i64 - i64::from(power);
        let units = format!("{sign}0{whole}{fraction}{}", "0".repeat((-places).max(0) as usize)).parse();
        let number = units.ok().map(|units| Self::new(units, places.clamp(0, 99) as u32));
        number.filter(|number| number.places <= Self::MAX_PLACES).ok_or(DecimalError::TooLong)
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.places == 0 {
            return self.units.fmt(f);
        }
        let (size, scale, places) = (self.units.unsigned_abs(), 10u64.pow(self.places), self.places as usize);
        f.pad(&format!("{}{}.{:0places$}", if self.units < 0 { "-" } else { "" }, size / scale, size % scale))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decimals_are_exact() {
        let least = "-9223372036854775808";
        for (text, shown) in
            [("-0.050", "-0.05"), ("+1,5", "1.5"), ("25e-1", "2.5"), ("0e-30", "0"), (least, least)]
        {
            assert_eq!(text.parse::<Decimal>().unwrap().to_string(), shown);
        }
        assert!(Decimal::new(-15, 1) < Decimal::from(-1) && Decimal::new(20, 1) == Decimal::from(2));
    }

    #[test]
    fn what_is_no_decimal_is_refused() {
        use DecimalError::*;
        for (text, error) in [
            ("-", Malformed),
            ("inf", Malformed),
            ("-1.000", Ambiguous),
            ("1e19", TooLong),
            ("1e-19", TooLong),
        ] {
            assert_eq!(text.parse::<Decimal>(), Err(error), "{text}");
        }
    }
}
