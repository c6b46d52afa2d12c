//! Checks the arguments of each function.

use super::checker::{Checker, Makeup, Meaning, Tree};
use super::term::{Operation, TermId, Type};
use crate::game::mistake::{Checked, Mistake};
use crate::game::parse::{Construct, Operator, Syntax};
use crate::game::resolve::{FUNCTIONS, Function};
use crate::model::{Aggregate, Binary, Modifier, Relation};

const MOST_COUNTED_VALUES: usize = 1000;

#[inline(never)]
fn misused(function: Function, syntax: &Syntax) -> Mistake {
    let (_, name, example) =
        FUNCTIONS.into_iter().find(|&(known, ..)| known == function).expect("all are listed");
    let mistake =
        Mistake::new(&syntax.bytes, "error-wrong-arguments").with("name", name).with("example", example);
    if function == Function::Count { mistake.advise("mend-count") } else { mistake }
}

impl<'a> Checker<'a> {
    pub(super) fn call(
        &mut self,
        function: Function,
        arguments: &'a [Syntax<'a>],
        syntax: Tree<'a>,
    ) -> Checked<Meaning> {
        let value = match (function, arguments) {
            (Function::If, [condition, _, _]) => self.choice(condition, &arguments[1..], syntax),
            (Function::Abs, [number]) => {
                self.number(number).map(|number| self.add(Operation::Abs(number), self.ty(number), syntax))
            }
            (Function::Sum, _) => self.summary(Aggregate::Sum, arguments, syntax),
            (Function::Min, _) => self.summary(Aggregate::Min, arguments, syntax),
            (Function::Max, _) => self.summary(Aggregate::Max, arguments, syntax),
            (Function::Same, [_]) => self.summary(Aggregate::Same, arguments, syntax),
            (Function::Distinct, [_]) => self.summary(Aggregate::Distinct, arguments, syntax),
            (Function::Run, [_]) => self.summary(Aggregate::Run, arguments, syntax),
            (Function::Count, [group, value]) => {
                self.count_passing(Operator::Binary(Binary::Compare(Relation::Equal)), group, value, syntax)
            }
            (Function::Count, [Syntax { form: Construct::Infix(test, sides), .. }]) => {
                self.count_passing(*test, &sides[0], &sides[1], syntax)
            }
            (Function::Highest, [group, rank]) => self.highest(group, rank),
            (Function::KeepHighest, [group, number]) => {
                return self.keep(Modifier::KeepHighest, group, number);
            }
            (Function::KeepLowest, [group, number]) => return self.keep(Modifier::KeepLowest, group, number),
            (Function::Beats, [ours, theirs]) => self.beats(ours, theirs, syntax),
            _ => Err(misused(function, syntax)),
        };
        value.map(Meaning::Value)
    }

    #[inline(never)]
    fn choice(
        &mut self,
        condition: Tree<'a>,
        branches: &'a [Syntax<'a>],
        syntax: Tree<'a>,
    ) -> Checked<TermId> {
        let condition = self.expect(condition, Type::Condition)?;
        let (branches, ty) = self.alike(branches)?;
        Ok(self.add(Operation::If(condition, branches[0], branches[1]), ty, syntax))
    }

    /// A summary of one group, or of several values as in `max(a, b)`.
    fn summary(
        &mut self,
        summary: Aggregate,
        arguments: &'a [Syntax<'a>],
        syntax: Tree<'a>,
    ) -> Checked<TermId> {
        let first = &arguments[0];
        let group = if arguments.len() == 1 { self.group(first)?.0 } else { self.list(arguments, syntax)? };
        let ty = match summary {
            Aggregate::Sum | Aggregate::Min | Aggregate::Max => self.numeric(group, first)?,
            Aggregate::Run => self.whole(group, first)?,
            Aggregate::Size | Aggregate::Same | Aggregate::Distinct => Type::Whole,
        };
        Ok(self.add(Operation::Aggregate(summary, group), ty, syntax))
    }

    fn whole(&self, group: TermId, syntax: Tree<'a>) -> Checked<Type> {
        let ty = self.ty(group);
        if ty == Type::Whole { Ok(ty) } else { Err(self.mismatch(syntax, Type::Whole, ty)) }
    }

    #[inline(never)]
    fn highest(&mut self, syntax: Tree<'a>, rank: Tree<'a>) -> Checked<TermId> {
        let (group, _) = self.group(syntax)?;
        let ty = self.numeric(group, syntax)?;
        let highest = Operation::Highest(group, self.expect(rank, Type::Whole)?);
        Ok(self.add(highest, ty, rank))
    }

    #[inline(never)]
    fn keep(&mut self, modifier: Modifier, syntax: Tree<'a>, number: Tree<'a>) -> Checked<Meaning> {
        let (group, makeup) = self.group(syntax)?;
        let ty = self.numeric(group, syntax)?;
        let kept = Operation::Modified(group, modifier, self.expect(number, Type::Whole)?);
        Ok(Meaning::Group(self.add(kept, ty, number), makeup))
    }

    #[inline(never)]
    fn beats(&mut self, ours: Tree<'a>, theirs: Tree<'a>, syntax: Tree<'a>) -> Checked<TermId> {
        let mut group = |side| self.group(side).and_then(|(group, _)| self.whole(group, side).map(|_| group));
        let beats = Operation::Beats(group(ours)?, group(theirs)?);
        Ok(self.add(beats, Type::Whole, syntax))
    }

    /// `count(left >= right)` and `count(left in right)`
    #[inline(never)]
    fn count_passing(
        &mut self,
        test: Operator,
        left: Tree<'a>,
        right: Tree<'a>,
        syntax: Tree<'a>,
    ) -> Checked<TermId> {
        if !matches!(test, Operator::Binary(Binary::Compare(_)) | Operator::In | Operator::NotIn) {
            return Err(misused(Function::Count, syntax));
        }
        self.check_shown(left, right)?;
        let group = self.group(left)?;
        let passing = match (test, &right.form) {
            (Operator::Binary(Binary::Compare(comparison)), _) => {
                if !matches!(comparison, Relation::Equal | Relation::Unequal) {
                    self.numeric(group.0, left)?;
                }
                return self.count(group, comparison, right, syntax);
            }
            (_, Construct::Range(ends)) => {
                self.numeric(group.0, left)?;
                let from = self.count(group, Relation::AtLeast, &ends[0], syntax)?;
                let beyond = self.count(group, Relation::Greater, &ends[1], syntax)?;
                let within = self.arithmetic(Binary::Subtract, from, beyond, syntax)?;
                let zero = self.constant(0, Type::Whole);
                self.arithmetic(Binary::Max, within, zero, syntax)?
            }
            (_, Construct::List(items)) if items.len() > MOST_COUNTED_VALUES => {
                return Err(Mistake::new(&syntax.bytes, "error-too-many-counted"));
            }
            (_, Construct::List(items)) => {
                let values = self.comparable(group, items)?;
                self.add(Operation::CountAmong(group.0, values), Type::Whole, syntax)
            }
            _ => return Err(Mistake::new(&right.bytes, "error-list-expected")),
        };
        if test == Operator::In {
            return Ok(passing);
        }
        let size = self.add(Operation::Aggregate(Aggregate::Size, group.0), Type::Whole, syntax);
        self.arithmetic(Binary::Subtract, size, passing, syntax)
    }

    pub(super) fn count(
        &mut self,
        group: (TermId, Makeup),
        test: Relation,
        bound: Tree<'a>,
        syntax: Tree<'a>,
    ) -> Checked<TermId> {
        let bound = self.comparable(group, std::slice::from_ref(bound))?[0];
        Ok(self.add(Operation::Count(group.0, test, bound), Type::Whole, syntax))
    }

    /// Values that can be compared with the members of a group.
    fn comparable(
        &mut self,
        (group, makeup): (TermId, Makeup),
        items: &'a [Syntax<'a>],
    ) -> Checked<Vec<TermId>> {
        let mut values = Vec::new();
        for item in items {
            let value = self.value(item)?;
            let (ours, theirs) = (self.ty(group), self.ty(value));
            if ours.join(theirs).is_none_or(|ty| makeup != Makeup::Listed && ty.places() > 0) {
                return Err(self.unlike(items, item, ours, theirs));
            }
            values.push(value);
        }
        Ok(values)
    }
}
