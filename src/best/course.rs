//! A game under its policy, which has no choices left: the states that it reaches, with exact chances.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_traits::Zero;

use super::budget::{BIG, Budget, LOOKUP, NODE, Unsolved};
use super::builder::TurnBuilder;
use super::numbered::Numbered;
use super::plan::PlayPlan;
use super::policy::Policy;
use super::shares::reduce;
use super::tree::TurnTree;
use super::turn::{Turn, Worth};
use crate::Progress;
use crate::model::{Evaluator, Fault, Id, Model, Values};

/// The steps of effort 1.
const STEPS: u64 = 3_000_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Next {
    State(u32),
    End,
    /// The round is over, and what is given does not hold.
    LeftOut,
}

/// The throw of one state. State 0 is the start.
pub(crate) struct StateThrow {
    /// Where it leads and what it pays, with the final payment, and the weight of that.
    pub(crate) moves: Vec<((Next, i64), BigUint)>,
    /// The weight of the whole throw in the terms of `rules`.
    pub(crate) total: BigUint,
    /// For each rule that pays: the weight of that, and its payments above and below 0 by their weights.
    pub(crate) rules: Vec<(usize, [BigUint; 3])>,
}

/// Works out one class of throw in one state.
struct ClassReader<'a> {
    model: &'a Model,
    tree: &'a TurnTree,
    nodes: &'a [Id],
}

impl ClassReader<'_> {
    fn load(&self, class: i64, values: &mut Values, budget: &mut Budget) -> Result<(), Unsolved> {
        self.tree.load_class(&self.model.graph, class as u32, values);
        values.work_out(&self.model.graph, self.nodes);
        budget.spend(
            NODE * (self.nodes.len() + self.tree.plan.figures.len() + values.state.len()) as u64 + LOOKUP,
        )
    }

    fn next(&self, variables: &[usize], values: &Values) -> Result<Vec<i64>, Fault> {
        let mut next = values.state.clone();
        for (rounds, &at) in self.model.rounds.iter().cycle().zip(variables) {
            next[at] = values.numbers[rounds.next[at]]?;
        }
        Ok(next)
    }

    /// What the loaded class pays and the state that it leads to, unless it is left out.
    fn throw(&self, variables: &[usize], values: &Values) -> Result<Option<(i64, Vec<i64>)>, Fault> {
        if self.model.given.map(|given| values.numbers[given]).transpose()? == Some(0) {
            return Ok(None);
        }
        Ok(Some((values.numbers[self.model.payout]?, self.next(variables, values)?)))
    }

    /// Adds so many `ways` of the loaded class to the sums of each rule that pays.
    fn add_rules(&self, values: &Values, ways: &BigUint, sums: &mut BTreeMap<usize, [BigUint; 3]>) {
        for (at, rule) in
            self.model.rules.iter().enumerate().filter(|(_, rule)| values.numbers[rule.pays] == Ok(1))
        {
            let (sums, paid) = (sums.entry(at).or_default(), values.numbers[rule.paid].unwrap_or(0));
            sums[0] += ways;
            sums[1 + usize::from(paid < 0)] += ways * paid.unsigned_abs();
        }
    }

    /// What each class is worth to the player, for a turn that is not one of the policy's own.
    fn worth_of_classes(
        &self,
        policy: &Policy,
        turn: &Turn,
        values: &mut Values,
        budget: &mut Budget,
    ) -> Result<Vec<f64>, Unsolved> {
        let (space, goal, mut worth) = (&policy.space, self.model.choices().goal, Vec::new());
        for &class in self.tree.classes_of(turn) {
            self.load(class, values, budget)?;
            let next = self.next(&space.tree.plan.variables, values).ok().and_then(|it| space.reached(&it));
            let (pay, next) = values.numbers[goal.payout].ok().zip(next).ok_or(Unsolved::TooLarge)?;
            worth.push(if goal.is_least { -pay } else { pay } as f64 + policy.values[next]);
        }
        Ok(worth)
    }
}

impl Policy {
    /// The throw of each state that the policy reaches, as `model` reports it.
    pub(crate) fn course(
        &self,
        model: &Model,
        effort: u64,
        progress: &Progress,
    ) -> Result<Vec<StateThrow>, Unsolved> {
        let (budget, space) = (&mut Budget::new(STEPS, effort, progress), &self.space);
        // Most games reach a fair part of their states, and it is better not to begin what will be given up.
        budget.foresee(
            self.states().filter_map(|state| space.turn(state)).map(|turn| 4000 + 4 * turn.cost).sum(),
        )?;
        let plan = PlayPlan::new(model, true, true);
        let (variables, nodes) =
            (plan.variables.clone(), plan.after_figures(&model.graph, plan.roots.clone()));
        // A question may tell apart throws that are all one to the player.
        let mut builder = (plan.roots != space.tree.plan.roots).then(|| TurnBuilder::new(model, plan));
        let (mut evaluator, mut own) = (Evaluator::new(model), Worth::default());
        let (mut state, mut states, mut steps) =
            (evaluator.values.state.clone(), Numbered::default(), Vec::new());
        let part = |state: &[i64]| Vec::from_iter(variables.iter().map(|&at| state[at]));
        states.add(&part(&state), budget)?;
        while steps.len() < states.len() {
            variables.iter().zip(states.get(steps.len() as u32)).for_each(|(&at, &value)| state[at] = value);
            evaluator.set_state(&state);
            let (values, known) = (&mut evaluator.values, space.find(&state).ok_or(Unsolved::TooLarge)?);
            let turn = builder.as_mut().map_or(Ok(space.turn_number(known)), |it| it.turn(values, budget))?;
            let tree = builder.as_ref().map_or(&space.tree, TurnBuilder::tree);
            let (turn, reader) = (&tree.turns[turn as usize], ClassReader { model, tree, nodes: &nodes });
            if builder.is_some() {
                turn.weigh(
                    reader.worth_of_classes(self, turn, values, budget)?.into_iter(),
                    &mut own,
                    budget,
                )?;
            } else {
                turn.weigh(space.classes(known, &self.values), &mut own, budget)?;
            }

            let mut ways =
                Vec::from_iter(tree.classes_of(turn).iter().zip(turn.ways(&own, &tree.weights, budget)?));
            ways.retain(|(_, ways)| !ways.is_zero());
            reduce(&mut ways);

            let (mut rules, mut throws) = (BTreeMap::new(), Vec::new());
            for &(&class, ref ways) in &ways {
                reader.load(class, values, budget)?;
                let throw = reader.throw(&variables, values);
                let throw = throw.map_err(|fault| tree.error(model, fault, class as u32, values))?;
                if throw.is_some() {
                    reader.add_rules(values, ways, &mut rules);
                }
                throws.push(throw);
            }

            let (mut moves, total) =
                (BTreeMap::<_, BigUint>::new(), ways.iter().map(|(_, ways)| ways).sum::<BigUint>());
            budget.spend(
                ways.len() as u64 * (NODE * evaluator.state_nodes() as u64 + 6 * BIG + 4 * total.bits()),
            )?;
            for ((_, ways), throw) in ways.into_iter().zip(throws) {
                let key = match (throw, &model.rounds) {
                    (None, _) => (Next::LeftOut, 0),
                    (Some((pay, _)), None) => (Next::End, pay),
                    (Some((pay, next)), Some(rounds)) => {
                        evaluator.set_state(&next);
                        match evaluator.ending(rounds).map_err(|fault| evaluator.in_state(fault))? {
                            None => (Next::State(states.add(&part(&next), budget)?), pay),
                            Some(last) if evaluator.keeps(rounds) == Ok(true) => (Next::End, pay + last),
                            Some(_) => (Next::LeftOut, 0),
                        }
                    }
                };
                *moves.entry(key).or_default() += ways;
            }
            budget.keep(200 + (moves.len() + 3 * rules.len()) * (200 + total.bits() as usize / 4))?;
            steps.push(StateThrow {
                moves: moves.into_iter().collect(),
                total,
                rules: rules.into_iter().collect(),
            });
        }
        Ok(steps)
    }
}
