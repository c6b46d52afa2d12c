//! Payouts and named values as reports hold them.

use std::collections::HashSet;

use super::{By, Model, Spelt};
use crate::message::Cell;
use crate::number::Decimal;
use crate::stats::{ratio, to_float};
use crate::{Diagnostic, Offer};

impl Model {
    /// A payout in the model's scale, or the name that it stands for.
    pub(crate) fn spell_payout(&self, units: i64) -> Spelt<'_> {
        let name = self.results.as_ref().and_then(|names| names.get(usize::try_from(units).ok()?));
        name.map_or_else(|| Spelt::Number(Decimal::scaled(units, self.scale)), |name| Spelt::Name(name))
    }

    /// Refuses results that are names with `error`, and offers to ask about the first of them.
    pub(crate) fn check_numeric(&self, error: Diagnostic) -> Result<(), Diagnostic> {
        let Some(name) = self.results.iter().flatten().next() else { return Ok(()) };
        let result = self.file.of.as_ref().map_or("payout".to_owned(), |of| format!("({of})"));
        let quote = if name.contains('\'') { '"' } else { '\'' };
        Err(error.offering([Offer::set("of", format!("{result} == {quote}{name}{quote}"))]).usage())
    }

    /// A stake is lost on a result that is a name, since nothing is paid back.
    pub(crate) fn check_stake(&self) -> Result<(), Diagnostic> {
        let is_lost = self.file.stake.is_some() && self.results.is_some();
        if is_lost { Err(Diagnostic::new("error-stake-on-names").usage()) } else { Ok(()) }
    }
}

impl By {
    /// Refuses `packed` payouts that would make too large a table. `None` stands for more than can be listed.
    pub(crate) fn check_size(
        &self,
        packed: Option<&mut dyn Iterator<Item = i128>>,
    ) -> Result<(), Diagnostic> {
        const MAX_VALUES: usize = 1000;
        const MAX_CELLS: usize = 1 << 21;
        let fits = packed.is_some_and(|packed| {
            let (payouts, values): (HashSet<_>, HashSet<_>) =
                packed.map(|packed| self.unpack(packed)).unzip();
            values.len() <= MAX_VALUES && payouts.len() * values.len() <= MAX_CELLS
        });
        let text = self.model.file.by.as_deref().unwrap_or_default();
        let coarser = format!("({text}) // 10");
        if fits {
            Ok(())
        } else {
            Err(Diagnostic::new("error-too-many-values").with("coarser", coarser).usage())
        }
    }
}

/// A fraction is the nearest float, and a condition 1 or 0.
impl From<Spelt<'_>> for Cell {
    fn from(value: Spelt) -> Self {
        match value {
            Spelt::Number(Decimal { numerator, denominator: 1 }) => numerator.into(),
            // Floats hold such numbers exactly, so their quotient is rounded once.
            Spelt::Number(Decimal { numerator, denominator })
                if numerator.saturating_abs().max(denominator) < 1 << 53 =>
            {
                (numerator as f64 / denominator as f64).into()
            }
            Spelt::Number(number) => to_float(&ratio(number.numerator, number.denominator)).into(),
            Spelt::Condition(holds) => holds.into(),
            Spelt::Name(name) => name.into(),
            Spelt::Group(mut members) if members.len() == 1 => members.remove(0).into(),
            Spelt::Group(_) => value.to_string().into(),
        }
    }
}
