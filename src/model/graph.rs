//! The nodes of a model, and their values in one throw.

use std::collections::BTreeMap;
use std::mem;

use super::fault::Fault;
use super::node::{Aggregate, Id, Node, Step};
use super::pool::Pool;
use super::problem::Problem;

/// Everything that decides what is thrown and paid.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Graph {
    pub(crate) nodes: Vec<Node>,
    /// What each node depends on.
    pub(crate) reads: Vec<Reads>,
    /// By number, which chooses their generators. They are thrown in [`order`](Self::order).
    pub(crate) pools: Vec<Pool>,
    pub(crate) lookups: Vec<BTreeMap<i64, i64>>,
    /// For the pools that the solver has made to be thrown in turns, the turn of each from 1.
    pub(crate) turns: BTreeMap<usize, usize>,
}

/// The most changeable thing that a node depends on. Dice may depend on the state, and on
/// other dice, in their turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Reads {
    Nothing,
    State,
    Dice,
}

impl Graph {
    pub(crate) fn constant(&self, id: Id) -> Option<i64> {
        if let Node::Constant(value) = self.nodes[id] { Some(value) } else { None }
    }

    /// The dice or the list that a group is made from, and its modifiers in order, each with its node.
    pub(crate) fn unmodified(&self, mut group: Id) -> (Id, Vec<(Id, Step<Id>)>) {
        let mut steps = Vec::new();
        while let Node::Modified(inner, step) = self.nodes[group] {
            steps.push((group, step));
            group = inner;
        }
        steps.reverse();
        (group, steps)
    }

    /// `roots` and every node that they read, ascending. The nodes of pools are not followed.
    pub(crate) fn needed_by(&self, roots: impl IntoIterator<Item = Id>) -> Vec<Id> {
        let mut needed = vec![false; self.nodes.len()];
        roots.into_iter().for_each(|root| needed[root] = true);
        for id in (0..needed.len()).rev() {
            if needed[id] {
                self.nodes[id].operands().into_iter().for_each(|operand| needed[operand] = true);
            }
        }
        (0..needed.len()).filter(|&id| needed[id]).collect()
    }
}

/// The value of each node. This is the readable definition of what the nodes mean.
#[derive(Clone, Debug, Default)]
pub(crate) struct Values {
    pub(crate) state: Vec<i64>,
    /// For each pool, the faces of its dice after its steps.
    pub(crate) faces: Vec<Vec<i64>>,
    /// The fault of each pool that was bad, and so threw no dice. Those past the end have none.
    pub(crate) bad_pools: Vec<Option<Fault>>,
    /// A group has 0 here, or its fault.
    pub(crate) numbers: Vec<Result<i64, Fault>>,
    groups: Vec<Members>,
}

#[derive(Clone, Debug, Default)]
struct Members {
    values: Vec<i64>,
    /// Filled when first needed.
    ascending: Vec<i64>,
}

impl Values {
    /// Works out the nodes `ids`, which ascend. What they read must be among them, or be known.
    pub(crate) fn work_out(&mut self, graph: &Graph, ids: &[Id]) {
        if self.numbers.len() != graph.nodes.len() {
            self.numbers.resize(graph.nodes.len(), Ok(0));
            self.groups.resize_with(graph.nodes.len(), Members::default);
        }
        for &id in ids {
            self.work_out_one(graph, id);
        }
    }

    /// As [`work_out`](Self::work_out), once that has been called. Most nodes are sums and comparisons that have no
    /// fault, so those are kept clear of the call to the others.
    #[inline(always)]
    pub(crate) fn work_out_one(&mut self, graph: &Graph, id: Id) {
        if let Node::Binary(operator, a, b) = graph.nodes[id]
            && let (Ok(a), Ok(b)) = (self.numbers[a], self.numbers[b])
            && let Ok(value) = operator.apply(a, b)
        {
            self.numbers[id] = Ok(value);
        } else {
            self.work_out_any(graph, id);
        }
    }

    #[inline(never)]
    fn work_out_any(&mut self, graph: &Graph, id: Id) {
        self.numbers[id] = self.node(graph, id);
    }

    #[inline]
    fn node(&mut self, graph: &Graph, id: Id) -> Result<i64, Fault> {
        let here = |problem: Problem| problem.at(id);
        let numbers = &self.numbers;
        Ok(match graph.nodes[id] {
            Node::Constant(value) => value,
            Node::State(variable) => self.state[variable],
            Node::Unary(operator, a) => operator.apply(numbers[a]?).map_err(here)?,
            Node::Binary(operator, a, b) => operator.apply(numbers[a]?, numbers[b]?).map_err(here)?,
            Node::And(a, b) => (numbers[a]? != 0 && numbers[b]? != 0).into(),
            Node::Or(a, b) => (numbers[a]? != 0 || numbers[b]? != 0).into(),
            Node::If(condition, a, b) => numbers[if numbers[condition]? != 0 { a } else { b }]?,
            Node::Lookup(table, key) => {
                *graph.lookups[table].get(&numbers[key]?).ok_or(here(Problem::MissingKey))?
            }
            Node::HasKey(table, key) => graph.lookups[table].contains_key(&numbers[key]?).into(),
            Node::Member(group, die) => *self.members(group)?.get(die).ok_or(here(Problem::NoSuchDie))?,
            Node::Index(group, place) => {
                let (members, place) = (self.members(group)?, numbers[place]?);
                let index = usize::try_from(place).ok().and_then(|place| place.checked_sub(1));
                *index.and_then(|index| members.get(index)).ok_or(here(Problem::NoSuchIndex))?
            }
            Node::Aggregate(aggregate, group) => {
                numbers[group]?;
                self.groups[group].aggregate(aggregate).map_err(here)?
            }
            Node::Count(group, comparison, bound) => {
                let bound = numbers[bound]?;
                self.members(group)?.iter().filter(|&&member| comparison.holds(member, bound)).count() as i64
            }
            Node::Highest(group, rank) => {
                let skipped = usize::try_from(numbers[rank]?).ok().and_then(|rank| rank.checked_sub(1));
                numbers[group]?;
                let ascending = self.groups[group].ascending();
                *skipped
                    .and_then(|skipped| ascending.iter().nth_back(skipped))
                    .ok_or(here(Problem::NoSuchRank))?
            }
            Node::Beats(a, b) => {
                numbers[a].and(numbers[b])?;
                self.groups[a].ascending();
                self.groups[b].ascending();
                let [ours, theirs] = [a, b].map(|group| self.groups[group].ascending.iter().rev());
                ours.zip(theirs).filter(|(ours, theirs)| ours > theirs).count() as i64
            }
            Node::Dice(..)
            | Node::List(_)
            | Node::Modified(..)
            | Node::Join(_)
            | Node::Without(..)
            | Node::When(..)
            | Node::Mapped(..) => return self.group(graph, id).map(|()| 0),
        })
    }

    #[inline(never)]
    fn group(&mut self, graph: &Graph, id: Id) -> Result<(), Fault> {
        let mut values = mem::take(&mut self.groups[id].values);
        values.clear();
        match graph.nodes[id] {
            Node::Dice(pool, view) => {
                self.bad_pools.get(pool).copied().flatten().map_or(Ok(()), Err)?;
                values.extend(self.faces[pool].iter().map(|&face| graph.pools[pool].value(view, face)));
            }
            Node::List(ref members) => {
                for &member in members {
                    values.push(self.numbers[member]?);
                }
            }
            Node::Modified(group, Step { modifier, number }) => {
                values.extend(self.members(group)?);
                let step = Step { modifier, number: self.numbers[number]? };
                step.apply(&mut values).map_err(|problem| problem.at(id))?;
            }
            Node::Join(ref groups) => {
                for &group in groups {
                    values.extend(self.members(group)?);
                }
            }
            Node::Without(group, unwanted) => {
                values.extend(self.members(group)?);
                for unwanted in self.members(unwanted)? {
                    if let Some(at) = values.iter().position(|member| member == unwanted) {
                        values.remove(at);
                    }
                }
            }
            Node::When(condition, group) => {
                if self.numbers[condition]? != 0 {
                    values.extend(self.members(group)?);
                }
            }
            Node::Mapped(group, table) => {
                values.extend(self.members(group)?.iter().filter_map(|key| graph.lookups[table].get(key)));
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
            | Node::Beats(..) => unreachable!("only groups come here"),
        }
        self.groups[id].values = values;
        self.groups[id].ascending.clear();
        Ok(())
    }

    /// Gives a group these members in place of its own.
    pub(crate) fn suppose_members(&mut self, group: Id, members: &[i64]) {
        members.clone_into(&mut self.groups[group].values);
        self.groups[group].ascending.clear();
    }

    pub(crate) fn members(&self, group: Id) -> Result<&[i64], Fault> {
        self.numbers[group].map(|_| &self.groups[group].values[..])
    }
}

impl Members {
    fn ascending(&mut self) -> &[i64] {
        if self.ascending.is_empty() {
            self.ascending.extend(&self.values);
            self.ascending.sort_unstable();
        }
        &self.ascending
    }

    fn aggregate(&mut self, aggregate: Aggregate) -> Result<i64, Problem> {
        Ok(match aggregate {
            Aggregate::Size => self.values.len() as i64,
            Aggregate::Sum => {
                let sum: i128 = self.values.iter().map(|&value| i128::from(value)).sum();
                sum.try_into().map_err(|_| Problem::Overflow)?
            }
            Aggregate::Min => *self.values.iter().min().ok_or(Problem::NoDice)?,
            Aggregate::Max => *self.values.iter().max().ok_or(Problem::NoDice)?,
            Aggregate::Same => self.ascending().chunk_by(i64::eq).map(<[_]>::len).max().unwrap_or(0) as i64,
            Aggregate::Distinct => self.ascending().chunk_by(i64::eq).count() as i64,
            Aggregate::Run => {
                let straights = self.ascending().chunk_by(|low, high| low.abs_diff(*high) <= 1);
                straights.map(|straight| straight[straight.len() - 1] - straight[0] + 1).max().unwrap_or(0)
            }
        })
    }
}
