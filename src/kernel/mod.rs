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
mod marks;
mod ordered;
#[cfg(target_arch = "x86_64")]
mod planes;
mod portable;
#[cfg(test)]
mod tests;

use std::fmt;
use std::str::FromStr;

use rand_pcg::Pcg64Dxsm;

pub(crate) use backend::Backend;
pub(crate) use bank::{BANK, Bank, Jump};
pub(crate) use marks::{FLAGS, Marks};
pub(crate) use ordered::{OrderedDraws, outcome};
pub(crate) use portable::next_die;

use crate::model::PayTable;
use crate::stream::{self, Mapping};
use crate::{Diagnostic, Offer};

/// Small enough for the fastest cache, and large enough to spread the cost of adding up.
const BUFFER_WORDS: usize = 512;

/// Generator words, aligned for vectors.
#[repr(align(64))]
struct Buffer([u64; BUFFER_WORDS]);

/// The instructions that count throws. Every kernel gives the same counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kernel {
    /// Runs on any CPU.
    Portable,
    /// Needs x86-64 with AVX2.
    Avx2,
    /// Needs x86-64 with AVX-512 F, BW and DQ.
    Avx512,
}

impl Kernel {
    /// The fastest kernel that this CPU can run.
    pub fn fastest() -> Self {
        [Self::Avx512, Self::Avx2].into_iter().find(|kernel| kernel.is_supported()).unwrap_or(Self::Portable)
    }

    /// Whether this CPU can run the kernel.
    pub fn is_supported(self) -> bool {
        Backend::new(self).is_some()
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Portable => "portable",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
        })
    }
}

impl FromStr for Kernel {
    type Err = Diagnostic;

    fn from_str(name: &str) -> Result<Self, Diagnostic> {
        let all = [Self::Portable, Self::Avx2, Self::Avx512];
        all.into_iter().find(|kernel| kernel.to_string() == name).ok_or_else(|| {
            let offers = all.map(|kernel| Offer::set("kernel", kernel));
            Diagnostic::new("error-unknown-kernel").with("name", name).offering(offers).usage()
        })
    }
}

/// Counts the throws of one game by class.
pub(crate) struct TableCounter<'a> {
    backend: Backend,
    table: &'a PayTable,
    mapping: Mapping,
    lookup: portable::Lookup<'a>,
    /// The table as the vector kernels want it, if it is small enough.
    #[cfg(target_arch = "x86_64")]
    planes: Option<planes::Planes>,
}

impl<'a> TableCounter<'a> {
    pub(crate) fn new(backend: Backend, table: &'a PayTable) -> Self {
        let mapping = Mapping::new(table.outcomes());
        Self {
            backend,
            table,
            mapping,
            lookup: portable::Lookup::new(table, mapping),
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
        self.backend.vectorised(
            #[inline(always)]
            || self.lookup.count(self.backend, start, buffers, counts),
        );
    }
}

/// Generators at the starts of `LANES` equal stretches that make up the next `buffers` buffers.
fn spread<const LANES: usize>(start: &Pcg64Dxsm, buffers: u64) -> [Pcg64Dxsm; LANES] {
    Jump::new(start, u128::from(buffers) * (BUFFER_WORDS / LANES) as u128).series(start)
}
