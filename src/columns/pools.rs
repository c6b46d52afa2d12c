//! The dice of each pool in a circuit, and what the dealer must draw for them.

use super::circuit::{Circuit, Wire};
use super::column::{Bounds, Slot, Width, shelf};
use super::faces::{PoolWires, TicketWeights};
use super::groups::WireGroup;
use super::nodes::Wiring;
use super::op::Op;
use super::plan::{DrawPlan, PoolPlan};
use crate::model::faces::MAX_FACES;
use crate::model::{Dice, Graph, MAX_DICE, Modifier, Pool, Relation, Rethrow};
use crate::stream::{NARROW_OUTCOMES, second};

/// What explosions have been seen to make of a pool. The dealer raises it as it sees more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Reach {
    pub(super) dice: usize,
    pub(super) face: Option<Bounds>,
}

/// Wires the dice of every pool. Returns the dealer's plans, and the flag of impossible dice.
///
/// `None` for dice that only the readable stream can throw: those whose state changes how they are
/// grouped into draws or rethrown, and those that are kept or clamped before they are rethrown.
pub(super) fn wire(
    circuit: &mut Circuit,
    wiring: &mut Wiring,
    graph: &Graph,
    reach: &[Reach],
) -> Option<(Vec<PoolPlan<Wire>>, Wire)> {
    wiring.wire(circuit, graph.pools.iter().flat_map(Pool::operands));
    let mut table = WiredPools {
        circuit,
        graph,
        plans: Vec::new(),
        counts: Vec::new(),
        decks: vec![Vec::new(); reach.len()],
        faults: Vec::new(),
    };
    for (index, &reach) in reach.iter().enumerate() {
        let wires = table.pool(wiring, index, reach)?;
        wiring.pools.push(wires);
    }
    let WiredPools { plans, counts, faults, .. } = table;
    let all = circuit.sum(&counts);
    let too_many = circuit.compare_constant(Relation::Greater, all, MAX_DICE as i64);
    Some((plans, faults.into_iter().fold(too_many, |any, fault| circuit.max(any, fault))))
}

/// The pools so far.
struct WiredPools<'a> {
    circuit: &'a mut Circuit,
    graph: &'a Graph,
    plans: Vec<PoolPlan<Wire>>,
    counts: Vec<Wire>,
    /// For each deck, the choice that took each card.
    decks: Vec<Vec<Wire>>,
    faults: Vec<Wire>,
}

impl WiredPools<'_> {
    fn pool(&mut self, wiring: &Wiring, index: usize, reach: Reach) -> Option<PoolWires> {
        let pool = &self.graph.pools[index];
        let (count, count_fault) = wiring.get(pool.count);
        let allowed = Bounds::new(0, MAX_DICE as i64);
        self.faults.extend([count_fault, self.circuit.outside(count, allowed)]);
        let count = self.circuit.clamp(count, allowed);
        let most = self.circuit.bounds(count).high as usize;
        let mut shares_deck =
            (0..index).filter(|&other| pool.deck.is_some() && self.graph.pools[other].deck == pool.deck);
        if shares_deck.any(|other| self.circuit.fixed(self.counts[other]).is_none()) {
            return None;
        }
        self.counts.push(count);
        let taken = pool.deck.map_or(0, |deck| self.decks[deck].len());

        let is_fixed = most == 0 || pool.operands().skip(1).all(|id| self.graph.constant(id).is_some());
        let (mut dice, tickets, weights) = if is_fixed {
            let dice = Dice::one_pool(pool, most, |id| Ok(self.graph.constant(id).unwrap_or(0))).ok()?;
            let weights = if dice.cumulative.is_empty() {
                TicketWeights::Even
            } else {
                TicketWeights::Fixed(dice.clone())
            };
            (dice, None, weights)
        } else if most == 1 && taken == 0 && pool.steps.is_empty() {
            let (tickets, weights) = self.varying_tickets(wiring, pool, count)?;
            let sides = self.circuit.bounds(tickets).high as u32;
            (Dice { count: 1, lowest: pool.lowest, sides, ..Dice::default() }, Some(tickets), weights)
        } else {
            return None;
        };
        if dice.deck.is_some() && most > 0 {
            let left = (dice.tickets() as usize).checked_sub(taken)?;
            self.faults.push(self.circuit.compare_constant(Relation::Greater, count, left as i64));
            (dice.count, dice.taken) = (most.min(left), taken);
        }
        let count = self.circuit.clamp(count, Bounds::new(0, dice.count as i64));
        let plan = self.plan(&dice, count, tickets)?;
        let tickets = self.thrown(index, &dice, &plan, reach);
        // A later hand from a deck of changing size would need that size too.
        let is_shared =
            pool.deck.is_some() && self.graph.pools[index + 1..].iter().any(|other| other.deck == pool.deck);
        self.plans.push(plan);
        (is_fixed || !is_shared).then_some(PoolWires { tickets, weights })
    }

    /// The tickets of a lone die whose sides or weights read the state.
    fn varying_tickets(
        &mut self,
        wiring: &Wiring,
        pool: &Pool,
        count: Wire,
    ) -> Option<(Wire, TicketWeights)> {
        let circuit = &mut *self.circuit;
        let mut faults: Vec<Wire> = pool.operands().map(|id| wiring.get(id).1).collect();
        let (mut tickets, mut weights) = (wiring.get(pool.sides).0, TicketWeights::Even);
        if !pool.weights.is_empty() {
            let (mut sums, mut unit) =
                (vec![circuit.constant(0)], circuit.constant(i64::from(pool.deck.is_some())));
            for &weight in &pool.weights {
                faults.push(circuit.compare_constant(Relation::Less, wiring.get(weight).0, 0));
                let weight = circuit.clamp(wiring.get(weight).0, Bounds::new(0, i64::MAX));
                sums.push(circuit.add(sums[sums.len() - 1], weight));
                if circuit.fixed(unit) != Some(1) {
                    let bounds = circuit.joint_bounds(&[unit, weight]).join(Bounds::FLAG);
                    unit = circuit.gate(Op::Gcd, &[unit, weight], bounds);
                }
            }
            tickets = circuit.divide(sums.pop()?, unit);
            weights = TicketWeights::Varying(sums.split_off(1), unit);
        }
        let allowed = Bounds::new(1, MAX_FACES.into());
        faults.push(circuit.outside(tickets, allowed));
        self.faults.extend(faults.into_iter().map(|fault| circuit.min(fault, count)));
        let tickets = circuit.clamp(tickets, allowed);
        (circuit.bounds(tickets).high <= NARROW_OUTCOMES.into()).then_some((tickets, weights))
    }

    /// `dice` are as many as there can be. An absent die chooses among one ticket.
    fn plan(&mut self, dice: &Dice, count: Wire, tickets: Option<Wire>) -> Option<PoolPlan<Wire>> {
        let circuit = &mut *self.circuit;
        let mut draws = Vec::new();
        for draw in second::draws(dice) {
            let (mut outcomes, mut choices) = (circuit.constant(1), Vec::new());
            let width = if draw.mapping.width == 16 { Width::I16 } else { Width::I32 };
            for die in draw.dice.clone() {
                let all = tickets.unwrap_or_else(|| circuit.constant(second::choices(dice, die).into()));
                let is_present = circuit.compare_constant(Relation::Greater, count, die as i64);
                let choice = circuit.select_or(is_present, all, 1);
                let choice = circuit.convert(choice, width);
                outcomes = circuit.multiply(outcomes, choice);
                choices.push(choice);
            }
            // A threshold is below its number of outcomes, so that number finds every skipped draw.
            let threshold = match circuit.fixed(outcomes) {
                Some(outcomes) => circuit.constant((1 << draw.mapping.width) % outcomes),
                None => outcomes,
            };
            let threshold = (circuit.fixed(threshold) != Some(0)).then(|| circuit.convert(threshold, width));
            draws.push(DrawPlan { outcomes: circuit.convert(outcomes, width), threshold, choices, draw });
        }
        let rethrows = dice.steps.iter().map(|step| match step.modifier {
            Modifier::Rethrow(how, test) => Some((how, test, step.number)),
            _ => None,
        });
        let rethrows: Vec<_> = rethrows.collect::<Option<_>>()?;
        let faces = Bounds::new(dice.lowest, dice.lowest + dice.tickets() as i64 - 1);
        // Room for over a hundred explosions in one die.
        let room = if rethrows.iter().any(|(how, ..)| *how == Rethrow::Compound) { 127 } else { 1 };
        let width = Bounds::new(faces.low, faces.high * room + room / 2).width();
        let count = circuit.convert(count, Width::I16);
        Some(PoolPlan { count, most: dice.count, faces, width, draws, rethrows })
    }

    /// The dealer's columns, with cards put back in their places in the full deck.
    fn thrown(&mut self, index: usize, dice: &Dice, plan: &PoolPlan<Wire>, reach: Reach) -> WireGroup {
        let circuit = &mut *self.circuit;
        let most = plan.most.max(if plan.explodes() { reach.dice } else { 0 });
        let bounds = reach.face.map_or(plan.faces, |seen| seen.join(plan.faces));
        let mut members = Vec::new();
        for die in 0..most {
            let mut member = circuit.input(Slot(shelf::DICE + index, die), plan.width, bounds);
            if let (Some(deck), false) = (dice.deck, circuit.has_failed) {
                let choices = &mut self.decks[deck];
                choices.push(member);
                if choices.len() > 1 {
                    member =
                        circuit.gate(Op::Deal, &choices.iter().rev().copied().collect::<Vec<_>>(), bounds);
                }
            }
            members.push(member);
        }
        let sizes = Bounds::new(circuit.bounds(plan.count).low, most as i64);
        let size = if plan.explodes() {
            circuit.input(Slot(shelf::SIZES, index), Width::I16, sizes)
        } else {
            plan.count
        };
        WireGroup { members, size, order: None }
    }
}
