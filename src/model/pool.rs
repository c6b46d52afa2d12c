//! The dice of a game: as written, and as they stand in one state.

use std::sync::Arc;

use num_integer::Integer;

use super::fault::Fault;
use super::node::{Aspect, Id, Modifier, Step};
use super::problem::Problem;
use crate::model::faces::{Faces, MAX_FACES};

pub(crate) const MAX_DICE: usize = 10_000;
/// The most that the weights of a die add up to. A deck has at most `MAX_FACES` cards.
pub(crate) const MAX_TICKETS: u64 = 10u64.pow(12);

/// Like dice that are thrown together: one `[[dice]]` section, or one piece of notation. Its nodes
/// may read parameters, state and the dice of other pools.
///
/// A die lands on a *face*: for notation the number that it shows, and for a section the face's
/// index from 0.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Pool {
    pub(crate) name: String,
    pub(crate) count: Id,
    pub(crate) lowest: i64,
    pub(crate) sides: Id,
    /// What the faces show. `None` for notation.
    pub(crate) faces: Option<Arc<Faces>>,
    /// One for each face, or none if all are equally likely.
    pub(crate) weights: Vec<Id>,
    /// The faces of notation that lists them, ascending and distinct. `lowest` is the first, and
    /// `sides` their number. Empty if the faces are the numbers from `lowest` up.
    pub(crate) listed: Arc<[i64]>,
    /// The denominator of the faces of notation.
    pub(crate) scale: i64,
    /// Whether the listed faces are the ids of names.
    pub(crate) has_names: bool,
    /// Whether it is `chance` or `binomial`, with faces 0 and 1 and no steps. Its weights are not reduced, so a
    /// constant denominator is a constant number of tickets.
    pub(crate) is_chance: bool,
    /// The attributes that are not shown. A deck that lasts tells cards apart only by those that are read.
    pub(crate) hidden: Vec<usize>,
    /// The lists that `Modifier::RethrowAmong` refers to.
    pub(crate) targets: Arc<[Vec<i64>]>,
    /// For cards, the first pool that draws from their deck, which may be this one.
    pub(crate) deck: Option<usize>,
    /// The modifiers up to the last that throws dice again. Later ones are nodes.
    pub(crate) steps: Vec<Step<Id>>,
    /// If the player fills it and no dice do, a group with all that it may hold. Unless it always has one member,
    /// `count` is that group too.
    pub(crate) chosen: Option<Id>,
    /// The node of its `Aspect::Attribute(0)`, where faults of the pool are shown.
    pub(crate) node: Id,
}

impl Pool {
    /// Plain notation, with faces from 1.
    pub(crate) fn plain(name: String, count: Id, sides: Id, node: Id) -> Self {
        Self { name, count, lowest: 1, sides, scale: 1, node, ..Self::default() }
    }

    #[inline]
    pub(crate) fn value(&self, aspect: Aspect, face: i64) -> i64 {
        match &self.faces {
            Some(faces) => faces.value(aspect, face as u32),
            None => face,
        }
    }

    /// What tells its faces apart.
    pub(crate) fn aspect(&self) -> Aspect {
        if self.faces.as_ref().is_none_or(|faces| faces.is_plain()) {
            Aspect::Attribute(0)
        } else {
            Aspect::Whole
        }
    }

    /// A number that is equal for faces that look the same.
    pub(crate) fn look(&self, face: i64) -> i64 {
        self.value(self.aspect(), face)
    }

    /// Faces that look the same keep their order.
    pub(crate) fn sort_by_look(&self, faces: &mut [i64]) {
        faces.sort_by_key(|&face| self.look(face));
    }

    /// Whether its weights are made the least whole numbers.
    pub(crate) fn reduces(&self) -> bool {
        self.deck.is_none() && !self.is_chance
    }

    pub(crate) fn most_tickets(&self) -> u64 {
        if self.deck.is_some() { MAX_FACES.into() } else { MAX_TICKETS }
    }

    /// The nodes that decide what is thrown.
    pub(crate) fn operands(&self) -> impl Iterator<Item = Id> {
        // A list, since a chain of iterators would be compiled again for each of its many readers.
        let mut operands = [&[self.count, self.sides][..], &self.weights].concat();
        operands.extend(self.steps.iter().map(|step| step.number));
        operands.extend(self.chosen);
        operands.into_iter()
    }
}

/// A pool in one throw, with all its numbers known.
///
/// A die is a draw of one of its equally likely *tickets*, and a face has as many as its weight.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Dice {
    pub(crate) count: usize,
    pub(crate) lowest: i64,
    pub(crate) sides: u32,
    /// For each face, its tickets and those of the faces before. Empty if each has one.
    pub(crate) cumulative: Vec<u64>,
    /// These two are as in `Pool`.
    pub(crate) listed: Arc<[i64]>,
    pub(crate) targets: Arc<[Vec<i64>]>,
    pub(crate) deck: Option<usize>,
    /// The cards that earlier pools take from the deck.
    pub(crate) taken: usize,
    pub(crate) steps: Vec<Step<i64>>,
}

/// What the pools of a throw have used up so far.
#[derive(Clone, Debug, Default)]
pub(crate) struct Used {
    dice: usize,
    /// By deck.
    cards: Vec<usize>,
}

impl Used {
    /// The dice of the next pool, given the value of each node that it reads. A bad pool uses nothing.
    pub(crate) fn take(
        &mut self,
        pool: &Pool,
        value: impl Fn(Id) -> Result<i64, Fault>,
    ) -> Result<Dice, Fault> {
        self.take_some(pool, value(pool.count)?, value)
    }

    /// `count`, if so many more dice can be thrown.
    pub(crate) fn room_for(&self, count: i64) -> Result<usize, Problem> {
        match count {
            ..0 => Err(Problem::NegativeDice),
            _ if count > (MAX_DICE - self.dice) as i64 => Err(Problem::TooManyDice),
            _ => Ok(count as usize),
        }
    }

    /// As [`take`](Self::take), for any `count` of the pool's dice.
    pub(crate) fn take_some(
        &mut self,
        pool: &Pool,
        count: i64,
        value: impl Fn(Id) -> Result<i64, Fault>,
    ) -> Result<Dice, Fault> {
        let count = self.room_for(count).map_err(|problem| problem.at(pool.node))?;
        let mut dice = Dice::one_pool(pool, count, &value)?;
        if let Some(deck) = pool.deck {
            self.cards.resize(self.cards.len().max(deck + 1), 0);
            dice.taken = self.cards[deck];
            if count > 0 && (dice.taken + count) as u64 > dice.tickets() {
                return Err(Problem::DeckTooSmall.at(pool.node));
            }
            self.cards[deck] += count;
        }
        self.dice += count;
        Ok(dice)
    }
}

impl Dice {
    /// So many dice of a pool, as if nothing were thrown before them.
    pub(crate) fn one_pool(
        pool: &Pool,
        count: usize,
        value: &dyn Fn(Id) -> Result<i64, Fault>,
    ) -> Result<Self, Fault> {
        let mut dice = Self { count, lowest: pool.lowest, sides: 1, deck: pool.deck, ..Self::default() };
        // No dice need no faces, as when an urn is empty.
        if count == 0 {
            return Ok(dice);
        }
        (dice.listed, dice.targets) = (pool.listed.clone(), pool.targets.clone());
        let sides = u32::try_from(value(pool.sides)?).ok().filter(|sides| (1..=MAX_FACES).contains(sides));
        dice.sides = sides.ok_or(Problem::Sides.at(pool.node))?;
        if !pool.weights.is_empty() {
            let weights = pool.weights.iter().map(|&weight| value(weight)).collect::<Result<Vec<_>, _>>()?;
            let problem = match pool.deck {
                Some(_) if weights.iter().all(|&weight| weight == 0) => Problem::DeckTooSmall,
                _ if pool.is_chance => Problem::Chance,
                _ => Problem::Weights,
            };
            dice.cumulative = cumulative(pool, &weights).ok_or(problem.at(pool.node))?;
        }
        for step in &pool.steps {
            let step = Step { modifier: step.modifier, number: value(step.number)? };
            match step.modifier.rethrow() {
                Some(how) if how.repeats() && dice.always_matches(step) => {
                    return Err(Problem::EndlessRethrow.at(pool.node));
                }
                Some(_) => {}
                None => step.apply(&mut Vec::new()).map_err(|problem| problem.at(pool.node))?,
            }
            dice.steps.push(step);
        }
        Ok(dice)
    }

    /// Whether `step` throws a die with this face again.
    #[inline]
    pub(crate) fn matches(&self, step: Step<i64>, face: i64) -> bool {
        match step.modifier {
            Modifier::Rethrow(_, test) => test.holds(face, step.number),
            modifier => modifier.rethrow().is_some() && self.targets[step.number as usize].contains(&face),
        }
    }

    fn always_matches(&self, step: Step<i64>) -> bool {
        // The ends come first, since they settle it at once for a die of millions of faces.
        let mut indices = [self.sides - 1].into_iter().chain(0..self.sides);
        indices.all(|index| self.weight(index) == 0 || self.matches(step, self.face_at(index)))
    }

    pub(crate) fn tickets(&self) -> u64 {
        self.cumulative.last().copied().unwrap_or(self.sides.into())
    }

    /// The tickets of the face with this index from 0.
    pub(crate) fn weight(&self, index: u32) -> u64 {
        let upto = |index: u32| self.cumulative.get(index as usize).copied().unwrap_or(u64::from(index) + 1);
        upto(index) - index.checked_sub(1).map_or(0, upto)
    }

    /// The face with this index from 0.
    #[inline]
    pub(crate) fn face_at(&self, index: u32) -> i64 {
        self.listed.get(index as usize).copied().unwrap_or_else(|| self.lowest + i64::from(index))
    }

    /// The index of a face, if the die has it.
    pub(crate) fn index_of(&self, face: i64) -> Option<u32> {
        match self.listed.is_empty() {
            true => u32::try_from(face.checked_sub(self.lowest)?).ok().filter(|&index| index < self.sides),
            false => self.listed.binary_search(&face).ok().map(|index| index as u32),
        }
    }

    #[inline]
    pub(crate) fn face(&self, ticket: u64) -> i64 {
        self.face_at(match self.cumulative.is_empty() {
            true => ticket as u32,
            false => self.cumulative.partition_point(|&upto| upto <= ticket) as u32,
        })
    }
}

/// Running sums of `weights`.
fn cumulative(pool: &Pool, weights: &[i64]) -> Option<Vec<u64>> {
    if weights.iter().any(|&weight| weight < 0) {
        return None;
    }
    let unit =
        if pool.reduces() { weights.iter().fold(0, |unit, weight| weight.gcd(&unit)).max(1) } else { 1 };
    let mut total = 0u64;
    let sums = weights.iter().map(|weight| {
        total = total.checked_add((weight / unit) as u64)?;
        Some(total)
    });
    sums.collect::<Option<Vec<u64>>>().filter(|_| (1..=pool.most_tickets()).contains(&total))
}
