//! What rerolls and explosions make of a pool.

use super::mixture::{Mixture, size};
use super::ways::power;
use super::{Hand, NO_SUCH_DIE, PoolGroup, PoolLane, PoolReader, PoolReading, gauge, sweep};
use crate::exact::budget::{Budget, LOOKUP, Stop, product};
use crate::exact::depth::Depth;
use crate::exact::rows::Rows;
use crate::exact::weight::{Weight, WeightSeries, Wide};
use crate::model::{Aspect, Dice, Modifier, Rethrow, Step};

impl<W: Weight> Mixture<W> {
    pub(super) fn of_each(hands: &[Hand], depth: &mut Depth, budget: &mut Budget) -> Result<Vec<Self>, Stop> {
        hands.iter().map(|hand| Self::of(&hand.dice, depth, budget)).collect()
    }

    pub(super) fn of(dice: &Dice, depth: &mut Depth, budget: &mut Budget) -> Result<Self, Stop> {
        use Modifier::{DropHighest, DropLowest, KeepHighest, KeepLowest};
        budget.hold(product([dice.sides as usize, 2 * W::BYTES]))?;
        budget.spend(LOOKUP * (u64::from(dice.sides) + 50))?;
        let mut plain = WeightSeries::default();
        for index in 0..dice.sides {
            plain.add_at(dice.lowest + i64::from(index), &W::of(dice.weight(index)));
        }
        let mut mixture = Self { kinds: vec![plain.clone()], cases: Rows::new(1) };
        *mixture.cases.entry(&[dice.count as i64]) = W::of(1);
        for &step @ Step { modifier, number } in &dice.steps {
            match modifier {
                Modifier::Rethrow(rethrow, _) | Modifier::RethrowAmong(rethrow) => {
                    let matches = |face| dice.matches(step, face);
                    let tickets = (0..dice.sides).filter(|&index| matches(dice.lowest + i64::from(index)));
                    let tickets: u64 = tickets.map(|index| dice.weight(index)).sum();
                    let chance = tickets as f64 / dice.tickets() as f64;
                    let die = ExtraDie { plain: &plain, matches: &matches, chance };
                    match rethrow {
                        Rethrow::Once => mixture.rethrow(&die, &plain, None, budget)?,
                        Rethrow::WhileMatching => {
                            mixture.rethrow(&die, &plain.split(&matches)[1], None, budget)?
                        }
                        Rethrow::ExplodeOnce => mixture.explode_once(&die, budget)?,
                        Rethrow::Compound => mixture.compound(&die, depth, budget)?,
                        Rethrow::Explode => mixture.explode(&die, depth, budget)?,
                    }
                }
                Modifier::Only(test) => mixture.only(&|face| test.holds(face, number), budget)?,
                Modifier::RaiseTo => mixture.move_faces(&|face| face.max(number))?,
                Modifier::LowerTo => mixture.move_faces(&|face| face.min(number))?,
                KeepHighest | KeepLowest | DropHighest | DropLowest => mixture.keep(step, depth, budget)?,
            }
            mixture.merge_kinds(budget)?;
            if mixture.most_dice() > gauge::MAX_COUNTED && dice.steps.last() != Some(&step) {
                return Err(Stop::Exhausted);
            }
        }
        Ok(mixture)
    }

    fn move_faces(&mut self, to: &dyn Fn(i64) -> i64) -> Result<(), Stop> {
        // A kind is a series, so it cannot hold both plain faces and one that is far from them.
        if to(0).unsigned_abs() > 1 << 20 {
            return Err(Stop::Exhausted);
        }
        for kind in &mut self.kinds {
            let mut moved = WeightSeries::default();
            kind.iter().for_each(|(face, weight)| moved.add_at(to(face), weight));
            *kind = moved;
        }
        Ok(())
    }

    fn compound(&mut self, die: &ExtraDie<W>, depth: &mut Depth, budget: &mut Budget) -> Result<(), Stop> {
        let [again, last] = die.plain.split(die.matches);
        let tickets = W::total(&die.plain.weights);
        // The sum of the extra throws, of which each turn of the loop allows one more.
        let (mut extra, mut total, mut lost) = (WeightSeries::default(), W::of(1), self.most_dice() as f64);
        while extra.is_empty() || lost > depth.negligible {
            extra = extra.times(&again, budget)?;
            extra.add_moved(&last, 0, &total);
            total = total.times(&tickets);
            lost *= die.chance;
        }
        depth.lost += lost;
        self.rethrow(die, &extra, Some(total), budget)
    }

    /// Puts a `new` face in the place of each that matches. Given what all throws of an `added` face weigh, it adds it.
    fn rethrow(
        &mut self,
        die: &ExtraDie<W>,
        new: &WeightSeries<W>,
        added: Option<W>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let (adds, factor) = (added.is_some(), &added.unwrap_or_else(|| W::total(&new.weights)));
        for kind in &mut self.kinds {
            let [matching, others] = kind.split(die.matches);
            let matching = if adds { matching } else { WeightSeries::single(0, W::total(&matching.weights)) };
            *kind = new.times(&matching, budget)?;
            kind.add_moved(&others, 0, factor);
        }
        // Cases of fewer dice must grow by as much as the others.
        let most = self.most_dice();
        for row in 0..self.cases.len() {
            let missing = most - size(self.cases.key(row));
            let words = missing * factor.words();
            budget.spend(product([LOOKUP as usize + words, 1 + words / 8]))?;
            self.cases.values[row] = self.cases.values[row].times(&factor.power(missing));
        }
        Ok(())
    }

    /// Kind k becomes kinds 2k, which matches, and 2k + 1. Returns the new cases in which no kind has
    /// more than `most_matching` dice that match.
    fn split(
        &mut self,
        matches: &dyn Fn(i64) -> bool,
        most_matching: usize,
        budget: &mut Budget,
    ) -> Result<Vec<(Vec<i64>, W)>, Stop> {
        let old = self.kinds.len();
        self.kinds = self.kinds.iter().flat_map(|kind| kind.split(matches)).collect();
        let mut cases = Vec::new();
        for (counts, weight) in self.cases.iter() {
            let mut splits = vec![(Vec::new(), weight.clone())];
            for (&count, sides) in counts.iter().zip(self.kinds.chunks(2)) {
                let fewest = if sides[1].is_empty() { count } else { 0 };
                let most = if sides[0].is_empty() { 0 } else { count.min(most_matching as i64) };
                let choices = (most - fewest + 1) as usize;
                budget.spend(product([splits.len(), choices, 100 + 20 * most as usize + old]))?;
                budget.hold(product([cases.len() + splits.len() * choices, 64 + 16 * old]))?;
                let split = |(before, weight): &(Vec<i64>, W), matching: i64| {
                    let ways = W::binomial(count as u64, matching as u64);
                    ([before, &[matching, count - matching][..]].concat(), weight.times(&ways))
                };
                splits =
                    splits.iter().flat_map(|one| (fewest..=most).map(move |some| split(one, some))).collect();
            }
            cases.append(&mut splits);
        }
        Ok(cases)
    }

    /// Each die that matches adds one plain die.
    fn explode_once(&mut self, die: &ExtraDie<W>, budget: &mut Budget) -> Result<(), Stop> {
        let (dice, tickets) = (self.most_dice(), W::total(&die.plain.weights));
        let cases = self.split(die.matches, dice, budget)?;
        self.kinds.push(die.plain.clone());
        self.cases = Rows::new(self.kinds.len());
        for (mut counts, weight) in cases {
            let added = counts.iter().step_by(2).sum::<i64>();
            counts.push(added);
            *self.cases.entry(&counts) =
                weight.times(&power(&tickets, (dice as i64 - added) as u16, budget)?);
        }
        Ok(())
    }

    /// The dice that do not pass `test` go, and leave their weight behind.
    fn only(&mut self, test: &dyn Fn(i64) -> bool, budget: &mut Budget) -> Result<(), Stop> {
        let cases = self.split(test, self.most_dice(), budget)?;
        let gone: Vec<W> = self.kinds.chunks(2).map(|sides| W::total(&sides[1].weights)).collect();
        self.kinds = std::mem::take(&mut self.kinds).into_iter().step_by(2).collect();
        self.cases = Rows::new(self.kinds.len());
        for (counts, mut weight) in cases {
            for (sides, gone) in counts.chunks(2).zip(&gone) {
                weight = weight.times(&power(gone, sides[1] as u16, budget)?);
            }
            self.cases.entry(&counts.into_iter().step_by(2).collect::<Vec<_>>()).add(&weight);
        }
        Ok(())
    }

    /// Each die that matches starts a run of plain dice, which ends with one that does not. So m
    /// runs add m dice that do not match, and e that do in C(m + e - 1, e) ways.
    fn explode(&mut self, die: &ExtraDie<W>, depth: &mut Depth, budget: &mut Budget) -> Result<(), Stop> {
        let dice = self.most_dice();
        let untouched = self.kinds.iter().all(|kind| kind == die.plain);
        let most_added = most_explosions(dice, die.chance, depth)? + if untouched { 0 } else { dice };
        let tickets = W::total(&die.plain.weights);
        budget.hold(product([most_added, most_added / 8 * tickets.words()]))?;
        let powers = std::iter::successors(Some(W::of(1)), |power| Some(power.times(&tickets)));
        let powers: Vec<W> = powers.take(most_added + 1).collect();

        let (cases, old) = (self.split(die.matches, most_added, budget)?, self.kinds.len());
        self.kinds.extend(die.plain.split(die.matches));
        let places = self.distinct_kinds();
        self.cases = Rows::new(self.kinds.len());
        for (mut counts, mut weight) in cases {
            let runs = counts.iter().step_by(2).sum::<i64>();
            counts.extend([0, runs]);
            let most_extra = most_added as i64 - runs;
            for extra in 0..=if runs == 0 || die.chance == 0.0 { most_extra.min(0) } else { most_extra } {
                counts[old] = extra;
                let power = &powers[(most_extra - extra) as usize];
                budget.spend(3 * LOOKUP + 4 * counts.len() as u64 + weight.cost(power))?;
                budget.hold(self.cases.bytes())?;
                self.cases.entry(&regroup(&counts, &places, self.kinds.len())).add_product(&weight, power);
                weight.scale((runs + extra) as u64, extra as u64 + 1);
            }
        }
        Ok(())
    }

    /// Kept dice are not independent, so each set of them becomes a case, with a kind for each face.
    fn keep(&mut self, step: Step<i64>, depth: &mut Depth, budget: &mut Budget) -> Result<(), Stop> {
        let kept = gauge::kept(&[step], self.most_dice()).len();
        let group = PoolGroup { lane: PoolLane::new(vec![0], Aspect::Attribute(0)), keeps: vec![step] };
        let reader = |reading| PoolReader { reading, groups: vec![group.clone()], thresholds: None };
        let readers: Vec<PoolReader> = (1..=kept as i64).map(PoolReading::Highest).map(reader).collect();
        let sets = sweep::solve(&[Hand::fixed(0)], std::slice::from_ref(self), &readers, depth, budget)?;

        let mut faces: Vec<i64> =
            self.kinds.iter().flat_map(WeightSeries::iter).map(|(face, _)| face).collect();
        faces.sort_unstable();
        faces.dedup();
        budget.hold(product([sets.len(), faces.len(), 8]))?;
        budget.spend(product([sets.len(), LOOKUP as usize + faces.len()]))?;
        self.kinds = faces.iter().map(|&face| WeightSeries::single(face, W::of(1))).collect();
        self.cases = Rows::new(faces.len());
        for (set, weight) in sets.iter() {
            let mut counts = vec![0; faces.len()];
            for &face in set.iter().filter(|&&face| face != NO_SUCH_DIE) {
                counts[faces.partition_point(|&lower| lower < face)] += 1;
            }
            self.cases.entry(&counts).add(weight);
        }
        Ok(())
    }

    /// Leaves one of each kind that has faces, and returns where each kind went.
    fn distinct_kinds(&mut self) -> Vec<Option<usize>> {
        let old = std::mem::take(&mut self.kinds);
        let place = |kind: WeightSeries<W>| {
            (!kind.is_empty()).then(|| {
                self.kinds.iter().position(|other| *other == kind).unwrap_or_else(|| {
                    self.kinds.push(kind);
                    self.kinds.len() - 1
                })
            })
        };
        old.into_iter().map(place).collect()
    }

    fn merge_kinds(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        budget
            .spend(product([self.kinds.len() + self.cases.len(), LOOKUP as usize + 4 * self.kinds.len()]))?;
        let places = self.distinct_kinds();
        let mut cases = Rows::<W>::new(self.kinds.len());
        for (counts, weight) in self.cases.iter() {
            cases.entry(&regroup(counts, &places, self.kinds.len())).add(weight);
        }
        self.cases = cases;
        Ok(())
    }
}

/// A plain die that is thrown because another matched.
struct ExtraDie<'a, W> {
    plain: &'a WeightSeries<W>,
    matches: &'a dyn Fn(i64) -> bool,
    /// That it matches in its turn.
    chance: f64,
}

fn regroup(counts: &[i64], places: &[Option<usize>], kinds: usize) -> Vec<i64> {
    let mut merged = vec![0; kinds];
    for (count, place) in counts.iter().zip(places) {
        place.iter().for_each(|&place| merged[place] += count);
    }
    merged
}

/// How many explosions of plain dice must be followed for the chance of more to be negligible.
fn most_explosions(dice: usize, chance: f64, depth: &mut Depth) -> Result<usize, Stop> {
    let mut exactly = Wide::from_float(1.0 - chance).power(dice);
    for explosions in 0..gauge::MAX_COUNTED {
        // Each chance is this times the one before, and it never grows, so it bounds their sum.
        let factor = chance * (dice + explosions) as f64 / (explosions + 1) as f64;
        exactly = exactly.times(&Wide::from_float(factor));
        let more = exactly.to_float() / (1.0 - factor);
        if factor < 1.0 && more <= depth.negligible {
            depth.lost += more;
            return Ok(explosions);
        }
    }
    Err(Stop::Exhausted)
}
