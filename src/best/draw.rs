//! A hand of cards and one draw, with no list of the ways in which each hold can be filled.
//!
//! Each part of a hand gets the sum of the values of all the hands that hold it. The hands that hold what is kept
//! and none of what is discarded then follow by inclusion and exclusion.

use super::budget::{Budget, Unsolved};
use super::layer::{Ties, greater};
use crate::number::lcm;
use crate::sorting::Arrange;

/// The most cards in a hand, and in one whose holds are not all allowed.
const MAX_CARDS: usize = 8;
const MAX_LIMITED: usize = 6;

/// A number for each hold. A hold is a bit for each card of the hand that is kept.
type ByHold<T> = [T; 1 << MAX_CARDS];

/// Calls a method with the size of a hand as a constant, so that its loops over the holds are unrolled.
macro_rules! unrolled {
    ($size:expr, $this:ident.$method:ident($($argument:expr),*)) => {
        match $size {
            2 => $this.$method::<2>($($argument),*),
            3 => $this.$method::<3>($($argument),*),
            4 => $this.$method::<4>($($argument),*),
            5 => $this.$method::<5>($($argument),*),
            6 => $this.$method::<6>($($argument),*),
            7 => $this.$method::<7>($($argument),*),
            _ => $this.$method::<MAX_CARDS>($($argument),*),
        }
    };
}

#[derive(Debug)]
pub(super) struct CardDraw {
    /// The look of each card of the deck, ascending. A hand is places in this list, ascending.
    pub(super) cards: Vec<i64>,
    size: usize,
    /// What a card adds to the number of a part, by how many of its cards come before it.
    ranks: Vec<[u32; MAX_CARDS]>,
    /// Parts are numbered by size, so whole hands come last, from this number on.
    first_hand: usize,
    /// In the order of options.
    holds: Vec<u8>,
    /// For each hand, a bit for each hold that is allowed. Empty if all are.
    pub(super) allowed: Vec<u64>,
    /// For each hand, the input that is its value.
    pub(super) targets: Vec<u32>,
    /// The ways to draw so many cards, and a multiple of them all.
    draws: Vec<i64>,
    common: i64,
    /// Of each way to fill a hold.
    chances: ByHold<f64>,
}

/// Saturates.
pub(super) fn choose(all: u64, some: u64) -> u64 {
    let more = |ways: u128, at: u64| {
        (ways * u128::from(all.saturating_sub(at)) / u128::from(at + 1)).min(u64::MAX.into())
    };
    (0..some).fold(1, more) as u64
}

impl CardDraw {
    /// For hands of `size` of the `cards`, of which `fewest` are kept. `None` if the numbers are too large.
    pub(super) fn new(cards: Vec<i64>, size: usize, fewest: usize, is_limited: bool) -> Option<Self> {
        let (deck, most) = (cards.len() as u64, if is_limited { MAX_LIMITED } else { MAX_CARDS });
        let hands = choose(deck, size as u64);
        if !(2..=most).contains(&size) || fewest > size || cards.len() < 2 * size || hands >= 1 << 30 {
            return None;
        }
        let draws = Vec::from_iter((0..=size as u64).map(|drawn| choose(deck - size as u64, drawn) as i64));
        let common = draws.iter().try_fold(1, |all, &ways| lcm(all, ways))?;
        common.checked_mul(hands as i64)?;
        let rank = |card, before: u64| (choose(card, before + 1).saturating_add(choose(deck, before))) as u32;
        let ranks = (0..deck).map(|card| std::array::from_fn(|before| rank(card, before as u64))).collect();
        let drawn = |hold: usize| size.saturating_sub(hold.count_ones() as usize);
        let chances = std::array::from_fn(|hold| 1.0 / draws[drawn(hold)] as f64);
        let mut holds =
            Vec::from_iter((0..=u8::MAX).take(1 << size).filter(|hold| hold.count_ones() as usize >= fewest));
        holds.arrange_by_key(|hold| std::cmp::Reverse((hold.count_ones(), hold.reverse_bits())));
        let first_hand = (0..size as u64).map(|part| choose(deck, part) as usize).sum();
        let (allowed, targets) = Default::default();
        Some(Self { cards, size, ranks, first_hand, holds, allowed, targets, draws, common, chances })
    }

    pub(super) fn hands(&self) -> usize {
        choose(self.cards.len() as u64, self.size as u64) as usize
    }

    /// The values that [`sum`](Self::sum) makes.
    pub(super) fn parts(&self) -> usize {
        self.first_hand + self.hands()
    }

    /// The steps of one pass over the hands.
    pub(super) fn cost(&self) -> u64 {
        (self.hands() as u64 * 4) << self.size
    }

    /// Visits each hand with its number, in order.
    #[inline]
    pub(super) fn each_hand(
        &self,
        mut visit: impl FnMut(usize, &[usize]) -> Result<(), Unsolved>,
    ) -> Result<(), Unsolved> {
        let mut hand = Vec::from_iter(0..self.size);
        for number in 0..self.hands() {
            visit(number, &hand)?;
            let moved = (0..self.size - 1).find(|&at| hand[at] + 1 < hand[at + 1]).unwrap_or(self.size - 1);
            hand[moved] += 1;
            (0..moved).for_each(|at| hand[at] = at);
        }
        Ok(())
    }

    /// Visits each hand with the number of each of its parts.
    #[inline]
    fn each_parts(&self, budget: &mut Budget, mut visit: impl FnMut(usize, &[u32])) -> Result<(), Unsolved> {
        let mut parts = [0; 1 << MAX_CARDS];
        self.each_hand(|number, hand| {
            visit(number, self.number_parts(hand, &mut parts));
            budget.spend(4 << self.size)
        })
    }

    fn number_parts<'a>(&self, hand: &[usize], parts: &'a mut ByHold<u32>) -> &'a [u32] {
        unrolled!(self.size, self.number_parts_of(hand, parts));
        &parts[..1 << self.size]
    }

    #[inline]
    fn number_parts_of<const SIZE: usize>(&self, hand: &[usize], parts: &mut ByHold<u32>) {
        for (at, &card) in hand[..SIZE].iter().enumerate() {
            let ranks = &self.ranks[card];
            for without in 0..1usize << at {
                parts[without + (1 << at)] = parts[without] + ranks[without.count_ones() as usize];
            }
        }
    }

    /// For each part, the sum of the values of the hands that hold it.
    pub(super) fn sum(
        &self,
        inputs: &[f64],
        sums: &mut Vec<f64>,
        budget: &mut Budget,
    ) -> Result<(), Unsolved> {
        sums.clear();
        sums.resize(self.parts(), 0.0);
        let mut parts = [0; 1 << MAX_CARDS];
        self.each_hand(|number, hand| {
            let value = inputs[self.targets[number] as usize];
            if value != 0.0 {
                self.number_parts(hand, &mut parts).iter().for_each(|&part| sums[part as usize] += value);
            }
            budget.spend(4 << self.size)
        })
    }

    /// What each hold of a hand is worth, in the order of options. One that is not allowed is worth least of all.
    #[inline]
    fn weigh(&self, number: usize, parts: &[u32], sums: &[f64], work: &mut [ByHold<f64>; 2]) {
        let [held, options] = work;
        unrolled!(self.size, self.exclude(parts, sums, held));
        let allowed = self.allowed.get(number);
        for (at, &hold) in self.holds.iter().enumerate() {
            let is_allowed = allowed.is_none_or(|allowed| allowed >> hold & 1 == 1);
            options[at] = if is_allowed { held[usize::from(hold)] } else { f64::NEG_INFINITY };
        }
    }

    /// The mean of the hands that have each hold, and no other card of this hand.
    #[inline]
    fn exclude<const SIZE: usize>(&self, parts: &[u32], sums: &[f64], held: &mut ByHold<f64>) {
        (0..1 << SIZE).for_each(|hold| held[hold] = sums[parts[hold] as usize]);
        for card in 0..SIZE {
            for pair in 0..1 << (SIZE - 1) {
                let without = (pair >> card << (card + 1)) + (pair & ((1 << card) - 1));
                held[without] -= held[without + (1 << card)];
            }
        }
        (0..1 << SIZE).for_each(|hold| held[hold] *= self.chances[hold]);
    }

    /// The mean over all hands of their best holds.
    pub(super) fn mean(&self, sums: &[f64], budget: &mut Budget) -> Result<f64, Unsolved> {
        let (mut work, mut total, mut lost) = ([[0.0; 1 << MAX_CARDS]; 2], 0.0, 0.0);
        self.each_parts(budget, |number, parts| {
            self.weigh(number, parts, sums, &mut work);
            // Millions of terms would cost digits, but for Kahan's way of adding.
            let term = work[1][..self.holds.len()].iter().copied().fold(f64::NEG_INFINITY, greater) - lost;
            let sum = total + term;
            (lost, total) = ((sum - total) - term, sum);
        })?;
        Ok(total / self.hands() as f64)
    }

    /// Whole numbers in the ratio of the chances of ending with each of `width` inputs.
    pub(super) fn ways(
        &self,
        sums: &[f64],
        ties: Ties,
        width: usize,
        budget: &mut Budget,
    ) -> Result<Vec<u64>, Unsolved> {
        // Sums may wrap on the way, since what they come to fits.
        let (mut work, mut weights) = ([[0.0; 1 << MAX_CARDS]; 2], vec![0u64; self.parts()]);
        self.each_parts(budget, |number, parts| {
            self.weigh(number, parts, sums, &mut work);
            let hold = usize::from(self.holds[ties.pick(work[1][..self.holds.len()].iter().copied())]);
            let (weight, mut part) = (self.common / self.draws[self.size - hold.count_ones() as usize], hold);
            while part < parts.len() {
                let (sum, is_even) =
                    (&mut weights[parts[part] as usize], (part ^ hold).count_ones().is_multiple_of(2));
                *sum = sum.wrapping_add_signed(if is_even { weight } else { -weight });
                part = (part + 1) | hold;
            }
        })?;
        let mut ways = vec![0u64; width];
        self.each_parts(budget, |number, parts| {
            let sum = parts.iter().fold(0u64, |sum, &part| sum.wrapping_add(weights[part as usize]));
            ways[self.targets[number] as usize] += sum;
        })?;
        Ok(ways)
    }

    /// The first hand with these looks, which ascend.
    pub(super) fn hand_of(&self, looks: &[i64]) -> Vec<usize> {
        let mut hand = Vec::<usize>::with_capacity(looks.len());
        for look in looks {
            hand.push(
                self.cards.partition_point(|card| card < look).max(hand.last().map_or(0, |last| last + 1)),
            );
        }
        hand
    }

    /// The first hold that keeps these looks of a hand's.
    pub(super) fn hold_of(looks: &[i64], kept: &[i64]) -> u8 {
        let mut kept = kept.iter().peekable();
        (0..).zip(looks).filter(|(_, look)| kept.next_if_eq(look).is_some()).map(|(at, _)| 1 << at).sum()
    }

    /// Each distinct hold that a hand allows, and what it is worth.
    pub(super) fn options(&self, hand: &[usize], sums: &[f64]) -> Vec<(u8, f64)> {
        let (mut parts, mut work) = ([0; 1 << MAX_CARDS], [[0.0; 1 << MAX_CARDS]; 2]);
        let parts = self.number_parts(hand, &mut parts);
        self.weigh(parts[parts.len() - 1] as usize - self.first_hand, parts, sums, &mut work);
        let twins: u8 = (1..self.size)
            .filter(|&at| self.cards[hand[at - 1]] == self.cards[hand[at]])
            .map(|at| 1 << at)
            .sum();
        let is_first =
            |&(hold, value): &(u8, f64)| hold & twins & !(hold << 1) == 0 && value > f64::NEG_INFINITY;
        self.holds.iter().copied().zip(work[1]).filter(is_first).collect()
    }

    /// The looks of the cards that a hold keeps.
    pub(super) fn kept(&self, hand: &[usize], hold: u8) -> impl Iterator<Item = i64> {
        (0..).zip(hand).filter(move |(at, _)| hold >> at & 1 == 1).map(|(_, &card)| self.cards[card])
    }
}
