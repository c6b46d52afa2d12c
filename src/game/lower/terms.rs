//! The nodes of each term.

use super::lowering::Lowering;
use crate::game::mistake::Checked;
use crate::game::term::{Operation, Piece, Term, TermId, Value};
use crate::model::{Aggregate, Binary, Node, Relation, Unary};

impl Lowering<'_> {
    /// Lowers the next term.
    pub(in crate::game) fn term(&mut self, term: &Term) -> Checked<()> {
        self.builder.bytes = term.bytes();
        let value = self.value(term)?;
        self.values.push(value);
        Ok(())
    }

    fn value(&mut self, term: &Term) -> Checked<Value> {
        let values = &self.values;
        let node = |term: TermId| values[term].node;
        // The node, and the term whose denominator it has.
        let (node, like) = match term.operation {
            Operation::Found => unreachable!("it comes with its value"),
            Operation::Not(a) => (self.builder.add(Node::Unary(Unary::Not, node(a))), None),
            Operation::Abs(a) => (self.builder.add(Node::Unary(Unary::Abs, node(a))), Some(a)),
            Operation::And(a, b) => (self.builder.add(Node::And(node(a), node(b))), None),
            Operation::Or(a, b) => (self.builder.add(Node::Or(node(a), node(b))), None),
            Operation::If(condition, a, b) => return self.choice(node(condition), values[a], values[b]),
            Operation::Binary(operator, a, b) => return self.binary(operator, values[a], values[b]),
            Operation::Quotient(a, b) => return self.quotient(values[a], values[b]),
            Operation::Rounded(how, a) => (self.rounded(how, values[a]), None),
            Operation::Reduced(a) => return Ok(self.reduced(values[a])),
            Operation::Within(ref numbers) => {
                let (numbers, _) = self.aligned(&self.each(numbers))?;
                let mut test = |test, end| self.builder.binary(Binary::Compare(test), numbers[0], end);
                let both = Node::And(test(Relation::AtLeast, numbers[1]), test(Relation::AtMost, numbers[2]));
                (self.builder.add(both), None)
            }
            Operation::Lookup(row, key) => {
                let (entry, lookup) =
                    (self.entry(row, node(key), false), &self.definition.lookups[row.table]);
                let scale = lookup.scale.filter(|_| row.level + 1 == lookup.levels.len());
                return Ok(self.over(entry, scale.unwrap_or(1)));
            }
            Operation::HasKey(row, key) => (self.entry(row, node(key), true), None),
            Operation::Mapped(keys, ref entries) => return self.mapped(node(keys), entries),
            Operation::Fault(problem) => (self.builder.fault(problem), None),
            Operation::Index(group, place) => (self.member(node(group), node(place)), Some(group)),
            Operation::Aggregate(summary, group) => {
                let is_member = matches!(summary, Aggregate::Sum | Aggregate::Min | Aggregate::Max);
                (self.summary(summary, node(group)), is_member.then_some(group))
            }
            Operation::Size(group) => (self.size(node(group)), None),
            Operation::Count(group, test, bound) => {
                (self.count_against(values[group], test, values[bound]), None)
            }
            Operation::CountAmong(group, ref among) => {
                (self.count_among(values[group], &self.each(among))?, None)
            }
            Operation::Highest(group, rank) => {
                (self.builder.add(Node::Highest(node(group), node(rank))), Some(group))
            }
            Operation::Beats(ours, theirs) => (self.builder.add(Node::Beats(node(ours), node(theirs))), None),
            Operation::Section(section, view) => (self.builder.add(Node::Dice(section, view)), None),
            Operation::Roll(ref roll) => return self.roll(roll, term.is_inlined),
            Operation::List(ref members) => {
                let (members, below) = self.aligned(&self.each(members))?;
                return Ok(Value { node: self.builder.add(Node::List(members)), below });
            }
            Operation::Alone(value) => (self.builder.add(Node::List(vec![node(value)])), Some(value)),
            Operation::Modified(group, modifier, number) => {
                let Value { node, below } = values[group];
                let step = self.step(below, modifier, values[number])?;
                (self.builder.add(Node::Modified(node, step)), Some(group))
            }
            Operation::Range(low, high) => (self.range(node(low), node(high))?, None),
            Operation::Gather(ref pieces) => {
                let lowered = |piece: &Piece<TermId>| match *piece {
                    Piece::Copies { value, times } => {
                        Piece::Copies { value: values[value], times: values[times] }
                    }
                    Piece::Group { group, when } => Piece::Group { group: values[group], when: values[when] },
                };
                return self.gather(&Vec::from_iter(pieces.iter().map(lowered)));
            }
            Operation::Without(group, unwanted) => return self.without(values[group], values[unwanted]),
            Operation::Declare { section, count, ref weights } => {
                (self.declare(section, node(count), weights)?, None)
            }
        };
        Ok(match like {
            Some(like) => Value { node, ..self.values[like] },
            None => self.whole(node),
        })
    }
}
