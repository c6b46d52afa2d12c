//! Rounds with a deadline, such as the longest streak in 200 flips, followed throw by throw.
//!
//! Their chain has each state once for every number of throws. Here the [`Clock`] is left out of the states, so
//! that their moves are worked out once, and again only when the rules read something else from it. Only the
//! weights of one throw are held, all over one denominator.

use std::mem::take;
use std::ops::Range;

use foldhash::HashMap;
use num_bigint::BigInt;

use super::clock::Clock;
use super::figures::rule_odds;
use super::law::{Totals, law_of};
use super::mover::Mover;
use super::number::Number;
use crate::exact::budget::{Budget, Footprint, LOOKUP, Stop, product};
use crate::exact::depth::Depth;
use crate::exact::rows::Rows;
use crate::exact::solution::{RuleOdds, Solution};
use crate::exact::weight::{Count, Weight, Wide};
use crate::model::{Model, Rounds};
use crate::stats::Figure;

/// Gives up on whatever the chain does better: faults, explosions, and payments on the way that the state does
/// not tell.
pub(super) fn solve(model: &Model, rounds: &Rounds, budget: &mut Budget) -> Result<Solution, Stop> {
    let clock = Clock::of(model, rounds).ok_or(Stop::Exhausted)?;
    let changes = clock.changes(model, rounds, budget)?;
    let mut mover = Mover::new(model, Depth::first(), budget)?;
    if mover.has_explosions() {
        return Err(Stop::Exhausted);
    }
    let course = Course { rounds, clock, changes };
    let solved = match budget.attempt(2, |budget| Walk::<BigInt>::solve(&course, &mut mover, budget))? {
        Some(solved) => solved,
        None => Walk::<Wide>::solve(&course, &mut mover, budget)?,
    };
    solved.ok_or(Stop::Exhausted)
}

struct Course<'a> {
    rounds: &'a Rounds,
    clock: Clock,
    /// As [`Clock::changes`].
    changes: Vec<bool>,
}

/// What comes of being in a state. An ending holds for one throw alone, since it may read the counters.
#[derive(Clone, Default)]
enum Sequel {
    #[default]
    Unknown,
    /// With this payment.
    End(i64),
    LeftOut,
    /// Its places in `edges`, where the first stands for the whole throw, and its row of `visits`.
    Throw(Range<u32>, u32),
}

impl Footprint for Sequel {
    const BYTES: usize = 80;
}

/// A state, by its row, with what was paid on the way there and its weight.
#[derive(Clone, Default)]
struct Arrival<N> {
    row: u32,
    paid: i64,
    weight: N,
}

/// A weight that is gathered over many throws. It keeps the denominator of the last that added to it.
#[derive(Clone, Default)]
struct Gathered<N> {
    throws: usize,
    weight: N,
}

impl<N: Number> Gathered<N> {
    /// Adds a weight of the throw that follows all those of `growths`.
    fn add(&mut self, weight: &N, growths: &[N], budget: &mut Budget) -> Result<(), Stop> {
        if !self.weight.is_nothing() {
            for growth in &growths[self.throws..] {
                budget.spend(self.weight.steps(growth))?;
                self.weight = self.weight.by(growth);
            }
        }
        self.throws = growths.len();
        self.weight.gain(weight);
        Ok(())
    }
}

struct Walk<'a, 'm, N> {
    course: &'a Course<'a>,
    mover: &'a mut Mover<'m>,
    /// With the counters as they start.
    states: Rows<Sequel>,
    edges: Vec<Arrival<N>>,
    /// For each of the rules' circumstances, a state that has them.
    circumstances: Rows<Vec<i64>>,
    /// The weight of being in each of those, over all throws.
    visits: Vec<Gathered<N>>,
    /// The weight of ending with each payout, and after each number of throws.
    ends: [HashMap<i128, Gathered<N>>; 2],
    /// By what each throw so far has multiplied the denominator.
    growths: Vec<N>,
}

impl<'a, 'm, N: Number> Walk<'a, 'm, N> {
    /// `None` if no more effort would help.
    fn solve(
        course: &'a Course,
        mover: &'a mut Mover<'m>,
        budget: &mut Budget,
    ) -> Result<Option<Solution>, Stop> {
        let start = &course.rounds.start;
        let (states, circumstances) = (Rows::new(start.len()), Rows::new(mover.circumstances().len()));
        let (edges, visits, ends, growths) = Default::default();
        let mut walk = Self { course, mover, states, edges, circumstances, visits, ends, growths };
        let mut playing = vec![Arrival { row: walk.states.row(start) as u32, paid: 0, weight: N::whole(1) }];
        let mut next = Vec::new();
        for (throws, &has_changed) in course.changes.iter().enumerate() {
            // A round does not end at its start, though it may on coming back there.
            if has_changed || throws == 1 {
                budget.spend(walk.states.len() as u64)?;
                walk.states.values.fill(Sequel::Unknown);
                walk.edges.clear();
            }
            for arrival in &playing {
                if !walk.learn(arrival.row as usize, throws, budget)? {
                    return Ok(None);
                }
            }
            let before = budget.spent();
            if !walk.throw(&mut playing, &mut next, budget)? {
                return Ok(None);
            } else if playing.is_empty() {
                return walk.solution(budget);
            }
            let to_come = (course.changes.len() - throws).saturating_sub(3) as u64;
            budget.foresee((budget.spent() - before).saturating_mul(to_come) / 2)?;
        }
        Ok(None)
    }

    /// Works out the sequel of a state, unless it is known. `false` if it has a fault.
    fn learn(&mut self, row: usize, throws: usize, budget: &mut Budget) -> Result<bool, Stop> {
        if !matches!(self.states.values[row], Sequel::Unknown) {
            return Ok(true);
        }
        let (Course { rounds, clock, .. }, mut state) = (self.course, self.states.key(row).to_vec());
        clock.set(&mut state, rounds, throws);
        let evaluator = &mut self.mover.throw.evaluator;
        budget.spend(2 * LOOKUP + 8 * evaluator.state_nodes() as u64)?;
        evaluator.set_state(&state);
        self.states.values[row] = match if throws == 0 { Ok(None) } else { evaluator.ending(rounds) } {
            Err(_) => return Ok(false),
            Ok(Some(_)) if evaluator.keeps(rounds) == Ok(false) => Sequel::LeftOut,
            Ok(Some(pay)) => Sequel::End(pay),
            Ok(None) => {
                let Ok(moves) = self.mover.moves(&state, budget)? else { return Ok(false) };
                let mut weights = Vec::from_iter(moves.iter().map(|(_, _, weight)| weight.clone()));
                Count::reduce(&mut weights);
                let (first, mut key) = (self.edges.len() as u32, state.clone());
                let whole = N::count(&Count::total(&weights).to_big());
                self.edges.push(Arrival { weight: whole, ..Arrival::default() });
                for ((paid, next, _), weight) in moves.iter().zip(&weights) {
                    key.copy_from_slice(next);
                    clock.set(&mut key, rounds, 0);
                    let (row, weight) = (self.states.row(&key) as u32, N::count(&weight.to_big()));
                    self.edges.push(Arrival { row, paid, weight });
                }
                let each = 16 + self.edges[first as usize].weight.bytes();
                budget.hold(self.states.bytes() + self.edges.len() as u64 * each)?;
                let alike = self.circumstances.row(&self.mover.circumstances());
                self.circumstances.values[alike] = state;
                Sequel::Throw(first..self.edges.len() as u32, alike as u32)
            }
        };
        Ok(true)
    }

    /// Notes the rounds that end and where the others are, and returns a multiple of the weight of each one's throw.
    fn gather(&mut self, playing: &[Arrival<N>], budget: &mut Budget) -> Result<N, Stop> {
        let mut growth = N::whole(1);
        self.visits.resize(self.circumstances.len(), Gathered::default());
        for Arrival { row, paid, weight } in playing {
            match self.states.values[*row as usize] {
                Sequel::End(last) => {
                    budget.spend(2 * (LOOKUP + weight.steps(&growth)))?;
                    let totals = [i128::from(*paid) + i128::from(last), self.growths.len() as i128];
                    for (ends, total) in self.ends.iter_mut().zip(totals) {
                        ends.entry(total).or_default().add(weight, &self.growths, budget)?;
                    }
                }
                Sequel::Throw(ref edges, alike) => {
                    let whole = &self.edges[edges.start as usize].weight;
                    if *whole != growth {
                        growth = growth.common_multiple(whole, budget)?;
                    }
                    self.visits[alike as usize].add(weight, &self.growths, budget)?;
                }
                Sequel::LeftOut | Sequel::Unknown => {}
            }
        }
        Ok(growth)
    }

    /// Takes the rounds that are `playing` one throw on. `next` has room for each state, and is left blank.
    /// `false` if a state is reached with two totals.
    fn throw(
        &mut self,
        playing: &mut Vec<Arrival<N>>,
        next: &mut Vec<Arrival<N>>,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let growth = self.gather(playing, budget)?;
        next.resize(self.states.len(), Arrival::default());
        let (mut reached, mut bytes, mut room) = (Vec::new(), 0, N::default());
        for Arrival { row, paid, mut weight } in playing.drain(..) {
            let Sequel::Throw(Range { start, end }, _) = self.states.values[row as usize] else {
                self.states.values[row as usize] = Sequel::Unknown;
                continue;
            };
            let (whole, edges) =
                (&self.edges[start as usize].weight, &self.edges[start as usize + 1..end as usize]);
            if *whole != growth {
                weight = weight.by(&growth.per(whole));
            }
            budget.spend(u64::from(end - start) * weight.steps(&growth))?;
            bytes = weight.bytes();
            for edge in edges {
                let (there, Some(paid)) = (&mut next[edge.row as usize], paid.checked_add(edge.paid)) else {
                    return Ok(false);
                };
                if there.weight.is_nothing() {
                    (there.row, there.paid) = (edge.row, paid);
                    reached.push(edge.row);
                } else if there.paid != paid {
                    return Ok(false);
                }
                there.weight.gain_product(&weight, &edge.weight, &mut room);
            }
        }
        reached.into_iter().for_each(|row| playing.push(take(&mut next[row as usize])));
        let sums = self.ends[0].len() + self.ends[1].len() + self.visits.len();
        budget.hold(product([playing.len() + sums, bytes as usize + 8 * self.course.rounds.start.len()]))?;
        self.growths.push(growth);
        Ok(true)
    }

    /// Brings all that was gathered over the last denominator, and returns that.
    fn common_denominator(&mut self, budget: &mut Budget) -> Result<N, Stop> {
        let mut by_throws = Vec::from_iter(self.growths.iter().map(|_| Vec::new()));
        let [payouts, lengths] = &mut self.ends;
        for sum in self.visits.iter_mut().chain(payouts.values_mut()).chain(lengths.values_mut()) {
            by_throws[sum.throws].push(&mut sum.weight);
        }
        let mut later = N::whole(1);
        for (weights, growth) in by_throws.into_iter().zip(&self.growths).rev() {
            later = later.by(growth);
            for weight in weights {
                budget.spend(weight.steps(&later))?;
                *weight = weight.by(&later);
            }
        }
        Ok(later)
    }

    fn solution(mut self, budget: &mut Budget) -> Result<Option<Solution>, Stop> {
        let (model, unit) = (self.mover.model(), self.common_denominator(budget)?);
        let weights =
            |ends: HashMap<i128, Gathered<N>>| ends.into_iter().map(|(total, sum)| (total, sum.weight));
        let [payouts, lengths]: [Totals<N>; 2] = self.ends.map(|ends| weights(ends).collect());
        let mut kept = N::default();
        // In order, so that floats add up the same every time.
        (0..self.growths.len() as i128)
            .filter_map(|throws| lengths.get(&throws))
            .for_each(|ended| kept.gain(ended));
        if kept.is_nothing() {
            return Ok(None);
        }
        let visits = Vec::from_iter(self.visits.into_iter().map(|sum| sum.weight));
        let states = Vec::from_iter(self.circumstances.values.iter().map(Vec::as_slice));
        let rules = match self.course.rounds.given {
            // What a rule does in a state does not tell whether the round will count.
            Some(_) => vec![RuleOdds::default(); model.rules.len()],
            None => rule_odds(model, (&visits, &unit), budget, &mut |budget, add| {
                self.mover.weigh_rules(&states, budget, add)
            })?,
        };
        Ok(Some(Solution {
            lengths: Some(law_of(lengths, &unit, 1, budget)?),
            p_given: self.course.rounds.given.map(|_| Figure::new(kept.ratio_to(&unit), N::IS_EXACT)),
            ..Solution::new(law_of(payouts, &unit, model.scale, budget)?, rules)
        }))
    }
}
