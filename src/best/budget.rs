//! The effort that finding best play may take. It is counted and never timed, so every machine solves the same games.

use crate::{Diagnostic, Progress};

/// The steps of effort 1. A step is about a nanosecond.
pub(super) const STEPS: u64 = 8_000_000_000;
/// The bytes of effort 1, as they are where a pointer has 64 bits.
const ROOM: u64 = 600 << 20;
const STEPS_PER_REPORT: u64 = 1 << 22;

/// What it costs to work out a node, to find a row in a table, and to do a sum in large integers.
pub(super) const NODE: u64 = 6;
pub(super) const LOOKUP: u64 = 40;
pub(super) const BIG: u64 = 100;

/// Why there is no result.
#[derive(Clone, Debug)]
pub(crate) enum Unsolved {
    TooLarge,
    Cancelled,
    Fault(Diagnostic),
}

impl From<Diagnostic> for Unsolved {
    fn from(fault: Diagnostic) -> Self {
        Self::Fault(fault)
    }
}

pub(super) struct Budget<'a> {
    left: u64,
    unreported: u64,
    room: u64,
    pub(super) progress: &'a Progress,
}

impl<'a> Budget<'a> {
    pub(super) fn new(steps: u64, effort: u64, progress: &'a Progress) -> Self {
        Self {
            left: steps.saturating_mul(effort),
            unreported: 0,
            room: ROOM.saturating_mul(effort),
            progress,
        }
    }

    #[inline]
    pub(super) fn spend(&mut self, steps: u64) -> Result<(), Unsolved> {
        self.left = self.left.checked_sub(steps).ok_or(Unsolved::TooLarge)?;
        self.unreported += steps;
        if self.unreported >= STEPS_PER_REPORT {
            self.progress.advance(std::mem::take(&mut self.unreported));
            if self.progress.is_cancelled() {
                return Err(Unsolved::Cancelled);
            }
        }
        Ok(())
    }

    /// Gives up now if work that is yet to come cannot be afforded.
    pub(super) fn foresee(&self, steps: u64) -> Result<(), Unsolved> {
        if steps <= self.left { Ok(()) } else { Err(Unsolved::TooLarge) }
    }

    /// Pays for memory that is kept. Numbers of 32 bits can count all that any effort keeps of one kind.
    #[inline]
    pub(super) fn keep(&mut self, bytes: usize) -> Result<(), Unsolved> {
        self.room = self.room.min(1 << 34).checked_sub(bytes as u64).ok_or(Unsolved::TooLarge)?;
        Ok(())
    }

    /// Gives up unless there is room for this much for a while.
    pub(super) fn fit(&self, bytes: u64) -> Result<(), Unsolved> {
        if bytes <= self.room { Ok(()) } else { Err(Unsolved::TooLarge) }
    }
}
