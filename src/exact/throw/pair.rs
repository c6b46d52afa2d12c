//! Short ways to join two independent numbers: adding them, and setting one against the other.

use super::cells::Cells;
use crate::exact::budget::{Budget, LOOKUP, Stop, product};
use crate::exact::pool::spacing;
use crate::exact::rows::Rows;
use crate::exact::weight::{Shortcuts, Weight, WeightSeries};
use crate::model::Binary;

/// Smaller joins gain nothing.
const FEWEST_PAIRS: u64 = if cfg!(test) { 6 } else { 100 };

/// The table of `operator` on the single columns of two tables, if there is a short way to it.
/// `fair` has the sides and the number of dice, if the second table is their plain sum.
pub(super) fn join<W: Shortcuts>(
    operator: Binary,
    tables: [&Rows<W>; 2],
    fair: Option<(usize, usize)>,
    budget: &mut Budget,
) -> Result<Option<Rows<W>>, Stop> {
    let values = || tables.into_iter().flat_map(|table| table.iter().map(|(row, _)| row[0]));
    if product(tables.map(Rows::len)) < FEWEST_PAIRS || !values().all(Cells::is_plain) {
        return Ok(None);
    }
    budget.spend(4 * LOOKUP * values().count() as u64)?;
    match operator {
        Binary::Add => add(tables, 1, fair, budget),
        Binary::Subtract => add(tables, -1, fair, budget),
        Binary::Min | Binary::Max | Binary::Compare(_) => oppose(operator, tables, budget).map(Some),
        _ => Ok(None),
    }
}

fn add<W: Shortcuts>(
    tables: [&Rows<W>; 2],
    sign: i64,
    fair: Option<(usize, usize)>,
    budget: &mut Budget,
) -> Result<Option<Rows<W>>, Stop> {
    let spacings = tables.map(|table| spacing(table.iter().map(|(row, _)| row[0])));
    let [Some(spacing), Some(other)] = spacings else { return Ok(None) };
    if spacing != other {
        return Ok(None);
    }
    let [ours, theirs] = [(tables[0], 1), (tables[1], sign)].map(|(table, sign)| {
        let mut series = WeightSeries::default();
        table.iter().for_each(|(row, weight)| series.add_at(sign * row[0] / spacing, weight));
        series
    });
    // Taking fair dice away only moves the start.
    if let Some((sides, count)) = fair.filter(|_| spacing == 1)
        && let Some(sum) = W::plus_fair_dice(&ours, sides, count, budget)?
    {
        return WeightSeries { start: sum.start + theirs.start, ..sum }.into_rows(1, budget).map(Some);
    }
    ours.times(&theirs, budget)?.into_rows(spacing, budget).map(Some)
}

/// Each value meets all the lower values of the other table at once, since they give one result. For
/// `Min` it is the higher ones.
fn oppose<W: Weight>(operator: Binary, tables: [&Rows<W>; 2], budget: &mut Budget) -> Result<Rows<W>, Stop> {
    let weight = |side: usize, row: usize| &tables[side].values[row];
    let mut all: Vec<(i64, usize, usize)> = Vec::new();
    for (side, table) in tables.into_iter().enumerate() {
        all.extend((0..table.len()).map(|row| (table.key(row)[0], side, row)));
    }
    all.sort_unstable();
    if operator == Binary::Min {
        all.reverse();
    }
    // For each side, the weight of the values that are passed, and one of them.
    let (mut rows, mut passed) = (Rows::<W>::new(1), [(W::default(), 0), (W::default(), 0)]);
    for equal in all.chunk_by(|a, b| a.0 == b.0) {
        let tie = if let [(value, _, one), (_, side, other)] = *equal {
            Some((value, side, weight(side, other), weight(1 - side, one), value))
        } else {
            None
        };
        let meetings = equal.iter().map(|&(value, side, row)| {
            (value, side, weight(side, row), &passed[1 - side].0, passed[1 - side].1)
        });
        for (value, side, weight, others, other) in meetings.chain(tie).filter(|meeting| !meeting.3.is_zero())
        {
            budget.spend(LOOKUP + weight.cost(others))?;
            let result = if side == 0 { operator.apply(value, other) } else { operator.apply(other, value) };
            rows.entry(&[result.expect("comparing has no faults")]).add_product(weight, others);
        }
        for &(value, side, row) in equal {
            passed[side].0.add(weight(side, row));
            passed[side].1 = value;
        }
    }
    Ok(rows)
}
