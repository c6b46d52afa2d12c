//! The dice of a pool, and what the rules ask of them.

use std::collections::BTreeMap;

use crate::exact::budget::Stop;
use crate::model::{Aspect, Dice, Modifier, Pool, Relation, Rethrow, Step};

/// The widest range of listed faces that can be added up by `!!`.
const WIDEST_LIST: u64 = 1 << 20;

/// In a result, a rank that the group does not have. No other figure can be this low.
pub(in crate::exact) const NO_SUCH_DIE: i64 = i64::MIN;

/// Dice that nothing tells apart: a pool, one die of it that is read by index, or the rest of it.
#[derive(Clone, Debug)]
pub(in crate::exact) struct Hand<'a> {
    /// The pool and its number, unless the dice stand for plain numbers.
    pub(in crate::exact) pool: Option<(usize, &'a Pool)>,
    pub(in crate::exact) position: Option<usize>,
    /// Its faces are consecutive numbers.
    pub(in crate::exact) dice: Dice,
    /// What the faces from 0 stand for, unless they stand for themselves.
    palette: Vec<i64>,
}

impl<'a> Hand<'a> {
    /// Listed faces may lie far apart, so they and the numbers of their modifiers are replaced by their ranks.
    pub(in crate::exact) fn new(
        pool: (usize, &'a Pool),
        position: Option<usize>,
        mut dice: Dice,
    ) -> Result<Self, Stop> {
        let mut palette = Vec::new();
        if let (Some(&first), Some(&last)) = (dice.listed.first(), dice.listed.last()) {
            let adds_up = dice.steps.iter().any(|step| step.modifier.rethrow() == Some(Rethrow::Compound));
            let is_face = |step: &Step<i64>| {
                use Modifier::{LowerTo, Only, RaiseTo, Rethrow};
                matches!(step.modifier, Rethrow(..) | RaiseTo | LowerTo | Only(_))
            };
            if adds_up && last.abs_diff(first) > WIDEST_LIST {
                return Err(Stop::Exhausted);
            } else if adds_up {
                palette.extend(first..=last);
            } else {
                palette.extend(dice.steps.iter().filter(|step| is_face(step)).map(|step| step.number));
                palette.extend(&*dice.listed);
                palette.sort_unstable();
                palette.dedup();
            }
            let running = palette.iter().scan(0, |total, &face| {
                *total += dice.index_of(face).map_or(0, |index| dice.weight(index));
                Some(*total)
            });
            (dice.cumulative, dice.sides, dice.listed) = (running.collect(), palette.len() as u32, [].into());
            if adds_up {
                palette.clear();
            } else {
                let rank = |face: &i64| palette.binary_search(face).map_or(-1, |rank| rank as i64);
                let steps = dice.steps.iter_mut().filter(|step| is_face(step));
                steps.for_each(|step| step.number = rank(&step.number));
                dice.targets = dice.targets.iter().map(|list| list.iter().map(rank).collect()).collect();
                dice.lowest = 0;
            }
        }
        Ok(Self { pool: Some(pool), position, dice, palette })
    }

    /// One die that always shows `value`.
    pub(in crate::exact) fn fixed(value: i64) -> Self {
        let dice = Dice { count: 1, lowest: value, sides: 1, ..Dice::default() };
        Self { pool: None, position: None, dice, palette: Vec::new() }
    }

    fn true_face(&self, face: i64) -> i64 {
        self.palette.get(face as usize).copied().unwrap_or(face)
    }

    fn value(&self, view: Aspect, face: i64) -> i64 {
        self.pool.map_or(face, |(_, pool)| pool.value(view, self.true_face(face)))
    }

    pub(super) fn sighting(&self, faces: &[i64], count: usize) -> Option<Sighting> {
        let faces = faces.iter().map(|&face| self.true_face(face)).collect();
        Some(Sighting { pool: self.pool?.0, position: self.position, faces, count })
    }
}

/// Some dice of a pool, and the faces among which they landed.
pub(in crate::exact) struct Sighting {
    pub(in crate::exact) pool: usize,
    /// For a die that is read by its index.
    pub(in crate::exact) position: Option<usize>,
    /// The rules cannot tell these apart.
    pub(in crate::exact) faces: Vec<i64>,
    pub(in crate::exact) count: usize,
}

/// What is done to each die, whatever the others show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::exact) enum Change<'a> {
    Clamp(i64, i64),
    Only(Relation, i64),
    Map(&'a BTreeMap<i64, i64>),
}

/// The values of some hands after `changes`, raised to `least` and lowered to `most`.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::exact) struct PoolLane<'a> {
    pub(in crate::exact) hands: Vec<usize>,
    pub(in crate::exact) view: Aspect,
    pub(in crate::exact) changes: Vec<Change<'a>>,
    /// Whether the changes may drop dice. Readers never hear of those, and wait for them in vain.
    pub(in crate::exact) may_drop: bool,
    pub(in crate::exact) least: i64,
    pub(in crate::exact) most: i64,
}

impl<'a> PoolLane<'a> {
    pub(in crate::exact) fn new(hands: Vec<usize>, view: Aspect) -> Self {
        Self { hands, view, changes: Vec::new(), may_drop: false, least: i64::MIN, most: i64::MAX }
    }

    pub(in crate::exact) fn bound(&mut self, by: fn(i64, i64) -> i64, number: i64) {
        (self.least, self.most) = (by(self.least, number), by(self.most, number));
    }

    pub(in crate::exact) fn change(&mut self, change: Change<'a>) {
        self.changes.extend([Change::Clamp(self.least, self.most), change]);
        (self.least, self.most) = (i64::MIN, i64::MAX);
    }

    /// The value of a face before it is raised and lowered, unless it is dropped.
    pub(super) fn unbounded(&self, hand: &Hand, face: i64) -> Option<i64> {
        self.changes.iter().try_fold(hand.value(self.view, face), |value, change| match *change {
            Change::Clamp(least, most) => Some(value.clamp(least, most)),
            Change::Only(test, number) => test.holds(value, number).then_some(value),
            Change::Map(table) => table.get(&value).copied(),
        })
    }

    pub(super) fn value(&self, hand: &Hand, face: i64) -> Option<i64> {
        Some(self.unbounded(hand, face)?.clamp(self.least, self.most))
    }
}

/// Raising and lowering leave dice in their order, so they may all be done before any keeping.
#[derive(Clone, Debug)]
pub(in crate::exact) struct PoolGroup<'a> {
    pub(in crate::exact) lane: PoolLane<'a>,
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

impl PoolReading {
    /// The size of a group that may drop dice.
    pub(in crate::exact) const ANY: Self = Self::Count(Relation::AtLeast, i64::MIN);
}

/// One figure that is read from dice.
#[derive(Clone, Debug)]
pub(in crate::exact) struct PoolReader<'a> {
    pub(in crate::exact) reading: PoolReading,
    /// One group, or two for `Beats`.
    pub(in crate::exact) groups: Vec<PoolGroup<'a>>,
    /// If the figure is only compared with constants, the values at which some answer changes,
    /// ascending. The result may then be any value that gives the same answers.
    pub(in crate::exact) thresholds: Option<Vec<i64>>,
}
