//! Arithmetic on numerators and denominators.

use num_integer::Integer;

use super::lowering::Lowering;
use crate::game::mistake::{Checked, Mistake};
use crate::game::term::{MAX_SCALE, Rounding, Value};
use crate::model::{Binary, Id, MAX_MEMBERS, Node, Problem, Relation, Unary};
use crate::number::{Decimal, lcm};

impl Lowering<'_> {
    pub(super) fn too_fine(&self) -> Mistake {
        Mistake::new(&self.builder.bytes, "error-product-too-fine")
    }

    pub(super) fn over(&mut self, node: Id, below: i64) -> Value {
        Value { node, below: self.builder.constant(below) }
    }

    pub(in crate::game) fn number(&mut self, number: Decimal) -> Value {
        let node = self.builder.constant(number.numerator * (number.scale() / number.denominator));
        self.over(node, number.scale())
    }

    pub(in crate::game) fn decimal(&self, value: Value) -> Option<Decimal> {
        Some(Decimal::scaled(self.builder.graph.constant(value.node)?, self.scale(value)?))
    }

    /// The denominator, unless it varies.
    pub(in crate::game) fn scale(&self, value: Value) -> Option<i64> {
        self.builder.graph.constant(value.below)
    }

    /// Of two denominators.
    fn product(&mut self, a: Id, b: Id) -> Checked<Id> {
        match [a, b].map(|id| self.builder.graph.constant(id)) {
            [Some(a), Some(b)] if a.checked_mul(b).is_none() => Err(self.too_fine()),
            _ => Ok(self.builder.binary(Binary::Multiply, a, b)),
        }
    }

    /// A common denominator, and what each of `belows` must be multiplied by to make it.
    pub(super) fn common(&mut self, belows: &[Id]) -> Checked<(Id, Vec<Id>)> {
        let constant = |id: &Id| self.builder.graph.constant(*id);
        let scale = belows.iter().filter_map(constant).try_fold(1, lcm).ok_or_else(|| self.too_fine())?;
        let mut varying: Vec<Id> = belows.iter().copied().filter(|id| constant(id).is_none()).collect();
        varying.sort_unstable();
        varying.dedup();
        let builder = &mut self.builder;
        let scale = builder.constant(scale);
        let common = varying.iter().fold(scale, |product, &id| builder.binary(Binary::Multiply, product, id));
        let factor = |&id: &Id| {
            if id == common { builder.constant(1) } else { builder.binary(Binary::Divide, common, id) }
        };
        Ok((common, belows.iter().map(factor).collect()))
    }

    /// The numerators over a common denominator, and that.
    pub(super) fn aligned(&mut self, values: &[Value]) -> Checked<(Vec<Id>, Id)> {
        let (below, factors) = self.common(&Vec::from_iter(values.iter().map(|value| value.below)))?;
        let scaled =
            |(value, factor): (&Value, Id)| self.builder.binary(Binary::Multiply, value.node, factor);
        Ok((values.iter().zip(factors).map(scaled).collect(), below))
    }

    pub(super) fn choice(&mut self, condition: Id, a: Value, b: Value) -> Checked<Value> {
        if self.scale(a).and(self.scale(b)).is_none() {
            // Neither branch may read the other's denominator, which can be a fault.
            let node = self.builder.add(Node::If(condition, a.node, b.node));
            return Ok(Value { node, below: self.builder.add(Node::If(condition, a.below, b.below)) });
        }
        let (branches, below) = self.aligned(&[a, b])?;
        Ok(Value { node: self.builder.add(Node::If(condition, branches[0], branches[1])), below })
    }

    pub(in crate::game) fn binary(&mut self, operator: Binary, mut a: Value, mut b: Value) -> Checked<Value> {
        match operator {
            Binary::Multiply => {
                let is_decimal = |scale: i64| scale == 10i64.pow(scale.ilog10());
                let scale = self.scale(a).zip(self.scale(b)).and_then(|(a, b)| a.checked_mul(b));
                if !scale.is_some_and(is_decimal) {
                    (a, b) = (self.lowest(a), self.lowest(b));
                }
                let node = self.builder.binary(operator, a.node, b.node);
                let product = Value { node, below: self.product(a.below, b.below)? };
                Ok(if scale.is_some_and(is_decimal) { product } else { self.lowest(product) })
            }
            Binary::Power => {
                let a = self.lowest(a);
                let node = self.builder.binary(operator, a.node, b.node);
                if self.scale(a) == Some(1) {
                    return Ok(self.whole(node));
                }
                let below = self.builder.binary(operator, a.below, b.node);
                match self.scale(a).zip(self.builder.graph.constant(b.node)) {
                    Some((scale, power)) if operator.apply(scale, power) == Err(Problem::Overflow) => {
                        Err(self.too_fine())
                    }
                    _ => Ok(self.settled(Value { node, below })),
                }
            }
            _ => {
                let (sides, below) = self.aligned(&[a, b])?;
                let node = self.builder.binary(operator, sides[0], sides[1]);
                Ok(if matches!(operator, Binary::Compare(_) | Binary::Divide) {
                    self.whole(node)
                } else {
                    Value { node, below }
                })
            }
        }
    }

    pub(super) fn quotient(&mut self, a: Value, b: Value) -> Checked<Value> {
        let inverse = self.decimal(b).and_then(|b| Decimal::from(1).checked_div(b));
        if let Some(Decimal { numerator, denominator }) = inverse {
            let a = self.lowest(a);
            let common = self.scale(a).map_or(1, |scale| scale.gcd(&numerator));
            let node = self.builder.by(Binary::Multiply, a.node, numerator / common);
            let (below, by) =
                (self.builder.by(Binary::Divide, a.below, common), self.builder.constant(denominator));
            let below = self.product(below, by)?;
            return Ok(self.lowest(Value { node, below }));
        }
        // A denominator that the two have in common cancels.
        let (sides, _) = self.aligned(&[a, b])?;
        let (mut node, mut below, reach) = (sides[0], sides[1], self.reach(sides[1]));
        if reach.low < 0 {
            let (is_negative, opposite) =
                (self.builder.test(below, Relation::Less, 0), self.builder.by(Binary::Multiply, node, -1));
            node = self.builder.add(Node::If(is_negative, opposite, node));
            below = self.builder.add(Node::Unary(Unary::Abs, below));
        }
        if reach.low <= 0 {
            let is_defined = self.builder.test(below, Relation::Unequal, 0);
            [node, below] =
                [node, below].map(|part| self.builder.require(part, is_defined, Problem::DivisionByZero));
        }
        Ok(self.settled(Value { node, below }))
    }

    /// A constant in its lowest terms. Anything else stays as it is.
    pub(super) fn lowest(&mut self, value: Value) -> Value {
        let Some(number) = self.decimal(value) else { return value };
        let node = self.builder.constant(number.numerator);
        self.over(node, number.denominator)
    }

    /// Over a constant denominator, if a small one will do for all that the varying one can be.
    fn settled(&mut self, value: Value) -> Value {
        if self.scale(value).is_some() {
            return value;
        }
        let belows = self.reach(value.below).values(MAX_MEMBERS);
        let small = |scale, below| lcm(scale, below).filter(|&scale| scale <= MAX_SCALE);
        let scale = belows.and_then(|all| all.into_iter().filter(|&below| below > 0).try_fold(1, small));
        let Some(scale) = scale else { return value };
        let below = self.builder.constant(scale);
        let factor = self.builder.binary(Binary::Divide, below, value.below);
        Value { node: self.builder.binary(Binary::Multiply, value.node, factor), below }
    }

    /// Less any factor that the denominator shares with all that the numerator can be.
    pub(super) fn reduced(&mut self, value: Value) -> Value {
        let Some(scale) = self.scale(value).filter(|&scale| scale > 1) else { return value };
        let common = self.factor(value.node, scale, 8);
        let node = self.builder.by(Binary::Divide, value.node, common);
        self.over(node, scale / common)
    }

    /// The greatest divisor of `of` that is seen to divide the node, looking `depth` operations down.
    fn factor(&mut self, id: Id, of: i64, depth: u32) -> i64 {
        if let Some(values) = self.reach(id).values(MAX_MEMBERS) {
            return values.iter().fold(of, |common, value| common.gcd(value));
        }
        match self.builder.graph.nodes[id] {
            Node::Binary(Binary::Multiply, a, b) if depth > 0 => {
                let first = self.factor(a, of, depth - 1);
                first * self.factor(b, of / first, depth - 1)
            }
            Node::Binary(Binary::Add | Binary::Subtract | Binary::Min | Binary::Max, a, b)
            | Node::If(_, a, b)
                if depth > 0 =>
            {
                let first = self.factor(a, of, depth - 1);
                self.factor(b, first, depth - 1)
            }
            _ => 1,
        }
    }

    /// Whether the one is seen to be a multiple of the other, wherever that is not 0.
    pub(in crate::game) fn divides(&mut self, divisor: Value, value: Value) -> bool {
        let Ok((sides, _)) = self.aligned(&[value, divisor]) else { return false };
        let divisors = self.reach(sides[1]).values(MAX_MEMBERS);
        let multiple = divisors.and_then(|all| {
            all.iter().filter(|&&it| it != 0).try_fold(1, |all, it| lcm(all, it.checked_abs()?))
        });
        sides[0] == sides[1]
            || multiple.is_some_and(|multiple| self.factor(sides[0], multiple, 8) == multiple)
    }

    pub(super) fn rounded(&mut self, how: Rounding, Value { node, below }: Value) -> Id {
        if self.builder.is(below, 1) {
            return node;
        }
        let is_signed = matches!(how, Rounding::Nearest) && self.reach(node).low < 0;
        let builder = &mut self.builder;
        let lift = match how {
            Rounding::Down => builder.constant(0),
            Rounding::Up => builder.by(Binary::Subtract, below, 1),
            Rounding::Nearest if is_signed => {
                // A negative half goes down.
                let is_negative = builder.test(node, Relation::Less, 0);
                let below = builder.binary(Binary::Subtract, below, is_negative);
                builder.by(Binary::Divide, below, 2)
            }
            Rounding::Nearest => builder.by(Binary::Divide, below, 2),
        };
        let lifted = builder.binary(Binary::Add, node, lift);
        builder.binary(Binary::Divide, lifted, below)
    }

    /// The numerator over `below` that stands in for `bound` when whole numerators are compared with it,
    /// and the condition that the two are equal.
    pub(super) fn threshold(&mut self, below: Id, test: Relation, bound: Value) -> (Id, Id) {
        let value = Value { node: self.builder.binary(Binary::Multiply, bound.node, below), ..bound };
        if self.builder.is(bound.below, 1) {
            return (value.node, bound.below);
        }
        let rest = self.builder.binary(Binary::Remainder, value.node, value.below);
        let how =
            if matches!(test, Relation::AtLeast | Relation::Less) { Rounding::Up } else { Rounding::Down };
        (self.rounded(how, value), self.builder.test(rest, Relation::Equal, 0))
    }
}
