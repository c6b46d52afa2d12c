//! Checks logic, arithmetic, comparisons and `in`.

use num_integer::Integer;

use super::checker::{Checker, Referent, doubled};
use crate::game::mistake::{Checked, Mistake};
use crate::game::parse::{Construct, Operator, Syntax, Tree};
use crate::game::resolve::Binding;
use crate::game::term::{Operation, TermId, Type};
use crate::model::{Binary, Relation};

/// A number that divides `syntax`, whatever its names stand for.
fn evident_factor(syntax: &Syntax) -> i64 {
    match &syntax.form {
        Construct::Number(number) => *number,
        Construct::Negative(operand) => evident_factor(operand),
        Construct::Infix(Operator::Binary(operator), sides) => {
            match (operator, sides.each_ref().map(evident_factor)) {
                (Binary::Multiply, [a, b]) => a.checked_mul(b).unwrap_or(a),
                (Binary::Add | Binary::Subtract, [a, b]) => a.gcd(&b),
                _ => 1,
            }
        }
        _ => 1,
    }
}

impl<'a> Checker<'a> {
    pub(super) fn not(&mut self, operand: Tree<'a>, syntax: Tree<'a>) -> Checked<Referent> {
        let operand = self.condition(operand)?;
        self.add(Operation::Not(operand), Type::Condition, syntax).map(Referent::Value)
    }

    pub(super) fn negative(&mut self, operand: Tree<'a>, syntax: Tree<'a>) -> Checked<Referent> {
        let (number, zero) = (self.number(operand)?, self.constant(0, Type::Whole));
        self.arithmetic(Binary::Subtract, zero, number, syntax).map(Referent::Value)
    }

    pub(super) fn infix(
        &mut self,
        operator: Operator,
        operands: &'a [Syntax<'a>; 2],
        syntax: Tree<'a>,
    ) -> Checked<Referent> {
        let [left, right] = operands;
        let operation = match operator {
            Operator::And => Operation::And(self.condition(left)?, self.condition(right)?),
            Operator::Or => Operation::Or(self.condition(left)?, self.condition(right)?),
            Operator::In => return self.membership(left, right, syntax).map(Referent::Value),
            Operator::NotIn => Operation::Not(self.membership(left, right, syntax)?),
            Operator::Binary(Binary::Compare(test)) => return self.chain(operands, &[test], syntax),
            Operator::Binary(operator) => {
                let left = self.number(left)?;
                let right =
                    if operator == Binary::Power { self.whole_number(right) } else { self.number(right) }?;
                return self.arithmetic(operator, left, right, syntax).map(Referent::Value);
            }
        };
        self.add(operation, Type::Condition, syntax).map(Referent::Value)
    }

    #[inline(never)]
    pub(super) fn arithmetic(
        &mut self,
        operator: Binary,
        left: TermId,
        right: TermId,
        syntax: Tree<'a>,
    ) -> Checked<TermId> {
        let ty = match (operator, self.ty(left).arithmetic(self.ty(right))) {
            (Binary::Compare(_), _) => Type::Condition,
            (Binary::Divide, _) => Type::Whole,
            (_, ty) => ty,
        };
        self.add(Operation::Binary(operator, left, right), ty, syntax)
    }

    #[inline(never)]
    pub(super) fn quotient(&mut self, operands: &'a [Syntax<'a>; 2], syntax: Tree<'a>) -> Checked<Referent> {
        let (left, right) = (self.number(&operands[0])?, self.number(&operands[1])?);
        let are_whole = self.ty(left).arithmetic(self.ty(right)) == Type::Whole;
        let is_exact = match self.definition.version {
            Some(1) if !are_whole => return Err(Mistake::new(&syntax.bytes, "error-decimal-division")),
            Some(version) => version > 1,
            None => self.is_plain_division([left, right], operands, syntax) || !are_whole,
        };
        let operation = if is_exact {
            Operation::Quotient(left, right)
        } else {
            Operation::Binary(Binary::Divide, left, right)
        };
        let term = self.add(operation, Type::Whole, syntax)?;
        if !self.is_whole(term) {
            self.terms[term].ty = Type::Fraction;
        }
        Ok(Referent::Value(term))
    }

    /// Whether a division in a file with no version is of plain numbers. Any other is noted, unless it
    /// leaves no remainder.
    #[inline(never)]
    fn is_plain_division(
        &mut self,
        [left, right]: [TermId; 2],
        operands: &[Syntax; 2],
        syntax: Tree<'a>,
    ) -> bool {
        let is_plain = self.known(left).and(self.known(right)).is_some();
        let is_evident = matches!(operands[1].form, Construct::Number(by) if by == 0 || evident_factor(&operands[0]) % by == 0);
        let is_parameter = |this: &Self, piece: &Syntax| {
            matches!(this.resolution.binding(piece), Some(Binding::Parameter(_)))
        };
        let holds_here =
            is_plain || is_evident || self.lowering.divides(self.lowered(right), self.lowered(left));
        if !is_evident && (!holds_here || self.reaches(syntax, true, &is_parameter)) {
            self.divisions.push(syntax);
            return false;
        }
        is_plain
    }

    pub(super) fn refuse_divisions(&self) -> Checked<()> {
        let Some(first) = self.divisions.iter().min_by_key(|division| division.bytes.start) else {
            return Ok(());
        };
        let questions = self.definition.questions().map(|code| code.whole().start);
        let source =
            |division: &Syntax| questions.clone().filter(|&start| start <= division.bytes.start).count();
        let together = self.divisions.iter().copied().filter(|division| source(division) == source(first));
        let mut mistake = Mistake::new(&first.bytes, "error-ambiguous-division");
        if source(first) == 0 {
            mistake = mistake.offering_versions();
        } else if let Construct::Quotient(sides, sign) = &first.form {
            let end = sides[1].bytes.end;
            let edits = [(sign.clone(), "/", "* (1 /"), (end..end, "", ")")];
            let edits = edits.map(|(bytes, old, new)| (bytes, old.to_owned(), new.to_owned()));
            let is_plain = matches!(sides[1].form, Construct::Number(_));
            mistake = mistake.editing(if is_plain { edits.into() } else { Vec::new() });
        }
        Err(mistake.editing(doubled(together)))
    }

    /// One comparison or several. What stands between two is worked out once.
    #[inline(never)]
    pub(super) fn chain(
        &mut self,
        operands: &'a [Syntax<'a>],
        tests: &[Relation],
        syntax: Tree<'a>,
    ) -> Checked<Referent> {
        if let ([left, right], &[test]) = (operands, tests)
            && test.is_equality()
            && let Some(matched) = self.unlike_dice_match(left, right, syntax)?
        {
            let holds = self.constant(1, Type::Condition);
            return self.arithmetic(Binary::Compare(test), matched, holds, syntax).map(Referent::Value);
        }
        let (mut left, mut all) = ((self.value(&operands[0])?, &operands[0]), None);
        for (&test, operand) in tests.iter().zip(&operands[1..]) {
            let right = (self.value(operand)?, operand);
            if test.is_equality() {
                self.comparable(left, &[right])?;
            } else {
                self.numeric(left.0, left.1).and(self.numeric(right.0, right.1))?;
            }
            let holds = self.arithmetic(Binary::Compare(test), left.0, right.0, syntax)?;
            all =
                Some(all.map_or(Ok(holds), |all| {
                    self.add(Operation::And(all, holds), Type::Condition, syntax)
                })?);
            left = right;
        }
        Ok(Referent::Value(all.expect("a chain has a test")))
    }

    /// `left in right`
    #[inline(never)]
    fn membership(&mut self, left: Tree<'a>, right: Tree<'a>, syntax: Tree<'a>) -> Checked<TermId> {
        if let Construct::Range(ends) = &right.form {
            let numbers = [self.number(left)?, self.number(&ends[0])?, self.number(&ends[1])?];
            return self.add(Operation::Within(numbers), Type::Condition, syntax);
        }
        let operation = match self.meaning(right)? {
            Referent::Table(row) if !self.definition.lookups[row.table].is_expression => {
                Operation::HasKey(row, self.key(row, left)?)
            }
            meaning => {
                let (group, _) = self.grouped(meaning, right)?;
                let count = self.count((group, right), Relation::Equal, left, syntax)?;
                Operation::Binary(Binary::Compare(Relation::Unequal), count, self.constant(0, Type::Whole))
            }
        };
        self.add(operation, Type::Condition, syntax)
    }
}
