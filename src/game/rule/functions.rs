//! The functions of the rule language, and the arguments that each takes.

use super::check::Checker;
use super::expr::{Expr, Summary};
use super::parse::Syntax;
use super::types::{Type, TypedGroup, TypedValue};
use crate::game::error::{Mistake, Span};

/// Each function with an example of its use.
const FUNCTIONS: [(&str, &str); 10] = [
    ("if", "if(sum(d) > 7, 10, 0)"),
    ("abs", "abs(d[1] - d[2])"),
    ("sum", "sum(d)"),
    ("min", "min(d)"),
    ("max", "max(d)"),
    ("count", "count(d, 6)"),
    ("same", "same(d)"),
    ("distinct", "distinct(d)"),
    ("run", "run(d)"),
    ("highest", "highest(d, 2)"),
];

impl Checker<'_> {
    pub(super) fn call(
        &mut self,
        name: &str,
        name_span: &Span,
        arguments: &[Syntax],
        span: &Span,
    ) -> Result<TypedValue, Mistake> {
        let expr = match (name, arguments) {
            ("if", [condition, then, otherwise]) => {
                let condition = self.expect(condition, Type::Condition)?;
                let TypedValue { expr, ty } = self.value(then)?;
                return Ok(TypedValue {
                    expr: Expr::If(Box::new([condition, expr, self.expect(otherwise, ty)?])),
                    ty,
                });
            }
            ("abs", [number]) => Expr::Abs(Box::new(self.expect(number, Type::Number)?), span.clone()),
            ("sum", [first, rest @ ..]) => self.summary(Summary::Sum, first, rest, span)?,
            ("min", [first, rest @ ..]) => self.summary(Summary::Min, first, rest, span)?,
            ("max", [first, rest @ ..]) => self.summary(Summary::Max, first, rest, span)?,
            ("same", [group]) => self.summary(Summary::Same, group, &[], span)?,
            ("distinct", [group]) => self.summary(Summary::Distinct, group, &[], span)?,
            ("run", [group]) => self.summary(Summary::Run, group, &[], span)?,
            ("count", [group, value]) => self.count(group, value)?,
            ("highest", [group, rank]) => self.highest(group, rank)?,
            _ => {
                return Err(match FUNCTIONS.iter().find(|&&(known, _)| known == name) {
                    Some((_, example)) => {
                        Mistake::new(span, format!("wrong number of arguments for `{name}`"))
                            .help(format!("write it like `{example}`"))
                    }
                    None => Mistake::unknown(name_span, "function", name, FUNCTIONS.map(|(known, _)| known)),
                });
            }
        };
        Ok(TypedValue { expr, ty: Type::Number })
    }

    /// A summary of one group, or of several values as in `max(a, b)`.
    fn summary(
        &mut self,
        summary: Summary,
        first: &Syntax,
        rest: &[Syntax],
        span: &Span,
    ) -> Result<Expr, Mistake> {
        let group = if rest.is_empty() { self.group(first)? } else { self.list(first, rest)? };
        if !matches!(summary, Summary::Same | Summary::Distinct) {
            self.check_numbers(&group, first)?;
        }
        Ok(Expr::Summary(summary, group.id, span.clone()))
    }

    fn highest(&mut self, syntax: &Syntax, rank: &Syntax) -> Result<Expr, Mistake> {
        let group = self.group(syntax)?;
        self.check_numbers(&group, syntax)?;
        match self.expect(rank, Type::Number)? {
            Expr::Constant(k) if !(1..=group.len as i64).contains(&k) => {
                Err(Mistake::new(&rank.span, format!("expected a rank from 1 to {}", group.len))
                    .help("1 is the highest"))
            }
            expr => Ok(Expr::Highest(group.id, Box::new(expr), rank.span.clone())),
        }
    }

    fn check_numbers(&self, group: &TypedGroup, syntax: &Syntax) -> Result<(), Mistake> {
        if group.ty == Type::Number {
            Ok(())
        } else {
            Err(self.mismatch(&syntax.span, Type::Number, group.ty))
        }
    }
}
