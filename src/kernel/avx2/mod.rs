//! The AVX2 kernel: bit planes looked up with byte shuffles, while scalar generators draw.

pub(super) mod columns;
mod generator;

use std::arch::asm;
use std::arch::x86_64::*;

use bytemuck::cast;
use rand_pcg::Pcg64Dxsm;

use super::bank::MULTIPLIER;
use super::planes::{self, Masks, Planes, with_planes};
use super::portable::{LANES, fill, step_one};
use super::{BANK, BUFFER_WORDS, Bank, Buffer, spread};

/// Proof that this CPU has AVX2.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }

    pub(super) fn count(self, planes: &Planes, start: &Pcg64Dxsm, buffers: u64, counts: &mut [u64]) {
        let lanes = spread(start, buffers);
        // SAFETY: `self` exists only if `detect` found the features that the function enables.
        unsafe { with_planes!(planes.bytes.len(), count_planes(planes, lanes, buffers, counts)) }
    }

    #[inline(always)]
    pub(super) fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn run<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: as for `count`.
        unsafe { run(work) }
    }

    pub(super) fn step(self, bank: &mut Bank, words: &mut [u64; BANK]) {
        // SAFETY: as for `count`.
        unsafe { generator::step([&mut bank.low, &mut bank.high], bank.step.parts(), words) }
    }

    pub(super) fn step_while(self, bank: &mut Bank, words: &mut [u64; BANK], meanwhile: impl FnMut(usize)) {
        // SAFETY: as for `count`.
        unsafe { generator::step_while([&mut bank.low, &mut bank.high], bank.step.parts(), words, meanwhile) }
    }
}

#[target_feature(enable = "avx2,bmi2,popcnt")]
fn count_planes<const PLANES: usize>(
    planes: &Planes,
    mut lanes: [Pcg64Dxsm; LANES],
    buffers: u64,
    counts: &mut [u64],
) {
    let size = _mm256_set1_epi16(planes.mapping.outcomes as i16);
    let threshold = _mm256_set1_epi16(planes.mapping.threshold as i16);
    let tables: [_; PLANES] = std::array::from_fn(|plane| differences(planes.bytes[plane]));
    let powers_of_two = _mm256_set1_epi64x(i64::from_le_bytes([1, 2, 4, 8, 16, 32, 64, 128]));

    let mut buffer = Buffer([0; BUFFER_WORDS]);
    let (mut kept, mut masks) = (Masks::EMPTY, [Masks::EMPTY; PLANES]);
    fill(&mut lanes, &mut buffer.0);
    for _ in 0..buffers {
        for (at, words) in buffer.0.as_chunks_mut::<8>().0.iter_mut().enumerate() {
            let draws: [__m256i; 2] = cast(*words);
            // The scalar units draw the next buffer while the vector units count this one.
            fill(&mut lanes, words);

            let [keep_a, keep_b] = draws.map(|draws| {
                let low = _mm256_mullo_epi16(draws, size);
                _mm256_cmpeq_epi16(_mm256_max_epu16(low, threshold), low)
            });
            kept.0[at] = _mm256_movemask_epi8(_mm256_packs_epi16(keep_a, keep_b)) as u32;

            let [a, b] = draws.map(|draws| multiply_high(draws, size));
            let low_six = _mm256_set1_epi16(63);
            let byte = _mm256_packus_epi16(_mm256_and_si256(a, low_six), _mm256_and_si256(b, low_six));
            let bit = _mm256_packus_epi16(_mm256_srli_epi16::<6>(a), _mm256_srli_epi16::<6>(b));
            let bit = _mm256_shuffle_epi8(powers_of_two, bit);
            for (masks, table) in masks.iter_mut().zip(&tables) {
                let found = _mm256_and_si256(look_up(table, byte), bit);
                masks.0[at] = _mm256_movemask_epi8(_mm256_cmpeq_epi8(found, bit)) as u32;
            }
        }
        planes::add_counts(&kept, &masks, counts);
    }
}

/// A shuffle reaches 16 bytes, and gives zero for a negative index. So a plane of 64 bytes becomes
/// four tables, each holding how its quarter differs from the quarter before.
#[inline]
#[target_feature(enable = "avx2")]
fn differences(plane: [u8; 64]) -> [__m256i; 4] {
    let [a, b, c, d] = cast::<_, [u128; 4]>(plane);
    [a, a ^ b, b ^ c, c ^ d].map(|table| cast([table; 2]))
}

/// The bytes of a plane at `index`.
#[inline]
#[target_feature(enable = "avx2")]
fn look_up(differences: &[__m256i; 4], index: __m256i) -> __m256i {
    let mut found = _mm256_setzero_si256();
    for (quarter, &table) in (0..).zip(differences) {
        found = _mm256_xor_si256(
            found,
            _mm256_shuffle_epi8(table, _mm256_sub_epi8(index, _mm256_set1_epi8(16 * quarter))),
        );
    }
    found
}

/// `_mm256_mulhi_epu16`. Given a loop-invariant factor, LLVM turns that into a widening, two
/// products and a narrowing.
#[inline]
#[target_feature(enable = "avx2")]
fn multiply_high(a: __m256i, b: __m256i) -> __m256i {
    let product;
    // SAFETY: one instruction of the enabled feature, on registers alone.
    unsafe {
        asm!("vpmulhuw {}, {}, {}", lateout(ymm_reg) product, in(ymm_reg) a, in(ymm_reg) b, options(pure, nomem, nostack));
    }
    product
}
