//! The states of a walk over the faces.

use crate::exact::budget::{Budget, LOOKUP, Stop};
use crate::exact::rows::Rows;
use crate::exact::weight::{Weight, WeightSeries};

/// States with their weights.
pub(super) struct SweepStates<W> {
    pub(super) rows: Rows<WeightSeries<W>>,
    series_bytes: u64,
}

impl<W: Weight> SweepStates<W> {
    pub(super) fn new(width: usize) -> Self {
        Self { rows: Rows::new(width), series_bytes: 0 }
    }

    #[inline]
    pub(super) fn add(
        &mut self,
        key: &[i64],
        from: &WeightSeries<W>,
        shift: i64,
        ways: &W,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        if ways.is_zero() {
            return Ok(());
        }
        let typical = from.typical();
        budget.spend(2 * LOOKUP + 3 * key.len() as u64 + from.len() as u64 * (typical.cost(ways) + 4))?;
        let series = self.rows.entry(key);
        if !series.is_empty() {
            budget.hold(series.start.abs_diff(from.start + shift).saturating_mul(W::BYTES as u64))?;
        }
        let before = series.len();
        series.add_moved(from, shift, ways);
        if series.len() > before {
            self.series_bytes +=
                (series.len() - before) as u64 * (W::BYTES as u64 + series.typical().spill());
            budget.hold(self.series_bytes + self.rows.bytes())?;
        }
        Ok(())
    }
}

/// Lets go of what is very unlikely, which in a large pool is nearly all of the work.
pub(super) struct Trimmer<W> {
    /// What all throws weigh.
    pub(super) whole: W,
    pub(super) negligible: f64,
    pub(super) lost: f64,
}

impl<W: Weight> Trimmer<W> {
    /// Whether throws of this weight go.
    pub(super) fn drops(&mut self, weight: &W) -> bool {
        let chance = weight.chance_in(&self.whole);
        let goes = chance < self.negligible;
        // Never 0, so that it is known that something went.
        self.lost += if goes { chance.max(f64::MIN_POSITIVE) } else { 0.0 };
        goes
    }
}
