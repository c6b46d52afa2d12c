//! Dice that must be solved together, and the figures that the rules read from them.
//!
//! A pool goes face by face, not die by die: choose how many of the remaining dice show the face,
//! fold that into the figures, and merge equal states. See A. J. Liu, "Icepool: Efficient
//! Computation of Dice Pool Probabilities", AIIDE 2022.

mod example;
mod gauge;
mod mixture;
mod modifiers;
mod readers;
mod schedule;
mod states;
mod sum;
mod survey;
mod sweep;
mod ways;

pub(super) use self::example::example;
pub(super) use self::readers::{
    Change, Hand, NO_SUCH_DIE, PoolGroup, PoolLane, PoolReader, PoolReading, Sighting,
};
pub(super) use self::sum::spacing;

use self::mixture::Mixture;
use super::budget::{Budget, LOOKUP, Stop, product};
use super::depth::Depth;
use super::lanes::keeps_places;
use super::rows::Rows;
use super::weight::{Count, Shortcuts, Weight, Wide};
use crate::model::{Aspect, Dice, Pool};

/// Each value that one die of a pool shows, with its weight, unless it may become several or go on for ever.
pub(super) fn one_die(
    pool: (usize, &Pool),
    die: Dice,
    view: Aspect,
    budget: &mut Budget,
) -> Option<Vec<(i64, u64)>> {
    let (hand, mut depth) =
        (Hand::new(pool, None, die).ok().filter(|_| keeps_places(pool.1))?, Depth::first());
    let mixture = Mixture::<Count>::of(&hand.dice, &mut depth, budget).ok().filter(|_| depth.lost == 0.0)?;
    let ([kind], lane) = (&mixture.kinds[..], PoolLane::new(Vec::new(), view)) else { return None };
    Count::total(&kind.weights).short().filter(|&total| total <= pool.1.most_tickets())?;
    kind.iter().map(|(face, weight)| lane.value(&hand, face).zip(weight.short())).collect()
}

/// The most members that a group can have, as far as explosions are followed.
pub(super) fn most_members(
    hands: &[Hand],
    group: &PoolGroup,
    depth: &mut Depth,
    budget: &mut Budget,
) -> Result<usize, Stop> {
    let mut size = 0;
    for dice in group.lane.hands.iter().map(|&hand| &hands[hand].dice) {
        size += if dice.steps.is_empty() {
            dice.count
        } else {
            Mixture::<Wide>::of(dice, depth, budget)?.most_dice()
        };
    }
    let members = gauge::kept(&group.keeps, size).len();
    budget.hold(product([members, members, 64]))?;
    Ok(members)
}

/// The weight of each combination of the readers' figures.
///
/// With `same_total`, the weights of exploding dice add up to the same whatever is read.
pub(super) fn solve<W: Shortcuts>(
    hands: &[Hand],
    readers: &[PoolReader],
    same_total: bool,
    depth: &mut Depth,
    budget: &mut Budget,
) -> Result<Rows<W>, Stop> {
    if let ([hand], [reader]) = (hands, readers)
        && (!same_total || hand.dice.steps.is_empty())
        && let Some(rows) = sum::of_all(hand, reader, depth, budget)?
    {
        return Ok(rows);
    }
    if let [hand] = hands
        && hand.dice.count == 1
        && hand.dice.steps.is_empty()
        && readers.iter().all(|reader| reader.groups.len() == 1)
    {
        return face_by_face(hand, readers, budget);
    }
    let mixtures = Mixture::of_each(hands, depth, budget)?;
    if let ([hand], [mixture], [reader]) = (hands, &mixtures[..], readers)
        && let Some(rows) = sum::of_kept(hand, mixture, reader, budget)?
    {
        return Ok(rows);
    }
    sweep::solve(hands, &mixtures, readers, depth, budget)
}

/// One plain die or card needs no walk.
fn face_by_face<W: Weight>(
    hand: &Hand,
    readers: &[PoolReader],
    budget: &mut Budget,
) -> Result<Rows<W>, Stop> {
    let (dice, mut rows, mut figures) = (&hand.dice, Rows::<W>::new(readers.len()), Vec::new());
    budget.spend(product([dice.sides as usize + 10, LOOKUP as usize + 20 * readers.len()]))?;
    for index in (0..dice.sides).filter(|&index| dice.weight(index) > 0) {
        figures.clear();
        figures.extend(
            readers
                .iter()
                .map(|reader| reader.of_one(reader.groups[0].lane.value(hand, dice.face_at(index)))),
        );
        rows.entry(&figures).add(&W::of(dice.weight(index)));
        budget.hold(rows.bytes())?;
    }
    Ok(rows)
}
