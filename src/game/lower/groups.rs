//! Groups that are put together from pieces. What is read from one becomes arithmetic on its pieces, which
//! the solver and the columns can take one at a time.

use super::lowering::Lowering;
use crate::game::mistake::{Checked, Mistake};
use crate::game::term::{Piece, Value};
use crate::model::{Aggregate, Aspect, Binary, Id, MAX_MEMBERS, Modifier, Node, Problem, Relation, Step};
use crate::sorting::gathered;

impl Lowering<'_> {
    pub(in crate::game) fn too_many_members(&self) -> Mistake {
        Mistake::too_many_members(&self.builder.bytes)
    }

    /// How many places to set aside for `number`, and the number, which faults if it passes them.
    pub(in crate::game) fn room(&mut self, number: Id, most: usize) -> (i64, Id) {
        let reach = self.reach(number);
        if reach.high <= most as i64 {
            return (reach.high.max(0), number);
        }

        let room = reach.low.max(0).saturating_add(Problem::GUESSED_MEMBERS).min(most as i64);
        let fits = self.builder.test(number, Relation::AtMost, room);
        let checked = self.builder.require(number, fits, Problem::TooManyMembers);
        self.guesses.insert(checked);
        (room, checked)
    }

    pub(in crate::game) fn pieces(&mut self, group: Id) -> Vec<Piece<Id>> {
        let (one, mut pieces) = (self.builder.constant(1), Vec::new());
        let nodes = &self.builder.graph.nodes;
        for &part in if let Node::Join(parts) = &nodes[group] { parts } else { std::slice::from_ref(&group) }
        {
            let (when, group) =
                if let Node::When(when, group) = nodes[part] { (when, group) } else { (one, part) };
            match (self.copies.get(&part), &nodes[group]) {
                (Some(&(value, times)), _) => pieces.push(Piece::Copies { value, times }),
                (_, Node::List(members)) => {
                    pieces.extend(members.iter().map(|&value| Piece::Copies { value, times: when }))
                }
                _ => pieces.push(Piece::Group { group, when }),
            }
        }
        self.builder.bulk += pieces.len();
        pieces
    }

    /// The pieces of a group that is more than a list or some dice.
    fn composite(&mut self, group: Id) -> Option<Vec<Piece<Id>>> {
        matches!(self.builder.graph.nodes[group], Node::Join(_) | Node::When(..)).then(|| self.pieces(group))
    }

    fn is_truth(&mut self, number: Id) -> bool {
        self.reach(number).is_within(0, 1)
    }

    pub(in crate::game) fn is_some(&mut self, times: Id) -> Id {
        if self.is_truth(times) { times } else { self.builder.test(times, Relation::Greater, 0) }
    }

    /// So many `times` where `condition` holds, and otherwise none.
    pub(in crate::game) fn provided(&mut self, condition: Id, times: Id) -> Id {
        match self.is_truth(times) && !self.builder.is(times, 0) {
            true => self.builder.add(Node::And(condition, times)),
            false => self.builder.guarded(condition, times, 0),
        }
    }

    pub(in crate::game) fn assemble(&mut self, pieces: Vec<Piece<Id>>) -> Id {
        let (mut parts, mut listed) = (Vec::new(), Vec::new());
        for piece in pieces {
            let (Piece::Copies { times: when, .. } | Piece::Group { when, .. }) = piece;
            let part = match (piece, self.builder.graph.constant(when)) {
                (_, Some(0)) => continue,
                (Piece::Copies { value, .. }, Some(1)) => {
                    listed.push(value);
                    continue;
                }
                (Piece::Copies { value, times }, _) => self.repeated(value, times),
                (Piece::Group { group, .. }, Some(_)) => group,
                (Piece::Group { group, when }, None) => self.builder.add(Node::When(when, group)),
            };
            if !listed.is_empty() {
                parts.push(self.builder.add(Node::List(std::mem::take(&mut listed))));
            }
            parts.push(part);
        }
        if !listed.is_empty() || parts.is_empty() {
            parts.push(self.builder.add(Node::List(listed)));
        }
        if let [only] = parts[..] { only } else { self.builder.add(Node::Join(parts)) }
    }

    /// No node repeats a value, so the copies are kept from a list. Most readers never need it.
    fn repeated(&mut self, value: Id, times: Id) -> Id {
        let (present, (room, kept)) = (self.is_some(times), self.room(times, 1000));
        let mut list = self.builder.add(Node::List(vec![value; room.max(1) as usize]));
        if present != times {
            list = self
                .builder
                .add(Node::Modified(list, Step { modifier: Modifier::KeepHighest, number: kept }));
        }
        let group = self.builder.add(Node::When(present, list));
        self.copies.insert(group, (value, times));
        group
    }

    pub(super) fn gather(&mut self, pieces: &[Piece<Value>]) -> Checked<Value> {
        let mut belows = Vec::new();
        for &(Piece::Copies { value, times: when } | Piece::Group { group: value, when }) in pieces {
            // The denominator of what is left out may be a fault.
            let present = self.scale(value).is_none().then(|| self.is_some(when.node));
            belows.push(present.map_or(value.below, |present| self.builder.guarded(present, value.below, 1)));
        }
        let ((below, factors), mut all) = (self.common(&belows)?, Vec::new());
        for (&piece, factor) in pieces.iter().zip(factors) {
            let (inner, condition) = match piece {
                Piece::Copies { value, times } => {
                    (vec![Piece::Copies { value: value.node, times: times.node }], None)
                }
                Piece::Group { group, when } => (self.pieces(group.node), Some(when.node)),
            };
            for piece in inner {
                let (Piece::Copies { times: when, .. } | Piece::Group { when, .. }) = piece;
                let when = condition.map_or(when, |condition| self.provided(condition, when));
                all.push(match piece {
                    Piece::Copies { value, .. } => Piece::Copies {
                        value: self.builder.binary(Binary::Multiply, value, factor),
                        times: when,
                    },
                    Piece::Group { group, .. } => {
                        Piece::Group { group: self.multiplied(group, factor)?, when }
                    }
                });
            }
            if all.len() > MAX_MEMBERS {
                return Err(self.too_many_members());
            }
        }
        Ok(Value { node: self.assemble(all), below })
    }

    fn multiplied(&mut self, group: Id, factor: Id) -> Checked<Id> {
        if self.builder.is(factor, 1) {
            return Ok(group);
        }
        let known = self.builder.graph.constant(factor).zip(self.reach(group).values(MAX_MEMBERS));
        let table = known.and_then(|(factor, all)| {
            all.into_iter()
                .map(|it| Some((it, it.checked_mul(factor)?)))
                .collect::<Option<Vec<_>>>()
                .map(gathered)
        });
        let table = table.ok_or_else(|| Mistake::new(&self.builder.bytes, "error-fractions-beside-dice"))?;
        let table = self.builder.table(table);
        Ok(self.builder.add(Node::Mapped(group, table)))
    }

    pub(super) fn range(&mut self, low: Id, high: Id) -> Checked<Id> {
        let rise = self.builder.binary(Binary::Subtract, high, low);
        let length = self.builder.by(Binary::Add, rise, 1);
        if self.builder.graph.constant(length).is_some_and(|length| length > MAX_MEMBERS as i64) {
            return Err(self.too_many_members());
        }
        let (room, length) = self.room(length, MAX_MEMBERS);
        let member = |step| Piece::Copies {
            value: self.builder.by(Binary::Add, low, step),
            times: self.builder.test(length, Relation::Greater, step),
        };
        // Even a range that is always empty has the faults of its ends.
        let pieces = (0..room.max(1)).map(member).collect();
        Ok(self.assemble(pieces))
    }

    pub(super) fn without(&mut self, group: Value, unwanted: Value) -> Checked<Value> {
        let (below, factors) = self.common(&[group.below, unwanted.below])?;
        let one = self.builder.constant(1);
        let (one, mut sides) = (self.whole(one), Vec::new());
        for (side, factor) in [group, unwanted].into_iter().zip(factors) {
            // An empty list over the common denominator brings the side to it.
            let none = Value { node: self.builder.add(Node::List(Vec::new())), below };
            let pieces = [side, none].map(|group| Piece::Group { group, when: one });
            sides.push(if self.builder.is(factor, 1) { side.node } else { self.gather(&pieces)?.node });
        }
        let Some(kinds) = self.kinds(sides[0]) else {
            return Ok(Value { node: self.builder.add(Node::Without(sides[0], sides[1])), below });
        };
        let left = |(value, times)| {
            let gone = self.count(sides[1], Relation::Equal, value);
            let left = self.builder.binary(Binary::Subtract, times, gone);
            Piece::Copies { value, times: self.builder.by(Binary::Max, left, 0) }
        };
        let pieces = kinds.into_iter().map(left).collect();
        Ok(Value { node: self.assemble(pieces), below })
    }

    /// Distinct constants, and how many times the group has each, if it is best seen so. That keeps its
    /// order, unless it comes from a bag, which has none.
    fn kinds(&mut self, group: Id) -> Option<Vec<(Id, Id)>> {
        let (pieces, mut seen) = (self.pieces(group), foldhash::HashSet::default());
        let kind = |piece: &Piece<Id>| match *piece {
            Piece::Copies { value, times } => {
                seen.insert(self.builder.graph.constant(value)?).then_some((value, times))
            }
            Piece::Group { .. } => None,
        };
        if let Some(kinds) = pieces.iter().map(kind).collect() {
            return Some(kinds);
        }
        let is_bag =
            pieces.iter().any(|piece| matches!(*piece, Piece::Copies { times, .. } if !self.is_truth(times)));
        let values = self.reach(group).values(256).filter(|_| is_bag)?;
        let counted = |value| {
            let value = self.builder.constant(value);
            (value, self.count(group, Relation::Equal, value))
        };
        Some(values.into_iter().map(counted).collect())
    }

    pub(in crate::game) fn total(&mut self, mut parts: Vec<Id>) -> Id {
        parts.retain(|&part| !self.builder.is(part, 0));
        if let [only] = parts[..] {
            return only;
        }
        let list = self.builder.add(Node::List(parts));
        self.builder.add(Node::Aggregate(Aggregate::Sum, list))
    }

    /// The sum of what `each` makes of every member, and `all` of every group among the pieces.
    fn added(
        &mut self,
        pieces: Vec<Piece<Id>>,
        each: &dyn Fn(&mut Self, Id) -> Id,
        all: &dyn Fn(&mut Self, Id) -> Id,
    ) -> Id {
        let part = |piece| match piece {
            Piece::Copies { value, times } => {
                let (each, present) = (each(self, value), self.is_some(times));
                if self.builder.is(each, 0) {
                    return each;
                } else if present == times {
                    return self.provided(present, each);
                }
                let product = self.builder.binary(Binary::Multiply, each, times);
                if self.builder.graph.constant(each).is_some() {
                    product
                } else {
                    self.builder.guarded(present, product, 0)
                }
            }
            Piece::Group { group, when } => {
                let all = all(self, group);
                self.builder.guarded(when, all, 0)
            }
        };
        let parts = pieces.into_iter().map(part).collect();
        self.total(parts)
    }

    pub(in crate::game) fn count(&mut self, group: Id, test: Relation, bound: Id) -> Id {
        let Some(pieces) = self.composite(group) else {
            return self.builder.add(Node::Count(group, test, bound));
        };
        let each = |this: &mut Self, value| this.builder.binary(Binary::Compare(test), value, bound);
        self.added(pieces, &each, &|this, group| this.builder.add(Node::Count(group, test, bound)))
    }

    /// It passes over the faults of members, which it does not need.
    pub(in crate::game) fn size(&mut self, group: Id) -> Id {
        let pieces = self.pieces(group);
        self.added(pieces, &|this, _| this.builder.constant(1), &|this, group| {
            let sizes = this.sizes(group);
            let graph = &this.builder.graph;
            let node = match (sizes.only(), &graph.nodes[group]) {
                (Some(size), _) if this.is_sound(group) => Node::Constant(size),
                (_, &Node::Modified(inner, Step { modifier: Modifier::Only(test), number })) => {
                    Node::Count(inner, test, number)
                }
                _ => Node::Aggregate(Aggregate::Size, group),
            };
            this.builder.add(node)
        })
    }

    /// Whether a group is dice of a constant count, whose size can be no fault.
    fn is_sound(&self, mut group: Id) -> bool {
        let graph = &self.builder.graph;
        loop {
            group = match graph.nodes[group] {
                Node::Modified(inner, step) if graph.constant(step.number).is_some_and(|it| it >= 0) => inner,
                Node::Mapped(inner, _) => inner,
                Node::Dice(pool, _) => return graph.constant(graph.pools[pool].count).is_some(),
                _ => return false,
            }
        }
    }

    pub(super) fn summary(&mut self, summary: Aggregate, group: Id) -> Id {
        let best = if summary == Aggregate::Min { Binary::Min } else { Binary::Max };
        let is_list = matches!(&self.builder.graph.nodes[group], Node::List(members) if !members.is_empty());
        let group = match (summary, self.composite(group)) {
            (Aggregate::Min | Aggregate::Max, pieces) if is_list || pieces.is_some() => {
                return self.best(summary, best, group);
            }
            (_, None) => group,
            (Aggregate::Size, _) => return self.size(group),
            (Aggregate::Sum, Some(pieces)) => {
                let all = |this: &mut Self, group| this.builder.add(Node::Aggregate(summary, group));
                return self.added(pieces, &|_, value| value, &all);
            }
            (Aggregate::Same | Aggregate::Distinct | Aggregate::Run | Aggregate::Min | Aggregate::Max, _) => {
                let Some(mut kinds) = self.kinds(group) else {
                    return self.builder.add(Node::Aggregate(summary, group));
                };
                if summary == Aggregate::Same {
                    let counts = kinds.into_iter().map(|(_, times)| times);
                    return counts
                        .reduce(|most, times| self.builder.binary(best, most, times))
                        .unwrap_or_else(|| self.builder.constant(0));
                }
                kinds.iter_mut().for_each(|(_, times)| *times = self.is_some(*times));
                if summary == Aggregate::Distinct {
                    return self.total(kinds.into_iter().map(|(_, present)| present).collect());
                }
                self.assemble(
                    kinds.into_iter().map(|(value, times)| Piece::Copies { value, times }).collect(),
                )
            }
        };
        self.builder.add(Node::Aggregate(summary, group))
    }

    /// The least or the greatest.
    fn best(&mut self, summary: Aggregate, operator: Binary, group: Id) -> Id {
        let mut candidates = Vec::new();
        for piece in self.pieces(group) {
            candidates.push(match piece {
                Piece::Copies { value, times } if self.builder.is(times, 1) => (times, value),
                Piece::Copies { value, times } => (self.is_some(times), value),
                Piece::Group { group, when } => {
                    let size = self.size(group);
                    let is_some = self.builder.test(size, Relation::Greater, 0);
                    (
                        self.builder.add(Node::And(when, is_some)),
                        self.builder.add(Node::Aggregate(summary, group)),
                    )
                }
            });
        }
        // One that is always there leads, or else a number that any member equals or beats.
        let mut has_any = None;
        let lead = match candidates.iter().position(|&(present, _)| self.builder.is(present, 1)) {
            Some(sure) => candidates.remove(sure).1,
            None => {
                let reach = self.reach(group);
                let worst =
                    self.builder.constant(if operator == Binary::Min { reach.high } else { reach.low });
                let any = candidates
                    .iter()
                    .map(|&(present, _)| present)
                    .reduce(|a, b| self.builder.add(Node::Or(a, b)));
                has_any = Some(any.unwrap_or_else(|| self.builder.constant(0)));
                worst
            }
        };
        let best = candidates.into_iter().fold(lead, |best, (present, value)| {
            let better = self.builder.binary(operator, best, value);
            self.builder.add(Node::If(present, better, best))
        });
        // This comes last, so that the solver can take each candidate in without waiting for the others.
        has_any.map_or(best, |any| self.builder.require(best, any, Problem::NoDice))
    }

    /// Each member that a group can have, and the condition that it has.
    pub(in crate::game) fn one_by_one(&mut self, group: Id) -> Vec<(Id, Id)> {
        let size = self.size(group);
        let ((room, size), fewest) = (self.room(size, MAX_MEMBERS), self.sizes(group).low);
        let member = |at| {
            let place = self.builder.constant(at);
            let is_sure = at <= fewest && at > 1;
            let present = if is_sure {
                self.builder.constant(1)
            } else {
                self.builder.test(size, Relation::AtLeast, at)
            };
            (self.member(group, place), present)
        };
        (1..=room).map(member).collect()
    }

    /// The member at `place`, from 1.
    pub(in crate::game) fn member(&mut self, group: Id, place: Id) -> Id {
        let graph = &self.builder.graph;
        let index = graph.constant(place).and_then(|place| usize::try_from(place).ok()?.checked_sub(1));
        let node = match (&graph.nodes[group], index) {
            (Node::List(members), Some(index)) if index < members.len() => return members[index],
            (&Node::Dice(pool, _), Some(index)) if graph.pools[pool].faces.is_some() => {
                Node::Member(group, index)
            }
            (&Node::Dice(pool, Aspect::Attribute(0)), Some(index)) if graph.pools[pool].steps.is_empty() => {
                match graph.constant(graph.pools[pool].count).map(|count| count as usize) {
                    Some(1) if index == 0 => Node::Aggregate(Aggregate::Sum, group),
                    Some(count) if index < count => Node::Member(group, index),
                    _ => Node::Index(group, place),
                }
            }
            (Node::List(members), None) => {
                let entries =
                    (1..).zip(members).map(|(place, &member)| Some((place, graph.constant(member)?)));
                let (length, entries) = (members.len() as i64, entries.collect::<Option<Vec<_>>>());
                match entries.filter(|_| self.reach(place).is_within(1, length)) {
                    Some(entries) => return self.translated(place, gathered(entries)),
                    None => Node::Index(group, place),
                }
            }
            _ => Node::Index(group, place),
        };
        self.builder.add(node)
    }

    /// How many of a group stand in this relation to a number, whatever their denominators.
    pub(super) fn count_against(&mut self, group: Value, test: Relation, bound: Value) -> Id {
        let (bound, is_exact) = self.threshold(group.below, test, bound);
        let count = self.count(group.node, test, bound);
        let otherwise = match test {
            _ if self.builder.is(is_exact, 1) => return count,
            Relation::Equal => self.builder.constant(0),
            Relation::Unequal => self.size(group.node),
            _ => return count,
        };
        self.builder.add(Node::If(is_exact, count, otherwise))
    }

    /// A value that repeats an earlier one adds nothing.
    pub(super) fn count_among(&mut self, group: Value, values: &[Value]) -> Checked<Id> {
        let ((numerators, _), zero) = (self.aligned(values)?, self.builder.constant(0));
        Ok(values.iter().enumerate().fold(zero, |total, (at, &value)| {
            let earlier = self.builder.add(Node::List(numerators[..at].to_vec()));
            let repeats = self.builder.add(Node::Count(earlier, Relation::Equal, numerators[at]));
            let is_new = self.builder.test(repeats, Relation::Equal, 0);
            let equal = self.count_against(group, Relation::Equal, value);
            let added = self.builder.add(Node::If(is_new, equal, zero));
            self.builder.binary(Binary::Add, total, added)
        }))
    }
}
