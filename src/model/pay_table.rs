//! Applies the rules to every outcome, once. After that, a throw is a table look-up.

use std::sync::{Mutex, PoisonError};

use foldhash::HashMap;
use rayon::prelude::*;

use super::{Evaluator, Model, Outcomes};
use crate::Diagnostic;

const MAX_PAYOUTS: usize = 1 << 16;
/// Outcomes that a thread takes at a time.
const CHUNK: usize = 1 << 12;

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

/// The class of each payout. They are numbered as they are met, and put in order at the end.
type Classes = Mutex<HashMap<i64, u16>>;

impl PayTable {
    /// `None` if there are too many distinct payouts.
    pub(crate) fn of(model: &Model, outcomes: &Outcomes) -> Result<Option<Self>, Diagnostic> {
        let (known, mut classes) = (Classes::default(), vec![0; outcomes.count as usize]);
        // The first fault in outcome order, so that the message does not depend on the threads.
        let stop = classes.par_chunks_mut(CHUNK).enumerate().find_map_first(|(index, chunk)| {
            classify(model, outcomes, (index * CHUNK) as u32, chunk, &known).err()
        });
        if let Some(fault) = stop {
            return fault.map_or(Ok(None), Err);
        }

        let mut ascending = Vec::from_iter(known.into_inner().unwrap_or_else(PoisonError::into_inner));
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

/// Fills in the `classes` of the outcomes from `first` on. The error is `None` for too many payouts.
fn classify(
    model: &Model,
    outcomes: &Outcomes,
    first: u32,
    classes: &mut [u16],
    known: &Classes,
) -> Result<(), Option<Diagnostic>> {
    let mut evaluator = Evaluator::new(model);
    let mut payouts = Vec::with_capacity(classes.len());
    for outcome in (first..).take(classes.len()) {
        outcomes.turn_up(outcome, &mut evaluator.values.faces);
        payouts.push(evaluator.pay().map_err(|fault| evaluator.on_throw(fault))?.unwrap_or(LEFT_OUT));
    }

    let mut known = known.lock().unwrap_or_else(PoisonError::into_inner);
    for (class, payout) in classes.iter_mut().zip(payouts) {
        let next = known.len();
        if next == MAX_PAYOUTS && !known.contains_key(&payout) {
            return Err(None);
        }
        *class = *known.entry(payout).or_insert(next as u16);
    }
    Ok(())
}
