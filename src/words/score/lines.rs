//! Adds up each line of a chunk with the pair table.
//!
//! Most lists are sorted, so a word mostly repeats the start of the one before. The sums of that word's
//! beginnings are kept, and only the bytes that differ are looked up.

use std::ops::Range;

use wide::u8x16;

use super::pairs::PairTable;
use super::sum::{MAX_LINE_BYTES, Sum};

/// Bytes looked up at a time. Running past the end of a line costs less than a mispredicted branch.
const STRIDE: usize = 4;
/// The line end before a line, the longest line with its end, and room to run past that.
const WINDOW_BYTES: usize = 1 + MAX_LINE_BYTES + 1 + STRIDE;

type Window = [u8; WINDOW_BYTES];

/// Calls `visit` with the place and the sum of each line of `text`, which ends with a line end.
#[inline(always)]
pub(super) fn add_up_lines<const VECTORS: usize>(
    text: &[u8],
    table: &PairTable<VECTORS>,
    mut visit: impl FnMut(Range<usize>, &Sum<VECTORS>),
) {
    // `sums[n]` is of the first n bytes of the line that starts with `previous`.
    let mut sums = [Sum::ZERO; WINDOW_BYTES];
    let mut previous = [u8x16::splat(b'\n'); 2];
    let (mut start, mut spare) = (0, [0; WINDOW_BYTES]);
    while start < text.len() {
        let window = window(text, start, &mut spare);
        let head = [vector(window, 0), vector(window, 1)];
        let (length, sum) = match line_length(window, head) {
            Some(length) => {
                let mut done = (matches(head, previous).trailing_ones() as usize).min(length);
                previous = head;
                while done <= length {
                    let (kept, bytes) = (&mut sums[done..][..STRIDE + 1], &window[done..][..STRIDE + 1]);
                    for at in 0..STRIDE {
                        kept[at + 1] = kept[at].plus(table.addend(bytes[at..].as_chunks().0[0]));
                    }
                    done += STRIDE;
                }
                (length, &sums[length + 1])
            }
            None => (long_line_length(&text[start..]), &Sum::DOUBTFUL),
        };
        visit(start..start + length, sum);
        start += length + 1;
    }
}

/// The bytes around the line at `start`. At the ends of `text` they are copied to `spare`.
#[inline(always)]
fn window<'a>(text: &'a [u8], start: usize, spare: &'a mut Window) -> &'a Window {
    match text.get(start.wrapping_sub(1)..).and_then(<[u8]>::first_chunk) {
        Some(inside) => inside,
        None => padded(&text[start..], spare),
    }
}

#[cold]
fn padded<'a>(line: &[u8], spare: &'a mut Window) -> &'a Window {
    *spare = [b'\n'; WINDOW_BYTES];
    spare[1..].iter_mut().zip(line).for_each(|(slot, &byte)| *slot = byte);
    spare
}

/// Sixteen bytes of the line.
#[inline(always)]
fn vector(window: &Window, index: usize) -> u8x16 {
    u8x16::new(window[1..].as_chunks().0[index])
}

/// A bit for each of 32 bytes, set where they are equal.
#[inline(always)]
fn matches(left: [u8x16; 2], right: [u8x16; 2]) -> u32 {
    left[0].simd_eq(right[0]).to_bitmask() | left[1].simd_eq(right[1]).to_bitmask() << 16
}

/// `None` for a line that is too long to add up.
#[inline(always)]
fn line_length(window: &Window, head: [u8x16; 2]) -> Option<usize> {
    let first_end = |bytes| {
        let ends = matches(bytes, [u8x16::splat(b'\n'); 2]);
        (ends != 0).then(|| ends.trailing_zeros() as usize)
    };
    first_end(head).or_else(|| Some(32 + first_end([vector(window, 2), vector(window, 3)])?))
}

#[cold]
fn long_line_length(rest: &[u8]) -> usize {
    memchr::memchr(b'\n', rest).unwrap_or(rest.len())
}
