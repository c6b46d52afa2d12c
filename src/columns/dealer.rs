//! Fills the columns of the dice from a stream.

use rand_pcg::Pcg64Dxsm;

use super::Halt;
use super::assumptions::Reach;
use super::column::{Aligned, Int, Width, map, with_int, zip};
use super::compile::Compiled;
use super::plan::{Columns, DrawPlan, Job, Source};
use super::program::Program;
use super::store::{Column, Store, convert, shelf, split};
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
        let (job, program) = (&compiled.jobs[index], &compiled.program);
        let (backend, shelf) = (self.backend, shelf::DICE + index);
        let dice = std::mem::take(&mut store.shelves[shelf]);
        match job.source {
            Source::Alike(ref draws) => backend.vectorised(
                #[inline(always)]
                || {
                    // Bounds allow for more dice than most throws have.
                    let greatest = || store.lanes::<i16>(program[job.count]).iter().fold(0, |a, &b| a.max(b));
                    let most =
                        if job.is_count_fixed || draws.len() < 2 { job.most } else { greatest() as usize };
                    for draw in draws.iter().take_while(|draw| draw.draw.dice.start < most) {
                        self.draw(job, draw, program, store, &dice[draw.draw.dice.clone()]);
                    }
                },
            ),
            Source::Unlike { choices, is_deck, slots } => {
                let columns = [job.count, choices].map(|wire| program[wire]);
                self.deal_unlike(job, columns, (is_deck, slots), store, &dice[..job.most]);
            }
            Source::Chance(chance) => {
                let chance = chance.map(|part| program[part]);
                for (index, &die) in dice[..job.most].iter().enumerate() {
                    self.shared_bits(job.pool, index);
                    let bits: &[u16; LANES] = bytemuck::cast_ref(&self.words.0);
                    let Some(unsettled) = try_chance(backend, bits, chance, store, die) else { continue };
                    unsettled.for_each(|lane| {
                        let is_thrown = (index as i64) < store.get(program[job.count], lane);
                        let chance = chance.map(|part| store.get(part, lane));
                        store.set(
                            die,
                            lane,
                            (is_thrown && succeeds(chance, bits[lane], &mut self.own[lane])).into(),
                        );
                    });
                }
            }
            Source::Copied(ref members) => {
                for (&die, &member) in dice.iter().zip(members) {
                    convert(backend, store.pages(), die, program[member]);
                }
            }
        }
        store.shelves[shelf] = dice;
        let Some(rethrows) = &job.rethrows else { return Ok(false) };
        let before = *reach;
        with_int!(job.width, T => rethrows.apply::<T>(backend, (program, store), (job, index), &mut self.own, reach))?;
        Ok(*reach != before)
    }

    #[inline(never)]
    fn deal_unlike(
        &mut self,
        job: &Job,
        [counts, choices]: [Column; 2],
        (is_deck, slots): (bool, usize),
        store: &mut Store,
        dice: &[Column],
    ) {
        self.slots.resize(self.slots.len().max(slots), [0; LANES]);
        for slot in 0..slots {
            self.shared_bits(job.pool, slot);
            self.slots[slot] = bytemuck::cast(self.words.0);
        }
        let (counts, choices) = (*store.lanes(counts), *store.lanes(choices));
        let pool =
            Unlike { counts: &counts, choices: &choices, is_deck, lowest: job.faces.low, slots: &self.slots };
        pool.deal(self.backend, &mut self.own, store, dice);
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

    /// Brings a slot's generators to the present throw.
    #[inline(never)]
    fn open_slot(&mut self, pool: usize, slot: usize) {
        if let Some((bank, throw)) = self.shared[pool].get_mut(slot) {
            self.backend.skip(bank, self.throws - *throw);
            *throw = self.throws;
        } else {
            let mut first = second::shared_generator(self.seed, self.block, pool, slot, 0);
            first.advance(self.throws.into());
            self.shared[pool].push((Bank::new(&self.jump.series(&first)), self.throws));
        }
    }

    #[inline(always)]
    fn draw(&mut self, job: &Job, draw: &DrawPlan, program: &Program, store: &mut Store, dice: &[Column]) {
        self.shared_bits(job.pool, draw.draw.slot);
        if draw.draw.mapping.width == 32 {
            return self.draw_wide(job, draw, program, store, dice[0]);
        }
        let bits: &mut [u16; LANES] = bytemuck::cast_mut(&mut self.words.0);
        if let Some([product, limit]) = draw.suspects
            && let Some(suspects) =
                self.backend.below(bits, store.lanes(program[product]), store.lanes(program[limit]))
        {
            let counts = store.lanes::<i16>(program[job.count]);
            suspects.for_each(
                #[inline(always)]
                |lane| {
                    let present =
                        (counts[lane] as usize).saturating_sub(draw.draw.dice.start).min(dice.len());
                    let mapping = draw.mappings.get(present).copied().unwrap_or_else(|| {
                        let choices = draw.choices[..present]
                            .iter()
                            .map(|&wire| Columns(program, store).get(wire, lane));
                        Mapping::new(choices.product::<i64>() as u32)
                    });
                    bits[lane] = Mapping { width: 16, ..mapping }
                        .settle(bits[lane].into(), &mut self.own[lane])
                        .0 as u16;
                },
            );
        }
        take_narrow(self.backend, bits, job, draw, program, store, dice);
    }

    /// The low halves of the draws have just been written.
    #[inline(never)]
    fn draw_wide(&mut self, job: &Job, draw: &DrawPlan, program: &Program, store: &mut Store, die: Column) {
        let low: [u16; LANES] = bytemuck::cast(self.words.0);
        self.shared_bits(job.pool, draw.draw.slot + 1);
        let (mut bits, mut is_skipped, mapping) = ([0u32; LANES], [0; LANES], draw.draw.mapping);
        let (high, counts) = (bytemuck::cast_ref(&self.words.0), store.lanes::<i16>(program[job.count]));
        let place = draw.draw.dice.start as i16;
        let skipped = self.backend.vectorised(
            #[inline(always)]
            || {
                zip(&mut bits, &low, high, |low, high: u16| u32::from(low) | u32::from(high) << 16);
                zip(&mut is_skipped, &bits, counts, |bits, count| {
                    ((count > place) & (bits.wrapping_mul(mapping.outcomes) < mapping.threshold)).into()
                });
                Marks::of(self.backend, &is_skipped)
            },
        );
        skipped.for_each(|lane| bits[lane] = mapping.settle(bits[lane].into(), &mut self.own[lane]).0 as u32);
        take_wide(self.backend, &mut bits, job, mapping.outcomes, store, die);
    }
}

/// As `succeeds`, in the lanes where the first `bits` settle it. Returns the others, if there are any.
#[inline(never)]
fn try_chance(
    backend: Backend,
    bits: &[u16; LANES],
    [above, below]: [Column; 2],
    store: &mut Store,
    die: Column,
) -> Option<Marks> {
    backend.vectorised(
        #[inline(always)]
        move || {
            let ((die, others), mut unsettled) = (split(store.pages(), die), Aligned([0; LANES]));
            if above.width == Width::I16 {
                try_small_chance(bits, others.lanes(above), others.lanes(below), die, &mut unsettled.0);
            } else {
                let (above, below) = (others.lanes::<i64>(above), others.lanes::<i64>(below));
                for lane in 0..LANES {
                    let rest =
                        (above[lane] << 16).wrapping_sub(i64::from(bits[lane]).wrapping_mul(below[lane]));
                    die[lane] = (rest > 0).into();
                    unsettled.0[lane] = die[lane] & i8::from(rest < below[lane]);
                }
            }
            (unsettled.0.iter().fold(0, |any, &flag| any | flag) != 0)
                .then(|| Marks::of(backend, &unsettled.0))
        },
    )
}

/// The bits stand for a span of `below` 65,536ths. It is unsettled if it starts before `above` and ends past it.
#[inline(always)]
fn try_small_chance(
    bits: &[u16; LANES],
    above: &[i16; LANES],
    below: &[i16; LANES],
    die: &mut [i8; LANES],
    unsettled: &mut [i8; LANES],
) {
    for lane in 0..LANES {
        let (above, below) = (above[lane], below[lane] as u16);
        let whole = ((u32::from(bits[lane]) * u32::from(below)) >> 16) as i16;
        let passes_the_next = bits[lane].wrapping_mul(below) > below.wrapping_neg();
        die[lane] = (whole < above).into();
        unsettled[lane] = (passes_the_next & (whole.wrapping_add(1) == above)).into();
    }
}

/// Writes the dice of draws of 16 bits.
#[inline(always)]
fn take_narrow(
    backend: Backend,
    bits: &mut [u16; LANES],
    job: &Job,
    draw: &DrawPlan,
    program: &Program,
    store: &mut Store,
    dice: &[Column],
) {
    let (lowest, pages) = (job.faces.low as i16, store.pages());
    for index in 0..dice.len() {
        let (die, choices) = (dice[index], program[draw.choices[index]]);
        if die.width == Width::I8 {
            let (die, others) = split(pages, die);
            backend.next_small_die(bits, others.lanes(choices), lowest as i8, die, index + 1 == dice.len());
        } else if die.width == Width::I16 {
            let (die, others) = split(pages, die);
            next_die(bits, others.lanes(choices), die, |choice| choice.wrapping_add(lowest));
        } else {
            let (die, others) = split::<i32>(pages, die);
            next_die(bits, others.lanes(choices), die, |choice| choice.wrapping_add(lowest).into());
        }
    }
}

/// The same for one die and draws of 32 bits.
#[inline(never)]
fn take_wide(
    backend: Backend,
    bits: &mut [u32; LANES],
    job: &Job,
    choices: u32,
    store: &mut Store,
    die: Column,
) {
    let lowest = job.faces.low;
    backend.vectorised(
        #[inline(always)]
        move || {
            let face = |bits: u32| i64::from(kernel::outcome(bits, choices)) + lowest;
            with_int!(die.width, T => map(store.lanes_mut(die), bits, |bits| T::narrow(face(bits))));
            bits.iter_mut().for_each(|bits| *bits = bits.wrapping_mul(choices));
        },
    );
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
                let dice = std::mem::take(&mut store.shelves[shelf::DICE + index]);
                for draw in plans {
                    let (Mapping { outcomes, width, .. }, dice) =
                        (draw.draw.mapping, &dice[draw.draw.dice.clone()]);
                    if width == 32 {
                        take_wide(backend, draws, job, outcomes, store, dice[0]);
                        continue;
                    }
                    // The middle of an outcome's draws of 16 bits, of which it has at least 16.
                    let reciprocal = (1 << 28) / outcomes;
                    for (bits, draw) in bits.0.iter_mut().zip(&mut *draws) {
                        let outcome = kernel::outcome(*draw, outcomes);
                        (*bits, *draw) =
                            ((((2 * outcome + 1) * reciprocal) >> 13) as u16, draw.wrapping_mul(outcomes));
                    }
                    take_narrow(backend, &mut bits.0, job, draw, &compiled.program, store, dice);
                }
                store.shelves[shelf::DICE + index] = dice;
            }
        },
    );
}
