//! The rack stream, version 1: draws racks from a bag, tile by tile. docs/racks.md defines it.

use rand::Rng;
use rand_pcg::Pcg64Dxsm;
use rayon::prelude::*;

use super::rack::{RACK_TILES, Rack, RackSet, kinds_with_blank, score_bins};
use crate::Progress;
use crate::stream::block_generator;
use crate::words::TileSet;

/// Changes only if a seed would give other racks.
pub(crate) const STREAM_VERSION: u32 = 1;
pub(super) const BLOCK_RACKS: u64 = 1 << 16;

/// What some racks came to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Drawn {
    pub(crate) bingos: u64,
    /// How many racks had each face value, from 0.
    pub(crate) by_score: Vec<u64>,
}

impl Drawn {
    fn merged(mut self, other: Self) -> Self {
        self.bingos += other.bingos;
        self.by_score.iter_mut().zip(other.by_score).for_each(|(total, racks)| *total += racks);
        self
    }
}

/// `None` if cancelled.
pub(super) fn simulate(
    tiles: &TileSet,
    bingos: &RackSet,
    draws: u64,
    seed: u64,
    progress: &Progress,
) -> Option<Drawn> {
    let none = || Drawn { bingos: 0, by_score: vec![0; score_bins(tiles)] };
    let points: Vec<usize> = kinds_with_blank(tiles).map(|tile| tile.points.into()).collect();
    let draw_block = |mut drawn: Drawn, block: u64| {
        let racks = BLOCK_RACKS.min(draws - block * BLOCK_RACKS);
        let mut bag = Bag::new(tiles, seed, block);
        for _ in 0..racks {
            let kinds = bag.draw_rack();
            drawn.by_score[kinds.iter().map(|&kind| points[usize::from(kind)]).sum::<usize>()] += 1;
            drawn.bingos += u64::from(bingos.contains(&Rack::new(kinds)));
        }
        progress.advance(racks);
        (!progress.is_cancelled()).then_some(drawn)
    };
    let blocks = (0..draws.div_ceil(BLOCK_RACKS)).into_par_iter();
    blocks.try_fold(none, draw_block).try_reduce(none, |left, right| Some(left.merged(right)))
}

/// The physical tiles, and the random numbers of one block.
pub(super) struct Bag {
    /// By kind. Longer than any bag, so that a byte can index it unchecked.
    tiles: [u8; 256],
    size: u32,
    generator: Pcg64Dxsm,
    /// The part of the last random word not yet used, and how many numbers of 16 bits that is.
    spare: (u64, u32),
}

impl Bag {
    pub(super) fn new(set: &TileSet, seed: u64, block: u64) -> Self {
        let kinds = kinds_with_blank(set)
            .zip(0..)
            .flat_map(|(tile, kind)| std::iter::repeat_n(kind, tile.count.into()));
        let mut tiles = [0; 256];
        tiles.iter_mut().zip(kinds).for_each(|(slot, kind)| *slot = kind);
        Self { tiles, size: set.size() as u32, generator: block_generator(seed, block), spare: (0, 0) }
    }

    /// The first steps of a Fisher-Yates shuffle. It is fair from any order, so the bag is never put back.
    #[inline]
    pub(super) fn draw_rack(&mut self) -> [u8; RACK_TILES] {
        std::array::from_fn(|at| {
            let from = at as u32 + self.below(self.size - at as u32);
            self.tiles.swap(at, usize::from(from as u8));
            self.tiles[at]
        })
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
