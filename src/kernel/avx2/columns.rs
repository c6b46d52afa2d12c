//! What compilers do not vectorise well, in the work on columns. `portable` has the twins.

use std::arch::x86_64::*;

use bytemuck::{cast, cast_mut, cast_ref};

use crate::kernel::{FLAGS, Marks};

const WORDS: usize = FLAGS / 16;

/// Sixteen numbers of 16 bits at a time.
#[inline(always)]
fn vectors<T: bytemuck::Pod>(lanes: &[T; FLAGS]) -> &[[[u16; 16]; 2]; WORDS / 2] {
    cast_ref(lanes)
}

/// Packing works within each half of a vector, so the quarters are put back in order.
#[inline]
#[target_feature(enable = "avx2")]
fn pack(first: __m256i, second: __m256i) -> __m256i {
    _mm256_permute4x64_epi64::<0b1101_1000>(_mm256_packs_epi16(first, second))
}

#[inline]
#[target_feature(enable = "avx2")]
pub(in crate::kernel) fn bits(flags: &[i8; 64]) -> u64 {
    let [low, high] = cast::<_, [__m256i; 2]>(*flags);
    let mask = |flags| u64::from(_mm256_movemask_epi8(_mm256_slli_epi16::<7>(flags)) as u32);
    mask(low) | mask(high) << 32
}

#[inline]
#[target_feature(enable = "avx2")]
pub(in crate::kernel) fn below(
    draws: &[u16; FLAGS],
    factors: &[i16; FLAGS],
    limits: &[i16; FLAGS],
) -> Option<Marks> {
    let (mut marks, mut any) = ([0u64; FLAGS / 64], 0);
    for (at, marks) in marks.iter_mut().enumerate() {
        let shortfall = |at: usize, half: usize| {
            let product =
                _mm256_mullo_epi16(cast(vectors(draws)[at][half]), cast(vectors(factors)[at][half]));
            _mm256_subs_epu16(cast(vectors(limits)[at][half]), product)
        };
        let bits = |at: usize| {
            let is_short =
                _mm256_cmpgt_epi8(pack(shortfall(at, 0), shortfall(at, 1)), _mm256_setzero_si256());
            u64::from(_mm256_movemask_epi8(is_short) as u32)
        };
        *marks = bits(2 * at) | bits(2 * at + 1) << 32;
        any |= *marks;
    }
    (any != 0).then_some(Marks(marks))
}

#[inline]
#[target_feature(enable = "avx2")]
pub(in crate::kernel) fn next_small_die(
    draws: &mut [u16; FLAGS],
    choices: &[i16; FLAGS],
    lowest: i8,
    die: &mut [i8; FLAGS],
    is_last: bool,
) {
    let draws: &mut [[[u16; 16]; 2]; WORDS / 2] = cast_mut(draws);
    for (at, die) in die.as_chunks_mut::<32>().0.iter_mut().enumerate() {
        let ([a, b], [m, n]): ([__m256i; 2], [__m256i; 2]) = (cast(draws[at]), cast(vectors(choices)[at]));
        *die = cast(_mm256_add_epi8(
            pack(_mm256_mulhi_epu16(a, m), _mm256_mulhi_epu16(b, n)),
            _mm256_set1_epi8(lowest),
        ));
        if !is_last {
            draws[at] = cast([_mm256_mullo_epi16(a, m), _mm256_mullo_epi16(b, n)]);
        }
    }
}

/// A shuffle reaches 16 bytes, and gives zero for a negative index. So each part of the table adds
/// how it differs from the part before.
#[inline]
#[target_feature(enable = "avx2")]
pub(in crate::kernel) fn look_up(table: &[[i8; 16]], indexes: &[i8; FLAGS], entries: &mut [i8; FLAGS]) {
    let both_halves = |part: [i8; 16]| _mm256_broadcastsi128_si256(cast(part));
    let Some((&first, rest)) = table.split_first() else {
        return;
    };
    for (entries, indexes) in entries.as_chunks_mut::<128>().0.iter_mut().zip(indexes.as_chunks::<128>().0) {
        let (mut indexes, mut before): ([__m256i; 4], _) = (cast(*indexes), both_halves(first));
        let mut found = indexes;
        for found in &mut found {
            *found = _mm256_shuffle_epi8(before, *found);
        }
        for &part in rest {
            let difference = _mm256_xor_si256(before, both_halves(part));
            for (found, index) in found.iter_mut().zip(&mut indexes) {
                *index = _mm256_sub_epi8(*index, _mm256_set1_epi8(16));
                *found = _mm256_xor_si256(*found, _mm256_shuffle_epi8(difference, *index));
            }
            before = both_halves(part);
        }
        *entries = cast(found);
    }
}

/// For each byte of marks, the shuffle that moves the marked ones of eight pairs to the front.
static TO_FRONT: [[u8; 16]; 256] = {
    let mut shuffles = [[0; 16]; 256];
    let mut case = 0;
    while case < 256 * 8 {
        let (marks, lane) = (case / 8, case % 8);
        let place = 2 * (marks as u32 & ((1 << lane) - 1)).count_ones() as usize;
        (shuffles[marks][place], shuffles[marks][place + 1]) = (2 * lane as u8, 2 * lane as u8 + 1);
        case += 1;
    }
    shuffles
};

#[inline]
#[target_feature(enable = "avx2,popcnt")]
pub(in crate::kernel) fn pair_up(
    marks: &Marks,
    low: &[i8; FLAGS],
    high: &[i8; FLAGS],
    pairs: &mut [u16; 2 * FLAGS],
) -> usize {
    let mut found = 0;
    let (low, high): (&[[i8; 16]; WORDS], &[[i8; 16]; WORDS]) = (cast_ref(low), cast_ref(high));
    for (at, marks) in cast_ref::<_, [[u8; 2]; WORDS]>(&marks.0).iter().enumerate() {
        let (low, high) = (cast(low[at]), cast(high[at]));
        let room = &mut pairs[found % FLAGS..][..32];
        let (first, second) = (marks[0].count_ones() as usize, marks[1].count_ones() as usize);
        let front = |eight, marks: u8| {
            cast::<_, [u16; 8]>(_mm_shuffle_epi8(eight, cast(TO_FRONT[usize::from(marks)])))
        };
        room[..8].copy_from_slice(&front(_mm_unpacklo_epi8(low, high), marks[0]));
        room[first..][..8].copy_from_slice(&front(_mm_unpackhi_epi8(low, high), marks[1]));
        found += first + second;
    }
    found
}
