//! What a game pays or reports, and the second figure by which a report is split.

use super::checker::{Checker, Referent};
use crate::game::definition::{Code, Combine};
use crate::game::lower::Payout;
use crate::game::mistake::{Checked, Mistake};
use crate::game::resolve::Binding;
use crate::game::term::{Clause, Operation, Payment, TermId, Type, Value};
use crate::model::{Binary, Id, Meaning, Node, Problem, Rounds, Unary};
use crate::sorting::gathered;

/// The largest second figure that cannot be bounded.
const MOST_FIGURE: i64 = 1_000_000;

pub(in crate::game) struct CheckedPayout {
    pub(in crate::game) payout: Payout,
    pub(in crate::game) is_condition: bool,
    /// The ids of the names, if the result is a name.
    pub(in crate::game) results: Option<Vec<i64>>,
    pub(super) ty: Type,
}

/// A payout with a second figure packed into it.
pub(in crate::game) struct PackedPayout {
    pub(in crate::game) total: Id,
    /// A condition that holds.
    pub(in crate::game) always: Id,
    pub(in crate::game) rounds: Option<Rounds>,
    pub(in crate::game) radix: i64,
    pub(in crate::game) meaning: Meaning,
}

impl<'a> Checker<'a> {
    /// A number, a condition as 1 or 0, or a name.
    pub(super) fn payable(&mut self, code: &Code) -> Checked<TermId> {
        let syntax = self.trees.of(code);
        let value = self.value(syntax)?;
        if let Type::Name(_) = self.ty(value) {
            Ok(value)
        } else {
            self.numeric(value, syntax).map(|_| value)
        }
    }

    pub(super) fn test(&mut self, code: &Code) -> Checked<TermId> {
        self.condition(self.trees.of(code))
    }

    /// A rule that always matches without `when`, and pays 0 without `pay`.
    pub(super) fn clause(&mut self, name: &str, when: Option<&Code>, pay: Option<&Code>) -> Checked<Clause> {
        let (always, nothing) = (self.constant(1, Type::Condition), self.constant(0, Type::Whole));
        Ok(Clause {
            name: name.to_owned(),
            when: when.map_or(Ok(always), |when| self.test(when))?,
            pay: pay.map_or(Ok(nothing), |pay| self.payable(pay))?,
            bytes: pay.map_or(0..0, Code::whole),
            written: (when.map(|when| when.text().to_owned()), pay.map_or("0", Code::text).to_owned()),
        })
    }

    /// A rule that always pays `pay`, which is what `code` says.
    pub(super) fn paying(&mut self, name: &str, code: &Code, pay: TermId) -> Clause {
        let (when, written) = (self.constant(1, Type::Condition), (None, code.text().to_owned()));
        Clause { name: name.to_owned(), when, pay, bytes: code.whole(), written }
    }

    /// These rules, and a default of nothing.
    pub(super) fn only(&mut self, rule: Option<Clause>, last: Option<Clause>) -> Checked<Payment> {
        let clauses = rule.into_iter().chain([self.clause("default", None, None)?]).collect();
        Ok(Payment { clauses, besides: None, last, combine: Combine::Sum })
    }

    pub(super) fn paid(&mut self, mut payment: Payment, has_rounds: bool) -> Checked<CheckedPayout> {
        let (results, names) = self.number_results(&mut payment, has_rounds)?.unzip();
        let payout = self.lowering.payment(&payment)?;
        let Payment { clauses, besides, last, combine } = &payment;
        let is_zero = |pay: TermId| self.known(pay) == Some(0.into()) && self.ty(pay) != Type::Condition;
        let pays = clauses.iter().chain(besides).map(|clause| clause.pay);
        let paying: Vec<Type> = pays.filter(|&pay| !is_zero(pay)).map(|pay| self.ty(pay)).collect();
        let is_condition = if has_rounds {
            // What the rules pay adds up over a round, so only `final` alone can be a condition.
            self.lowering.builder.is(payout.total, 0)
                && last.as_ref().is_some_and(|last| self.ty(last.pay) == Type::Condition)
        } else {
            (paying.len() == 1 || (*combine == Combine::First && !paying.is_empty() && besides.is_none()))
                && paying.iter().all(|&ty| ty == Type::Condition)
        };
        let number =
            if payout.scale > 1 || paying.contains(&Type::Fraction) { Type::Fraction } else { Type::Whole };
        Ok(CheckedPayout { payout, is_condition, results, ty: names.unwrap_or(number) })
    }

    /// If the result is a name, makes each rule pay its place among the names. Returns those, and their type.
    fn number_results(
        &mut self,
        payment: &mut Payment,
        has_rounds: bool,
    ) -> Checked<Option<(Vec<i64>, Type)>> {
        let Payment { clauses, besides, last, combine } = payment;
        let is_written = |clause: &&mut Clause| !clause.bytes.is_empty();
        let (rules, has_besides) = (clauses.iter_mut().filter(is_written).count(), besides.is_some());
        let mut written: Vec<_> = clauses.iter_mut().chain(besides).chain(last).filter(is_written).collect();
        let Some(named) = written.iter().position(|clause| !self.ty(clause.pay).is_number()) else {
            return Ok(None);
        };
        if let Some(number) = written.iter().position(|clause| self.ty(clause.pay).is_number()) {
            return Err(Mistake::new(&written[named.max(number)].bytes, "error-mixed-results"));
        } else if rules > 0 && (has_rounds || has_besides) {
            return Err(Mistake::new(&written[0].bytes, "error-names-add-up"));
        }
        let ty =
            written.iter().fold(Type::Nothing, |ty, clause| self.join(ty, self.ty(clause.pay)).unwrap_or(ty));
        let names =
            self.names_in(Vec::from_iter(if let Type::Name(domain) = ty { Some(domain) } else { None }));
        let is_total = written.iter().any(|clause| clause.written.0.is_none());
        for clause in &mut written {
            let places = gathered(names.iter().copied().zip((0..).map(Into::into)));
            clause.pay = self.term(Operation::Mapped(clause.pay, places), Type::Whole, None)?;
        }
        self.lowering.builder.bytes = written[written.len() - 1].bytes.clone();
        if let Some(default) = clauses.last_mut().filter(|_| !is_total) {
            let fault = self.lowering.builder.fault(Problem::NoResult);
            default.pay = self.found_whole(fault, Type::Whole);
        }
        *combine = Combine::First;
        Ok(Some((names, ty)))
    }

    /// Gives `payout` its meaning.
    pub(super) fn name_payout(&mut self, paid: &CheckedPayout) -> Checked<TermId> {
        let value =
            Value { node: paid.payout.total, below: self.lowering.builder.constant(paid.payout.scale) };
        let mut payout = self.found(value, paid.ty);
        if let Some(names) = &paid.results {
            let names = gathered((0..).zip(names.iter().map(|&name| name.into())));
            payout = self.term(Operation::Mapped(payout, names), paid.ty, None)?;
        }
        self.meanings.insert(Binding::Payout, Referent::Value(payout));
        Ok(payout)
    }

    /// A figure in whole units, a radix that has room for it, and how it is spelt.
    pub(super) fn figure(&mut self, term: TermId, code: &Code) -> Checked<(Id, i64, Meaning)> {
        self.lowering.builder.bytes = code.whole();
        let scale = self.lowering.common_scale(vec![(self.lowered(term), &code.whole())])?;
        let mut units = self.lowering.units(self.lowered(term), scale);
        let reach = self.lowering.reach(units);
        let mut most = reach.low.saturating_abs().max(reach.high);
        if most > MOST_FIGURE * 1000 {
            (most, self.lowering.has_guessed) = (MOST_FIGURE * scale.min(1000), true);
            units = self.lowering.builder.add(Node::Unary(Unary::Limit(most), units));
        }
        Ok((units, 2 * most + 1, self.spelling(self.ty(term), scale)))
    }

    pub(super) fn packed(&mut self, payout: Id, radix: i64, figure: Id) -> Id {
        let shifted = self.lowering.builder.by(Binary::Multiply, payout, radix);
        self.lowering.builder.binary(Binary::Add, shifted, figure)
    }
}
