//! From terms to the nodes and pools of a graph. What must be a constant, or be known before the dice
//! are, is refused here if it is not.

mod builder;
mod lowering;
mod payouts;
mod pools;

pub(super) use lowering::Payout;

use super::check::{Course, Type, Typed};
use super::definition::Definition;
use super::mistake::Checked;
use crate::model::{Extent, Graph, Id, Rounds};
use builder::Builder;
use lowering::Lowering;

pub(super) struct Lowered {
    pub(super) graph: Graph,
    /// Where each node is written.
    pub(super) places: Vec<Extent>,
    /// The node of each term.
    pub(super) nodes: Vec<Id>,
    pub(super) payout: Payout,
    pub(super) given: Option<Id>,
    pub(super) rounds: Option<Rounds>,
}

pub(super) fn lower(definition: &Definition, typed: &Typed) -> Checked<Lowered> {
    let mut builder = Builder::default();
    builder.graph.lookups = definition.lookups.iter().map(|lookup| lookup.entries.clone()).collect();
    let (nodes, rolled, payout) = Default::default();
    let mut lowering = Lowering { definition, terms: &typed.terms, builder, nodes, rolled, payout };
    for term in &typed.terms {
        let node = lowering.term(term)?;
        lowering.nodes.push(node);
    }
    lowering.number_pools();

    let mut until = lowering.builder.constant(1);
    if let Some((term, code)) = typed.until.zip(definition.until.as_ref()) {
        until = lowering.nodes[term];
        lowering.builder.fixed(until)?;
        // Rounds that do not end are shown here.
        lowering.builder.places[until] = code.whole();
    }
    let rounds = typed.course.as_ref().map(|course| lowering.rounds(course, until)).transpose()?;
    let Lowering { builder: Builder { graph, places, .. }, nodes, payout, .. } = lowering;
    Ok(Lowered { graph, places, given: typed.given.map(|given| nodes[given]), nodes, payout, rounds })
}

impl Lowering<'_> {
    fn rounds(&mut self, Course { start, next, last }: &Course, until: Id) -> Checked<Rounds> {
        // What the rules pay adds up over a round, so only `final` alone can be a condition.
        self.payout.is_condition = self.builder.graph.constant(self.payout.total) == Some(0)
            && last.as_ref().is_some_and(|last| self.terms[last.pay].ty == Type::Condition);
        let final_payout = match last {
            Some(last) => {
                let places = self.payout.scale.ilog10();
                let pay = self.rescaled(last.pay, places, &last.bytes);
                self.limited(pay, places, &last.bytes)
            }
            None => self.builder.constant(0),
        };
        let start = start.iter().map(|&term| Ok(self.builder.fixed(self.nodes[term])?.unwrap_or_default()));
        Ok(Rounds {
            names: self.definition.states.iter().map(|state| state.name.clone()).collect(),
            start: start.collect::<Checked<_>>()?,
            next: next.iter().map(|&term| self.nodes[term]).collect(),
            until,
            final_payout,
            given: None,
        })
    }
}
