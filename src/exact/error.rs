//! Why a game was not solved.

use std::fmt;

use super::budget::Stop;
use crate::{Diagnostic, Offer};

/// Why a game was not solved.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum SolveError {
    /// The game needs more effort than was allowed. It can still be simulated.
    GaveUp,
    /// No effort would do, as when payouts grow without bound. The game can still be simulated.
    OutOfReach,
    /// The [`Progress`](crate::Progress) was cancelled.
    Cancelled,
    /// The condition that is given holds on no throw.
    NeverGiven,
    /// A rule fails on some throw, or a round can never end.
    Fault(Diagnostic),
}

impl From<Stop> for SolveError {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Exhausted => Self::GaveUp,
            Stop::Cancelled => Self::Cancelled,
        }
    }
}

impl From<SolveError> for Diagnostic {
    fn from(error: SolveError) -> Self {
        match error {
            SolveError::GaveUp => Self::new("error-gave-up"),
            SolveError::OutOfReach => Self::new("error-out-of-reach"),
            SolveError::Cancelled => Self::cancelled(),
            SolveError::NeverGiven => Self::new("error-never-given").offering([Offer::Field("given")]),
            SolveError::Fault(fault) => fault,
        }
    }
}

impl fmt::Display for SolveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Diagnostic::from(self.clone()).fmt(f)
    }
}

impl std::error::Error for SolveError {}
