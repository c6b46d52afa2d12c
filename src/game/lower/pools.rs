//! Turns `[[dice]]` sections and dice notation into pools.

use super::lowering::Lowering;
use crate::game::check::{Roll, TermId};
use crate::game::mistake::{Checked, Mistake};
use crate::model::{Aspect, Extent, Id, MAX_DICE, Node, Pool, Problem, Step};

impl Lowering<'_> {
    pub(super) fn declare(&mut self, index: usize, count: TermId, weights: &[TermId]) -> Checked<Id> {
        let section = &self.definition.dice[index];
        let count = self.dice_count(count)?;
        for &weight in weights {
            if self.builder.fixed(self.nodes[weight])?.is_some_and(i64::is_negative) {
                return Err(Mistake::new(&self.terms[weight].bytes(), "error-negative-weight"));
            }
        }
        let weights = match section.deck.filter(|&deck| deck != index) {
            Some(deck) => self.builder.graph.pools[deck].weights.clone(),
            None => self.aligned(weights, &section.bytes),
        };
        let (name, faces, deck) = (section.name.clone(), Some(section.faces.clone()), section.deck);
        let sides = self.builder.constant(section.faces.count.into());
        let node = self.pool_node(index, &section.bytes)?;
        let pool = Pool { lowest: 0, faces, weights, deck, ..Pool::plain(name, count, sides, node) };
        self.builder.graph.pools.push(pool);
        Ok(node)
    }

    /// A pool is never looked up by its place, so text that is lowered twice throws twice.
    pub(super) fn roll(&mut self, roll: &Roll, bytes: &Extent) -> Checked<Id> {
        let (count, sides) = (self.dice_count(roll.count)?, self.nodes[roll.sides]);
        let steps = roll.steps.iter().map(|step| Step { number: self.nodes[step.number], ..*step }).collect();
        let node = self.pool_node(self.definition.dice.len() + self.rolled.len(), bytes)?;
        let (name, lowest) = (roll.name.to_owned(), roll.written.lowest);
        let pool = Pool { lowest, steps, ..Pool::plain(name, count, sides, node) };
        self.rolled.push((roll.written.position, pool));
        Ok(node)
    }

    fn pool_node(&mut self, index: usize, bytes: &Extent) -> Checked<Id> {
        if index >= MAX_DICE {
            return Err(Mistake::of(bytes, Problem::DiceCount.diagnostic()));
        }
        Ok(self.builder.add(Node::Dice(index, Aspect::Attribute(0)), bytes))
    }

    fn dice_count(&self, count: TermId) -> Checked<Id> {
        if self.builder.fixed(self.nodes[count])?.is_some_and(|count| !(0..=MAX_DICE as i64).contains(&count))
        {
            return Err(Mistake::of(&self.terms[count].bytes(), Problem::DiceCount.diagnostic()));
        }
        Ok(self.nodes[count])
    }

    /// Puts the pools of notation after the sections, in the order of the text, which seeded throws follow.
    /// Those of one place stay in the order in which they were lowered.
    pub(super) fn number_pools(&mut self) {
        let graph = &mut self.builder.graph;
        self.rolled.sort_by_key(|&(position, _)| position);
        for (_, pool) in self.rolled.drain(..) {
            graph.nodes[pool.node] = Node::Dice(graph.pools.len(), Aspect::Attribute(0));
            graph.pools.push(pool);
        }
    }

    pub(super) fn index(&self, section: usize, index: Id, bytes: &Extent) -> Checked<Id> {
        // With a count that can change, `if` may guard a die that is not there.
        let most = self.definition.dice[section].written_count().unwrap_or(MAX_DICE);
        match self.builder.fixed(index)? {
            Some(number) if (1..=most as i64).contains(&number) => Ok(index),
            _ => Err(Mistake::new(bytes, "error-bad-index").with("most", most)),
        }
    }

    /// Counted from 0. Without an index, the section must have one die.
    pub(super) fn die(&self, section: usize, index: Option<TermId>, bytes: &Extent) -> Checked<usize> {
        let (graph, pool) = (&self.builder.graph, &self.builder.graph.pools[section]);
        let lone = graph.constant(pool.count).filter(|&count| count == 1);
        let number = index.map_or(lone, |index| graph.constant(self.nodes[index]));
        let several = || Mistake::new(bytes, "error-dice-as-value").quoting("name", &pool.name);
        number.map(|number| number as usize - 1).ok_or_else(several)
    }
}
