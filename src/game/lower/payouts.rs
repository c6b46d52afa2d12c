//! Joins a game's rules into one node for what a throw pays.

use num_integer::Integer;

use super::lowering::Lowering;
use crate::game::definition::Combine;
use crate::game::mistake::{Checked, Mistake};
use crate::game::term::{Clause, MAX_SCALE, Payment, Value};
use crate::model::{Binary, Extent, Id, MAX_MEMBERS, Node, Problem, Relation, Rule, Unary};
use crate::number::{Amount, MAX_AMOUNT, lcm};

/// What a throw pays, and what the end of a round does.
pub(in crate::game) struct Payout {
    pub(in crate::game) rules: Vec<Rule>,
    pub(in crate::game) total: Id,
    pub(in crate::game) last: Id,
    pub(in crate::game) scale: i64,
}

impl Lowering<'_> {
    pub(in crate::game) fn payment(
        &mut self,
        Payment { clauses, besides, last, combine }: &Payment,
    ) -> Checked<Payout> {
        let all = || clauses.iter().chain(besides);
        let constant = |clause: &&Clause| self.builder.graph.constant(self.values[clause.pay].node);
        // Faults of the whole payout are shown at a rule whose payment varies.
        let varying = all().find(|clause| constant(clause).is_none());
        let paying = all().find(|clause| constant(clause) != Some(0));
        let bytes = varying.or(paying).map_or(0..0, |clause| clause.bytes.clone());
        let scale = self.common_scale(
            all().chain(last).map(|clause| (self.values[clause.pay], &clause.bytes)).collect(),
        )?;

        let (zero, default) = (self.builder.constant(0), clauses.len() - 1);
        let (mut rules, mut matched) = (Vec::new(), zero);
        for (index, Clause { name, when, pay, bytes, written }) in all().enumerate() {
            self.builder.bytes = bytes.clone();
            let when = self.values[*when].node;
            let mut pays = when;
            if index == default || (index < default && *combine == Combine::First) {
                let unmatched = self.builder.add(Node::Unary(Unary::Not, matched));
                pays = self.builder.add(Node::And(unmatched, pays));
            }
            matched = self.builder.add(Node::Or(matched, when));
            let pay = self.units(self.values[*pay], scale);
            // A rule that pays nothing can still meet a fault in its `when`. The default has none.
            let is_idle = index == default && pay == zero;
            let paid = if is_idle { zero } else { self.builder.add(Node::If(pays, pay, zero)) };
            let (when, pay) = written.clone();
            rules.push(Rule { name: name.clone(), pays, paid, when, pay });
        }
        self.builder.bytes = bytes;
        let total = self.total(rules.iter().map(|rule| rule.paid).collect());
        let total = self.limited(total, scale);
        let last = last.as_ref().map_or(zero, |last| {
            self.builder.bytes = last.bytes.clone();
            let pay = self.units(self.values[last.pay], scale);
            self.limited(pay, scale)
        });
        Ok(Payout { rules, total, last, scale })
    }

    /// A denominator for all these payouts. Where one varies too widely to know, it is a guess.
    pub(in crate::game) fn common_scale(&mut self, values: Vec<(Value, &Extent)>) -> Checked<i64> {
        let small = |a: i64, b: i64| lcm(a, b).filter(|&scale| scale <= MAX_SCALE);
        let scales = Vec::from_iter(values.iter().filter_map(|&(value, _)| self.scale(value)));
        let are_decimals = scales.iter().all(|&scale| scale == 10i64.pow(scale.ilog10()));
        let mut scale = scales.iter().copied().try_fold(1, small);
        if self.definition.is_first_version() && are_decimals && scales.len() == values.len() {
            return Ok(scale.unwrap_or(MAX_SCALE).min(Amount::TICKS_PER_UNIT));
        } else if scale.is_none() {
            scale = Some(1);
            for &(value, bytes) in &values {
                let value = self.reduced(value);
                scale = scale.and_then(|scale| small(scale, self.scale(value).unwrap_or(1)));
                if scale.is_none() && !are_decimals {
                    return Err(Mistake::of(bytes, Problem::Denominator.diagnostic()));
                }
            }
        }
        // Decimals may have fewer places than they seem to.
        let mut scale = scale.unwrap_or(MAX_SCALE);
        for (value, _) in values {
            if self.scale(value).is_none() {
                self.has_guessed = true;
                let belows =
                    self.reach(value.below).values(MAX_MEMBERS).unwrap_or_else(|| (1..=100).collect());
                let belows = belows.into_iter().filter(|&below| below > 0);
                scale = belows.fold(scale, |scale, below| small(scale, below).unwrap_or(scale));
            }
        }
        Ok(scale)
    }

    /// A whole number of 1 / `scale`. To be none is a fault.
    pub(in crate::game) fn units(&mut self, Value { mut node, below }: Value, scale: i64) -> Id {
        let builder = &mut self.builder;
        let common = builder.graph.constant(below).map_or(1, |below| below.gcd(&scale));
        let below = builder.by(Binary::Divide, below, common);
        node = builder.by(Binary::Multiply, node, scale / common);
        let problem = match builder.graph.constant(below) {
            Some(1) => return node,
            Some(_) if self.definition.is_first_version() => Problem::TooManyPlaces,
            _ => Problem::Denominator,
        };
        let rest = builder.binary(Binary::Remainder, node, below);
        let (is_whole, units) =
            (builder.test(rest, Relation::Equal, 0), builder.binary(Binary::Divide, node, below));
        builder.require(units, is_whole, problem)
    }

    fn limited(&mut self, payout: Id, scale: i64) -> Id {
        self.builder.add(Node::Unary(Unary::Limit(MAX_AMOUNT * scale), payout))
    }
}
