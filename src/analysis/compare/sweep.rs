//! The values that a parameter takes in a comparison.

use std::str::FromStr;

use crate::Diagnostic;
use crate::analysis::histogram::exact_decimal;
use crate::message::Message;
use crate::model::GameFile;
use crate::number::Decimal;
use crate::sorting::Arrange;

pub(super) const MAX_VARIANTS: usize = 10_000;

pub(super) fn too_many_variants() -> Diagnostic {
    Diagnostic::new("error-many-variants").usage()
}

/// A parameter and its values: `n=1..15`, `jackpot=10..100:5` with a step, or `n=2,4,8`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sweep {
    pub(super) name: String,
    /// Ascending, each once.
    pub(super) values: Vec<Decimal>,
    /// As it was written.
    pub(super) text: String,
}

impl Sweep {
    /// If any value is written as a fraction, all are spelt so: 1/2 beside 1/3, and not 0.5.
    pub(super) fn spell(&self, value: Decimal) -> String {
        if self.text.contains('/') { exact_decimal(value).to_string() } else { value.to_string() }
    }
}

impl FromStr for Sweep {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        let Some((name, items)) = text.split_once('=').filter(|(name, _)| !name.trim().is_empty()) else {
            return Err(Diagnostic::new("error-bad-sweep").usage());
        };
        let mut values = Vec::new();
        for item in items.split(',') {
            values.extend(range(item)?);
            if values.len() > MAX_VARIANTS {
                return Err(too_many_variants());
            }
        }
        values.arrange_by(&Ord::cmp);
        values.dedup();
        Ok(Self { name: name.trim().to_owned(), values, text: text.to_owned() })
    }
}

/// The values of `A`, `A..B` or `A..B:STEP`, but no more than one past the limit.
fn range(item: &str) -> Result<impl Iterator<Item = Decimal>, Diagnostic> {
    let (ends, step) = item.split_once(':').unwrap_or((item, "1"));
    let (first, last) = ends.split_once("..").unwrap_or((ends, ends));
    // `1,000` would be 1 and 0, and `1...5` would end at a half.
    let is_misread = |number: &str| match number.trim().as_bytes() {
        [b'0', next, ..] => next.is_ascii_digit(),
        _ => last.starts_with('.') && first != last,
    };
    if [first, last].into_iter().any(is_misread) {
        return Err(Diagnostic::new("error-ambiguous-sweep").usage());
    }
    let [first, last, step]: [Decimal; 3] = [first.parse()?, last.parse()?, step.parse()?];
    if step.numerator <= 0 || last < first {
        return Err(Diagnostic::new("error-bad-sweep-range").usage());
    }
    let has_second = exact_decimal(first) + exact_decimal(step) <= exact_decimal(last);
    if has_second && first.checked_add(step).is_none() {
        return Err(Decimal::too_long());
    }
    let values = std::iter::successors(Some(first), move |value| value.checked_add(step));
    Ok(values.take_while(move |&value| value <= last).take(MAX_VARIANTS + 1))
}

/// `file` with a parameter changed. No parameter can be called `stake`, so that name is the stake's.
pub(crate) fn with_value(file: GameFile, name: &str, value: Decimal) -> Result<GameFile, Diagnostic> {
    if name != "stake" {
        return Ok(file.set_decimal(name, value));
    }
    let context = Message::new("context-stake").with("value", value.to_string());
    let stake = value.try_into().map_err(|error: Diagnostic| error.within(context))?;
    Ok(file.stake(stake))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(text: &str) -> Result<String, Diagnostic> {
        let sweep: Sweep = text.parse()?;
        Ok(Vec::from_iter(sweep.values.iter().map(|&value| sweep.spell(value))).join(" "))
    }

    #[test]
    fn ranges_and_lists_are_exact() {
        for (text, expected) in [
            ("n=-1..2", "-1 0 1 2"),
            ("n = 10 .. 22 : 5", "10 15 20"),
            ("n=0.1..0.3:0.1", "0.1 0.2 0.3"),
            ("p=1/6..1:1/6", "1/6 1/3 1/2 2/3 5/6 1"),
            ("n=8,2, 4,1..2", "1 2 4 8"),
            ("n=9223372036854775806..9223372036854775807:5", "9223372036854775806"),
        ] {
            assert_eq!(values(text).unwrap(), expected);
        }
    }

    #[test]
    fn what_could_be_misread_is_refused() {
        for text in
            ["n", "=1", "n=", "n=5..1", "n=1..5:0", "n=1,000", "n=0...5", "n=1..", "n=1-5", "n=1..1e18"]
        {
            assert!(values(text).is_err(), "{text}");
        }
    }
}
