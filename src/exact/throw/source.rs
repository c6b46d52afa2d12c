//! The nodes that read dice, gathered by the dice that they have in common.

use std::collections::{BTreeMap, BTreeSet};

use super::cells::Cells;
use crate::exact::budget::{Budget, LOOKUP, Stop};
use crate::exact::depth::Depth;
use crate::exact::pool::{self, Hand, NO_SUCH_DIE, PoolGroup, PoolLane, PoolReader, PoolReading};
use crate::exact::rows::Rows;
use crate::exact::weight::Shortcuts;
use crate::model::{
    Aggregate, Aspect, Binary, Dice, Fault, Graph, Id, Modifier, Node, Problem, Reads, Relation, Step, Values,
};

/// Dice that are independent of all others.
pub(super) struct DiceSource {
    pub(super) readers: Vec<Id>,
    /// The nodes that decide what is thrown and how it is read, ascending.
    pub(super) inputs: Vec<Id>,
    /// Each pool, and those of its dice that are read by index.
    pub(super) pools: BTreeMap<usize, BTreeSet<usize>>,
    thresholds: Vec<Option<Vec<i64>>>,
}

/// The groups that a node reads.
pub(super) fn groups(graph: &Graph, id: Id) -> impl Iterator<Item = Id> {
    let operands = if graph.nodes[id].is_group() { Vec::new() } else { graph.nodes[id].operands() };
    operands.into_iter().filter(|&operand| graph.nodes[operand].is_group())
}

/// The pools that a node itself reads.
pub(in crate::exact) fn pools_read(graph: &Graph, id: Id) -> impl Iterator<Item = usize> {
    groups(graph, id).filter_map(|group| Some(pool_of(&graph.nodes[graph.unmodified(group).0])?.0))
}

/// The pool that a node shows, if it stands for dice and not for a list or a value.
fn pool_of(node: &Node) -> Option<(usize, Aspect)> {
    use Node::*;
    match *node {
        Dice(pool, view) => Some((pool, view)),
        Index(..) | Join(_) | Without(..) | When(..) | Mapped(..) => None,
        List(_) | Modified(..) | Member(..) | Aggregate(..) | Count(..) | Highest(..) | Beats(..) => None,
        Constant(_) | State(_) | Unary(..) | Binary(..) | And(..) | Or(..) | If(..) | Lookup(..)
        | HasKey(..) => None,
    }
}

/// The numbers that a node reads, by itself or through its groups.
pub(super) fn numbers_read(graph: &Graph, id: Id) -> Vec<Id> {
    let (mut numbers, mut unread) = (Vec::new(), graph.nodes[id].operands());
    while let Some(operand) = unread.pop() {
        let node = &graph.nodes[operand];
        if node.is_group() { unread.extend(node.operands()) } else { numbers.push(operand) }
    }
    numbers.reverse();
    numbers
}

impl DiceSource {
    /// The sources of `roots` and of all that they read.
    pub(super) fn all(graph: &Graph, roots: &[Id]) -> Vec<Self> {
        let needed = graph.needed_by(roots.iter().copied());
        let readers: Vec<Id> =
            needed.iter().copied().filter(|&id| pools_read(graph, id).next().is_some()).collect();
        // Pools with the same leader are tied together, by a deck or by `beats`.
        let mut leaders: Vec<usize> =
            (0..graph.pools.len()).map(|pool| graph.pools[pool].deck.unwrap_or(pool)).collect();
        let mut is_read_whole: Vec<bool> = graph.pools.iter().map(|pool| pool.deck.is_some()).collect();
        for &id in readers.iter().filter(|&&id| index(graph, id).is_none()) {
            let pools: Vec<usize> = pools_read(graph, id).collect();
            pools.iter().for_each(|&pool| is_read_whole[pool] = true);
            if let [a, b] = pools[..] {
                let (old, new) = (leaders[a], leaders[b]);
                leaders.iter_mut().filter(|leader| **leader == old).for_each(|leader| *leader = new);
            }
        }

        let mut thresholds = thresholds(graph, &needed);
        roots.iter().for_each(|&root| thresholds[root] = None);
        let mut sources: BTreeMap<(usize, Option<usize>), Self> = BTreeMap::new();
        for id in readers {
            let pools: Vec<usize> = pools_read(graph, id).collect();
            let key = (leaders[pools[0]], index(graph, id).filter(|_| !is_read_whole[pools[0]]));
            let empty = Self { readers: vec![], inputs: vec![], pools: BTreeMap::new(), thresholds: vec![] };
            let source = sources.entry(key).or_insert(empty);
            source.readers.push(id);
            source.thresholds.push(thresholds[id].take());
            source.inputs.extend(numbers_read(graph, id));
            for pool in pools {
                source.pools.entry(pool).or_default().extend(index(graph, id));
                source.inputs.extend(graph.pools[pool].operands());
            }
        }
        for source in sources.values_mut() {
            source.inputs.retain(|&id| graph.constant(id).is_none());
            source.inputs.sort_unstable();
            source.inputs.dedup();
        }
        sources.into_values().collect()
    }

    /// The table of the readers' values, given those of the inputs.
    pub(super) fn solve<W: Shortcuts>(
        &self,
        graph: &Graph,
        dice: &[Dice],
        inputs: &[Result<i64, Fault>],
        cells: &mut Cells,
        depth: &mut Depth,
        budget: &mut Budget,
    ) -> Result<Rows<W>, Stop> {
        let (hands, readers) = self.ask(graph, dice, inputs);
        let sound: Vec<PoolReader> = readers.iter().flatten().cloned().collect();
        let is_guessed = self.inputs.iter().any(|&id| graph.reads[id] == Reads::Dice);
        let figures = pool::solve::<W>(&hands, &sound, is_guessed, depth, budget)?;
        if sound.len() == readers.len()
            && figures.iter().flat_map(|(row, _)| row).all(|&figure| Cells::is_plain(figure))
        {
            return Ok(figures);
        }

        let mut rows = Rows::<W>::new(readers.len());
        for (row, weight) in figures.iter() {
            budget.spend(3 * LOOKUP)?;
            rows.entry(&self.cells_of(graph, &readers, row, cells)).add(weight);
        }
        Ok(rows)
    }

    /// The hands that are thrown, and each reader of them or its fault.
    fn ask<'a>(
        &self,
        graph: &'a Graph,
        dice: &[Dice],
        inputs: &[Result<i64, Fault>],
    ) -> (Vec<Hand<'a>>, Vec<Result<PoolReader, Fault>>) {
        let number = |id| {
            graph.constant(id).map_or_else(|| inputs[self.inputs.partition_point(|&input| input < id)], Ok)
        };
        let mut draw = ReaderMaker { graph, hands: Vec::new(), number: &number };
        for (&pool, indices) in &self.pools {
            let dice = &dice[pool];
            let hand = |position, count| Hand {
                pool: Some((pool, &graph.pools[pool])),
                position,
                dice: Dice { count, ..dice.clone() },
            };
            let single: Vec<usize> = indices.range(..dice.count).copied().collect();
            draw.hands.extend(single.iter().map(|&index| hand(Some(index), 1)));
            let is_read_whole =
                |&id: &Id| index(graph, id).is_none() && pools_read(graph, id).any(|read| read == pool);
            if (single.is_empty() || single.len() < dice.count) && self.readers.iter().any(is_read_whole) {
                draw.hands.push(hand(None, dice.count - single.len()));
            }
        }
        let readers =
            self.readers.iter().zip(&self.thresholds).map(|(&id, thresholds)| draw.reader(id, thresholds));
        let readers = readers.collect();
        (draw.hands, readers)
    }

    /// The cells of all the readers, from a `row` of the figures of those that have no fault.
    fn cells_of(
        &self,
        graph: &Graph,
        readers: &[Result<PoolReader, Fault>],
        row: &[i64],
        cells: &mut Cells,
    ) -> Vec<i64> {
        let mut figures = row.iter();
        let value = |(reader, &id): (&Result<PoolReader, Fault>, &Id)| {
            reader.as_ref().map_err(|&fault| fault)?;
            match *figures.next().expect("each sound reader has a figure") {
                NO_SUCH_DIE if matches!(graph.nodes[id], Node::Highest(..)) => {
                    Err(Problem::NoSuchRank.at(id))
                }
                NO_SUCH_DIE => Err(Problem::NoDice.at(id)),
                figure => Ok(figure),
            }
        };
        readers.iter().zip(&self.readers).map(value).map(|value| cells.cell(value)).collect()
    }
}

/// The sides and the number of dice, if the node is the sum of plain dice written as notation.
pub(super) fn fair_sum(graph: &Graph, id: Id, values: &Values) -> Option<(usize, usize)> {
    let Node::Aggregate(Aggregate::Sum, group) = graph.nodes[id] else { return None };
    let Node::Dice(pool, _) = graph.nodes[group] else { return None };
    let pool = Some(&graph.pools[pool]).filter(|pool| pool.faces.is_none() && pool.steps.is_empty())?;
    let size = |id: Id| usize::try_from(values.numbers[id].ok()?).ok().filter(|&size| size > 0);
    size(pool.sides).zip(size(pool.count))
}

/// The index, if the node reads one die of a pool.
fn index(graph: &Graph, id: Id) -> Option<usize> {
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

/// Turns nodes into the readers of some hands.
struct ReaderMaker<'a, 'n> {
    graph: &'a Graph,
    hands: Vec<Hand<'a>>,
    number: &'n dyn Fn(Id) -> Result<i64, Fault>,
}

impl ReaderMaker<'_, '_> {
    fn reader(&mut self, id: Id, thresholds: &Option<Vec<i64>>) -> Result<PoolReader, Fault> {
        let graph = self.graph;
        let mut groups = groups(graph, id).map(|group| self.group(group)).collect::<Result<Vec<_>, _>>()?;
        let reading = match graph.nodes[id] {
            Node::Member(_, index) => {
                let hands = &mut groups[0].lane.hands;
                hands.retain(|&hand| self.hands[hand].position == Some(index));
                hands.first().map(|_| PoolReading::Sum).ok_or(Problem::NoSuchDie.at(id))?
            }
            Node::Aggregate(Aggregate::Size, _) => PoolReading::Size,
            Node::Aggregate(Aggregate::Sum, _) => PoolReading::Sum,
            Node::Aggregate(Aggregate::Min, _) => PoolReading::Lowest,
            Node::Aggregate(Aggregate::Max, _) => PoolReading::Highest(1),
            Node::Aggregate(Aggregate::Same, _) => PoolReading::Same,
            Node::Aggregate(Aggregate::Distinct, _) => PoolReading::Distinct,
            Node::Aggregate(Aggregate::Run, _) => PoolReading::Run,
            Node::Count(_, comparison, bound) => PoolReading::Count(comparison, (self.number)(bound)?),
            Node::Highest(_, rank) => PoolReading::Highest((self.number)(rank)?),
            Node::Beats(..) => PoolReading::Beats,
            Node::Constant(_)
            | Node::State(_)
            | Node::Unary(..)
            | Node::Binary(..)
            | Node::And(..)
            | Node::Or(..)
            | Node::If(..)
            | Node::Lookup(..)
            | Node::HasKey(..)
            | Node::Dice(..)
            | Node::List(_)
            | Node::Index(..)
            | Node::Join(_)
            | Node::Without(..)
            | Node::When(..)
            | Node::Mapped(..)
            | Node::Modified(..) => unreachable!("these nodes read no figure from a group"),
        };
        Ok(PoolReader { reading, groups, thresholds: thresholds.clone() })
    }

    fn group(&mut self, id: Id) -> Result<PoolGroup, Fault> {
        let (base, steps) = self.graph.unmodified(id);
        let lane = match pool_of(&self.graph.nodes[base]) {
            Some((pool, view)) => {
                let is_ours = |&hand: &usize| self.hands[hand].pool.is_some_and(|(number, _)| number == pool);
                PoolLane::new((0..self.hands.len()).filter(is_ours).collect(), view)
            }
            None => {
                let first = self.hands.len();
                for member in self.graph.nodes[base].operands() {
                    self.hands.push(Hand::fixed((self.number)(member)?));
                }
                PoolLane::new((first..self.hands.len()).collect(), Aspect::Attribute(0))
            }
        };
        let mut group = PoolGroup { lane, keeps: Vec::new() };
        for (node, Step { modifier, number }) in steps {
            let (number, lane) = ((self.number)(number)?, &mut group.lane);
            match modifier {
                Modifier::RaiseTo => {
                    (lane.least, lane.most) = (lane.least.max(number), lane.most.max(number))
                }
                Modifier::LowerTo => {
                    (lane.least, lane.most) = (lane.least.min(number), lane.most.min(number))
                }
                Modifier::KeepHighest
                | Modifier::KeepLowest
                | Modifier::DropHighest
                | Modifier::DropLowest => {
                    if number < 0 {
                        return Err(Problem::NegativeKeep.at(node));
                    }
                    group.keeps.push(Step { modifier, number });
                }
                Modifier::Rethrow(..) | Modifier::RethrowAmong(_) | Modifier::Only(_) => {
                    unreachable!("a pool throws its dice again, and a group never does")
                }
            }
        }
        Ok(group)
    }
}
