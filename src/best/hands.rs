//! Every way in which some dice or cards can fall, as far as the game tells them apart.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_rational::BigRational;

use super::budget::{BIG, Budget, LOOKUP, Unsolved};
use super::shares::Shares;
use crate::model::{Aggregate, Aspect, Dice, Graph, Id, Modifier, Node, Pool, Relation, Rethrow, Step};
use crate::sorting::gathered;
use crate::stats::{ratio, to_float};

/// Dice explode no further once the chance of it is less than this.
const NEGLIGIBLE: f64 = 1e-15;

pub(super) struct Hands {
    pub(super) list: Vec<(Vec<i64>, BigUint)>,
    pub(super) total: BigUint,
    /// Whether explosions were cut short.
    pub(super) is_cut: bool,
}

/// A value that can be read of a pool one die at a time.
#[derive(Clone, Copy, Debug)]
pub(super) enum Fold {
    Size,
    Sum(Aspect),
    Min(Aspect),
    Max(Aspect),
    Count(Aspect, Relation, i64),
}

impl Fold {
    /// What the node `reader` reads of dice that show `aspect`, if it is such a value.
    pub(super) fn of(graph: &Graph, reader: Id, aspect: Aspect) -> Option<Self> {
        match graph.nodes[reader] {
            Node::Aggregate(Aggregate::Size, _) => Some(Self::Size),
            Node::Aggregate(Aggregate::Sum, _) => Some(Self::Sum(aspect)),
            Node::Aggregate(Aggregate::Min, _) => Some(Self::Min(aspect)),
            Node::Aggregate(Aggregate::Max, _) => Some(Self::Max(aspect)),
            Node::Count(_, test, bound) => Some(Self::Count(aspect, test, graph.constant(bound)?)),
            _ => None,
        }
    }

    fn read(self, pool: &Pool, hand: &[i64]) -> i128 {
        let values = |aspect| hand.iter().map(move |&face| pool.value(aspect, face));
        match self {
            Self::Size => hand.len() as i128,
            Self::Sum(aspect) => values(aspect).map(i128::from).sum(),
            Self::Min(aspect) => values(aspect).min().unwrap_or(0).into(),
            Self::Max(aspect) => values(aspect).max().unwrap_or(0).into(),
            Self::Count(aspect, test, bound) => {
                values(aspect).filter(|&value| test.holds(value, bound)).count() as i128
            }
        }
    }
}

/// Some dice of one pool.
pub(super) struct Deal<'a> {
    pub(super) pool: &'a Pool,
    pub(super) dice: &'a Dice,
    /// The looks of the cards that have left the deck in this throw.
    pub(super) gone: &'a [i64],
    pub(super) is_sorted: bool,
    /// All that is read of the dice, if that is only folds. One hand then stands for all that agree.
    pub(super) fold: Option<&'a [Fold]>,
}

type DieChances = BTreeMap<Vec<i64>, BigRational>;

impl Deal<'_> {
    /// One face for each look, ascending by that, and its tickets.
    pub(super) fn kinds(&self, budget: &mut Budget) -> Result<Vec<(i64, u64)>, Unsolved> {
        budget.spend(3 * LOOKUP * u64::from(self.dice.sides))?;
        budget.fit(100 * u64::from(self.dice.sides))?;
        let mut kinds = BTreeMap::new();
        for index in (0..self.dice.sides).filter(|&index| self.dice.weight(index) > 0) {
            let face = self.dice.face_at(index);
            kinds.entry(self.pool.look(face)).or_insert((face, 0)).1 += self.dice.weight(index);
        }
        for look in self.gone {
            kinds
                .entry(*look)
                .and_modify(|(_, tickets): &mut (i64, u64)| *tickets = tickets.saturating_sub(1));
        }
        Ok(kinds.into_values().filter(|&(_, tickets)| tickets > 0).collect())
    }

    pub(super) fn hands(&self, budget: &mut Budget) -> Result<Hands, Unsolved> {
        let (mut list, mut is_cut) = (vec![(Vec::new(), BigUint::from(1u8))], false);
        if self.dice.count > 0 {
            let kinds = self.kinds(budget)?;
            if self.dice.steps.is_empty() && self.fold.is_none() {
                for _ in 0..self.dice.count {
                    list = self.with_one_more(&list, &kinds, budget)?;
                }
            } else {
                let own = self.dice.steps.iter().take_while(|step| step.modifier.is_die_by_die()).count();
                let (own, joint) = self.dice.steps.split_at(own);
                let outcomes = self.one_die(own, &kinds, &mut is_cut, budget)?;
                let deal = Deal { fold: self.fold.filter(|_| joint.is_empty()), ..*self };
                for _ in 0..self.dice.count {
                    list = deal.merged(&list, &outcomes, budget)?;
                }
                for &step in joint {
                    list = self.modified(list, step, &kinds, &mut is_cut, budget)?;
                }
            }
        }
        Ok(Hands { total: list.iter().map(|(_, ways)| ways).sum(), list, is_cut })
    }

    /// A sorted hand grows only at its end, and counts for every order of its dice.
    fn with_one_more(
        &self,
        hands: &[(Vec<i64>, BigUint)],
        kinds: &[(i64, u64)],
        budget: &mut Budget,
    ) -> Result<Vec<(Vec<i64>, BigUint)>, Unsolved> {
        let mut longer = Vec::new();
        for (hand, ways) in hands {
            let last = hand.last().filter(|_| self.is_sorted).map(|&last| self.pool.look(last));
            let kinds = &kinds[kinds.partition_point(|&(face, _)| Some(self.pool.look(face)) < last)..];
            budget.spend(kinds.len() as u64 * (2 * BIG + 2 * hand.len() as u64 + ways.bits()))?;
            budget.fit(
                (longer.len() + kinds.len()) as u64 * (200 + 16 * hand.len() as u64 + ways.bits() / 4),
            )?;
            for &(face, tickets) in kinds {
                let held = hand.iter().filter(|&&other| other == face).count() as u64;
                let mut ways = ways * (tickets - if self.dice.deck.is_some() { held } else { 0 });
                if self.is_sorted {
                    ways = ways * (hand.len() + 1) / (held + 1);
                }
                longer.extend((ways != BigUint::ZERO).then(|| ([hand, &[face][..]].concat(), ways)));
            }
        }
        Ok(longer)
    }

    /// Adds a die, which may have become several, and keeps one of the hands that are alike.
    fn merged(
        &self,
        hands: &[(Vec<i64>, BigUint)],
        outcomes: &[(Vec<i64>, BigUint)],
        budget: &mut Budget,
    ) -> Result<Vec<(Vec<i64>, BigUint)>, Unsolved> {
        let (mut shares, mut examples, one) = (Shares::new(), Vec::new(), BigUint::from(1u8));
        budget.foresee((hands.len() as u64).saturating_mul(outcomes.len() as u64 * 3 * BIG))?;
        for (hand, ways) in hands {
            budget.spend(outcomes.len() as u64 * (3 * BIG + 8 * hand.len() as u64 + ways.bits()))?;
            budget.fit(examples.len() as u64 * (300 + 32 * hand.len() as u64 + ways.bits() / 4))?;
            for (faces, weight) in outcomes {
                let mut hand = [&hand[..], faces].concat();
                if self.is_sorted {
                    self.pool.sort_by_look(&mut hand);
                }
                let summary = |folds: &[Fold]| folds.iter().map(|fold| fold.read(self.pool, &hand)).collect();
                shares.add(
                    self.fold.map_or_else(|| Vec::from_iter(hand.iter().map(|&it| it.into())), summary),
                    ways * weight,
                    &one,
                );
                examples.extend((shares.parts.len() > examples.len()).then_some(hand));
            }
        }
        Ok(examples.into_iter().zip(shares.parts).map(|(hand, (_, ways))| (hand, ways)).collect())
    }

    /// What whole hands become in one step. Once dice are kept or dropped, each depends on the others.
    fn modified(
        &self,
        hands: Vec<(Vec<i64>, BigUint)>,
        step: Step<i64>,
        kinds: &[(i64, u64)],
        is_cut: &mut bool,
        budget: &mut Budget,
    ) -> Result<Vec<(Vec<i64>, BigUint)>, Unsolved> {
        let mut shares = Shares::new();
        for (mut hand, ways) in hands {
            let mut done = vec![(Vec::new(), ratio(1, 1))];
            if step.modifier.rethrow().is_none() {
                step.apply(&mut hand).expect("the step was tried when the dice were taken");
                done[0].0 = std::mem::take(&mut hand);
            }
            for face in hand {
                let became = self.after(face, step, kinds, is_cut, budget)?;
                budget.spend(20 * BIG * (done.len() * became.len()) as u64)?;
                budget.fit(1000 * (done.len() * became.len() + shares.parts.len()) as u64)?;
                let longer = done.iter().flat_map(|(before, chance)| {
                    became.iter().map(move |(faces, then)| ([&before[..], faces].concat(), chance * then))
                });
                done = longer.collect();
            }
            for (mut faces, chance) in done {
                budget.spend(5 * BIG + ways.bits())?;
                if self.is_sorted {
                    self.pool.sort_by_look(&mut faces);
                }
                shares.add(faces, &ways * chance.numer().magnitude(), chance.denom().magnitude());
            }
        }
        Ok(shares.parts)
    }

    /// What one die can become in `steps`.
    fn one_die(
        &self,
        steps: &[Step<i64>],
        kinds: &[(i64, u64)],
        is_cut: &mut bool,
        budget: &mut Budget,
    ) -> Result<Vec<(Vec<i64>, BigUint)>, Unsolved> {
        let chance = |&(face, tickets): &(i64, u64)| (vec![face], ratio(tickets, self.dice.tickets()));
        budget.spend(10 * BIG * kinds.len() as u64)?;
        let mut outcomes: DieChances = gathered(kinds.iter().map(chance));
        for &step in steps {
            let mut next = DieChances::new();
            for (faces, chance) in outcomes {
                let mut done: DieChances = gathered([(Vec::new(), chance)]);
                for face in faces {
                    let became = self.after(face, step, kinds, is_cut, budget)?;
                    budget.spend(20 * BIG * (done.len() * became.len()) as u64)?;
                    for (before, chance) in std::mem::take(&mut done) {
                        became.iter().for_each(|(faces, then)| {
                            add(&mut done, [&before[..], faces].concat(), &chance * then)
                        });
                    }
                }
                done.into_iter().for_each(|(faces, chance)| add(&mut next, faces, chance));
            }
            outcomes = next;
        }
        let mut shares = Shares::new();
        for (faces, chance) in outcomes {
            shares.add(faces, chance.numer().magnitude().clone(), chance.denom().magnitude());
        }
        Ok(shares.parts)
    }

    /// What a die with this face can become in one step.
    fn after(
        &self,
        face: i64,
        step: Step<i64>,
        kinds: &[(i64, u64)],
        is_cut: &mut bool,
        budget: &mut Budget,
    ) -> Result<DieChances, Unsolved> {
        let mut open: DieChances = gathered([(vec![face], ratio(1, 1))]);
        let how = match (step.modifier, step.modifier.rethrow()) {
            (Modifier::RaiseTo, _) => return Ok([(vec![face.max(step.number)], ratio(1, 1))].into()),
            (Modifier::LowerTo, _) => return Ok([(vec![face.min(step.number)], ratio(1, 1))].into()),
            (_, Some(how)) if self.is_sorted || !how.adds_dice() => how,
            // The new dice come after all the others, and that order is not followed.
            _ => return Err(Unsolved::TooLarge),
        };
        if !self.dice.matches(step, face) {
            return Ok(open);
        }
        let can_stay =
            |&&(face, _): &&(i64, u64)| how != Rethrow::WhileMatching || !self.dice.matches(step, face);
        let (tickets, mut done) =
            (kinds.iter().filter(can_stay).map(|kind| kind.1).sum::<u64>(), DieChances::new());
        while open.values().map(to_float).sum::<f64>() >= NEGLIGIBLE {
            for (faces, chance) in std::mem::take(&mut open) {
                budget.spend((30 * BIG + 20 * chance.denom().bits()) * kinds.len() as u64)?;
                for &(new, weight) in kinds.iter().filter(can_stay) {
                    let faces = match how {
                        Rethrow::Once | Rethrow::WhileMatching => vec![new],
                        Rethrow::Explode | Rethrow::ExplodeOnce => [&faces[..], &[new]].concat(),
                        Rethrow::Compound => vec![faces[0].saturating_add(new)],
                    };
                    let goes_on = how.repeats() && self.dice.matches(step, new);
                    add(if goes_on { &mut open } else { &mut done }, faces, &chance * ratio(weight, tickets));
                }
            }
        }
        *is_cut |= !open.is_empty();
        open.into_iter().for_each(|(faces, chance)| add(&mut done, faces, chance));
        Ok(done)
    }
}

fn add(outcomes: &mut DieChances, mut faces: Vec<i64>, chance: BigRational) {
    faces.sort_unstable();
    *outcomes.entry(faces).or_default() += chance;
}
