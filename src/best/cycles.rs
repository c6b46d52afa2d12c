//! Best play among states that lead to each other, by improving one way of playing until it cannot be.

use super::budget::{Budget, Unsolved};
use super::equations::{self, Equation, trapped};
use super::layer::{Ties, greater};
use super::space::Space;
use super::turn::{Turn, Worth};
use crate::Diagnostic;
use crate::model::{Model, Problem};

/// A gain of less than this part of what is at stake may be only rounding.
const NOISE: f64 = 1e-13;
const OUTSIDE: u32 = u32::MAX;

pub(super) struct Cycles<'a> {
    model: &'a Model,
    space: &'a Space,
    /// Where each state is among the members that are being solved.
    places: Vec<u32>,
    worth: Worth,
    /// The states in which the first of the best options would never end the round.
    pub(super) endless: Vec<usize>,
}

/// An error that shows a state.
pub(super) fn in_state(model: &Model, space: &Space, key: &str, state: usize) -> Diagnostic {
    let (wording, until) = (&model.wording, model.rounds.as_ref().map_or(0, |rounds| rounds.until));
    let when = model.circumstances(&space.state(model, state), None);
    Diagnostic::new(key).with("when", when).at(wording.sources.span(&wording.places[until]))
}

impl<'a> Cycles<'a> {
    pub(super) fn new(model: &'a Model, space: &'a Space) -> Self {
        Self { model, space, places: Vec::new(), worth: Worth::default(), endless: Vec::new() }
    }

    fn turn(&self, state: u32) -> &'a Turn {
        self.space.turn(state as usize).expect("a state in a cycle has a turn")
    }

    /// What a state is worth, if an edge that pays so much and leads to such a place and state is worth `edge`.
    fn weigh(
        &mut self,
        state: u32,
        budget: &mut Budget,
        edge: impl Fn(f64, u32, usize) -> f64,
    ) -> Result<f64, Unsolved> {
        let (turn, places) = (self.turn(state), &self.places);
        budget.spend(40 + 4 * turn.last().width as u64)?;
        let classes = self.space.edges(state as usize).map(|(pay, next)| edge(pay, places[next], next));
        turn.weigh(classes, &mut self.worth, budget)?;
        turn.mean(&mut self.worth, budget)
    }

    /// The throw from the state that was weighed last, if its best options are taken.
    fn equation(
        &self,
        state: u32,
        ties: Ties,
        values: &[f64],
        budget: &mut Budget,
    ) -> Result<Equation, Unsolved> {
        let (chances, mut equation) =
            (self.turn(state).chances(&self.worth, ties, budget)?, Equation::default());
        for ((pay, next), chance) in
            self.space.edges(state as usize).zip(chances).filter(|&(_, chance)| chance > 0.0)
        {
            equation.gain += chance * pay;
            if self.places[next] == OUTSIDE {
                equation.exit += chance;
                equation.gain += chance * values[next];
            } else {
                equation.links.push((self.places[next], chance));
            }
        }
        Ok(equation)
    }

    /// Finds the values of `members`, the farthest first. Those of all the states that they lead to are known.
    pub(super) fn solve(
        &mut self,
        members: &[u32],
        values: &mut [f64],
        budget: &mut Budget,
    ) -> Result<(), Unsolved> {
        self.places.resize(self.space.len(), OUTSIDE);
        (0..).zip(members).for_each(|(place, &state)| self.places[state as usize] = place);
        budget.fit(members.iter().map(|&state| 100 + 16 * self.turn(state).last().width as u64).sum())?;
        let mut equations = self.way_out(members, values, budget)?;
        let (mut own, mut may_eliminate) = (vec![0.0; members.len()], true);
        loop {
            equations::solve(&equations, &mut own, &mut may_eliminate, budget)?;
            members.iter().zip(&own).for_each(|(&state, &value)| values[state as usize] = value);
            let gain = self.improve(members, &mut equations, values, budget)?;
            match trapped(&equations).last() {
                None if gain > 0.0 => continue,
                // A loop that was better than leaving gains something each time round.
                Some(&place) if gain > 1000.0 * NOISE => {
                    return Err(in_state(
                        self.model,
                        self.space,
                        "error-any-amount",
                        members[place] as usize,
                    )
                    .into());
                }
                _ => break,
            }
        }
        for (&state, equation) in members.iter().zip(&mut equations) {
            self.weigh(state, budget, |pay, _, next| pay + values[next])?;
            *equation = self.equation(state, self.worth.ties(), values, budget)?;
        }
        self.endless.extend(trapped(&equations).into_iter().map(|place| members[place] as usize));
        self.refuse_stalling(members, values, budget)?;
        members.iter().for_each(|&state| self.places[state as usize] = OUTSIDE);
        Ok(())
    }

    /// Some way of playing that is sure to leave the members.
    fn way_out(
        &mut self,
        members: &[u32],
        values: &[f64],
        budget: &mut Budget,
    ) -> Result<Vec<Equation>, Unsolved> {
        let (mut equations, mut leaves) =
            (vec![Equation::default(); members.len()], vec![false; members.len()]);
        let mut waiting = Vec::from_iter(0..members.len());
        while !waiting.is_empty() {
            for &place in &waiting {
                let is_way_out = |_, to: u32, _| f64::from(leaves.get(to as usize).copied().unwrap_or(true));
                if self.weigh(members[place], budget, is_way_out)? > 0.0 {
                    equations[place] = self.equation(members[place], Ties::Exact, values, budget)?;
                    leaves[place] = true;
                }
            }
            if let Some(&place) = waiting.iter().max().filter(|_| waiting.iter().all(|&place| !leaves[place]))
            {
                let fault = Problem::NoWayOut.at(self.model.rounds.as_ref().map_or(0, |rounds| rounds.until));
                return Err(self
                    .model
                    .error(fault, &self.space.state(self.model, members[place] as usize), None)
                    .into());
            }
            waiting.retain(|&place| !leaves[place]);
            waiting.reverse();
        }
        Ok(equations)
    }

    /// Plays each state in the way that is best for the present values, where that is a gain. Returns the greatest
    /// gain, as a part of what is at stake.
    fn improve(
        &mut self,
        members: &[u32],
        equations: &mut [Equation],
        values: &mut [f64],
        budget: &mut Budget,
    ) -> Result<f64, Unsolved> {
        let mut greatest = 0.0;
        for (&state, equation) in members.iter().zip(equations) {
            let (best, now) =
                (self.weigh(state, budget, |pay, _, next| pay + values[next])?, values[state as usize]);
            let stake = best.abs().max(now.abs()) + self.worth.ties().slack(0.0) / NOISE * 10.0;
            if best - now > NOISE * stake {
                *equation = self.equation(state, Ties::Exact, values, budget)?;
                (values[state as usize], greatest) = (best, greater(greatest, (best - now) / stake));
            }
        }
        Ok(greatest)
    }

    /// Refuses states in which every end is a loss, and the player can put that off for ever at no cost.
    fn refuse_stalling(
        &mut self,
        members: &[u32],
        values: &[f64],
        budget: &mut Budget,
    ) -> Result<(), Unsolved> {
        let mut stalls = Vec::from_iter(members.iter().map(|&state| values[state as usize] < 0.0));
        let mut waiting = Vec::from_iter((0..members.len()).filter(|&place| stalls[place]));
        while let Some(&nearest) = waiting.iter().max() {
            for &place in &waiting {
                // To leave is worth far less than anything else.
                let value = values[members[place] as usize];
                let edge = |pay, to: u32, next: usize| {
                    if stalls.get(to as usize) == Some(&true) { pay + values[next] } else { 1e30 * value }
                };
                stalls[place] =
                    self.weigh(members[place], budget, edge)? >= value - Ties::Near(0.0).slack(value);
            }
            if waiting.iter().all(|&place| stalls[place]) {
                return Err(in_state(
                    self.model,
                    self.space,
                    "error-endless-play",
                    members[nearest] as usize,
                )
                .into());
            }
            waiting.retain(|&place| stalls[place]);
            waiting.reverse();
        }
        Ok(())
    }
}
