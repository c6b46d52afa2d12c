//! Puts tables over a common denominator.

use crate::exact::budget::{Budget, LOOKUP, Stop, product};
use crate::exact::rows::Rows;
use crate::exact::weight::Weight;

/// A table that is gathered from others, whose weights need not have the same total.
pub(super) struct Mixer<W> {
    pub(super) rows: Rows<W>,
    /// A multiple of every total so far.
    common: Option<W>,
}

impl<W: Weight> Mixer<W> {
    pub(super) fn new(width: usize) -> Self {
        Self { rows: Rows::new(width), common: None }
    }

    /// What the weights of `table` must be multiplied by, to join those that are here.
    pub(super) fn admit(&mut self, table: &Rows<W>, budget: &mut Budget) -> Result<W, Stop> {
        let total = W::total(&table.values);
        budget.spend(product([table.len(), 4 + total.words()]))?;
        let common = self.common.get_or_insert_with(|| total.clone());
        if *common == total {
            return Ok(W::of(1));
        }
        let [growth, factor] = common.align(&total);
        // Euclid takes many steps for each word that the totals do not share.
        budget.spend(
            20 * LOOKUP + 40 * growth.words() as u64 * (100 + common.words() as u64) + common.cost(&total),
        )?;
        if growth != W::of(1) {
            for weight in &mut self.rows.values {
                budget.spend(LOOKUP + weight.cost(&growth))?;
                *weight = weight.times(&growth);
            }
        }
        Ok(factor)
    }
}
