//! The order in which tables are joined. It depends on the nodes alone, so one plan serves every state.

use std::collections::{BTreeMap, BTreeSet};

use super::source::DiceSource;
use super::unordered::Unordered;
use crate::exact::lanes::{self, groups, inputs_of};
use crate::model::{Graph, Id, Node, Reads};
use crate::sorting::Arrange;

/// With more sources, each part of a sum is finished before the next is begun.
const FEW_SOURCES: usize = 8;
/// The most guards that are kept track of for a node: the nearest.
const MOST_GUARDS: usize = 8;

/// A condition, and the truth that it must have for some node to matter.
pub(super) type Guard = (Id, bool);

/// How one table is made.
#[derive(Default)]
pub(super) struct Stage {
    /// The stages that are joined: at most two.
    pub(super) from: Vec<usize>,
    /// A source that reads columns of the one table, and is joined to each of its rows.
    pub(super) draws: Option<usize>,
    /// For each of the two that are joined, the guards on all of it that the other can tell.
    pub(super) side_guards: [Vec<Guard>; 2],
    /// Places among `columns`, with guards. Where one fails the cell is 0, so that rows merge.
    pub(super) column_guards: Vec<(usize, Vec<Guard>)>,
    /// The listed groups that `work` reads.
    pub(super) listed: Vec<Id>,
    /// The listed groups that `work` makes for later stages.
    pub(super) lists: Vec<Id>,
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
pub(super) fn add(
    graph: &Graph,
    roots: &[Id],
    (sources, guessed): (&[DiceSource], &[Id]),
    stages: &mut Vec<Stage>,
) -> usize {
    let mut planner = Planner {
        graph,
        stages,
        nodes: vec![PlannedNode::default(); graph.nodes.len()],
        guessed,
        with_state: false,
    };
    let order = planner.survey(roots, sources);
    let needed = order.iter().map(|&id| &planner.nodes[id]);
    let mut open: BTreeSet<usize> = needed.filter_map(|node| node.table).collect();
    // What reads no state comes first, so that its tables can be used again in other states.
    for with_state in [false, true] {
        planner.with_state = with_state;
        open = open.into_iter().map(|table| planner.join(&[table], None)).collect();
        for &id in &order {
            while planner.is_due(id) {
                let mut tables = planner.nodes[id].reads.iter().filter_map(|&read| planner.nodes[read].table);
                let first = tables.next().expect("a node that depends on dice reads a table");
                let second = tables.find(|&table| table != first);
                open.retain(|&table| table != first && Some(table) != second);
                let joined = match second {
                    Some(second) => {
                        planner.join(&[first, second], planner.is_pair(id, [first, second]).then_some(id))
                    }
                    None => planner
                        .draw(first, planner.nodes[id].source.expect("one table would have worked it out")),
                };
                open.insert(planner.join(&[joined], None));
            }
        }
    }
    let sources = sources.len();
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
    /// If it reads dice that wait for other dice, their source. Its `reads` are then the source's inputs.
    source: Option<usize>,
    guards: Option<Vec<Guard>>,
}

struct Planner<'a> {
    graph: &'a Graph,
    stages: &'a mut Vec<Stage>,
    nodes: Vec<PlannedNode>,
    guessed: &'a [Id],
    with_state: bool,
}

impl Planner<'_> {
    /// Finds what each node reads and is read by. Returns those that are needed, each after what it reads.
    fn survey(&mut self, roots: &[Id], sources: &[DiceSource]) -> Vec<Id> {
        let (graph, nodes) = (self.graph, &mut self.nodes);
        for (number, source) in sources.iter().enumerate() {
            let inputs: Vec<Id> =
                source.inputs.iter().copied().filter(|id| !self.guessed.contains(id)).collect();
            let waits = inputs.iter().any(|&id| graph.reads[id] == Reads::Dice);
            for &id in &source.readers {
                match waits {
                    true => (nodes[id].source, nodes[id].reads) = (Some(number), inputs.clone()),
                    false => nodes[id].table = Some(number),
                }
            }
        }
        let mut heights = vec![0; nodes.len()];
        for id in (0..nodes.len()).filter(|&id| graph.reads[id] == Reads::Dice) {
            heights[id] = 1 + lanes::operands(graph, id).iter().map(|&read| heights[read]).max().unwrap_or(0);
        }
        let (mut order, mut is_seen) = (Vec::new(), vec![false; nodes.len()]);
        let mut path: Vec<(Id, bool)> = roots.iter().rev().map(|&root| (root, false)).collect();
        while let Some((id, is_done)) = path.pop() {
            let node = &mut nodes[id];
            if is_done {
                order.push(id);
            } else if !std::mem::replace(&mut is_seen[id], true) {
                if graph.reads[id] == Reads::Dice && node.table.is_none() && node.source.is_none() {
                    node.reads = inputs_of(graph, id).0;
                }
                // Conditions come first, and then the longest way, during which least is held.
                let mut reads = node.reads.clone();
                reads.reverse();
                let condition = guard(&graph.nodes[id], 1).map(|guard| guard.0);
                reads.arrange_by_key(|&read| (Some(read) == condition, heights[read]));
                path.push((id, true));
                path.extend(reads.into_iter().map(|read| (read, false)));
            }
        }
        if !graph.turns.is_empty() {
            let turns = turns(graph);
            order.arrange_by_key(|&id| (turns[id], id));
        } else if sources.len() <= FEW_SOURCES && order.iter().all(|&id| nodes[id].source.is_none()) {
            order.sort_unstable();
        }

        for &root in roots {
            (nodes[root].uses, nodes[root].guards) = (nodes[root].uses + 1, Some(Vec::new()));
        }
        for &id in order.iter().rev() {
            let outer = nodes[id].guards.clone().unwrap_or_default();
            for (at, read) in nodes[id].reads.clone().into_iter().enumerate() {
                let guards = guard(&graph.nodes[id], at).into_iter().chain(outer.iter().copied());
                let mut guards: Vec<Guard> = guards.take(MOST_GUARDS).collect();
                let node = &mut nodes[read];
                guards.retain(|guard| node.guards.as_ref().is_none_or(|others| others.contains(guard)));
                (node.uses, node.guards) = (node.uses + 1, Some(guards));
                node.read_by.push(id);
            }
        }
        for &id in &order {
            nodes[id].reads_state = graph.reads[id] == Reads::State
                || nodes[id].reads.iter().any(|&read| nodes[read].reads_state);
        }
        order
    }

    /// The guards that all of `ids` have, among those whose conditions are `known`.
    fn guards(&self, ids: &[Id], known: [&[Id]; 2]) -> Vec<Guard> {
        let mut all = ids.iter().filter_map(|&id| self.nodes[id].guards.as_ref());
        let mut guards = all.next().cloned().unwrap_or_default();
        guards.retain(|guard| {
            let is_state = self.graph.reads[guard.0] == Reads::State && known[1].contains(&guard.0);
            (is_state || known[0].contains(&guard.0)) && all.clone().all(|others| others.contains(guard))
        });
        guards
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
        self.add_stage(Stage { from: from.to_vec(), is_pair: pair.is_some(), ..Stage::default() })
    }

    /// Adds a stage that throws a source for each row of the table that has its inputs.
    fn draw(&mut self, table: usize, source: usize) -> usize {
        for &id in &self.stages[source].columns {
            if self.nodes[id].uses > 0 {
                self.nodes[id].reads.clone().into_iter().for_each(|read| self.nodes[read].uses -= 1);
            }
        }
        self.add_stage(Stage { from: vec![table], draws: Some(source), ..Stage::default() })
    }

    fn add_stage(&mut self, mut stage: Stage) -> usize {
        let (graph, here) = (self.graph, self.stages.len());
        let from: Vec<usize> = stage.from.iter().copied().chain(stage.draws).collect();
        let given: Vec<Id> = from.iter().flat_map(|&table| &self.stages[table].columns).copied().collect();
        given.iter().for_each(|&id| self.nodes[id].table = Some(here));
        stage.inputs = from.iter().flat_map(|&table| &self.stages[table].inputs).copied().collect();
        stage.inputs.retain(|id| graph.reads[*id] != Reads::Dice || self.guessed.contains(id));
        stage.columns.clone_from(&given);

        let mut waiting: BTreeSet<Id> =
            given.iter().flat_map(|&id| &self.nodes[id].read_by).copied().collect();
        while let Some(id) = waiting.pop_first() {
            let is_here =
                |&read: &Id| graph.reads[read] != Reads::Dice || self.nodes[read].table == Some(here);
            if self.is_due(id) && self.nodes[id].source.is_none() && self.nodes[id].reads.iter().all(is_here)
            {
                self.nodes[id].table = Some(here);
                for read in self.nodes[id].reads.clone() {
                    self.nodes[read].uses -= 1;
                    stage.inputs.extend((graph.reads[read] == Reads::State).then_some(read));
                    stage
                        .listed
                        .extend((lanes::is_listed(graph, read) && given.contains(&read)).then_some(read));
                }
                let groups = inputs_of(graph, id).1;
                stage.work.extend(groups.into_iter().filter(|&group| graph.reads[group] == Reads::Dice));
                stage.work.push(id);
                stage.columns.push(id);
                waiting.extend(self.nodes[id].read_by.iter().filter(|_| !stage.is_pair));
            }
        }
        stage.columns.retain(|&id| self.nodes[id].uses > 0);
        if from.len() == 1 && stage.columns == given {
            given.iter().for_each(|&id| self.nodes[id].table = Some(from[0]));
            return from[0];
        }
        for ids in [&mut stage.work, &mut stage.inputs, &mut stage.listed] {
            ids.sort_unstable();
            ids.dedup();
        }
        let is_made = |id: &Id| lanes::is_listed(graph, *id) && !given.contains(id);
        stage.lists = stage.columns.iter().copied().filter(is_made).collect();
        stage.unordered = self.unordered(&stage.columns);
        if let [a, b] = from[..] {
            let [a, b] = [a, b].map(|table| &self.stages[table].columns[..]);
            stage.side_guards =
                [(a, b), (b, a)].map(|(ours, theirs)| self.guards(ours, [theirs, &stage.inputs]));
        }
        let guards = stage.columns.iter().map(|&id| self.guards(&[id], [&stage.columns, &stage.inputs]));
        stage.column_guards = guards.enumerate().filter(|(_, guards)| !guards.is_empty()).collect();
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
                let lists = || groups(self.graph, reader).map(|group| self.graph.unmodified(group).0);
                let is_once = self.nodes[reader].reads.iter().filter(|&&read| read == id).count() == 1
                    && self.nodes[reader].source.is_none()
                    && lists().all(|list| matches!(self.graph.nodes[list], Node::List(_)));
                let list = lists().find(|&list| self.graph.nodes[list].operands().contains(&id));
                list.filter(|_| {
                    is_once && !matches!(self.graph.nodes[reader], Node::Member(..) | Node::Index(..))
                })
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

/// For each node, the last turn on which it depends, and the last node of dice in that turn.
fn turns(graph: &Graph) -> Vec<(usize, Id)> {
    let mut turns = vec![(0, 0); graph.nodes.len()];
    for id in 0..turns.len() {
        let own =
            lanes::pool_of(graph, id).map(|(pool, _)| (graph.turns.get(&pool).copied().unwrap_or(0), id));
        turns[id] = lanes::operands(graph, id)
            .iter()
            .map(|&operand| turns[operand])
            .chain(own)
            .max()
            .unwrap_or((0, 0));
    }
    turns
}

/// What must hold for a node to need its operand with this place.
fn guard(node: &Node, operand: usize) -> Option<Guard> {
    match (node, operand) {
        (&Node::If(condition, ..) | &Node::And(condition, _), 1) => Some((condition, true)),
        (&Node::If(condition, ..), 2) | (&Node::Or(condition, _), 1) => Some((condition, false)),
        _ => None,
    }
}
