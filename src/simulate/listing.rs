//! Every payout of a run, in order.

use std::sync::Mutex;

use super::payouts::OrderedPayouts;
use super::plan::ThrowPlan;
use super::simulation::Simulation;
use crate::model::LEFT_OUT;
use crate::report::Cell;
use crate::{Diagnostic, Progress, blocks};

/// What each throw paid, or in a game with state each round. Those that a condition leaves out are not among them.
#[derive(Clone, Debug, PartialEq)]
pub enum Payouts {
    /// Those of a game that pays only whole numbers.
    Whole(Vec<i64>),
    /// The nearest floats, as in a log.
    Fractions(Vec<f64>),
    /// Places among the names, from 0, and the names.
    Names(Vec<i64>, Vec<String>),
}

impl Simulation {
    /// The payouts that the whole run counts. They take eight bytes each.
    pub fn list_payouts(&self, progress: &Progress) -> Result<Payouts, Diagnostic> {
        let room = usize::try_from(self.throws).ok().and_then(|throws| bytemuck::try_zeroed_vec(throws).ok());
        let mut units =
            room.ok_or_else(|| Diagnostic::new("error-too-many-payouts").with("count", self.throws))?;
        fill(&self.plan, self.seed, &mut units, progress)?;
        let model = self.model();
        if model.file.given.is_some() {
            units.retain(|&paid| paid != LEFT_OUT);
        }
        let nearest = |paid: i64| match paid.saturating_abs().max(model.scale) < 1 << 53 {
            true => paid as f64 / model.scale as f64,
            false => Cell::from(model.spell_payout(paid)).to_f64().unwrap_or(f64::NAN),
        };
        Ok(match &model.results {
            Some(names) => Payouts::Names(units, names.to_vec()),
            None if model.scale == 1 => Payouts::Whole(units),
            None => Payouts::Fractions(units.into_iter().map(nearest).collect()),
        })
    }
}

/// Each thread writes its blocks straight into their places.
fn fill(plan: &ThrowPlan, seed: u64, units: &mut [i64], progress: &Progress) -> Result<(), Diagnostic> {
    let size = plan.stream.block_size();
    let places = &Vec::from_iter(units.chunks_mut(size as usize).map(Mutex::new));
    let worker = || {
        let mut payouts = OrderedPayouts::new(plan, seed, 1, 0);
        move |block: u64| {
            let mut place = blocks::lock(&places[block as usize]);
            let (mut next, end) = (block * size, block * size + place.len() as u64);
            let mut slots = place.iter_mut();
            while next < end {
                let take = |paid| slots.next().map(|slot| *slot = paid).is_some();
                next += payouts.feed(next..end, end, progress, take)?;
            }
            progress.advance(end - block * size);
            Ok(())
        }
    };
    blocks::try_in_order(0..places.len() as u64, || true, worker, |filled| filled)
}
