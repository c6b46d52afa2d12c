//! Groups of values in a circuit. Sorting is a fixed network of `min` and `max`.

use super::circuit::{Circuit, Wire};
use super::column::Bounds;
use crate::model::{Aggregate, Modifier, Relation};

/// Up to this many members, comparing every pair costs less than sorting.
const FEW_MEMBERS: usize = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SortOrder {
    Descending,
    Ascending,
}

/// In each lane, the group is the first `size` of `members`. The rest hold anything within bounds.
#[derive(Clone, Debug)]
pub(super) struct WireGroup {
    pub(super) members: Vec<Wire>,
    pub(super) size: Wire,
    pub(super) order: Option<SortOrder>,
}

impl Circuit {
    pub(super) fn is_present(&mut self, group: &WireGroup, member: usize) -> Wire {
        self.compare_constant(Relation::Greater, group.size, member as i64)
    }

    fn is_full(&self, group: &WireGroup) -> bool {
        self.bounds(group.size).low >= group.members.len() as i64
    }

    /// The members, with `filler` for those that are absent.
    fn padded(&mut self, group: &WireGroup, filler: i64) -> Vec<Wire> {
        let pad = |(index, &member): (usize, &Wire)| {
            let is_present = self.is_present(group, index);
            self.select_or(is_present, member, filler)
        };
        group.members.iter().enumerate().map(pad).collect()
    }

    /// The first `wanted` members in this order. Absent ones come last.
    pub(super) fn sorted(&mut self, group: &WireGroup, order: SortOrder, wanted: usize) -> Vec<Wire> {
        if group.order == Some(order) {
            return group.members.iter().copied().take(wanted).collect();
        }
        let Bounds { low, high } = self.joint_bounds(&group.members);
        let members = self.padded(group, if order == SortOrder::Descending { low } else { high });
        self.sort(&members, order, wanted)
    }

    fn sort(&mut self, members: &[Wire], order: SortOrder, wanted: usize) -> Vec<Wire> {
        let mut sorted = members.to_vec();
        if members.len() > 1 && !self.has_failed {
            let (left, right) = members.split_at(members.len() / 2);
            let (left, right) = (self.sort(left, order, wanted), self.sort(right, order, wanted));
            sorted = self.merge(&left, &right, order);
        }
        sorted.truncate(wanted);
        sorted
    }

    /// Batcher's odd-even merge, for any lengths (Knuth, volume 3, section 5.3.4).
    fn merge(&mut self, left: &[Wire], right: &[Wire], order: SortOrder) -> Vec<Wire> {
        match (left, right) {
            ([], all) | (all, []) => return all.to_vec(),
            (&[a], &[b]) => return self.in_order(a, b, order).to_vec(),
            _ => {}
        }
        let every_other =
            |wires: &[Wire], from: usize| wires.iter().copied().skip(from).step_by(2).collect::<Vec<_>>();
        let [evens, odds] =
            [0, 1].map(|from| self.merge(&every_other(left, from), &every_other(right, from), order));
        let pairs = odds.len().min(evens.len() - 1);
        let mut merged = vec![evens[0]];
        (0..pairs).for_each(|pair| merged.extend(self.in_order(odds[pair], evens[pair + 1], order)));
        merged.extend(odds[pairs..].iter().chain(&evens[pairs + 1..]));
        merged
    }

    fn in_order(&mut self, a: Wire, b: Wire, order: SortOrder) -> [Wire; 2] {
        let (high, low) = (self.max(a, b), self.min(a, b));
        if order == SortOrder::Descending { [high, low] } else { [low, high] }
    }

    /// `number` must not be negative where it counts dice.
    pub(super) fn modified(&mut self, group: &WireGroup, modifier: Modifier, number: Wire) -> WireGroup {
        let order = match modifier {
            Modifier::KeepHighest | Modifier::DropLowest => SortOrder::Descending,
            Modifier::KeepLowest | Modifier::DropHighest => SortOrder::Ascending,
            Modifier::Rethrow(..) | Modifier::RethrowAmong(_) | Modifier::Only(_) => {
                unreachable!("the dealer throws dice again, and the rules never do")
            }
            Modifier::RaiseTo | Modifier::LowerTo => {
                let bound = if modifier == Modifier::RaiseTo { Self::max } else { Self::min };
                let members = group.members.iter().map(|&member| bound(self, member, number)).collect();
                return WireGroup { members, ..*group };
            }
        };
        let number = self.clamp(number, Bounds::new(0, group.members.len() as i64));
        let taken = self.min(number, group.size);
        let is_kept = matches!(modifier, Modifier::KeepHighest | Modifier::KeepLowest);
        let size = if is_kept { taken } else { self.subtract(group.size, taken) };
        let size = self.clamp(size, Bounds::new(0, group.members.len() as i64));
        let members = self.sorted(group, order, self.bounds(size).high as usize);
        WireGroup { members, size, order: Some(order) }
    }

    pub(super) fn count_in(&mut self, group: &WireGroup, comparison: Relation, bound: Wire) -> Wire {
        let (sure, unsure) =
            group.members.split_at((self.bounds(group.size).low as usize).min(group.members.len()));
        let mut counts = vec![self.count(sure, comparison, bound)];
        for (index, &member) in (sure.len()..).zip(unsure) {
            let (is_present, passes) =
                (self.is_present(group, index), self.compare(comparison, member, bound));
            counts.push(self.min(is_present, passes));
        }
        self.sum(&counts)
    }

    /// The member with this rank, which is anything if there is none.
    pub(super) fn highest(&mut self, group: &WireGroup, rank: Wire) -> Wire {
        let mut found = None;
        let Bounds { low, high } = self.bounds(rank);
        let sorted =
            self.sorted(group, SortOrder::Descending, high.clamp(0, group.members.len() as i64) as usize);
        for (place, member) in (1..).zip(sorted).filter(|&(place, _)| place >= low) {
            let is_it = self.compare_constant(Relation::Equal, rank, place);
            found = Some(found.map_or(member, |found| self.select(is_it, member, found)));
        }
        found.unwrap_or_else(|| self.constant(0))
    }

    pub(super) fn beats(&mut self, ours: &WireGroup, theirs: &WireGroup) -> Wire {
        let (pairs, most) = (self.min(ours.size, theirs.size), ours.members.len().min(theirs.members.len()));
        let [ours, theirs] = [ours, theirs].map(|group| self.sorted(group, SortOrder::Descending, most));
        let members =
            ours.iter().zip(theirs).map(|(&ours, theirs)| self.compare(Relation::Greater, ours, theirs));
        let wins = WireGroup { members: members.collect(), size: pairs, order: None };
        self.summary(Aggregate::Sum, &wins)
    }

    /// `Min` and `Max` are anything for an empty group.
    pub(super) fn summary(&mut self, summary: Aggregate, group: &WireGroup) -> Wire {
        if group.members.is_empty() {
            return self.constant(0);
        }
        match summary {
            Aggregate::Size => group.size,
            Aggregate::Sum => {
                let members = self.padded(group, 0);
                self.sum(&members)
            }
            Aggregate::Min => self.sorted(group, SortOrder::Ascending, 1)[0],
            Aggregate::Max => self.sorted(group, SortOrder::Descending, 1)[0],
            Aggregate::Same | Aggregate::Distinct
                if self.is_full(group) && group.members.len() <= FEW_MEMBERS =>
            {
                self.by_pairs(summary, &group.members)
            }
            Aggregate::Same | Aggregate::Distinct | Aggregate::Run => self.by_neighbours(summary, group),
        }
    }

    fn by_pairs(&mut self, summary: Aggregate, members: &[Wire]) -> Wire {
        let repeats = |index: usize| self.count(&members[..index], Relation::Equal, members[index]);
        let repeats: Vec<Wire> = (0..members.len()).map(repeats).collect();
        let zero = self.constant(0);
        let beyond_the_first = match summary {
            Aggregate::Same => repeats.into_iter().fold(zero, |most, repeats| self.max(most, repeats)),
            _ => self.count(&repeats[1..], Relation::Equal, zero),
        };
        self.add_constant(beyond_the_first, 1)
    }

    /// Walks up the sorted members, with a count that goes on or starts again at each.
    fn by_neighbours(&mut self, summary: Aggregate, group: &WireGroup) -> Wire {
        let sorted = self.sorted(group, SortOrder::Descending, group.members.len());
        let (mut count, mut most) = (self.constant(1), self.is_present(group, 0));
        for (index, pair) in (1..).zip(sorted.windows(2)) {
            let (is_equal, more) =
                (self.compare(Relation::Equal, pair[0], pair[1]), self.add_constant(count, 1));
            count = match summary {
                Aggregate::Same => self.select_or(is_equal, more, 1),
                Aggregate::Distinct => self.select(is_equal, count, more),
                _ => {
                    let gap = self.subtract(pair[0], pair[1]);
                    let is_next = self.compare_constant(Relation::Equal, gap, 1);
                    let unless_equal = self.select_or(is_next, more, 1);
                    self.select(is_equal, count, unless_equal)
                }
            };
            let (is_present, raised) = (self.is_present(group, index), self.max(most, count));
            most = self.select(is_present, raised, most);
        }
        most
    }
}
