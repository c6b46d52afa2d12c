//! From trees to terms with types. Nothing is worked out here: what takes a value to refuse is left to `lower`.

mod checker;
mod dice;
mod functions;
mod operators;
mod term;

use std::collections::HashMap;

pub(super) use term::{Clause, Course, Moment, Operation, Payment, Roll, Term, TermId, Type, Typed};

use super::definition::{Code, Combine, Definition};
use super::mistake::Checked;
use super::parse::{Construct, Trees};
use super::resolve::{Binding, Resolution};
use crate::model::Binary;
use crate::number::Amount;
use checker::{Checker, Meaning};

pub(super) fn check<'a>(
    definition: &'a Definition,
    trees: &'a Trees<'a>,
    resolution: &'a Resolution<'a>,
) -> Checked<Typed<'a>> {
    let sections = &definition.dice;
    let first_alike = |faces| sections.iter().take_while(|earlier| &earlier.faces != faces).count();
    let first_alike = sections.iter().map(|section| first_alike(&section.faces)).collect();
    let (terms, meanings) = (Vec::new(), HashMap::new());
    Checker { definition, trees, resolution, terms, meanings, first_alike, size: 0 }.game()
}

impl<'a> Checker<'a> {
    fn game(mut self) -> Checked<Typed<'a>> {
        let Definition { states, rules, default, until, final_payout, of, given, combine, .. } =
            self.definition;
        self.declare()?;
        let mut start = Vec::new();
        for state in states {
            let value = self.state_value(&state.start)?;
            start.push(self.known(value, Moment::RoundStart, self.trees.of(&state.start)));
        }
        self.name_values()?;

        let mut clauses = Vec::new();
        for rule in rules {
            let name = rule.name.as_deref().or(rule.when.as_ref().map(Code::text)).unwrap_or("always");
            clauses.push(self.clause(name, rule.when.as_ref(), Some(&rule.pay))?);
        }
        clauses.push(self.clause("default", None, default.as_ref())?);
        let until = until.as_ref().map(|code| self.until(code)).transpose()?;
        let last = final_payout.as_ref().map(|code| self.last(code)).transpose()?;
        let (besides, last) = if states.is_empty() { (last, None) } else { (None, last) };
        let payout = self.payout(Payment { clauses, besides, combine: *combine }, last.as_ref());
        self.meanings.insert(Binding::Payout, Meaning::Value(payout));
        let next = states.iter().map(|state| self.state_value(&state.next)).collect::<Checked<_>>()?;

        if let Some(code) = of {
            let clauses =
                vec![self.clause(code.text(), None, Some(code))?, self.clause("default", None, None)?];
            self.payout(Payment { clauses, besides: None, combine: Combine::Sum }, None);
        }
        let given = given.as_ref().map(|code| self.condition(code)).transpose()?;
        let course = (!states.is_empty()).then_some(Course { start, next, last });
        Ok(Typed { terms: self.terms, given, course, until, size: self.size })
    }

    /// Gives a meaning to all but the `[let]` values and the payout.
    fn declare(&mut self) -> Checked<()> {
        if let Some(stake) = self.resolution.stake {
            self.bind(
                Binding::Stake,
                Operation::Constant(stake.units_of(stake.scale()).unwrap_or(0)),
                Type::Decimal(stake.scale().ilog10()),
            );
        }
        for (index, (_, value)) in self.resolution.parameters.iter().enumerate() {
            let places = value
                .places()
                .ok_or_else(|| super::mistake::Mistake::new(&(0..0), "error-decimal-division"))?;
            self.bind(
                Binding::Parameter(index),
                Operation::Constant(value.units_at(places).unwrap_or(0)),
                Type::with_places(places),
            );
        }
        for index in 0..self.definition.lookups.len() {
            self.meanings.insert(Binding::Table(index), Meaning::Table(index));
        }
        for index in 0..self.definition.states.len() {
            self.bind(Binding::State(index), Operation::State(index), Type::Whole);
        }
        (0..self.definition.dice.len()).try_for_each(|section| self.declare_dice(section))
    }

    fn bind(&mut self, binding: Binding, operation: Operation<'a>, ty: Type) {
        let value = self.unwritten(operation, ty);
        self.meanings.insert(binding, Meaning::Value(value));
    }

    fn name_values(&mut self) -> Checked<()> {
        for (index, (name, code)) in self.definition.lets.iter().enumerate() {
            let (syntax, first) = (self.trees.of(code), self.terms.len());
            let meaning = self.meaning(syntax)?;
            self.meanings.insert(Binding::Let(index), meaning);
            for term in &mut self.terms[first..] {
                if let (Operation::Roll(roll), Construct::Dice(dice)) = (&mut term.operation, &syntax.form)
                    && roll.written.position == dice.position
                {
                    roll.name = name;
                }
            }
        }
        Ok(())
    }

    /// A number, or a condition as 1 or 0.
    fn payable(&mut self, code: &Code) -> Checked<TermId> {
        let syntax = self.trees.of(code);
        let value = self.value(syntax)?;
        if self.ty(value) == Type::Condition { Ok(value) } else { self.numeric(value, syntax).map(|_| value) }
    }

    fn state_value(&mut self, code: &Code) -> Checked<TermId> {
        let value = self.payable(code)?;
        let ty = self.ty(value);
        if ty.places() == 0 { Ok(value) } else { Err(self.mismatch(self.trees.of(code), Type::Whole, ty)) }
    }

    fn condition(&mut self, code: &Code) -> Checked<TermId> {
        self.expect(self.trees.of(code), Type::Condition)
    }

    fn until(&mut self, code: &Code) -> Checked<TermId> {
        let condition = self.condition(code)?;
        Ok(self.known(condition, Moment::AfterThrow, self.trees.of(code)))
    }

    fn last(&mut self, code: &Code) -> Checked<Clause> {
        let clause = self.clause("final", None, Some(code))?;
        Ok(Clause { pay: self.known(clause.pay, Moment::AfterThrow, self.trees.of(code)), ..clause })
    }

    /// A rule that always matches without `when`, and pays 0 without `pay`.
    fn clause(&mut self, name: &str, when: Option<&Code>, pay: Option<&Code>) -> Checked<Clause> {
        let (always, nothing) = (self.constant(1, Type::Condition), self.constant(0, Type::Whole));
        Ok(Clause {
            name: name.to_owned(),
            when: when.map_or(Ok(always), |when| self.condition(when))?,
            pay: pay.map_or(Ok(nothing), |pay| self.payable(pay))?,
            bytes: pay.map_or(0..0, Code::whole),
            written: (when.map(|when| when.text().to_owned()), pay.map_or("0", Code::text).to_owned()),
        })
    }

    /// Whether this is `0.0` or `0 * stake`, which leave a payout whole.
    fn is_nothing(&self, term: TermId) -> bool {
        let is_zero = |term: TermId| matches!(self.terms[term].operation, Operation::Constant(0));
        is_zero(term)
            || matches!(self.terms[term].operation, Operation::Binary(Binary::Multiply, a, b) if is_zero(a) || is_zero(b))
    }

    /// It is counted in the same decimal places as what a round pays `last`.
    fn payout(&mut self, payment: Payment, last: Option<&Clause>) -> TermId {
        let paid = payment.clauses.iter().chain(&payment.besides).map(|clause| clause.pay);
        let is_decimal =
            paid.clone().any(|pay| matches!(self.ty(pay), Type::Decimal(_)) && !self.is_nothing(pay));
        let places = paid.chain(last.map(|last| last.pay)).map(|pay| self.ty(pay).places()).max();
        let places = places.unwrap_or(0).min(Amount::PLACES);
        let ty = if is_decimal { Type::Decimal(places) } else { Type::with_places(places) };
        self.unwritten(Operation::Payout(payment.into()), ty)
    }
}
