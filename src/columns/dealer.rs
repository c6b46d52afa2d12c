//! Fills the columns of the dice from a stream.

use rand::Rng;
use rand_pcg::Pcg64Dxsm;

use super::Halt;
use super::column::{Aligned, Bounds, Int, LaneColumn, Slot, Store, Width, map, shelf, with_int, zip};
use super::plan::{DrawPlan, PoolPlan};
use super::pools::Reach;
use crate::kernel::{self, BANK, Backend, Bank, Jump, Marks, next_die};
use crate::model::{MAX_DICE, Relation, Rethrow};
use crate::stream::second::{self, LANES, MAX_RETHROWS};
use crate::stream::{JUMP, Mapping};

/// The generators of one block of stream 2.
pub(super) struct Dealer {
    backend: Backend,
    seed: u64,
    block: u64,
    throws: u64,
    jump: Jump,
    own: Box<[Pcg64Dxsm; LANES]>,
    /// By pool and slot. A slot that is once needed is needed in every later throw.
    shared: Vec<Vec<Bank>>,
    /// The draws of one slot, for each lane.
    words: Box<Aligned<[u64; BANK]>>,
}

impl Dealer {
    pub(super) fn new(backend: Backend, seed: u64, block: u64, pools: usize) -> Self {
        let first = second::own_generator(seed, block, 0);
        let jump = Jump::new(&first, JUMP);
        let (own, shared) = (Box::new(jump.series(&first)), vec![Vec::new(); pools]);
        Self { backend, seed, block, throws: 0, jump, own, shared, words: Box::new(Aligned([0; BANK])) }
    }

    /// Makes one throw in every lane, and raises `reach` to what explosions made of it. Returns
    /// whether that was needed. It halts if some lane's dice outgrow what columns can hold.
    #[inline(never)]
    pub(super) fn deal(
        &mut self,
        plans: &[PoolPlan<Slot>],
        store: &mut Store,
        reach: &mut [Reach],
    ) -> Result<bool, Halt> {
        let mut has_grown = false;
        for (pool, plan) in plans.iter().enumerate() {
            let mut dice = std::mem::take(&mut store.0[shelf::DICE + pool]);
            self.backend.vectorised(
                #[inline(always)]
                || {
                    for draw in &plan.draws {
                        self.draw(pool, plan, draw, store, &mut dice[draw.draw.dice.clone()]);
                    }
                },
            );
            if !plan.rethrows.is_empty() {
                let (mut sizes, before) = (*i16::lanes(&store[plan.count]), reach[pool]);
                with_int!(plan.width, T => self.rethrow::<T>(plan, &mut dice, &mut sizes, &mut reach[pool]))?;
                *i16::lanes_mut(&mut store[Slot(shelf::SIZES, pool)]) = sizes;
                has_grown |= reach[pool] != before;
            }
            store.0[shelf::DICE + pool] = dice;
        }
        self.throws += 1;
        Ok(has_grown)
    }

    /// Writes each lane's 16 bits of a slot.
    #[inline(always)]
    fn shared_bits(&mut self, pool: usize, slot: usize) {
        if slot == self.shared[pool].len() {
            self.open_slot(pool, slot);
        }
        self.backend.step(&mut self.shared[pool][slot], &mut self.words.0);
        if cfg!(target_endian = "big") {
            bytemuck::cast_slice_mut::<_, [u16; 4]>(&mut self.words.0)
                .iter_mut()
                .for_each(|word| word.reverse());
        }
    }

    #[cold]
    fn open_slot(&mut self, pool: usize, slot: usize) {
        let mut first = second::shared_generator(self.seed, self.block, pool, slot, 0);
        first.advance(self.throws.into());
        self.shared[pool].push(Bank::new(&self.jump.series(&first)));
    }

    #[inline(always)]
    fn draw(
        &mut self,
        pool: usize,
        plan: &PoolPlan<Slot>,
        draw: &DrawPlan<Slot>,
        store: &Store,
        dice: &mut [LaneColumn],
    ) {
        self.shared_bits(pool, draw.draw.slot);
        if draw.draw.mapping.width == 32 {
            return self.draw_wide(pool, plan, draw, store, &mut dice[0]);
        }
        let bits: &mut [u16; LANES] = bytemuck::cast_mut(&mut self.words.0);
        if let Some(threshold) = draw.threshold {
            let (outcomes, usual) = (i16::lanes(&store[draw.outcomes]), draw.draw.mapping);
            self.backend.below(bits, outcomes, i16::lanes(&store[threshold])).for_each(
                #[inline(always)]
                |lane| {
                    let outcomes = outcomes[lane] as u32;
                    let mapping = if outcomes == usual.outcomes { usual } else { Mapping::new(outcomes) };
                    let mapping = Mapping { width: 16, ..mapping };
                    bits[lane] = mapping.settle(bits[lane].into(), &mut self.own[lane]).0 as u16;
                },
            );
        }
        split(self.backend, bits, plan, draw, store, dice);
    }

    /// The low halves of the draws have just been written.
    #[inline(always)]
    fn draw_wide(
        &mut self,
        pool: usize,
        plan: &PoolPlan<Slot>,
        draw: &DrawPlan<Slot>,
        store: &Store,
        die: &mut LaneColumn,
    ) {
        let low: [u16; LANES] = bytemuck::cast(self.words.0);
        self.shared_bits(pool, draw.draw.slot + 1);
        let (mut bits, mut is_skipped, mapping) = ([0u32; LANES], [0; LANES], draw.draw.mapping);
        zip(&mut bits, &low, bytemuck::cast_ref(&self.words.0), |low, high: u16| {
            u32::from(low) | u32::from(high) << 16
        });
        zip(&mut is_skipped, &bits, i32::lanes(&store[draw.outcomes]), |bits, outcomes| {
            (outcomes > 1 && bits.wrapping_mul(mapping.outcomes) < mapping.threshold).into()
        });
        let skipped = Marks::of(self.backend, &is_skipped);
        skipped.for_each(|lane| bits[lane] = mapping.settle(bits[lane].into(), &mut self.own[lane]).0 as u32);
        take_wide(&mut bits, plan, mapping.outcomes, die);
    }

    /// As `Lane::modify`, for the lanes whose die matches.
    fn rethrow<T: Int>(
        &mut self,
        plan: &PoolPlan<Slot>,
        dice: &mut Vec<LaneColumn>,
        sizes: &mut [i16; LANES],
        reach: &mut Reach,
    ) -> Result<(), Halt> {
        let (mapping, allowed) = (Mapping::new(plan.faces.size() as u32), plan.width.bounds());
        let (mut rethrown, mut matches) = ([0; LANES], [0; LANES]);
        let (mut seen, mut fits) = (reach.face.unwrap_or(plan.faces), true);
        for &(how, test, target) in &plan.rethrows {
            let (before, (low, high)) = (*sizes, matching(test, target, allowed));
            for die in 0..before.into_iter().max().unwrap_or(0) {
                let faces = T::lanes(&dice[die as usize]);
                let lanes = self.backend.vectorised(
                    #[inline(always)]
                    || {
                        zip(&mut matches, faces, &before, |face: T, size| {
                            ((die < size) & (face >= low) & (face <= high)).into()
                        });
                        Marks::of(self.backend, &matches)
                    },
                );
                lanes.for_each(|lane| {
                    let mut is_matching = true;
                    while is_matching && fits {
                        rethrown[lane] += 1;
                        let own = &mut self.own[lane];
                        let mut face = plan.faces.low + i64::from(mapping.settle(own.next_u64(), own).1);
                        is_matching = how != Rethrow::Once && test.holds(face, target);
                        let mut place = die as usize;
                        if how == Rethrow::Compound {
                            face += T::lanes(&dice[place])[lane].wide();
                            seen = seen.join(Bounds::only(face));
                        } else if how == Rethrow::Explode {
                            place = sizes[lane] as usize;
                            sizes[lane] += 1;
                            reach.dice = reach.dice.max(place + 1);
                            dice.resize_with(dice.len().max(place + 1), || {
                                T::column(T::narrow(plan.faces.low))
                            });
                        }
                        fits = rethrown[lane] <= MAX_RETHROWS && place <= 2 * MAX_DICE && allowed.holds(seen);
                        T::lanes_mut(&mut dice[place])[lane] = T::narrow(face);
                    }
                });
            }
        }
        reach.face = (seen != plan.faces).then_some(seen);
        if fits { Ok(()) } else { Err(Halt::HandOver) }
    }
}

/// The least and the greatest value within `allowed` that passes a modifier's test.
fn matching<T: Int>(test: Relation, target: i64, allowed: Bounds) -> (T, T) {
    let low = if test == Relation::AtMost { allowed.low } else { target.max(allowed.low) };
    let high = if test == Relation::AtLeast { allowed.high } else { target.min(allowed.high) };
    if low <= high { (T::narrow(low), T::narrow(high)) } else { (true.into(), false.into()) }
}

/// Writes the dice of draws of 16 bits.
#[inline(always)]
fn split(
    backend: Backend,
    bits: &mut [u16; LANES],
    plan: &PoolPlan<Slot>,
    draw: &DrawPlan<Slot>,
    store: &Store,
    dice: &mut [LaneColumn],
) {
    let lowest = plan.faces.low as i16;
    for (die, &choices) in dice.iter_mut().zip(&draw.choices) {
        let choices = i16::lanes(&store[choices]);
        match die {
            LaneColumn::I8(die) => backend.next_small_die(bits, choices, lowest as i8, &mut die.0),
            LaneColumn::I16(die) => next_die(bits, choices, &mut die.0, |choice| choice.wrapping_add(lowest)),
            _ => next_die(bits, choices, i32::lanes_mut(die), |choice| choice.wrapping_add(lowest).into()),
        }
    }
}

/// The same for one die and draws of 32 bits.
#[inline(always)]
fn take_wide(bits: &mut [u32; LANES], plan: &PoolPlan<Slot>, choices: u32, die: &mut LaneColumn) {
    let face = |bits: u32| i64::from(kernel::outcome(bits, choices)) + plan.faces.low;
    with_int!(plan.width, T => map(T::lanes_mut(die), bits, |bits| T::narrow(face(bits))));
    bits.iter_mut().for_each(|bits| *bits = bits.wrapping_mul(choices));
}

/// Writes the dice of stream 1's `draws`, each a fraction of 2^32.
#[inline(never)]
pub(super) fn deal_outcomes(
    backend: Backend,
    draws: &mut [u32; LANES],
    plans: &[PoolPlan<Slot>],
    store: &mut Store,
) {
    backend.vectorised(
        #[inline(always)]
        || {
            let mut bits = Aligned([0; LANES]);
            for (pool, plan) in plans.iter().enumerate() {
                let mut dice = std::mem::take(&mut store.0[shelf::DICE + pool]);
                for draw in &plan.draws {
                    let (Mapping { outcomes, width, .. }, dice) =
                        (draw.draw.mapping, &mut dice[draw.draw.dice.clone()]);
                    if width == 32 {
                        take_wide(draws, plan, outcomes, &mut dice[0]);
                        continue;
                    }
                    // The middle of an outcome's draws of 16 bits, of which it has at least 16.
                    let reciprocal = (1 << 28) / outcomes;
                    for (bits, draw) in bits.0.iter_mut().zip(&mut *draws) {
                        let outcome = kernel::outcome(*draw, outcomes);
                        (*bits, *draw) =
                            ((((2 * outcome + 1) * reciprocal) >> 13) as u16, draw.wrapping_mul(outcomes));
                    }
                    split(backend, &mut bits.0, plan, draw, store, dice);
                }
                store.0[shelf::DICE + pool] = dice;
            }
        },
    );
}
