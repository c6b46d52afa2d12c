//! The nodes of each term. Decimals become whole numbers here.

use super::builder::Builder;
use crate::game::check::{Moment, Operation, Term, TermId};
use crate::game::definition::Definition;
use crate::game::mistake::{Checked, Mistake};
use crate::game::parse::Position;
use crate::game::resolve::reads_old_let;
use crate::model::{Aggregate, Binary, Extent, Id, Node, Pool, Reads, Relation, Rule, Step, Unary};

pub(super) struct Lowering<'a> {
    pub(super) definition: &'a Definition,
    pub(super) terms: &'a [Term<'a>],
    pub(super) builder: Builder,
    /// The node of each term so far.
    pub(super) nodes: Vec<Id>,
    /// The pools of notation as they were met, each with its place in the text.
    pub(super) rolled: Vec<(Position, Pool)>,
    pub(super) payout: Payout,
}

/// What a throw pays.
#[derive(Default)]
pub(in crate::game) struct Payout {
    pub(in crate::game) rules: Vec<Rule>,
    pub(in crate::game) total: Id,
    pub(in crate::game) scale: i64,
    pub(in crate::game) is_condition: bool,
}

impl Lowering<'_> {
    pub(super) fn term(&mut self, term: &Term) -> Checked<Id> {
        let (bytes, places, nodes) = (&term.bytes(), term.ty.places(), &self.nodes);
        let node = match term.operation {
            Operation::Constant(value) => Node::Constant(value),
            Operation::State(variable) => Node::State(variable),
            Operation::Not(a) => Node::Unary(Unary::Not, nodes[a]),
            Operation::Abs(a) => Node::Unary(Unary::Abs, nodes[a]),
            Operation::And(a, b) => Node::And(nodes[a], nodes[b]),
            Operation::Or(a, b) => Node::Or(nodes[a], nodes[b]),
            Operation::If(condition, a, b) => {
                let (condition, branches) = (nodes[condition], self.aligned(&[a, b], bytes));
                Node::If(condition, branches[0], branches[1])
            }
            Operation::Binary(Binary::Multiply, a, b) => Node::Binary(Binary::Multiply, nodes[a], nodes[b]),
            Operation::Binary(operator, a, b) => {
                let sides = self.aligned(&[a, b], bytes);
                Node::Binary(operator, sides[0], sides[1])
            }
            Operation::Within(ref numbers) => {
                let numbers = self.aligned(numbers, bytes);
                let mut test = |test, end| self.builder.binary(Binary::Compare(test), numbers[0], end, bytes);
                Node::And(test(Relation::AtLeast, numbers[1]), test(Relation::AtMost, numbers[2]))
            }
            Operation::Lookup(table, key) => Node::Lookup(table, nodes[key]),
            Operation::HasKey(table, key) => Node::HasKey(table, nodes[key]),
            Operation::Known(value, moment) => return self.known(nodes[value], moment, bytes),
            Operation::Index(section, index) => return self.index(section, nodes[index], bytes),
            Operation::Member { section, group, index } => {
                Node::Member(nodes[group], self.die(section, index, bytes)?)
            }
            Operation::Aggregate(summary, group) => return Ok(self.summary(summary, nodes[group], bytes)),
            Operation::Count(group, test, bound) => {
                let (group, bounds) = self.comparable(group, &[bound], bytes);
                Node::Count(group, test, bounds[0])
            }
            Operation::CountAmong(group, ref values) => return Ok(self.count_among(group, values, bytes)),
            Operation::Highest(group, rank) => Node::Highest(nodes[group], nodes[rank]),
            Operation::Beats(ours, theirs) => Node::Beats(nodes[ours], nodes[theirs]),
            Operation::Section(section, view) => Node::Dice(section, view),
            Operation::Roll(ref roll) => return self.roll(roll, bytes),
            Operation::List(ref members) => Node::List(self.aligned(members, bytes)),
            Operation::Alone(value) => Node::List(vec![nodes[value]]),
            Operation::Modified(group, modifier, number) => {
                Node::Modified(nodes[group], Step { modifier, number: nodes[number] })
            }
            Operation::Declare { section, count, ref weights } => {
                return self.declare(section, count, weights);
            }
            Operation::Payout(ref payment) => {
                self.payout = self.payment(payment, places);
                return Ok(self.payout.total);
            }
        };
        Ok(self.builder.add(node, bytes))
    }

    fn known(&self, node: Id, moment: Moment, bytes: &Extent) -> Checked<Id> {
        match (moment, self.builder.graph.reads[node]) {
            (_, Reads::Nothing) | (Moment::BeforeThrow | Moment::AfterThrow, Reads::State) => Ok(node),
            (Moment::RoundStart, _) => Err(Mistake::new(bytes, "error-start-not-fixed")),
            (Moment::BeforeThrow, _) => Err(Mistake::new(bytes, "error-dice-read-dice")),
            (Moment::AfterThrow, _) => Err(Mistake::new(bytes, "error-ending-reads-dice")),
            (Moment::Always, _) => Err(reads_old_let(bytes)),
        }
    }

    /// A whole number of 10^-`from` as one of 10^-`to`. To lose a digit that is not 0 is a fault.
    fn rescale(&mut self, node: Id, from: u32, to: u32, bytes: &Extent) -> Id {
        let power = 10i64.pow(to.abs_diff(from));
        if to < from {
            return self.builder.add(Node::Unary(Unary::DropPlaces(power), node), bytes);
        }
        let power = self.builder.constant(power);
        self.builder.binary(Binary::Multiply, node, power, bytes)
    }

    pub(super) fn rescaled(&mut self, term: TermId, places: u32, bytes: &Extent) -> Id {
        self.rescale(self.nodes[term], self.terms[term].ty.places(), places, bytes)
    }

    fn most_places(&self, terms: &[TermId]) -> u32 {
        terms.iter().map(|&term| self.terms[term].ty.places()).max().unwrap_or(0)
    }

    /// The nodes of `terms`, with equally many places if they are numbers.
    pub(super) fn aligned(&mut self, terms: &[TermId], bytes: &Extent) -> Vec<Id> {
        let places = self.most_places(terms);
        terms.iter().map(|&term| self.rescaled(term, places, bytes)).collect()
    }

    /// As [`aligned`](Self::aligned), for a group and some values.
    fn comparable(&mut self, group: TermId, values: &[TermId], bytes: &Extent) -> (Id, Vec<Id>) {
        let (mut node, own) = (self.nodes[group], self.terms[group].ty.places());
        let places = self.most_places(values).max(own);
        if places > own {
            let (list, steps) = self.builder.graph.unmodified(node);
            let members = self.builder.graph.nodes[list].operands().into_iter();
            let members = members.map(|member| self.rescale(member, own, places, bytes)).collect();
            node = self.builder.add(Node::List(members), bytes);
            // A list is only ever kept from, so its modifiers need no rescaling.
            for (_, step) in steps {
                node = self.builder.add(Node::Modified(node, step), bytes);
            }
        }
        (node, values.iter().map(|&value| self.rescaled(value, places, bytes)).collect())
    }

    fn summary(&mut self, summary: Aggregate, group: Id, bytes: &Extent) -> Id {
        let (operator, members) = match (summary, &self.builder.graph.nodes[group]) {
            (Aggregate::Min, Node::List(members)) => (Binary::Min, members.clone()),
            (Aggregate::Max, Node::List(members)) => (Binary::Max, members.clone()),
            _ => return self.builder.add(Node::Aggregate(summary, group), bytes),
        };
        members[1..].iter().fold(members[0], |best, &next| self.builder.binary(operator, best, next, bytes))
    }

    /// A value that repeats an earlier one adds nothing.
    fn count_among(&mut self, group: TermId, values: &[TermId], bytes: &Extent) -> Id {
        let ((group, values), builder) = (self.comparable(group, values, bytes), &mut self.builder);
        let zero = builder.constant(0);
        values.iter().enumerate().fold(zero, |total, (at, &value)| {
            let earlier = builder.add(Node::List(values[..at].to_vec()), bytes);
            let repeats = builder.add(Node::Count(earlier, Relation::Equal, value), bytes);
            let is_new = builder.binary(Binary::Compare(Relation::Equal), repeats, zero, bytes);
            let equal = builder.add(Node::Count(group, Relation::Equal, value), bytes);
            let added = builder.add(Node::If(is_new, equal, zero), bytes);
            builder.binary(Binary::Add, total, added, bytes)
        })
    }
}
