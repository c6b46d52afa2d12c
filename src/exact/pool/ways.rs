//! The number of ways in which dice can take the faces of one turn, and those that follow.

use foldhash::HashMap;

use super::Hand;
use super::schedule::{FaceTurn, Schedule};
use crate::exact::budget::{Budget, LOOKUP, Stop};
use crate::exact::weight::Weight;

/// Many states ask the same, so answers are kept for the length of the turn.
pub(super) struct Ways<'a, W> {
    hands: &'a [Hand<'a>],
    schedule: &'a Schedule,
    pub(super) turn: &'a FaceTurn,
    /// What its faces weigh.
    pub(super) weight: &'a W,
    /// For each batch, what its faces after this turn weigh, and how many cards they are.
    later: &'a [(W, u64)],
    /// By the dice to choose from, or the copies that are gone, and then by the number chosen.
    choices: Vec<Vec<W>>,
    powers: HashMap<(usize, u16), W>,
    tails: HashMap<(u16, u16), W>,
    bytes: u64,
}

impl<'a, W: Weight> Ways<'a, W> {
    pub(super) fn new(
        hands: &'a [Hand],
        schedule: &'a Schedule,
        (turn, weight): (&'a FaceTurn, &'a W),
        later: &'a [(W, u64)],
    ) -> Self {
        let (choices, powers, tails) = Default::default();
        Self { hands, schedule, turn, weight, later, choices, powers, tails, bytes: 0 }
    }

    /// What the later faces of the turn's batch weigh.
    pub(super) fn rest(&self) -> &'a W {
        &self.later[self.turn.batch].0
    }

    fn deck(&self, batch: usize) -> Option<usize> {
        self.hands[self.schedule.batches[batch].hand].dice.deck
    }

    /// That `count` of `among` dice show the turn's faces, or that `count` of `among` copies are drawn.
    #[inline]
    pub(super) fn choose(&mut self, among: u64, count: u16, budget: &mut Budget) -> Result<&W, Stop> {
        let is_deck = self.deck(self.turn.batch).is_some();
        let place = if is_deck { self.turn.copies - among } else { among } as usize;
        if self.choices.len() <= place {
            budget.spend(2 * place as u64)?;
            self.choices.resize_with(place + 1, Vec::new);
        }
        let row = &mut self.choices[place];
        row.extend(row.is_empty().then(|| W::of(1)));
        while row.len() <= count.into() {
            let (chosen, last) = (row.len() as u64 - 1, &row[row.len() - 1]);
            budget.spend(LOOKUP + 12 * last.words() as u64 + last.cost(self.weight))?;
            let mut next = if is_deck { last.clone() } else { last.times(self.weight) };
            next.scale(among - chosen, chosen + 1);
            self.bytes += W::BYTES as u64 + next.spill();
            budget.hold(self.bytes)?;
            row.push(next);
        }
        Ok(&row[usize::from(count)])
    }

    /// That `count` dice of a batch show any of its later faces.
    fn later(&mut self, batch: usize, count: u16, budget: &mut Budget) -> Result<&W, Stop> {
        if !self.powers.contains_key(&(batch, count)) {
            let power = power(&self.later[batch].0, count, budget)?;
            self.bytes += W::BYTES as u64 + power.spill();
            budget.hold(self.bytes)?;
            self.powers.insert((batch, count), power);
        }
        Ok(&self.powers[&(batch, count)])
    }

    /// Multiplies `weight` by the ways in which the `remaining` dice of each batch can fall, when
    /// no one cares how. `copies` of the turn's cards are left for the hands that share them.
    pub(super) fn finish(
        &mut self,
        mut weight: W,
        remaining: &[u16],
        copies: u64,
        budget: &mut Budget,
    ) -> Result<W, Stop> {
        let mut dealt: Vec<(usize, u64)> = Vec::new();
        for (batch, &count) in remaining.iter().enumerate().filter(|(_, count)| **count > 0) {
            let hands;
            let ways = match self.deck(batch) {
                None => self.later(batch, count, budget)?,
                Some(deck) => {
                    // Hands that have had their turn at these cards come first, and choose among fewer.
                    let waits = batch > self.turn.batch && self.deck(self.turn.batch) == Some(deck);
                    let cards = if waits { self.turn.later_copies + copies } else { self.later[batch].1 };
                    let gone: u64 = dealt.iter().filter(|dealt| dealt.0 == deck).map(|dealt| dealt.1).sum();
                    dealt.push((deck, count.into()));
                    hands = W::binomial(cards.saturating_sub(gone), count.into());
                    budget.spend(u64::from(count) * (20 + 6 * hands.words() as u64))?;
                    &hands
                }
            };
            budget.spend(LOOKUP + weight.cost(ways))?;
            weight = weight.times(ways);
        }
        Ok(weight)
    }

    /// That `least` or more of `among` dice show the turn's faces, and the others any later face.
    pub(super) fn at_least(&mut self, among: u16, least: u16, budget: &mut Budget) -> Result<W, Stop> {
        if let Some(ways) = self.tails.get(&(among, least)) {
            return Ok(ways.clone());
        }
        let mut any = self.weight.clone();
        any.add(self.rest());
        let by_complement = least <= among / 2 && any.minus(self.rest()).is_some();
        let mut ways = W::default();
        for count in if by_complement { 0..u32::from(least) } else { least.into()..u32::from(among) + 1 } {
            let others = self.later(self.turn.batch, among - count as u16, budget)?.clone();
            let chosen = self.choose(among.into(), count as u16, budget)?;
            ways.add_product(chosen, &others);
            let cost = chosen.cost(&others);
            budget.spend(LOOKUP + cost)?;
        }
        if by_complement {
            ways = power(&any, among, budget)?.minus(&ways).expect("these weights can be subtracted");
        }
        self.tails.insert((among, least), ways.clone());
        Ok(ways)
    }
}

pub(super) fn power<W: Weight>(base: &W, exponent: u16, budget: &mut Budget) -> Result<W, Stop> {
    if base.words() > 1 {
        budget.foresee(((base.words() - 1) as u64 * u64::from(exponent) / 2).saturating_pow(2))?;
    }
    let power = base.power(exponent.into());
    budget.spend(4 * LOOKUP + power.cost(&power) / 2)?;
    Ok(power)
}
