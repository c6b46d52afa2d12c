//! Tables keep no dice, so the way to a row is noted when a throw must be shown.

use foldhash::HashMap;

use crate::exact::budget::{Budget, LOOKUP, Stop};

/// A stage, and a row of its table.
pub(super) type StageRow = (usize, Vec<i64>);

/// For each row, the first rows that were joined to make it: the outer one, and then the inner.
#[derive(Default)]
pub(super) struct Trail {
    pub(super) origins: HashMap<StageRow, Vec<StageRow>>,
    bytes: u64,
}

impl Trail {
    #[cold]
    pub(super) fn record(
        &mut self,
        stage: usize,
        row: &[i64],
        from: [(Option<usize>, &[i64]); 2],
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        self.origins.entry((stage, row.to_vec())).or_insert_with(|| {
            self.bytes += 64 + 8 * (row.len() + from[0].1.len() + from[1].1.len()) as u64;
            from.iter().filter_map(|&(stage, row)| Some((stage?, row.to_vec()))).collect()
        });
        budget.hold(self.bytes)?;
        budget.spend(LOOKUP)
    }
}
