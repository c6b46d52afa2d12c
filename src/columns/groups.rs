//! Groups of values in a circuit. Sorting is a fixed network of `min` and `max`.

use super::circuit::{Circuit, Wire};
use super::column::{Bounds, Width};
use crate::model::{Aggregate, Modifier, Relation};

/// Up to this many members, comparing every pair costs less than sorting.
const FEW_MEMBERS: usize = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SortOrder {
    Descending,
    Ascending,
}

/// In each lane, the group is `size` of its `members`. The rest hold anything within bounds.
#[derive(Clone, Debug)]
pub(super) struct WireGroup {
    pub(super) members: Vec<Wire>,
    pub(super) size: Wire,
    /// A flag for each member that says whether it is there. `None` if the first ones are.
    present: Option<Vec<Wire>>,
    /// A group that is sorted either way stands for an ascending one, and has no gaps.
    order: Option<SortOrder>,
}

impl WireGroup {
    /// The first `size` of `members`.
    pub(super) fn first(members: Vec<Wire>, size: Wire) -> Self {
        Self { members, size, present: None, order: None }
    }
}

impl Circuit {
    fn is_present(&mut self, group: &WireGroup, member: usize) -> Wire {
        match &group.present {
            Some(present) => present[member],
            None => self.compare_constant(Relation::Greater, group.size, member as i64),
        }
    }

    /// The members in the group's true order, each with the flag that says whether it is there.
    pub(super) fn flagged(&mut self, group: &WireGroup) -> Vec<(Wire, Wire)> {
        let flagged =
            group.members.iter().enumerate().map(|(index, &member)| (member, self.is_present(group, index)));
        if group.order == Some(SortOrder::Descending) { flagged.rev().collect() } else { flagged.collect() }
    }

    /// The group of those members whose flag is 1.
    pub(super) fn gathered(&mut self, mut flagged: Vec<(Wire, Wire)>) -> WireGroup {
        flagged.retain(|&(_, flag)| self.fixed(flag) != Some(0));
        let (members, present): (Vec<Wire>, Vec<Wire>) = flagged.into_iter().unzip();
        let group = WireGroup::first(members, self.sum(&present));
        WireGroup { present: (!self.is_full(&group)).then_some(present), ..group }
    }

    /// `each` gives what a member becomes, and whether it stays.
    pub(super) fn mapped(
        &mut self,
        group: &WireGroup,
        each: &dyn Fn(&mut Self, Wire) -> (Wire, Wire),
    ) -> WireGroup {
        let mut flagged = self.flagged(group);
        for (member, is_present) in &mut flagged {
            let (value, stays) = each(self, *member);
            (*member, *is_present) = (value, self.min(*is_present, stays));
        }
        self.gathered(flagged)
    }

    pub(super) fn when(&mut self, flag: Wire, group: &WireGroup) -> WireGroup {
        let present =
            group.present.as_ref().map(|present| present.iter().map(|&is| self.min(is, flag)).collect());
        WireGroup { size: self.select_or(flag, group.size, 0), present, ..group.clone() }
    }

    pub(super) fn without(&mut self, group: &WireGroup, unwanted: &WireGroup) -> WireGroup {
        let mut flagged = self.flagged(group);
        for (unwanted, mut is_sought) in self.flagged(unwanted) {
            for (member, is_present) in flagged.iter_mut().take(if self.has_failed { 0 } else { usize::MAX })
            {
                let (is_equal, both) =
                    (self.compare(Relation::Equal, *member, unwanted), self.min(*is_present, is_sought));
                let goes = self.min(is_equal, both);
                [*is_present, is_sought] =
                    [*is_present, is_sought].map(|flag| self.compare(Relation::Greater, flag, goes));
            }
        }
        self.gathered(flagged)
    }

    /// The member at a place from 1, which is anything if there is none.
    pub(super) fn index(&mut self, group: &WireGroup, place: Wire) -> Wire {
        let constants: Option<Vec<i64>> = group.members.iter().map(|&member| self.fixed(member)).collect();
        if let (Some(list @ [_, ..]), None, None) = (constants.as_deref(), &group.present, group.order) {
            let place = self.clamp(place, Bounds::new(1, list.len() as i64));
            return self.tabulate(place, &|place| list[place as usize - 1]);
        }
        // It is the last member that has fewer than `place` before it.
        let (mut found, mut before) = (None, self.constant(0));
        let is_row = group.present.is_none() && group.order != Some(SortOrder::Descending);
        for (member, is_present) in self.flagged(group) {
            let is_reached = self.compare(Relation::Greater, place, before);
            found = Some(found.map_or(member, |found| self.select(is_reached, member, found)));
            before = if is_row { self.add_constant(before, 1) } else { self.add(before, is_present) };
        }
        found.unwrap_or_else(|| self.constant(0))
    }

    /// As many members as there can be, in the group's true order and with no gaps.
    pub(super) fn in_a_row(&mut self, group: &WireGroup) -> Vec<Wire> {
        let most = self.bounds(group.size).high as usize;
        match (&group.present, group.order) {
            (None, None) => group.members[..most].to_vec(),
            (None, Some(_)) => self.sorted(group, SortOrder::Ascending, most),
            (Some(_), _) => {
                let member = |place| {
                    let place = self.constant(place);
                    if self.has_failed { place } else { self.index(group, place) }
                };
                (1..=most as i64).map(member).collect()
            }
        }
    }

    fn is_full(&self, group: &WireGroup) -> bool {
        self.bounds(group.size).low >= group.members.len() as i64
    }

    /// Whether one instruction can add up the group, although its size varies.
    fn is_row_of_bytes(&self, group: &WireGroup) -> bool {
        group.present.is_none()
            && !self.is_full(group)
            && self.joint_bounds(&group.members).width() == Width::I8
    }

    /// The members, with `filler` for those that are absent.
    pub(super) fn padded(&mut self, group: &WireGroup, filler: i64) -> Vec<Wire> {
        let pad = |(index, &member): (usize, &Wire)| {
            let is_present = self.is_present(group, index);
            self.select_or(is_present, member, filler)
        };
        group.members.iter().enumerate().map(pad).collect()
    }

    /// The first `wanted` members in this order. Absent ones come last.
    fn sorted(&mut self, group: &WireGroup, order: SortOrder, wanted: usize) -> Vec<Wire> {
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

    pub(super) fn is_negative_keep(&mut self, modifier: Modifier, number: Wire) -> Wire {
        if modifier.keeps_or_drops() {
            self.compare_constant(Relation::Less, number, 0)
        } else {
            self.constant(0)
        }
    }

    /// `number` must not be negative where it counts dice.
    pub(super) fn modified(&mut self, group: &WireGroup, modifier: Modifier, number: Wire) -> WireGroup {
        let order = match modifier {
            Modifier::KeepHighest | Modifier::DropLowest => SortOrder::Descending,
            Modifier::KeepLowest | Modifier::DropHighest => SortOrder::Ascending,
            Modifier::Rethrow(..) | Modifier::RethrowAmong(_) => {
                unreachable!("the dealer throws dice again, and the rules never do")
            }
            Modifier::Only(test) => {
                return self
                    .mapped(group, &|circuit, member| (member, circuit.compare(test, member, number)));
            }
            Modifier::RaiseTo | Modifier::LowerTo => {
                let bound = if modifier == Modifier::RaiseTo { Self::max } else { Self::min };
                let members = group.members.iter().map(|&member| bound(self, member, number)).collect();
                return WireGroup { members, ..group.clone() };
            }
        };
        let number = self.clamp(number, Bounds::new(0, group.members.len() as i64));
        let taken = self.min(number, group.size);
        let is_kept = matches!(modifier, Modifier::KeepHighest | Modifier::KeepLowest);
        let size = if is_kept { taken } else { self.subtract(group.size, taken) };
        let size = self.clamp(size, Bounds::new(0, group.members.len() as i64));
        let members = self.sorted(group, order, self.bounds(size).high as usize);
        WireGroup { order: Some(order), ..WireGroup::first(members, size) }
    }

    pub(super) fn count_in(&mut self, group: &WireGroup, comparison: Relation, bound: Wire) -> Wire {
        if self.is_row_of_bytes(group) && self.bounds(bound).width() == Width::I8 {
            return self.count_of_first(group.size, &group.members, comparison, bound);
        }
        let sure = if group.present.is_some() { 0 } else { self.bounds(group.size).low as usize };
        let (sure, unsure) = group.members.split_at(sure.min(group.members.len()));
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
        let wins = WireGroup::first(members.collect(), pairs);
        self.aggregate(Aggregate::Sum, &wins).0
    }

    /// The value, and the flag of a fault.
    pub(super) fn aggregate(&mut self, aggregate: Aggregate, group: &WireGroup) -> (Wire, Wire) {
        let value = match aggregate {
            _ if group.members.is_empty() => self.constant(0),
            Aggregate::Size => group.size,
            Aggregate::Sum if self.is_row_of_bytes(group) => self.sum_of_first(group.size, &group.members),
            Aggregate::Sum => {
                let members = self.padded(group, 0);
                return self.checked_sum(&members);
            }
            Aggregate::Min => self.sorted(group, SortOrder::Ascending, 1)[0],
            Aggregate::Max => self.sorted(group, SortOrder::Descending, 1)[0],
            Aggregate::Same | Aggregate::Distinct
                if self.is_full(group) && group.members.len() <= FEW_MEMBERS =>
            {
                self.by_pairs(aggregate, &group.members)
            }
            Aggregate::Same | Aggregate::Distinct | Aggregate::Run => self.by_neighbours(aggregate, group),
        };
        let needs_one = matches!(aggregate, Aggregate::Min | Aggregate::Max);
        (
            value,
            if needs_one { self.compare_constant(Relation::Equal, group.size, 0) } else { self.constant(0) },
        )
    }

    fn by_pairs(&mut self, aggregate: Aggregate, members: &[Wire]) -> Wire {
        let repeats = |index: usize| self.count(&members[..index], Relation::Equal, members[index]);
        let repeats: Vec<Wire> = (0..members.len()).map(repeats).collect();
        let zero = self.constant(0);
        let beyond_the_first = match aggregate {
            Aggregate::Same => repeats.into_iter().fold(zero, |most, repeats| self.max(most, repeats)),
            _ => self.count(&repeats[1..], Relation::Equal, zero),
        };
        self.add_constant(beyond_the_first, 1)
    }

    /// Walks up the sorted members, with a count that goes on or starts again at each.
    fn by_neighbours(&mut self, aggregate: Aggregate, group: &WireGroup) -> Wire {
        let sorted = self.sorted(group, SortOrder::Descending, group.members.len());
        let (mut count, mut most) =
            (self.constant(1), self.compare_constant(Relation::Greater, group.size, 0));
        for (index, pair) in (1..).zip(sorted.windows(2)) {
            let (is_equal, more) =
                (self.compare(Relation::Equal, pair[0], pair[1]), self.add_constant(count, 1));
            count = match aggregate {
                Aggregate::Same => self.select_or(is_equal, more, 1),
                Aggregate::Distinct => self.select(is_equal, count, more),
                _ => {
                    let gap = self.subtract(pair[0], pair[1]);
                    let is_next = self.compare_constant(Relation::Equal, gap, 1);
                    let unless_equal = self.select_or(is_next, more, 1);
                    self.select(is_equal, count, unless_equal)
                }
            };
            let (is_present, raised) =
                (self.compare_constant(Relation::Greater, group.size, index), self.max(most, count));
            most = self.select(is_present, raised, most);
        }
        most
    }
}
