//! Counts, seeds and parameters as people type them. Nothing goes through a float.

use std::ops::RangeInclusive;

use super::decimal::Decimal;
use super::numeral::{MARKS, Numeral, are_digits};
use crate::Diagnostic;

const MAX_COUNT: u64 = 10u64.pow(15);

/// A lower-case m would mean a thousand (mil) to some and a million to others.
const SUFFIXES: [(&[char], u64); 4] = [(&['k', 'K'], 3), (&['M'], 6), (&['G', 'g'], 9), (&['T', 't'], 12)];

/// A count from 1 to 10^15: `1e9`, `2.5e9`, `1_000_000`, `1,000,000`, `1.000.000` or `10M`.
pub(crate) fn count(text: &str) -> Result<u64, Diagnostic> {
    match unsigned(text.trim()) {
        Some(count) if count > MAX_COUNT => Err(Diagnostic::new("error-count-too-large")),
        Some(count) if count > 0 => Ok(count),
        _ => Err(Diagnostic::new("error-bad-count")),
    }
}

/// A whole number in `range`, written as a count is.
pub(crate) fn within(text: &str, range: RangeInclusive<u64>) -> Result<u64, Diagnostic> {
    unsigned(text.trim().trim_start_matches('+')).filter(|number| range.contains(number)).ok_or_else(|| {
        let is_bounded = *range.end() < u32::MAX.into();
        Diagnostic::new(if is_bounded { "error-number-out-of-range" } else { "error-number-too-small" })
            .with("least", range.start().to_string())
            .with("most", range.end().to_string())
    })
}

/// Decimal or hexadecimal.
pub(crate) fn seed(text: &str) -> Result<u64, Diagnostic> {
    let hex = text.strip_prefix("0x").or(text.strip_prefix("0X"));
    u64::from_str_radix(hex.unwrap_or(text), if hex.is_some() { 16 } else { 10 })
        .map_err(|_| Diagnostic::new("error-bad-seed"))
}

/// The value of a parameter: a decimal, or a whole number of either sign such as `-2.5k`.
pub(crate) fn parameter(text: &str) -> Result<Decimal, Diagnostic> {
    integer(text.trim()).map_or_else(|| text.parse(), |whole| Ok(whole.into()))
}

/// It has no marks between thousands, since `8.125` could be meant as a decimal.
fn integer(text: &str) -> Option<i64> {
    if text.contains(MARKS) && !text.contains(char::is_alphabetic) {
        return None;
    }
    let magnitude = i128::from(unsigned(text.strip_prefix(['-', '+']).unwrap_or(text))?);
    (if text.starts_with('-') { -magnitude } else { magnitude }).try_into().ok()
}

/// The value of `text` if it is a whole number, saturating at `u64::MAX`.
fn unsigned(text: &str) -> Option<u64> {
    let value = |digits: &str| are_digits(digits).then(|| digits.parse().unwrap_or(u64::MAX));
    let suffixed = SUFFIXES.iter().find_map(|&(letters, power)| Some((text.strip_suffix(letters)?, power)));
    let numeral = Numeral::scan(suffixed.map_or(text, |(text, _)| text), MARKS);
    let whole = numeral.whole.replace('_', "");
    if !numeral.sign.is_empty() || whole.is_empty() {
        return None;
    }
    let power = match (numeral.exponent, suffixed) {
        (Some(_), Some(_)) => return None,
        (Some(power), None) => value(power.strip_prefix('+').unwrap_or(power))?,
        (None, Some((_, power))) => power,
        (None, None) if numeral.mark.is_none() => 0,
        (None, None) => return value(&numeral.ungrouped()?),
    };
    // `1,500k` is 1,500 with a decimal comma and 1,500,000 with a grouping one.
    if matches!((numeral.mark, numeral.rest.len()), (Some(_), 0) | (Some(','), 3)) {
        return None;
    }
    let (digits, places) = Numeral { whole: &whole, ..numeral }.decimal()?;
    let zeros = u32::try_from(power.checked_sub(places as u64)?).unwrap_or(u32::MAX);
    Some(value(&digits)?.saturating_mul(10u64.saturating_pow(zeros)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_read_exactly() {
        for text in [
            "1e6",
            "1E+6",
            "1000000",
            "1_000_000",
            "1,000,000",
            "1.000.000",
            "1M",
            "1000k",
            "0.001G",
            "1.0e6",
        ] {
            assert_eq!(count(text), Ok(1_000_000), "{text}");
        }
        assert_eq!(count("1.000"), Ok(1000));
        assert_eq!(count("1.000k"), Ok(1000));
        assert_eq!(count("2,5e9"), Ok(2_500_000_000));
        assert_eq!(count("9.99999999999999e14"), Ok(999_999_999_999_999));
        assert_eq!(count("1000T"), Ok(MAX_COUNT));
    }

    #[test]
    fn what_is_no_count_is_refused() {
        for text in [
            "",
            "0",
            "0e400",
            "-5",
            "1.5",
            "0.500",
            "1.25e1",
            "1e-3",
            "1,00",
            "1,000.000",
            "1,500k",
            "e9",
            "k",
            "1.e3",
            "10m",
            "ten",
            "٣",
        ] {
            assert_eq!(count(text).unwrap_err().code(), "bad-count", "{text}");
        }
        for text in ["1e400", "1000000000000001", "1e99999999999999999999", "99999999999999999999999"] {
            assert_eq!(count(text).unwrap_err().code(), "count-too-large", "{text}");
        }
    }

    #[test]
    fn integers_take_a_sign() {
        assert_eq!(
            ["0", "-1e3", "+2.5k", "8.125", "--1", "1e19"].map(integer),
            [Some(0), Some(-1000), Some(2500), None, None, None]
        );
    }

    #[test]
    fn parameters_and_bounded_numbers() {
        assert_eq!(["8.125", " -2k"].map(|text| parameter(text).unwrap().to_string()), ["8.125", "-2000"]);
        assert_eq!(parameter("1.000").unwrap_err().code(), "ambiguous-number");
        assert_eq!(within("+1k", 0..=1000), Ok(1000));
        assert_eq!(within("0", 1..=1000).unwrap_err().to_string(), "expected a whole number from 1 to 1000");
        assert_eq!(within("0", 1..=u64::MAX).unwrap_err().code(), "number-too-small");
    }

    #[test]
    fn seeds_are_decimal_or_hex() {
        assert_eq!(seed("0x2a"), Ok(42));
        assert_eq!(seed("18446744073709551615"), Ok(u64::MAX));
        for text in ["18446744073709551616", "-1", "1.5", "0x", "abc"] {
            assert!(seed(text).is_err(), "{text}");
        }
    }
}
