//! Thirty-two copies of `Pcg64Dxsm`, stepped together.

use std::arch::x86_64::*;

use bytemuck::cast;
use rand_pcg::Pcg64Dxsm;

use super::MULTIPLIER;

/// Independent registers hide the latency of the multiplications.
pub(super) const REGISTERS: usize = 4;
const LANES: usize = 8 * REGISTERS;

/// The halves of eight 128-bit states.
#[derive(Clone, Copy)]
struct States {
    low: __m512i,
    high: __m512i,
}

pub(super) struct Generator {
    states: [States; REGISTERS],
    increment: u128,
}

impl Generator {
    /// The lanes must all be on one stream.
    pub(super) fn new(lanes: &[Pcg64Dxsm; LANES]) -> Self {
        let half = |register: usize, shift: u32| -> __m512i {
            cast::<[u64; 8], _>(std::array::from_fn(|lane| {
                (lanes[8 * register + lane].state() >> shift) as u64
            }))
        };
        let states =
            std::array::from_fn(|register| States { low: half(register, 0), high: half(register, 64) });
        Self { states, increment: lanes[0].stream() << 1 | 1 }
    }

    /// The next word of every lane.
    #[inline]
    #[target_feature(enable = "avx512f,avx512dq")]
    pub(super) fn next_words(&mut self) -> [__m512i; REGISTERS] {
        let mut words = [_mm512_setzero_si512(); REGISTERS];
        for (words, states) in words.iter_mut().zip(&mut self.states) {
            *words = output(*states);
            *states = step(*states, MULTIPLIER, self.increment);
        }
        words
    }
}

/// Writes the next word of each generator whose state has these halves, and maps that state to
/// `state * factor + offset`. `meanwhile` is called with the number of each four words.
#[target_feature(enable = "avx512f,avx512dq")]
pub(super) fn step_all<const N: usize>(
    [low, high]: [&mut [u64; N]; 2],
    [factor, offset]: [u128; 2],
    words: &mut [u64; N],
    mut meanwhile: impl FnMut(usize),
) {
    for at in 0..N / 8 {
        let (low, high) = (&mut low.as_chunks_mut::<8>().0[at], &mut high.as_chunks_mut::<8>().0[at]);
        let words = &mut words.as_chunks_mut::<8>().0[at];
        let states = States { low: cast(*low), high: cast(*high) };
        // A single step has a known factor of 64 bits, which saves a product.
        let next = if factor == MULTIPLIER.into() {
            step(states, MULTIPLIER, offset)
        } else {
            let States { low, high } = step(states, factor as u64, offset);
            let crossed = _mm512_mullo_epi64(states.low, splat((factor >> 64) as u64));
            States { low, high: _mm512_add_epi64(high, crossed) }
        };
        (*low, *high, *words) = (cast(next.low), cast(next.high), cast(output(states)));
        meanwhile(2 * at);
        meanwhile(2 * at + 1);
    }
}

#[inline]
#[target_feature(enable = "avx512f")]
fn splat(value: u64) -> __m512i {
    _mm512_set1_epi64(value as i64)
}

/// DXSM: xorshift, multiply, xorshift, multiply.
#[inline]
#[target_feature(enable = "avx512f,avx512dq")]
fn output(States { low, high }: States) -> __m512i {
    let mixed = _mm512_mullo_epi64(_mm512_xor_si512(high, _mm512_srli_epi64::<32>(high)), splat(MULTIPLIER));
    let mixed = _mm512_xor_si512(mixed, _mm512_srli_epi64::<48>(mixed));
    _mm512_mullo_epi64(mixed, _mm512_or_si512(low, splat(1)))
}

/// `state * multiplier + increment`, modulo 2^128.
///
/// The low half times the multiplier is long multiplication in 32-bit digits. A product of two
/// digits has room for two more digits, so the increment and the carries ride along.
#[inline]
#[target_feature(enable = "avx512f,avx512dq")]
fn step(States { low, high }: States, multiplier: u64, increment: u128) -> States {
    const DIGIT: u64 = u32::MAX as u64;
    let add = |a, b| _mm512_add_epi64(a, b);
    let carry = |value| _mm512_srli_epi64::<32>(value);
    let times = |digit, factor| _mm512_mul_epu32(digit, splat(factor));

    let upper = carry(low);
    let first = add(times(low, multiplier), splat(increment as u64 & DIGIT));
    let cross = add(add(times(upper, multiplier), splat(increment as u64 >> 32)), carry(first));
    let second = add(times(low, multiplier >> 32), _mm512_and_si512(cross, splat(DIGIT)));
    let overflow = add(add(times(upper, multiplier >> 32), carry(cross)), carry(second));
    States {
        low: _mm512_mask_shuffle_epi32::<0b1010_0000>(first, 0xaaaa, second),
        high: add(
            add(_mm512_mullo_epi64(high, splat(multiplier)), splat((increment >> 64) as u64)),
            overflow,
        ),
    }
}
