//! Exact decimal numbers.

use std::fmt;
use std::str::FromStr;

use super::numeral::{MARKS, Numeral};
use crate::Diagnostic;

/// An exact decimal of up to 18 digits, such as the value of a parameter.
///
/// ```
/// let odds: icosasim::game::Decimal = "1.950".parse()?;
/// assert_eq!(odds.to_string(), "1.95");
/// # Ok::<(), icosasim::Diagnostic>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Decimal {
    /// The number times 10^`places`.
    pub(crate) units: i64,
    /// As few as will do.
    pub(crate) places: u32,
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

    pub(crate) fn too_long() -> Diagnostic {
        Diagnostic::new("error-number-too-long")
    }

    /// The sum, unless it has too many digits.
    pub(crate) fn checked_add(self, other: Self) -> Option<Self> {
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
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        let text = text.trim().replace('_', "");
        let numeral @ Numeral { sign, whole, mark, rest, exponent } = Numeral::scan(&text, MARKS);
        let ((digits, places), power) = (numeral.decimal().zip(exponent.unwrap_or("0").parse::<i8>().ok()))
            .ok_or_else(|| Diagnostic::new("error-bad-number"))?;
        // 8.125 is a decimal, but nobody writes 1.000 for one.
        let may_be_grouped = rest.len() == 3 && !whole.trim_start_matches('0').is_empty();
        if may_be_grouped && (mark == Some(',') || rest == "000") {
            return Err(Diagnostic::new("error-ambiguous-number"));
        }
        let places = places as i64 - i64::from(power);
        let units = format!("{sign}{digits}{}", "0".repeat((-places).max(0) as usize)).parse();
        let number = units.ok().map(|units| Self::new(units, places.clamp(0, 99) as u32));
        number.filter(|number| number.places <= Self::MAX_PLACES).ok_or_else(Self::too_long)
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
        for (text, error) in [
            ("-", "bad-number"),
            ("inf", "bad-number"),
            ("-1.000", "ambiguous-number"),
            ("1e19", "number-too-long"),
            ("1e-19", "number-too-long"),
        ] {
            assert_eq!(text.parse::<Decimal>().unwrap_err().code(), error, "{text}");
        }
    }
}
