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

    /// The states in an order in which each edge that `counts`, given with its state, leads onward, by Kahn's
    /// algorithm. It lacks those that a cycle of such edges leads to.
    pub(super) fn in_order(&self, counts: impl Fn(u32, &Edge) -> bool) -> Vec<u32> {
        let (states, counts) = (self.states() as u32, &counts);
        let onward = |state: u32| {
            let edges = self.edges(state as usize).iter();
            edges.filter(move |edge| edge.to < states && counts(state, edge)).map(|edge| edge.to)
        };
        let mut entering = vec![0u32; self.states()];
        (0..states).flat_map(onward).for_each(|to| entering[to as usize] += 1);
        let (mut order, mut done) =
            (Vec::from_iter((0..states).filter(|&state| entering[state as usize] == 0)), 0);
        while let Some(&state) = order.get(done) {
            for to in onward(state) {
                entering[to as usize] -= 1;
                if entering[to as usize] == 0 {
                    order.push(to);
                }
            }
            done += 1;
        }
        order
    }
}

/// What an edge adds to a total.
pub(super) type Gain = fn(&Edge) -> i64;
pub(super) const PAY: Gain = |edge| edge.pay;
pub(super) const KEPT: Gain = |edge| (edge.to == END).into();
pub(super) const THROWS: Gain = |_| 1;
