//! Plays a model one throw at a time, with dice that the caller supplies.

use super::fault::Fault;
use super::graph::{Reads, Values};
use super::node::Id;
use super::order::PoolStage;
use super::pool::{Dice, Pool, Used};
use super::problem::Problem;
use super::{Model, Rounds};
use crate::Diagnostic;

/// A throw goes: [`throw`](Self::throw), [`pay`](Self::pay), and in a game of rounds
/// [`advance`](Self::advance). Where no pool is bad, filling in `values.faces` does as well as `throw`.
#[derive(Clone, Debug)]
pub(crate) struct Evaluator<'a> {
    pub(crate) model: &'a Model,
    pub(crate) values: Values,
    reading_state: Vec<Id>,
    reading_dice: Vec<Id>,
    next: Vec<i64>,
    /// Filled at the first throw.
    stages: Vec<PoolStage>,
    /// The dice of every throw, if no pool ever changes.
    fixed: Vec<Result<Dice, Fault>>,
}

impl<'a> Evaluator<'a> {
    /// At the start of a round.
    pub(crate) fn new(model: &'a Model) -> Self {
        let graph = &model.graph;
        let needed = graph.needed_by(model.roots().chain(model.choices.iter().flat_map(|it| it.roots())));
        let reading =
            |reads| needed.iter().copied().filter(|&id| graph.reads[id] == reads).collect::<Vec<_>>();
        let mut values = Values::default();
        values.faces = vec![Vec::new(); graph.pools.len()];
        values.work_out(graph, &reading(Reads::Nothing));
        let reading_state = reading(Reads::State);
        let reading_dice =
            if model.has_choices() { graph.thrown_for(model.roots()) } else { reading(Reads::Dice) };
        let (next, stages, fixed) = Default::default();
        let mut evaluator = Self { model, values, reading_state, reading_dice, next, stages, fixed };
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

    /// How many nodes [`set_state`](Self::set_state) works out.
    pub(crate) fn state_nodes(&self) -> usize {
        self.reading_state.len()
    }

    /// The value of one of the model's roots, or of a node that they read.
    #[inline]
    pub(crate) fn value(&self, id: Id) -> Result<i64, Fault> {
        self.values.numbers[id]
    }

    /// What each pool throws in the present state, or the fault of the first bad one. A pool that
    /// reads dice is not known yet, and has none here.
    pub(crate) fn dice(&self) -> Result<Vec<Dice>, Fault> {
        self.each_pool().collect()
    }

    /// As [`dice`](Self::dice), with a fault for each bad pool.
    pub(crate) fn each_pool(&self) -> impl Iterator<Item = Result<Dice, Fault>> {
        let (graph, mut used) = (&self.model.graph, Used::default());
        graph.pools.iter().map(move |pool| match graph.is_dependent(pool) {
            true => Dice::one_pool(pool, 0, &|id| self.value(id)),
            false => used.take(pool, |id| self.value(id)),
        })
    }

    /// Throws the pools in their order. `deal` gets the number and the dice of each that is not bad,
    /// and adds their faces, after their steps, to an empty list. If it fails, so does the throw.
    pub(crate) fn throw(
        &mut self,
        mut deal: impl FnMut(usize, &Dice, &mut Vec<i64>) -> Result<(), Problem>,
    ) -> Result<(), Fault> {
        let graph = &self.model.graph;
        if self.stages.is_empty() {
            self.stages = graph.order().expect("the language refuses a circle of pools");
            self.values.bad_pools = vec![None; graph.pools.len()];
            if graph.pools.iter().flat_map(Pool::operands).all(|id| graph.reads[id] == Reads::Nothing) {
                self.fixed = self.each_pool().collect();
            }
        }
        let (values, mut used) = (&mut self.values, Used::default());
        for &(index, ref nodes) in &self.stages {
            let (pool, mut fresh) = (&graph.pools[index], None);
            let dice = self.fixed.get(index).unwrap_or_else(|| {
                values.work_out(graph, nodes);
                fresh.insert(used.take(pool, |id| values.numbers[id]))
            });
            values.faces[index].clear();
            values.bad_pools[index] = dice.as_ref().err().copied();
            if let Ok(dice) = dice {
                deal(index, dice, &mut values.faces[index]).map_err(|problem| problem.at(pool.node))?;
            }
        }
        Ok(())
    }

    /// As [`throw`](Self::throw), for a game with choices. `choose` gets the place of each in the throw, and puts
    /// an option in a list. Dice that are thrown again are dealt under the number of the choice's own pool.
    pub(crate) fn throw_choosing(
        &mut self,
        mut deal: impl FnMut(usize, &Dice, &mut Vec<i64>) -> Result<(), Problem>,
        mut choose: impl FnMut(usize, &mut Values, &mut Vec<i64>) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let (model, values, option) = (self.model, &mut self.values, &mut self.next);
        let (graph, choices, mut used) = (&model.graph, model.choices(), Used::default());
        let sort = |pool: usize, faces: &mut [i64]| {
            if choices.is_sorted[pool] {
                graph.pools[pool].sort_by_look(faces);
            }
        };
        values.faces.iter_mut().for_each(Vec::clear);
        values.bad_pools.clear();
        values.bad_pools.resize(graph.pools.len(), None);
        for (at, stages) in choices.stages.iter().enumerate() {
            for &(index, ref nodes) in stages {
                values.work_out(graph, nodes);
                let pool = &graph.pools[index];
                match used.take(pool, |id| values.numbers[id]) {
                    Ok(dice) => deal(index, &dice, &mut values.faces[index])
                        .map_err(|problem| model.error(problem.at(pool.node), &values.state, None))?,
                    Err(fault) => values.bad_pools[index] = Some(fault),
                }
                sort(index, &mut values.faces[index]);
            }
            let Some(choice) = choices.list.get(at) else { break };
            choose(at, values, option)?;
            let again = model.moment(at).take(values, option);
            if let Some(index) = choice.rerolled(graph).filter(|_| again > 0) {
                let pool = &graph.pools[index];
                values.work_out(graph, &choices.needs[at].rethrown);
                let dice = used.take_some(pool, again as i64, |id| values.numbers[id]);
                let (own, faces) = (graph.pool_of(choice.taken[1]), &mut values.faces[index]);
                dice.and_then(|dice| deal(own, &dice, faces).map_err(|problem| problem.at(pool.node)))
                    .map_err(|fault| model.error(fault, &values.state, Some(&values.faces)))?;
                sort(index, &mut values.faces[index]);
            }
        }
        Ok(())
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

    /// The final payment, if a round ends on reaching the present state. One that is left out has 0.
    pub(crate) fn ending(&self, rounds: &Rounds) -> Result<Option<i64>, Fault> {
        let last = || if self.keeps(rounds)? { self.value(rounds.final_payout) } else { Ok(0) };
        (self.value(rounds.until)? != 0).then(last).transpose()
    }

    /// Whether a round that ends in the present state counts.
    pub(crate) fn keeps(&self, rounds: &Rounds) -> Result<bool, Fault> {
        rounds.given.map_or(Ok(true), |given| Ok(self.value(given)? != 0))
    }

    /// The error for a fault that the present faces caused.
    pub(crate) fn on_throw(&self, fault: Fault) -> Diagnostic {
        // A pool that the state alone makes bad is no fault of the faces.
        let is_of_state =
            self.values.bad_pools.contains(&Some(fault)) && !self.model.graph.has_dependent_dice();
        self.model.error(fault, &self.values.state, (!is_of_state).then_some(&self.values.faces))
    }

    /// The error for a fault that the present state caused.
    pub(crate) fn in_state(&self, fault: Fault) -> Diagnostic {
        self.model.error(fault, &self.values.state, None)
    }
}
