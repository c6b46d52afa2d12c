//! Plays any game fast, with no table of its outcomes.
//!
//! The rules are compiled to instructions that each work on a column: one value for each of 512
//! lanes, in the narrowest integers that hold it. The readable stream is the twin of all this. It
//! also words every fault, and plays the few games that columns cannot.

mod arithmetic;
mod assumptions;
mod bins;
mod choices;
mod circuit;
mod column;
mod compile;
mod cover;
mod dealer;
mod faces;
mod grid;
mod groups;
mod instruction;
mod machine;
mod nodes;
mod op;
mod plan;
mod pools;
mod program;
mod rethrows;
mod rounds;
mod store;
#[cfg(test)]
mod tests;
mod transitions;
mod unlike;

pub(crate) use machine::Machine;

use crate::Diagnostic;

/// What some rounds paid, and how long they were. A value may be listed more than once.
#[derive(Debug, Default)]
pub(crate) struct RoundCounts {
    pub(crate) payouts: Vec<(i128, u64)>,
    /// Empty for a game of one throw.
    pub(crate) lengths: Vec<(i128, u64)>,
}

/// Why columns did not finish.
#[derive(Debug)]
pub(crate) enum Halt {
    Failed(Diagnostic),
    /// The readable stream must play these rounds: they are beyond columns, or have a fault.
    HandOver,
}

impl From<Diagnostic> for Halt {
    fn from(error: Diagnostic) -> Self {
        Self::Failed(error)
    }
}
