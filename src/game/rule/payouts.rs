//! Joins a game's rules into one node for what a throw pays.

use super::check::{Checked, Checker};
use super::types::{Type, Value};
use crate::game::code::Code;
use crate::game::definition::Combine;
use crate::model::mistake::Span;
use crate::model::{Id, Node, Rule, Summary, Unary};
use crate::number::Amount;
use crate::number::MAX_AMOUNT;

/// A rule whose two expressions are checked.
pub(super) struct Clause {
    pub(super) name: String,
    pub(super) when: Id,
    pub(super) pay: Value,
    pub(super) span: Span,
    pub(super) written: (Option<String>, String),
}

/// What a throw pays.
pub(super) struct Payout {
    pub(super) rules: Vec<Rule>,
    pub(super) total: Value,
    pub(super) is_condition: bool,
}

/// The decimal places in which `payments` are counted together.
pub(super) fn places(payments: impl Iterator<Item = Value>) -> u32 {
    payments.map(|payment| payment.ty.places()).max().unwrap_or(0).min(Amount::PLACES)
}

impl Checker<'_> {
    /// A number, or a condition as 1 or 0.
    pub(super) fn payment(&mut self, code: &Code) -> Checked<Value> {
        let syntax = self.parse(code)?;
        let value = self.value(&syntax)?;
        let is_payable = value.ty.is_number() || value.ty == Type::Condition;
        if is_payable { Ok(value) } else { Err(self.mismatch(&syntax.span, Type::Whole, value.ty)) }
    }

    pub(super) fn condition(&mut self, code: &Code) -> Checked<Id> {
        self.expect(&self.parse(code)?, Type::Condition)
    }

    /// A rule that always matches without `when`, and pays 0 without `pay`.
    pub(super) fn clause(&mut self, name: &str, when: Option<&Code>, pay: Option<&Code>) -> Checked<Clause> {
        let span = pay.map_or(0..0, Code::whole);
        let (always, nothing) = (self.nodes.constant(1, &span), self.constant(0.into(), Type::Whole, &span));
        Ok(Clause {
            name: name.to_owned(),
            when: when.map_or(Ok(always), |when| self.test(&self.parse(when)?))?,
            pay: pay.map_or(Ok(nothing), |pay| self.payment(pay))?,
            span,
            written: (when.map(|when| when.text().to_owned()), pay.map_or("0", Code::text).to_owned()),
        })
    }

    /// The last of `clauses` is the default, and `besides` is paid whatever they do.
    pub(super) fn payout(
        &mut self,
        clauses: Vec<Clause>,
        besides: Option<Clause>,
        combine: Combine,
        places: u32,
    ) -> Payout {
        let is_zero = |clause: &&Clause| {
            self.nodes.graph.constant(clause.pay.id) == Some(0) && clause.pay.ty.is_number()
        };
        let paying: Vec<&Clause> = clauses.iter().chain(&besides).filter(|clause| !is_zero(clause)).collect();
        let is_condition = (paying.len() == 1
            || (combine == Combine::First && !paying.is_empty() && besides.is_none()))
            && paying.iter().all(|clause| clause.pay.ty == Type::Condition);
        let is_decimal = paying.iter().any(|clause| matches!(clause.pay.ty, Type::Decimal(_)));
        // Faults of the whole payout are shown at a rule whose payment varies.
        let varies = |clause: &&&Clause| self.nodes.graph.constant(clause.pay.id).is_none();
        let span = paying.iter().find(varies).or(paying.first()).map_or(0..0, |clause| clause.span.clone());

        let (zero, default) = (self.nodes.constant(0, &span), clauses.len() - 1);
        let (mut rules, mut matched) = (Vec::new(), zero);
        for (index, clause) in clauses.into_iter().chain(besides).enumerate() {
            let mut pays = clause.when;
            if index == default || (index < default && combine == Combine::First) {
                let unmatched = self.nodes.add(Node::Unary(Unary::Not, matched), &clause.span);
                pays = self.nodes.add(Node::And(unmatched, pays), &clause.span);
            }
            matched = self.nodes.add(Node::Or(matched, clause.when), &clause.span);
            let pay = self.rescale(clause.pay, places, &clause.span);
            // A rule that pays nothing can still meet a fault in its `when`. The default has none.
            let is_idle = index == default && pay == zero;
            let paid = if is_idle { zero } else { self.nodes.add(Node::If(pays, pay, zero), &clause.span) };
            let (when, pay) = clause.written;
            rules.push(Rule { name: clause.name, pays, paid, when, pay });
        }
        let total = self.total(&rules, &span);
        let id = self.limited(total, places, &span);
        let ty = if is_decimal || places > 0 { Type::Decimal(places) } else { Type::Whole };
        Payout { rules, total: Value { id, ty }, is_condition }
    }

    fn total(&mut self, rules: &[Rule], span: &Span) -> Id {
        let graph = &self.nodes.graph;
        let paid: Vec<Id> =
            rules.iter().map(|rule| rule.paid).filter(|&paid| graph.constant(paid) != Some(0)).collect();
        if let [only] = paid[..] {
            return only;
        }
        let list = self.nodes.add(Node::List(paid), span);
        self.nodes.add(Node::Summary(Summary::Sum, list), span)
    }

    pub(super) fn limited(&mut self, payout: Id, places: u32, span: &Span) -> Id {
        self.nodes.add(Node::Unary(Unary::Limit(MAX_AMOUNT * 10i64.pow(places)), payout), span)
    }
}
