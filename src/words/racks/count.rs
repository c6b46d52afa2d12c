//! Counts the draws from a bag that give a word, a rack or a face value. Nothing here is random.
//!
//! A *draw* is a set of physical tiles. At the limits there are C(250, 15) < 2^79 draws of a word, and
//! C(250, 7) < 2^44 of a rack.

use super::rack::{RACK_TILES, Rack, RackSet, kinds_with_blank, score_bins};
use crate::words::TileSet;

/// The longest playable word.
const MAX_TILES: usize = 15;

pub(super) struct Counter<'a> {
    pub(super) tiles: &'a TileSet,
    /// How many of each kind the bag has, the blank being the last.
    held: Vec<usize>,
    /// Pascal's triangle.
    choose: Vec<[u128; MAX_TILES + 1]>,
}

impl<'a> Counter<'a> {
    pub(super) fn new(tiles: &'a TileSet) -> Self {
        let first = std::array::from_fn(|k| u128::from(k == 0));
        let next = |above: &[u128; MAX_TILES + 1]| {
            Some(std::array::from_fn(|k| if k == 0 { 1 } else { above[k - 1] + above[k] }))
        };
        Self {
            tiles,
            held: kinds_with_blank(tiles).map(|tile| tile.count.into()).collect(),
            choose: std::iter::successors(Some(first), next).take(tiles.size() + 1).collect(),
        }
    }

    fn blanks(&self) -> usize {
        self.tiles.blank().count.into()
    }

    /// The draws of so many tiles.
    pub(super) fn draws(&self, tiles: usize) -> u128 {
        self.choose[self.tiles.size()][tiles]
    }

    /// The draws of as many tiles as a playable word has that can spell it, with blanks or without.
    pub(super) fn combinations(&self, word: impl Iterator<Item = u8>) -> u128 {
        let (mut kinds, mut length) = ([0; MAX_TILES], 0);
        for (slot, kind) in kinds.iter_mut().zip(word) {
            (*slot, length) = (kind, length + 1);
        }
        kinds[..length].sort_unstable();

        // The ways to draw the kinds so far with each number of their tiles left to blanks.
        let mut ways = [0_u128; MAX_TILES + 1];
        let ways = &mut ways[..=self.blanks().min(length)];
        ways[0] = 1;
        for same in kinds[..length].chunk_by(u8::eq) {
            let choose = &self.choose[self.held[usize::from(same[0])]];
            for blanks in (0..ways.len()).rev() {
                let splits = 0..=blanks.min(same.len());
                ways[blanks] = splits.map(|here| ways[blanks - here] * choose[same.len() - here]).sum();
            }
        }
        ways.iter().zip(self.choose[self.blanks()]).map(|(ways, of_blanks)| ways * of_blanks).sum()
    }

    /// The draws that give exactly this rack.
    pub(super) fn draws_of(&self, rack: Rack) -> u64 {
        let of_kind = |same: &[u8]| self.choose[self.held[usize::from(same[0])]][same.len()];
        rack.kinds().chunk_by(u8::eq).map(of_kind).product::<u128>() as u64
    }

    /// The racks in the bag that spell one of `words`, with any of its tiles replaced by blanks.
    pub(super) fn racks_that_spell(&self, words: &[Rack]) -> RackSet {
        let blank = self.tiles.tiles().len() as u8;
        let places: Vec<u8> = (0..1 << RACK_TILES)
            .filter(|places: &u8| places.count_ones() as usize <= self.blanks())
            .collect();
        let with_blanks = |word: Rack, places: u8| {
            Rack::new(std::array::from_fn(|at| if places >> at & 1 == 1 { blank } else { word.kinds()[at] }))
        };
        let racks =
            words.iter().flat_map(|&word| places.iter().map(move |&places| with_blanks(word, places)));
        let mut racks: RackSet = racks.collect();
        racks.retain(|&rack| self.draws_of(rack) > 0);
        racks
    }

    /// The racks that differ in their kinds.
    pub(super) fn distinct_racks(&self) -> u64 {
        let mut by_size = [0; RACK_TILES + 1];
        by_size[0] = 1;
        for &held in &self.held {
            by_size =
                std::array::from_fn(|size| (0..=held.min(size)).map(|taken| by_size[size - taken]).sum());
        }
        by_size[RACK_TILES]
    }

    /// How many draws of a rack have each face value, from 0.
    pub(super) fn draws_by_score(&self) -> Vec<u64> {
        let scores = score_bins(self.tiles);
        let mut by_size = vec![vec![0; scores]; RACK_TILES + 1];
        by_size[0][0] = 1;
        // A knapsack: each physical tile is either in the draw or not.
        for tile in kinds_with_blank(self.tiles).flat_map(|tile| std::iter::repeat_n(tile, tile.count.into()))
        {
            for size in (1..=RACK_TILES).rev() {
                for score in usize::from(tile.points)..scores {
                    by_size[size][score] += by_size[size - 1][score - usize::from(tile.points)];
                }
            }
        }
        by_size.swap_remove(RACK_TILES)
    }
}
