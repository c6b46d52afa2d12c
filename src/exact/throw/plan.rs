//! The order in which tables are joined. It depends on the nodes alone, so one plan serves every state.

use std::collections::{BTreeMap, BTreeSet};

use super::source::{DiceSource, groups, numbers_read, pools_read};
use super::unordered::Unordered;
use crate::model::{Graph, Id, Node, Reads};

/// How one table is made.
#[derive(Default)]
pub(super) struct Stage {
    /// The stages that are joined: at most two.
    pub(super) from: Vec<usize>,
    /// The nodes to work out for each row, ascending.
    pub(super) work: Vec<Id>,
    pub(super) columns: Vec<Id>,
    pub(super) unordered: Vec<Unordered>,
    /// Whether it only applies one operator to the single columns of two tables, in that order.
    pub(super) is_pair: bool,
    /// The nodes of state, and the guesses, on which the table depends.
    pub(super) inputs: Vec<Id>,
}

impl Stage {
    pub(super) fn of(source: &DiceSource) -> Self {
        Self { columns: source.readers.clone(), inputs: source.inputs.clone(), ..Self::default() }
    }
}

/// Adds the stages that lead from the sources to a table of `roots`, and returns the last.
pub(super) fn add(graph: &Graph, roots: &[Id], sources: usize, stages: &mut Vec<Stage>) -> usize {
    let mut planner = Planner::new(graph, roots, stages);
    let mut open = BTreeSet::new();
    for source in 0..sources {
        for &id in &planner.stages[source].columns {
            planner.nodes[id].table = Some(source);
            if planner.nodes[id].uses > 0 {
                open.insert(source);
            }
        }
    }
    // What reads no state comes first, so that its tables can be used again in other states.
    for with_state in [false, true] {
        planner.with_state = with_state;
        open = open.into_iter().map(|table| planner.join(&[table], None)).collect();
        for id in 0..graph.nodes.len() {
            while planner.is_due(id) {
                let mut tables = planner.nodes[id].reads.iter().filter_map(|&read| planner.nodes[read].table);
                let first = tables.next().expect("a node that depends on dice reads a table");
                let second =
                    tables.find(|&table| table != first).expect("one table would have worked it out");
                open.retain(|&table| table != first && table != second);
                let joined =
                    planner.join(&[first, second], planner.is_pair(id, [first, second]).then_some(id));
                open.insert(planner.join(&[joined], None));
            }
        }
    }
    let joined = open.into_iter().reduce(|all, table| planner.join(&[all, table], None));
    let last = joined.filter(|&stage| stage >= sources && !stages[stage].is_pair).unwrap_or_else(|| {
        let inputs = joined.map_or(Vec::new(), |stage| stages[stage].inputs.clone());
        stages.push(Stage { from: joined.into_iter().collect(), inputs, ..Stage::default() });
        stages.len() - 1
    });
    stages[last].columns = roots.to_vec();
    stages[last].inputs.extend(roots.iter().filter(|&&root| graph.reads[root] == Reads::State));
    last
}

/// What planning knows of a node.
#[derive(Clone, Default)]
struct PlannedNode {
    /// The numbers that it reads, if it must be worked out from tables.
    reads: Vec<Id>,
    read_by: Vec<Id>,
    /// How many roots and waiting nodes still need it.
    uses: usize,
    reads_state: bool,
    /// The stage whose table has it, or last had it.
    table: Option<usize>,
}

struct Planner<'a> {
    graph: &'a Graph,
    stages: &'a mut Vec<Stage>,
    nodes: Vec<PlannedNode>,
    with_state: bool,
}

impl<'a> Planner<'a> {
    fn new(graph: &'a Graph, roots: &[Id], stages: &'a mut Vec<Stage>) -> Self {
        let mut nodes = vec![PlannedNode::default(); graph.nodes.len()];
        roots.iter().for_each(|&root| nodes[root].uses += 1);
        for id in (0..nodes.len()).rev() {
            if nodes[id].uses > 0 && graph.reads[id] == Reads::Dice && pools_read(graph, id).next().is_none()
            {
                nodes[id].reads = numbers_read(graph, id);
                for read in nodes[id].reads.clone() {
                    nodes[read].uses += 1;
                    nodes[read].read_by.push(id);
                }
            }
        }
        for id in 0..nodes.len() {
            nodes[id].reads_state = graph.reads[id] == Reads::State
                || nodes[id].reads.iter().any(|&read| nodes[read].reads_state);
        }
        Self { graph, stages, nodes, with_state: false }
    }

    fn is_due(&self, id: Id) -> bool {
        let node = &self.nodes[id];
        !node.reads.is_empty() && node.table.is_none() && (self.with_state || !node.reads_state)
    }

    /// Whether node `id` is an operator, and all that is still wanted of two tables.
    fn is_pair(&self, id: Id, tables: [usize; 2]) -> bool {
        let is_all = |table: usize, operand: Id| {
            self.stages[table].columns == [operand] && self.nodes[operand].uses == 1
        };
        matches!(self.graph.nodes[id], Node::Binary(_, a, b) if is_all(tables[0], a) && is_all(tables[1], b))
    }

    /// Adds a stage that joins tables, unless that changes nothing. It works out all that it can, or
    /// only the node of a `pair`.
    fn join(&mut self, from: &[usize], pair: Option<Id>) -> usize {
        let (graph, here) = (self.graph, self.stages.len());
        let given: Vec<Id> = from.iter().flat_map(|&table| &self.stages[table].columns).copied().collect();
        given.iter().for_each(|&id| self.nodes[id].table = Some(here));
        let inputs = from.iter().flat_map(|&table| &self.stages[table].inputs).copied().collect();
        let (columns, is_pair) = (given.clone(), pair.is_some());
        let mut stage = Stage { from: from.to_vec(), columns, is_pair, inputs, ..Stage::default() };

        let mut waiting: BTreeSet<Id> =
            given.iter().flat_map(|&id| &self.nodes[id].read_by).copied().collect();
        while let Some(id) = waiting.pop_first() {
            let is_here =
                |&read: &Id| graph.reads[read] != Reads::Dice || self.nodes[read].table == Some(here);
            if self.is_due(id) && self.nodes[id].reads.iter().all(is_here) {
                self.nodes[id].table = Some(here);
                for read in self.nodes[id].reads.clone() {
                    self.nodes[read].uses -= 1;
                    stage.inputs.extend((graph.reads[read] == Reads::State).then_some(read));
                }
                for (list, steps) in groups(graph, id).map(|group| graph.unmodified(group)) {
                    stage.work.extend(steps.iter().map(|step| step.0).chain([list]));
                }
                stage.work.push(id);
                stage.columns.push(id);
                waiting.extend(self.nodes[id].read_by.iter().filter(|_| pair.is_none()));
            }
        }
        stage.columns.retain(|&id| self.nodes[id].uses > 0);
        if from.len() == 1 && stage.columns == given {
            given.iter().for_each(|&id| self.nodes[id].table = Some(from[0]));
            return from[0];
        }
        for ids in [&mut stage.work, &mut stage.inputs] {
            ids.sort_unstable();
            ids.dedup();
        }
        stage.unordered = self.unordered(&stage.columns);
        self.stages.push(stage);
        here
    }

    fn unordered(&self, columns: &[Id]) -> Vec<Unordered> {
        let mut lists: BTreeMap<Id, Unordered> = BTreeMap::new();
        for (place, &id) in columns.iter().enumerate() {
            let mut waiting = self.nodes[id].read_by.clone();
            waiting.retain(|&reader| self.nodes[reader].table.is_none());
            // The one list through which a reader sees this column, once, and in no particular order.
            let list = |&reader: &Id| {
                let mut lists = groups(self.graph, reader).map(|group| self.graph.unmodified(group).0);
                let is_once = self.nodes[reader].reads.iter().filter(|&&read| read == id).count() == 1;
                let list = lists.find(|&list| self.graph.nodes[list].operands().contains(&id));
                list.filter(|_| is_once && !matches!(self.graph.nodes[reader], Node::Member(..)))
            };
            if let Some(Some(first)) = waiting.first().map(list)
                && waiting.len() == self.nodes[id].uses
                && waiting.iter().all(|reader| list(reader) == Some(first))
            {
                let list = lists.entry(first).or_insert_with(|| Unordered::new(self.graph, first, &waiting));
                list.places.push(place);
            }
        }
        lists.into_values().filter(|list| list.places.len() > 1).collect()
    }
}
