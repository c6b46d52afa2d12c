//! Reads payouts as people write them.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::names::UNITS;
use crate::input::names::{has, plain};
use crate::input::{Cell, CellKind, decimal, whole_number};
use crate::model::Model;
use crate::number::Amount;
use crate::stats::Distribution;

/// The payouts of a game.
#[derive(Default)]
pub(super) struct Payouts<'a> {
    /// Ascending, in units of `1 / scale`. `None` if they are not known.
    pub(super) possible: Option<&'a [i128]>,
    pub(super) scale: i64,
    /// Whether a row is one throw of a round, which may pay what no whole round does.
    has_rounds: bool,
    /// If the results are names, the place of each, as it is written and in its plain spelling.
    names: HashMap<String, i128>,
}

/// What a cell says was paid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Paid {
    /// In the game's scale.
    Units(i128),
    /// With more decimals than the game has, or any number where the results are names.
    TooFine,
    /// Such as `1.500`, in a game that can pay both.
    Ambiguous,
    /// Rounded so far that it may be any of several payouts.
    Blurred,
}

impl<'a> Payouts<'a> {
    pub(super) fn new(model: &Model, exact: Option<&'a Distribution>) -> Self {
        let written = model.results.iter().flatten().cloned().zip(0..);
        let names = written.clone().map(|(name, place)| (plain(&name), place)).chain(written).collect();
        let possible = exact.map(Distribution::values);
        Self { possible, scale: model.scale, has_rounds: model.has_rounds(), names }
    }

    pub(super) fn is_possible(&self, units: i128) -> bool {
        self.possible.is_none_or(|possible| possible.binary_search(&units).is_ok())
    }

    pub(super) fn can_be(&self, cell: &Cell) -> bool {
        match self.read(cell) {
            Some(Paid::Units(units)) => self.is_possible(units),
            paid => paid == Some(Paid::Blurred),
        }
    }

    /// The place of the result that the cell names, in any case. A spreadsheet's apostrophe may lead it.
    pub(super) fn named(&self, cell: &str) -> Option<i128> {
        let find = |cell| self.names.get(cell).or_else(|| self.names.get(&plain(cell))).copied();
        if self.names.is_empty() { None } else { find(cell).or_else(|| find(cell.strip_prefix('\'')?)) }
    }

    /// `None` if the cell holds no number, and no result.
    pub(super) fn read(&self, cell: &Cell) -> Option<Paid> {
        if self.names.is_empty() {
            return self.number(cell);
        }
        self.named(cell).map(Paid::Units).or_else(|| self.number(cell).map(|_| Paid::TooFine))
    }

    /// Whether the game has payouts, such as thirds, that people write as rounded decimals.
    fn is_rounded(&self) -> bool {
        Amount::TICKS_PER_UNIT % self.scale != 0
    }

    /// Such as `1/3`. In a game of whole payouts it is more likely a date.
    fn fraction(&self, cell: &str) -> Option<Paid> {
        let (above, below) = cell.trim_start_matches('\'').split_once('/').filter(|_| self.scale > 1)?;
        let (above, below) =
            (above.trim().replace('−', "-").parse::<i64>().ok()?, below.trim().parse::<u64>().ok()?);
        let (units, below) = (i128::from(above) * i128::from(self.scale), i128::from(below));
        Some(if units.checked_rem(below)? == 0 { Paid::Units(units / below) } else { Paid::TooFine })
    }

    /// The payout that `digits` give exactly, or else by rounding or by cutting, as 0.667 and 0.666 do 2/3.
    fn unrounded(&self, sign: i128, digits: &str) -> Option<Paid> {
        let (whole, decimals) = digits.rsplit_once([',', '.'])?;
        let whole = if whole.is_empty() { 0 } else { whole_number(whole)? };
        let decimals = Some(decimals).filter(|it| it.bytes().all(|byte| byte.is_ascii_digit()))?;
        let decimals = &decimals[..decimals.len().min(18)];
        let (start, scale) = (i128::from(whole) * i128::from(self.scale), self.scale as f64);
        let part = format!("0.{decimals}").parse::<f64>().ok()? * scale;
        // A program's floats are off in their last digit.
        let (digit, speck) = (scale / 10f64.powi(decimals.len() as i32), 1e-9 + start as f64 * 4e-16);
        let among = |(below, above): (f64, f64)| {
            let ends = [(part - below - speck).ceil(), (part + above + speck).floor()];
            let [low, high] = ends.map(|end| sign * (start + end as i128));
            (ends[0] <= ends[1]).then(|| self.only(low.min(high)..=low.max(high)))?
        };
        [(0.0, 0.0), (digit / 2.0, digit / 2.0), (0.0, digit * 0.999)].into_iter().find_map(among)
    }

    /// The one payout in `range`, if there is any.
    fn only(&self, range: RangeInclusive<i128>) -> Option<Paid> {
        let (first, count) = match self.possible.filter(|_| !self.has_rounds) {
            Some(possible) => {
                let rest = &possible[possible.partition_point(|units| units < range.start())..];
                (*rest.first()?, rest.partition_point(|units| units <= range.end()))
            }
            None => (*range.start(), range.take(2).count()),
        };
        (count > 0).then_some(if count == 1 { Paid::Units(first) } else { Paid::Blurred })
    }

    fn number(&self, cell: &Cell) -> Option<Paid> {
        if !matches!(cell.kind, CellKind::Text | CellKind::Number) {
            return None;
        } else if let Ok(whole) = cell.parse::<i64>() {
            return Some(Paid::Units(i128::from(whole) * i128::from(self.scale)));
        }
        if cell.contains('/') {
            return self.fraction(cell);
        }
        let (sign, digits) = bare_number(cell)?;
        let grouped = if cell.kind == CellKind::Text { whole_number(&digits) } else { None };
        let grouped = grouped.map(|whole| sign * i128::from(whole) * i128::from(self.scale));
        let last_mark = digits.rfind([',', '.']).unwrap_or(digits.len());
        let (whole, fraction) = digits.split_at(last_mark);
        let whole = if whole.is_empty() { Some(0) } else { whole_number(whole) };
        let value = whole.and_then(|whole| decimal(&format!("{whole}{fraction}")));
        let scaled = value.or_else(|| decimal(&digits)).map(|value| value * self.scale as f64);
        // A program's floats are a little off, as in 0.30000000000000004.
        let units = scaled.filter(|units| (units - units.round()).abs() < 1e-4 && units.abs() < 1e18);
        let units = match self.is_rounded().then(|| self.unrounded(sign, &digits)).flatten() {
            Some(Paid::Units(units)) => Some(units),
            Some(blurred) => return Some(blurred),
            None => units.map(|units| sign * units.round() as i128),
        };
        Some(match (units, grouped) {
            // Where the payouts are not known, the mark is a decimal one.
            (Some(units), Some(grouped))
                if units != grouped && self.possible.is_some() && self.is_possible(grouped) =>
            {
                if self.is_possible(units) { Paid::Ambiguous } else { Paid::Units(grouped) }
            }
            (Some(units), _) | (None, Some(units)) => Paid::Units(units),
            (None, None) => scaled.map(|_| Paid::TooFine)?,
        })
    }
}

/// The sign and the digits of `-5`, `$ 1,50`, `10 centavos` or, for a condition, `TRUE`.
fn bare_number(cell: &str) -> Option<(i128, String)> {
    // A program prints a list in brackets.
    let cell = cell.trim_matches(['[', ']']).to_lowercase();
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
    (is_number && (!unit.contains(char::is_alphabetic) || has(unit, &[UNITS])))
        .then(|| (sign, number.to_owned()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(possible: &[i128], scale: i64) -> Payouts<'_> {
        Payouts { possible: Some(possible), scale, ..Payouts::default() }
    }

    #[test]
    fn fractions_may_be_rounded() {
        let thirds = of(&[-2, 1, 2, 4], 3);
        for (cell, units) in
            [("1/3", 1), ("'-4/6", -2), ("0,333", 1), ("0.3333333", 1), ("-0.666", -2), ("1.33", 4)]
        {
            assert_eq!(thirds.read(&Cell::new(cell)), Some(Paid::Units(units)), "{cell}");
        }
        assert_eq!(["0.35", "1/2"].map(|cell| thirds.read(&Cell::new(cell))), [Some(Paid::TooFine); 2]);
        assert_eq!(of(&[100, 101], 300).read(&Cell::new("0.3")), Some(Paid::Blurred));
        assert_eq!(of(&[1], 1).read(&Cell::new("1/2")), None);
    }

    #[test]
    fn payouts_as_people_write_them() {
        let payouts = of(&[-100, 30, 150, 195, 200_000, 150_000_000], 100);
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
            assert_eq!(payouts.read(&Cell::new(cell)), Some(Paid::Units(units)), "{cell}");
        }
        assert_eq!(payouts.read(&Cell::new("0.001")), Some(Paid::TooFine));
        assert_eq!(of(&[2, 2000], 1).read(&Cell::new("2.000")), Some(Paid::Ambiguous));
        assert_eq!(
            ["", "pago", "3 4", "1/2/3", "nan", "4dF"].map(|cell| payouts.read(&Cell::new(cell))),
            [None; 6]
        );
    }
}
