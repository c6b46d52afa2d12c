//! Reads payouts as people write them.

use super::names::{UNITS, has};
use crate::input::whole_number;
use crate::model::Model;
use crate::stats::Distribution;

/// The payouts of a game.
pub(super) struct Payouts<'a> {
    /// Ascending, in units of `1 / scale`.
    possible: &'a [i128],
    pub(super) scale: i64,
}

/// What a cell says was paid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Paid {
    /// In the game's scale.
    Units(i128),
    /// With more decimals than the game has.
    TooFine,
    /// Such as `1.500`, in a game that can pay both.
    Ambiguous,
}

impl<'a> Payouts<'a> {
    pub(super) fn new(model: &Model, exact: &'a Distribution) -> Self {
        Self { possible: exact.values(), scale: model.scale }
    }

    pub(super) fn is_possible(&self, units: i128) -> bool {
        self.possible.binary_search(&units).is_ok()
    }

    pub(super) fn can_be(&self, cell: &str) -> bool {
        matches!(self.read(cell), Some(Paid::Units(units)) if self.is_possible(units))
    }

    /// `None` if the cell holds no number.
    pub(super) fn read(&self, cell: &str) -> Option<Paid> {
        if let Ok(whole) = cell.parse::<i64>() {
            return Some(Paid::Units(i128::from(whole) * i128::from(self.scale)));
        }
        let (sign, digits) = bare_number(cell)?;
        let grouped = whole_number(&digits).map(|whole| sign * i128::from(whole) * i128::from(self.scale));
        let last_mark = digits.rfind([',', '.']).unwrap_or(digits.len());
        let (whole, fraction) = digits.split_at(last_mark);
        let whole = if whole.is_empty() { Some(0) } else { whole_number(whole) };
        let decimal =
            whole.and_then(|whole| format!("{whole}{}", fraction.replace(',', ".")).parse::<f64>().ok());
        let decimal =
            decimal.or_else(|| digits.replace(',', ".").parse().ok()).map(|value| value * self.scale as f64);
        // A program's floats are a little off, as in 0.30000000000000004.
        let units = decimal.filter(|units| (units - units.round()).abs() < 1e-4 && units.abs() < 1e18);
        Some(match (units.map(|units| sign * units.round() as i128), grouped) {
            (Some(units), Some(grouped)) if units != grouped && self.is_possible(grouped) => {
                if self.is_possible(units) { Paid::Ambiguous } else { Paid::Units(grouped) }
            }
            (Some(units), _) | (None, Some(units)) => Paid::Units(units),
            (None, None) => decimal.map(|_| Paid::TooFine)?,
        })
    }
}

/// The sign and the digits of `-5`, `$ 1,50`, `10 centavos` or, for a condition, `TRUE`.
fn bare_number(cell: &str) -> Option<(i128, String)> {
    let cell = cell.to_lowercase();
    if let Some(at) = ["false", "true", "falso", "verdadero"].iter().position(|word| *word == cell) {
        return Some((1, (at % 2).to_string()));
    }
    let is_around = |c: char| c.is_whitespace() || "$€£¢+-−".contains(c);
    let digits = cell.trim_start_matches(is_around);
    let sign = if cell[..cell.len() - digits.len()].contains(['-', '−']) { -1 } else { 1 };
    let number =
        digits.trim_end_matches(|c: char| c.is_alphabetic() || c.is_whitespace() || "$€£¢".contains(c));
    let unit = &digits[number.len()..];
    let is_number = number.trim_start_matches(['.', ',']).starts_with(|c: char| c.is_ascii_digit());
    (is_number && (!unit.contains(char::is_alphabetic) || has(unit, UNITS)))
        .then(|| (sign, number.to_owned()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn payouts_as_people_write_them() {
        let payouts = Payouts { possible: &[-100, 30, 150, 195, 200_000, 150_000_000], scale: 100 };
        for (cell, units) in [
            ("1,95", 195),
            ("$ 1.950", 195),
            ("−1,00 €", -100),
            ("0.30000000000000004", 30),
            (",3", 30),
            ("2.000", 200_000),
            ("2,000.00", 200_000),
            ("1.500.000", 150_000_000),
            ("2e3", 200_000),
            ("7 centavos", 700),
            ("VERDADERO", 100),
        ] {
            assert_eq!(payouts.read(cell), Some(Paid::Units(units)), "{cell}");
        }
        assert_eq!(payouts.read("0.001"), Some(Paid::TooFine));
        assert_eq!(Payouts { possible: &[2, 2000], scale: 1 }.read("2.000"), Some(Paid::Ambiguous));
        assert_eq!(["", "pago", "3 4", "1/2", "nan", "4dF"].map(|cell| payouts.read(cell)), [None; 6]);
    }
}
