//! The throws of the stream in order, for work that depends on their order.

use rand::Rng;
use rand_pcg::Pcg64Dxsm;

use crate::game::PayTable;
use crate::stream::{self, BLOCK_THROWS, Mapping};

const BATCH_WORDS: usize = 256;

/// Reads the classes of throws, forward only.
pub(crate) struct OrderedThrows<'a> {
    classes: &'a [u16],
    mapping: Mapping,
    seed: u64,
    generator: Pcg64Dxsm,
    batch: [u16; 4 * BATCH_WORDS],
    /// The throws of the stream that `batch` holds.
    start: u64,
    end: u64,
}

impl<'a> OrderedThrows<'a> {
    pub(crate) fn new(table: &'a PayTable, seed: u64) -> Self {
        let (mapping, generator) = (Mapping::new(table.outcomes()), stream::block_generator(seed, 0));
        Self {
            classes: &table.classes,
            mapping,
            seed,
            generator,
            batch: [0; 4 * BATCH_WORDS],
            start: 0,
            end: 0,
        }
    }

    /// The classes of one or more throws from `first` on, which must be no earlier than last time.
    #[inline]
    pub(crate) fn from(&mut self, first: u64) -> &[u16] {
        while first >= self.end {
            self.next_batch(first / BLOCK_THROWS);
        }
        &self.batch[(first - self.start) as usize..(self.end - self.start) as usize]
    }

    fn next_batch(&mut self, block: u64) {
        if self.end <= block * BLOCK_THROWS {
            self.generator = stream::block_generator(self.seed, block);
            self.end = block * BLOCK_THROWS;
        }
        let throws = if self.mapping.width == 16 { self.fill::<16>() } else { self.fill::<32>() };
        self.start = self.end;
        self.end = (self.start + throws as u64).min((block + 1) * BLOCK_THROWS);
    }

    fn fill<const WIDTH: u32>(&mut self) -> usize {
        let (size, threshold) = (self.classes.len() as u64, u64::from(self.mapping.threshold));
        let mask = (1 << WIDTH) - 1;
        let mut generator = self.generator.clone();
        let mut throws = 0;
        for _ in 0..BATCH_WORDS {
            let word = generator.next_u64();
            for draw in 0..u64::BITS / WIDTH {
                let product = (word >> (draw * WIDTH) & mask) * size;
                // A skipped draw is written too, and then overwritten: that saves a branch.
                self.batch[throws] = self.classes[(product >> WIDTH) as usize];
                throws += usize::from(product & mask >= threshold);
            }
        }
        self.generator = generator;
        throws
    }
}
