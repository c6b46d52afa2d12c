//! Dice that give certain figures, by a search in depth through the states of the walk over the faces.

use std::ops::RangeInclusive;

use foldhash::HashSet;

use super::mixture::Mixture;
use super::sweep::FaceSweep;
use super::{Hand, NO_SUCH_DIE, PoolReader, PoolReading, Sighting, gauge};
use crate::exact::budget::{Budget, LOOKUP, Stop, product};
use crate::exact::depth::Depth;
use crate::exact::weight::{Weight, Wide};

/// Dice from which the readers get `figures`, if there are any at this depth.
pub(in crate::exact) fn example(
    hands: &[Hand],
    readers: &[PoolReader],
    figures: &[i64],
    mut depth: Depth,
    budget: &mut Budget,
) -> Result<Option<Vec<Sighting>>, Stop> {
    let mixtures = Mixture::<Wide>::of_each(hands, &mut depth, budget)?;
    let sweep = FaceSweep { outside: None, ..FaceSweep::new(hands, &mixtures, readers, budget)? };
    let (turns, gains) = (&sweep.schedule.turns, gains(&sweep));
    let wanted: Vec<_> = readers.iter().zip(figures).map(|(reader, &figure)| alike(reader, figure)).collect();
    let may_arrive = |turn: usize, state: &[i64]| {
        wanted.iter().enumerate().all(|(reader, wanted)| {
            let words = &state[sweep.gauges[reader].clone()];
            if turn == turns.len() {
                return wanted.contains(&gauge::figure(readers[reader].reading, words));
            }
            let [least, most] = gains[reader][turn].map(|gain| gauge::forecast(words, gain));
            *wanted.end() == NO_SUCH_DIE || least <= *wanted.end() && most >= *wanted.start()
        })
    };

    let (mut seen, mut after) = (HashSet::default(), vec![0; sweep.width()]);
    for (first, _) in sweep.first_states(&mixtures, budget)?.rows.iter().filter(|row| may_arrive(0, row.0)) {
        // The state before each turn, and how many dice take its faces.
        let mut path = vec![(first.to_vec(), None::<u16>)];
        while let Some(at) = path.len().checked_sub(1) {
            let (Some(turn), (state, count)) = (turns.get(at), &mut path[at]) else {
                let sightings = turns.iter().zip(path).filter_map(|(turn, (_, count))| {
                    hands[sweep.schedule.batches[turn.batch].hand].sighting(&turn.faces, count?.into())
                });
                return Ok(Some(sightings.collect()));
            };
            let (_, counts) = sweep.choices(turn, state, sweep.weights.turns[at][1].is_zero());
            *count = count.map_or(Some(*counts.start()), |count| count.checked_add(1));
            let Some(count) = count.filter(|count| counts.contains(count)) else {
                path.pop();
                continue;
            };
            budget.spend(2 * LOOKUP + 8 * after.len() as u64)?;
            sweep.advance(turn, state, count, &mut after);
            if may_arrive(at + 1, &after) && seen.insert((at, after.clone())) {
                budget.hold(product([seen.len(), 48 + 8 * after.len()]))?;
                path.push((after.clone(), None));
            }
        }
    }
    Ok(None)
}

/// The figures that the rules cannot tell from this one.
fn alike(reader: &PoolReader, figure: i64) -> RangeInclusive<i64> {
    let Some(thresholds) = reader.thresholds.as_ref().filter(|_| figure != NO_SUCH_DIE) else {
        return figure..=figure;
    };
    let (passed, ahead) = thresholds.split_at(thresholds.partition_point(|&threshold| threshold <= figure));
    passed.last().map_or(NO_SUCH_DIE + 1, |&last| last)..=ahead.first().map_or(i64::MAX, |next| next - 1)
}

/// For each reader, the least and the most that one die can add to its figure, from each turn on.
fn gains(sweep: &FaceSweep<Wide>) -> Vec<Vec<[i64; 2]>> {
    let of_reader = |(number, reader): (usize, &PoolReader)| {
        let adds =
            matches!(reader.reading, PoolReading::Sum | PoolReading::Count(..)) || reader.reading.is_pick();
        let mut range = if adds && !reader.groups[0].lane.may_drop { [i64::MAX, i64::MIN] } else { [0, 0] };
        let mut gains = vec![range; sweep.schedule.turns.len()];
        for (turn, gain) in sweep.schedule.turns.iter().zip(&mut gains).rev() {
            for feed in turn.feeds.iter().filter(|feed| feed.reader == number) {
                let term = reader.reading.term(feed.arrival.value);
                range = [range[0].min(term), range[1].max(term)];
            }
            *gain = range;
        }
        gains
    };
    sweep.readers.iter().enumerate().map(of_reader).collect()
}
