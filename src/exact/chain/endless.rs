//! Rounds that cannot end, where the states are too many to show it by going through them.

use num_integer::Integer;

use crate::exact::budget::{Budget, Stop};
use crate::exact::lanes;
use crate::model::{
    Aggregate, Binary, Graph, Id, MAX_ROUND, Model, Node, Reads, Relation, Rounds, Unary, Values,
};

/// Whether the bounds or the remainders of all that can follow `state` rule out `until`.
pub(super) fn is_trap(model: &Model, rounds: &Rounds, state: &[i64]) -> bool {
    let of_state = |classes: &[Class]| {
        model.graph.nodes.iter().fold(Vec::new(), |mut known, node| {
            known.push(Class::of(&model.graph, node, classes, &known).unwrap_or(Class::ANY));
            known
        })
    };
    let mut classes = Vec::from_iter(state.iter().map(|&value| Class::only(value)));
    loop {
        let known = of_state(&classes);
        let wider =
            Vec::from_iter(classes.iter().zip(&rounds.next).map(|(class, &next)| class.or(known[next])));
        if std::mem::replace(&mut classes, wider) == classes {
            let rounds = Rounds { start: state.to_vec(), ..rounds.clone() };
            return known[rounds.until] == Class::only(0)
                || Model { rounds: Some(rounds), ..model.clone() }.never_ends();
        }
    }
}

/// A state of a round that is too long, if no dice have a say in its length and it is.
pub(super) fn too_long(
    graph: &Graph,
    rounds: &Rounds,
    budget: &mut Budget,
) -> Result<Option<Vec<i64>>, Stop> {
    let (mut variables, mut work) = (Vec::new(), Vec::new());
    while work.is_empty() || variables.iter().any(|&at| work.binary_search(&rounds.next[at]).is_err()) {
        work = graph.needed_by(variables.iter().map(|&at: &usize| rounds.next[at]).chain([rounds.until]));
        let variable = |&id: &Id| if let Node::State(at) = graph.nodes[id] { Some(at) } else { None };
        variables = work.iter().filter_map(variable).collect();
    }
    if work.iter().any(|&id| graph.reads[id] == Reads::Dice) {
        return Ok(None);
    }
    let mut values = Values::default();
    values.state.clone_from(&rounds.start);
    values.work_out(graph, &work);
    work.retain(|&id| graph.reads[id] == Reads::State);
    for _ in 0..MAX_ROUND {
        budget.spend(10 + 6 * work.len() as u64)?;
        for &at in &variables {
            let Ok(next) = values.numbers[rounds.next[at]] else { return Ok(None) };
            values.state[at] = next;
        }
        values.work_out(graph, &work);
        if values.numbers[rounds.until] != Ok(0) {
            return Ok(None);
        }
    }
    Ok(Some(if variables.len() == rounds.start.len() { values.state } else { rounds.start.clone() }))
}

/// The numbers that differ from `value` by multiples of `step`. For a group, its members.
#[derive(Clone, Copy, PartialEq)]
struct Class {
    value: i128,
    step: i128,
}

impl Class {
    const ANY: Self = Self { value: 0, step: 1 };

    fn only(value: i64) -> Self {
        Self { value: value.into(), step: 0 }
    }

    fn new(value: i128, step: i128) -> Self {
        let value = if step == 0 { value } else { value.rem_euclid(step) };
        if i64::try_from(value.abs().max(step)).is_ok() { Self { value, step } } else { Self::ANY }
    }

    fn or(self, other: Self) -> Self {
        Self::new(self.value, self.step.gcd(&other.step).gcd(&(self.value - other.value)))
    }

    /// What is `known` of the earlier nodes tells this of the next, faults apart.
    fn of(graph: &Graph, node: &Node, state: &[Self], known: &[Self]) -> Option<Self> {
        let either = |condition: Id, then: Self, otherwise: Self| match known[condition] {
            Self { value: 0, step: 0 } => otherwise,
            Self { step: 0, .. } => then,
            _ => then.or(otherwise),
        };
        Some(match *node {
            Node::Constant(value) => Self::only(value),
            Node::State(at) => state[at],
            Node::Unary(Unary::Not, a) => either(a, Self::only(0), Self::only(1)),
            Node::Binary(operator, a, b) => known[a].with(operator, known[b])?,
            Node::And(a, b) => either(a, known[b], Self::only(0)),
            Node::Or(a, b) => either(a, Self::only(1), known[b]),
            Node::If(condition, a, b) => either(condition, known[a], known[b]),
            Node::Dice(pool, view) => {
                let pool = Some(&graph.pools[pool]).filter(|pool| pool.steps.is_empty())?;
                let sides = graph.constant(pool.sides).filter(|&sides| sides <= 100)?;
                let faces = (0..sides).map(|index| lanes::face_at(pool, index));
                faces.map(|face| Self::only(pool.value(view, face))).reduce(Self::or)?
            }
            Node::List(ref members) => members.iter().map(|&member| known[member]).reduce(Self::or)?,
            Node::Member(group, _) | Node::Index(group, _) => known[group],
            Node::Aggregate(Aggregate::Sum, group) => {
                let count = lanes::pool_of(graph, group).map(|(pool, _)| known[graph.pools[pool].count]);
                let base =
                    Self::new(known[group].value, 0).with(Binary::Multiply, count.unwrap_or(Self::ANY))?;
                base.with(Binary::Add, Self::new(0, known[group].step))?
            }
            Node::Count(group, Relation::Equal, bound) if known[group].misses(known[bound]) => Self::only(0),
            _ => return None,
        })
    }

    fn misses(self, other: Self) -> bool {
        Self::new(self.value - other.value, self.step.gcd(&other.step)).value != 0
    }

    fn with(self, operator: Binary, other: Self) -> Option<Self> {
        let (a, b, step) = (self.value, other.value, self.step.gcd(&other.step));
        Some(match operator {
            _ if step == 0 => Self::only(operator.apply(a as i64, b as i64).ok()?),
            Binary::Add => Self::new(a + b, step),
            Binary::Subtract => Self::new(a - b, step),
            Binary::Multiply => {
                Self::new(a * b, (a * other.step).gcd(&(b * self.step)).gcd(&(self.step * other.step)))
            }
            Binary::Remainder if other.step == 0 && b != 0 && self.step % b == 0 => {
                Self::new(a.rem_euclid(b), 0)
            }
            Binary::Remainder => Self::new(a, step.gcd(&b)),
            Binary::Min | Binary::Max => self.or(other),
            Binary::Compare(Relation::Equal) if self.misses(other) => Self::only(0),
            Binary::Compare(Relation::Unequal) if self.misses(other) => Self::only(1),
            _ => return None,
        })
    }
}
