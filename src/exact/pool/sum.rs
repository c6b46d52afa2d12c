//! Short ways for a pool of which only one sum or count is read.

use num_integer::Integer;

use super::mixture::Mixture;
use super::{Hand, PoolReader, PoolReading};
use crate::exact::budget::{Budget, Stop};
use crate::exact::depth::Depth;
use crate::exact::rows::Rows;
use crate::exact::weight::{Shortcuts, WeightSeries};
use crate::model::Dice;

/// Values that lie further apart than this on average go in a hash table, not in a series.
const WIDEST_GAP: u64 = 64;
/// Sums of values up to this cannot overflow.
pub(super) const MAX_TERM: u64 = 1 << 46;

/// The common divisor of `terms`, if they lie close enough together to be held as a series.
pub(in crate::exact) fn spacing(terms: impl Iterator<Item = i64>) -> Option<i64> {
    let (mut spacing, mut least, mut most, mut count) = (0, i64::MAX, i64::MIN, 0);
    for term in terms {
        if term.unsigned_abs() > MAX_TERM {
            return None;
        }
        spacing = if spacing == 1 { 1 } else { term.gcd(&spacing) };
        (least, most, count) = (least.min(term), most.max(term), count + 1);
    }
    let spacing = spacing.max(1);
    (most.abs_diff(least) / spacing as u64 <= WIDEST_GAP * count).then_some(spacing)
}

/// If all dice are kept, one die is raised to a power. `None` if the reader is not of that kind.
pub(super) fn of_all<W: Shortcuts>(
    hand: &Hand,
    reader: &PoolReader,
    depth: &mut Depth,
    budget: &mut Budget,
) -> Result<Option<Rows<W>>, Stop> {
    let (count, group) = (hand.dice.count, &reader.groups[0]);
    let goes_by_die = !hand.dice.steps.iter().any(|step| step.modifier.keeps_or_drops());
    let adds = matches!(reader.reading, PoolReading::Size | PoolReading::Sum | PoolReading::Count(..));
    if !(adds && goes_by_die && group.keeps.is_empty() && hand.dice.deck.is_none() && count > 0) {
        return Ok(None);
    }
    let mut one_deep = Depth::new(depth.negligible / count as f64);
    let mixture = Mixture::<W>::of(&Dice { count: 1, ..hand.dice.clone() }, &mut one_deep, budget)?;
    let term = |face| group.lane.value(hand, face).map_or(0, |value| reader.reading.term(value));
    let faces = mixture.kinds.iter().flat_map(WeightSeries::iter);
    let Some(spacing) = spacing(faces.map(|(face, _)| term(face))) else { return Ok(None) };
    depth.lost += one_deep.lost * count as f64;

    // For each kind, the sums of 0, 1, 2 and more dice.
    let mut sums = Vec::new();
    for kind in &mixture.kinds {
        let mut die = WeightSeries::default();
        kind.iter().for_each(|(face, weight)| die.add_at(term(face) / spacing, weight));
        sums.push(vec![WeightSeries::one(), die]);
    }
    let mut die = WeightSeries::default();
    for (counts, weight) in mixture.cases.iter() {
        let mut case = WeightSeries::single(0, weight.clone());
        for (sums, &count) in sums.iter_mut().zip(counts) {
            while sums.len() <= count as usize {
                sums.push(sums[sums.len() - 1].times(&sums[1], budget)?);
            }
            case = sums[count as usize].times(&case, budget)?;
        }
        die.add_moved(&case, 0, &W::of(1));
    }
    drop((sums, mixture));

    W::sum_of(&die, count, depth, budget)?.into_rows(spacing, budget).map(Some)
}

/// The sum of the highest or of the lowest dice. `None` if the reader is not of that kind.
pub(super) fn of_kept<W: Shortcuts>(
    hand: &Hand,
    mixture: &Mixture<W>,
    reader: &PoolReader,
    budget: &mut Budget,
) -> Result<Option<Rows<W>>, Stop> {
    let ([kind], [factor]) = (&mixture.kinds[..], &mixture.cases.values[..]) else { return Ok(None) };
    let count = mixture.most_dice();
    let kept = reader.window(0, count);
    let adds = reader.reading == PoolReading::Sum || reader.reading.is_pick();
    let (adds, lane) = (adds && !reader.groups[0].lane.may_drop, &reader.groups[0].lane);
    if !adds || hand.dice.deck.is_some() || kept.is_empty() || kept.start > 0 && kept.end < count {
        return Ok(None);
    }
    let value = |face| lane.value(hand, face).expect("the lane drops no dice");
    let Some(spacing) = spacing(kind.iter().map(|(face, _)| value(face))) else { return Ok(None) };
    // The lowest dice are the highest of their negatives.
    let spacing = if kept.start == 0 { spacing } else { -spacing };
    let mut die = WeightSeries::default();
    kind.iter().for_each(|(face, weight)| die.add_at(value(face) / spacing, weight));
    let Some(mut sum) = W::sum_of_highest(&die, count, kept.len(), budget)? else { return Ok(None) };
    if *factor != W::of(1) {
        sum = sum.times(&WeightSeries::single(0, factor.clone()), budget)?;
    }
    sum.into_rows(spacing, budget).map(Some)
}
