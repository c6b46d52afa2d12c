//! The nodes that read dice, gathered by the dice that they have in common.

use std::collections::{BTreeMap, BTreeSet};

use super::cells::Cells;
use crate::exact::budget::{Budget, LOOKUP, Stop};
use crate::exact::depth::Depth;
use crate::exact::pool::{self, Group, Hand, Lane, NO_SUCH_DIE, Reader, Reading};
use crate::exact::rows::Rows;
use crate::exact::weight::Weight;
use crate::model::{
    Binary, Comparison, Dice, Fault, Graph, Id, Modifier, Node, Problem, Reads, Step, Summary, Values, View,
};

/// Dice that are independent of all others.
pub(super) struct Source {
    pub(super) readers: Vec<Id>,
    /// The nodes that decide what is thrown and how it is read, ascending.
    pub(super) inputs: Vec<Id>,
    /// Each pool, and those of its dice that are read by index.
    pools: BTreeMap<usize, BTreeSet<usize>>,
    thresholds: Vec<Option<Vec<i64>>>,
}

/// The groups that a node reads.
pub(super) fn groups(graph: &Graph, id: Id) -> impl Iterator<Item = Id> {
    let operands = if graph.nodes[id].is_group() { Vec::new() } else { graph.nodes[id].operands() };
    operands.into_iter().filter(|&operand| graph.nodes[operand].is_group())
}

/// The pools that a node itself reads.
pub(in crate::exact) fn pools_read(graph: &Graph, id: Id) -> impl Iterator<Item = usize> {
    groups(graph, id).filter_map(|group| match graph.nodes[graph.unmodified(group).0] {
        Node::Dice(pool, _) => Some(pool),
        _ => None,
    })
}

/// The numbers that a node reads, by itself or through its groups.
pub(super) fn numbers_read(graph: &Graph, id: Id) -> Vec<Id> {
    let (mut numbers, mut unread) = (Vec::new(), graph.nodes[id].operands());
    while let Some(operand) = unread.pop() {
        match &graph.nodes[operand] {
            group if group.is_group() => unread.extend(group.operands()),
            _ => numbers.push(operand),
        }
    }
    numbers.reverse();
    numbers
}

impl Source {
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

    pub(super) fn reads(&self, pool: usize) -> bool {
        self.pools.contains_key(&pool)
    }

    /// The table of the readers' values, given those of the inputs.
    pub(super) fn solve<W: Weight>(
        &self,
        graph: &Graph,
        dice: &[Dice],
        inputs: &[Result<i64, Fault>],
        cells: &mut Cells,
        depth: &mut Depth,
        budget: &mut Budget,
    ) -> Result<Rows<W>, Stop> {
        let number = |id| {
            graph.constant(id).map_or_else(|| inputs[self.inputs.partition_point(|&input| input < id)], Ok)
        };
        let mut draw = Draw { graph, hands: Vec::new(), number: &number };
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
        let readers: Vec<Result<Reader, Fault>> = readers.collect();
        let sound: Vec<Reader> = readers.iter().flatten().cloned().collect();
        let is_guessed = self.inputs.iter().any(|&id| graph.reads[id] == Reads::Dice);
        let figures = pool::solve::<W>(&draw.hands, &sound, is_guessed, depth, budget)?;
        if sound.len() == readers.len()
            && figures.iter().flat_map(|(row, _)| row).all(|&figure| Cells::is_plain(figure))
        {
            return Ok(figures);
        }

        let mut rows = Rows::<W>::new(readers.len());
        for (row, weight) in figures.iter() {
            budget.spend(3 * LOOKUP)?;
            let mut figures = row.iter();
            let value = |(reader, &id): (&Result<Reader, Fault>, &Id)| {
                reader.as_ref().map_err(|&fault| fault)?;
                match *figures.next().expect("each sound reader has a figure") {
                    NO_SUCH_DIE if matches!(graph.nodes[id], Node::Highest(..)) => {
                        Err(Problem::NoSuchRank.at(id))
                    }
                    NO_SUCH_DIE => Err(Problem::NoDice.at(id)),
                    figure => Ok(figure),
                }
            };
            let key: Vec<i64> =
                readers.iter().zip(&self.readers).map(value).map(|value| cells.cell(value)).collect();
            rows.entry(&key).add(weight);
        }
        Ok(rows)
    }
}

/// The sides and the number of dice, if the node is the sum of plain dice written as notation.
pub(super) fn fair_sum(graph: &Graph, id: Id, values: &Values) -> Option<(usize, usize)> {
    let Node::Summary(Summary::Sum, group) = graph.nodes[id] else { return None };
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
    use Comparison::{AtLeast, AtMost, Equal, Greater, Less, Unequal};
    let counts = |node: &Node| match node {
        Node::Summary(summary, _) => !matches!(summary, Summary::Size | Summary::Sum),
        _ => matches!(node, Node::Count(..) | Node::Highest(..) | Node::Beats(..)),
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
struct Draw<'a, 'n> {
    graph: &'a Graph,
    hands: Vec<Hand<'a>>,
    number: &'n dyn Fn(Id) -> Result<i64, Fault>,
}

impl Draw<'_, '_> {
    fn reader(&mut self, id: Id, thresholds: &Option<Vec<i64>>) -> Result<Reader, Fault> {
        let graph = self.graph;
        let mut groups = groups(graph, id).map(|group| self.group(group)).collect::<Result<Vec<_>, _>>()?;
        let reading = match graph.nodes[id] {
            Node::Member(_, index) => {
                let hands = &mut groups[0].lane.hands;
                hands.retain(|&hand| self.hands[hand].position == Some(index));
                hands.first().map(|_| Reading::Sum).ok_or(Problem::NoSuchDie.at(id))?
            }
            Node::Summary(Summary::Size, _) => Reading::Size,
            Node::Summary(Summary::Sum, _) => Reading::Sum,
            Node::Summary(Summary::Min, _) => Reading::Lowest,
            Node::Summary(Summary::Max, _) => Reading::Highest(1),
            Node::Summary(Summary::Same, _) => Reading::Same,
            Node::Summary(Summary::Distinct, _) => Reading::Distinct,
            Node::Summary(Summary::Run, _) => Reading::Run,
            Node::Count(_, comparison, bound) => Reading::Count(comparison, (self.number)(bound)?),
            Node::Highest(_, rank) => Reading::Highest((self.number)(rank)?),
            Node::Beats(..) => Reading::Beats,
            _ => unreachable!("only these nodes read groups"),
        };
        Ok(Reader { reading, groups, thresholds: thresholds.clone() })
    }

    fn group(&mut self, id: Id) -> Result<Group, Fault> {
        let (base, steps) = self.graph.unmodified(id);
        let lane = match &self.graph.nodes[base] {
            &Node::Dice(pool, view) => {
                let is_ours = |&hand: &usize| self.hands[hand].pool.is_some_and(|(number, _)| number == pool);
                Lane::new((0..self.hands.len()).filter(is_ours).collect(), view)
            }
            list => {
                let first = self.hands.len();
                for member in list.operands() {
                    self.hands.push(Hand::fixed((self.number)(member)?));
                }
                Lane::new((first..self.hands.len()).collect(), View::Attribute(0))
            }
        };
        let mut group = Group { lane, keeps: Vec::new() };
        for (node, Step { modifier, number }) in steps {
            let (number, lane) = ((self.number)(number)?, &mut group.lane);
            match modifier {
                Modifier::RaiseTo => {
                    (lane.least, lane.most) = (lane.least.max(number), lane.most.max(number))
                }
                Modifier::LowerTo => {
                    (lane.least, lane.most) = (lane.least.min(number), lane.most.min(number))
                }
                _ if number < 0 => return Err(Problem::NegativeKeep.at(node)),
                _ => group.keeps.push(Step { modifier, number }),
            }
        }
        Ok(group)
    }
}
