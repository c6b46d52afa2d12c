//! The dice of a pool, and what the rules ask of them.

use crate::exact::weight::Sighting;
use crate::model::{Aspect, Dice, Pool, Relation, Step};

/// In a result, a rank that the group does not have. No other figure can be this low.
pub(in crate::exact) const NO_SUCH_DIE: i64 = i64::MIN;

/// Dice that nothing tells apart: a pool, one die of it that is read by index, or the rest of it.
#[derive(Clone, Debug)]
pub(in crate::exact) struct Hand<'a> {
    /// The pool and its number, unless the dice stand for plain numbers.
    pub(in crate::exact) pool: Option<(usize, &'a Pool)>,
    pub(in crate::exact) position: Option<usize>,
    pub(in crate::exact) dice: Dice,
}

impl Hand<'_> {
    /// One die that always shows `value`.
    pub(in crate::exact) fn fixed(value: i64) -> Self {
        let dice = Dice { count: 1, lowest: value, sides: 1, ..Dice::default() };
        Self { pool: None, position: None, dice }
    }

    pub(super) fn value(&self, view: Aspect, face: i64) -> i64 {
        self.pool.map_or(face, |(_, pool)| pool.value(view, face))
    }

    pub(super) fn sighting(&self, faces: &[i64], count: usize) -> Option<Sighting> {
        Some(Sighting { pool: self.pool?.0, position: self.position, faces: faces.to_vec(), count })
    }
}

/// The values of some hands, raised to `least` and lowered to `most`.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::exact) struct PoolLane {
    pub(in crate::exact) hands: Vec<usize>,
    pub(in crate::exact) view: Aspect,
    pub(in crate::exact) least: i64,
    pub(in crate::exact) most: i64,
}

impl PoolLane {
    pub(in crate::exact) fn new(hands: Vec<usize>, view: Aspect) -> Self {
        Self { hands, view, least: i64::MIN, most: i64::MAX }
    }

    pub(super) fn value(&self, hand: &Hand, face: i64) -> i64 {
        hand.value(self.view, face).clamp(self.least, self.most)
    }
}

/// Raising and lowering leave dice in their order, so they may all be done before any keeping.
#[derive(Clone, Debug)]
pub(in crate::exact) struct PoolGroup {
    pub(in crate::exact) lane: PoolLane,
    /// The modifiers that keep or drop. No number is negative.
    pub(in crate::exact) keeps: Vec<Step<i64>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::exact) enum PoolReading {
    Size,
    Sum,
    Count(Relation, i64),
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
pub(in crate::exact) struct PoolReader {
    pub(in crate::exact) reading: PoolReading,
    /// One group, or two for `Beats`.
    pub(in crate::exact) groups: Vec<PoolGroup>,
    /// If the figure is only compared with constants, the values at which some answer changes,
    /// ascending. The result may then be any value that gives the same answers.
    pub(in crate::exact) thresholds: Option<Vec<i64>>,
}
