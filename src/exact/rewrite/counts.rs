//! Groups as how many members have each value, and what is read from them as arithmetic that takes in one
//! count after another.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::rewriter::Rewriter;
use crate::exact::lanes;
use crate::model::{Aggregate, Binary, Graph, Id, Modifier, Node, Problem, Relation, Step};
use crate::sorting::Arrange;

/// When the dice that show each value are thrown.
pub(super) type Turns = BTreeMap<i64, usize>;

pub(super) struct Counted {
    /// The node of each value's count.
    pub(super) counts: BTreeMap<i64, Id>,
    /// Their sum, if it is known before they are.
    pub(super) size: Option<Id>,
    /// Whether the group has no fault.
    pub(super) is_sound: Id,
}

impl Counted {
    fn in_turn(&self, turns: &Turns) -> Vec<(i64, Id)> {
        let mut counts = Vec::from_iter(self.counts.clone());
        counts.arrange_by_key(|(value, _)| turns.get(value));
        counts
    }

    /// Sums of such values cannot overflow.
    pub(super) fn can_hold(value: i64) -> bool {
        value.unsigned_abs() <= 1 << 40
    }
}

/// The groups that a number is read from, ascending, if counts tell it and every one of them.
pub(super) fn groups_under(graph: &Graph, reader: Id) -> Option<Vec<Id>> {
    let is_plain = |&id: &Id| graph.constant(id).is_some_and(Counted::can_hold);
    let is_counted = |&id: &Id| match &graph.nodes[id] {
        Node::List(members) => members.iter().all(is_plain),
        Node::Modified(_, Step { modifier: Modifier::RaiseTo | Modifier::LowerTo, number }) => {
            is_plain(number)
        }
        Node::Mapped(_, table) => graph.lookups[*table].values().all(|&value| Counted::can_hold(value)),
        Node::Join(_) => !lanes::is_listed(graph, id),
        Node::Dice(..) | Node::Modified(..) | Node::Without(..) | Node::When(..) => true,
        node => matches!(node, Node::Aggregate(..) | Node::Count(..) | Node::Highest(..) | Node::Beats(..)),
    };
    let (inputs, mut groups) = lanes::inputs_of(graph, reader);
    groups.sort_unstable();
    groups.dedup();
    let is_fit = groups.iter().chain([&reader]).all(is_counted);
    (is_fit && !inputs.iter().any(|&id| graph.nodes[id].is_group())).then_some(groups)
}

/// The nodes of the old model that these take are groups that are `known`, and numbers that have new nodes.
impl Rewriter<'_> {
    pub(super) fn counted(&mut self, group: &Node, known: &HashMap<Id, Counted>) -> Counted {
        let (zero, one) = (self.constant(0), self.constant(1));
        let (mut size, mut is_sound, mut counts) = (None, one, Vec::new());
        for inner in group.operands().iter().filter_map(|id| known.get(id)) {
            is_sound = self.binary(Binary::Min, is_sound, inner.is_sound);
        }
        match *group {
            Node::List(ref members) => {
                counts
                    .extend(members.iter().filter_map(|&id| Some((self.graph.constant(self.ids[id])?, one))));
                size = Some(self.constant(members.len() as i64));
            }
            Node::Join(ref parts) => {
                counts.extend(parts.iter().flat_map(|part| known[part].counts.clone()));
                let sizes: Option<Vec<Id>> = parts.iter().map(|part| known[part].size).collect();
                size = sizes.map(|sizes| self.fold(Binary::Add, sizes));
            }
            Node::Without(ours, theirs) => {
                for (&value, &count) in &known[&ours].counts {
                    let gone = known[&theirs].counts.get(&value);
                    counts.push((value, gone.map_or(count, |&gone| self.excess(count, gone))));
                }
            }
            Node::When(condition, inner) => {
                let (condition, all) = (self.ids[condition], &known[&inner].counts);
                counts
                    .extend(all.iter().map(|(&value, &count)| (value, self.choice(condition, count, zero))));
                is_sound = self.choice(condition, is_sound, one);
            }
            Node::Mapped(inner, table) => {
                let entry = |(key, count): (&i64, &Id)| Some((*self.graph.lookups[table].get(key)?, *count));
                counts.extend(known[&inner].counts.iter().filter_map(entry));
            }
            Node::Modified(inner, Step { modifier, number }) => {
                let (inner, number) = (&known[&inner], self.ids[number]);
                counts = self.modified(inner, modifier, number);
                // Any other number is only checked for a fault of its own.
                let is_fit = match modifier.keeps_or_drops() {
                    true => self.is_within(number, i64::MAX),
                    false => self.binary(Binary::Compare(Relation::Equal), number, number),
                };
                is_sound = self.binary(Binary::Min, is_sound, is_fit);
            }
            _ => unreachable!("dice are thrown, and no other node is a group"),
        }
        let mut merged = BTreeMap::new();
        for (value, count) in counts {
            let earlier = merged.get(&value).copied();
            merged.insert(value, self.fold(Binary::Add, earlier.into_iter().chain([count]).collect()));
        }
        Counted { counts: merged, size, is_sound }
    }

    fn modified(&mut self, group: &Counted, modifier: Modifier, number: Id) -> Vec<(i64, Id)> {
        let (mut counts, zero) = (Vec::from_iter(group.counts.clone()), self.constant(0));
        let (bound, mut wanted) = (self.graph.constant(number).unwrap_or(0), number);
        if matches!(modifier, Modifier::KeepHighest | Modifier::DropHighest) {
            counts.reverse();
        }
        for (value, count) in &mut counts {
            match modifier {
                Modifier::RaiseTo => *value = bound.max(*value),
                Modifier::LowerTo => *value = bound.min(*value),
                Modifier::Only(test) => {
                    let value = self.constant(*value);
                    let passes = self.binary(Binary::Compare(test), value, number);
                    *count = self.choice(passes, *count, zero);
                }
                _ => {
                    let taken = self.binary(Binary::Min, *count, wanted);
                    wanted = self.binary(Binary::Subtract, wanted, taken);
                    let keeps = matches!(modifier, Modifier::KeepHighest | Modifier::KeepLowest);
                    *count = if keeps { taken } else { self.binary(Binary::Subtract, *count, taken) };
                }
            }
        }
        counts
    }

    /// What `reader` reads.
    pub(super) fn read(&mut self, reader: &Node, known: &HashMap<Id, Counted>, turns: &Turns) -> Id {
        let group = &known[&reader.operands()[0]];
        let counts = group.in_turn(turns);
        let (mut is_sound, one) = (group.is_sound, self.constant(1));
        let figure = match *reader {
            Node::Aggregate(Aggregate::Size, _) if group.size.is_some() => group.size.expect("it is there"),
            Node::Aggregate(aggregate, _) => self.aggregate(aggregate, counts),
            Node::Count(_, test, bound) => self.count(test, self.ids[bound], counts, group.size),
            Node::Highest(_, rank) => {
                let skipped = self.binary(Binary::Subtract, self.ids[rank], one);
                let is_rank = self.is_within(skipped, i64::MAX);
                is_sound = self.binary(Binary::Min, is_sound, is_rank);
                let rest = self.modified(group, Modifier::DropHighest, skipped);
                self.aggregate(Aggregate::Max, rest)
            }
            Node::Beats(_, theirs) => {
                is_sound = self.binary(Binary::Min, is_sound, known[&theirs].is_sound);
                self.beats([group, &known[&theirs]])
            }
            _ => unreachable!("`groups_under` passes no other reader"),
        };
        if is_sound == one { figure } else { self.binary(Binary::Require(Problem::NoDice), figure, is_sound) }
    }

    /// Counting stops at `most`, so that rows merge.
    pub(super) fn size_up_to(&mut self, most: i64, group: &Counted, turns: &Turns) -> Id {
        let (most, mut size) = (self.constant(most), group.size.unwrap_or(self.constant(0)));
        for (_, count) in group.in_turn(turns).into_iter().filter(|_| group.size.is_none()) {
            size = self.binary(Binary::Add, size, count);
            size = self.binary(Binary::Min, size, most);
        }
        self.binary(Binary::Require(Problem::NoDice), size, group.is_sound)
    }

    fn count(&mut self, test: Relation, bound: Id, counts: Vec<(i64, Id)>, size: Option<Id>) -> Id {
        let (zero, known) = (self.constant(0), self.graph.constant(bound));
        // Counting the others is over sooner, if the last value is one of those to count.
        let size =
            size.filter(|_| counts.last().zip(known).is_some_and(|(last, bound)| test.holds(last.0, bound)));
        let part = |(value, count): (i64, Id)| {
            let value = self.constant(value);
            let passes = self.binary(Binary::Compare(test), value, bound);
            if size.is_some() { self.choice(passes, zero, count) } else { self.choice(passes, count, zero) }
        };
        let parts = counts.into_iter().map(part).filter(|&part| part != zero).collect();
        let count = self.fold(Binary::Add, parts);
        size.map_or(count, |size| self.binary(Binary::Subtract, size, count))
    }

    fn aggregate(&mut self, aggregate: Aggregate, mut counts: Vec<(i64, Id)>) -> Id {
        let (zero, one) = (self.constant(0), self.constant(1));
        let worst = self.constant(if aggregate == Aggregate::Min { i64::MAX } else { -i64::MAX / 2 });
        if aggregate == Aggregate::Run {
            counts.arrange_by_key(|&(value, _)| -value);
        }
        let (mut parts, mut before) = (Vec::new(), None);
        for (value, count) in counts {
            let (is_there, number) =
                (self.binary(Binary::Compare(Relation::Greater), count, zero), self.constant(value));
            let is_adjacent = before.replace(value) == Some(value + 1);
            let run = parts.last().copied().filter(|_| is_adjacent);
            parts.push(match aggregate {
                Aggregate::Size | Aggregate::Same => count,
                Aggregate::Distinct => is_there,
                Aggregate::Sum => self.binary(Binary::Multiply, count, number),
                Aggregate::Min | Aggregate::Max => self.choice(is_there, number, worst),
                Aggregate::Run => {
                    let longer = self.binary(Binary::Add, run.unwrap_or(zero), one);
                    self.choice(is_there, longer, zero)
                }
            });
        }
        let operator = match aggregate {
            Aggregate::Size | Aggregate::Distinct | Aggregate::Sum => return self.fold(Binary::Add, parts),
            Aggregate::Same | Aggregate::Run => return self.fold(Binary::Max, parts),
            Aggregate::Min => Binary::Min,
            Aggregate::Max => Binary::Max,
        };
        let best = self.fold(operator, [vec![worst], parts].concat());
        let has_any = self.binary(Binary::Compare(Relation::Unequal), best, worst);
        self.binary(Binary::Require(Problem::NoDice), best, has_any)
    }

    /// At each value from the highest, the dice of the second group lose to those of the first that wait.
    fn beats(&mut self, groups: [&Counted; 2]) -> Id {
        let zero = self.constant(0);
        let mut all = groups[0].counts.clone();
        all.extend(&groups[1].counts);
        let (mut lead, mut won) = (zero, zero);
        for value in all.keys().rev() {
            let [ours, theirs] = groups.map(|group| group.counts.get(value).copied().unwrap_or(zero));
            let waiting = self.binary(Binary::Max, lead, zero);
            let beaten = self.binary(Binary::Min, waiting, theirs);
            won = self.binary(Binary::Add, won, beaten);
            lead = self.binary(Binary::Add, lead, ours);
            lead = self.binary(Binary::Subtract, lead, theirs);
        }
        won
    }

    /// Whether a number is from 0 to `most`.
    pub(super) fn is_within(&mut self, number: Id, most: i64) -> Id {
        let [zero, most] = [0, most].map(|bound| self.constant(bound));
        let ends = [(zero, number), (number, most)]
            .map(|(a, b)| self.binary(Binary::Compare(Relation::AtMost), a, b));
        self.binary(Binary::Min, ends[0], ends[1])
    }

    fn excess(&mut self, a: Id, b: Id) -> Id {
        let (difference, zero) = (self.binary(Binary::Subtract, a, b), self.constant(0));
        self.binary(Binary::Max, difference, zero)
    }
}
