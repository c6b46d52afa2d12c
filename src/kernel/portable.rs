//! The kernel for any CPU, in plain Rust that compilers vectorise.

use rand::Rng;
use rand_pcg::Pcg64Dxsm;

use super::bank::MULTIPLIER;
use super::{BANK, Bank, Buffer, FLAGS, Marks};
use crate::stream::Mapping;

/// One generator waits on its own multiplications; two keep the multiplier busy.
pub(super) const LANES: usize = 2;

/// WebAssembly multiplies 128 bits by a call through memory, which takes twice as long as [`by_halves`].
const LACKS_WIDE_PRODUCTS: bool = cfg!(target_arch = "wasm32");

/// The low 128 bits of a product, from products of at most 64 bits.
#[inline(always)]
fn by_halves(left: u128, right: u128) -> u128 {
    let (x, y) = (left as u64, right as u64);
    let [(x0, x1), (y0, y1)] = [(x & 0xffff_ffff, x >> 32), (y & 0xffff_ffff, y >> 32)];
    let first = x1 * y0 + ((x0 * y0) >> 32);
    let second = x0 * y1 + (first & 0xffff_ffff);
    let high = (x1 * y1 + (first >> 32) + (second >> 32))
        .wrapping_add(((left >> 64) as u64).wrapping_mul(y))
        .wrapping_add(x.wrapping_mul((right >> 64) as u64));
    u128::from(high) << 64 | u128::from(x.wrapping_mul(y))
}

#[inline(always)]
fn next_by_halves(generator: &mut Pcg64Dxsm) -> u64 {
    let (word, stream) = (generator.clone().next_u64(), generator.stream());
    let state = by_halves(generator.state(), MULTIPLIER.into()).wrapping_add(stream << 1 | 1);
    *generator = Pcg64Dxsm::from_state(state, stream);
    word
}

#[inline(always)]
pub(super) fn fill(lanes: &mut [Pcg64Dxsm; LANES], words: &mut [u64]) {
    for words in words.as_chunks_mut::<LANES>().0 {
        for (word, lane) in words.iter_mut().zip(&mut *lanes) {
            *word = if LACKS_WIDE_PRODUCTS { next_by_halves(lane) } else { lane.next_u64() };
        }
    }
}

/// The halves of the state `state * factor + offset`, and the word of this one.
#[inline(always)]
pub(super) fn step_one([low, high]: [u64; 2], [factor, offset]: [u128; 2]) -> [u64; 3] {
    let state = u128::from(high) << 64 | u128::from(low);
    let product = if LACKS_WIDE_PRODUCTS { by_halves(state, factor) } else { state.wrapping_mul(factor) };
    let next = product.wrapping_add(offset);
    [next as u64, (next >> 64) as u64, Pcg64Dxsm::from_state(state, 0).next_u64()]
}

pub(super) fn step(Bank { low, high, step }: &mut Bank, words: &mut [u64; BANK]) {
    let [factor, offset] = step.parts();
    let mut step_by = |factor: u128| {
        for at in 0..BANK {
            [low[at], high[at], words[at]] = step_one([low[at], high[at]], [factor, offset]);
        }
    };
    // The factor of a single step has 64 bits, which saves a product.
    if let Ok(factor) = u64::try_from(factor) { step_by(factor.into()) } else { step_by(factor) }
}

#[inline(always)]
pub(super) fn bits(flags: &[i8; 64]) -> u64 {
    // The product moves the low bit of each byte into the top byte.
    let gather = |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    let eights = bytemuck::cast_slice::<i8, u8>(flags).as_chunks().0.iter();
    eights.enumerate().fold(0, |bits, (index, eight)| bits | gather(eight) << (8 * index))
}

#[inline(always)]
pub(super) fn below(draws: &[u16; FLAGS], factors: &[i16; FLAGS], limits: &[i16; FLAGS]) -> Option<Marks> {
    let mut flags = [0; FLAGS];
    for lane in 0..FLAGS {
        flags[lane] = (draws[lane].wrapping_mul(factors[lane] as u16) < limits[lane] as u16).into();
    }
    Some(Marks::by(&flags, bits))
}

/// Takes the next die off draws of 16 bits. Each product's high half is the die, and its low half
/// is the draw for the rest, which gives the digits of the outcome in mixed radix.
#[inline(always)]
pub(crate) fn next_die<T>(
    draws: &mut [u16; FLAGS],
    choices: &[i16; FLAGS],
    die: &mut [T; FLAGS],
    face: impl Fn(i16) -> T,
) {
    for lane in 0..FLAGS {
        die[lane] = face(((u32::from(draws[lane]) * u32::from(choices[lane] as u16)) >> 16) as i16);
        draws[lane] = draws[lane].wrapping_mul(choices[lane] as u16);
    }
}

#[inline(always)]
pub(super) fn next_small_die(
    draws: &mut [u16; FLAGS],
    choices: &[i16; FLAGS],
    lowest: i8,
    die: &mut [i8; FLAGS],
    _is_last: bool,
) {
    next_die(draws, choices, die, |choice| (choice as i8).wrapping_add(lowest));
}

pub(super) fn pair_up(
    marks: &Marks,
    low: &[i8; FLAGS],
    high: &[i8; FLAGS],
    pairs: &mut [u16; 2 * FLAGS],
) -> usize {
    let mut found = 0;
    marks.for_each(|lane| {
        pairs[found % FLAGS] = u16::from_le_bytes([low[lane] as u8, high[lane] as u8]);
        found += 1;
    });
    found
}

#[inline(always)]
pub(super) fn look_up(table: &[[i8; 16]], indexes: &[i8; FLAGS], entries: &mut [i8; FLAGS]) {
    let mut whole = [0; 256];
    whole[..16 * table.len()].copy_from_slice(table.as_flattened());
    entries.iter_mut().zip(indexes).for_each(|(entry, &index)| *entry = whole[usize::from(index as u8)]);
}

#[inline(always)]
pub(super) fn count_skipped(Mapping { outcomes, width, threshold }: Mapping, buffer: &Buffer) -> u32 {
    if width == 16 {
        let draws = bytemuck::cast_slice::<u64, u16>(&buffer.0).iter();
        draws.map(|draw| u16::from(draw.wrapping_mul(outcomes as u16) < threshold as u16)).sum::<u16>().into()
    } else {
        let draws = bytemuck::cast_slice::<u64, u32>(&buffer.0).iter();
        draws.map(|draw| u32::from(draw.wrapping_mul(outcomes) < threshold)).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn products_by_halves_are_the_wide_ones() {
        let [mut ours, mut theirs] = [(); 2].map(|()| Pcg64Dxsm::new(1, u128::MAX / 3));
        for _ in 0..1000 {
            let before = ours.state();
            assert_eq!(next_by_halves(&mut ours), theirs.next_u64());
            for factor in [ours.state(), u128::MAX] {
                assert_eq!(by_halves(before, factor), before.wrapping_mul(factor));
            }
        }
        assert_eq!(by_halves(u128::MAX, u128::MAX), 1);
    }
}
