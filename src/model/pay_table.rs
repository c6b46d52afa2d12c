//! Applies the rules to every outcome, once. After that, a throw is a table look-up.

use std::ops::ControlFlow;

use foldhash::HashMap;

use super::{Evaluator, Model, Outcomes};
use crate::{Diagnostic, blocks};

const MAX_PAYOUTS: usize = 1 << 16;
/// Outcomes that a thread takes at a time.
const CHUNK: u32 = 1 << 12;

/// Stands for the payout of a throw that the game's condition leaves out.
pub(crate) const LEFT_OUT: i64 = i64::MIN;

/// What every outcome pays. A class is a distinct payout.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PayTable {
    /// The payout of each class, ascending.
    pub(crate) payouts: Vec<i64>,
    /// The class of each outcome.
    pub(crate) classes: Vec<u16>,
}

impl PayTable {
    /// `None` if there are too many distinct payouts. Of several faults, the error is the first outcome's.
    pub(crate) fn of(model: &Model, outcomes: &Outcomes) -> Result<Option<Self>, Diagnostic> {
        // Classes are numbered as they are met, and put in order at the end.
        let (mut known, mut classes) = (HashMap::default(), Vec::with_capacity(outcomes.count as usize));
        let mut fits = Ok(true);
        let classify = |payouts: Result<Vec<i64>, Diagnostic>| {
            fits = payouts.map(|payouts| {
                classes.extend(payouts.into_iter().map(|payout| {
                    let next = known.len() as u16;
                    *known.entry(payout).or_insert(next)
                }));
                known.len() <= MAX_PAYOUTS
            });
            if matches!(fits, Ok(true)) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let pay = |chunk| Some(pay(model, outcomes, chunk as u32 * CHUNK));
        blocks::in_order(0..outcomes.count.div_ceil(CHUNK).into(), || true, || pay, classify);
        if !fits? {
            return Ok(None);
        }

        let mut ascending = Vec::from_iter(known);
        ascending.sort_unstable();
        let mut rank = vec![0; ascending.len()];
        for (position, &(_, class)) in ascending.iter().enumerate() {
            rank[usize::from(class)] = position as u16;
        }
        classes.iter_mut().for_each(|class| *class = rank[usize::from(*class)]);
        Ok(Some(Self { payouts: ascending.into_iter().map(|(payout, _)| payout).collect(), classes }))
    }

    pub(crate) fn outcomes(&self) -> u32 {
        self.classes.len() as u32
    }

    pub(crate) fn payout(&self, outcome: u32) -> i64 {
        self.payouts[usize::from(self.classes[outcome as usize])]
    }
}

/// The payouts of a chunk of outcomes, from `first` on.
fn pay(model: &Model, outcomes: &Outcomes, first: u32) -> Result<Vec<i64>, Diagnostic> {
    let (mut evaluator, mut payouts) = (Evaluator::new(model), Vec::with_capacity(CHUNK as usize));
    for outcome in first..outcomes.count.min(first + CHUNK) {
        outcomes.turn_up(outcome, &mut evaluator.values.faces);
        payouts.push(evaluator.pay().map_err(|fault| evaluator.on_throw(fault))?.unwrap_or(LEFT_OUT));
    }
    Ok(payouts)
}
