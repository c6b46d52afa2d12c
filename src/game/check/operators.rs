//! Checks logic, arithmetic, comparisons and `in`.

use super::checker::{Checker, Meaning, Tree};
use super::term::{Operation, TermId, Type};
use crate::game::mistake::{Checked, Mistake};
use crate::game::parse::{Construct, Operator, Syntax};
use crate::model::{Binary, Relation};
use crate::number::Decimal;

impl<'a> Checker<'a> {
    pub(super) fn not(&mut self, operand: Tree<'a>, syntax: Tree<'a>) -> Checked<TermId> {
        let operand = self.expect(operand, Type::Condition)?;
        Ok(self.add(Operation::Not(operand), Type::Condition, syntax))
    }

    pub(super) fn negative(&mut self, operand: Tree<'a>, syntax: Tree<'a>) -> Checked<TermId> {
        let number = self.number(operand)?;
        let (ty, zero) = (self.ty(number), self.constant(0, self.ty(number)));
        Ok(self.add(Operation::Binary(Binary::Subtract, zero, number), ty, syntax))
    }

    pub(super) fn infix(
        &mut self,
        operator: Operator,
        operands: &'a [Syntax<'a>; 2],
        syntax: Tree<'a>,
    ) -> Checked<TermId> {
        let [left, right] = operands;
        let operation = match operator {
            Operator::And => {
                Operation::And(self.expect(left, Type::Condition)?, self.expect(right, Type::Condition)?)
            }
            Operator::Or => {
                Operation::Or(self.expect(left, Type::Condition)?, self.expect(right, Type::Condition)?)
            }
            Operator::In => return self.membership(left, right, syntax),
            Operator::NotIn => Operation::Not(self.membership(left, right, syntax)?),
            Operator::Binary(test @ Binary::Compare(Relation::Equal | Relation::Unequal)) => {
                self.equality(test, operands, syntax)?
            }
            Operator::Binary(operator) => {
                let (left, right) = (self.number(left)?, self.number(right)?);
                return self.arithmetic(operator, left, right, syntax);
            }
        };
        Ok(self.add(operation, Type::Condition, syntax))
    }

    #[inline(never)]
    pub(super) fn arithmetic(
        &mut self,
        operator: Binary,
        left: TermId,
        right: TermId,
        syntax: Tree<'a>,
    ) -> Checked<TermId> {
        let (ours, theirs) = (self.ty(left), self.ty(right));
        let ty = match operator {
            Binary::Compare(_) => Type::Condition,
            Binary::Power | Binary::Require(_) => Type::Whole,
            _ if (ours, theirs) == (Type::Whole, Type::Whole) => Type::Whole,
            Binary::Divide | Binary::Remainder => {
                return Err(Mistake::new(&syntax.bytes, "error-decimal-division"));
            }
            Binary::Multiply => Type::Decimal(ours.places() + theirs.places()),
            Binary::Add | Binary::Subtract | Binary::Min | Binary::Max => {
                Type::Decimal(ours.places().max(theirs.places()))
            }
        };
        if ty.places() > Decimal::MAX_PLACES {
            return Err(Mistake::new(&syntax.bytes, "error-product-too-fine"));
        }
        Ok(self.add(Operation::Binary(operator, left, right), ty, syntax))
    }

    #[inline(never)]
    fn equality(
        &mut self,
        test: Binary,
        operands: &'a [Syntax<'a>; 2],
        syntax: Tree<'a>,
    ) -> Checked<Operation<'a>> {
        let [left, right] = operands;
        self.check_shown(left, right)?;
        if let Some(matched) = self.unlike_dice_match(left, right, syntax)? {
            return Ok(Operation::Binary(test, matched, self.constant(1, Type::Condition)));
        }
        let (values, _) = self.alike(operands)?;
        Ok(Operation::Binary(test, values[0], values[1]))
    }

    /// `left in right`
    #[inline(never)]
    fn membership(&mut self, left: Tree<'a>, right: Tree<'a>, syntax: Tree<'a>) -> Checked<TermId> {
        if let Construct::Range(ends) = &right.form {
            let numbers = [self.number(left)?, self.number(&ends[0])?, self.number(&ends[1])?];
            return Ok(self.add(Operation::Within(numbers), Type::Condition, syntax));
        }
        self.check_shown(right, left)?;
        let operation = match self.meaning(right)? {
            Meaning::Table(table) => Operation::HasKey(table, self.key(table, left)?),
            meaning => {
                let group = self.grouped(meaning, right)?;
                let count = self.count(group, Relation::Equal, left, syntax)?;
                Operation::Binary(Binary::Compare(Relation::Unequal), count, self.constant(0, Type::Whole))
            }
        };
        Ok(self.add(operation, Type::Condition, syntax))
    }
}
