//! The instructions of each kind of CPU: generators, a few helpers for columns, and the counts of
//! stream 1 for a game with a pay table.
//!
//! Counts do not depend on order. So a kernel cuts the words that it surely needs into equal
//! stretches, runs a generator down each at once, and counts a buffer of their words at a time.
//! The readable stream finishes the last few throws.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod backend;
mod bank;
mod buffer;
mod lookup;
mod marks;
mod ordered;
#[cfg(target_arch = "x86_64")]
mod planes;
mod portable;
#[cfg(test)]
mod tests;

use rand_pcg::Pcg64Dxsm;

pub(crate) use backend::Backend;
pub use backend::Kernel;
pub(crate) use bank::{BANK, Bank, Jump};
pub(crate) use buffer::Page;
pub(crate) use marks::{FLAGS, Marks};
pub(crate) use ordered::{OrderedDraws, outcome};
pub(crate) use portable::next_die;

use self::buffer::{BUFFER_WORDS, Buffer, spread};
use crate::model::PayTable;
use crate::stream::{self, Mapping};

/// Counts the throws of one game by class.
pub(crate) struct TableCounter<'a> {
    #[cfg(target_arch = "x86_64")]
    backend: Backend,
    table: &'a PayTable,
    mapping: Mapping,
    lookup: lookup::Lookup<'a>,
    /// The table as the vector kernels want it, if it is small enough.
    #[cfg(target_arch = "x86_64")]
    planes: Option<planes::Planes>,
}

impl<'a> TableCounter<'a> {
    pub(crate) fn new(backend: Backend, table: &'a PayTable) -> Self {
        let mapping = Mapping::new(table.outcomes());
        Self {
            #[cfg(target_arch = "x86_64")]
            backend,
            table,
            mapping,
            lookup: lookup::Lookup::new(backend, table, mapping),
            #[cfg(target_arch = "x86_64")]
            planes: planes::Planes::new(table, mapping),
        }
    }

    /// How often each class comes up in the first `throws` throws of a block.
    pub(crate) fn count(&self, seed: u64, block: u64, throws: u64) -> Vec<u64> {
        let mut counts = vec![0; self.table.payouts.len()];
        let mut generator = stream::generator(seed, block);
        let draws_per_buffer = BUFFER_WORDS as u64 * u64::from(self.mapping.draws_per_word());
        let mut wanted = throws;
        // A draw gives at most one throw, so a round never overshoots. Skipped draws leave it short.
        while wanted >= draws_per_buffer {
            let buffers = wanted / draws_per_buffer;
            self.count_buffers(&generator, buffers, &mut counts);
            generator.advance(u128::from(buffers) * BUFFER_WORDS as u128);
            wanted = throws - counts.iter().sum::<u64>();
        }
        for outcome in self.mapping.read(generator).take(wanted as usize) {
            counts[usize::from(self.table.classes[outcome as usize])] += 1;
        }
        counts
    }

    /// Adds the throws in the next `buffers` times [`BUFFER_WORDS`] words of `start`.
    fn count_buffers(&self, start: &Pcg64Dxsm, buffers: u64, counts: &mut [u64]) {
        #[cfg(target_arch = "x86_64")]
        match (self.backend, &self.planes) {
            (Backend::Avx2(cpu), Some(planes)) => return cpu.count(planes, start, buffers, counts),
            (Backend::Avx512(cpu), Some(planes)) => return cpu.count(planes, start, buffers, counts),
            _ => {}
        }
        self.lookup.count(start, buffers, counts);
    }
}
