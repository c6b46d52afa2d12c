//! Checks the arguments of each function of the language.

use super::checker::{Checker, Makeup, PickedDice, Referent};
use crate::game::mistake::{Checked, Mistake};
use crate::game::parse::{Construct, Identifier, Operator, Syntax, Tree};
use crate::game::resolve::{Binding, FUNCTIONS, Function};
use crate::game::term::{Operation, Piece, Rounding, TermId, Type};
use crate::model::{Aggregate, Binary, Modifier, Problem, Relation};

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
        name: &Identifier,
        arguments: &'a [Syntax<'a>],
        syntax: Tree<'a>,
    ) -> Checked<Referent> {
        if let Some(Binding::Function(own)) = self.resolution.binding(syntax) {
            return self.inline(own, name, arguments, syntax);
        }
        let function = self.resolution.function(syntax).expect("every call is resolved");
        let value = match (function, arguments) {
            (Function::If, [condition, a, b]) => return self.choice(condition, [a, b], syntax),
            (Function::Abs, [number]) => self.rounded(None, number, syntax),
            (Function::Floor, [number]) => self.rounded(Some(Rounding::Down), number, syntax),
            (Function::Ceil, [number]) => self.rounded(Some(Rounding::Up), number, syntax),
            (Function::Round, [number]) => self.rounded(Some(Rounding::Nearest), number, syntax),
            (Function::Sum, [_, ..]) => self.summary(Aggregate::Sum, arguments, syntax),
            (Function::Min, [_, ..]) => self.summary(Aggregate::Min, arguments, syntax),
            (Function::Max, [_, ..]) => self.summary(Aggregate::Max, arguments, syntax),
            (Function::Same, [_]) => self.summary(Aggregate::Same, arguments, syntax),
            (Function::Distinct, [_]) => self.summary(Aggregate::Distinct, arguments, syntax),
            (Function::Run, [_]) => self.summary(Aggregate::Run, arguments, syntax),
            (Function::Size, [group]) => self.size_of(group, syntax),
            (Function::Mean, [_, ..]) => self.mean(arguments, syntax),
            (Function::Count, [group, value]) => {
                self.count_passing(Operator::Binary(Binary::Compare(Relation::Equal)), group, value, syntax)
            }
            (Function::Count, [Syntax { form: Construct::Infix(test, sides), .. }]) => {
                self.count_passing(*test, &sides[0], &sides[1], syntax)
            }
            (Function::Count, [Syntax { form: Construct::Chain(operands, tests), .. }]) => {
                self.count_between(operands, tests, syntax)
            }
            (Function::Count, [group]) => self.count_true(group, syntax),
            (Function::Highest, [group, rank]) => self.highest(group, rank),
            (Function::KeepHighest, [group, number]) => {
                return self.keep(Modifier::KeepHighest, group, number);
            }
            (Function::KeepLowest, [group, number]) => return self.keep(Modifier::KeepLowest, group, number),
            (Function::Beats, [ours, theirs]) => self.beats(ours, theirs, syntax),
            (Function::Chance, [chance]) => self.chance(name, None, chance, syntax),
            (Function::Binomial, [count, chance]) => self.chance(name, Some(count), chance, syntax),
            (Function::Join, [_, ..]) => return self.joined(arguments, syntax),
            (Function::Without, [group, unwanted]) => return self.without(group, unwanted, syntax),
            (Function::Left, [deck]) => return self.meaning(deck),
            _ => Err(misused(function, syntax)),
        };
        value.map(Referent::Value)
    }

    #[inline(never)]
    fn choice(
        &mut self,
        condition: Tree<'a>,
        branches: [Tree<'a>; 2],
        syntax: Tree<'a>,
    ) -> Checked<Referent> {
        let (condition, mut meanings, mut values) = (self.condition(condition)?, Vec::new(), Vec::new());
        for branch in branches {
            let meaning = self.meaning(branch)?;
            meanings.push(meaning);
            if !self.is_several(meaning) {
                values.push((self.one_value(meaning, branch)?, branch));
            }
        }
        let both = [0, 1].map(|at| (meanings[at], branches[at]));
        let [(a, _), (b, _)] = values[..] else {
            return Ok(Referent::Group(self.choice_of_groups(condition, both, syntax)?, Makeup::Other));
        };
        let (ours, theirs) = (self.ty(a), self.ty(b));
        if matches!(
            (ours, theirs),
            (Type::Name(_), Type::Whole | Type::Fraction) | (Type::Whole | Type::Fraction, Type::Name(_))
        ) && branches.iter().any(|branch| matches!(branch.form, Construct::Quoted(_)))
        {
            return Err(Mistake::new(&branches[1].bytes, "error-mixed-results"));
        }
        let ty = self.common_type(&values)?;
        let total = self.add(Operation::If(condition, a, b), ty, syntax)?;
        let is_total = |meaning| match meaning {
            Referent::Group(dice, _) => self.lowering.sizes(self.node(dice)).only() != Some(1),
            Referent::Value(value) => self.picks.contains_key(&value),
            Referent::Dice(_) | Referent::Table(_) => false,
        };
        if meanings.into_iter().any(is_total) {
            self.picks.insert(total, PickedDice { condition, branches: both, syntax, group: None });
        }
        Ok(Referent::Value(total))
    }

    #[inline(never)]
    pub(super) fn choice_of_groups(
        &mut self,
        condition: TermId,
        [(a, first), (b, second)]: [(Referent, Tree<'a>); 2],
        syntax: Tree<'a>,
    ) -> Checked<TermId> {
        let (a, b) = (self.picked(a)?, self.picked(b)?);
        let (a, b) = (self.grouped(a, first)?.0, self.grouped(b, second)?.0);
        let ty = self.common_type(&[(a, first), (b, second)])?;
        let operation = match (self.members(a, first), self.members(b, second)) {
            (Ok(ours), Ok(theirs)) if ours.len() == theirs.len() => {
                let members = ours
                    .into_iter()
                    .zip(theirs)
                    .map(|(a, b)| self.add(Operation::If(condition, a, b), ty, syntax));
                Operation::List(members.collect::<Checked<_>>()?)
            }
            _ => {
                let fails = self.add(Operation::Not(condition), Type::Condition, syntax)?;
                Operation::Gather(vec![
                    Piece::Group { group: a, when: condition },
                    Piece::Group { group: b, when: fails },
                ])
            }
        };
        self.derived(operation, ty, &[a, b], syntax)
    }

    /// Without a way to round, it is `abs`.
    #[inline(never)]
    fn rounded(&mut self, how: Option<Rounding>, number: Tree<'a>, syntax: Tree<'a>) -> Checked<TermId> {
        let value = self.value(number)?;
        let ty = self.numeric(value, number)?;
        match how {
            Some(how) => self.add(Operation::Rounded(how, value), Type::Whole, syntax),
            None => self.add(Operation::Abs(value), ty, syntax),
        }
    }

    /// Of one group, or of several values as in `max(a, b)`.
    fn summary(
        &mut self,
        summary: Aggregate,
        arguments: &'a [Syntax<'a>],
        syntax: Tree<'a>,
    ) -> Checked<TermId> {
        let first = &arguments[0];
        let group = match (arguments.len() == 1).then(|| self.meaning(first)).transpose()? {
            // A total has the same sum as its dice.
            Some(Referent::Value(value)) if summary == Aggregate::Sum => {
                self.add(Operation::Alone(value), self.ty(value), first)?
            }
            Some(meaning) => self.grouped(meaning, first)?.0,
            None => self.list(arguments, syntax)?,
        };
        let ty = match summary {
            Aggregate::Sum | Aggregate::Min | Aggregate::Max => self.numeric(group, first)?,
            Aggregate::Run => self.whole(group, first).map(|_| Type::Whole)?,
            Aggregate::Size | Aggregate::Same | Aggregate::Distinct => Type::Whole,
        };
        self.add(Operation::Aggregate(summary, group), ty, syntax)
    }

    #[inline(never)]
    fn size_of(&mut self, group: Tree<'a>, syntax: Tree<'a>) -> Checked<TermId> {
        let meaning = self.meaning(group).and_then(|meaning| self.picked(meaning))?;
        if let Referent::Table(row) = meaning {
            return self.entries(row, syntax);
        }
        // To count cards is not to read them.
        let read = std::mem::take(&mut self.attributes_read);
        let (group, _) = self.grouped(meaning, group)?;
        self.attributes_read = read;
        self.add(Operation::Size(group), Type::Whole, syntax)
    }

    #[inline(never)]
    fn mean(&mut self, arguments: &'a [Syntax<'a>], syntax: Tree<'a>) -> Checked<TermId> {
        let group =
            if let [group] = arguments { self.later_group(group)?.0 } else { self.list(arguments, syntax)? };
        let ty = self.numeric(group, &arguments[0])?;
        let sum = self.add(Operation::Aggregate(Aggregate::Sum, group), ty, syntax)?;
        let size = self.add(Operation::Size(group), Type::Whole, syntax)?;
        let mean = self.add(Operation::Quotient(sum, size), Type::Fraction, syntax)?;
        if self.reach(size).low > 0 {
            return Ok(mean);
        }
        let zero = self.constant(0, Type::Whole);
        let is_some = self.arithmetic(Binary::Compare(Relation::Greater), size, zero, syntax)?;
        let none = self.add(Operation::Fault(Problem::NoDice), Type::Whole, syntax)?;
        self.add(Operation::If(is_some, mean, none), Type::Fraction, syntax)
    }

    #[inline(never)]
    fn highest(&mut self, syntax: Tree<'a>, rank: Tree<'a>) -> Checked<TermId> {
        let (group, _) = self.group(syntax)?;
        let ty = self.numeric(group, syntax)?;
        let highest = Operation::Highest(group, self.whole_number(rank)?);
        self.add(highest, ty, rank)
    }

    #[inline(never)]
    fn keep(&mut self, modifier: Modifier, syntax: Tree<'a>, number: Tree<'a>) -> Checked<Referent> {
        let (group, makeup) = self.group(syntax)?;
        let ty = self.numeric(group, syntax)?;
        let kept = Operation::Modified(group, modifier, self.whole_number(number)?);
        Ok(Referent::Group(self.add(kept, ty, number)?, makeup))
    }

    #[inline(never)]
    fn beats(&mut self, ours: Tree<'a>, theirs: Tree<'a>, syntax: Tree<'a>) -> Checked<TermId> {
        let mut group = |side| self.group(side).and_then(|(group, _)| self.whole(group, side));
        let beats = Operation::Beats(group(ours)?, group(theirs)?);
        self.add(beats, Type::Whole, syntax)
    }

    #[inline(never)]
    fn joined(&mut self, arguments: &'a [Syntax<'a>], syntax: Tree<'a>) -> Checked<Referent> {
        let (mut groups, mut are_dice) = (Vec::new(), true);
        for argument in arguments {
            let (group, makeup) = self.later_group(argument)?;
            groups.push((group, argument));
            are_dice &= makeup == Makeup::DiceNotation;
        }
        let (ty, when) = (self.common_type(&groups)?, self.constant(1, Type::Condition));
        let groups = Vec::from_iter(groups.into_iter().map(|(group, _)| group));
        let pieces = groups.iter().map(|&group| Piece::Group { group, when }).collect();
        let makeup = if are_dice && ty.is_number() { Makeup::DiceNotation } else { Makeup::Other };
        Ok(Referent::Group(self.derived(Operation::Gather(pieces), ty, &groups, syntax)?, makeup))
    }

    #[inline(never)]
    fn without(&mut self, first: Tree<'a>, second: Tree<'a>, syntax: Tree<'a>) -> Checked<Referent> {
        let ((group, makeup), (unwanted, _)) = (self.later_group(first)?, self.later_group(second)?);
        self.comparable((group, syntax), &[(unwanted, second)])?;
        let ty = self.ty(group);
        let left = self.derived(Operation::Without(group, unwanted), ty, &[group], syntax)?;
        Ok(Referent::Group(left, if ty.is_number() { makeup } else { Makeup::Other }))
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
        let group = (self.group(left)?.0, syntax);
        let passing = match (test, &right.form) {
            (Operator::Binary(Binary::Compare(test)), _) => return self.count(group, test, right, syntax),
            (_, Construct::Range(ends)) => {
                self.count_from(group, [Relation::AtLeast, Relation::Greater], [&ends[0], &ends[1]])?
            }
            _ => self.count_among(group, right, syntax)?,
        };
        if test == Operator::In {
            return Ok(passing);
        }
        let size = self.add(Operation::Aggregate(Aggregate::Size, group.0), Type::Whole, syntax)?;
        self.arithmetic(Binary::Subtract, size, passing, syntax)
    }

    /// `count([d6 > 3 for i in 1..5])`
    #[inline(never)]
    fn count_true(&mut self, group: Tree<'a>, syntax: Tree<'a>) -> Checked<TermId> {
        match self.meaning(group)? {
            Referent::Group(group, _) if matches!(self.ty(group), Type::Condition | Type::Nothing) => {
                self.add(Operation::Aggregate(Aggregate::Sum, group), Type::Whole, syntax)
            }
            _ => Err(misused(Function::Count, syntax)),
        }
    }

    /// `count(2 < pool < 5)`
    #[inline(never)]
    fn count_between(
        &mut self,
        operands: &'a [Syntax<'a>],
        tests: &[Relation],
        syntax: Tree<'a>,
    ) -> Checked<TermId> {
        use Relation::{AtLeast, AtMost, Greater, Less};
        let (&[first @ (Less | AtMost), second @ (Less | AtMost)]
        | &[first @ (Greater | AtLeast), second @ (Greater | AtLeast)]) = tests
        else {
            return Err(misused(Function::Count, syntax));
        };
        // Those that fail the second test have passed the first, unless none can pass both.
        let failing = [(Less, AtLeast), (AtMost, Greater), (Greater, AtMost)]
            .into_iter()
            .find(|&(test, _)| test == second);
        let group = (self.later_group(&operands[1])?.0, syntax);
        self.count_from(
            group,
            [first.mirrored(), failing.map_or(Less, |(_, fails)| fails)],
            [&operands[0], &operands[2]],
        )
    }

    /// Those that pass the first test, less those that pass the second.
    fn count_from(
        &mut self,
        group: (TermId, Tree<'a>),
        tests: [Relation; 2],
        bounds: [Tree<'a>; 2],
    ) -> Checked<TermId> {
        let (from, beyond) = (
            self.count(group, tests[0], bounds[0], group.1)?,
            self.count(group, tests[1], bounds[1], group.1)?,
        );
        let (within, zero) =
            (self.arithmetic(Binary::Subtract, from, beyond, group.1)?, self.constant(0, Type::Whole));
        self.arithmetic(Binary::Max, within, zero, group.1)
    }

    pub(super) fn count(
        &mut self,
        group: (TermId, Tree<'a>),
        test: Relation,
        bound: Tree<'a>,
        syntax: Tree<'a>,
    ) -> Checked<TermId> {
        if !test.is_equality() {
            self.numeric(group.0, group.1)?;
        }
        let value = self.value(bound)?;
        self.comparable(group, &[(value, bound)])?;
        self.add(Operation::Count(group.0, test, value), Type::Whole, syntax)
    }

    pub(super) fn count_among(
        &mut self,
        group: (TermId, Tree<'a>),
        list: Tree<'a>,
        syntax: Tree<'a>,
    ) -> Checked<TermId> {
        let values = match &list.form {
            Construct::List(items) => self.values(items)?,
            _ => {
                let Referent::Group(among, _) = self.meaning(list)? else {
                    return Err(Mistake::new(&list.bytes, "error-list-expected"));
                };
                self.members(among, list)?.into_iter().map(|member| (member, list)).collect()
            }
        };
        if values.len() > MOST_COUNTED_VALUES {
            return Err(Mistake::new(&syntax.bytes, "error-too-many-counted"));
        }
        self.comparable(group, &values)?;
        self.add(
            Operation::CountAmong(group.0, values.into_iter().map(|(value, _)| value).collect()),
            Type::Whole,
            syntax,
        )
    }
}
