//! The draws of stream 1 in order, for work that depends on their order.

use bytemuck::{cast_slice, cast_slice_mut, from_bytes_mut};
use rand_pcg::Pcg64Dxsm;

use super::{BUFFER_WORDS, Backend, Bank, Buffer, FLAGS, Marks};
use crate::stream::{self, BLOCK_THROWS, Mapping};

/// What is kept of a draw of 16 or 32 bits among so many outcomes.
pub(crate) trait Draw: Copy + Default {
    fn of_narrow(bits: u16, outcomes: u16) -> Self;
    fn of_wide(bits: u32, outcomes: u32) -> Self;
}

/// The draw as a fraction of 2^32.
impl Draw for u32 {
    fn of_narrow(bits: u16, _: u16) -> Self {
        u32::from(bits) << 16
    }

    fn of_wide(bits: u32, _: u32) -> Self {
        bits
    }
}

/// The outcome, if there are at most 2^16.
impl Draw for u16 {
    fn of_narrow(bits: u16, outcomes: u16) -> Self {
        ((u32::from(bits) * u32::from(outcomes)) >> 16) as u16
    }

    fn of_wide(bits: u32, outcomes: u32) -> Self {
        outcome(bits, outcomes) as u16
    }
}

/// Of a draw that is a fraction of 2^32.
#[inline(always)]
pub(crate) fn outcome(draw: u32, outcomes: u32) -> u32 {
    ((u64::from(draw) * u64::from(outcomes)) >> 32) as u32
}

/// Reads the draws that are not skipped, forward only.
pub(crate) struct OrderedDraws<T> {
    backend: Backend,
    mapping: Mapping,
    seed: u64,
    /// Where `bank` started, and how many buffers it has filled since.
    generator: Pcg64Dxsm,
    buffers: u64,
    bank: Box<Bank>,
    words: Box<Buffer>,
    batch: Vec<T>,
    /// The throws of the stream that `batch` holds.
    start: u64,
    end: u64,
}

impl<T: Draw> OrderedDraws<T> {
    pub(crate) fn new(backend: Backend, outcomes: u32, seed: u64) -> Self {
        let (mapping, generator) = (Mapping::new(outcomes), stream::generator(seed, 0u64));
        Self {
            backend,
            mapping,
            seed,
            bank: Box::new(Bank::in_order(&generator)),
            generator,
            buffers: 0,
            words: Box::new(Buffer([0; BUFFER_WORDS])),
            batch: vec![T::default(); FLAGS + 4 * BUFFER_WORDS],
            start: 0,
            end: 0,
        }
    }

    /// The draws of one or more throws from `first` on, all in one block.
    #[inline]
    pub(crate) fn from(&mut self, first: u64) -> &[T] {
        if (self.start..self.end).contains(&first) {
            return &self.batch[(first - self.start) as usize..(self.end - self.start) as usize];
        }
        self.columns_from(first, 1)
    }

    /// The same, in whole columns of `lanes` draws unless the block ends first.
    pub(crate) fn columns_from(&mut self, first: u64, lanes: usize) -> &[T] {
        let block = first / BLOCK_THROWS;
        let (block_start, block_end) = (block * BLOCK_THROWS, (block + 1) * BLOCK_THROWS);
        if self.end <= block_start || first < self.start {
            self.restart(stream::generator(self.seed, block));
            (self.start, self.end) = (block_start, block_start);
        }
        if first > self.end {
            self.skip_towards(first);
        }
        while self.end < (first + lanes as u64).min(block_end) {
            let kept = self.end.saturating_sub(first) as usize;
            let held = (self.end - self.start) as usize;
            self.batch.copy_within(held - kept..held, 0);
            let backend = self.backend;
            let throws = backend.vectorised(
                #[inline(always)]
                || self.fill(kept),
            );
            (self.start, self.end) = (self.end - kept as u64, (self.end + throws as u64).min(block_end));
        }
        let draws = &self.batch[(first - self.start) as usize..(self.end - self.start) as usize];
        &draws[..if self.end == block_end { draws.len() } else { draws.len() - draws.len() % lanes }]
    }

    fn restart(&mut self, generator: Pcg64Dxsm) {
        (*self.bank, self.generator, self.buffers) = (Bank::in_order(&generator), generator, 0);
    }

    /// Passes over whole buffers. Where a throw lies depends on how many draws were skipped before
    /// it, so they are counted, unless none can be.
    fn skip_towards(&mut self, throw: u64) {
        const WORTH_SKIPPING: u64 = 8;
        let draws_per_buffer = BUFFER_WORDS as u64 * u64::from(self.mapping.draws_per_word());
        while let buffers @ WORTH_SKIPPING.. = (throw - self.end) / draws_per_buffer {
            let mut generator = self.generator.clone();
            generator.advance(u128::from(self.buffers) * BUFFER_WORDS as u128);
            self.end += buffers * draws_per_buffer;
            if self.mapping.threshold > 0 {
                self.end -= self.backend.count_skipped(self.mapping, &generator, buffers);
            }
            generator.advance(u128::from(buffers) * BUFFER_WORDS as u128);
            self.restart(generator);
        }
        self.start = self.end;
    }

    /// Reads a buffer into the batch from `first` on, and returns how many throws it gave.
    #[inline(always)]
    fn fill(&mut self, first: usize) -> usize {
        for words in self.words.0.as_chunks_mut().0 {
            self.backend.step(&mut self.bank, words);
        }
        self.words.0.iter_mut().for_each(|word| *word = word.to_le());
        self.buffers += 1;

        let Mapping { outcomes, threshold, width } = self.mapping;
        let (factors, limits) = (&[outcomes as i16; FLAGS], &[threshold as i16; FLAGS]);
        let mut throws = 0;
        for words in self.words.0.chunks_exact_mut(FLAGS * width as usize / 64) {
            let draws = &mut self.batch[first + throws..][..FLAGS];
            let skipped = if width == 16 {
                let bits: &mut [u16; FLAGS] = from_bytes_mut(cast_slice_mut(words));
                for (draw, bits) in draws.iter_mut().zip(&mut *bits) {
                    *bits = u16::from_le(*bits);
                    *draw = T::of_narrow(*bits, outcomes as u16);
                }
                self.backend.below(bits, factors, limits).unwrap_or_default()
            } else {
                let mut skipped = [0; FLAGS];
                for ((draw, skipped), &bits) in draws.iter_mut().zip(&mut skipped).zip(cast_slice(words)) {
                    let bits = u32::from_le(bits);
                    *draw = T::of_wide(bits, outcomes);
                    *skipped = (bits.wrapping_mul(outcomes) < threshold).into();
                }
                Marks::of(self.backend, &skipped)
            };
            // The draws from `unmoved` on go to `kept`, up to the next that is skipped.
            let (mut kept, mut unmoved) = (0, 0);
            let mut close_up = |gap: usize| {
                if kept < unmoved {
                    draws.copy_within(unmoved..gap, kept);
                }
                (kept, unmoved) = (kept + gap - unmoved, gap + 1);
            };
            skipped.for_each(&mut close_up);
            close_up(FLAGS);
            throws += kept;
        }
        throws
    }
}
