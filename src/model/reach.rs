//! What each node can be, faults apart. It may be said to reach more than it does, but never less.

use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::graph::Graph;
use super::node::{Aggregate, Aspect, Binary, Id, MAX_MEMBERS, Modifier, Node, Relation, Rethrow, Unary};
use super::pool::{MAX_DICE, Pool};

/// Past these many pairs of values in one operation, and in all, only bounds are kept.
const MOST_PAIRS: usize = 4096;
const MOST_WORK: usize = 20_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Reach {
    pub(crate) low: i64,
    pub(crate) high: i64,
    /// Ascending, if it is known which numbers between the two it takes.
    listed: Option<Rc<[i64]>>,
}

impl Reach {
    pub(crate) const ANY: Self = Self::between(i64::MIN, i64::MAX);

    pub(crate) const fn between(low: i64, high: i64) -> Self {
        Self { low, high: if high < low { low } else { high }, listed: None }
    }

    pub(crate) fn among(values: impl IntoIterator<Item = i64>) -> Self {
        let mut values = Vec::from_iter(values);
        values.sort_unstable();
        values.dedup();
        let [low, high] = [values.first(), values.last()].map(|end| end.copied().unwrap_or(0));
        Self { low, high, listed: (values.len() <= MAX_MEMBERS).then(|| values.into()) }
    }

    /// Each value, if there are at most `most`.
    pub(crate) fn values(&self, most: usize) -> Option<Vec<i64>> {
        match &self.listed {
            Some(listed) => (listed.len() <= most).then(|| listed.to_vec()),
            None => (self.high.abs_diff(self.low) < most as u64).then(|| (self.low..=self.high).collect()),
        }
    }

    pub(crate) fn only(&self) -> Option<i64> {
        self.values(1)?.pop()
    }

    pub(crate) fn is_within(&self, low: i64, high: i64) -> bool {
        low <= self.low && self.high <= high
    }

    fn len(&self) -> usize {
        let between =
            || usize::try_from(self.high.abs_diff(self.low)).unwrap_or(usize::MAX).saturating_add(1);
        self.listed.as_ref().map_or_else(between, |listed| listed.len())
    }

    pub(crate) fn union(all: &[&Self]) -> Self {
        let all = || all.iter().filter(|reach| reach.len() > 0);
        if all().fold(0, |sum, reach| reach.len().saturating_add(sum)) <= 4 * MAX_MEMBERS {
            return Self::among(all().flat_map(|reach| reach.values(usize::MAX).unwrap_or_default()));
        }
        let (low, high) = (all().map(|reach| reach.low).min(), all().map(|reach| reach.high).max());
        Self::between(low.unwrap_or(0), high.unwrap_or(0))
    }

    pub(crate) fn covers(&self, other: &Self) -> bool {
        match &self.listed {
            Some(listed) => other
                .values(listed.len())
                .is_some_and(|all| all.iter().all(|value| listed.binary_search(value).is_ok())),
            None => other.len() == 0 || other.is_within(self.low, self.high),
        }
    }

    fn bounds(operator: Binary, a: &Self, b: &Self) -> Self {
        let corners = |join: fn(i64, i64) -> i64| {
            let all = [join(a.low, b.low), join(a.low, b.high), join(a.high, b.low), join(a.high, b.high)];
            Self::between(all.into_iter().fold(i64::MAX, i64::min), all.into_iter().fold(i64::MIN, i64::max))
        };
        match operator {
            Binary::Add => corners(i64::saturating_add),
            Binary::Subtract => corners(i64::saturating_sub),
            Binary::Multiply => corners(i64::saturating_mul),
            Binary::Min => corners(i64::min),
            Binary::Max => corners(i64::max),
            Binary::Divide if b.low >= 0 => Self::bounds(Binary::Max, b, &Self::between(1, 1)).dividing(a),
            Binary::Remainder => Self::between(0, b.low.saturating_abs().max(b.high.saturating_abs()) - 1),
            Binary::Power if a.low >= 0 => {
                Self::between(a.low.min(1), a.high.max(1).saturating_pow(b.high.clamp(0, 64) as u32))
            }
            Binary::Divide | Binary::Power => Self::ANY,
            Binary::Compare(test) if a.high < b.low || b.high < a.low => {
                Self::among([test.holds(a.low, b.low).into()])
            }
            Binary::Compare(Relation::Equal | Relation::Unequal) => Self::between(0, 1),
            Binary::Compare(test) => {
                Self::among([test.holds(a.low, b.high).into(), test.holds(a.high, b.low).into()])
            }
            Binary::Require(_) => a.clone(),
        }
    }

    fn dividing(&self, a: &Self) -> Self {
        let [lows, highs] = [a.low, a.high].map(|end| [end.div_euclid(self.low), end.div_euclid(self.high)]);
        Self::between(lows[0].min(lows[1]), highs[0].max(highs[1]))
    }
}

/// A node's values, or its members' and its sizes.
type Reached = (Reach, Reach);

#[derive(Default)]
pub(crate) struct Surveyor {
    states: Vec<Reach>,
    known: HashMap<Id, Reached>,
    pub(crate) work: usize,
}

impl Surveyor {
    /// One that keeps only bounds, which is far quicker.
    pub(crate) fn of_ends() -> Self {
        Self { work: MOST_WORK + 1, ..Self::default() }
    }

    pub(crate) fn suppose_group(&mut self, id: Id, reached: Reached) {
        self.known.insert(id, reached);
    }

    pub(crate) fn assume(&mut self, states: Vec<Reach>) {
        self.states = states;
        self.known = HashMap::default();
    }

    pub(crate) fn suppose(&mut self, id: Id, reach: Reach) {
        self.known.insert(id, (reach, Reach::between(1, 1)));
    }

    pub(crate) fn of(&mut self, graph: &Graph, id: Id) -> Reached {
        // A graph may be too deep for recursion.
        let (mut waiting, mut needed) = (vec![id], HashSet::default());
        while let Some(id) = waiting.pop() {
            if !self.known.contains_key(&id) && needed.insert(id) {
                waiting.extend(graph.nodes[id].operands());
                if let Node::Dice(pool, _) = graph.nodes[id] {
                    waiting.extend(graph.pools[pool].operands());
                }
            }
        }
        let mut needed = Vec::from_iter(needed);
        needed.sort_unstable();
        for id in needed {
            let (mut values, sizes) = self.node(graph, id);
            self.work += 20 + values.listed.as_ref().map_or(0, |listed| listed.len());
            if self.work > MOST_WORK && values.len() > 2 {
                values.listed = None;
            }
            self.known.insert(id, (values, sizes));
        }
        self.known[&id].clone()
    }

    fn binary(&mut self, operator: Binary, a: &Reach, b: &Reach) -> Reach {
        let pairs = a.len().max(1).saturating_mul(b.len().max(1));
        if pairs > MOST_PAIRS || (self.work > MOST_WORK && pairs > 4) {
            return Reach::bounds(operator, a, b);
        }
        self.work += pairs;
        let [ours, theirs] = [a, b].map(|side| side.values(MOST_PAIRS).unwrap_or_default());
        Reach::among(ours.iter().flat_map(|&a| theirs.iter().filter_map(move |&b| operator.apply(a, b).ok())))
    }

    fn sum(&mut self, parts: Vec<Reach>) -> Reach {
        parts.iter().fold(Reach::between(0, 0), |sum, part| self.binary(Binary::Add, &sum, part))
    }

    fn node(&mut self, graph: &Graph, id: Id) -> Reached {
        let (operands, sizes): (Vec<Reach>, Vec<Reach>) =
            graph.nodes[id].operands().iter().map(|operand| self.known[operand].clone()).unzip();
        let (zero, one) = (Reach::between(0, 0), Reach::between(1, 1));
        let all = || Reach::union(&Vec::from_iter(&operands));
        let up_to = |size: &Reach| Reach::between(0, size.high);
        let either = |condition: &Reach, a: &Reach, b: &Reach| match condition.only() {
            Some(0) => b.clone(),
            Some(_) => a.clone(),
            None => Reach::union(&[a, b]),
        };
        let entries = |table: usize| match operands[0].values(MOST_PAIRS) {
            Some(keys) => Reach::among(keys.iter().filter_map(|key| graph.lookups[table].get(key)).copied()),
            None => Reach::among(graph.lookups[table].values().copied()),
        };
        let values = match graph.nodes[id] {
            Node::Constant(value) => Reach::between(value, value),
            Node::State(variable) => self.states.get(variable).cloned().unwrap_or(Reach::ANY),
            Node::Unary(Unary::Not, _) => self.binary(Binary::Subtract, &one, &operands[0]),
            Node::Unary(Unary::Abs, _) => match operands[0].values(MOST_PAIRS) {
                Some(values) => Reach::among(values.into_iter().map(i64::saturating_abs)),
                None => Reach::between(0, operands[0].low.saturating_abs().max(operands[0].high)),
            },
            Node::Binary(operator, ..) => self.binary(operator, &operands[0], &operands[1]),
            Node::And(..) => either(&operands[0], &operands[1], &zero),
            Node::Or(..) => either(&operands[0], &one, &operands[1]),
            Node::If(..) => either(&operands[0], &operands[1], &operands[2]),
            Node::Lookup(table, _) => entries(table),
            Node::HasKey(..) => Reach::between(0, 1),
            Node::Aggregate(Aggregate::Size, _) => sizes[0].clone(),
            Node::Aggregate(Aggregate::Sum, group) => match &graph.nodes[group] {
                Node::List(members) => {
                    self.sum(members.iter().map(|member| self.known[member].0.clone()).collect())
                }
                _ => match sizes[0].only() {
                    Some(size @ 0..=8) => self.sum(vec![operands[0].clone(); size as usize]),
                    _ => Reach::bounds(Binary::Multiply, &operands[0], &sizes[0]),
                },
            },
            Node::Unary(Unary::Limit(_), _)
            | Node::Member(..)
            | Node::Index(..)
            | Node::Highest(..)
            | Node::Aggregate(Aggregate::Min | Aggregate::Max, _) => operands[0].clone(),
            Node::Aggregate(Aggregate::Same | Aggregate::Distinct | Aggregate::Run, _)
            | Node::Count(..)
            | Node::Beats(..) => up_to(&sizes[0]),

            Node::Dice(pool, aspect) => return self.dice(&graph.pools[pool], aspect),
            Node::List(ref members) => return (all(), Reach::among([members.len() as i64])),
            Node::Modified(_, step) => {
                return self.modified((operands[0].clone(), sizes[0].clone()), step.modifier, &operands[1]);
            }
            Node::Join(_) => return (all(), self.sum(sizes)),
            Node::Without(..) => {
                return (
                    operands[0].clone(),
                    Reach::between((sizes[0].low - sizes[1].high).max(0), sizes[0].high),
                );
            }
            Node::When(..) => return (operands[1].clone(), either(&operands[0], &sizes[1], &zero)),
            Node::Mapped(_, table) => {
                let keys = operands[0].values(MAX_MEMBERS);
                let keeps_all =
                    keys.is_some_and(|keys| keys.iter().all(|key| graph.lookups[table].contains_key(key)));
                return (entries(table), if keeps_all { sizes[0].clone() } else { up_to(&sizes[0]) });
            }
        };
        (values, one)
    }

    fn dice(&mut self, pool: &Pool, aspect: Aspect) -> Reached {
        if let Some(range) = pool.chosen {
            let (values, sizes) = self.known[&range].clone();
            return (
                values,
                if pool.count == range { Reach::between(0, sizes.high) } else { Reach::between(1, 1) },
            );
        }
        let sides = self.known[&pool.sides].0.high.max(1);
        let faces = match &pool.faces {
            Some(_) if sides <= MAX_MEMBERS as i64 => {
                Reach::among((0..sides).map(|face| pool.value(aspect, face)))
            }
            Some(_) => Reach::ANY,
            None if pool.listed.is_empty() => {
                Reach::between(pool.lowest, pool.lowest.saturating_add(sides - 1))
            }
            None => Reach::among(pool.listed.iter().copied()),
        };
        let count = &self.known[&pool.count].0;
        // A count that may be anything is not taken for one that reaches the limit.
        let is_known = count.is_within(0, MAX_DICE as i64);
        let sizes = if is_known { count.clone() } else { Reach::between(count.low.max(0), count.high) };
        pool.steps.iter().fold((faces.clone(), sizes), |(values, sizes), step| {
            let Some(how) = step.modifier.rethrow() else {
                let number = self.known[&step.number].0.clone();
                return self.modified((values, sizes), step.modifier, &number);
            };
            let values = Reach::union(&[&values, &faces]);
            match how {
                Rethrow::Once | Rethrow::WhileMatching => (values, sizes),
                Rethrow::Explode => (values, Reach::between(sizes.low, i64::MAX)),
                Rethrow::ExplodeOnce => (values, Reach::between(sizes.low, sizes.high.saturating_mul(2))),
                Rethrow::Compound if faces.low >= 0 => (Reach::between(values.low, i64::MAX), sizes),
                Rethrow::Compound => (Reach::ANY, sizes),
            }
        })
    }

    fn modified(&mut self, (values, sizes): Reached, modifier: Modifier, number: &Reach) -> Reached {
        let sizes = match modifier {
            Modifier::RaiseTo => return (self.binary(Binary::Max, &values, number), sizes),
            Modifier::LowerTo => return (self.binary(Binary::Min, &values, number), sizes),
            Modifier::KeepHighest | Modifier::KeepLowest => self.binary(Binary::Min, &sizes, number),
            Modifier::DropHighest | Modifier::DropLowest => {
                let number = self.binary(Binary::Max, number, &Reach::between(0, 0));
                self.binary(Binary::Subtract, &sizes, &number)
            }
            Modifier::Only(_) => Reach::between(0, sizes.high),
            Modifier::Rethrow(..) | Modifier::RethrowAmong(_) => {
                return (Reach::ANY, Reach::between(0, i64::MAX));
            }
        };
        (values, self.binary(Binary::Max, &sizes, &Reach::between(0, 0)))
    }
}
