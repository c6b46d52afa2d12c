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
    } else if let Some((step, order)) = counted(chain, gain) {
        walk.counts(gain, step, &order, budget)?
    } else {
        walk.totals(gain, budget)?
    };
    Ok(Distribution::from_chances(totals, lost, scale))
}

/// If the total counts something, such as the turns of a race: what each adds, and the states in an order in
/// which the throws that add nothing lead onward.
fn counted(chain: &Chain, gain: Gain) -> Option<(i64, Vec<u32>)> {
    let goes_on = |edge: &&Edge| (edge.to as usize) < chain.states();
    let gains = || chain.edges.iter().filter(goes_on).map(gain);
    let step = gains().find(|&step| step != 0)?;
    if gains().all(|other| other == step) || gains().any(|other| other != 0 && other != step) {
        return None;
    }
    let order = chain.in_order(|_, edge| gain(edge) == 0);
    (order.len() == chain.states()).then_some((step, order))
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

    /// As [`totals`](Self::totals), with one pass over the states for each count in place of each throw.
    fn counts(
        &self,
        gain: Gain,
        step: i64,
        order: &[u32],
        budget: &mut Budget,
    ) -> Result<(Vec<(i128, f64)>, f64), Stop> {
        let (mut now, mut next) = (vec![0.0; order.len()], vec![0.0; order.len()]);
        let (mut ended, mut lost) = (BTreeMap::<i128, f64>::new(), 0.0);
        now[0] = self.start;
        for count in 0.. {
            let (mut playing, mut cost) = (0.0, 20 + order.len() as u64);
            for &state in order {
                let here = std::mem::take(&mut now[state as usize]);
                if here < NEGLIGIBLE {
                    lost += here;
                    continue;
                }
                for (edge, chance) in self.edges(state) {
                    cost += 4;
                    match (edge.to, gain(edge)) {
                        (END, last) => {
                            *ended.entry(count * i128::from(step) + i128::from(last)).or_default() +=
                                here * chance;
                            cost += LOOKUP;
                        }
                        (LOST, _) => lost += here * chance,
                        (LEFT_OUT, _) => {}
                        (to, 0) => now[to as usize] += here * chance,
                        (to, _) => {
                            next[to as usize] += here * chance;
                            playing += here * chance;
                        }
                    }
                }
            }
            if playing < UNFINISHED {
                lost += playing;
                break;
            }
            budget.spend(cost)?;
            budget.hold(product([ended.len(), 48]))?;
            std::mem::swap(&mut now, &mut next);
        }
        Ok((ended.into_iter().collect(), lost))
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

#[cfg(test)]
mod tests {
    use super::super::edges::PAY;
    use super::*;
    use crate::Progress;

    #[test]
    fn following_each_count_agrees_with_following_each_throw() {
        let edges = [(2, 0), (0, -3), (END, 5), (0, -3), (END, 0), (1, -3), (1, 0), (0, -3), (LEFT_OUT, 0)];
        let mut chain = Chain {
            edges: edges.map(|(to, pay)| Edge { to, weight: 0, pay }).into(),
            firsts: vec![0, 3, 6, 9],
            weights: vec![1u8.into()],
        };
        let (walk, progress) = (
            ChainWalk { chain: &chain, chances: vec![1.0 / 3.0; 9], throws: 0, start: 1.0 },
            Progress::new(),
        );
        let (budget, (step, order)) = (&mut Budget::new(1, &progress), counted(&chain, PAY).unwrap());
        let mut misses = BTreeMap::from_iter(walk.counts(PAY, step, &order, budget).unwrap().0);
        assert!(misses.len() > 40);
        for (total, chance) in walk.totals(PAY, budget).unwrap().0 {
            *misses.entry(total).or_default() -= chance;
        }
        assert!(misses.values().all(|miss| miss.abs() < 1e-14));

        // A loop that adds nothing has no such order.
        chain.edges[3].pay = 0;
        assert_eq!(counted(&chain, PAY), None);
    }
}
