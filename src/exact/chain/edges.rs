//! The states of a round, and the throws between them.

use num_bigint::BigUint;

use crate::exact::budget::Footprint;

/// In place of a state: the round is over.
pub(super) const END: u32 = u32::MAX;
/// In place of a state: one that is not followed.
pub(super) const LOST: u32 = u32::MAX - 1;
/// In place of a state: the round is over, and what is given does not hold.
pub(super) const LEFT_OUT: u32 = u32::MAX - 2;

#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub(super) to: u32,
    /// A place in the chain's `weights`.
    pub(super) weight: u32,
    /// With the final payment, if the round ends.
    pub(super) pay: i64,
}

impl Footprint for Edge {
    const BYTES: usize = 16;
}

/// States and the throws that lead from one to another. State 0 is the start.
pub(super) struct Chain {
    pub(super) edges: Vec<Edge>,
    /// Where the edges of each state start, and then their number.
    pub(super) firsts: Vec<u32>,
    pub(super) weights: Vec<BigUint>,
}

impl Chain {
    pub(super) fn states(&self) -> usize {
        self.firsts.len() - 1
    }

    pub(super) fn edges(&self, state: usize) -> &[Edge] {
        &self.edges[self.firsts[state] as usize..self.firsts[state + 1] as usize]
    }
}

/// What an edge adds to a total.
pub(super) type Gain = fn(&Edge) -> i64;
pub(super) const PAY: Gain = |edge| edge.pay;
pub(super) const KEPT: Gain = |edge| (edge.to == END).into();
pub(super) const THROWS: Gain = |_| 1;
