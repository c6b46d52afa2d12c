//! Plays a model one throw at a time, with dice that the caller supplies.

use super::fault::Fault;
use super::graph::{Reads, Values};
use super::node::Id;
use super::pool::Dice;
use super::{Model, Rounds};
use crate::Diagnostic;

/// A throw goes: read [`dice`](Self::dice), fill in `values.faces`, [`pay`](Self::pay), and in a
/// game of rounds [`advance`](Self::advance).
#[derive(Clone, Debug)]
pub(crate) struct Evaluator<'a> {
    pub(crate) model: &'a Model,
    pub(crate) values: Values,
    reading_state: Vec<Id>,
    reading_dice: Vec<Id>,
    next: Vec<i64>,
}

impl<'a> Evaluator<'a> {
    /// At the start of a round.
    pub(crate) fn new(model: &'a Model) -> Self {
        let graph = &model.graph;
        let needed = graph.needed_by(model.roots());
        let reading =
            |reads| needed.iter().copied().filter(|&id| graph.reads[id] == reads).collect::<Vec<_>>();
        let mut values = Values::default();
        values.faces = vec![Vec::new(); graph.pools.len()];
        values.work_out(graph, &reading(Reads::Nothing));
        let (reading_state, reading_dice) = (reading(Reads::State), reading(Reads::Dice));
        let mut evaluator = Self { model, values, reading_state, reading_dice, next: Vec::new() };
        evaluator.restart();
        evaluator
    }

    pub(crate) fn restart(&mut self) {
        if let Some(rounds) = &self.model.rounds {
            self.set_state(&rounds.start);
        }
    }

    pub(crate) fn set_state(&mut self, state: &[i64]) {
        self.values.state.clear();
        self.values.state.extend(state);
        self.values.work_out(&self.model.graph, &self.reading_state);
    }

    /// The value of one of the model's roots, or of a node that they read.
    #[inline]
    pub(crate) fn value(&self, id: Id) -> Result<i64, Fault> {
        self.values.numbers[id]
    }

    /// What each pool throws in the present state.
    pub(crate) fn dice(&self) -> Result<Vec<Dice>, Fault> {
        Dice::of(&self.model.graph.pools, |id| self.value(id))
    }

    /// What the rules pay for the faces, or `None` if the model's condition leaves this throw out.
    pub(crate) fn pay(&mut self) -> Result<Option<i64>, Fault> {
        self.values.work_out(&self.model.graph, &self.reading_dice);
        match self.model.given {
            Some(given) if self.value(given)? == 0 => Ok(None),
            _ => self.value(self.model.payout).map(Some),
        }
    }

    /// As [`pay`](Self::pay) and [`advance`](Self::advance), with `figures` of the dice given in
    /// place of faces. `rest` are the nodes that read the dice through those alone.
    pub(crate) fn suppose(
        &mut self,
        rounds: &Rounds,
        figures: &[(Id, i64)],
        rest: &[Id],
    ) -> Result<(i64, Option<i64>), Fault> {
        figures.iter().for_each(|&(id, value)| self.values.numbers[id] = Ok(value));
        self.values.work_out(&self.model.graph, rest);
        let paid = self.value(self.model.payout)?;
        let next = rounds.next.iter().map(|&id| self.value(id)).collect::<Result<Vec<_>, _>>()?;
        self.set_state(&next);
        Ok((paid, self.ending(rounds)?))
    }

    /// Gives every state its next value. If that ends the round, returns the final payment.
    pub(crate) fn advance(&mut self, rounds: &Rounds) -> Result<Option<i64>, Diagnostic> {
        let mut next = std::mem::take(&mut self.next);
        next.clear();
        for &id in &rounds.next {
            next.push(self.value(id).map_err(|fault| self.on_throw(fault))?);
        }
        self.set_state(&next);
        self.next = next;
        self.ending(rounds).map_err(|fault| self.in_state(fault))
    }

    /// The final payment, if a round ends on reaching the present state.
    pub(crate) fn ending(&self, rounds: &Rounds) -> Result<Option<i64>, Fault> {
        (self.value(rounds.until)? != 0).then(|| self.value(rounds.final_payout)).transpose()
    }

    /// The error for a fault that the present faces caused.
    pub(crate) fn on_throw(&self, fault: Fault) -> Diagnostic {
        self.model.error(fault, &self.values.state, Some(&self.values.faces))
    }

    /// The error for a fault that the present state caused.
    pub(crate) fn in_state(&self, fault: Fault) -> Diagnostic {
        self.model.error(fault, &self.values.state, None)
    }
}
