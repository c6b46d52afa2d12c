//! A pool once its dice have been thrown again.

use crate::exact::rows::Rows;
use crate::exact::weight::WeightSeries;

/// A pool as independent dice of a few kinds. `3d6!` is three dice that show 1 to 5, and some that
/// show 6.
pub(super) struct Mixture<W> {
    /// The weight of each face.
    pub(super) kinds: Vec<WeightSeries<W>>,
    /// How many dice there may be of each kind. A case weighs this times what its dice weigh.
    pub(super) cases: Rows<W>,
}

impl<W> Mixture<W> {
    /// The number of dice in the case that has most.
    pub(super) fn most_dice(&self) -> usize {
        self.cases.iter().map(|(counts, _)| size(counts)).max().unwrap_or(0)
    }
}

pub(super) fn size(counts: &[i64]) -> usize {
    counts.iter().sum::<i64>() as usize
}
