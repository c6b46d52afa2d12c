//! The variables of a round that count its throws, and what the rules read from them.

use crate::exact::budget::{Budget, Stop};
use crate::model::{Binary, Evaluator, Graph, Id, Model, Node, Reads, Rounds};

/// A later deadline is taken for a safety net, which few rounds reach.
const MOST_THROWS: usize = 10_000;

pub(super) struct Clock {
    /// Each counter, and what a throw adds to it.
    counters: Vec<(usize, i64)>,
    /// All that a round that goes on reads from the counters, such as `throws == 100`.
    dials: Vec<Id>,
    /// The dials that end the round, whatever else holds.
    alarms: Vec<Id>,
}

impl Clock {
    /// `None` unless counters alone can end the round.
    pub(super) fn of(model: &Model, rounds: &Rounds) -> Option<Self> {
        let (graph, mut counters) = (&*model.graph, Vec::new());
        let mut is_timed = vec![false; graph.nodes.len()];
        for (variable, &next) in rounds.next.iter().enumerate() {
            counters.extend(step(graph, variable, next).map(|step| (variable, step)));
        }
        // How often each node is read. A counter's own `next` is no such reader, nor is the last payment.
        let mut readers = vec![0; graph.nodes.len()];
        model.roots().for_each(|root| readers[root] += 1);
        counters.iter().for_each(|&(variable, _)| readers[rounds.next[variable]] -= 1);
        rounds.given.into_iter().chain([rounds.final_payout]).for_each(|last| readers[last] -= 1);
        for id in graph.needed_by(Vec::from_iter((0..readers.len()).filter(|&id| readers[id] > 0))) {
            let (node, operands) = (&graph.nodes[id], graph.nodes[id].operands());
            is_timed[id] = match *node {
                Node::State(variable) => counters.iter().any(|counter| counter.0 == variable),
                _ if node.is_group() || graph.reads[id] != Reads::State => false,
                _ => operands.iter().all(|&read| is_timed[read] || graph.reads[read] == Reads::Nothing),
            };
            if !is_timed[id] {
                operands.iter().for_each(|&read| readers[read] += 1);
            }
        }

        // An `until` that reads dice is kept in a variable.
        let ended = match graph.nodes[rounds.until] {
            Node::State(variable) => rounds.next[variable],
            _ => rounds.until,
        };
        let (mut alarms, mut is_reason) = (Vec::new(), vec![false; ended + 1]);
        is_reason[ended] = true;
        for id in (0..=ended).rev() {
            match graph.nodes[id] {
                _ if !is_reason[id] => {}
                _ if is_timed[id] => alarms.push(id),
                Node::Or(a, b) => (is_reason[a], is_reason[b]) = (true, true),
                _ => {}
            }
        }
        let dials = (0..readers.len()).filter(|&id| is_timed[id] && readers[id] > 0).collect();
        (!alarms.is_empty()).then_some(Self { counters, dials, alarms })
    }

    /// Gives the counters of `state` their values after so many throws.
    pub(super) fn set(&self, state: &mut [i64], rounds: &Rounds, throws: usize) {
        for &(variable, step) in &self.counters {
            state[variable] = rounds.start[variable].wrapping_add(step.wrapping_mul(throws as i64));
        }
    }

    /// For each number of throws up to the deadline, whether the dials differ from the throw before. Gives up
    /// unless the deadline is near, and the counters get there without a fault.
    pub(super) fn changes(
        &self,
        model: &Model,
        rounds: &Rounds,
        budget: &mut Budget,
    ) -> Result<Vec<bool>, Stop> {
        let (mut evaluator, mut state) = (Evaluator::new(model), rounds.start.clone());
        let (mut changes, mut dials) = (Vec::new(), vec![Ok(0); self.dials.len()]);
        // An alarm that is kept in a variable goes off a throw before it is heeded.
        let mut alarm = None;
        for throws in 0..=MOST_THROWS + 1 {
            budget.spend(4 * evaluator.state_nodes() as u64)?;
            self.set(&mut state, rounds, throws);
            evaluator.set_state(&state);
            if self.counters.iter().any(|counter| evaluator.value(rounds.next[counter.0]).is_err()) {
                break;
            }
            let mut has_changed = false;
            for (dial, &id) in dials.iter_mut().zip(&self.dials) {
                has_changed |= std::mem::replace(dial, evaluator.value(id)) != evaluator.value(id);
            }
            changes.push(has_changed);
            if alarm.is_some() {
                return Ok(changes);
            }
            let rings = |id: &&Id| throws > 0 && evaluator.value(**id).is_ok_and(|value| value != 0);
            alarm = self.alarms.iter().find(rings);
        }
        Err(Stop::Exhausted)
    }
}

/// What each throw adds to a variable, if that is always the same.
fn step(graph: &Graph, variable: usize, next: Id) -> Option<i64> {
    let is_own = |id: Id| graph.nodes[id] == Node::State(variable);
    match graph.nodes[next] {
        Node::Binary(Binary::Add, own, step) | Node::Binary(Binary::Add, step, own) if is_own(own) => {
            graph.constant(step)
        }
        Node::Binary(Binary::Subtract, own, step) if is_own(own) => graph.constant(step)?.checked_neg(),
        _ => None,
    }
}
