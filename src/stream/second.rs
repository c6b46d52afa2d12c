//! Stream 2, for every game that stream 1 cannot number.
//!
//! The rounds of a block are dealt in turn to lanes, and each lane plays its rounds one after
//! another. What a lane draws never depends on what another lane does, so a kernel can move all of
//! them one throw at a time, and this file can follow one alone.

use std::ops::Range;

use rand::Rng;
use rand_pcg::Pcg64Dxsm;

use super::{Mapping, NARROW_OUTCOMES, WIDE_OUTCOMES, generator, settle_long, succeeds};
use crate::model::{Dice, Graph, Problem, Rethrow};

pub(crate) const VERSION: u32 = 2;
/// A game of one throw has rounds of one throw.
pub(crate) const BLOCK_ROUNDS: u64 = 1 << 18;
pub(crate) const LANES: usize = 512;
/// This many lanes share a generator, and each takes 16 bits of its word.
pub(crate) const LANES_PER_WORD: usize = 4;
/// The most dice that the modifiers of one pool may throw in one throw.
pub(crate) const MAX_RETHROWS: u32 = 1_000_000;

/// The generator of a slot of a pool for one group of lanes. The next group's is one jump on.
pub(crate) fn shared_generator(seed: u64, block: u64, pool: usize, slot: usize, group: usize) -> Pcg64Dxsm {
    // Only thousands of draws of 64 bits pass the radix of slots. They borrow from a block that no run reaches.
    let (lap, slot) = (slot as u64 / 20_000, slot % 20_000);
    numbered_generator(seed, block + lap * 3u64.pow(30), [pool + 1, slot, group])
}

/// The generator that a lane has to itself, for all that the shared ones cannot foresee.
pub(crate) fn own_generator(seed: u64, block: u64, lane: usize) -> Pcg64Dxsm {
    numbered_generator(seed, block, [0, 0, lane])
}

/// The radixes are odd, since generators a multiple of 2^k words apart share k bits of state.
fn numbered_generator(seed: u64, block: u64, [pool, slot, group]: [usize; 3]) -> Pcg64Dxsm {
    generator(
        seed,
        ((u128::from(block) * 10_001 + pool as u128) * 20_001 + slot as u128) * 129 + group as u128,
    )
}

/// Some dice of a pool that one draw decides.
#[derive(Clone, Debug)]
pub(crate) struct DrawLayout {
    pub(crate) dice: Range<usize>,
    /// A draw of 32 bits takes the next slot too.
    pub(crate) slot: usize,
    pub(crate) mapping: Mapping,
}

/// The tickets that die `index` of `dice` chooses among.
pub(crate) fn choices(dice: &Dice, index: usize) -> u32 {
    dice.tickets() as u32 - dice.deck.map_or(0, |_| (dice.taken + index) as u32)
}

/// Parts dice of at most 2^24 tickets into draws. Each takes as many as have at most 4096 outcomes, and at least one.
pub(crate) fn draws(dice: &Dice) -> impl Iterator<Item = DrawLayout> {
    let (mut next, mut next_slot) = (0, 0);
    std::iter::from_fn(move || {
        let (first, slot) = ((next < dice.count).then_some(next)?, next_slot);
        let mut outcomes = choices(dice, first);
        next += 1;
        while next < dice.count && outcomes.saturating_mul(choices(dice, next)) <= NARROW_OUTCOMES {
            outcomes *= choices(dice, next);
            next += 1;
        }
        let mapping = Mapping::new(outcomes);
        next_slot += mapping.width as usize / 16;
        Some(DrawLayout { dice: first..next, slot, mapping })
    })
}

/// One lane of one block.
#[derive(Clone, Debug)]
pub(crate) struct Lane {
    seed: u64,
    block: u64,
    lane: usize,
    throws: u64,
    own: Pcg64Dxsm,
    /// By pool and slot, each with the number of the word that it gives next.
    shared: Vec<Vec<(Pcg64Dxsm, u64)>>,
    /// For each deck, the tickets that have left it in this throw, ascending.
    gone: Vec<Vec<u32>>,
}

impl Lane {
    pub(crate) fn new(seed: u64, block: u64, lane: usize) -> Self {
        Self {
            seed,
            block,
            lane,
            throws: 0,
            own: own_generator(seed, block, lane),
            shared: Vec::new(),
            gone: Vec::new(),
        }
    }

    /// Adds the faces of one pool in the lane's present throw.
    pub(crate) fn deal(
        &mut self,
        graph: &Graph,
        pool: usize,
        dice: &Dice,
        faces: &mut Vec<i64>,
    ) -> Result<(), Problem> {
        self.shared.resize_with(graph.pools.len(), Vec::new);
        self.gone.resize_with(graph.pools.len(), Vec::new);
        if graph.is_varying_chance(&graph.pools[pool]) {
            for die in 0..dice.count {
                let (chance, bits) =
                    ([dice.weight(1) as i64, dice.tickets() as i64], self.shared_bits(pool, die));
                faces.push(succeeds(chance, bits as u16, &mut self.own).into());
            }
            return Ok(());
        }
        if dice.tickets() > WIDE_OUTCOMES {
            for die in 0..dice.count {
                let bits = self.bits(pool, 4 * die, 64);
                faces.push(dice.face(settle_long(dice.tickets(), bits, &mut self.own)));
            }
            return self.modify(dice, faces);
        }
        for draw in draws(dice) {
            let bits = self.bits(pool, draw.slot, draw.mapping.width);
            let (_, mut outcome) = draw.mapping.settle(bits, &mut self.own);
            let mut outcomes = draw.mapping.outcomes;
            for die in draw.dice {
                outcomes /= choices(dice, die);
                let choice = outcome / outcomes;
                outcome %= outcomes;
                let ticket = dice.deck.map_or(choice, |deck| take_card(&mut self.gone[deck], choice));
                faces.push(dice.face(ticket.into()));
            }
        }
        self.modify(dice, faces)
    }

    pub(crate) fn end_throw(&mut self) {
        self.gone.iter_mut().for_each(Vec::clear);
        self.throws += 1;
    }

    /// A draw of `width` bits, from this slot on, lowest bits first.
    fn bits(&mut self, pool: usize, slot: usize, width: u32) -> u64 {
        (0..width as usize / 16).map(|part| self.shared_bits(pool, slot + part) << (16 * part)).sum()
    }

    /// The lane's throw number t reads word t of a slot's generator, if it needs that slot.
    fn shared_bits(&mut self, pool: usize, slot: usize) -> u64 {
        let slots = &mut self.shared[pool];
        if slot == slots.len() {
            slots.push((shared_generator(self.seed, self.block, pool, slot, self.lane / LANES_PER_WORD), 0));
        }
        let (generator, next_word) = &mut slots[slot];
        generator.advance((self.throws - *next_word).into());
        *next_word = self.throws + 1;
        generator.next_u64() >> (16 * (self.lane % LANES_PER_WORD)) & 0xffff
    }

    /// Each modifier goes through the dice in order, and finishes with one before the next.
    fn modify(&mut self, dice: &Dice, faces: &mut Vec<i64>) -> Result<(), Problem> {
        let mut room = MAX_RETHROWS;
        for &step in &dice.steps {
            let Some(how) = step.modifier.rethrow() else {
                step.apply(faces)?;
                continue;
            };
            for die in 0..faces.len() {
                let mut last = faces[die];
                while dice.matches(step, last) {
                    room = room.checked_sub(1).ok_or(Problem::TooManyRethrows)?;
                    last = dice.face(own_ticket(dice.tickets(), &mut self.own));
                    match how {
                        Rethrow::Once | Rethrow::WhileMatching => faces[die] = last,
                        Rethrow::Explode | Rethrow::ExplodeOnce => faces.push(last),
                        Rethrow::Compound => {
                            faces[die] = faces[die].checked_add(last).ok_or(Problem::Overflow)?
                        }
                    }
                    if !how.repeats() {
                        break;
                    }
                }
            }
        }
        Ok(())
    }
}

/// The ticket of a die that is thrown again, from a lane's `own` generator.
#[inline]
pub(crate) fn own_ticket(tickets: u64, own: &mut Pcg64Dxsm) -> u64 {
    let bits = own.next_u64();
    match tickets > WIDE_OUTCOMES {
        true => settle_long(tickets, bits, own),
        false => Mapping::new(tickets as u32).settle(bits, own).1.into(),
    }
}

/// The ticket with place `choice`, from 0, among those that are not `gone`.
fn take_card(gone: &mut Vec<u32>, choice: u32) -> u32 {
    let before = gone.iter().zip(choice..).take_while(|&(&gone, ticket)| gone <= ticket).count();
    gone.insert(before, choice + before as u32);
    gone[before]
}

#[cfg(test)]
mod tests {
    use crate::Progress;
    use crate::exact::tests::model;
    use crate::stream::StreamReader;

    /// `scripts/numpy_stream2.py` gives the same.
    #[test]
    fn payouts_are_stable() {
        for (game, expected) in [("20d20kh5", [92, 90, 89, 91, 88]), ("risk-battle", [5, 0, 5, 2, 0])] {
            let model = model(game);
            let mut reader = StreamReader::new(&model, 42, 0);
            assert_eq!(expected.map(|_| reader.finish_round(&Progress::new()).unwrap().0.unwrap()), expected);
        }
    }
}
