//! A rack as the kinds of its tiles, in no order.

use std::collections::HashSet;

use crate::words::TileSet;

pub(super) const RACK_TILES: usize = 7;

pub(super) type RackSet = HashSet<Rack, foldhash::fast::RandomState>;

/// The kinds, sorted, one a byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Rack(u64);

impl Rack {
    #[inline]
    pub(super) fn new(mut kinds: [u8; RACK_TILES]) -> Self {
        // A sorting network has no branches, and those of a sort would be unpredictable on random tiles.
        #[rustfmt::skip]
        const NETWORK: [(usize, usize); 16] = [
            (0, 6), (2, 3), (4, 5), (0, 2), (1, 4), (3, 6), (0, 1), (2, 5),
            (3, 4), (1, 2), (4, 6), (2, 3), (4, 5), (1, 2), (3, 4), (5, 6),
        ];
        for (low, high) in NETWORK {
            (kinds[low], kinds[high]) = (kinds[low].min(kinds[high]), kinds[low].max(kinds[high]));
        }
        Self(kinds.iter().fold(0, |packed, &kind| packed << 8 | u64::from(kind)))
    }

    pub(super) fn kinds(self) -> [u8; RACK_TILES] {
        let [_, kinds @ ..] = self.0.to_be_bytes();
        kinds
    }
}

/// By kind.
pub(super) fn points(tiles: &TileSet) -> Vec<usize> {
    tiles.with_blank().map(|tile| tile.points.into()).collect()
}

/// Enough bins for the face value of any rack.
pub(super) fn score_bins(tiles: &TileSet) -> usize {
    tiles.with_blank().map(|tile| usize::from(tile.points)).max().unwrap_or(0) * RACK_TILES + 1
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A network that sorts every row of zeros and ones sorts every row.
    #[test]
    fn the_network_sorts() {
        for bits in 0..1_u8 << RACK_TILES {
            let mut kinds = std::array::from_fn(|at| bits >> at & 1);
            let rack = Rack::new(kinds);
            kinds.sort_unstable();
            assert_eq!(rack.kinds(), kinds);
        }
    }
}
