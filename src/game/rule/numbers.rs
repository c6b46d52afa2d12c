//! Checks arithmetic and comparisons. Decimals become whole numbers here: the places of every
//! value are known when the game loads.

use super::check::{Checked, Checker};
use super::syntax::Syntax;
use super::types::{Type, Value};
use crate::model::mistake::{Mistake, Span};
use crate::model::{Binary, Comparison, Id, Node, Unary};
use crate::number::Decimal;

impl Checker<'_> {
    pub(super) fn number(&mut self, syntax: &Syntax) -> Checked<Value> {
        let value = self.value(syntax)?;
        if value.ty.is_number() { Ok(value) } else { Err(self.mismatch(&syntax.span, Type::Whole, value.ty)) }
    }

    /// `value` as a whole number of 10^-`places`. To lose a digit that is not 0 is a fault.
    pub(super) fn rescale(&mut self, value: Value, places: u32, span: &Span) -> Id {
        let power = 10i64.pow(places.abs_diff(value.ty.places()));
        if places < value.ty.places() {
            return self.nodes.add(Node::Unary(Unary::DropPlaces(power), value.id), span);
        }
        let power = self.nodes.constant(power, span);
        self.nodes.binary(Binary::Multiply, value.id, power, span)
    }

    /// Values of one type, with equally many places if they are numbers.
    pub(super) fn alike(&mut self, items: &[Syntax]) -> Checked<(Vec<Id>, Type)> {
        let mut values = Vec::new();
        for item in items {
            values.push((self.value(item)?, &item.span));
        }
        self.align(&values)
    }

    pub(super) fn align(&mut self, values: &[(Value, &Span)]) -> Checked<(Vec<Id>, Type)> {
        let mut ty = values[0].0.ty;
        for (value, span) in values {
            ty = ty.join(value.ty).ok_or_else(|| self.mismatch(span, ty, value.ty))?;
        }
        Ok((values.iter().map(|&(value, span)| self.rescale(value, ty.places(), span)).collect(), ty))
    }

    pub(super) fn compare(
        &mut self,
        comparison: Comparison,
        operands: &[Syntax; 2],
        span: &Span,
    ) -> Checked<Node> {
        let [left, right] = operands;
        let values = if matches!(comparison, Comparison::Equal | Comparison::Unequal) {
            self.check_shown(left, right)?;
            self.check_shown(right, left)?;
            match self.unlike_dice_match(left, right, span)? {
                Some(matched) => vec![matched, self.nodes.constant(1, span)],
                None => self.alike(operands)?.0,
            }
        } else {
            let numbers = [(self.number(left)?, &left.span), (self.number(right)?, &right.span)];
            self.align(&numbers)?.0
        };
        Ok(Node::Binary(Binary::Compare(comparison), values[0], values[1]))
    }

    pub(super) fn arithmetic(
        &mut self,
        operator: Binary,
        operands: &[Syntax; 2],
        span: &Span,
    ) -> Checked<Value> {
        let numbers = [
            (self.number(&operands[0])?, &operands[0].span),
            (self.number(&operands[1])?, &operands[1].span),
        ];
        self.combine(operator, numbers, span)
    }

    #[inline(never)]
    fn combine(&mut self, operator: Binary, numbers: [(Value, &Span); 2], span: &Span) -> Checked<Value> {
        let [(left, _), (right, _)] = numbers;
        let is_whole = (left.ty, right.ty) == (Type::Whole, Type::Whole);
        match operator {
            _ if is_whole => {
                if operator == Binary::Divide {
                    self.warn_of_remainder(left.id, right.id, span);
                }
                Ok(self.add(Node::Binary(operator, left.id, right.id), Type::Whole, span))
            }
            Binary::Divide | Binary::Remainder => {
                Err(Mistake::new(span, "`/` and `%` work on whole numbers, and this has a decimal")
                    .help("multiply instead, as in `0.5 * stake`"))
            }
            Binary::Multiply => match left.ty.places() + right.ty.places() {
                places @ ..=Decimal::MAX_PLACES => {
                    Ok(self.add(Node::Binary(operator, left.id, right.id), Type::Decimal(places), span))
                }
                _ => Err(Mistake::new(span, "this product passes the limit of 18 decimal places")
                    .help("use fewer")),
            },
            _ => {
                let (aligned, ty) = self.align(&numbers)?;
                Ok(self.add(Node::Binary(operator, aligned[0], aligned[1]), ty, span))
            }
        }
    }

    /// `3/2` is 1, which is seldom what its author meant.
    fn warn_of_remainder(&mut self, left: Id, right: Id, span: &Span) {
        let (Some(left), Some(right)) = (self.nodes.graph.constant(left), self.nodes.graph.constant(right))
        else {
            return;
        };
        if left.checked_rem(right).is_none_or(|remainder| remainder == 0) {
            return;
        }
        let millionths = left.checked_mul(1_000_000).filter(|millionths| millionths % right == 0);
        let help = match millionths {
            Some(millionths) => format!("for the fraction, write {}", Decimal::new(millionths / right, 6)),
            None => "for the fraction, write a decimal, or multiply before you divide".to_owned(),
        };
        let message = format!("`/` drops the remainder, so {left} / {right} is {}", left.div_euclid(right));
        self.warnings.push(Mistake::new(span, message).help(help));
    }
}
