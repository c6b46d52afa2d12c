//! Dice that must be solved together, and the figures that the rules read from them.
//!
//! A pool goes face by face, not die by die: choose how many of the remaining dice show the face,
//! fold that into the figures, and merge equal states. See A. J. Liu, "Icepool: Efficient
//! Computation of Dice Pool Probabilities", AIIDE 2022.

mod gauge;
mod mixture;
mod schedule;
mod states;
mod sum;
mod survey;
mod sweep;
mod ways;

pub(super) use self::sum::spacing;

use self::mixture::Mixture;
use super::budget::{Budget, Stop};
use super::depth::Depth;
use super::rows::Rows;
use super::weight::{Sighting, Weight};
use crate::model::{Comparison, Dice, Pool, Step, View};

/// In a result, a rank that the group does not have. No other figure can be this low.
pub(super) const NO_SUCH_DIE: i64 = i64::MIN;

/// Dice that nothing tells apart: a pool, one die of it that is read by index, or the rest of it.
#[derive(Clone, Debug)]
pub(super) struct Hand<'a> {
    /// The pool and its number, unless the dice stand for plain numbers.
    pub(super) pool: Option<(usize, &'a Pool)>,
    pub(super) position: Option<usize>,
    pub(super) dice: Dice,
}

impl Hand<'_> {
    /// One die that always shows `value`.
    pub(super) fn fixed(value: i64) -> Self {
        let dice = Dice {
            count: 1,
            lowest: value,
            sides: 1,
            cumulative: vec![],
            deck: None,
            taken: 0,
            steps: vec![],
        };
        Self { pool: None, position: None, dice }
    }

    fn value(&self, view: View, face: i64) -> i64 {
        self.pool.map_or(face, |(_, pool)| pool.value(view, face))
    }

    fn sighting(&self, faces: &[i64], count: usize) -> Option<Sighting> {
        Some(Sighting { pool: self.pool?.0, position: self.position, faces: faces.to_vec(), count })
    }
}

/// The values of some hands, raised to `least` and lowered to `most`.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Lane {
    pub(super) hands: Vec<usize>,
    pub(super) view: View,
    pub(super) least: i64,
    pub(super) most: i64,
}

impl Lane {
    pub(super) fn new(hands: Vec<usize>, view: View) -> Self {
        Self { hands, view, least: i64::MIN, most: i64::MAX }
    }

    fn value(&self, hand: &Hand, face: i64) -> i64 {
        hand.value(self.view, face).clamp(self.least, self.most)
    }
}

/// Raising and lowering leave dice in their order, so they may all be done before any keeping.
#[derive(Clone, Debug)]
pub(super) struct Group {
    pub(super) lane: Lane,
    /// The modifiers that keep or drop. No number is negative.
    pub(super) keeps: Vec<Step<i64>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Reading {
    Size,
    Sum,
    Count(Comparison, i64),
    /// The die with this rank. 1 is the highest.
    Highest(i64),
    Lowest,
    Same,
    Distinct,
    Run,
    Beats,
}

/// One figure that is read from dice.
#[derive(Clone, Debug)]
pub(super) struct Reader {
    pub(super) reading: Reading,
    /// One group, or two for `Beats`.
    pub(super) groups: Vec<Group>,
    /// If the figure is only compared with constants, the values at which some answer changes,
    /// ascending. The result may then be any value that gives the same answers.
    pub(super) thresholds: Option<Vec<i64>>,
}

/// The weight of each combination of the readers' figures.
///
/// With `same_total`, the weights of exploding dice add up to the same whatever is read.
pub(super) fn solve<W: Weight>(
    hands: &[Hand],
    readers: &[Reader],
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
    let mixtures = hands.iter().map(|hand| Mixture::of(&hand.dice, depth, budget));
    let mixtures = mixtures.collect::<Result<Vec<_>, _>>()?;
    if let ([hand], [mixture], [reader]) = (hands, &mixtures[..], readers)
        && let Some(rows) = sum::of_kept(hand, mixture, reader, budget)?
    {
        return Ok(rows);
    }
    sweep::solve(hands, &mixtures, readers, depth, budget)
}
