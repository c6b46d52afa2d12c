//! What can be told of a walk over the faces before it starts.

use super::schedule::Schedule;
use super::sum::{MAX_TERM, spacing};
use super::{Hand, PoolReader, PoolReading};
use crate::exact::budget::{Budget, Stop, product};

/// The reader whose figure stays outside the states, with the spacing of its values. Gives up at once
/// if a sum could overflow, or the dice that are read by index have too many combinations.
pub(super) fn survey(
    hands: &[Hand],
    sizes: &[usize],
    readers: &[PoolReader],
    schedule: &Schedule,
    budget: &Budget,
) -> Result<Option<(usize, i64)>, Stop> {
    let mut terms = vec![Vec::new(); readers.len()];
    for feed in schedule.turns.iter().flat_map(|turn| &turn.feeds) {
        terms[feed.reader].push(readers[feed.reader].reading.term(feed.arrival.value));
    }
    let (mut outside, mut widest, mut single_dice) = (None, 0, vec![1; hands.len()]);
    for (number, (reader, mut terms)) in readers.iter().zip(terms).enumerate() {
        let read = &reader.groups[0].lane.hands;
        let dice = reader.window(0, read.iter().map(|&hand| sizes[hand]).sum()).len();
        let largest = terms.iter().map(|term| term.unsigned_abs()).max().unwrap_or(0);
        if largest > MAX_TERM && largest.saturating_mul(dice as u64) > i64::MAX as u64 {
            return Err(Stop::Exhausted);
        }
        terms.sort_unstable();
        terms.dedup();
        if let [hand] = read[..]
            && hands[hand].position.is_some()
            && reader.reading == PoolReading::Sum
        {
            single_dice[hand] = terms.len().max(single_dice[hand]);
        }
        let adds = !matches!(reader.reading, PoolReading::Same | PoolReading::Run | PoolReading::Size);
        if adds && reader.thresholds.is_none() && product([dice, terms.len()]) > widest {
            let Some(spacing) = spacing(terms.iter().copied()) else { continue };
            (widest, outside) = (product([dice, terms.len()]), Some((number, spacing)));
        }
    }
    let row_bytes = 32 + 8 * readers.len() as u64;
    budget.hold(single_dice.iter().fold(row_bytes, |bytes, &values| bytes.saturating_mul(values as u64)))?;
    Ok(outside)
}
