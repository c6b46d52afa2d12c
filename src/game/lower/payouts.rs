//! Joins a game's rules into one node for what a throw pays.

use super::lowering::{Lowering, Payout};
use crate::game::check::{Clause, Payment, Type};
use crate::game::definition::Combine;
use crate::model::{Aggregate, Extent, Id, Node, Rule, Unary};
use crate::number::MAX_AMOUNT;

impl Lowering<'_> {
    pub(super) fn payment(&mut self, Payment { clauses, besides, combine }: &Payment, places: u32) -> Payout {
        let constant = |clause: &Clause| self.builder.graph.constant(self.nodes[clause.pay]);
        let is_zero = |clause: &Clause| constant(clause) == Some(0) && self.terms[clause.pay].ty.is_number();
        let paying: Vec<&Clause> = clauses.iter().chain(besides).filter(|clause| !is_zero(clause)).collect();
        let is_condition = (paying.len() == 1
            || (*combine == Combine::First && !paying.is_empty() && besides.is_none()))
            && paying.iter().all(|clause| self.terms[clause.pay].ty == Type::Condition);
        // Faults of the whole payout are shown at a rule whose payment varies.
        let varying = paying.iter().find(|clause| constant(clause).is_none());
        let bytes = varying.or(paying.first()).map_or(0..0, |clause| clause.bytes.clone());

        let (zero, default) = (self.builder.constant(0), clauses.len() - 1);
        let (mut rules, mut matched) = (Vec::new(), zero);
        for (index, Clause { name, when, pay, bytes, written }) in clauses.iter().chain(besides).enumerate() {
            let mut pays = self.nodes[*when];
            if index == default || (index < default && *combine == Combine::First) {
                let unmatched = self.builder.add(Node::Unary(Unary::Not, matched), bytes);
                pays = self.builder.add(Node::And(unmatched, pays), bytes);
            }
            matched = self.builder.add(Node::Or(matched, self.nodes[*when]), bytes);
            let pay = self.rescaled(*pay, places, bytes);
            // A rule that pays nothing can still meet a fault in its `when`. The default has none.
            let is_idle = index == default && pay == zero;
            let paid = if is_idle { zero } else { self.builder.add(Node::If(pays, pay, zero), bytes) };
            let (when, pay) = written.clone();
            rules.push(Rule { name: name.clone(), pays, paid, when, pay });
        }
        let total = self.total(&rules, &bytes);
        Payout { rules, total: self.limited(total, places, &bytes), scale: 10i64.pow(places), is_condition }
    }

    fn total(&mut self, rules: &[Rule], bytes: &Extent) -> Id {
        let graph = &self.builder.graph;
        let paid: Vec<Id> =
            rules.iter().map(|rule| rule.paid).filter(|&paid| graph.constant(paid) != Some(0)).collect();
        if let [only] = paid[..] {
            return only;
        }
        let list = self.builder.add(Node::List(paid), bytes);
        self.builder.add(Node::Aggregate(Aggregate::Sum, list), bytes)
    }

    pub(super) fn limited(&mut self, payout: Id, places: u32, bytes: &Extent) -> Id {
        self.builder.add(Node::Unary(Unary::Limit(MAX_AMOUNT * 10i64.pow(places)), payout), bytes)
    }
}
