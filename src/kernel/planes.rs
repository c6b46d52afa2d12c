//! Counting by bit planes, which both vector kernels share.
//!
//! Plane `p` of a pay table has a bit for each outcome: bit `p` of its class. A plane of up to 512
//! outcomes fits in registers, so a vector kernel looks up a whole vector of draws at once and gets
//! a mask with a bit for each. Masks are then combined and counted hundreds of throws at a time.

use super::BUFFER_WORDS;
use crate::model::PayTable;
use crate::stream::Mapping;

const MAX_OUTCOMES: u32 = 512;
/// The cost of counting doubles with each plane; past this a histogram is cheaper.
pub(super) const MAX_PLANES: usize = 6;
/// A mask covers 32 draws of 16 bits, which is eight generator words.
pub(super) const MASKS: usize = BUFFER_WORDS / 8;

/// A bit for every draw of a buffer.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Masks(pub(super) [u32; MASKS]);

impl Masks {
    pub(super) const EMPTY: Self = Self([0; MASKS]);
}

pub(super) struct Planes {
    pub(super) mapping: Mapping,
    /// Outcome `o` is bit `o / 64` of byte `o % 64`.
    pub(super) bytes: Vec<[u8; 64]>,
    /// Outcome `o` is bit `o / 32` of word `o % 32`.
    pub(super) words: Vec<[u16; 32]>,
}

impl Planes {
    pub(super) fn new(table: &PayTable, mapping: Mapping) -> Option<Self> {
        let count = table.payouts.len().next_power_of_two().ilog2().max(1) as usize;
        if table.outcomes() > MAX_OUTCOMES || count > MAX_PLANES {
            return None;
        }
        let mut planes = Self { mapping, bytes: vec![[0; 64]; count], words: vec![[0; 32]; count] };
        for (outcome, class) in table.classes.iter().enumerate() {
            for plane in (0..count).filter(|plane| class >> plane & 1 == 1) {
                planes.bytes[plane][outcome % 64] |= 1 << (outcome / 64);
                planes.words[plane][outcome % 32] |= 1 << (outcome / 32);
            }
        }
        Some(planes)
    }
}

/// Calls `function::<PLANES>(arguments)` with the number of planes as a constant, so that its loops unroll.
macro_rules! with_planes {
    ($count:expr, $function:ident $arguments:tt) => {
        match $count {
            1 => $function::<1> $arguments,
            2 => $function::<2> $arguments,
            3 => $function::<3> $arguments,
            4 => $function::<4> $arguments,
            5 => $function::<5> $arguments,
            _ => $function::<{ $crate::kernel::planes::MAX_PLANES }> $arguments,
        }
    };
}
pub(super) use with_planes;

/// Adds to each class the `kept` draws whose bits in `planes` spell that class.
#[inline(always)]
pub(super) fn add_counts<const PLANES: usize>(kept: &Masks, planes: &[Masks; PLANES], counts: &mut [u64]) {
    let pairs = |masks: &Masks| bytemuck::cast::<_, [u64; MASKS / 2]>(masks.0);
    for (class, count) in counts.iter_mut().enumerate() {
        let mut members = pairs(kept);
        for (plane, masks) in planes.iter().enumerate() {
            let flip = if class >> plane & 1 == 1 { 0 } else { u64::MAX };
            members.iter_mut().zip(pairs(masks)).for_each(|(members, bits)| *members &= bits ^ flip);
        }
        *count += members.iter().map(|bits| u64::from(bits.count_ones())).sum::<u64>();
    }
}
