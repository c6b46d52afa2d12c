//! Finds the states of a round, and the throws between them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::HashMap;

use super::components::Components;
use super::edges::{Chain, END, Edge, LEFT_OUT, LOST};
use super::endless;
use super::figures::{Explored, RuleSink};
use super::mover::{Mishap, Mover};
use crate::exact::SolveError;
use crate::exact::budget::{Budget, Footprint, Stop, product};
use crate::exact::depth::Depth;
use crate::exact::rows::Rows;
use crate::exact::weight::{Count, Weight};
use crate::model::{Fault, Model, Problem, Rounds};

/// Past so many places, one where the round ends is worked out each time. Most of a race's places are such.
const REMEMBERED_ENDS: usize = 1 << 15;

/// What it means to arrive at some values of the state variables.
#[derive(Clone, Copy, Default)]
enum StateStatus {
    #[default]
    Unseen,
    /// The round ends, with this payment.
    End(i64),
    /// The round ends, and does not count.
    LeftOut,
    /// How unlikely the likeliest known way here is, in bits. Each throw counts at least one.
    Waiting(u32),
    Expanded(u32),
}

impl Footprint for StateStatus {
    const BYTES: usize = 16;
}

/// A mishap, and the row of its state.
type Met = (Mishap, usize);

pub(super) struct Explorer<'a> {
    rounds: &'a Rounds,
    mover: Mover<'a>,
    places: Rows<StateStatus>,
    queue: BinaryHeap<Reverse<(u32, u32)>>,
    /// The row of `places` and the distance of each expanded state, the nearest first.
    states: Vec<(u32, u32)>,
    /// These lead to rows of `places`.
    edges: Vec<Edge>,
    firsts: Vec<u32>,
    weights: Vec<Count>,
    weight_numbers: HashMap<Count, u32>,
    weight_bytes: u64,
    too_large: Option<Met>,
}

impl<'a> Explorer<'a> {
    pub(super) fn new(
        model: &'a Model,
        rounds: &'a Rounds,
        depth: Depth,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let mut places = Rows::new(rounds.start.len());
        // A round does not end at its start, though it may on coming back there.
        places.row(&rounds.start);
        Ok(Self {
            rounds,
            mover: Mover::new(model, depth, budget)?,
            places,
            queue: BinaryHeap::from([Reverse((0, 0))]),
            states: Vec::new(),
            edges: Vec::new(),
            firsts: vec![0],
            weights: Vec::new(),
            weight_numbers: HashMap::default(),
            weight_bytes: 0,
            too_large: None,
        })
    }

    pub(super) fn expanded(&self) -> usize {
        self.states.len()
    }

    pub(super) fn is_finished(&self) -> bool {
        self.queue.is_empty()
    }

    /// Whether exploring has stopped at a number that passes a limit.
    pub(super) fn is_too_large(&self) -> bool {
        self.too_large.is_some()
    }

    /// How many states lie less than half as far as the first after `states`.
    pub(super) fn half_as_deep(&self, states: usize) -> usize {
        let edge = self.states.get(states).map(|state| state.1).or(self.queue.peek().map(|next| next.0.0));
        self.states[..states].partition_point(|state| state.1 <= edge.unwrap_or(0) / 2)
    }

    /// Expands the nearest states, until there are `states` of them.
    pub(super) fn expand(&mut self, states: usize, budget: &mut Budget) -> Result<(), SolveError> {
        while let Some(&Reverse((distance, row))) = self.queue.peek() {
            if row != 0 && !matches!(self.places.values[row as usize], StateStatus::Waiting(_)) {
                self.queue.pop();
                continue;
            }
            if self.states.len() >= states || self.too_large.is_some() {
                break;
            }
            let bytes = self.places.bytes() + self.weight_bytes + product([self.edges.len(), Edge::BYTES]);
            // Solving takes room for each state too, but only once this table is no longer growing.
            budget
                .hold(bytes.max(160 * self.states.len() as u64 + product([self.edges.len(), Edge::BYTES])))?;
            let first = self.edges.len();
            if let Err(met) = self.throw_from(row as usize, budget)? {
                self.edges.truncate(first);
                if !matches!(met.0.fault.problem, Problem::Overflow | Problem::PayoutTooLarge) || row == 0 {
                    return Err(self.error(met, budget));
                }
                self.too_large = Some(met);
                break;
            }
            self.queue.pop();
            if row != 0 {
                self.places.values[row as usize] = StateStatus::Expanded(self.states.len() as u32);
            }
            self.states.push((row, distance));
            self.firsts.push(self.edges.len() as u32);
            let weights = self.edges[first..].iter().map(|edge| &self.weights[edge.weight as usize]);
            let total = Count::total(weights).bits();
            for edge in self.edges[first..].iter().filter(|edge| edge.to < LEFT_OUT) {
                let there = distance
                    .saturating_add(1 + (total - self.weights[edge.weight as usize].bits()) as u32)
                    .min(u32::MAX - 1);
                if let StateStatus::Waiting(known) = &mut self.places.values[edge.to as usize]
                    && there < *known
                {
                    *known = there;
                    self.queue.push(Reverse((there, edge.to)));
                }
            }
        }
        Ok(())
    }

    /// Adds the edges of a state. Nothing has changed if it runs out of budget.
    fn throw_from(&mut self, row: usize, budget: &mut Budget) -> Result<Result<(), Met>, Stop> {
        let moves = match self.mover.moves(self.places.key(row), budget)? {
            Ok(moves) => moves,
            Err(mishap) => return Ok(Err((mishap, row))),
        };
        let mut throws: Vec<(u32, i64, &Count)> = Vec::with_capacity(moves.len());
        for (paid, state, weight) in moves.iter() {
            match self.arrive(state) {
                Ok((to, pay)) => throws.push((to, paid + pay, weight)),
                Err(met) => return Ok(Err(met)),
            }
        }
        throws.sort_unstable_by_key(|&(to, pay, _)| (to, pay));
        let alike = throws.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1));
        let mut weights: Vec<Count> =
            alike.clone().map(|alike| Count::total(alike.iter().map(|throw| throw.2))).collect();
        Count::reduce(&mut weights);
        for (alike, weight) in alike.zip(weights) {
            let weight = *self.weight_numbers.entry(weight).or_insert_with_key(|weight| {
                self.weight_bytes += 4 * (Count::BYTES as u64 + weight.spill());
                self.weights.push(weight.clone());
                self.weights.len() as u32 - 1
            });
            self.edges.push(Edge { to: alike[0].0, weight, pay: alike[0].1 });
        }
        Ok(Ok(()))
    }

    /// The row of a state, or `END` and the final payment.
    fn arrive(&mut self, state: &[i64]) -> Result<(u32, i64), Met> {
        let mut row = self.places.position(state);
        let mut status = row.map_or(StateStatus::Unseen, |row| self.places.values[row]);
        if let StateStatus::Unseen = status {
            self.mover.throw.evaluator.set_state(state);
            let ending = self.mover.throw.evaluator.ending(self.rounds);
            status = match ending
                .map_err(|fault| (Mishap { fault, is_of_throw: false }, self.places.row(state)))?
            {
                Some(_) if self.mover.throw.evaluator.keeps(self.rounds) == Ok(false) => StateStatus::LeftOut,
                Some(pay) => StateStatus::End(pay),
                None if row == Some(0) => StateStatus::Expanded(0),
                None => StateStatus::Waiting(u32::MAX),
            };
            if self.places.len() < REMEMBERED_ENDS || matches!(status, StateStatus::Waiting(_)) {
                row = Some(self.places.row(state));
            }
            row.into_iter().for_each(|row| self.places.values[row] = status);
        }
        Ok(match status {
            StateStatus::End(pay) => (END, pay),
            StateStatus::LeftOut => (LEFT_OUT, 0),
            StateStatus::Unseen | StateStatus::Waiting(_) | StateStatus::Expanded(_) => {
                (row.expect("it was added") as u32, 0)
            }
        })
    }

    /// The chain of the nearest `states`.
    pub(super) fn chain(&self, states: usize) -> Chain {
        let renumber = |&edge: &Edge| match self.places.values.get(edge.to as usize) {
            None => edge,
            Some(&StateStatus::Expanded(to)) if (to as usize) < states => Edge { to, ..edge },
            Some(_) => Edge { to: LOST, ..edge },
        };
        Chain {
            edges: self.edges[..self.firsts[states] as usize].iter().map(renumber).collect(),
            firsts: self.firsts[..=states].to_vec(),
            weights: self.weights.iter().map(Count::to_big).collect(),
        }
    }

    /// Fails if some of the expanded states lead only to each other.
    pub(super) fn check_ways_out(&mut self, budget: &mut Budget) -> Result<(), SolveError> {
        if self.states.is_empty() {
            return Err(SolveError::GaveUp);
        }
        budget.spend(20 * self.edges.len() as u64)?;
        let chain = self.chain(self.expanded());
        let Some(state) = Components::of(&chain).trapped(&chain) else { return Ok(()) };
        // A longer explosion than any that was followed may be a way out, but no round would live to see it.
        let problem = if self.depth().lost > 0.0 { Problem::RoundTooLong } else { Problem::NoWayOut };
        let (fault, row) = (problem.at(self.rounds.until), self.states[state].0 as usize);
        Err(self.error((Mishap { fault, is_of_throw: false }, row), budget))
    }

    /// Fails if states keep coming, and the rules show that the farthest cannot end the round.
    pub(super) fn check_for_an_end(&self, budget: &mut Budget) -> Result<(), SolveError> {
        let (model, rounds) = (self.model(), self.rounds);
        let Some(farthest) = self.states.last().filter(|_| !self.is_finished()) else { return Ok(()) };
        let state = |&(row, _): &(u32, u32)| self.places.key(row as usize);
        let is_trap = |place: &&(u32, u32)| endless::is_trap(model, rounds, state(place));
        let error =
            |problem: Problem, state| SolveError::Fault(model.error(problem.at(rounds.until), state, None));
        if is_trap(&farthest) {
            let nearer = self.states.get(self.states.partition_point(|place| !is_trap(&place)));
            return Err(error(Problem::NoWayOut, state(nearer.filter(is_trap).unwrap_or(farthest))));
        }
        let last = budget.attempt(4, |budget| endless::too_long(&model.graph, rounds, budget))?.flatten();
        last.as_ref().map_or(Ok(()), |last| Err(error(Problem::RoundTooLong, last)))
    }

    pub(super) fn error_of_size(&mut self, budget: &mut Budget) -> SolveError {
        self.too_large.map_or(SolveError::OutOfReach, |met| self.error(met, budget))
    }

    fn error(&mut self, (Mishap { fault, is_of_throw }, row): Met, budget: &mut Budget) -> SolveError {
        let (model, state) = (self.mover.model(), self.places.key(row));
        if !is_of_throw {
            return SolveError::Fault(model.error(fault, state, None));
        }
        let first_fault = |values: &[Result<i64, Fault>]| values.iter().find_map(|value| value.err());
        self.mover.throw.evaluator.set_state(state);
        self.mover.throw.error(fault, &first_fault, budget)
    }
}

impl Explored for Explorer<'_> {
    fn model(&self) -> &Model {
        self.mover.model()
    }

    fn depth(&self) -> Depth {
        self.mover.throw.depth
    }

    fn has_given(&self) -> bool {
        self.rounds.given.is_some()
    }

    fn has_explosions(&self) -> bool {
        self.mover.has_explosions()
    }

    fn weigh_rules(&mut self, states: usize, budget: &mut Budget, add: &mut RuleSink) -> Result<(), Stop> {
        let states =
            Vec::from_iter(self.states[..states].iter().map(|state| self.places.key(state.0 as usize)));
        self.mover.weigh_rules(&states, budget, add)
    }
}
