//! How many digits of a number people are shown.

const SIGNIFICANT_DIGITS: i32 = 6;
/// What a float can be trusted for.
const MAX_DIGITS: i32 = 15;
const MAX_DECIMALS: usize = 10;

/// Each with its number of decimals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Notation {
    Plain(usize),
    Exponent(usize),
}

impl Notation {
    /// `decimals` places, or an exponent where those would show too much of `value` or nothing.
    pub(crate) fn fixed(value: f64, decimals: usize) -> Self {
        let shown = decimals.min(MAX_DECIMALS);
        let is_rounded = || format!("{value:.shown$}").parse() != Ok(value);
        if value.abs() < 1e-4 && decimals_for(value, 2) > shown && is_rounded() {
            Self::Exponent(2)
        } else if magnitude(value) >= MAX_DIGITS {
            Self::Exponent(5)
        } else {
            Self::Plain(shown.min(decimals_for(value, MAX_DIGITS)))
        }
    }

    /// As [`fixed`](Self::fixed), without trailing zeros.
    pub(crate) fn trimmed(value: f64, decimals: usize) -> Self {
        Self::fixed(value, needed_decimals(value, decimals))
    }

    /// For a number that stands by itself.
    pub(crate) fn natural(value: f64) -> Self {
        Self::trimmed(value, natural_decimals(value))
    }

    pub(crate) fn spell(self, value: f64) -> String {
        match self {
            Self::Exponent(decimals) => format!("{value:.decimals$e}"),
            // What rounds to zero has no sign.
            Self::Plain(decimals) if value.abs() * 10f64.powi(decimals as i32) <= 0.5 => {
                format!("{:.decimals$}", 0.0)
            }
            Self::Plain(decimals) => format!("{value:.decimals$}"),
        }
    }
}

/// The power of ten of the first digit.
fn magnitude(value: f64) -> i32 {
    if value == 0.0 { 0 } else { value.abs().log10().floor() as i32 }
}

/// How many decimals show `digits` significant digits of `value`.
pub(crate) fn decimals_for(value: f64, digits: i32) -> usize {
    (digits - 1 - magnitude(value)).max(0) as usize
}

/// How many decimals `value` deserves by itself. A large value keeps two, so that it does not pass
/// for a whole number.
pub(crate) fn natural_decimals(value: f64) -> usize {
    decimals_for(value, SIGNIFICANT_DIGITS).max(2)
}

/// How many of `decimals` are left once trailing zeros go.
pub(crate) fn needed_decimals(value: f64, decimals: usize) -> usize {
    let text = format!("{value:.decimals$}");
    text.split_once('.').map_or(0, |(_, fraction)| fraction.trim_end_matches('0').len())
}

/// The decimals that a column of floats shares, so that its points line up.
pub(crate) fn shared_decimals(values: impl Iterator<Item = f64> + Clone) -> usize {
    let largest = values.clone().fold(0.0, |largest, value| value.abs().max(largest));
    let decimals = natural_decimals(largest).min(decimals_for(largest, MAX_DIGITS));
    let decimals = if largest < 1.0 { decimals.min(decimals_for(largest, 4).max(6)) } else { decimals };
    values.map(|value| needed_decimals(value, decimals)).max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::Locale;

    #[test]
    fn numbers_are_grouped_and_rounded() {
        let cases = [
            (1_234_567.0, "1,234,567"),
            (-123_456.789, "-123,456.79"),
            (8.4, "8.4"),
            (0.126_361_234, "0.126361"),
            (0.000_012_345_678, "0.0000123457"),
            (3.2e-12, "3.20e-12"),
            (999_999_999_999.5, "999,999,999,999.5"),
            (2.5e23, "2.50000e23"),
        ];
        for (value, expected) in cases {
            assert_eq!(Locale::default().number(value, Notation::natural(value)), expected);
        }
        let fixed = |value, decimals| Notation::fixed(value, decimals).spell(value);
        assert_eq!([fixed(-0.001, 2), fixed(9e-5, 5), fixed(9.4e-5, 5)], ["0.00", "0.00009", "9.40e-5"]);
    }
}
