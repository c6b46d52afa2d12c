//! Works out a stage's nodes for one row after another, but only those whose operands have changed.

use foldhash::HashMap;

use super::cells::Cells;
use crate::model::{Graph, Id, Values};

/// With fewer nodes or rows, keeping track costs more than it saves.
const FEWEST_NODES: usize = if cfg!(test) { 3 } else { 48 };
const FEWEST_ROWS: u64 = if cfg!(test) { 8 } else { 256 };
const WIDER: usize = if cfg!(test) { 1 } else { 4 };

pub(super) struct Changes<'a> {
    work: &'a [Id],
    /// Those of the two tables that are joined.
    columns: [&'a [Id]; 2],
    /// The places in `work` of the readers of each node there, and then of each column.
    readers: Vec<Vec<u32>>,
    /// A bit for each node of `work` that is out of date. Empty if every node is worked out every time.
    due: Vec<u64>,
}

impl<'a> Changes<'a> {
    /// It keeps track only if that pays: for many `rows`, and where one table is much the narrower.
    pub(super) fn new(graph: &Graph, work: &'a [Id], columns: [&'a [Id]; 2], rows: u64) -> Self {
        let mut changes = Self { work, columns, readers: Vec::new(), due: Vec::new() };
        let [ours, theirs] = columns.map(<[Id]>::len);
        if work.len() >= FEWEST_NODES && rows >= FEWEST_ROWS && ours.max(theirs) >= WIDER * ours.min(theirs) {
            let mut by_node: HashMap<Id, Vec<u32>> = HashMap::default();
            changes.due = vec![0; work.len().div_ceil(64)];
            for (place, &id) in work.iter().enumerate() {
                for read in graph.nodes[id].operands() {
                    by_node.entry(read).or_default().push(place as u32);
                }
                changes.due[place / 64] |= 1 << (place % 64);
            }
            for id in [work, columns[0], columns[1]].concat() {
                changes.readers.push(by_node.get(&id).cloned().unwrap_or_default());
            }
        }
        changes
    }

    /// The two tables, and last the one whose row should change from each pair to the next.
    pub(super) fn order(&self) -> [usize; 2] {
        if !self.due.is_empty() && self.columns[0].len() < self.columns[1].len() { [1, 0] } else { [0, 1] }
    }

    /// As `Cells::load`, for a row of the first or the second `table`.
    #[inline(always)]
    pub(super) fn load(&mut self, cells: &Cells, table: usize, row: &[i64], values: &mut Values) {
        if self.due.is_empty() {
            return cells.load(self.columns[table], row, &mut values.numbers);
        }
        let first = self.work.len() + table * self.columns[0].len();
        for (place, (&id, &cell)) in self.columns[table].iter().zip(row).enumerate() {
            let value = cells.value(cell);
            if std::mem::replace(&mut values.numbers[id], value) != value {
                self.wake_readers(first + place);
            }
        }
    }

    /// As `Values::work_out`.
    #[inline(always)]
    pub(super) fn work_out(&mut self, graph: &Graph, values: &mut Values) {
        if self.due.is_empty() {
            return self.work.iter().for_each(|&id| values.work_out_one(graph, id));
        }
        for word in 0..self.due.len() {
            while self.due[word] != 0 {
                let place = 64 * word + self.due[word].trailing_zeros() as usize;
                self.due[word] &= self.due[word] - 1;
                let id = self.work[place];
                let before = values.numbers[id];
                values.work_out_one(graph, id);
                if values.numbers[id] != before || graph.nodes[id].is_group() {
                    self.wake_readers(place);
                }
            }
        }
    }

    #[inline]
    fn wake_readers(&mut self, place: usize) {
        for &reader in &self.readers[place] {
            self.due[reader as usize / 64] |= 1 << (reader % 64);
        }
    }
}
