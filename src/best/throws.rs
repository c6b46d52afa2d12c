//! Follows a position through the dice of one phase, with the model's own interpreter.

use std::rc::Rc;

use foldhash::HashMap;
use num_bigint::BigUint;

use super::budget::{BIG, Budget, LOOKUP, NODE, Unsolved};
use super::hands::{Deal, Hands};
use super::numbered::Numbered;
use super::plan::{FactSource, PlayPlan};
use super::shares::{Shares, reduce};
use super::tree::{TurnTree, fault_code, offered, sign};
use crate::model::{Choices, Dice, Fault, Model, Problem, Used, Values};

/// Fills the tables of a tree.
pub(super) struct Unfolder<'a> {
    pub(super) model: &'a Model,
    pub(super) choices: &'a Choices,
    pub(super) tree: TurnTree,
    /// Pairs of a class and a weight: all that can follow the last choice.
    pub(super) spreads: Numbered,
    weights: HashMap<BigUint, u32>,
    hands: HashMap<(usize, Dice), Rc<Hands>>,
    row: Vec<i64>,
}

/// Where some throwing has led: a record and a world, or in the last phase a class.
pub(super) type Leaf = [u32; 2];

/// One phase, from one position.
struct PhaseWalk<'w, 'b> {
    phase: usize,
    /// What the player knew before it.
    record: Vec<i64>,
    leaves: Shares<Leaf>,
    values: &'w mut Values,
    budget: &'w mut Budget<'b>,
}

impl<'a> Unfolder<'a> {
    pub(super) fn new(model: &'a Model, plan: PlayPlan) -> Self {
        let (spreads, weights, hands, row) = Default::default();
        Self { model, choices: model.choices(), tree: TurnTree::new(plan), spreads, weights, hands, row }
    }

    pub(super) fn weight(&mut self, weight: BigUint, budget: &mut Budget) -> Result<u32, Unsolved> {
        if let Some(&number) = self.weights.get(&weight) {
            return Ok(number);
        }
        budget.keep(160 + weight.bits() as usize / 4)?;
        self.weights.insert(weight.clone(), self.weights.len() as u32);
        self.tree.weights.push(weight);
        Ok(self.weights.len() as u32 - 1)
    }

    /// `start`, and then each number with its weight, so that equal chances give equal rows.
    fn weighted(
        &mut self,
        start: &[i64],
        mut parts: Vec<(u32, BigUint)>,
        budget: &mut Budget,
    ) -> Result<Vec<i64>, Unsolved> {
        budget.spend((2 * BIG + LOOKUP) * parts.len() as u64)?;
        parts.sort_by_key(|&(number, _)| number);
        reduce(&mut parts);
        let mut row = start.to_vec();
        for (number, weight) in parts {
            row.extend([i64::from(number), self.weight(weight, budget)?.into()]);
        }
        Ok(row)
    }

    pub(super) fn position(
        &mut self,
        record: u32,
        worlds: Vec<(u32, BigUint)>,
        budget: &mut Budget,
    ) -> Result<u32, Unsolved> {
        let row = self.weighted(&[record.into()], worlds, budget)?;
        self.tree.positions.add(&row, budget)
    }

    pub(super) fn spread(&mut self, leaves: Shares<Leaf>, budget: &mut Budget) -> Result<u32, Unsolved> {
        let classes = leaves.parts.into_iter().map(|([class, _], weight)| (class, weight)).collect();
        let row = self.weighted(&[], classes, budget)?;
        self.spreads.add(&row, budget)
    }

    /// The world of `pools` in `values`.
    pub(super) fn world(
        tree: &mut TurnTree,
        pools: &[usize],
        again: usize,
        values: &Values,
        budget: &mut Budget,
    ) -> Result<u32, Unsolved> {
        let mut row = vec![again as i64];
        for &pool in pools {
            match (values.bad_pools[pool], &values.faces[pool][..]) {
                (Some(fault), _) => row.extend([pool as i64, fault_code(&mut tree.faults, fault)]),
                (None, []) => {}
                (None, faces) => row.extend([pool as i64, faces.len() as i64].iter().chain(faces)),
            }
        }
        budget.spend(2 * LOOKUP + 2 * row.len() as u64)?;
        tree.worlds.add(&row, budget)
    }

    /// The class of a throw that is over.
    pub(super) fn class(&mut self, values: &mut Values, budget: &mut Budget) -> Result<u32, Unsolved> {
        let (graph, tree) = (&self.model.graph, &mut self.tree);
        budget.spend(NODE * (tree.plan.figure_nodes.len() + tree.plan.figures.len()) as u64 + LOOKUP)?;
        values.work_out(graph, &tree.plan.figure_nodes);
        self.row.clear();
        sign(graph, &tree.plan.figures, values, &mut tree.faults, &mut self.row);
        let class = tree.classes.add(&self.row, budget)?;
        if class as usize == tree.examples.len() {
            let example = Self::world(tree, &Vec::from_iter(0..graph.pools.len()), 0, values, budget)?;
            tree.examples.push(example);
        }
        Ok(class)
    }

    /// Where the dice of a phase lead from a position.
    pub(super) fn unfold(
        &mut self,
        phase: usize,
        position: u32,
        values: &mut Values,
        budget: &mut Budget,
    ) -> Result<Shares<Leaf>, Unsolved> {
        let row = self.tree.positions.get(position).to_vec();
        let (record, one) = (self.tree.records.get(row[0] as u32).to_vec(), BigUint::from(1u8));
        let mut walk = PhaseWalk { phase, record, leaves: Shares::new(), values, budget };
        for &[world, weight] in row[1..].as_chunks().0 {
            let (again, weight) =
                (self.tree.load_world(world as u32, walk.values), self.tree.weights[weight as usize].clone());
            match self.again(phase, again, walk.values)? {
                Some((pool, dice)) => self.deal(&mut walk, 0, pool, &dice, [&weight, &one])?,
                None => self.throw(&mut walk, 0, [&weight, &one])?,
            }
        }
        Ok(walk.leaves)
    }

    /// As [`unfold`](Self::unfold), for the last phase and the one world in `values`.
    pub(super) fn finish(
        &mut self,
        values: &mut Values,
        budget: &mut Budget,
    ) -> Result<Shares<Leaf>, Unsolved> {
        let (phase, one) = (self.choices.list.len(), BigUint::from(1u8));
        let mut walk = PhaseWalk { phase, record: Vec::new(), leaves: Shares::new(), values, budget };
        self.throw(&mut walk, 0, [&one, &one])?;
        Ok(walk.leaves)
    }

    /// The pool and the dice that are thrown again as a phase begins, if `count` are.
    pub(super) fn again(
        &self,
        phase: usize,
        count: usize,
        values: &mut Values,
    ) -> Result<Option<(usize, Dice)>, Unsolved> {
        let graph = &self.model.graph;
        let Some(pool) = (count > 0).then(|| self.choices.list[phase - 1].rerolled(graph)).flatten() else {
            return Ok(None);
        };
        values.work_out(graph, &self.choices.needs[phase - 1].rethrown);
        let dice = self.dice(pool, Ok(count as i64), values);
        Ok(Some((pool, dice.map_err(|fault| self.model.error(fault, &values.state, Some(&values.faces)))?)))
    }

    pub(super) fn dice(
        &self,
        pool: usize,
        count: Result<i64, Fault>,
        values: &Values,
    ) -> Result<Dice, Fault> {
        let (gone, pool) = (self.gone(pool, values).len(), &self.model.graph.pools[pool]);
        let dice = Used::default().take_some(pool, count?, |id| values.numbers[id])?;
        let is_short = pool.deck.is_some() && dice.count > 0 && (gone + dice.count) as u64 > dice.tickets();
        if is_short { Err(Problem::DeckTooSmall.at(pool.node)) } else { Ok(dice) }
    }

    /// The looks of the cards that have left a pool's deck in this throw.
    fn gone(&self, pool: usize, values: &Values) -> Vec<i64> {
        let pools = &self.model.graph.pools;
        let holders = pools[pool].deck.iter().flat_map(|&deck| &self.tree.plan.holders[deck]);
        holders.flat_map(|&pool| values.faces[pool].iter().map(move |&face| pools[pool].look(face))).collect()
    }

    pub(super) fn deal_of<'d>(&'d self, pool: usize, dice: &'d Dice, gone: &'d [i64]) -> Deal<'d> {
        let (is_sorted, fold) = (self.choices.is_sorted[pool], self.tree.plan.folds[pool].as_deref());
        Deal { pool: &self.model.graph.pools[pool], dice, gone, is_sorted, fold }
    }

    fn hands(
        &mut self,
        pool: usize,
        dice: &Dice,
        values: &Values,
        budget: &mut Budget,
    ) -> Result<Rc<Hands>, Unsolved> {
        let key = dice.deck.is_none().then(|| (pool, dice.clone()));
        if let Some(hands) = key.as_ref().and_then(|key| self.hands.get(key)) {
            return Ok(hands.clone());
        }
        let hands = Rc::new(self.deal_of(pool, dice, &self.gone(pool, values)).hands(budget)?);
        self.tree.is_cut |= hands.is_cut;
        if let Some(key) = key {
            budget.keep(300 + hands.list.iter().map(|(hand, _)| 100 + 8 * hand.len()).sum::<usize>())?;
            self.hands.insert(key, hands.clone());
        }
        Ok(hands)
    }

    /// Adds `dice` to a pool in every way, and goes on with the phase's pools from `next`.
    fn deal(
        &mut self,
        walk: &mut PhaseWalk,
        next: usize,
        pool: usize,
        dice: &Dice,
        [above, below]: [&BigUint; 2],
    ) -> Result<(), Unsolved> {
        walk.budget.spend(4 * LOOKUP + 2 * BIG)?;
        let hands = self.hands(pool, dice, walk.values, walk.budget)?;
        let (kept, below) = (walk.values.faces[pool].clone(), below * &hands.total);
        for (hand, ways) in &hands.list {
            let faces = &mut walk.values.faces[pool];
            faces.clone_from(&kept);
            faces.extend(hand);
            if !kept.is_empty() {
                self.model.graph.pools[pool].sort_by_look(faces);
            }
            self.throw(walk, next, [&(above * ways), &below])?;
        }
        walk.values.faces[pool] = kept;
        Ok(())
    }

    /// Throws the phase's pools from `at` on, in a world whose chance is `chance`.
    fn throw(&mut self, walk: &mut PhaseWalk, at: usize, chance: [&BigUint; 2]) -> Result<(), Unsolved> {
        /// Deeper recursion could overflow the stack, and so many pools have too many ways to fall.
        const MOST_POOLS: usize = 200;
        let Some(&place) = self.tree.plan.phases[walk.phase].pools.get(at) else {
            let leaf = match walk.phase < self.choices.list.len() {
                true => self.observe(walk)?,
                false => [self.class(walk.values, walk.budget)?, 0],
            };
            walk.budget.spend(2 * BIG + chance[1].bits())?;
            walk.budget.fit(200 * walk.leaves.parts.len() as u64)?;
            walk.leaves.add(leaf, chance[0].clone(), chance[1]);
            return Ok(());
        };
        if at > MOST_POOLS {
            return Err(Unsolved::TooLarge);
        }
        let (graph, (pool, nodes)) = (&self.model.graph, &self.choices.stages[walk.phase][place]);
        walk.budget.spend(NODE * (nodes.len() + graph.pools[*pool].weights.len()) as u64)?;
        walk.values.work_out(graph, nodes);
        match self.dice(*pool, walk.values.numbers[graph.pools[*pool].count], walk.values) {
            Ok(dice) => self.deal(walk, at + 1, *pool, &dice, chance),
            Err(fault) => {
                walk.values.bad_pools[*pool] = Some(fault);
                self.throw(walk, at + 1, chance)?;
                walk.values.bad_pools[*pool] = None;
                Ok(())
            }
        }
    }

    /// The player's record at a choice, and the world.
    fn observe(&mut self, walk: &mut PhaseWalk) -> Result<Leaf, Unsolved> {
        let (moment, tree) = (self.model.moment(walk.phase), &mut self.tree);
        let (phase, needs, mut record) =
            (&tree.plan.phases[walk.phase], &self.choices.needs[walk.phase], walk.record.clone());
        walk.budget.spend(NODE * needs.seen.len() as u64 + 2 * LOOKUP * (1 + phase.facts.len() as u64))?;
        moment.look(walk.values);
        for fact in &phase.facts[phase.fresh..] {
            if let FactSource::Seen(sight) = &fact.source {
                moment.sight(walk.values, sight, &mut self.row)?;
            } else {
                let (options, tried) = moment.options(walk.values)?;
                walk.budget.spend(trying(self.choices, walk.phase, tried))?;
                self.row = offered(&options);
            }
            record.push(tree.groups.add(&self.row, walk.budget)?.into());
        }
        let (record, live) = (tree.records.add(&record, walk.budget)?, phase.live.clone());
        Ok([record, Self::world(tree, &live, 0, walk.values, walk.budget)?])
    }
}

/// The steps that it takes to try so many options of a choice.
pub(super) fn trying(choices: &Choices, choice: usize, options: usize) -> u64 {
    let needs = &choices.needs[choice];
    NODE * (needs.offered.len() + needs.ruled.len()) as u64
        + options as u64 * (BIG + NODE * needs.allowed.len() as u64)
}
