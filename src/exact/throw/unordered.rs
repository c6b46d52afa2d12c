//! Columns that only go into one list, as in `sum([4d6kh3, 4d6kh3, 4d6kh3])`. They may be changed in
//! any way that the list's readers cannot see, so that rows merge before the list is complete.

use crate::model::{Aggregate, Graph, Id, Modifier, Node};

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
    /// So many of the highest, or of the lowest.
    Highest(usize),
    Lowest(usize),
}

impl Unordered {
    pub(super) fn new(graph: &Graph, list: Id, readers: &[Id]) -> Self {
        let seen = match (readers, &graph.nodes[readers[0]]) {
            ([_], &Node::Aggregate(Aggregate::Sum, group)) if group == list => ListUse::Sum,
            ([_], &Node::Count(group, _, bound)) if group == list => graph
                .constant(bound)
                .filter(|bound| bound.unsigned_abs() < SMALL)
                .map_or(ListUse::Members, ListUse::Sides),
            _ => {
                let depth = |is_top| {
                    readers
                        .iter()
                        .try_fold(1, |most, &reader| Some(depth_read(graph, reader, is_top)?.max(most)))
                };
                depth(true)
                    .map(ListUse::Highest)
                    .or(depth(false).map(ListUse::Lowest))
                    .unwrap_or(ListUse::Members)
            }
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
        let all = cells.len();
        match self.seen {
            ListUse::Highest(read) if are_small && read < all => {
                let last = cells[all - read];
                cells[..all - read].fill(last);
            }
            ListUse::Lowest(read) if are_small && read < all => {
                let last = cells[read - 1];
                cells[read..].fill(last);
            }
            _ => {}
        }
        self.places.iter().zip(cells).for_each(|(&place, cell)| row[place] = *cell);
    }
}

/// How many members from the top, or from the bottom, are all that `reader` sees of its list.
fn depth_read(graph: &Graph, reader: Id, is_top: bool) -> Option<usize> {
    let (keep, end) =
        if is_top { (Modifier::KeepHighest, Aggregate::Max) } else { (Modifier::KeepLowest, Aggregate::Min) };
    let (Node::Aggregate(_, group) | Node::Count(group, ..) | Node::Highest(group, _)) = graph.nodes[reader]
    else {
        return None;
    };
    let depth = match (graph.unmodified(group).1.first(), &graph.nodes[reader]) {
        (Some((_, step)), _) if step.modifier == keep => graph.constant(step.number)?,
        (None, &Node::Highest(_, rank)) if is_top => graph.constant(rank)?,
        (None, &Node::Aggregate(aggregate, _)) if aggregate == end => 1,
        _ => return None,
    };
    usize::try_from(depth).ok()
}
