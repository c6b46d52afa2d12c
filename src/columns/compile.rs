//! Compiles a model for columns, on assumptions that playing checks.
//!
//! Widths follow from bounds, and nobody can tell in general how far a state or an explosion will
//! go. So a game is compiled for what has been seen so far, and again when a lane goes further.

use super::circuit::{Circuit, Wire};
use super::column::{Bounds, LaneColumn, Slot, Store, Width, shelf};
use super::nodes::Wiring;
use super::op::Op;
use super::plan::PoolPlan;
use super::pools::{self, Reach};
use super::program::Program;
use super::transitions::{self, Transition};
use crate::kernel::Backend;
use crate::model::{MAX_ROUND, Model, Relation, Rounds};

#[derive(Clone, Debug)]
pub(super) struct Assumptions {
    /// Of what lasts from throw to throw: the game's state, the round's payout and its length.
    pub(super) state: Vec<Bounds>,
    pub(super) reach: Vec<Reach>,
}

impl Assumptions {
    pub(super) fn new(model: &Model) -> Self {
        let state = start(model).into_iter().map(Bounds::only).collect();
        Self { state, reach: vec![Reach::default(); model.graph.pools.len()] }
    }
}

/// The values of `Assumptions::state` at the start of a round.
pub(super) fn start(model: &Model) -> Vec<i64> {
    model.rounds.iter().flat_map(|rounds| rounds.start.iter().copied().chain([0, 0])).collect()
}

/// A result of the rules.
#[derive(Clone, Copy, Debug)]
pub(super) struct ResultColumn {
    pub(super) slot: Slot,
    pub(super) bounds: Bounds,
}

pub(super) struct Compiled {
    /// Works out what the dealer must know.
    pub(super) before: Program,
    pub(super) plans: Vec<PoolPlan<Slot>>,
    pub(super) rules: Program,
    pub(super) results: Results<ResultColumn>,
}

pub(super) struct Results<C> {
    /// Flags, in bytes.
    pub(super) fault: C,
    /// The lanes whose round ends, or whose throw is kept.
    pub(super) counts: C,
    /// In a game of one throw, one that is left out has the lower bound, which no payout has.
    pub(super) payout: C,
    pub(super) length: C,
    /// The next value of all that is on the shelf of the state.
    pub(super) next: Vec<C>,
}

impl<C: Copy> Results<C> {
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

/// Also fits `store` to the programs, keeping the dice that it holds. `None` if the game is beyond
/// columns.
pub(super) fn compile(
    model: &Model,
    backend: Backend,
    assumptions: &Assumptions,
    store: &mut Store,
) -> Option<Compiled> {
    let circuit = &mut Circuit::default();
    let input =
        |(index, bounds): (usize, &Bounds)| circuit.input(Slot(shelf::STATE, index), bounds.width(), *bounds);
    let state: Vec<Wire> = assumptions.state.iter().enumerate().map(input).collect();
    let mut wiring = Wiring::new(&model.graph, state.clone());
    let (plans, bad_dice) = pools::wire(circuit, &mut wiring, &model.graph, &assumptions.reach)?;
    let mut results = match &model.rounds {
        None => one_throw(circuit, &mut wiring, model),
        Some(rounds) => {
            let left = circuit.input(rounds_left(assumptions), Width::I8, Bounds::new(0, i8::MAX.into()));
            let direct = transition(circuit, &mut wiring, model, rounds);
            let by_table =
                transitions::by_table(circuit, &wiring, model, rounds, &direct, backend.has_shuffles());
            let mut transition = by_table.unwrap_or(direct);
            transition.fault = circuit.max(transition.fault, bad_dice);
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

    let (mut needed_before, mut needed) = (Vec::new(), Vec::new());
    plans.iter().for_each(|plan| drop(plan.map(|wire| needed_before.push(wire))));
    results.map(|wire| needed.push(wire));
    let (before, rules);
    store.0.resize_with(shelf::DICE + plans.len(), Vec::new);
    (before, store.0[shelf::BEFORE]) = Program::new(circuit, &needed_before, shelf::BEFORE)?;
    (rules, store.0[shelf::RULES]) = Program::new(circuit, &needed, shelf::RULES)?;
    for (pool, (plan, reach)) in plans.iter().zip(&assumptions.reach).enumerate() {
        let dice = &mut store.0[shelf::DICE + pool];
        dice.retain(|die| die.width() == plan.width);
        dice.resize_with(dice.len().max(plan.most).max(reach.dice), || {
            LaneColumn::filled(plan.width, plan.faces.low)
        });
    }
    store.0[shelf::SIZES].resize_with(plans.len(), || LaneColumn::filled(Width::I16, 0));

    let plans = plans.iter().map(|plan| plan.map(|wire| before.slot(wire))).collect();
    let results = results.map(|wire| ResultColumn { slot: rules.slot(wire), bounds: circuit.bounds(wire) });
    Some(Compiled { before, plans, rules, results })
}

/// Its dice were checked when the game loaded.
fn one_throw(circuit: &mut Circuit, wiring: &mut Wiring, model: &Model) -> Results<Wire> {
    wiring.wire(circuit, model.given.into_iter().chain([model.payout]));
    let (zero, one) = (circuit.constant(0), circuit.constant(1));
    let ((payout, payout_fault), (is_kept, given_fault)) =
        (wiring.get(model.payout), model.given.map_or((one, zero), |id| wiring.get(id)));
    let payout_fault = circuit.min(payout_fault, is_kept);
    let payout = circuit.select_or(is_kept, payout, circuit.bounds(payout).low - 1);
    let fault = circuit.max(given_fault, payout_fault);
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
    let (mut next, faults): (Vec<Wire>, Vec<Wire>) = roots().map(|id| wiring.get(id)).unzip();
    let paid = next.remove(rounds.next.len());
    let mut after = Wiring::new(&model.graph, next.clone());
    after.wire(circuit, [rounds.until, rounds.final_payout]);
    let ((ends, until_fault), (last, final_fault)) =
        (after.get(rounds.until), after.get(rounds.final_payout));

    let (last, final_fault) = (circuit.select_or(ends, last, 0), circuit.min(ends, final_fault));
    let fault =
        faults.into_iter().chain([final_fault]).fold(until_fault, |any, fault| circuit.max(any, fault));
    for (next, &start) in next.iter_mut().zip(&rounds.start) {
        *next = restarted(circuit, ends, *next, start);
    }
    Transition { next, paid: circuit.add(paid, last), ends, fault }
}

fn restarted(circuit: &mut Circuit, ends: Wire, next: Wire, start: i64) -> Wire {
    let start = circuit.constant(start);
    circuit.select(ends, start, next)
}

/// As `Reader::throw`. A lane with no rounds `left` plays on, and nothing of it counts.
fn round(
    circuit: &mut Circuit,
    model: &Model,
    transition: Transition<Wire>,
    state: &[Wire],
    left: Wire,
) -> Results<Wire> {
    let Transition { mut next, paid, ends, fault } = transition;
    let payout = circuit.add(state[next.len()], paid);
    let length = circuit.add_constant(state[next.len() + 1], 1);
    let is_at_limit = circuit.compare_constant(Relation::AtLeast, length, MAX_ROUND as i64);
    let too_long = circuit.compare(Relation::Greater, is_at_limit, ends);
    let too_large = circuit.outside(payout, Bounds::new(-model.max_payout(), model.max_payout()));
    let fault = [too_long, too_large].into_iter().fold(fault, |any, fault| circuit.max(any, fault));

    let counts = circuit.min(ends, left);
    next.extend([payout, length].map(|total| restarted(circuit, ends, total, 0)));
    next.push(circuit.gate(Op::Subtract, &[left, counts], circuit.bounds(left)));
    Results { fault: circuit.min(fault, left), counts, payout, length, next }
}
