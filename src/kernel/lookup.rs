//! Counts throws one at a time in a pay table, in plain Rust that compilers vectorise.
//!
//! The vector kernels inline these loops for games too large for their own look-up.

use rand_pcg::Pcg64Dxsm;

use super::{BUFFER_WORDS, Backend, Buffer};
use crate::model::PayTable;
use crate::stream::Mapping;

/// A `u64` holds a byte counter for each of this many classes.
const PACKED_CLASSES: usize = 8;
/// Past this, a counter for every outcome falls out of the fast caches.
const FEW_OUTCOMES: u32 = 1 << 14;
/// Throws that a byte counter takes without overflowing.
const PACKED_RUN: usize = 128;
/// Copies of a histogram. Throws take them in turn, so that a common class does not wait on itself.
const COPIES: usize = 4;

/// A pay table, ready for counting one throw at a time.
pub(super) struct Lookup<'a> {
    mapping: Mapping,
    classes: &'a [u16],
    /// For a small game, `1 << (8 * class)` for each outcome, so that one addition counts a throw.
    /// The last entry is zero, for skipped draws.
    packed: Option<Vec<u64>>,
}

impl<'a> Lookup<'a> {
    pub(super) fn new(table: &'a PayTable, mapping: Mapping) -> Self {
        let small = table.payouts.len() <= PACKED_CLASSES && table.outcomes() <= FEW_OUTCOMES;
        let packed = small.then(|| table.classes.iter().map(|&class| 1 << (8 * class)).chain([0]).collect());
        Self { mapping, classes: &table.classes, packed }
    }

    /// Adds the throws in the next `buffers` buffers of `start`.
    #[inline(always)]
    pub(super) fn count(&self, backend: Backend, start: &Pcg64Dxsm, buffers: u64, counts: &mut [u64]) {
        let mut narrow = [0; 4 * BUFFER_WORDS];
        let mut wide = [0; 2 * BUFFER_WORDS];
        let (mut by_outcome, mut by_class) = (Vec::new(), Vec::new());
        match self.packed {
            Some(_) => {}
            None if self.mapping.outcomes <= FEW_OUTCOMES => by_outcome = vec![0; self.classes.len() + 1],
            None => by_class = vec![[0; COPIES]; counts.len()],
        }
        backend.for_each_buffer(
            start,
            buffers,
            #[inline(always)]
            |buffer| {
                if self.mapping.width == 16 {
                    map_narrow(self.mapping, buffer, &mut narrow);
                    self.add(&narrow, &mut by_outcome, &mut by_class, counts);
                } else {
                    map_wide(self.mapping, buffer, &mut wide);
                    self.add(&wide, &mut by_outcome, &mut by_class, counts);
                }
            },
        );
        for (&class, count) in self.classes.iter().zip(by_outcome) {
            counts[usize::from(class)] += u64::from(count);
        }
        for (count, copies) in counts.iter_mut().zip(by_class) {
            *count += u64::from(copies.iter().sum::<u32>());
        }
    }

    /// `outcomes` come from `map_narrow` or `map_wide`, so none is above `mapping.outcomes`.
    #[inline(always)]
    fn add<T: Copy + Into<u32>>(
        &self,
        outcomes: &[T],
        by_outcome: &mut [u32],
        by_class: &mut [[u32; COPIES]],
        counts: &mut [u64],
    ) {
        if let Some(packed) = &self.packed {
            // SAFETY: `packed` has an entry for each outcome, and one more.
            unsafe { add_packed(packed, outcomes, counts) }
        } else if by_outcome.len() > self.classes.len() {
            for &outcome in outcomes {
                // SAFETY: `by_outcome` has an entry for each outcome, and one more.
                *unsafe { by_outcome.get_unchecked_mut(outcome.into() as usize) } += 1;
            }
        } else {
            for turn in outcomes.as_chunks::<COPIES>().0 {
                for (copy, &outcome) in turn.iter().enumerate() {
                    // A skipped draw is past the end of the table.
                    if let Some(&class) = self.classes.get(outcome.into() as usize) {
                        by_class[usize::from(class)][copy] += 1;
                    }
                }
            }
        }
    }
}

/// Writes the outcome of each 16-bit draw, or `mapping.outcomes` for a skipped one.
#[inline(always)]
fn map_narrow(mapping: Mapping, buffer: &Buffer, outcomes: &mut [u16; 4 * BUFFER_WORDS]) {
    let (size, threshold) = (mapping.outcomes as u16, mapping.threshold as u16);
    // Byte order would only permute the draws of a word, which counts do not notice.
    for (outcome, &draw) in outcomes.iter_mut().zip(bytemuck::cast_slice::<u64, u16>(&buffer.0)) {
        let high = ((u32::from(draw) * u32::from(size)) >> 16) as u16;
        *outcome = if draw.wrapping_mul(size) < threshold { size } else { high };
    }
}

/// The same for 32-bit draws.
#[inline(always)]
fn map_wide(mapping: Mapping, buffer: &Buffer, outcomes: &mut [u32; 2 * BUFFER_WORDS]) {
    for (outcome, &draw) in outcomes.iter_mut().zip(bytemuck::cast_slice::<u64, u32>(&buffer.0)) {
        let product = u64::from(draw) * u64::from(mapping.outcomes);
        *outcome =
            if (product as u32) < mapping.threshold { mapping.outcomes } else { (product >> 32) as u32 };
    }
}

/// It is kept out of the vector kernels, whose gathers are slower than these scalar look-ups.
///
/// # Safety
///
/// Every one of `outcomes` must be an index into `packed`.
#[inline(never)]
unsafe fn add_packed<T: Copy + Into<u32>>(packed: &[u64], outcomes: &[T], counts: &mut [u64]) {
    const EVEN_BYTES: u64 = 0x00ff_00ff_00ff_00ff;
    // Byte counters are widened to 16 bits, which holds a whole buffer.
    let mut widened = [0; 2];
    for run in outcomes.as_chunks::<PACKED_RUN>().0 {
        // SAFETY: the caller's promise.
        let bytes: u64 =
            run.iter().map(|&outcome| unsafe { packed.get_unchecked(outcome.into() as usize) }).sum();
        widened[0] += bytes & EVEN_BYTES;
        widened[1] += (bytes >> 8) & EVEN_BYTES;
    }
    for (class, count) in counts.iter_mut().enumerate() {
        *count += (widened[class % 2] >> (class / 2 * 16)) & 0xffff;
    }
}
