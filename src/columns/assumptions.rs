//! What a game is compiled for, and playing checks.
//!
//! Widths and the number of instructions follow from bounds, and nobody can tell in general how far
//! a state, an explosion or a count of dice will go. So a game is compiled for what has been seen so
//! far, and again when a lane goes further.

use foldhash::HashMap;

use super::circuit::Wire;
use super::column::Bounds;
use crate::model::Model;

/// Bounds up to this size grow no further than needed, which keeps tables and widths small.
const EXACT_SIZE: u64 = 32;

#[derive(Clone, Debug)]
pub(super) struct Assumptions {
    /// Of what lasts from throw to throw: the game's state, the round's payout and its length.
    pub(super) state: Vec<Bounds>,
    /// By job. Those past the end have not grown.
    pub(super) reach: Vec<Reach>,
    pub(super) seen: HashMap<Watched, Bounds>,
}

/// What explosions have been seen to make of a job's dice. The dealer raises it as it sees more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Reach {
    pub(super) dice: usize,
    pub(super) face: Option<Bounds>,
}

/// A value that the dealer needs, and whose bounds in the circuit may be far too wide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Watched {
    /// The flag of a bad pool, whichever it is.
    Bad,
    /// These two are by pool.
    Count(usize),
    Choices(usize),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Check {
    pub(super) watched: Watched,
    pub(super) wire: Wire,
    /// `None` if nothing has been seen yet, so that the check fails.
    pub(super) assumed: Option<Bounds>,
}

impl Assumptions {
    pub(super) fn new(model: &Model) -> Self {
        let state = start(model).into_iter().map(Bounds::only).collect();
        Self { state, reach: Vec::new(), seen: [(Watched::Bad, Bounds::only(0))].into_iter().collect() }
    }
}

/// The values of `Assumptions::state` at the start of a round.
pub(super) fn start(model: &Model) -> Vec<i64> {
    model.rounds.iter().flat_map(|rounds| rounds.start.iter().copied().chain([0, 0])).collect()
}

/// Bounds that hold both, with room to spare if they are large. The room stops short of the end of
/// their width, so that one more step does not need a wider one.
#[cold]
pub(super) fn grown(assumed: Bounds, seen: Bounds) -> Bounds {
    let needed = assumed.join(seen);
    let (spare, limits) =
        (if needed.size() <= EXACT_SIZE { 0 } else { (needed.size() / 4) as i64 }, needed.width().bounds());
    let Bounds { mut low, mut high } = needed;
    if seen.low < assumed.low {
        low = low.saturating_sub(spare).max(limits.low + 1);
    }
    if seen.high > assumed.high {
        high = high.saturating_add(spare).min(limits.high - 1);
    }
    needed.join(Bounds::new(low, high))
}
