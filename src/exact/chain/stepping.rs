//! Histograms that have no end, by following a round throw by throw in floats.

use std::collections::BTreeMap;

use num_integer::Integer;

use super::edges::{Chain, END, Edge, Gain, LEFT_OUT, LOST};
use crate::exact::budget::{Budget, Footprint, LOOKUP, Stop, product};
use crate::exact::stretch::{Move, Stretch, gather};
use crate::exact::weight::{Weight, Wide};
use crate::stats::{Distribution, MAX_ROWS};

/// The round is followed until it has ended with all but this chance.
const UNFINISHED: f64 = 1e-14;
/// A state and total with a smaller chance are let go.
pub(super) const NEGLIGIBLE: f64 = 1e-21;

/// The distribution of the sum of `gain`. It is known to take about `throws` throws or more, and
/// that a round counts with the chance `kept`.
pub(super) fn follow(
    chain: &Chain,
    gain: Gain,
    (throws, kept): (u64, f64),
    scale: i64,
    budget: &mut Budget,
) -> Result<Distribution, Stop> {
    budget.spend(20 * chain.edges.len() as u64)?;
    let weights: Vec<Wide> = chain.weights.iter().map(Wide::from_big).collect();
    let mut chances = Vec::with_capacity(chain.edges.len());
    for state in 0..chain.states() {
        let own = || chain.edges(state).iter().map(|edge| &weights[edge.weight as usize]);
        let total = Wide::total(own());
        chances.extend(own().map(|weight| weight.over(&total).to_float()));
    }
    let walk = ChainWalk { chain, chances, throws, start: 1.0 / kept };
    let each = gain(&chain.edges[0]);
    let (totals, lost) = if chain.edges.iter().all(|edge| gain(edge) == each) {
        let (lengths, lost) = walk.lengths(budget)?;
        ((1..).map(|length| length * i128::from(each)).zip(lengths).collect(), lost)
    } else {
        walk.totals(gain, budget)?
    };
    Ok(Distribution::from_chances(totals, lost, scale))
}

struct ChainWalk<'a> {
    chain: &'a Chain,
    /// Of each edge.
    chances: Vec<f64>,
    throws: u64,
    /// With this much at the start, the rounds that count add up to 1.
    start: f64,
}

impl ChainWalk<'_> {
    fn edges(&self, state: u32) -> impl Iterator<Item = (&Edge, f64)> {
        let chances = &self.chances[self.chain.firsts[state as usize] as usize..];
        self.chain.edges(state as usize).iter().zip(chances.iter().copied())
    }

    /// Gives up if the throws to come cannot be afforded at half the cost of this one.
    fn look_ahead(&self, throw: u64, cost: u64, budget: &Budget) -> Result<(), Stop> {
        budget.foresee(cost.saturating_mul(self.throws.saturating_sub(throw)) / 2)
    }

    /// The chance of ending on each throw, and the chance that is lost.
    fn lengths(&self, budget: &mut Budget) -> Result<(Vec<f64>, f64), Stop> {
        let (mut now, mut next, mut reached) =
            (vec![(0, self.start)], vec![0.0; self.chain.states()], Vec::new());
        let (mut lengths, mut lost) = (Vec::new(), 0.0);
        loop {
            let (mut ended, mut cost) = (0.0, 20);
            for (state, here) in now.drain(..) {
                for (edge, chance) in self.edges(state) {
                    cost += 4;
                    match next.get_mut(edge.to as usize) {
                        Some(there) => {
                            reached.extend((*there == 0.0).then_some(edge.to));
                            *there += here * chance;
                        }
                        None if edge.to == END => ended += here * chance,
                        None if edge.to == LEFT_OUT => {}
                        None => lost += here * chance,
                    }
                }
            }
            lengths.push(ended);
            let mut playing = 0.0;
            for state in reached.drain(..) {
                match std::mem::take(&mut next[state as usize]) {
                    chance if chance < NEGLIGIBLE => lost += chance,
                    chance => {
                        now.push((state, chance));
                        playing += chance;
                    }
                }
            }
            if playing < UNFINISHED {
                return Ok((lengths, lost + playing));
            }
            if self.throws.max(lengths.len() as u64) >= MAX_ROWS as u64 {
                return Err(Stop::Exhausted);
            }
            budget.spend(cost)?;
            self.look_ahead(lengths.len() as u64, cost, budget)?;
        }
    }

    fn totals(&self, gain: Gain, budget: &mut Budget) -> Result<(Vec<(i128, f64)>, f64), Stop> {
        let spacing = self.chain.edges.iter().fold(0, |spacing, edge| gain(edge).gcd(&spacing)).max(1);
        let (mut now, mut ended, mut lost) =
            (vec![(0, vec![Stretch { start: 0, chances: vec![self.start] }])], Vec::<Stretch>::new(), 0.0);
        for throw in 0.. {
            let before = budget.spent();
            let mut moves: BTreeMap<u32, Vec<Move>> = BTreeMap::new();
            moves.insert(END, ended.iter().map(|stretch| stretch.moved(0, 1.0)).collect());
            let mut count = 0;
            for (state, stretches) in &now {
                for (edge, chance) in self.edges(*state).filter(|(edge, _)| edge.to != LEFT_OUT) {
                    let step = (gain(edge) / spacing).into();
                    moves
                        .entry(edge.to)
                        .or_default()
                        .extend(stretches.iter().map(|stretch| stretch.moved(step, chance)));
                    count += stretches.len();
                    budget.spend(LOOKUP)?;
                }
                budget.hold(product([count, Move::BYTES]))?;
            }
            let (mut next, mut next_ended, mut playing, mut points) = (Vec::new(), Vec::new(), 0.0, 0);
            for (state, mut moves) in moves {
                let stretches = gather(&mut moves, NEGLIGIBLE, &mut lost, budget)?;
                let chance: f64 = stretches.iter().flat_map(|stretch| &stretch.chances).sum();
                let length: usize = stretches.iter().map(|stretch| stretch.chances.len() + 8).sum();
                points += length;
                budget.spend(4 * LOOKUP + 2 * length as u64)?;
                budget.hold(product([points, 8]))?;
                match state {
                    END => next_ended = stretches,
                    LOST => lost += chance,
                    _ if stretches.is_empty() => {}
                    _ => {
                        playing += chance;
                        next.push((state, stretches));
                    }
                }
            }
            (now, ended) = (next, next_ended);
            if playing < UNFINISHED {
                lost += playing;
                break;
            }
            self.look_ahead(throw, budget.spent() - before, budget)?;
        }
        let points = ended.iter().flat_map(Stretch::points);
        Ok((points.map(|(point, chance)| (point * i128::from(spacing), chance)).collect(), lost))
    }
}
