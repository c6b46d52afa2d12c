//! Steps a bank of generators four at a time. AVX2 multiplies only digits of 32 bits.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::{BANK, MULTIPLIER, step_one};

/// The generators that vectors step while the scalar units, which would be idle, step the rest.
const IN_VECTORS: usize = 104;

/// Writes the next word of each generator whose state has these halves, and maps that state to
/// `state * factor + offset`.
#[target_feature(enable = "avx2,bmi2")]
pub(super) fn step([low, high]: [&mut [u64; BANK]; 2], [factor, offset]: [u128; 2], words: &mut [u64; BANK]) {
    if factor != MULTIPLIER.into() {
        for at in 0..BANK / 4 {
            step_part([low, high], [factor, offset], words, at);
        }
        return;
    }
    // A single step has a known factor of 64 bits, which saves registers and a product.
    let single = [MULTIPLIER.into(), offset];
    for at in 0..IN_VECTORS / 4 {
        step_part([low, high], single, words, at);
        let one = IN_VECTORS + at;
        if one < BANK {
            [low[one], high[one], words[one]] = step_one([low[one], high[one]], single);
        }
    }
}

/// The same for steps of single words. `meanwhile` is called with the number of each four.
#[target_feature(enable = "avx2,bmi2")]
pub(super) fn step_while(
    [low, high]: [&mut [u64; BANK]; 2],
    [factor, offset]: [u128; 2],
    words: &mut [u64; BANK],
    mut meanwhile: impl FnMut(usize),
) {
    assert_eq!(factor, MULTIPLIER.into());
    for at in 0..BANK / 4 {
        step_part([low, high], [MULTIPLIER.into(), offset], words, at);
        meanwhile(at);
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn step_part(
    [low, high]: [&mut [u64; BANK]; 2],
    [factor, offset]: [u128; 2],
    words: &mut [u64; BANK],
    at: usize,
) {
    let (low, high) = (&mut low.as_chunks_mut::<4>().0[at], &mut high.as_chunks_mut::<4>().0[at]);
    let [next_low, next_high, next_words] = step_four(cast(*low), cast(*high), factor, offset);
    (*low, *high, words.as_chunks_mut::<4>().0[at]) = (cast(next_low), cast(next_high), cast(next_words));
}

/// The next state's halves, and the output of this one.
#[inline]
#[target_feature(enable = "avx2")]
fn step_four(low: __m256i, high: __m256i, factor: u128, increment: u128) -> [__m256i; 3] {
    const DIGIT: u64 = u32::MAX as u64;
    let splat = |value: u64| _mm256_set1_epi64x(value as i64);
    let add = |a, b| _mm256_add_epi64(a, b);
    let upper = |value| _mm256_srli_epi64::<32>(value);
    let times = |a, b| _mm256_mul_epu32(a, b);
    // The product modulo 2^64 of two numbers, each given as its two digits.
    let product = |[a0, a1]: [__m256i; 2], [b0, b1]: [__m256i; 2]| {
        add(times(a0, b0), _mm256_slli_epi64::<32>(add(times(a1, b0), times(a0, b1))))
    };
    let digits = |value: u64| [splat(value & DIGIT), splat(value >> 32)];
    let [m0, m1] = digits(factor as u64);
    let (low_upper, high_upper) = (upper(low), upper(high));

    // DXSM: xorshift, multiply, xorshift, multiply. The second shift leaves the upper digit alone.
    let mixed = product([_mm256_xor_si256(high, high_upper), high_upper], digits(MULTIPLIER));
    let mixed = [_mm256_xor_si256(mixed, _mm256_srli_epi64::<48>(mixed)), upper(mixed)];
    let words = product(mixed, [_mm256_or_si256(low, splat(1)), low_upper]);

    // A product of two digits has room for two more, so the increment and the carries ride along.
    let first = add(times(low, m0), splat(increment as u64 & DIGIT));
    let cross = add(add(times(low_upper, m0), splat(increment as u64 >> 32)), upper(first));
    let second = add(times(low, m1), _mm256_and_si256(cross, splat(DIGIT)));
    let overflow = add(add(times(low_upper, m1), upper(cross)), upper(second));
    let next_low = _mm256_blend_epi32::<0b1010_1010>(first, _mm256_slli_epi64::<32>(second));
    let crossed =
        add(product([high, high_upper], [m0, m1]), product([low, low_upper], digits((factor >> 64) as u64)));
    let next_high = add(add(crossed, splat((increment >> 64) as u64)), overflow);
    [next_low, next_high, words]
}
