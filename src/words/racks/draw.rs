//! The rack stream, version 1: draws racks from a bag, tile by tile. docs/racks.md defines it.

use std::ops::ControlFlow;

use rand::Rng;
use rand_pcg::Pcg64Dxsm;

use super::leave::{Leave, laid_out};
use super::rack::{RACK_TILES, Rack, RackSet, points, score_bins};
use crate::stats::Tally;
use crate::words::TileSet;
use crate::{Progress, blocks, stream};

/// Changes only if a seed would give other racks.
pub(crate) const STREAM_VERSION: u32 = 1;
pub(super) const BLOCK_RACKS: u64 = 1 << 16;

/// How many racks were among those `spelling` a word, and their face values. `None` if cancelled.
pub(super) fn simulate(
    tiles: &TileSet,
    leave: &Leave,
    spelling: &RackSet,
    draws: u64,
    seed: u64,
    progress: &Progress,
) -> Option<(u64, Tally)> {
    let points = points(tiles);
    let draw_block = |block: u64| {
        let (mut bag, mut bingos, mut by_score) =
            (Bag::new(leave, seed, block), 0, vec![0; score_bins(tiles)]);
        for _ in 0..BLOCK_RACKS.min(draws - block * BLOCK_RACKS) {
            let kinds = bag.draw_rack();
            by_score[kinds.iter().map(|&kind| points[usize::from(kind)]).sum::<usize>()] += 1;
            bingos += u64::from(spelling.contains(&Rack::new(kinds)));
        }
        Some((bingos, (0..).zip(by_score).filter(|&(_, racks)| racks > 0).collect::<Tally>()))
    };
    let (mut bingos, mut face_values) = (0, Tally::new(1));
    let take = |(found, drawn): (u64, Tally)| {
        bingos += found;
        face_values.add(&drawn);
        progress.advance(drawn.count());
        ControlFlow::Continue(())
    };
    blocks::in_order(0..draws.div_ceil(BLOCK_RACKS), || !progress.is_cancelled(), || draw_block, take);
    (face_values.count() == draws).then_some((bingos, face_values))
}

/// The physical tiles, and the random numbers of one block.
pub(super) struct Bag {
    /// By kind, the kept ones first. Longer than any bag, so that a byte can index it unchecked.
    tiles: [u8; 256],
    size: u32,
    kept: usize,
    generator: Pcg64Dxsm,
    /// The part of the last random word not yet used, and how many numbers of 16 bits that is.
    spare: (u64, u32),
}

impl Bag {
    pub(super) fn new(leave: &Leave, seed: u64, block: u64) -> Self {
        let kinds = laid_out(&leave.kept).chain(laid_out(&leave.unseen));
        let kept = RACK_TILES - leave.drawn_tiles();
        let mut tiles = [0; 256];
        tiles.iter_mut().zip(kinds).for_each(|(slot, kind)| *slot = kind);
        let size = (kept + leave.unseen_tiles()) as u32;
        Self { tiles, size, kept, generator: stream::generator(seed, block), spare: (0, 0) }
    }

    /// The first steps of a Fisher-Yates shuffle. It is fair from any order, so the bag is never put back.
    #[inline]
    pub(super) fn draw_rack(&mut self) -> [u8; RACK_TILES] {
        // In a register, since reading an array whole just after its bytes were written stalls the processor.
        let mut drawn = 0;
        for at in 0..RACK_TILES {
            if at >= self.kept {
                let from = at as u32 + self.below(self.size - at as u32);
                self.tiles.swap(at, usize::from(from as u8));
            }
            drawn = drawn << 8 | u64::from(self.tiles[at]);
        }
        let [_, kinds @ ..] = drawn.to_be_bytes();
        kinds
    }

    /// Exactly uniform, by the same multiplying and rejecting as the throws of dice.
    #[inline]
    fn below(&mut self, bound: u32) -> u32 {
        loop {
            let product = self.next_number() * bound;
            let low = product & 0xFFFF;
            // The first test nearly always spares the division.
            if low >= bound || low >= (1 << 16) % bound {
                return product >> 16;
            }
        }
    }

    #[inline]
    fn next_number(&mut self) -> u32 {
        let (bits, numbers) = if self.spare.1 == 0 { (self.generator.next_u64(), 4) } else { self.spare };
        self.spare = (bits >> 16, numbers - 1);
        (bits & 0xFFFF) as u32
    }
}
