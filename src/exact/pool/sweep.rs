//! The walk over the faces.
//!
//! A state is the readers' gauges, then 16-bit counters of dice. The figure with the widest range
//! stays outside it: each state has a series of weights, one for each value of that figure. So
//! `50d100kh25` has 25 states and not 30,000, and the work is arithmetic and not hashing.

use std::ops::{Range, RangeInclusive};

use super::mixture::Mixture;
use super::schedule::{FaceTurn, FaceWeights, Schedule};
use super::states::{SweepStates, Trimmer};
use super::survey::survey;
use super::ways::{Ways, power};
use super::{Hand, NO_SUCH_DIE, PoolGroup, PoolReader, gauge};
use crate::exact::budget::{Budget, LOOKUP, Stop, product};
use crate::exact::depth::Depth;
use crate::exact::rows::Rows;
use crate::exact::weight::{Weight, WeightSeries};

/// A pool in floats is trimmed if its dice squared, times its turns, come to more.
const SMALL_POOL: u64 = 200_000;

pub(super) struct FaceSweep<'a, W> {
    pub(super) hands: &'a [Hand<'a>],
    pub(super) readers: &'a [PoolReader<'a>],
    pub(super) schedule: Schedule,
    pub(super) weights: FaceWeights<W>,
    /// Where each reader's gauges lie in a state.
    pub(super) gauges: Vec<Range<usize>>,
    pub(super) gauge_words: usize,
    /// The reader whose figure is outside the states, and the spacing of its values.
    pub(super) outside: Option<(usize, i64)>,
}

pub(super) fn solve<W: Weight>(
    hands: &[Hand],
    mixtures: &[Mixture<W>],
    readers: &[PoolReader],
    depth: &mut Depth,
    budget: &mut Budget,
) -> Result<Rows<W>, Stop> {
    let sweep = FaceSweep::new(hands, mixtures, readers, budget)?;
    let dice = mixtures.iter().map(Mixture::most_dice).sum();
    let states = sweep.first_states(mixtures, budget)?;
    let is_large = product([dice, dice, sweep.schedule.turns.len()]) > SMALL_POOL;
    let trims = W::IS_APPROXIMATE && is_large && hands.iter().all(|hand| hand.dice.deck.is_none());
    // Millions of states may go.
    let mut trimmer = trims.then(|| Trimmer {
        whole: sweep.whole(&states),
        negligible: depth.negligible * 1e-6,
        lost: 0.0,
    });
    let settled = sweep.walk(states, &mut trimmer, budget)?;
    depth.trim(trimmer.map_or(0.0, |trimmer| trimmer.lost));
    sweep.figures(settled, budget)
}

impl<'a, W: Weight> FaceSweep<'a, W> {
    pub(super) fn new(
        hands: &'a [Hand],
        mixtures: &[Mixture<W>],
        readers: &'a [PoolReader],
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let sizes: Vec<usize> = mixtures.iter().map(Mixture::most_dice).collect();
        if sizes.iter().sum::<usize>() > gauge::MAX_COUNTED {
            return Err(Stop::Exhausted);
        }
        let (schedule, weights) = Schedule::weighed(hands, mixtures, &sizes, readers, budget)?;
        let outside = survey(hands, &sizes, readers, &schedule, budget)?;
        let (mut gauges, mut gauge_words) = (Vec::new(), 0);
        for reader in readers {
            let start = gauge_words;
            gauge_words += gauge::WORDS * reader.groups.len();
            gauges.push(start..gauge_words);
        }
        Ok(Self { hands, readers, schedule, weights, gauges, gauge_words, outside })
    }

    pub(super) fn width(&self) -> usize {
        self.gauge_words + self.schedule.counters.div_ceil(4)
    }

    /// For each batch, the dice of a state that have no face yet.
    fn remaining<'s>(&self, state: &'s [i64]) -> &'s [u16] {
        &bytemuck::cast_slice(&state[self.gauge_words..])[..self.schedule.batches.len()]
    }

    /// What all throws weigh, given the first states, if there are no cards.
    fn whole(&self, states: &SweepStates<W>) -> W {
        let mut whole = W::default();
        for (state, series) in states.rows.iter() {
            let batches = self.weights.totals.iter().zip(self.remaining(state));
            let ways = batches.fold(W::of(1), |ways, (total, &dice)| ways.times(&total.power(dice.into())));
            whole.add_product(&ways, &series.weights[0]);
        }
        whole
    }

    /// One state for each way of taking a case from every hand.
    pub(super) fn first_states(
        &self,
        mixtures: &[Mixture<W>],
        budget: &mut Budget,
    ) -> Result<SweepStates<W>, Stop> {
        let mut states = SweepStates::new(self.width());
        let cases =
            mixtures.iter().fold(1u64, |cases, mixture| cases.saturating_mul(mixture.cases.len() as u64));
        let cost = product([LOOKUP as usize, 4 * self.readers.len() + mixtures.len()]);
        budget.foresee(cases.saturating_mul(cost))?;
        for mut case in 0..cases {
            budget.spend(cost)?;
            let (mut counts, mut sizes, mut weight) = (Vec::new(), Vec::new(), W::of(1));
            for Mixture { cases, .. } in mixtures {
                let row = (case % cases.len() as u64) as usize;
                case /= cases.len() as u64;
                counts.extend(cases.key(row).iter().map(|&count| count as u16));
                sizes.push(cases.key(row).iter().sum::<i64>() as usize);
                weight = weight.times(&cases.values[row]);
            }
            let mut state = vec![0; self.width()];
            for (reader, words) in self.readers.iter().zip(&self.gauges) {
                let size = |group: &PoolGroup| group.lane.hands.iter().map(|&hand| sizes[hand]).sum();
                let sizes: Vec<usize> = reader.groups.iter().map(size).collect();
                reader.start(&mut state[words.clone()], &sizes, self.schedule.is_ascending);
            }
            bytemuck::cast_slice_mut(&mut state[self.gauge_words..])[..counts.len()].copy_from_slice(&counts);
            states.add(&state, &WeightSeries::one(), 0, &weight, budget)?;
        }
        Ok(states)
    }

    /// Takes every turn, and returns the states in which all figures are known, without their counters.
    fn walk(
        &self,
        mut states: SweepStates<W>,
        trimmer: &mut Option<Trimmer<W>>,
        budget: &mut Budget,
    ) -> Result<SweepStates<W>, Stop> {
        let turns = &self.schedule.turns;
        let mut later: Vec<(W, u64)> = self.weights.totals.iter().map(|total| (total.clone(), 0)).collect();
        turns.iter().for_each(|turn| later[turn.batch].1 += turn.copies);
        let mut settled = SweepStates::new(self.gauge_words);
        let mut scratch = [vec![0; self.width()], vec![0; self.width()]];
        for (number, (turn, [weight, rest])) in turns.iter().zip(&self.weights.turns).enumerate() {
            later[turn.batch] = (rest.clone(), turn.later_copies);
            let mut ways = Ways::new(self.hands, &self.schedule, (turn, weight), &later);
            let (mut next, before, count) =
                (SweepStates::new(self.width()), budget.spent(), states.rows.len());
            budget.spend(10 * LOOKUP)?;
            for row in 0..count {
                let series = std::mem::take(&mut states.rows.values[row]);
                if series.is_empty() {
                    continue;
                }
                let from = (states.rows.key(row), &series);
                self.deal(from, &mut ways, [&mut next, &mut settled], &mut scratch, trimmer, budget)?;
                // States seldom grow fewer, so a third of the present pace is a safe guess.
                if row >= count / 16 {
                    let to_come = product([count, turns.len() - number]) - row as u64 - 1;
                    budget.foresee(
                        ((budget.spent() - before) / (row as u64 + 1)).saturating_mul(to_come) / 3,
                    )?;
                }
            }
            if let Some(trimmer) = trimmer {
                for row in 0..next.rows.len() {
                    let to_come = ways.finish(W::of(1), self.remaining(next.rows.key(row)), 0, budget)?;
                    next.rows.values[row].trim(|weight| trimmer.drops(&weight.times(&to_come)));
                }
            }
            states = next;
        }
        for (state, series) in states.rows.iter().filter(|(_, series)| !series.is_empty()) {
            settled.add(&state[..self.gauge_words], series, 0, &W::of(1), budget)?;
        }
        Ok(settled)
    }

    /// The dice or the copies of a card that a turn chooses among, and how many it may take. It `is_last` if its
    /// batch has no later faces.
    #[inline]
    pub(super) fn choices(
        &self,
        turn: &FaceTurn,
        state: &[i64],
        is_last: bool,
    ) -> (u64, RangeInclusive<u16>) {
        let counters: &[u16] = bytemuck::cast_slice(&state[self.gauge_words..]);
        let remaining = counters[turn.batch];
        if self.hands[self.schedule.batches[turn.batch].hand].dice.deck.is_none() {
            return (remaining.into(), if is_last { remaining } else { 0 }..=remaining);
        }
        let among = turn.copies - u64::from(counters[self.schedule.batches.len()]);
        (
            among,
            u64::from(remaining).saturating_sub(turn.later_copies) as u16
                ..=among.min(remaining.into()) as u16,
        )
    }

    /// Takes one state through one turn, in every way.
    fn deal(
        &self,
        (state, series): (&[i64], &WeightSeries<W>),
        ways: &mut Ways<W>,
        [next, settled]: [&mut SweepStates<W>; 2],
        [after, after_all]: &mut [Vec<i64>; 2],
        trimmer: &mut Option<Trimmer<W>>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let (turn, batches) = (ways.turn, self.schedule.batches.len());
        let is_deck = self.hands[self.schedule.batches[turn.batch].hand].dice.deck.is_some();
        let remaining = self.remaining(state)[turn.batch];
        let (among, counts) = self.choices(turn, state, ways.rest().is_zero());
        let is_forced = !is_deck && *counts.start() == remaining;
        let mut shift_of_all = None;
        let (here, mut is_past_peak) = (trimmer.as_ref().map(|_| W::total(&series.weights)), false);
        for count in counts {
            let shift = self.advance(turn, state, count, after);
            budget.spend(8 * turn.feeds.len() as u64)?;
            let (gauges, counters) = after.split_at_mut(self.gauge_words);
            let counters: &mut [u16] = bytemuck::cast_slice_mut(counters);
            let is_settled = gauge::is_settled(gauges);
            if is_settled && !is_deck && !is_forced && count > 0 && turn.is_direct() {
                // If all the dice would give the same figures as these, so does any number between.
                let all =
                    *shift_of_all.get_or_insert_with(|| self.advance(turn, state, remaining, after_all));
                if all == shift && after_all[..self.gauge_words] == *gauges {
                    counters[turn.batch] = 0;
                    let tail = ways.at_least(remaining, count, budget)?;
                    let weight = ways.finish(tail, &counters[..batches], 0, budget)?;
                    return settled.add(gauges, series, shift, &weight, budget);
                }
            }
            if let (Some(trimmer), Some(here), false) = (trimmer.as_mut(), &here, is_forced) {
                let weight = ways.choose(among, count, budget)?.times(here);
                let weight = ways.finish(weight, &counters[..batches], 0, budget)?;
                match trimmer.drops(&weight) {
                    // The chances rise and then fall, so each count to come is less likely still.
                    true if is_past_peak => {
                        trimmer.lost += weight.chance_in(&trimmer.whole) * f64::from(remaining - count);
                        break;
                    }
                    true => continue,
                    false => is_past_peak = true,
                }
            }
            let own;
            let weight = if is_forced {
                own = power(ways.weight, count, budget)?;
                &own
            } else {
                ways.choose(among, count, budget)?
            };
            if is_settled {
                let weight = weight.clone();
                let copies = if turn.is_shared { among - u64::from(count) } else { 0 };
                let weight = ways.finish(weight, &counters[..batches], copies, budget)?;
                settled.add(gauges, series, shift, &weight, budget)?;
            } else {
                next.add(after, series, shift, weight, budget)?;
            }
        }
        Ok(())
    }

    /// Writes the state that follows if `count` dice take the turn's faces, and returns how far the
    /// figure outside moves.
    #[inline]
    pub(super) fn advance(&self, turn: &FaceTurn, state: &[i64], count: u16, after: &mut [i64]) -> i64 {
        after.copy_from_slice(state);
        let (gauges, counters) = after.split_at_mut(self.gauge_words);
        let counters: &mut [u16] = bytemuck::cast_slice_mut(counters);
        counters[turn.batch] -= count;
        let dealt = &mut counters[self.schedule.batches.len()];
        *dealt = if turn.is_shared { *dealt + count } else { 0 };
        turn.holds.iter().for_each(|&counter| counters[counter] += count);
        let mut shift = 0;
        for feed in &turn.feeds {
            let count = feed.held.map_or(count, |counter| counters[counter]);
            let is_outside = self.outside.is_some_and(|(reader, _)| reader == feed.reader);
            let words = &mut gauges[self.gauges[feed.reader].clone()];
            shift += self.readers[feed.reader].see(words, feed.arrival, count, is_outside);
        }
        turn.clears.iter().for_each(|&counter| counters[counter] = 0);
        match self.outside {
            Some((_, spacing @ 2..)) => shift / spacing,
            _ => shift,
        }
    }

    fn figures(&self, mut settled: SweepStates<W>, budget: &mut Budget) -> Result<Rows<W>, Stop> {
        let mut rows = Rows::<W>::new(self.readers.len());
        for row in 0..settled.rows.len() {
            let WeightSeries { start, weights } = std::mem::take(&mut settled.rows.values[row]);
            let state = settled.rows.key(row);
            let gauges = self.readers.iter().zip(&self.gauges);
            let mut figures: Vec<i64> =
                gauges.map(|(reader, words)| gauge::figure(reader.reading, &state[words.clone()])).collect();
            let outside = self.outside.filter(|&(reader, _)| figures[reader] != NO_SUCH_DIE);
            for (value, weight) in (start..).zip(weights).filter(|(_, weight)| !weight.is_zero()) {
                outside.iter().for_each(|&(reader, spacing)| figures[reader] = value * spacing);
                budget.spend(2 * LOOKUP + weight.words() as u64)?;
                rows.entry(&figures).add(&weight);
            }
            budget.hold(rows.bytes())?;
        }
        Ok(rows)
    }
}
