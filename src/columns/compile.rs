//! Compiles a model for columns.

use super::assumptions::Assumptions;
use super::choices::Decider;
use super::circuit::{Circuit, Wire};
use super::column::{Bounds, Width};
use super::cover::cover;
use super::nodes::Wiring;
use super::op::Op;
use super::plan::Job;
use super::pools::{self, Stage};
use super::program::Program;
use super::store::{Slot, Store, shelf};
use super::transitions::{self, Transition};
use crate::kernel::Backend;
use crate::model::{MAX_ROUND, Model, Node, Relation, Rounds};

/// A result of the rules.
#[derive(Clone, Copy, Debug)]
pub(super) struct ResultColumn {
    pub(super) wire: Wire,
    pub(super) bounds: Bounds,
}

pub(super) struct Compiled {
    /// It has a stage before each job, and a last one for the results.
    pub(super) program: Program,
    pub(super) jobs: Vec<Job>,
    /// Those before the jobs.
    pub(super) stages: Vec<Stage>,
    pub(super) results: Results<ResultColumn>,
}

pub(super) struct Results<C> {
    /// Flags, in bytes.
    pub(super) fault: C,
    /// The lanes whose round ends and is kept, or whose throw is kept.
    pub(super) counts: C,
    /// In a game of one throw, one that is left out has the lower bound, which no payout has.
    pub(super) payout: C,
    pub(super) length: C,
    /// The next value of all that is on the shelf of the state.
    pub(super) next: Vec<C>,
}

impl<C: Copy> Results<C> {
    fn all(&self) -> Vec<C> {
        [&[self.fault, self.counts, self.payout, self.length][..], &self.next].concat()
    }

    fn map<D>(&self, mut rename: impl FnMut(C) -> D) -> Results<D> {
        let [fault, counts, payout, length] =
            [self.fault, self.counts, self.payout, self.length].map(&mut rename);
        Results { fault, counts, payout, length, next: self.next.iter().copied().map(rename).collect() }
    }
}

/// The rounds that each lane has left, up to 127. They follow the state on its shelf.
pub(super) fn rounds_left(assumptions: &Assumptions) -> Slot {
    Slot(shelf::STATE, assumptions.state.len())
}

/// Also gives `store` the program's columns, and leaves it the dice that it holds. `None` if the game
/// is beyond columns.
pub(super) fn compile(
    (model, decider): (&Model, &Decider),
    backend: Backend,
    assumptions: &Assumptions,
    store: &mut Store,
) -> Option<Compiled> {
    let circuit = &mut Circuit::default();
    let input =
        |(index, bounds): (usize, &Bounds)| circuit.input(Slot(shelf::STATE, index), bounds.width(), *bounds);
    let state: Vec<Wire> = assumptions.state.iter().enumerate().map(input).collect();
    let mut wiring = Wiring::new(&model.graph, state.clone());
    let (jobs, stages, undecided) = pools::wire(circuit, &mut wiring, (model, decider), assumptions);
    let mut results = match &model.rounds {
        None => one_throw(circuit, &mut wiring, model, undecided),
        Some(rounds) => {
            let left = circuit.input(rounds_left(assumptions), Width::I8, Bounds::new(0, i8::MAX.into()));
            let direct = transition(circuit, &mut wiring, model, rounds);
            let by_table =
                transitions::by_table(circuit, &wiring, model, rounds, &direct, backend.has_shuffles());
            let mut transition = by_table.unwrap_or(direct);
            transition.fault = circuit.max(transition.fault, undecided);
            round(circuit, model, transition, &state, left)
        }
    };
    (results.fault, results.counts) =
        (circuit.convert(results.fault, Width::I8), circuit.convert(results.counts, Width::I8));
    results.payout = circuit.convert(results.payout, circuit.bounds(results.payout).width());
    results.length = circuit.convert(results.length, circuit.bounds(results.length).width());
    if circuit.has_failed {
        return None;
    }

    let needed = results.all();
    let outputs = |needed| stages.iter().map(|stage| &stage.outputs[..]).chain([needed]).collect::<Vec<_>>();
    cover(circuit, &outputs(&needed[..]).concat(), backend.has_shuffles());
    // The state is written one variable at a time, and a next value may be another variable's old one.
    results.next.iter_mut().for_each(|next| *next = circuit.detached(*next));
    let needed = results.all();
    for (place, bounds) in
        assumptions.state.iter().chain(model.rounds.as_ref().map(|_| &Bounds::FLAG)).enumerate()
    {
        store.extend(shelf::STATE, place + 1, bounds.width(), bounds.low);
    }
    store.extend(shelf::SIZES, jobs.len(), Width::I16, 0);
    // The rounds that were left are still read after the throw.
    let next = &results.next[..assumptions.state.len()];
    let mut program = Program::new(circuit, &outputs(&needed[..]), next, store)?;
    [shelf::STATE, shelf::SIZES].into_iter().for_each(|shelf| program.link(shelf, store));
    let results = results.map(|wire| ResultColumn { wire, bounds: circuit.bounds(wire) });
    Some(Compiled { program, jobs, stages, results })
}

fn one_throw(circuit: &mut Circuit, wiring: &mut Wiring, model: &Model, undecided: Wire) -> Results<Wire> {
    wiring.wire(circuit, model.given.into_iter().chain([model.payout]));
    let (zero, one) = (circuit.constant(0), circuit.constant(1));
    let ((payout, payout_fault), (is_kept, given_fault)) =
        (wiring.get(model.payout), model.given.map_or((one, zero), |id| wiring.get(id)));
    let payout_fault = circuit.min(payout_fault, is_kept);
    let payout = circuit.select_or(is_kept, payout, circuit.bounds(payout).low - 1);
    let fault = circuit.any(&[undecided, given_fault, payout_fault]);
    Results { fault, counts: is_kept, payout, length: one, next: Vec::new() }
}

/// What the rules make of a throw, worked out node by node.
fn transition(
    circuit: &mut Circuit,
    wiring: &mut Wiring,
    model: &Model,
    rounds: &Rounds,
) -> Transition<Wire> {
    let roots = || rounds.next.iter().copied().chain([model.payout]);
    wiring.wire(circuit, roots());
    let (mut next, mut faults): (Vec<Wire>, Vec<Wire>) = roots().map(|id| wiring.get(id)).unzip();
    let paid = next.remove(rounds.next.len());
    let mut after = Wiring::new(&model.graph, next.clone());
    after.wire(circuit, [rounds.until, rounds.final_payout].into_iter().chain(rounds.given));
    let ((ends, until_fault), (last, final_fault)) =
        (after.get(rounds.until), after.get(rounds.final_payout));
    let (given, given_fault) = rounds.given.map_or((ends, circuit.constant(0)), |given| after.get(given));

    let is_kept = circuit.min(ends, given);
    faults.extend([until_fault, circuit.min(ends, given_fault), circuit.min(is_kept, final_fault)]);
    let (last, fault) = (circuit.select_or(is_kept, last, 0), circuit.any(&faults));
    for (next, &start) in next.iter_mut().zip(&rounds.start) {
        *next = restarted(circuit, ends, *next, start);
    }
    Transition { next, paid: circuit.add(paid, last), ends, is_kept, fault }
}

fn restarted(circuit: &mut Circuit, ends: Wire, next: Wire, start: i64) -> Wire {
    let start = circuit.constant(start);
    circuit.select(ends, start, next)
}

/// What every throw pays, if that is one small amount and the end of a round adds nothing.
fn steady_pay(model: &Model) -> Option<i64> {
    match [model.payout, model.rounds.as_ref()?.final_payout].map(|id| &model.graph.nodes[id]) {
        [&Node::Constant(pay), Node::Constant(0)] => i32::try_from(pay).ok().map(i64::from),
        _ => None,
    }
}

/// As `Reader::throw`. A lane with no rounds `left` plays on, and nothing of it counts.
fn round(
    circuit: &mut Circuit,
    model: &Model,
    transition: Transition<Wire>,
    state: &[Wire],
    left: Wire,
) -> Results<Wire> {
    let Transition { mut next, paid, ends, is_kept, fault } = transition;
    let length = circuit.add_constant(state[next.len() + 1], 1);
    // Where every throw pays alike, as in a wait, the length says what has been paid.
    let (payout, total) = match steady_pay(model) {
        Some(pay) => (circuit.multiply_constant(length, pay), circuit.constant(0)),
        None => [circuit.add(state[next.len()], paid); 2].into(),
    };
    let is_at_limit = circuit.compare_constant(Relation::AtLeast, length, MAX_ROUND as i64);
    let too_long = circuit.compare(Relation::Greater, is_at_limit, ends);
    let too_large = circuit.outside(payout, Bounds::new(-model.max_payout(), model.max_payout()));
    let fault = circuit.any(&[fault, too_long, too_large]);

    let (ended, counts) = (circuit.min(ends, left), circuit.min(is_kept, left));
    next.extend([total, length].map(|total| restarted(circuit, ends, total, 0)));
    next.push(circuit.gate(Op::Subtract, &[left, ended], circuit.bounds(left)));
    Results { fault: circuit.min(fault, left), counts, payout, length, next }
}
