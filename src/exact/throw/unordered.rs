//! Columns that only go into one list, as in `sum([4d6kh3, 4d6kh3, 4d6kh3])`. They may be changed in
//! any way that the list's readers cannot see, so that rows merge before the list is complete.

use crate::model::{Aggregate, Graph, Id, Node};

/// Faults are far outside this range, and so is any overflow.
const SMALL: u64 = 1 << 40;

pub(super) struct Unordered {
    pub(super) places: Vec<usize>,
    seen: ListUse,
}

/// All that is read of the list.
enum ListUse {
    Members,
    Sum,
    /// How each member compares with this.
    Sides(i64),
}

impl Unordered {
    pub(super) fn new(graph: &Graph, list: Id, readers: &[Id]) -> Self {
        let seen = match (readers, &graph.nodes[readers[0]]) {
            ([_], &Node::Aggregate(Aggregate::Sum, group)) if group == list => ListUse::Sum,
            ([_], &Node::Count(group, _, bound)) if group == list => graph
                .constant(bound)
                .filter(|bound| bound.unsigned_abs() < SMALL)
                .map_or(ListUse::Members, ListUse::Sides),
            _ => ListUse::Members,
        };
        Self { places: Vec::new(), seen }
    }

    /// `cells` is room to work in.
    pub(super) fn simplify(&self, row: &mut [i64], cells: &mut Vec<i64>) {
        cells.clear();
        cells.extend(self.places.iter().map(|&place| row[place]));
        let are_small = cells.iter().all(|cell| cell.unsigned_abs() < SMALL);
        match self.seen {
            ListUse::Sum if are_small => {
                let sum = cells.iter().sum();
                cells.fill(0);
                cells[0] = sum;
            }
            ListUse::Sides(bound) if are_small => {
                cells.iter_mut().for_each(|cell| *cell = bound + (*cell).cmp(&bound) as i64)
            }
            _ => {}
        }
        cells.sort_unstable();
        self.places.iter().zip(cells).for_each(|(&place, cell)| row[place] = *cell);
    }
}
