//! The AVX-512 kernel: a vector generator, and bit planes that each fit one register.

pub(super) mod columns;
mod generator;

use std::arch::asm;
use std::arch::x86_64::*;

use bytemuck::cast;
use rand_pcg::Pcg64Dxsm;

use super::bank::MULTIPLIER;
use super::planes::{self, MASKS, Masks, Planes, with_planes};
use super::{BANK, Bank, spread};
use generator::{Generator, REGISTERS};

/// Proof that this CPU has AVX-512 F, BW and DQ, and all that the AVX2 kernel needs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx512(());

impl Avx512 {
    pub(super) fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq")
            && super::avx2::Avx2::detect().is_some();
        present.then_some(Self(()))
    }

    pub(super) fn count(self, planes: &Planes, start: &Pcg64Dxsm, buffers: u64, counts: &mut [u64]) {
        let generator = Generator::new(&spread(start, buffers));
        // SAFETY: `self` exists only if `detect` found the features that the function enables.
        unsafe { with_planes!(planes.words.len(), count_planes(planes, generator, buffers, counts)) }
    }

    #[inline(always)]
    pub(super) fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx512f,avx512bw,avx512dq,bmi1,bmi2,popcnt")]
        fn run<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: as for `count`.
        unsafe { run(work) }
    }

    pub(super) fn step_while(self, bank: &mut Bank, words: &mut [u64; BANK], meanwhile: impl FnMut(usize)) {
        // SAFETY: as for `count`.
        unsafe { generator::step_all([&mut bank.low, &mut bank.high], bank.step.parts(), words, meanwhile) }
    }
}

#[target_feature(enable = "avx512f,avx512bw,avx512dq")]
fn count_planes<const PLANES: usize>(
    planes: &Planes,
    mut generator: Generator,
    buffers: u64,
    counts: &mut [u64],
) {
    let size = _mm512_set1_epi16(planes.mapping.outcomes as i16);
    let threshold = _mm512_set1_epi16(planes.mapping.threshold as i16);
    let tables: [__m512i; PLANES] = std::array::from_fn(|plane| cast(planes.words[plane]));
    let powers_of_two = cast::<[u16; 32], _>(std::array::from_fn(|power| 1 << (power % 16)));

    let (mut kept, mut masks) = (Masks::EMPTY, [Masks::EMPTY; PLANES]);
    for _ in 0..buffers {
        // Counting straight from the registers lets the two kinds of work overlap.
        for first in (0..MASKS).step_by(REGISTERS) {
            for (at, draws) in (first..).zip(generator.next_words()) {
                kept.0[at] = _mm512_cmpge_epu16_mask(_mm512_mullo_epi16(draws, size), threshold);
                let outcomes = multiply_high(draws, size);
                let bit = _mm512_permutexvar_epi16(_mm512_srli_epi16::<5>(outcomes), powers_of_two);
                for (masks, &table) in masks.iter_mut().zip(&tables) {
                    // The permutation reads the low five bits of each outcome.
                    masks.0[at] = _mm512_test_epi16_mask(_mm512_permutexvar_epi16(outcomes, table), bit);
                }
            }
        }
        planes::add_counts(&kept, &masks, counts);
    }
}

/// `_mm512_mulhi_epu16`. Given a loop-invariant factor, LLVM turns that into a widening, two
/// products and a narrowing.
#[inline]
#[target_feature(enable = "avx512bw")]
fn multiply_high(a: __m512i, b: __m512i) -> __m512i {
    let product;
    // SAFETY: one instruction of the enabled feature, on registers alone.
    unsafe {
        asm!("vpmulhuw {}, {}, {}", lateout(zmm_reg) product, in(zmm_reg) a, in(zmm_reg) b, options(pure, nomem, nostack));
    }
    product
}
