//! The nodes that read dice, gathered by the dice that they have in common.

use std::collections::{BTreeMap, BTreeSet};

use super::cells::Cells;
use crate::exact::budget::{Budget, LOOKUP, Stop};
use crate::exact::lanes::{self, inputs_of, pools_read};
use crate::model::{Aggregate, Binary, Graph, Id, Node, Reads, Relation, Values};

/// Dice that are independent of all others, once their inputs are known.
#[derive(Default)]
pub(super) struct DiceSource {
    pub(super) readers: Vec<Id>,
    /// The nodes that decide what is thrown and how it is read, ascending.
    pub(super) inputs: Vec<Id>,
    /// Each pool, and those of its dice that are read by index.
    pub(super) pools: BTreeMap<usize, BTreeSet<usize>>,
    /// The listed groups whose order matters.
    pub(super) ordered: Vec<Id>,
    pub(super) thresholds: Vec<Option<Vec<i64>>>,
    /// Whether an input is guessed.
    pub(super) is_guessed: bool,
}

impl DiceSource {
    /// The sources of `roots` and of all that they read, and the inputs that must be guessed.
    pub(super) fn all(
        graph: &Graph,
        roots: &[Id],
        budget: &mut Budget,
    ) -> Result<(Vec<Self>, Vec<Id>), Stop> {
        let needed = lanes::needed_by(graph, roots);
        let readers: Vec<Id> =
            needed.iter().copied().filter(|&id| pools_read(graph, id).next().is_some()).collect();
        // Pools with the same leader are tied together, by a deck or by a node that reads both.
        let mut leaders: Vec<usize> =
            (0..graph.pools.len()).map(|pool| graph.pools[pool].deck.unwrap_or(pool)).collect();
        let mut is_read_whole: Vec<bool> = graph.pools.iter().map(|pool| pool.deck.is_some()).collect();
        // The size of a pool ties none of its dice together, so it may go as if it were one more die.
        let place = |id: Id| match graph.nodes[id] {
            Node::Aggregate(Aggregate::Size, group) => lanes::pool_of(graph, group)
                .filter(|&(pool, _)| lanes::keeps_places(&graph.pools[pool]))
                .map(|_| usize::MAX),
            _ => index(graph, id),
        };
        for &id in readers.iter().filter(|&&id| place(id).is_none()) {
            let pools: Vec<usize> = pools_read(graph, id).collect();
            pools.iter().for_each(|&pool| is_read_whole[pool] = true);
            for &other in &pools[1..] {
                let (old, new) = (leaders[pools[0]], leaders[other]);
                leaders.iter_mut().filter(|leader| **leader == old).for_each(|leader| *leader = new);
            }
        }

        let (mut thresholds, is_ordered) = (thresholds(graph, &needed), ordered(graph, &needed));
        let read_by_pools = graph.pools.iter().flat_map(|pool| pool.operands());
        roots.iter().copied().chain(read_by_pools).for_each(|root| thresholds[root] = None);
        let mut sources: BTreeMap<(usize, Option<usize>), Self> = BTreeMap::new();
        for id in readers {
            let pools: Vec<usize> = pools_read(graph, id).collect();
            let key = (leaders[pools[0]], place(id).filter(|_| !is_read_whole[pools[0]]));
            let source = sources.entry(key).or_default();
            source.readers.push(id);
            source.ordered.extend(is_ordered[id].then_some(id));
            source.thresholds.push(thresholds[id].take());
            source.inputs.extend(inputs_of(graph, id).0);
            pools.iter().for_each(|&pool| source.pools.entry(pool).or_default().extend(index(graph, id)));
        }
        let mut sources: Vec<Self> = sources.into_values().collect();
        for source in &mut sources {
            source
                .inputs
                .extend(source.thrown(graph).into_iter().flat_map(|pool| graph.pools[pool].operands()));
            source.inputs.retain(|&id| graph.constant(id).is_none());
            source.inputs.sort_unstable();
            source.inputs.dedup();
        }
        let guessed = guesses(graph, &sources, needed, budget)?;
        for source in &mut sources {
            source.is_guessed = source.inputs.iter().any(|id| guessed.contains(id));
        }
        Ok((sources, guessed))
    }

    /// Its pools, and the earlier hands of their decks.
    pub(super) fn thrown(&self, graph: &Graph) -> BTreeSet<usize> {
        self.pools.keys().flat_map(|&pool| lanes::with_earlier_hands(graph, pool)).collect()
    }
}

/// Inputs that wait for their own source, ascending. With these known, the sources have an order.
fn guesses(
    graph: &Graph,
    sources: &[DiceSource],
    mut waiting: Vec<Id>,
    budget: &mut Budget,
) -> Result<Vec<Id>, Stop> {
    let (mut guessed, mut inputs) = (Vec::new(), vec![None; graph.nodes.len()]);
    for source in sources {
        source.readers.iter().for_each(|&id| inputs[id] = Some(&source.inputs));
    }
    let mut is_known: Vec<bool> = graph.reads.iter().map(|&reads| reads != Reads::Dice).collect();
    loop {
        let before = waiting.len();
        let missing = |inputs: &Vec<Id>, is_known: &[bool]| {
            inputs.iter().copied().find(|&id| !is_known[id] && !guessed.contains(&id))
        };
        waiting.retain(|&id| {
            is_known[id] = match inputs[id] {
                Some(inputs) => missing(inputs, &is_known).is_none(),
                None => graph.nodes[id].operands().iter().all(|&id| is_known[id]),
            };
            !is_known[id]
        });
        budget.spend(LOOKUP * waiting.len() as u64)?;
        match waiting.iter().find_map(|&id| inputs[id]) {
            None => break,
            Some(inputs) if waiting.len() == before => guessed.extend(missing(inputs, &is_known)),
            Some(_) => {}
        }
    }
    guessed.sort_unstable();
    Ok(guessed)
}

/// For each node, whether it is a group whose order something reads.
fn ordered(graph: &Graph, needed: &[Id]) -> Vec<bool> {
    let mut is_ordered = vec![false; graph.nodes.len()];
    for &id in needed.iter().rev() {
        let groups = match graph.nodes[id] {
            Node::Index(group, _) => vec![group],
            Node::Modified(_, step) if step.modifier.keeps_or_drops() => continue,
            _ if !is_ordered[id] => continue,
            Node::Without(group, _) => vec![group],
            ref node => node.operands(),
        };
        groups.into_iter().for_each(|group| is_ordered[group] = graph.nodes[group].is_group());
    }
    is_ordered
}

/// The sides and the number of dice, if the node is the sum of plain dice written as notation.
pub(super) fn fair_sum(graph: &Graph, id: Id, values: &Values) -> Option<(usize, usize)> {
    let Node::Aggregate(Aggregate::Sum, group) = graph.nodes[id] else { return None };
    let pool = &graph.pools[lanes::pool_of(graph, group)?.0];
    let is_plain = pool.faces.is_none() && pool.steps.is_empty() && pool.weights.is_empty();
    let size = |id: Id| usize::try_from(values.numbers[id].ok()?).ok().filter(|&size| size > 0);
    size(pool.sides)
        .zip(size(pool.count))
        .filter(|_| is_plain && pool.listed.is_empty() && !graph.is_dependent(pool))
}

/// The index, if the node reads one die of a pool.
pub(super) fn index(graph: &Graph, id: Id) -> Option<usize> {
    if let Node::Member(_, index) = graph.nodes[id] { Some(index) } else { None }
}

/// For each count or rank that is only compared with constants, the values at which an answer changes.
fn thresholds(graph: &Graph, needed: &[Id]) -> Vec<Option<Vec<i64>>> {
    use Relation::{AtLeast, AtMost, Equal, Greater, Less, Unequal};
    let counts = |node: &Node| {
        let is_total = matches!(node, Node::Aggregate(Aggregate::Size | Aggregate::Sum, _));
        matches!(node, Node::Aggregate(..) | Node::Count(..) | Node::Highest(..) | Node::Beats(..))
            && !is_total
    };
    let mut all: Vec<Option<Vec<i64>>> = graph.nodes.iter().map(|node| counts(node).then(Vec::new)).collect();
    for &id in needed {
        if let Node::Binary(Binary::Compare(comparison), count, bound) = graph.nodes[id]
            && let Some(bound) =
                graph.constant(bound).filter(|&bound| Cells::is_plain(bound.saturating_sub(1)))
        {
            let (at, above) = (bound, bound.saturating_add(1));
            all[count].iter_mut().for_each(|thresholds| match comparison {
                AtLeast | Less => thresholds.push(at),
                AtMost | Greater => thresholds.push(above),
                Equal | Unequal => thresholds.extend([at, above]),
            });
        } else {
            graph.nodes[id].operands().into_iter().for_each(|operand| all[operand] = None);
        }
    }
    all.iter_mut().flatten().for_each(|thresholds| thresholds.sort_unstable());
    all
}
