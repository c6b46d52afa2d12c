//! What one throw does in a state of a round.

use std::rc::Rc;

use super::figures::RuleSink;
use crate::exact::budget::{Budget, LOOKUP, Stop};
use crate::exact::depth::Depth;
use crate::exact::questions::{Questions, rule_weights};
use crate::exact::rows::Rows;
use crate::exact::throw::{self, Throw};
use crate::exact::weight::{Count, Weight};
use crate::model::{Fault, Id, Model, Reads};

/// A fault, and whether a throw from the state has it or the state itself.
#[derive(Clone, Copy)]
pub(super) struct Mishap {
    pub(super) fault: Fault,
    pub(super) is_of_throw: bool,
}

/// The ways that a throw can go. Some may be alike.
pub(super) struct Moves {
    table: Rc<Rows<Count>>,
    /// For each row of the table, the payment and then the next state.
    results: Vec<i64>,
    width: usize,
}

impl Moves {
    pub(super) fn len(&self) -> usize {
        self.table.len()
    }

    /// The payment, the next state and the weight of each.
    pub(super) fn iter(&self) -> impl Iterator<Item = (i64, &[i64], &Count)> {
        let rows = self.results.chunks(self.width);
        rows.zip(&self.table.values).map(|(results, weight)| (results[0], &results[1..], weight))
    }
}

pub(super) struct Mover<'a> {
    pub(super) throw: Throw<'a, Count>,
    questions: Questions,
    /// The payout, and then each variable's next value.
    results: Vec<Id>,
}

impl<'a> Mover<'a> {
    pub(super) fn new(model: &'a Model, depth: Depth, budget: &mut Budget) -> Result<Self, Stop> {
        let mut questions = Questions::of(model);
        // A counter of throws is left out of the tables, so that they serve at every count.
        let results = questions.nodes[0].clone();
        questions.nodes[0].retain(|&id| model.graph.reads[id] == Reads::Dice);
        Ok(Self { throw: Throw::new(model, &questions.nodes, depth, budget)?, questions, results })
    }

    pub(super) fn model(&self) -> &'a Model {
        self.throw.evaluator.model
    }

    pub(super) fn has_explosions(&self) -> bool {
        self.questions.have_explosions(&self.model().graph)
    }

    /// Leaves the evaluator in `state`. The steps that it spends cover arriving in each next state too.
    pub(super) fn moves(
        &mut self,
        state: &[i64],
        budget: &mut Budget,
    ) -> Result<Result<Moves, Mishap>, Stop> {
        let graph = &self.model().graph;
        let state_cost = 4 * graph.nodes.len() as u64;
        budget.spend(15 * LOOKUP + state_cost)?;
        self.throw.evaluator.set_state(state);
        if let Some(fault) = throw::too_many_dice(&self.throw.evaluator) {
            return Ok(Err(Mishap { fault, is_of_throw: false }));
        }
        let most_lost = std::mem::take(&mut self.throw.depth.lost);
        let table = self.throw.answer(0, budget);
        self.throw.depth.lost = self.throw.depth.lost.max(most_lost);
        let table = table?;
        budget.spend(table.len() as u64 * (4 * LOOKUP + state_cost / 4))?;

        let mut results = Vec::with_capacity(table.len() * self.results.len());
        for (cells, _) in table.iter() {
            let mut cells = cells.iter();
            for &id in &self.results {
                let cell = if graph.reads[id] == Reads::Dice { cells.next() } else { None };
                match cell.map_or_else(|| self.throw.evaluator.value(id), |&cell| self.throw.value(cell)) {
                    Ok(result) => results.push(result),
                    Err(fault) => return Ok(Err(Mishap { fault, is_of_throw: cell.is_some() })),
                }
            }
        }
        Ok(Ok(Moves { table, results, width: self.results.len() }))
    }

    /// Of the evaluator's state: numbers that are equal in two states only if the rules do the same in both.
    pub(super) fn circumstances(&mut self) -> Vec<i64> {
        let mut all = Vec::new();
        (1..self.questions.nodes.len()).for_each(|question| all.extend(self.throw.circumstances(question)));
        all
    }

    /// Tells `add` what the rules do in `states`, which go by their places there.
    pub(super) fn weigh_rules(
        &mut self,
        states: &[&[i64]],
        budget: &mut Budget,
        add: &mut RuleSink,
    ) -> Result<(), Stop> {
        let depth = self.throw.depth;
        for question in 1..self.questions.nodes.len() {
            let mut alike = Rows::<Vec<usize>>::new(self.throw.circumstances(question).len());
            for (place, state) in states.iter().enumerate() {
                budget.spend(3 * LOOKUP + 2 * self.model().graph.nodes.len() as u64)?;
                self.throw.evaluator.set_state(state);
                alike.entry(&self.throw.circumstances(question)).push(place);
            }
            for places in &alike.values {
                self.throw.evaluator.set_state(states[places[0]]);
                let rows = self.throw.answer(question, budget);
                self.throw.depth = depth;
                let (rows, mut rules) = (rows?, Vec::new());
                for (rule, &(_, column)) in
                    self.questions.rules.iter().enumerate().filter(|(_, place)| place.0 == question)
                {
                    let weights = rule_weights(&rows, column, &|_| true, budget)?;
                    rules.extend(
                        (!weights[0].is_zero()).then(|| (rule, weights.each_ref().map(Count::to_big))),
                    );
                }
                add(places, &Count::total(&rows.values).to_big(), rules, budget)?;
            }
        }
        Ok(())
    }
}
