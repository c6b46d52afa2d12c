//! The dice of a game: as written, and as they stand in one state.

use std::sync::Arc;

use num_integer::Integer;

use super::fault::Fault;
use super::node::{Aspect, Id, Modifier, Relation, Rethrow, Step};
use super::problem::Problem;
use crate::model::faces::{Faces, MAX_FACES};

pub(crate) const MAX_DICE: usize = 10_000;

/// Like dice that are thrown together: one `[[dice]]` section, or one piece of notation. Its nodes
/// read parameters and state, and never dice.
///
/// A die lands on a *face*: for notation the number that it shows, and for a section the face's
/// index from 0.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Pool {
    pub(crate) name: String,
    pub(crate) count: Id,
    pub(crate) lowest: i64,
    pub(crate) sides: Id,
    /// What the faces show. `None` for notation.
    pub(crate) faces: Option<Arc<Faces>>,
    /// One for each face, or none if all are equally likely.
    pub(crate) weights: Vec<Id>,
    /// For cards, the first pool that draws from their deck, which may be this one.
    pub(crate) deck: Option<usize>,
    /// The modifiers up to the last that throws dice again. Later ones are nodes.
    pub(crate) steps: Vec<Step<Id>>,
    /// The node of its `Aspect::Attribute(0)`, where faults of the pool are shown.
    pub(crate) node: Id,
}

impl Pool {
    #[inline]
    pub(crate) fn value(&self, view: Aspect, face: i64) -> i64 {
        match (&self.faces, view) {
            (None, _) => face,
            (Some(faces), Aspect::Attribute(attribute)) => faces.attributes[attribute].values.at(face as u32),
            (Some(faces), Aspect::Whole) => faces.identity.iter().map(|values| values.at(face as u32)).sum(),
        }
    }

    /// The nodes that decide what is thrown.
    pub(crate) fn operands(&self) -> impl Iterator<Item = Id> {
        let numbers = self.steps.iter().map(|step| step.number);
        [self.count, self.sides].into_iter().chain(self.weights.iter().copied()).chain(numbers)
    }
}

/// A pool in one state.
///
/// A die is a draw of one of its equally likely *tickets*, and a face has as many as its weight.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Dice {
    pub(crate) count: usize,
    pub(crate) lowest: i64,
    pub(crate) sides: u32,
    /// For each face, its tickets and those of the faces before. Empty if each has one.
    pub(crate) cumulative: Vec<u32>,
    pub(crate) deck: Option<usize>,
    /// The cards that earlier pools take from the deck.
    pub(crate) taken: usize,
    pub(crate) steps: Vec<Step<i64>>,
}

impl Dice {
    /// The dice of `pools`, given the value of each node that they read.
    pub(super) fn of(pools: &[Pool], value: impl Fn(Id) -> Result<i64, Fault>) -> Result<Vec<Self>, Fault> {
        let mut all = Vec::with_capacity(pools.len());
        let (mut room, mut taken) = (MAX_DICE, vec![0; pools.len()]);
        for pool in pools {
            let count = usize::try_from(value(pool.count)?).ok().filter(|&count| count <= room);
            let count = count.ok_or(Problem::DiceCount.at(pool.node))?;
            room -= count;
            let mut dice = Self::one_pool(pool, count, &value)?;
            if let Some(deck) = pool.deck {
                dice.taken = taken[deck];
                taken[deck] += count;
                if count > 0 && taken[deck] > dice.tickets() as usize {
                    return Err(Problem::DeckTooSmall.at(pool.node));
                }
            }
            all.push(dice);
        }
        Ok(all)
    }

    pub(crate) fn one_pool(
        pool: &Pool,
        count: usize,
        value: impl Fn(Id) -> Result<i64, Fault>,
    ) -> Result<Self, Fault> {
        let (lowest, deck) = (pool.lowest, pool.deck);
        let mut dice = Self { count, lowest, sides: 1, cumulative: vec![], deck, taken: 0, steps: vec![] };
        // No dice need no faces, as when an urn is empty.
        if count == 0 {
            return Ok(dice);
        }
        let sides = u32::try_from(value(pool.sides)?).ok().filter(|sides| (1..=MAX_FACES).contains(sides));
        dice.sides = sides.ok_or(Problem::Sides.at(pool.node))?;
        if !pool.weights.is_empty() {
            let weights = pool.weights.iter().map(|&weight| value(weight)).collect::<Result<Vec<_>, _>>()?;
            dice.cumulative = cumulative(&weights, deck.is_none()).ok_or(Problem::Weights.at(pool.node))?;
        }
        for step in &pool.steps {
            let step = Step { modifier: step.modifier, number: value(step.number)? };
            match step.modifier {
                Modifier::Rethrow(Rethrow::Once, _) => {}
                Modifier::Rethrow(_, test) if dice.always_matches(test, step.number) => {
                    return Err(Problem::EndlessRethrow.at(pool.node));
                }
                Modifier::Rethrow(..) => {}
                _ => step.apply(&mut Vec::new()).map_err(|problem| problem.at(pool.node))?,
            }
            dice.steps.push(step);
        }
        Ok(dice)
    }

    fn always_matches(&self, test: Relation, target: i64) -> bool {
        test.holds(self.lowest, target) && test.holds(self.lowest + i64::from(self.sides) - 1, target)
    }

    pub(crate) fn tickets(&self) -> u32 {
        self.cumulative.last().copied().unwrap_or(self.sides)
    }

    /// The tickets of the face with this index from 0.
    pub(crate) fn weight(&self, index: u32) -> u32 {
        let upto = |index: u32| self.cumulative.get(index as usize).copied().unwrap_or(index + 1);
        upto(index) - index.checked_sub(1).map_or(0, upto)
    }

    #[inline]
    pub(crate) fn face(&self, ticket: u32) -> i64 {
        if self.cumulative.is_empty() {
            self.lowest + i64::from(ticket)
        } else {
            self.lowest + self.cumulative.partition_point(|&upto| upto <= ticket) as i64
        }
    }
}

/// Running sums of `weights`, which are first made the least whole numbers if `reduce`.
fn cumulative(weights: &[i64], reduce: bool) -> Option<Vec<u32>> {
    if weights.iter().any(|&weight| weight < 0) {
        return None;
    }
    let unit = if reduce { weights.iter().fold(0, |unit, weight| weight.gcd(&unit)).max(1) } else { 1 };
    let mut total = 0u32;
    let sums = weights.iter().map(|weight| {
        total = total.checked_add((weight / unit).try_into().ok()?)?;
        Some(total)
    });
    sums.collect::<Option<Vec<u32>>>().filter(|_| (1..=MAX_FACES).contains(&total))
}
