//! Text to a syntax tree, by precedence climbing.
//!
//! Both the parser's recursion and the height of the tree are bounded, so nothing that walks
//! the tree can overflow the stack.

use std::collections::HashSet;

use super::syntax::{Construct, Identifier, Operator, Syntax};
use super::token::{Token, first_token};
use crate::game::definition::Code;
use crate::game::mistake::{Checked, Mistake};
use crate::model::{Binary, Extent, Relation};

const MAX_DEPTH: usize = 256;

// How tightly operators bind.
const OR: u8 = 1;
const AND: u8 = 2;
const NOT: u8 = 3;
const COMPARISON: u8 = 4;
const SUM: u8 = 5;
const PRODUCT: u8 = 6;
const MINUS: u8 = 7;

pub(super) type Parsed<'a> = Checked<Syntax<'a>>;

/// Names that are `declared` are never read as dice notation.
pub(super) fn tree<'a>(code: &'a Code, declared: &HashSet<String>) -> Parsed<'a> {
    let mut parser = Parser { code, declared, at: 0, depth: 0 };
    let syntax = parser.expression(OR)?;
    match parser.token()?.0 {
        Token::End => Ok(syntax),
        next => Err(parser.expected("error-operator-expected").advise(match (&syntax.form, next) {
            (_, Token::Sign(",")) => "mend-decimal-point",
            (_, Token::Sign("..")) => "mend-range-after-in",
            (Construct::Number(_) | Construct::Dice(_), Token::Word(_)) => "mend-no-spaces",
            _ => "mend-join-conditions",
        })),
    }
}

fn too_deep(bytes: &Extent) -> Mistake {
    Mistake::new(bytes, "error-expression-too-deep").with("limit", MAX_DEPTH)
}

pub(super) struct Parser<'a, 'b> {
    pub(super) code: &'a Code,
    pub(super) declared: &'b HashSet<String>,
    /// The end of what has been taken.
    pub(super) at: usize,
    depth: usize,
}

impl<'a> Parser<'a, '_> {
    pub(super) fn rest(&self) -> &'a str {
        &self.code.raw[self.at..]
    }

    /// Where the next token starts.
    fn start(&self) -> usize {
        self.code.raw.len() - self.rest().trim_start().len()
    }

    /// The next token, and where it ends.
    fn token(&self) -> Checked<(Token<'a>, usize)> {
        let start = self.start();
        let found = first_token(&self.code.raw[start..], |length| self.code.locate(start, start + length));
        found.map(|(token, length)| (token, start + length))
    }

    fn next_bytes(&self) -> Extent {
        self.code.locate(self.start(), self.token().map_or(self.start() + 1, |(_, end)| end))
    }

    fn take(&mut self, sign: &'static str) -> bool {
        let found = self.rest().trim_start().starts_with(sign).then(|| self.token().ok()).flatten();
        found.filter(|&(token, _)| token == Token::Sign(sign)).map(|(_, end)| self.at = end).is_some()
    }

    fn close(&mut self, bracket: &'static str) -> Checked<()> {
        if self.take(bracket) {
            Ok(())
        } else {
            Err(self.expected("error-bracket-expected").with("bracket", bracket))
        }
    }

    fn expected(&self, key: &str) -> Mistake {
        self.token().err().unwrap_or_else(|| Mistake::new(&self.next_bytes(), key))
    }

    /// A node from `start` to the end of what has been taken.
    pub(super) fn node(&self, start: usize, form: Construct<'a>) -> Parsed<'a> {
        let height = form.children().iter().map(|child| child.height + 1).max().unwrap_or(0);
        self.bounded(Syntax { form, bytes: self.code.locate(start, self.at), height })
    }

    fn bounded(&self, syntax: Syntax<'a>) -> Parsed<'a> {
        if syntax.height > MAX_DEPTH {
            Err(too_deep(&self.code.locate(self.at - 1, self.at)))
        } else {
            Ok(syntax)
        }
    }

    /// An expression whose operators bind at least as tightly as `weakest`.
    fn expression(&mut self, weakest: u8) -> Parsed<'a> {
        if self.depth > MAX_DEPTH {
            return Err(too_deep(&self.next_bytes()));
        }
        self.depth += 1;
        let start = self.start();
        let mut left = self.operand(weakest)?;
        let mut compared = false;
        while let Some((operator, strength, end)) =
            self.infix().filter(|&(_, strength, _)| strength >= weakest)
        {
            if compared && strength == COMPARISON {
                return Err(Mistake::new(&self.next_bytes(), "error-chained-comparison"));
            }
            compared = strength == COMPARISON;
            self.at = end;
            let right_start = self.start();
            let mut right = self.expression(strength + 1)?;
            if matches!(operator, Operator::In | Operator::NotIn) && self.take("..") {
                let high = self.expression(SUM)?;
                right = self.node(right_start, Construct::Range(Box::new([right, high])))?;
            }
            left = self.node(start, Construct::Infix(operator, Box::new([left, right])))?;
        }
        self.depth -= 1;
        Ok(left)
    }

    /// The operator that comes next, if one does, how tightly it binds, and where it ends.
    fn infix(&self) -> Option<(Operator, u8, usize)> {
        let Ok((Token::Sign(sign), mut end)) = self.token() else {
            return None;
        };
        let compare = |comparison| (Operator::Binary(Binary::Compare(comparison)), COMPARISON);
        let (operator, strength) = match sign {
            "or" => (Operator::Or, OR),
            "and" => (Operator::And, AND),
            "in" => (Operator::In, COMPARISON),
            "not" => {
                let mut after = Parser { at: end, ..*self };
                end = after.take("in").then_some(after.at)?;
                (Operator::NotIn, COMPARISON)
            }
            "==" => compare(Relation::Equal),
            "!=" => compare(Relation::Unequal),
            "<" => compare(Relation::Less),
            "<=" => compare(Relation::AtMost),
            ">" => compare(Relation::Greater),
            ">=" => compare(Relation::AtLeast),
            "+" => (Operator::Binary(Binary::Add), SUM),
            "-" => (Operator::Binary(Binary::Subtract), SUM),
            "*" => (Operator::Binary(Binary::Multiply), PRODUCT),
            "/" => (Operator::Binary(Binary::Divide), PRODUCT),
            "%" => (Operator::Binary(Binary::Remainder), PRODUCT),
            _ => return None,
        };
        Some((operator, strength, end))
    }

    fn operand(&mut self, weakest: u8) -> Parsed<'a> {
        let start = self.start();
        for (sign, strength) in [("not", NOT), ("-", MINUS)] {
            if self.take(sign) {
                let operand = Box::new(self.expression(strength.max(weakest))?);
                return self.node(
                    start,
                    if sign == "-" { Construct::Negative(operand) } else { Construct::Not(operand) },
                );
            }
        }
        let mut operand = self.atom()?;
        loop {
            let form = if self.take("[") {
                let index = self.expression(OR)?;
                self.close("]")?;
                Construct::Index(Box::new([operand, index]))
            } else if self.take(".") {
                let (Token::Word(name), end) = self.token()? else {
                    return Err(self.expected("error-attribute-expected"));
                };
                self.at = end;
                Construct::Attribute(Box::new(operand), self.identifier(name, end))
            } else {
                return Ok(operand);
            };
            operand = self.node(start, form)?;
        }
    }

    fn atom(&mut self) -> Parsed<'a> {
        let start = self.start();
        self.at = start;
        if self.rest().starts_with('(') {
            let inner = self.parenthesised()?;
            return if self.at_sides(true) { self.notation(start, Some(inner)) } else { Ok(inner) };
        }
        if self.at_notation() {
            return self.notation(start, None);
        }
        let ((token, end), bytes) = (self.token()?, self.next_bytes());
        self.at = end;
        let form = match token {
            Token::Number(number) => Construct::Number(number),
            Token::Decimal(number) => Construct::Decimal(number),
            Token::Quoted(name) => Construct::Quoted(name),
            Token::Sign(truth @ ("true" | "false")) => Construct::Truth(truth == "true"),
            Token::Word(name) if self.take("(") => {
                Construct::Call(self.identifier(name, end), self.items(")")?)
            }
            Token::Word(name) => Construct::Word(self.identifier(name, end)),
            Token::Sign("[") => Construct::List(self.items("]")?),
            Token::Sign(_) | Token::End => return Err(Mistake::new(&bytes, "error-value-expected")),
        };
        self.node(start, form)
    }

    fn identifier(&self, text: &'a str, end: usize) -> Identifier<'a> {
        let start = end - text.len();
        Identifier { text, position: (self.code.whole().start, start), bytes: self.code.locate(start, end) }
    }

    /// The next character is `(`.
    pub(super) fn parenthesised(&mut self) -> Parsed<'a> {
        let start = self.at;
        self.at += 1;
        let inner = self.expression(OR)?;
        self.close(")")?;
        self.bounded(Syntax {
            form: inner.form,
            bytes: self.code.locate(start, self.at),
            height: inner.height + 1,
        })
    }

    /// One or more expressions with commas between, up to the closing `bracket`.
    fn items(&mut self, bracket: &'static str) -> Checked<Vec<Syntax<'a>>> {
        let mut items = vec![self.expression(OR)?];
        while self.take(",") && !self.rest().trim_start().starts_with(bracket) {
            items.push(self.expression(OR)?);
        }
        self.close(bracket)?;
        Ok(items)
    }
}
