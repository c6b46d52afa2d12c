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
use super::budget::{Budget, Stop, product};
use super::depth::Depth;
use super::rows::Rows;
use super::weight::{Shortcuts, Wide};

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
    let mixtures = Mixture::of_each(hands, depth, budget)?;
    if let ([hand], [mixture], [reader]) = (hands, &mixtures[..], readers)
        && let Some(rows) = sum::of_kept(hand, mixture, reader, budget)?
    {
        return Ok(rows);
    }
    sweep::solve(hands, &mixtures, readers, depth, budget)
}
