//! Counts throws one at a time, for a pay table that is too large for the vector kernels' own look-up.

use bytemuck::{Pod, Zeroable, cast_ref, cast_slice_mut};
use rand_pcg::Pcg64Dxsm;

use super::{BANK, BUFFER_WORDS, Backend, Bank, Buffer, spread};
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

/// The outcomes of a buffer, by fours of words, which have `N` draws.
type Outcomes<T, const N: usize> = [[T; N]; BUFFER_WORDS / 4];
type Map<T, const N: usize> = fn(Backend, Mapping, &Buffer, &mut Outcomes<T, N>);

/// A pay table, ready for counting one throw at a time.
pub(super) struct Lookup<'a> {
    backend: Backend,
    mapping: Mapping,
    classes: &'a [u16],
    /// For a small game, `1 << (8 * class)` for each outcome, so that one addition counts a throw.
    /// The last entry is zero, for skipped draws.
    packed: Option<Vec<u64>>,
}

impl<'a> Lookup<'a> {
    pub(super) fn new(backend: Backend, table: &'a PayTable, mapping: Mapping) -> Self {
        // Vector generators leave the time for a store.
        let small = table.payouts.len() <= PACKED_CLASSES
            && table.outcomes() <= FEW_OUTCOMES
            && !backend.has_shuffles();
        let packed = small.then(|| table.classes.iter().map(|&class| 1 << (8 * class)).chain([0]).collect());
        Self { backend, mapping, classes: &table.classes, packed }
    }

    /// Adds the throws in the next `buffers` buffers of `start`.
    pub(super) fn count(&self, start: &Pcg64Dxsm, buffers: u64, counts: &mut [u64]) {
        let (words, classes) = ((start, buffers), self.classes);
        if self.mapping.width == 16 {
            self.count_few(words, map_narrow, counts);
        } else if self.mapping.outcomes <= FEW_OUTCOMES {
            self.count_few(words, map_wide, counts);
        } else {
            let mut by_class = vec![[0u32; COPIES]; counts.len()];
            self.for_each(words, map_wide, &mut by_class, move |by_class, turn, outcome| {
                // A skipped draw is past the end of the table.
                if let Some(&class) = classes.get(outcome) {
                    by_class[usize::from(class)][turn % COPIES] += 1;
                }
            });
            for (count, copies) in counts.iter_mut().zip(by_class) {
                *count += u64::from(copies.iter().sum::<u32>());
            }
        }
    }

    /// `map` gives no outcome above `mapping.outcomes`.
    fn count_few<T: Pod + Into<u32>, const N: usize>(
        &self,
        words: (&Pcg64Dxsm, u64),
        map: Map<T, N>,
        counts: &mut [u64],
    ) {
        if let Some(packed) = &self.packed {
            let mut outcomes = Zeroable::zeroed();
            return self.backend.for_each_buffer(words.0, words.1, &mut |buffer| {
                map(self.backend, self.mapping, buffer, &mut outcomes);
                // SAFETY: `packed` has an entry for each outcome, and one more.
                unsafe { add_packed(packed, outcomes.as_flattened(), counts) }
            });
        }
        let mut by_outcome = vec![0u32; self.classes.len() + 1];
        self.for_each(words, map, &mut by_outcome, |bins, _, outcome| {
            // SAFETY: `bins` is `by_outcome`, which has an entry for each outcome, and one more.
            *unsafe { bins.get_unchecked_mut(outcome) } += 1
        });
        for (&class, count) in self.classes.iter().zip(by_outcome) {
            counts[usize::from(class)] += u64::from(count);
        }
    }

    /// Gives `add` the `bins` and each outcome with its turn. Vector generators draw the next buffer meanwhile.
    #[inline(always)]
    fn for_each<T: Pod + Into<u32>, const N: usize, B>(
        &self,
        (start, buffers): (&Pcg64Dxsm, u64),
        map: Map<T, N>,
        bins: &mut [B],
        add: impl Fn(&mut [B], usize, usize) + Copy,
    ) {
        let add_four = move |bins: &mut [B], four: &[T; N]| {
            (0..N).for_each(|turn| add(bins, turn, four[turn].into() as usize))
        };
        let (backend, mut outcomes): (_, Outcomes<T, N>) = (self.backend, Zeroable::zeroed());
        if !backend.has_shuffles() {
            return backend.for_each_buffer(start, buffers, &mut |buffer| {
                map(backend, self.mapping, buffer, &mut outcomes);
                outcomes.iter().for_each(|four| add_four(bins, four));
            });
        }
        let (mut bank, mut buffer) = (Bank::new(&spread(start, buffers)), Buffer([0; BUFFER_WORDS]));
        buffer.0.as_chunks_mut().0.iter_mut().for_each(|words| backend.step(&mut bank, words));
        for _ in 0..buffers {
            map(backend, self.mapping, &buffer, &mut outcomes);
            for (words, fours) in
                buffer.0.as_chunks_mut().0.iter_mut().zip(outcomes.as_chunks::<{ BANK / 4 }>().0)
            {
                let bins = &mut *bins;
                backend.step_while(&mut bank, words, move |at| add_four(bins, &fours[at]));
            }
        }
    }
}

/// Writes the outcome of each 16-bit draw, or `mapping.outcomes` for a skipped one.
fn map_narrow(backend: Backend, mapping: Mapping, buffer: &Buffer, outcomes: &mut Outcomes<u16, 16>) {
    let (size, threshold) = (mapping.outcomes as u16, mapping.threshold as u16);
    // Byte order would only permute the draws of a word, which counts do not notice.
    let (draws, outcomes): (&[u16; 4 * BUFFER_WORDS], _) = (cast_ref(&buffer.0), outcomes.as_flattened_mut());
    backend.vectorised(
        #[inline(always)]
        move || {
            for (outcome, &draw) in outcomes.iter_mut().zip(draws) {
                let high = ((u32::from(draw) * u32::from(size)) >> 16) as u16;
                *outcome = if draw.wrapping_mul(size) < threshold { size } else { high };
            }
        },
    );
}

/// The same for 32-bit draws, of which hardly any are skipped.
fn map_wide(backend: Backend, mapping: Mapping, buffer: &Buffer, outcomes: &mut Outcomes<u32, 8>) {
    let (size, outcomes) = (mapping.outcomes, outcomes.as_flattened_mut());
    let (draws, pairs): (&[u32; 2 * BUFFER_WORDS], &mut [[u8; 8]]) =
        (cast_ref(&buffer.0), cast_slice_mut(outcomes));
    let mut map_unless_skipped = || {
        backend.vectorised(
            #[inline(always)]
            || {
                // A word's two draws stay in its halves, so that vectors need no shuffles.
                for (pair, &word) in pairs.iter_mut().zip(&buffer.0) {
                    let [low, high] =
                        [(word as u32 as u64) * u64::from(size), (word >> 32) * u64::from(size)];
                    *pair = (low >> 32 | high >> 32 << 32).to_ne_bytes();
                }
                draws.iter().fold(u32::MAX, |least, draw| least.min(draw.wrapping_mul(size)))
                    >= mapping.threshold
            },
        )
    };
    // Older vectors are too slow at that search.
    if !backend.has_shuffles() || !map_unless_skipped() {
        for (outcome, &draw) in outcomes.iter_mut().zip(draws) {
            let product = u64::from(draw) * u64::from(size);
            *outcome = if (product as u32) < mapping.threshold { size } else { (product >> 32) as u32 };
        }
    }
}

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
