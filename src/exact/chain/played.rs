//! A game with choices, as the chain that its policy leaves.

use foldhash::HashMap;

use super::edges::{Chain, END, Edge, LEFT_OUT};
use super::figures::{Explored, RuleSink};
use crate::best::{Next, StateThrow};
use crate::exact::budget::{Budget, Stop};
use crate::exact::depth::Depth;
use crate::model::Model;

pub(in crate::exact) struct Played<'a> {
    pub(in crate::exact) model: &'a Model,
    pub(in crate::exact) steps: Vec<StateThrow>,
    /// Whether exploding dice were cut short.
    pub(in crate::exact) is_cut: bool,
}

impl Played<'_> {
    pub(super) fn chain(&self) -> Chain {
        let mut chain = Chain { edges: Vec::new(), firsts: vec![0], weights: Vec::new() };
        let mut weights = HashMap::default();
        for step in &self.steps {
            for &((next, pay), ref weight) in &step.moves {
                let weight = *weights.entry(weight).or_insert_with(|| {
                    chain.weights.push(weight.clone());
                    chain.weights.len() as u32 - 1
                });
                let to = match next {
                    Next::State(state) => state,
                    Next::End => END,
                    Next::LeftOut => LEFT_OUT,
                };
                chain.edges.push(Edge { to, weight, pay });
            }
            chain.firsts.push(chain.edges.len() as u32);
        }
        chain
    }
}

impl Explored for Played<'_> {
    fn model(&self) -> &Model {
        self.model
    }

    fn has_given(&self) -> bool {
        self.model.file.given.is_some()
    }

    fn has_explosions(&self) -> bool {
        self.is_cut
    }

    fn depth(&self) -> Depth {
        Depth { lost: if self.is_cut { 1e-14 } else { 0.0 }, ..Depth::first() }
    }

    fn weigh_rules(&mut self, _: usize, budget: &mut Budget, add: &mut RuleSink) -> Result<(), Stop> {
        let mut steps = self.steps.iter().enumerate();
        steps.try_for_each(|(state, step)| add(&[state], &step.total, step.rules.clone(), budget))
    }
}
