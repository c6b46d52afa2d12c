//! The order in which pools are thrown, when some read the dice of others.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{Graph, Reads};
use super::node::{Id, Node};
use super::pool::Pool;

/// A pool, and the nodes to work out just before it is thrown. Those read dice, and ascend.
pub(crate) type PoolStage = (usize, Vec<Id>);

impl Graph {
    /// Whether the pool's count, sides, weights or modifiers read other dice, or the player fills it.
    pub(crate) fn is_dependent(&self, pool: &Pool) -> bool {
        pool.chosen.is_some() || pool.operands().any(|id| self.reads[id] == Reads::Dice)
    }

    /// Whether the pool is a chance that reads state or dice.
    pub(crate) fn is_varying_chance(&self, pool: &Pool) -> bool {
        pool.is_chance && pool.weights.iter().any(|&id| self.reads[id] != Reads::Nothing)
    }

    pub(crate) fn has_dependent_dice(&self) -> bool {
        self.pools.iter().any(|pool| self.is_dependent(pool))
    }

    /// Next is always the first pool that waits for no other. A pool waits for those that it reads,
    /// and for the earlier ones of its deck.
    ///
    /// The error is a pool that waits for ever, because a hand reads a later one from its deck. The
    /// language refuses such a game.
    pub(crate) fn order(&self) -> Result<Vec<PoolStage>, usize> {
        if !self.has_dependent_dice() {
            return Ok((0..self.pools.len()).map(|pool| (pool, Vec::new())).collect());
        }
        // Nodes and pools are numbered together, the pools last.
        let (first_pool, all) = (self.nodes.len(), self.nodes.len() + self.pools.len());
        let (mut waits, mut readers) = (vec![0; all], vec![Vec::new(); all]);
        let mut wait = |reader: usize, read: usize| {
            if read >= first_pool || self.reads[read] == Reads::Dice {
                waits[reader] += 1;
                readers[read].push(reader);
            }
        };
        for id in self.needed_by(self.pools.iter().flat_map(Pool::operands)) {
            self.nodes[id].operands().into_iter().for_each(|operand| wait(id, operand));
            if let Node::Dice(pool, _) = self.nodes[id] {
                wait(id, first_pool + pool);
            }
        }
        let mut last_hands = vec![None; self.pools.len()];
        for (at, pool) in (first_pool..).zip(&self.pools) {
            let last_hand = pool.deck.and_then(|deck| last_hands[deck].replace(at));
            pool.operands().chain(last_hand).for_each(|read| wait(at, read));
        }

        let mut ready: BinaryHeap<_> = (first_pool..all).filter(|&at| waits[at] == 0).map(Reverse).collect();
        let (mut stages, mut nodes) = (Vec::new(), Vec::new());
        while let Some(Reverse(at)) = ready.pop() {
            match at.checked_sub(first_pool) {
                Some(pool) => stages.push((pool, std::mem::take(&mut nodes))),
                None => nodes.push(at),
            }
            for &reader in &readers[at] {
                waits[reader] -= 1;
                ready.extend((waits[reader] == 0).then_some(Reverse(reader)));
            }
        }
        waits[first_pool..].iter().position(|&waits| waits > 0).map_or(Ok(stages), Err)
    }
}
