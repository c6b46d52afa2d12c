//! Aligned memory: the words that a kernel counts at a time, and the pages of columns.

use rand_pcg::Pcg64Dxsm;

use super::FLAGS;
use super::bank::Jump;

/// Small enough for the fastest cache, and large enough to spread the cost of adding up.
pub(super) const BUFFER_WORDS: usize = 512;

/// Generator words, aligned for vectors.
#[repr(align(64))]
pub(super) struct Buffer(pub(super) [u64; BUFFER_WORDS]);

/// Generators at the starts of `LANES` equal stretches that make up the next `buffers` buffers.
pub(super) fn spread<const LANES: usize>(start: &Pcg64Dxsm, buffers: u64) -> [Pcg64Dxsm; LANES] {
    Jump::new(start, u128::from(buffers) * (BUFFER_WORDS / LANES) as u128).series(start)
}

/// A byte for each lane, aligned for vectors. Columns of any width are made of these.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub(crate) struct Page([u8; FLAGS]);

// SAFETY: it is only bytes, and their number is a multiple of the alignment, so it has no padding.
unsafe impl bytemuck::Zeroable for Page {}
// SAFETY: likewise.
unsafe impl bytemuck::Pod for Page {}
