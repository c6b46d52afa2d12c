//! The dice of each pool in a circuit, and the jobs that the dealer must do for them.

use super::assumptions::{Assumptions, Check, Watched};
use super::choices::Decider;
use super::circuit::{Circuit, Wire};
use super::column::{Bounds, Width};
use super::groups::WireGroup;
use super::nodes::{PoolWires, Wiring};
use super::op::Op;
use super::plan::{Die, DrawPlan, Job, Rethrows, Source, Target};
use super::store::{Slot, shelf};
use crate::model::{
    Aspect, Dice, Graph, Id, MAX_DICE, Model, Modifier, Pool, Reads, Relation, Rethrow, Step,
};
use crate::stream::second::{self, DrawLayout, MAX_RETHROWS};
use crate::stream::{Mapping, WIDE_OUTCOMES};

/// Watching a count costs some compilations. It pays where the count can pass the first of these, or
/// the second in a game of many pools.
const WATCHED_COUNT: [i64; 2] = [8, 256];
const MANY_POOLS: usize = 64;
/// Three byte shuffles reach so many.
const FEW_OUTCOMES: i64 = 48;

/// What is worked out and checked before a job.
#[derive(Debug, Default)]
pub(super) struct Stage {
    pub(super) outputs: Vec<Wire>,
    /// In order: each may rely on those before it.
    pub(super) checks: Vec<Check>,
}

/// Wires the dice of every pool, and any choices. Returns the dealer's jobs, the stage before each, and the flag of
/// the lanes in which a choice could not be made.
pub(super) fn wire(
    circuit: &mut Circuit,
    wiring: &mut Wiring,
    (model, decider): (&Model, &Decider),
    assumptions: &Assumptions,
) -> (Vec<Job>, Vec<Stage>, Wire) {
    let graph = &*model.graph;
    let read = graph.needed_by(graph.pools.iter().flat_map(Pool::operands));
    wiring.wire_in_order(circuit, read.into_iter().filter(|&id| graph.reads[id] != Reads::Dice));
    let (used, (jobs, stages, stage)) = (circuit.constant(0), Default::default());
    let (decks, mut undecided) = (vec![(used, Vec::new()); graph.pools.len()], used);
    let mut pools = WiredPools { circuit, graph, assumptions, jobs, stages, stage, used, decks };
    let phases = match &model.choices {
        Some(choices) => choices.stages.clone(),
        None => vec![graph.order().expect("the language refuses a circle of pools")],
    };
    for (phase, order) in phases.into_iter().enumerate() {
        if let Some(choice) = phase.checked_sub(1) {
            let fault = decider.choose(pools.circuit, wiring, model, choice);
            undecided = pools.circuit.max(undecided, fault);
        }
        for (index, nodes) in order {
            wiring.wire_in_order(pools.circuit, nodes);
            wiring.pools[index] = Some(pools.pool(wiring, index));
        }
    }
    (pools.jobs, pools.stages, undecided)
}

/// The pools so far.
struct WiredPools<'a> {
    circuit: &'a mut Circuit,
    graph: &'a Graph,
    assumptions: &'a Assumptions,
    jobs: Vec<Job>,
    stages: Vec<Stage>,
    /// That of the next job.
    stage: Stage,
    /// How many dice they throw.
    used: Wire,
    /// For each deck, how many cards have left it, and the choice that took each.
    decks: Vec<(Wire, Vec<Wire>)>,
}

impl WiredPools<'_> {
    fn pool(&mut self, wiring: &Wiring, index: usize) -> PoolWires {
        let pool = &self.graph.pools[index];
        let (die, bad_die) = self.circuit.die(pool, &|id| wiring.get(id).0);
        let (count, choices, bad) = self.count(wiring, index, &die, bad_die);
        if self.graph.is_varying_chance(pool) {
            let most = self.circuit.bounds(die.tickets).high;
            let above = self.circuit.clamp(wiring.get(pool.weights[1]).0, Bounds::new(0, most));
            let width = if most <= i16::MAX.into() { Width::I16 } else { Width::I64 };
            let source = Source::Chance([above, die.tickets].map(|part| self.output(part, width)));
            return PoolWires { group: self.job(index, count, Bounds::FLAG, source, None), die: None, bad };
        }
        if let Some(group) = self.as_one_die(index, count, choices) {
            return PoolWires { group, die: None, bad };
        }
        let (count, source, choices) = self.source(index, count, choices);

        // The dealer gives the faces of a plain die. Of any other it gives tickets.
        let starts_low = matches!((pool.lowest, die.dice.sides), (0 | 1, _) | (-1, ..=128));
        let is_plain = pool.weights.is_empty() && pool.listed.is_empty() && starts_low;
        let lowest = if is_plain { pool.lowest } else { 0 };
        let tickets = self.circuit.bounds(if pool.deck.is_some() { die.tickets } else { choices }).high;
        let rethrowing =
            |steps: &[Step<Id>]| steps.iter().take_while(|step| step.modifier.rethrow().is_some()).count();
        let (first, mut steps) = pool.steps.split_at(if is_plain { rethrowing(&pool.steps) } else { 0 });
        let rethrows = self.rethrows(wiring, pool, &die, first, is_plain);
        let mut group = self.job(index, count, Bounds::new(lowest, lowest + tickets - 1), source, rethrows);
        if let Some(deck) = pool.deck {
            self.put_back(deck, &mut group, tickets);
        }
        if pool.faces.is_some() {
            return PoolWires { group, die: Some(die), bad };
        }
        if !is_plain {
            group = die.view(self.circuit, pool, Aspect::Attribute(0), &group);
        }
        while let [step, rest @ ..] = steps {
            if step.modifier.rethrow().is_none() {
                (group, steps) =
                    (self.circuit.modified(&group, step.modifier, wiring.get(step.number).0), rest);
                continue;
            }
            let (run, rest) = steps.split_at(rethrowing(steps));
            let members = self.circuit.in_a_row(&group);
            let last = die.dice.face_at(die.dice.sides - 1);
            let faces = self.circuit.joint_bounds(&members).join(Bounds::new(die.dice.face_at(0), last));
            self.stage.outputs.extend(&members);
            let rethrows = self.rethrows(wiring, pool, &die, run, is_plain);
            (group, steps) = (self.job(index, group.size, faces, Source::Copied(members), rethrows), rest);
        }
        PoolWires { group, die: None, bad }
    }

    /// Deals two small plain dice, such as 2d6, as the one outcome that they are drawn as. What the rules make of them
    /// is then often one look-up.
    fn as_one_die(&mut self, index: usize, count: Wire, choices: Wire) -> Option<WireGroup> {
        let (pool, dice, sides) =
            (&self.graph.pools[index], self.circuit.fixed(count)?, self.circuit.fixed(choices)?);
        let is_plain = pool.weights.is_empty()
            && pool.listed.is_empty()
            && pool.steps.is_empty()
            && pool.faces.is_none();
        let outcomes =
            sides.checked_mul(sides).filter(|&all| is_plain && dice == 2 && all <= FEW_OUTCOMES)?;
        let [one, choices] = [1, outcomes].map(|value| self.circuit.constant(value));
        let (one, source, _) = self.source(index, one, choices);
        let outcome = self.job(index, one, Bounds::new(0, outcomes - 1), source, None).members[0];
        let faces: [&dyn Fn(i64) -> i64; 2] =
            [&|it| pool.lowest + it / sides, &|it| pool.lowest + it % sides];
        Some(WireGroup::first(faces.map(|face| self.circuit.tabulate(outcome, face)).into(), count))
    }

    /// As `Used::take`: the number of dice, the choices of the first, and the flag of a bad pool.
    fn count(&mut self, wiring: &Wiring, index: usize, die: &Die, bad_die: Wire) -> (Wire, Wire, Wire) {
        let (pool, circuit) = (&self.graph.pools[index], &mut *self.circuit);
        let ((written, count_fault), all) = (wiring.get(pool.count), circuit.constant(MAX_DICE as i64));
        let count = circuit.clamp(written, Bounds::new(0, MAX_DICE as i64));
        let mut faults: Vec<Wire> = pool.operands().map(|id| wiring.get(id).1).chain([bad_die]).collect();
        faults.extend(
            pool.steps.iter().map(|&step| circuit.is_bad_step(pool, die, step, &|id| wiring.get(id).0)),
        );
        let mut choices = die.tickets;
        if let Some(deck) = pool.deck {
            let left = circuit.subtract(die.tickets, self.decks[deck].0);
            faults.push(circuit.compare(Relation::Greater, count, left));
            choices = circuit.clamp(left, Bounds::new(1, i64::MAX));
        }
        let (bad_dice, room) = (circuit.any(&faults), circuit.subtract(all, self.used));
        let faults = [
            count_fault,
            circuit.min(bad_dice, count),
            circuit.compare_constant(Relation::Less, written, 0),
            circuit.compare(Relation::Greater, written, room),
        ];
        let bad = circuit.any(&faults);
        let bad = self.watch(Watched::Bad, bad);
        let is_sound = self.circuit.not(bad);
        let mut count = self.circuit.select_or(is_sound, count, 0);
        let least_watched = WATCHED_COUNT[usize::from(self.graph.pools.len() > MANY_POOLS)];
        if self.graph.reads[pool.count] == Reads::Dice && self.circuit.bounds(count).high > least_watched {
            count = self.watch(Watched::Count(index), count);
        }
        self.used = self.circuit.add(self.used, count);
        (count, choices, bad)
    }

    /// The same value, within the bounds that it has been seen to keep.
    fn watch(&mut self, watched: Watched, wire: Wire) -> Wire {
        let (bounds, assumed) = (self.circuit.bounds(wire), self.assumptions.seen.get(&watched).copied());
        if bounds.size() == 1 || assumed.is_some_and(|assumed| assumed.holds(bounds)) {
            return wire;
        }
        self.stage.outputs.push(wire);
        self.stage.checks.push(Check { watched, wire, assumed });
        self.circuit.clamp(wire, assumed.unwrap_or(Bounds::only(bounds.low)))
    }

    /// A wire that the next job reads.
    fn output(&mut self, wire: Wire, width: Width) -> Wire {
        let wire = self.circuit.convert(wire, width);
        self.stage.outputs.push(wire);
        wire
    }

    /// How the dice are drawn. Their count and choices come back with the bounds that this relies on.
    fn source(&mut self, index: usize, mut count: Wire, mut choices: Wire) -> (Wire, Source, Wire) {
        let deck = self.graph.pools[index].deck;
        let most = |circuit: &Circuit, choices: Wire| {
            circuit.bounds(count).high.min(deck.map_or(i64::MAX, |_| circuit.bounds(choices).high))
        };
        if common_draws(most(self.circuit, choices), self.circuit.bounds(choices), deck).is_none() {
            choices = self.watch(Watched::Choices(index), choices);
        }
        let (most, bounds) = (most(self.circuit, choices), self.circuit.bounds(choices));
        count = self.circuit.clamp(count, Bounds::new(0, most));
        let source = match common_draws(most, bounds, deck) {
            Some(draws) => {
                let plan = |draw| self.draw(draw, count, choices, deck.is_some());
                Source::Alike(draws.into_iter().map(plan).collect())
            }
            None => {
                let slots = draws(most, bounds.high, deck).map_or(4 * most as usize, |draws| {
                    draws.iter().map(|draw| draw.mapping.width as usize / 16).sum()
                });
                Source::Unlike { choices: self.output(choices, Width::I64), is_deck: deck.is_some(), slots }
            }
        };
        (count, source, choices)
    }

    /// Dice that a lane does not have come last in their draw, so they change only which draws are skipped.
    fn draw(&mut self, draw: DrawLayout, count: Wire, first: Wire, is_deck: bool) -> DrawPlan {
        let width = if draw.mapping.width == 16 { Width::I16 } else { Width::I32 };
        let (mut choices, mut product) = (Vec::new(), self.circuit.constant(1));
        let (mut mappings, mut limit) = (vec![Mapping::new(1)], 0);
        for die in draw.dice.clone() {
            let circuit = &mut *self.circuit;
            let left = circuit.add_constant(first, if is_deck { -(die as i64) } else { 0 });
            let left = circuit.clamp(left, Bounds::new(1, i64::MAX));
            product = circuit.multiply(product, left);
            if let Some(outcomes) = circuit.fixed(product) {
                let mapping = Mapping::new(outcomes as u32);
                // Each further die multiplies what is left of the draw, and so its threshold.
                limit *= circuit.bounds(left).low;
                if die as i64 + 1 >= circuit.bounds(count).low.min(draw.dice.end as i64) {
                    limit = limit.max(mapping.threshold.into());
                }
                mappings.push(mapping);
            }
            choices.push(self.output(left, width));
        }
        let mut limit = self.circuit.constant(limit);
        if self.circuit.fixed(product).is_none() {
            // A threshold is below its number of outcomes.
            (limit, mappings) = (product, Vec::new());
        }
        let is_exact = self.circuit.fixed(limit) == Some(0);
        let suspects = (!is_exact).then(|| [product, limit].map(|wire| self.output(wire, width)));
        DrawPlan { draw, choices, suspects, mappings }
    }

    /// `steps` all throw dice again.
    fn rethrows(
        &mut self,
        wiring: &Wiring,
        pool: &Pool,
        die: &Die,
        steps: &[Step<Id>],
        is_plain: bool,
    ) -> Option<Rethrows> {
        let mut plan = |step: &Step<Id>| {
            let number = wiring.get(step.number).0;
            let target = match (step.modifier, self.circuit.fixed(number)) {
                (Modifier::Rethrow(_, Relation::Equal), Some(face)) => Target::Between(Bounds::only(face)),
                (Modifier::Rethrow(_, Relation::AtMost), Some(face)) => {
                    Target::Between(Bounds::new(i64::MIN, face))
                }
                (Modifier::Rethrow(_, Relation::AtLeast), Some(face)) => {
                    Target::Between(Bounds::new(face, i64::MAX))
                }
                (Modifier::Rethrow(_, test), _) => Target::Compared(test, self.output(number, Width::I64)),
                (_, list) => Target::Among(pool.targets[list? as usize].clone()),
            };
            Some((step.modifier.rethrow()?, target))
        };
        let steps: Vec<_> = steps.iter().filter_map(&mut plan).collect();
        steps.first()?;
        let weights = die.varying.iter().flat_map(|(sums, unit)| sums.iter().chain([unit]));
        self.stage.outputs.extend(weights.chain([&die.tickets]));
        let is_plain = is_plain && self.circuit.fixed(die.tickets).is_some();
        Some(Rethrows { die: die.clone(), is_plain, steps, most: MAX_RETHROWS / pool.steps.len() as u32 })
    }

    /// Ends the stage with a job, and returns the dice that the job leaves.
    fn job(
        &mut self,
        pool: usize,
        count: Wire,
        faces: Bounds,
        source: Source,
        rethrows: Option<Rethrows>,
    ) -> WireGroup {
        let index = self.jobs.len();
        let reach = self.assumptions.reach.get(index).copied().unwrap_or_default();
        let hows = || rethrows.iter().flat_map(|rethrows| &rethrows.steps).map(|&(how, _)| how);
        // Room for over a hundred explosions in one die.
        let room = if hows().any(|how| how == Rethrow::Compound) { 127 } else { 1 };
        let [low, high] = [faces.low, faces.high].map(|end| end.saturating_mul(room));
        let bounds = reach.face.map_or(faces, |seen| seen.join(faces));
        let width = Bounds::new(low, high.saturating_add(room / 2)).join(bounds).width();

        let (counts, count_in_full) = (self.circuit.bounds(count), self.output(count, Width::I16));
        let (most, circuit) = (counts.high as usize, &mut *self.circuit);
        let dice = 0..most.max(reach.dice);
        let size = match hows().any(Rethrow::adds_dice) {
            true => {
                circuit.input(Slot(shelf::SIZES, index), Width::I16, Bounds::new(counts.low, dice.end as i64))
            }
            false => count,
        };
        let members = dice.map(|die| circuit.input(Slot(shelf::DICE + index, die), width, bounds)).collect();
        let is_count_fixed = counts.size() == 1;
        self.jobs.push(Job {
            pool,
            count: count_in_full,
            most,
            is_count_fixed,
            faces,
            width,
            source,
            rethrows,
        });
        self.stages.push(std::mem::take(&mut self.stage));
        WireGroup::first(members, size)
    }

    /// Turns a hand's choices among the cards that are left into places in the full deck.
    fn put_back(&mut self, deck: usize, hand: &mut WireGroup, cards: i64) {
        let ((taken, earlier), circuit) = (&mut self.decks[deck], &mut *self.circuit);
        // No card is moved by one that a lane does not have, as if that had been past the last.
        let choices = circuit.padded(hand, cards);
        let start = earlier.len();
        for member in &mut hand.members {
            earlier.push(*member);
            if earlier.len() > 1 && !circuit.has_failed {
                let operands: Vec<Wire> = earlier.iter().rev().copied().collect();
                let place =
                    circuit.gate(Op::Deal, &operands, Bounds::new(0, cards.max(operands.len() as i64) - 1));
                *member = circuit.clamp(place, Bounds::new(0, cards - 1));
            }
        }
        earlier.splice(start.., choices);
        *taken = circuit.add(*taken, hand.size);
    }
}

/// The draws of so many dice, of which the first has these `choices`. `None` if they have 64 bits.
fn draws(count: i64, choices: i64, deck: Option<usize>) -> Option<Vec<DrawLayout>> {
    let dice = Dice { count: count as usize, sides: choices as u32, deck, ..Dice::default() };
    (choices as u64 <= WIDE_OUTCOMES || count == 0).then(|| second::draws(&dice).collect())
}

/// The draws of the `most` dice, if they are parted alike whatever the `choices` of the first.
fn common_draws(most: i64, choices: Bounds, deck: Option<usize>) -> Option<Vec<DrawLayout>> {
    let widest = draws(most, choices.high, deck)?;
    // Fewer choices can only make longer draws.
    let is_parted_alike = || {
        (deck.is_none() || choices.low >= most)
            && draws(most, choices.low, deck).is_some_and(|fewest| {
                fewest.iter().map(|draw| &draw.dice).eq(widest.iter().map(|draw| &draw.dice))
            })
    };
    let is_narrow = widest.iter().all(|draw| draw.mapping.width == 16);
    (choices.size() == 1 || (is_narrow && (widest.len() <= 1 || is_parted_alike()))).then_some(widest)
}
