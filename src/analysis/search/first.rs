//! The first value that reaches a target.
//!
//! It is the least at which the figure comes to the wanted side, counting up from 0. Where the figure only
//! leaves that side, it is the last before it does, which is the first for whoever counts down.

use super::target::Bound;
use super::trials::Trials;
use crate::Diagnostic;

/// The solver's steps that may go on trying every value in turn, at effort 1, and the least that a value costs.
const SCAN_STEPS: u64 = 1 << 31;
const STEPS_PER_VALUE: u64 = 1 << 20;
/// A figure that has left the wanted side is watched at least this far, in case it comes back.
const LEAST_SCAN: i64 = 100;

/// Two places with no figure between them, of which only one reaches the target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Crossing {
    pub(super) reaching: i64,
    pub(super) short: i64,
}

impl Crossing {
    pub(super) fn is_entry(self) -> bool {
        self.short < self.reaching
    }

    pub(super) fn ends(self) -> [i64; 2] {
        [self.short.min(self.reaching), self.short.max(self.reaching)]
    }
}

impl Trials<'_> {
    /// The place, and its edge unless it is the least that the game allows.
    pub(super) fn first(&mut self, bound: Bound) -> Result<(i64, Option<Crossing>), Diagnostic> {
        self.try_place(0)?;
        while let Some(place) = self.next_between().filter(|_| !self.has_crossed()) {
            self.try_place(place)?;
        }
        self.narrow(bound)?;
        self.scan(bound)?;
        self.narrow(bound)?;
        if let Some(edge) = self.edge(bound) {
            return Ok((edge.reaching, Some(edge)));
        }
        let least = self.misses().next().filter(|&(place, miss)| place >= 0 && bound.admits(miss));
        match least {
            Some((place, _)) if self.try_place(place - 1)?.is_none() => Ok((place, None)),
            _ => Err(self.explain_miss()),
        }
    }

    /// In order.
    pub(super) fn edges(&self, bound: Bound) -> impl Iterator<Item = Crossing> {
        self.misses().zip(self.misses().skip(1)).filter_map(move |((low, below), (high, above))| {
            let (reaching, short) = if bound.admits(above) { (high, low) } else { (low, high) };
            (bound.admits(below) != bound.admits(above)).then_some(Crossing { reaching, short })
        })
    }

    /// The edge that answers the question, for all that has been tried.
    fn edge(&self, bound: Bound) -> Option<Crossing> {
        let entries = || self.edges(bound).filter(|edge| edge.is_entry());
        let up_to_zero = entries().take_while(|edge| edge.reaching <= 0).last();
        let is_zero_reaching = self.tried[&0].is_some_and(|miss| bound.admits(miss));
        (up_to_zero.filter(|_| is_zero_reaching))
            .or_else(|| entries().find(|edge| edge.reaching > 0))
            .or(up_to_zero)
            .or_else(|| self.edges(bound).next())
    }

    /// Halves the gaps inside that edge. It has two where some places between its ends have no figure.
    fn narrow(&mut self, bound: Bound) -> Result<(), Diagnostic> {
        while let Some([low, high]) =
            self.edge(bound).map(Crossing::ends).filter(|_| self.can_afford_failing())
        {
            let places = Vec::from_iter(self.tried.range(low..=high).map(|(&place, _)| place));
            let gaps = [[low, places[1]], [places[places.len() - 2], high]];
            let Some([low, high]) = gaps.into_iter().find(|[low, high]| low.abs_diff(*high) > 1) else {
                break;
            };
            self.try_place(low.midpoint(high))?;
        }
        Ok(())
    }

    /// Tries each place from 0 up, since strides can step over a peak.
    fn scan(&mut self, bound: Bound) -> Result<(), Diagnostic> {
        let (end, steps) = match self.edge(bound) {
            Some(edge) if edge.is_entry() && edge.reaching >= 0 => (edge.reaching, SCAN_STEPS),
            None if !bound.admits(self.best().1) => (i64::MAX, SCAN_STEPS),
            // These have an answer, which only a figure that comes back would change.
            edge => (edge.map_or(0, |edge| edge.short.saturating_mul(2)).max(LEAST_SCAN), SCAN_STEPS / 8),
        };
        let (mut steps, mut was_short) = (steps.saturating_mul(self.effort), false);
        for place in 0..end {
            let before = self.progress.done();
            let reaches = self.try_place(place)?.map(|miss| bound.admits(miss));
            steps = steps.saturating_sub(self.progress.done() - before + STEPS_PER_VALUE);
            if steps == 0 || self.given_up.contains(&place) || (was_short && reaches == Some(true)) {
                break;
            }
            was_short |= reaches == Some(false);
        }
        Ok(())
    }

    /// The least place from 0 up to `end` whose figure is not known, though it may have one.
    pub(super) fn first_unknown(&self, end: i64) -> Option<i64> {
        (0..end).find(|place| !self.tried.contains_key(place) || self.given_up.contains(place))
    }
}
