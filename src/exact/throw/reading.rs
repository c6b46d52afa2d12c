//! Turns the nodes of a source into hands of dice and their readers, and solves them.

use std::collections::{BTreeMap, BTreeSet};

use super::cells::Cells;
use super::source::{DiceSource, index};
use crate::exact::budget::{Budget, LOOKUP, Stop};
use crate::exact::depth::{DEEPEST, Depth};
use crate::exact::lanes::{self, Lane, groups, pools_read};
use crate::exact::pool::{
    self, Change, Hand, NO_SUCH_DIE, PoolGroup, PoolLane, PoolReader, PoolReading, Sighting,
};
use crate::exact::rows::Rows;
use crate::exact::weight::Shortcuts;
use crate::model::{Aggregate, Aspect, Dice, Fault, Graph, Id, Modifier, Node, Problem, Step, Used};
use crate::sorting::gathered;

/// The most dice whose order is followed.
const LONGEST_SEQUENCE: usize = 32;

/// The reader of a number, or one for each member of a listed group.
type Asked<'a> = Result<Vec<PoolReader<'a>>, Fault>;

/// What a source throws and reads, for some values of its inputs.
pub(super) struct Question<'a> {
    pub(super) dice: BTreeMap<usize, Result<Dice, Fault>>,
    hands: Vec<Hand<'a>>,
    asked: Vec<Asked<'a>>,
    graph: &'a Graph,
}

type Numbers<'n> = &'n dyn Fn(Id) -> Result<i64, Fault>;

impl<'a> Question<'a> {
    pub(super) fn of(
        graph: &'a Graph,
        source: &DiceSource,
        inputs: &[Result<i64, Fault>],
        depth: Depth,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let number = |id| {
            graph.constant(id).map_or_else(|| inputs[source.inputs.partition_point(|&input| input < id)], Ok)
        };
        let mut used = Used::default();
        let dice = source.thrown(graph).into_iter().map(|pool| (pool, used.take(&graph.pools[pool], number)));
        let mut question = Self { dice: gathered(dice), hands: Vec::new(), asked: Vec::new(), graph };
        // What has been kept is ascending, whatever order it had.
        let is_sequence = |id: &Id| {
            source.ordered.contains(id)
                && groups(graph, *id).all(|group| Lane::of(graph, group).is_some_and(|lane| !lane.has_keeps))
        };
        for (&pool, indices) in &source.pools {
            let mut whole = source.readers.iter().filter(|&&id| index(graph, id).is_none());
            let reads = |id: &&Id| pools_read(graph, **id).any(|read| read == pool);
            let in_order = whole.clone().filter(|id| is_sequence(id)).any(|id| reads(&id));
            question.add_hands(pool, indices, in_order, whole.any(|id| reads(&id)))?;
        }
        for (id, thresholds) in source.readers.iter().zip(&source.thresholds) {
            let asked = match groups(graph, *id).map(|group| question.group(group, &number)).collect() {
                Err(fault) => Err(fault),
                Ok::<Vec<_>, _>(groups) if lanes::is_listed(graph, *id) => {
                    Ok(question.members(&groups[0], is_sequence(id), depth, budget)?)
                }
                Ok(mut groups) => question
                    .reading(*id, &mut groups[0], &number)
                    .map(|reading| vec![PoolReader { reading, groups, thresholds: thresholds.clone() }]),
            };
            question.asked.push(asked);
        }
        Ok(question)
    }

    /// The table of the readers' values.
    pub(super) fn solve<W: Shortcuts>(
        &self,
        source: &DiceSource,
        cells: &mut Cells,
        depth: &mut Depth,
        budget: &mut Budget,
    ) -> Result<Rows<W>, Stop> {
        let Self { graph, hands, asked, .. } = self;
        let figures = pool::solve::<W>(hands, &self.sound(), source.is_guessed, depth, budget)?;
        if source.readers.iter().zip(asked).all(|(&id, asked)| asked.is_ok() && !lanes::is_listed(graph, id))
            && figures.iter().flat_map(|(row, _)| row).all(|&figure| Cells::is_plain(figure))
        {
            return Ok(figures);
        }

        let mut rows = Rows::<W>::new(asked.len());
        for (row, weight) in figures.iter() {
            budget.spend(3 * LOOKUP)?;
            rows.entry(&self.cells_of(source, row, cells)).add(weight);
            budget.hold(cells.bytes())?;
        }
        Ok(rows)
    }

    /// Dice that give this `row` of the table.
    pub(super) fn example<W: Shortcuts>(
        &self,
        source: &DiceSource,
        (row, cells): (&[i64], &mut Cells),
        mut depth: Depth,
        budget: &mut Budget,
    ) -> Result<Vec<Sighting>, Stop> {
        let (hands, readers) = (&self.hands, &self.sound());
        let all = pool::solve::<W>(hands, readers, source.is_guessed, &mut depth, budget)?;
        let found = all.iter().find(|(figures, _)| self.cells_of(source, figures, cells) == row);
        let (figures, _) = found.ok_or(Stop::Exhausted)?;
        match pool::example(hands, readers, figures, depth, budget)? {
            Some(sightings) => Ok(sightings),
            // In a plain sum, each die by itself is followed as deep as a whole pool is here.
            None => {
                pool::example(hands, readers, figures, Depth::new(DEEPEST), budget)?.ok_or(Stop::Exhausted)
            }
        }
    }

    fn sound(&self) -> Vec<PoolReader<'a>> {
        self.asked.iter().flatten().flatten().cloned().collect()
    }

    /// The cells of all the readers, from a `row` of the figures of those that have no fault.
    fn cells_of(&self, source: &DiceSource, mut row: &[i64], cells: &mut Cells) -> Vec<i64> {
        let cell = |(asked, &id): (&Asked, &Id)| {
            let value = asked.as_ref().map_err(|&fault| fault).and_then(|readers| {
                let figures = row.split_off(..readers.len()).expect("each sound reader has a figure");
                match (&self.graph.nodes[id], figures) {
                    (Node::Join(_), _) => {
                        Ok(cells.group(figures.iter().copied().filter(|&die| die != NO_SUCH_DIE)))
                    }
                    (Node::Highest(..), [NO_SUCH_DIE]) => Err(Problem::NoSuchRank.at(id)),
                    (_, [NO_SUCH_DIE]) => Err(Problem::NoDice.at(id)),
                    _ => Ok(figures[0]),
                }
            });
            cells.cell(value)
        };
        self.asked.iter().zip(&source.readers).map(cell).collect()
    }

    /// Adds a hand for each die that is read by its place, and one for the rest if they are read.
    fn add_hands(
        &mut self,
        number: usize,
        indices: &BTreeSet<usize>,
        in_order: bool,
        is_read_whole: bool,
    ) -> Result<(), Stop> {
        let (Ok(dice), pool) = (&self.dice[&number], &self.graph.pools[number]) else { return Ok(()) };
        let single: Vec<usize> =
            if in_order { (0..dice.count).collect() } else { indices.range(..dice.count).copied().collect() };
        if (in_order || !indices.is_empty()) && !lanes::keeps_places(pool)
            || in_order && dice.count > LONGEST_SEQUENCE
        {
            return Err(Stop::Exhausted);
        }
        let rest = dice.count - single.len();
        let rest = ((single.is_empty() || rest > 0) && is_read_whole).then_some((None, rest));
        for (position, count) in single.into_iter().map(|index| (Some(index), 1)).chain(rest) {
            self.hands.push(Hand::new((number, pool), position, Dice { count, ..dice.clone() })?);
        }
        Ok(())
    }

    /// A reader for each member that a group can have: in the order thrown, or ascending.
    fn members(
        &self,
        group: &PoolGroup<'a>,
        in_order: bool,
        mut depth: Depth,
        budget: &mut Budget,
    ) -> Result<Vec<PoolReader<'a>>, Stop> {
        let reader = |rank: usize, group| PoolReader {
            reading: PoolReading::Highest(rank as i64),
            groups: vec![group],
            thresholds: None,
        };
        let one_die = |&hand: &usize| {
            let lane = PoolLane { hands: vec![hand], ..group.lane.clone() };
            reader(1, PoolGroup { lane, keeps: Vec::new() })
        };
        if in_order {
            return Ok(group.lane.hands.iter().map(one_die).collect());
        }
        let most = pool::most_members(&self.hands, group, &mut depth, budget)?;
        Ok((1..=most).rev().map(|rank| reader(rank, group.clone())).collect())
    }

    fn reading(&self, id: Id, group: &mut PoolGroup, number: Numbers) -> Result<PoolReading, Fault> {
        Ok(match self.graph.nodes[id] {
            Node::Member(_, index) => {
                let hands = &mut group.lane.hands;
                hands.retain(|&hand| self.hands[hand].position == Some(index));
                hands.first().map(|_| PoolReading::Sum).ok_or(Problem::NoSuchDie.at(id))?
            }
            Node::Aggregate(Aggregate::Size, _) if group.lane.may_drop => PoolReading::ANY,
            Node::Aggregate(Aggregate::Size, _) => PoolReading::Size,
            Node::Aggregate(Aggregate::Sum, _) => PoolReading::Sum,
            Node::Aggregate(Aggregate::Min, _) => PoolReading::Lowest,
            Node::Aggregate(Aggregate::Max, _) => PoolReading::Highest(1),
            Node::Aggregate(Aggregate::Same, _) => PoolReading::Same,
            Node::Aggregate(Aggregate::Distinct, _) => PoolReading::Distinct,
            Node::Aggregate(Aggregate::Run, _) => PoolReading::Run,
            Node::Count(_, comparison, bound) => PoolReading::Count(comparison, number(bound)?),
            Node::Highest(_, rank) => PoolReading::Highest(number(rank)?),
            Node::Beats(..) => PoolReading::Beats,
            Node::Constant(..)
            | Node::State(..)
            | Node::Unary(..)
            | Node::Binary(..)
            | Node::And(..)
            | Node::Or(..)
            | Node::If(..)
            | Node::Lookup(..)
            | Node::HasKey(..)
            | Node::Index(..)
            | Node::Dice(..)
            | Node::List(..)
            | Node::Modified(..)
            | Node::Join(..)
            | Node::Without(..)
            | Node::When(..)
            | Node::Mapped(..) => unreachable!("`lanes::can_read` passes no other node"),
        })
    }

    fn group(&mut self, id: Id, number: Numbers) -> Result<PoolGroup<'a>, Fault> {
        let (graph, (base, changes)) = (self.graph, lanes::base(self.graph, id));
        let mut lane = PoolLane::new(Vec::new(), Aspect::Attribute(0));
        lane.may_drop = Lane::of(graph, id).is_some_and(|lane| lane.may_drop);
        for part in lanes::parts(graph, base).expect("a reader reads lanes") {
            if let Some((pool, view)) = lanes::pool_of(graph, part) {
                self.dice[&pool].as_ref().map_err(|&fault| fault)?;
                let is_ours = |&hand: &usize| self.hands[hand].pool.is_some_and(|(number, _)| number == pool);
                lane.hands.extend((0..self.hands.len()).filter(is_ours));
                lane.view = view;
            }
            for member in graph.nodes[part].operands() {
                self.hands.push(Hand::fixed(number(member)?));
                lane.hands.push(self.hands.len() - 1);
            }
        }
        let mut keeps = Vec::new();
        for node in changes {
            let step = match graph.nodes[node] {
                Node::Modified(_, step) => Step { modifier: step.modifier, number: number(step.number)? },
                Node::Mapped(_, table) => {
                    lane.change(Change::Map(&graph.lookups[table]));
                    continue;
                }
                Node::Constant(..)
                | Node::State(..)
                | Node::Unary(..)
                | Node::Binary(..)
                | Node::And(..)
                | Node::Or(..)
                | Node::If(..)
                | Node::Lookup(..)
                | Node::HasKey(..)
                | Node::Member(..)
                | Node::Index(..)
                | Node::Aggregate(..)
                | Node::Count(..)
                | Node::Highest(..)
                | Node::Beats(..)
                | Node::Dice(..)
                | Node::List(..)
                | Node::Join(..)
                | Node::Without(..)
                | Node::When(..) => unreachable!("`lanes::base` passes no other node"),
            };
            match step.modifier {
                Modifier::RaiseTo => lane.bound(i64::max, step.number),
                Modifier::LowerTo => lane.bound(i64::min, step.number),
                Modifier::Only(test) => lane.change(Change::Only(test, step.number)),
                Modifier::KeepHighest
                | Modifier::KeepLowest
                | Modifier::DropHighest
                | Modifier::DropLowest => {
                    keeps.push(
                        Some(step).filter(|step| step.number >= 0).ok_or(Problem::NegativeKeep.at(node))?,
                    );
                }
                Modifier::Rethrow(..) | Modifier::RethrowAmong(_) => {
                    unreachable!("a pool throws its dice again, and a group never does")
                }
            }
        }
        Ok(PoolGroup { lane, keeps })
    }
}
