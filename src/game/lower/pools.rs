//! Turns `[[dice]]` sections, dice notation and chances into pools.

use std::collections::BTreeMap;

use super::lowering::Lowering;
use crate::game::mistake::{Checked, Mistake};
use crate::game::parse::Anchor;
use crate::game::term::{DieKind, Rank, Roll, TermId, Value};
use crate::model::{Aspect, Binary, Id, MAX_DICE, Modifier, Node, Pool, Problem, Relation, Step};
use crate::number::{Decimal, lcm};
use crate::sorting::Arrange;

impl Lowering<'_> {
    pub(super) fn declare(&mut self, index: usize, count: Id, weights: &[TermId]) -> Checked<Id> {
        let section = &self.definition.dice[index];
        self.builder.bytes = section.bytes.clone();
        let (weights, _) = self.aligned(&self.each(weights))?;
        let (name, faces, deck) = (section.name.clone(), Some(section.faces.clone()), section.deck);
        let sides = self.builder.constant(section.faces.count.into());
        let node = self.pool_node(index)?;
        self.builder.graph.pools[index] =
            Pool { lowest: 0, faces, weights, deck, ..Pool::plain(name, count, sides, node) };
        Ok(node)
    }

    /// A pool is never looked up by its place, so text that is lowered twice throws twice.
    pub(super) fn roll(&mut self, roll: &Roll, is_inlined: bool) -> Checked<Value> {
        let mut pool = Pool::plain(roll.name.clone(), self.values[roll.count].node, 0, 0);
        match roll.die {
            DieKind::Plain { lowest, sides } => (pool.lowest, pool.sides) = (lowest, self.values[sides].node),
            DieKind::Listed(ref faces, has_names) => {
                pool.has_names = has_names;
                pool.scale = self.list_faces(&mut pool, faces)?;
            }
            DieKind::Chance(chance) => {
                let mut chance = self.lowest(self.values[chance]);
                if self.scale(chance).is_some_and(|scale| scale as u64 > pool.most_tickets()) {
                    chance = self.reduced(chance);
                }
                pool.weights =
                    vec![self.builder.binary(Binary::Subtract, chance.below, chance.node), chance.node];
                (pool.lowest, pool.sides, pool.is_chance) = (0, self.builder.constant(2), true);
            }
        }
        let (scale, below) = (pool.scale, self.builder.constant(pool.scale));
        for step in &roll.steps {
            pool.steps.push(self.step(below, step.modifier, self.values[step.number])?);
        }
        let faces = |list: &Vec<Decimal>| list.iter().filter_map(|face| face.units_of(scale)).collect();
        pool.targets = roll.targets.iter().map(faces).collect();
        let node = self.pool_node(self.builder.graph.pools.len())?;
        self.builder.graph.pools.push(Pool { node, ..pool });
        // What the first release could throw keeps its number, read or not.
        self.rolled.push((roll.rank.clone(), is_inlined || !matches!(roll.die, DieKind::Plain { .. })));
        Ok(Value { node, below })
    }

    /// A pool that the player fills from the group `range`, with one member or with any number.
    pub(in crate::game) fn choose(
        &mut self,
        name: String,
        position: Anchor,
        range: Id,
        is_one: bool,
    ) -> Checked<Id> {
        let (one, node) = (self.builder.constant(1), self.pool_node(self.builder.graph.pools.len())?);
        let pool = Pool::plain(name, if is_one { one } else { range }, one, node);
        self.builder.graph.pools.push(Pool { chosen: Some(range), ..pool });
        self.rolled.push((Rank { is_asked: false, position, path: Vec::new() }, false));
        Ok(node)
    }

    /// Returns the denominator of the faces.
    fn list_faces(&mut self, pool: &mut Pool, faces: &[(Decimal, TermId)]) -> Checked<i64> {
        let scale = faces.iter().try_fold(1, |scale, (face, _)| lcm(scale, face.denominator));
        let (scale, mut distinct) = (scale.ok_or_else(|| self.too_fine())?, BTreeMap::<i64, Vec<Id>>::new());
        let (weights, _) =
            self.aligned(&Vec::from_iter(faces.iter().map(|&(_, weight)| self.values[weight])))?;
        for ((face, _), weight) in faces.iter().zip(weights) {
            distinct.entry(face.units_of(scale).ok_or_else(|| self.too_fine())?).or_default().push(weight);
        }
        let (listed, weights): (Vec<i64>, Vec<Id>) =
            distinct.into_iter().map(|(face, all)| (face, self.total(all))).unzip();
        let first =
            weights.first().and_then(|&weight| self.builder.graph.constant(weight)).filter(|&it| it > 0);
        if !first.is_some_and(|first| weights.iter().all(|&weight| self.builder.is(weight, first))) {
            pool.weights = weights;
        }
        (pool.lowest, pool.sides) =
            (listed.first().copied().unwrap_or(1), self.builder.constant(listed.len() as i64));
        if pool.has_names || !pool.weights.is_empty() || listed.windows(2).any(|pair| pair[0] + 1 != pair[1])
        {
            pool.listed = listed.into();
        }
        Ok(scale)
    }

    /// A modifier of members that are numerators over `below`.
    pub(super) fn step(&mut self, below: Id, modifier: Modifier, number: Value) -> Checked<Step<Id>> {
        let test = match modifier {
            Modifier::Rethrow(_, test) | Modifier::Only(test) => test,
            Modifier::RaiseTo | Modifier::LowerTo => Relation::Equal,
            Modifier::KeepHighest
            | Modifier::KeepLowest
            | Modifier::DropHighest
            | Modifier::DropLowest
            | Modifier::RethrowAmong(_) => return Ok(Step { modifier, number: number.node }),
        };
        let (number, is_exact) = self.threshold(below, test, number);
        if test.is_equality() && !self.builder.is(is_exact, 1) {
            return Err(Mistake::new(&self.builder.bytes, "error-decimal-as-whole"));
        }
        Ok(Step { modifier, number })
    }

    /// Gives the name of a `[let]` value to the dice that it is.
    pub(in crate::game) fn name_pool(&mut self, position: Anchor, name: &str) {
        if let Some(at) = self.rolled.iter().rposition(|(rank, _)| rank.position == position) {
            name.clone_into(&mut self.builder.graph.pools[self.definition.dice.len() + at].name);
        }
    }

    fn pool_node(&mut self, index: usize) -> Checked<Id> {
        if index >= MAX_DICE {
            return Err(Mistake::of(&self.builder.bytes, Problem::TooManyDice.diagnostic()));
        }
        Ok(self.builder.add(Node::Dice(index, Aspect::Attribute(0))))
    }

    /// Puts the other pools after the sections, by rank, and drops those that `roots` do not read and
    /// that may go. Nothing can be lowered after this.
    pub(in crate::game) fn number_pools(&mut self, mut roots: Vec<Id>) {
        let (graph, sections) = (&mut self.builder.graph, self.definition.dice.len());
        let may_go = |pool: usize| pool > 0 && pool.checked_sub(sections).is_some_and(|at| self.rolled[at].1);
        roots.extend((0..graph.pools.len()).filter(|&pool| !may_go(pool)).map(|pool| graph.pools[pool].node));
        let mut is_read = vec![false; graph.nodes.len()];
        while let Some(id) = roots.pop() {
            if !std::mem::replace(&mut is_read[id], true) {
                roots.extend(graph.nodes[id].operands());
                if let Node::Dice(pool, _) = graph.nodes[id] {
                    roots.extend(graph.pools[pool].operands());
                }
            }
        }
        let mut rolled: Vec<_> = self.rolled.iter().zip(graph.pools.split_off(sections)).collect();
        rolled.arrange_by_key(|((rank, _), _)| rank);
        for (_, pool) in rolled {
            graph.nodes[pool.node] = Node::List(Vec::new());
            if is_read[pool.node] {
                graph.nodes[pool.node] = Node::Dice(graph.pools.len(), Aspect::Attribute(0));
                graph.pools.push(pool);
            }
        }
    }
}
