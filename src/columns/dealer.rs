//! Fills the columns of the dice from a stream.

use rand_pcg::Pcg64Dxsm;

use super::Halt;
use super::assumptions::Reach;
use super::column::{Aligned, Int, LaneColumn, Slot, Store, Width, map, shelf, with_int, zip};
use super::compile::Compiled;
use super::op::convert;
use super::plan::{Columns, DrawPlan, Job, Source};
use super::unlike::Unlike;
use crate::kernel::{self, BANK, Backend, Bank, Jump, Marks, next_die};
use crate::stream::second::{self, LANES};
use crate::stream::{JUMP, Mapping, succeeds};

/// The generators of one block of stream 2.
pub(super) struct Dealer {
    backend: Backend,
    seed: u64,
    block: u64,
    throws: u64,
    jump: Jump,
    own: Box<[Pcg64Dxsm; LANES]>,
    /// By pool and slot, each with the throw whose words it gives next.
    shared: Vec<Vec<(Bank, u64)>>,
    /// The draws of one slot, for each lane.
    words: Box<Aligned<[u64; BANK]>>,
    /// Those of all the slots of a pool whose lanes are unlike.
    slots: Vec<[u16; LANES]>,
}

impl Dealer {
    pub(super) fn new(backend: Backend, seed: u64, block: u64, pools: usize) -> Self {
        let first = second::own_generator(seed, block, 0);
        let jump = Jump::new(&first, JUMP);
        let (own, shared) = (Box::new(jump.series(&first)), vec![Vec::new(); pools]);
        Self {
            backend,
            seed,
            block,
            throws: 0,
            jump,
            own,
            shared,
            words: Box::new(Aligned([0; BANK])),
            slots: Vec::new(),
        }
    }

    /// Does a job in every lane, and raises `reach` to what explosions made of its dice. Returns
    /// whether that was needed. It halts if some lane's dice outgrow what columns can hold.
    #[inline(never)]
    pub(super) fn deal(
        &mut self,
        compiled: &Compiled,
        index: usize,
        store: &mut Store,
        reach: &mut Reach,
    ) -> Result<bool, Halt> {
        let (job, before) = (&compiled.jobs[index], *reach);
        let mut dice = std::mem::take(&mut store.0[shelf::DICE + index]);
        let (backend, columns) = (self.backend, Columns(&compiled.program, store));
        match job.source {
            Source::Alike(ref draws) => backend.vectorised(
                #[inline(always)]
                || {
                    for draw in draws {
                        self.draw(job, draw, columns, &mut dice[draw.draw.dice.clone()]);
                    }
                },
            ),
            Source::Unlike { choices, is_deck, slots } => {
                self.slots.resize(self.slots.len().max(slots), [0; LANES]);
                for slot in 0..slots {
                    self.shared_bits(job.pool, slot);
                    self.slots[slot] = bytemuck::cast(self.words.0);
                }
                let (counts, choices) = (i16::lanes(&columns[job.count]), i64::lanes(&columns[choices]));
                let pool = Unlike { counts, choices, is_deck, lowest: job.faces.low, slots: &self.slots };
                pool.deal(backend, &mut self.own, &mut dice[..job.most]);
            }
            Source::Chance(chance) => {
                let (chance, counts) = (chance.map(|part| &columns[part]), i16::lanes(&columns[job.count]));
                for (index, die) in dice[..job.most].iter_mut().enumerate() {
                    self.shared_bits(job.pool, index);
                    let (die, is_thrown) = (i8::lanes_mut(die), |lane: usize| index < counts[lane] as usize);
                    match chance[0].width() {
                        Width::I32 => self.try_chance(chance.map(i32::lanes), die, &is_thrown),
                        _ => self.try_chance(chance.map(i64::lanes), die, &is_thrown),
                    }
                }
            }
            Source::Copied(ref members) => {
                dice.iter_mut()
                    .zip(members)
                    .for_each(|(die, &member)| convert(backend, die, &columns[member]));
            }
        }
        if let Some(rethrows) = &job.rethrows {
            let mut sizes = *i16::lanes(&columns[job.count]);
            with_int!(job.width, T => {
                rethrows.apply::<T>((backend, columns), job, &mut self.own, (&mut dice, &mut sizes), reach)
            })?;
            *i16::lanes_mut(&mut store[Slot(shelf::SIZES, index)]) = sizes;
        }
        store.0[shelf::DICE + index] = dice;
        Ok(*reach != before)
    }

    /// As `succeeds`, for the bits that have just been written.
    #[inline(never)]
    fn try_chance<T: Int>(
        &mut self,
        [above, below]: [&[T; LANES]; 2],
        die: &mut [i8; LANES],
        is_thrown: &dyn Fn(usize) -> bool,
    ) {
        let bits: &[u16; LANES] = bytemuck::cast_ref(&self.words.0);
        let unsettled = self.backend.vectorised(
            #[inline(always)]
            || {
                let mut flags = [0; LANES];
                for lane in 0..LANES {
                    let rest = above[lane]
                        .times(T::narrow(1 << 16))
                        .minus(T::narrow(bits[lane].into()).times(below[lane]));
                    die[lane] = (rest > T::narrow(0)).into();
                    flags[lane] = die[lane] & i8::from(rest < below[lane]);
                }
                Marks::of(self.backend, &flags)
            },
        );
        unsettled.for_each(|lane| {
            let chance = [above[lane].wide(), below[lane].wide()];
            die[lane] = (is_thrown(lane) && succeeds(chance, bits[lane], &mut self.own[lane])).into();
        });
    }

    pub(super) fn end_throw(&mut self) {
        self.throws += 1;
    }

    /// Writes each lane's 16 bits of a slot.
    #[inline(always)]
    fn shared_bits(&mut self, pool: usize, slot: usize) {
        if self.shared[pool].get(slot).is_none_or(|&(_, throw)| throw != self.throws) {
            self.open_slot(pool, slot);
        }
        let (bank, throw) = &mut self.shared[pool][slot];
        self.backend.step(bank, &mut self.words.0);
        *throw += 1;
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
        let (slots, opened) = (&mut self.shared[pool], (Bank::new(&self.jump.series(&first)), self.throws));
        if slot < slots.len() { slots[slot] = opened } else { slots.push(opened) }
    }

    #[inline(always)]
    fn draw(&mut self, job: &Job, draw: &DrawPlan, columns: Columns, dice: &mut [LaneColumn]) {
        self.shared_bits(job.pool, draw.draw.slot);
        if draw.draw.mapping.width == 32 {
            return self.draw_wide(job, draw, columns, &mut dice[0]);
        }
        let bits: &mut [u16; LANES] = bytemuck::cast_mut(&mut self.words.0);
        if let Some(threshold) = draw.threshold {
            let (outcomes, usual) = (i16::lanes(&columns[draw.outcomes]), draw.draw.mapping);
            self.backend.below(bits, outcomes, i16::lanes(&columns[threshold])).for_each(
                #[inline(always)]
                |lane| {
                    let outcomes = outcomes[lane] as u32;
                    let mapping = if outcomes == usual.outcomes { usual } else { Mapping::new(outcomes) };
                    let mapping = Mapping { width: 16, ..mapping };
                    bits[lane] = mapping.settle(bits[lane].into(), &mut self.own[lane]).0 as u16;
                },
            );
        }
        split(self.backend, bits, job, draw, columns, dice);
    }

    /// The low halves of the draws have just been written.
    #[inline(always)]
    fn draw_wide(&mut self, job: &Job, draw: &DrawPlan, columns: Columns, die: &mut LaneColumn) {
        let low: [u16; LANES] = bytemuck::cast(self.words.0);
        self.shared_bits(job.pool, draw.draw.slot + 1);
        let (mut bits, mut is_skipped, mapping) = ([0u32; LANES], [0; LANES], draw.draw.mapping);
        zip(&mut bits, &low, bytemuck::cast_ref(&self.words.0), |low, high: u16| {
            u32::from(low) | u32::from(high) << 16
        });
        zip(&mut is_skipped, &bits, i32::lanes(&columns[draw.outcomes]), |bits, outcomes| {
            (outcomes > 1 && bits.wrapping_mul(mapping.outcomes) < mapping.threshold).into()
        });
        let skipped = Marks::of(self.backend, &is_skipped);
        skipped.for_each(|lane| bits[lane] = mapping.settle(bits[lane].into(), &mut self.own[lane]).0 as u32);
        take_wide(&mut bits, job, mapping.outcomes, die);
    }
}

/// Writes the dice of draws of 16 bits.
#[inline(always)]
fn split(
    backend: Backend,
    bits: &mut [u16; LANES],
    job: &Job,
    draw: &DrawPlan,
    columns: Columns,
    dice: &mut [LaneColumn],
) {
    let lowest = job.faces.low as i16;
    for (die, &choices) in dice.iter_mut().zip(&draw.choices) {
        let choices = i16::lanes(&columns[choices]);
        match die {
            LaneColumn::I8(die) => backend.next_small_die(bits, choices, lowest as i8, &mut die.0),
            LaneColumn::I16(die) => next_die(bits, choices, &mut die.0, |choice| choice.wrapping_add(lowest)),
            _ => next_die(bits, choices, i32::lanes_mut(die), |choice| choice.wrapping_add(lowest).into()),
        }
    }
}

/// The same for one die and draws of 32 bits.
#[inline(always)]
fn take_wide(bits: &mut [u32; LANES], job: &Job, choices: u32, die: &mut LaneColumn) {
    let face = |bits: u32| i64::from(kernel::outcome(bits, choices)) + job.faces.low;
    with_int!(job.width, T => map(T::lanes_mut(die), bits, |bits| T::narrow(face(bits))));
    bits.iter_mut().for_each(|bits| *bits = bits.wrapping_mul(choices));
}

/// Writes the dice of stream 1's `draws`, each a fraction of 2^32.
#[inline(never)]
pub(super) fn deal_outcomes(
    backend: Backend,
    draws: &mut [u32; LANES],
    compiled: &Compiled,
    store: &mut Store,
) {
    backend.vectorised(
        #[inline(always)]
        || {
            let mut bits = Aligned([0; LANES]);
            for (index, job) in compiled.jobs.iter().enumerate() {
                let Source::Alike(plans) = &job.source else {
                    unreachable!("the dice of stream 1 never vary")
                };
                let mut dice = std::mem::take(&mut store.0[shelf::DICE + index]);
                for draw in plans {
                    let (Mapping { outcomes, width, .. }, dice) =
                        (draw.draw.mapping, &mut dice[draw.draw.dice.clone()]);
                    if width == 32 {
                        take_wide(draws, job, outcomes, &mut dice[0]);
                        continue;
                    }
                    // The middle of an outcome's draws of 16 bits, of which it has at least 16.
                    let reciprocal = (1 << 28) / outcomes;
                    for (bits, draw) in bits.0.iter_mut().zip(&mut *draws) {
                        let outcome = kernel::outcome(*draw, outcomes);
                        (*bits, *draw) =
                            ((((2 * outcome + 1) * reciprocal) >> 13) as u16, draw.wrapping_mul(outcomes));
                    }
                    split(backend, &mut bits.0, job, draw, Columns(&compiled.program, store), dice);
                }
                store.0[shelf::DICE + index] = dice;
            }
        },
    );
}
