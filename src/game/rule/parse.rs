//! Tokens to a syntax tree, by precedence climbing.
//!
//! Both the parser's recursion and the height of the tree are bounded, so nothing that walks
//! the tree can overflow the stack.

use super::token::{Code, Token, tokens};
use crate::game::error::{Mistake, Span};

const MAX_DEPTH: usize = 256;

// How tightly operators bind.
const OR: u8 = 1;
const AND: u8 = 2;
const NOT: u8 = 3;
const COMPARISON: u8 = 4;
const SUM: u8 = 5;
const PRODUCT: u8 = 6;
const MINUS: u8 = 7;

pub(super) struct Syntax<'a> {
    pub(super) form: Form<'a>,
    pub(super) span: Span,
    /// Levels of operators, calls and brackets within.
    height: usize,
}

pub(super) enum Form<'a> {
    Number(i64),
    Truth(bool),
    Quoted(&'a str),
    Word(&'a str),
    Prefix(&'static str, Box<Syntax<'a>>),
    Infix(&'static str, Box<[Syntax<'a>; 2]>),
    /// `dice[index]`
    Index(Box<[Syntax<'a>; 2]>),
    /// `dice.attribute`, with the attribute's place.
    Attribute(Box<Syntax<'a>>, &'a str, Span),
    /// A function, the place of its name, and its arguments.
    Call(&'a str, Span, Vec<Syntax<'a>>),
    List(Vec<Syntax<'a>>),
}

type Parsed<'a> = Result<Syntax<'a>, Mistake>;

pub(super) fn parse(code: &Code) -> Parsed<'_> {
    let mut parser = Parser { tokens: tokens(code)?, next: 0, depth: 0 };
    let syntax = parser.expression(OR)?;
    match parser.peek() {
        Token::End => Ok(syntax),
        _ => Err(parser
            .expected("an operator or the end")
            .help("join conditions with `and` or `or`, in lower case")),
    }
}

fn too_deep(span: &Span) -> Mistake {
    Mistake::new(span, format!("this expression passes the limit of {MAX_DEPTH} levels")).help(
        "each operator in a chain is a level; split it into several rules, or use `in [...]` or `sum([...])`",
    )
}

struct Parser<'a> {
    tokens: Vec<(Token<'a>, Span)>,
    next: usize,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn peek(&self) -> Token<'a> {
        self.tokens[self.next].0
    }

    fn span(&self) -> Span {
        self.tokens[self.next].1.clone()
    }

    fn take(&mut self, sign: &'static str) -> bool {
        let found = self.peek() == Token::Sign(sign);
        self.next += usize::from(found);
        found
    }

    fn close(&mut self, bracket: &'static str) -> Result<(), Mistake> {
        if self.take(bracket) { Ok(()) } else { Err(self.expected(&format!("`{bracket}`"))) }
    }

    fn expected(&self, wanted: &str) -> Mistake {
        Mistake::new(&self.span(), format!("expected {wanted} here"))
    }

    /// A node from `start` to the last token taken.
    fn node(&self, start: usize, form: Form<'a>) -> Parsed<'a> {
        let above = |children: &[Syntax]| 1 + children.iter().map(|child| child.height).max().unwrap_or(0);
        let height = match &form {
            Form::Number(_) | Form::Truth(_) | Form::Quoted(_) | Form::Word(_) => 0,
            Form::Prefix(_, child) | Form::Attribute(child, ..) => child.height + 1,
            Form::Infix(_, children) | Form::Index(children) => above(&children[..]),
            Form::Call(_, _, children) | Form::List(children) => above(children),
        };
        self.bounded(Syntax { form, span: start..self.tokens[self.next - 1].1.end, height })
    }

    fn bounded(&self, syntax: Syntax<'a>) -> Parsed<'a> {
        if syntax.height > MAX_DEPTH { Err(too_deep(&self.tokens[self.next - 1].1)) } else { Ok(syntax) }
    }

    /// An expression whose operators bind at least as tightly as `weakest`.
    fn expression(&mut self, weakest: u8) -> Parsed<'a> {
        if self.depth > MAX_DEPTH {
            return Err(too_deep(&self.span()));
        }
        self.depth += 1;
        let start = self.span().start;
        let mut left = self.operand(weakest)?;
        let mut compared = false;
        while let Some((operator, strength)) = self.infix().filter(|&(_, strength)| strength >= weakest) {
            if compared && strength == COMPARISON {
                return Err(Mistake::new(&self.span(), "comparisons cannot be chained")
                    .help("write `1 < a and a < 4`; for three equal dice, `same(d) == 3`"));
            }
            compared = strength == COMPARISON;
            self.next += operator.split(' ').count();
            let right = self.expression(strength + 1)?;
            left = self.node(start, Form::Infix(operator, Box::new([left, right])))?;
        }
        self.depth -= 1;
        Ok(left)
    }

    /// The operator that comes next, if one does, and how tightly it binds.
    fn infix(&self) -> Option<(&'static str, u8)> {
        let Token::Sign(sign) = self.peek() else {
            return None;
        };
        match sign {
            "or" => Some((sign, OR)),
            "and" => Some((sign, AND)),
            "not" if self.tokens[self.next + 1].0 == Token::Sign("in") => Some(("not in", COMPARISON)),
            "==" | "!=" | "<" | "<=" | ">" | ">=" | "in" => Some((sign, COMPARISON)),
            "+" | "-" => Some((sign, SUM)),
            "*" | "/" | "%" => Some((sign, PRODUCT)),
            _ => None,
        }
    }

    fn operand(&mut self, weakest: u8) -> Parsed<'a> {
        let start = self.span().start;
        for (operator, strength) in [("not", NOT), ("-", MINUS)] {
            if self.take(operator) {
                let operand = self.expression(strength.max(weakest))?;
                return self.node(start, Form::Prefix(operator, Box::new(operand)));
            }
        }
        let mut operand = self.atom()?;
        loop {
            let form = if self.take("[") {
                let index = self.expression(OR)?;
                self.close("]")?;
                Form::Index(Box::new([operand, index]))
            } else if self.take(".") {
                let (Token::Word(name), span) = (self.peek(), self.span()) else {
                    return Err(self.expected("the name of an attribute"));
                };
                self.next += 1;
                Form::Attribute(Box::new(operand), name, span)
            } else {
                return Ok(operand);
            };
            operand = self.node(start, form)?;
        }
    }

    fn atom(&mut self) -> Parsed<'a> {
        let (token, span) = (self.peek(), self.span());
        self.next += 1;
        let form = match token {
            Token::Number(number) => Form::Number(number),
            Token::Quoted(name) => Form::Quoted(name),
            Token::Sign(truth @ ("true" | "false")) => Form::Truth(truth == "true"),
            Token::Word(name) if self.take("(") => Form::Call(name, span.clone(), self.items(")")?),
            Token::Word(name) => Form::Word(name),
            Token::Sign("[") => Form::List(self.items("]")?),
            Token::Sign("(") => {
                let inner = self.expression(OR)?;
                self.close(")")?;
                let span = span.start..self.tokens[self.next - 1].1.end;
                return self.bounded(Syntax { form: inner.form, span, height: inner.height + 1 });
            }
            Token::Sign(_) | Token::End => return Err(Mistake::new(&span, "expected a value here")),
        };
        self.node(span.start, form)
    }

    /// One or more expressions with commas between, up to the closing `bracket`.
    fn items(&mut self, bracket: &'static str) -> Result<Vec<Syntax<'a>>, Mistake> {
        let mut items = vec![self.expression(OR)?];
        while self.take(",") && self.peek() != Token::Sign(bracket) {
            items.push(self.expression(OR)?);
        }
        self.close(bracket)?;
        Ok(items)
    }
}
