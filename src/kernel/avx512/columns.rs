//! What compilers do not vectorise well, in the work on columns. `portable` has the twins.

use std::arch::x86_64::*;

use bytemuck::{cast, cast_ref};

use super::multiply_high;
use crate::kernel::{FLAGS, Marks};

#[inline]
#[target_feature(enable = "avx512bw")]
pub(in crate::kernel) fn bits(flags: &[i8; 64]) -> u64 {
    _mm512_test_epi8_mask(cast(*flags), cast(*flags))
}

#[inline]
#[target_feature(enable = "avx512bw")]
pub(in crate::kernel) fn below(
    draws: &[u16; FLAGS],
    factors: &[i16; FLAGS],
    limits: &[i16; FLAGS],
) -> Option<Marks> {
    let (factors, limits) = (factors.as_chunks::<32>().0, limits.as_chunks::<32>().0);
    let mut marks = [0u32; FLAGS / 32];
    for (at, &draws) in draws.as_chunks::<32>().0.iter().enumerate() {
        marks[at] =
            _mm512_cmplt_epu16_mask(_mm512_mullo_epi16(cast(draws), cast(factors[at])), cast(limits[at]));
    }
    Some(Marks(cast(marks)))
}

#[inline]
#[target_feature(enable = "avx512bw")]
pub(in crate::kernel) fn next_small_die(
    draws: &mut [u16; FLAGS],
    choices: &[i16; FLAGS],
    lowest: i8,
    die: &mut [i8; FLAGS],
    is_last: bool,
) {
    // Packing works within each quarter of a vector, so the eighths are put back in order.
    let order = cast([0u64, 2, 4, 6, 1, 3, 5, 7]);
    let lanes = draws.as_chunks_mut::<64>().0.iter_mut().zip(choices.as_chunks::<64>().0);
    for ((draws, &choices), die) in lanes.zip(die.as_chunks_mut::<64>().0) {
        let ([a, b], [m, n]): ([__m512i; 2], [__m512i; 2]) = (cast(*draws), cast(choices));
        let chosen =
            _mm512_permutexvar_epi64(order, _mm512_packs_epi16(multiply_high(a, m), multiply_high(b, n)));
        *die = cast(_mm512_add_epi8(chosen, _mm512_set1_epi8(lowest)));
        if !is_last {
            *draws = cast([_mm512_mullo_epi16(a, m), _mm512_mullo_epi16(b, n)]);
        }
    }
}

/// A shuffle reaches 16 bytes, so each further part of the table overwrites the lanes that reach it.
#[inline]
#[target_feature(enable = "avx512bw")]
pub(in crate::kernel) fn look_up(table: &[[i8; 16]], indexes: &[i8; FLAGS], entries: &mut [i8; FLAGS]) {
    let Some((&first, rest)) = table.split_first() else { return };
    let indexes: [__m512i; FLAGS / 64] = cast(*indexes);
    let mut found = indexes;
    for found in &mut found {
        *found = _mm512_shuffle_epi8(_mm512_broadcast_i32x4(cast(first)), *found);
    }
    for (before, &part) in (0..).zip(rest) {
        let (part, start) = (_mm512_broadcast_i32x4(cast(part)), _mm512_set1_epi8(16 * (before + 1)));
        for (found, &index) in found.iter_mut().zip(&indexes) {
            *found = _mm512_mask_shuffle_epi8(*found, _mm512_cmpge_epi8_mask(index, start), part, index);
        }
    }
    *entries = cast(found);
}

#[inline]
#[target_feature(enable = "avx512bw,popcnt")]
pub(in crate::kernel) fn pair_up(
    marks: &Marks,
    low: &[i8; FLAGS],
    high: &[i8; FLAGS],
    pairs: &mut [u16; 2 * FLAGS],
) -> usize {
    let mut found = 0;
    let sixteens = low.as_chunks::<16>().0.iter().zip(high.as_chunks::<16>().0);
    for (&marks, (&low, &high)) in cast_ref::<_, [u16; FLAGS / 16]>(&marks.0).iter().zip(sixteens) {
        let high = _mm512_slli_epi32::<8>(_mm512_cvtepu8_epi32(cast(high)));
        let front =
            _mm512_maskz_compress_epi32(marks, _mm512_or_si512(_mm512_cvtepu8_epi32(cast(low)), high));
        pairs[found % FLAGS..][..16].copy_from_slice(&cast::<_, [u16; 16]>(_mm512_cvtepi32_epi16(front)));
        found += marks.count_ones() as usize;
    }
    found
}
