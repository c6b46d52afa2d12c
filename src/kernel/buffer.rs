//! The words that a kernel counts at a time.

use rand_pcg::Pcg64Dxsm;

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
