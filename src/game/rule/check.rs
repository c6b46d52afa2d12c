//! Checks the types in a syntax tree, and turns it into an expression that can be evaluated.

use std::collections::{BTreeMap, HashMap};

use super::expr::{Arithmetic, Comparison, Expr, Group, GroupId};
use super::parse::{Form, Syntax};
use super::types::{Type, TypedGroup, TypedValue};
use crate::game::dice::DiceSet;
use crate::game::error::{Mistake, Span};

pub(super) struct Checker<'a> {
    pub(super) dice: &'a DiceSet,
    pub(super) params: &'a BTreeMap<String, i64>,
    /// For each section of dice, the first section with the same faces.
    pub(super) first_alike: Vec<usize>,
    pub(super) groups: Vec<Group>,
    /// The groups made of dice, by section and attribute.
    pub(super) columns: HashMap<(usize, Option<usize>), GroupId>,
    /// Expression nodes so far.
    pub(super) nodes: u64,
}

impl<'a> Checker<'a> {
    pub(super) fn new(dice: &'a DiceSet, params: &'a BTreeMap<String, i64>) -> Self {
        let first_alike = |faces| dice.groups.iter().take_while(|earlier| &earlier.faces != faces).count();
        let first_alike = dice.groups.iter().map(|section| first_alike(&section.faces)).collect();
        Self { dice, params, first_alike, groups: Vec::new(), columns: HashMap::new(), nodes: 0 }
    }

    /// A single value of the `wanted` type.
    pub(super) fn expect(&mut self, syntax: &Syntax, wanted: Type) -> Result<Expr, Mistake> {
        let TypedValue { expr, ty } = self.value(syntax)?;
        if ty == wanted { Ok(expr) } else { Err(self.mismatch(&syntax.span, wanted, ty)) }
    }

    pub(super) fn mismatch(&self, span: &Span, wanted: Type, found: Type) -> Mistake {
        let mistake =
            Mistake::new(span, format!("expected {}, found {}", wanted.describe(), found.describe()));
        match (wanted, found) {
            (Type::Face(_), Type::Face(_)) => {
                Mistake::new(span, "these dice have different faces").help("compare one attribute at a time")
            }
            (Type::Face(section), _) | (_, Type::Face(section)) => {
                let attributes = self.dice.groups[section].faces.attributes.iter();
                let choices: Vec<String> =
                    attributes.map(|attribute| format!(".{}", attribute.name)).collect();
                mistake.help(format!("pick an attribute of the dice with {}", choices.join(" or ")))
            }
            (Type::Condition, _) => mistake.help("compare it with something, as in `... == 7`"),
            (Type::Number, Type::Condition) => {
                mistake.help("`if(condition, 1, 0)` makes a number of a condition")
            }
            _ => mistake,
        }
    }

    pub(super) fn value(&mut self, syntax: &Syntax) -> Result<TypedValue, Mistake> {
        self.nodes += 1;
        let span = &syntax.span;
        let (expr, ty) = match &syntax.form {
            Form::Number(number) => (Expr::Constant(*number), Type::Number),
            Form::Truth(truth) => (Expr::Constant(i64::from(*truth)), Type::Condition),
            Form::Quoted(name) => {
                let unknown = || Mistake::unknown(span, "face name", name, self.dice.names.all());
                (Expr::Constant(self.dice.names.id(name).ok_or_else(unknown)?), Type::Name)
            }
            Form::Word(name) if self.params.contains_key(*name) => {
                (Expr::Constant(self.params[*name]), Type::Number)
            }
            Form::Word(_) | Form::Index(_) | Form::Attribute(..) => return self.die(syntax),
            Form::Prefix("not", operand) => {
                (Expr::Not(Box::new(self.expect(operand, Type::Condition)?)), Type::Condition)
            }
            Form::Prefix(_, operand) => {
                let operands = [Expr::Constant(0), self.expect(operand, Type::Number)?];
                (Expr::Arithmetic(Arithmetic::Subtract, Box::new(operands), span.clone()), Type::Number)
            }
            Form::Infix(operator, operands) => return self.infix(operator, operands, span),
            Form::Call(name, name_span, arguments) => return self.call(name, name_span, arguments, span),
            Form::List(_) => {
                return Err(
                    Mistake::new(span, "expected one value, found a list").help("test for a list with `in`")
                );
            }
        };
        Ok(TypedValue { expr, ty })
    }

    fn die(&mut self, syntax: &Syntax) -> Result<TypedValue, Mistake> {
        let Some(reference) = self.reference(syntax)? else {
            return Err(self.unknown_word(syntax));
        };
        let Some(die) = self.lone_die(reference) else {
            let dice = &self.dice.groups[reference.section];
            return Err(Mistake::new(
                &syntax.span,
                format!("expected one value, found a group of {} dice", dice.count),
            )
            .help(format!("pick one with {}[1], or use a function such as sum, max or count", dice.name)));
        };
        let column = self.column(reference);
        Ok(TypedValue { expr: Expr::Member(column.id, die), ty: column.ty })
    }

    fn unknown_word(&self, syntax: &Syntax) -> Mistake {
        let word = if let Form::Word(word) = syntax.form { word } else { "" };
        let dice = self.dice.groups.iter().map(|dice| dice.name.as_str());
        let known = dice.chain(self.params.keys().map(String::as_str)).chain(["true", "false"]);
        let mistake = Mistake::unknown(&syntax.span, "dice or parameter", word, known);
        if self.dice.names.id(word).is_some() {
            return mistake.help(format!("a face's name takes quotes: '{word}'"));
        }
        let (stem, digits) = word.split_at(word.trim_end_matches(|c: char| c.is_ascii_digit()).len());
        if self.dice.groups.iter().any(|dice| dice.name == stem) {
            return mistake.help(format!("did you mean `{stem}[{digits}]`?"));
        }
        mistake
    }

    /// Dice, a list, or a single value as a group of one.
    pub(super) fn group(&mut self, syntax: &Syntax) -> Result<TypedGroup, Mistake> {
        match (&syntax.form, self.reference(syntax)?) {
            (_, Some(reference)) if reference.die.is_none() => {
                self.nodes += 1;
                Ok(self.column(reference))
            }
            (Form::List(items), _) => self.list(&items[0], &items[1..]),
            _ => self.list(syntax, &[]),
        }
    }

    pub(super) fn list(&mut self, first: &Syntax, rest: &[Syntax]) -> Result<TypedGroup, Mistake> {
        let TypedValue { expr, ty } = self.value(first)?;
        let mut members = vec![expr];
        for item in rest {
            members.push(self.expect(item, ty)?);
        }
        self.groups.push(Group::List(members));
        Ok(TypedGroup { id: self.groups.len() - 1, ty, len: rest.len() + 1 })
    }

    fn infix(&mut self, operator: &str, operands: &[Syntax; 2], span: &Span) -> Result<TypedValue, Mistake> {
        let [left, right] = operands;
        let mut both = |ty| Ok::<_, Mistake>(Box::new([self.expect(left, ty)?, self.expect(right, ty)?]));
        let arithmetic = match operator {
            "+" => Some(Arithmetic::Add),
            "-" => Some(Arithmetic::Subtract),
            "*" => Some(Arithmetic::Multiply),
            "/" => Some(Arithmetic::Divide),
            "%" => Some(Arithmetic::Remainder),
            _ => None,
        };
        if let Some(arithmetic) = arithmetic {
            return Ok(TypedValue {
                expr: Expr::Arithmetic(arithmetic, both(Type::Number)?, span.clone()),
                ty: Type::Number,
            });
        }
        let expr = match operator {
            "and" => Expr::And(both(Type::Condition)?),
            "or" => Expr::Or(both(Type::Condition)?),
            "<" => Expr::Compare(Comparison::Less, both(Type::Number)?),
            "<=" => Expr::Compare(Comparison::AtMost, both(Type::Number)?),
            ">" => Expr::Compare(Comparison::Greater, both(Type::Number)?),
            ">=" => Expr::Compare(Comparison::AtLeast, both(Type::Number)?),
            "in" => {
                Expr::Compare(Comparison::Unequal, Box::new([self.count(right, left)?, Expr::Constant(0)]))
            }
            "not in" => {
                Expr::Compare(Comparison::Equal, Box::new([self.count(right, left)?, Expr::Constant(0)]))
            }
            "==" => self.equality(Comparison::Equal, left, right)?,
            _ => self.equality(Comparison::Unequal, left, right)?,
        };
        Ok(TypedValue { expr, ty: Type::Condition })
    }

    fn equality(&mut self, comparison: Comparison, left: &Syntax, right: &Syntax) -> Result<Expr, Mistake> {
        if let Some(matched) = self.unlike_dice_match(left, right)? {
            return Ok(Expr::Compare(comparison, Box::new([matched, Expr::Constant(1)])));
        }
        self.check_shown(left, right)?;
        self.check_shown(right, left)?;
        let TypedValue { expr, ty } = self.value(left)?;
        Ok(Expr::Compare(comparison, Box::new([expr, self.expect(right, ty)?])))
    }

    /// How many members of `group` equal `value`.
    pub(super) fn count(&mut self, group: &Syntax, value: &Syntax) -> Result<Expr, Mistake> {
        self.check_shown(group, value)?;
        self.check_shown(value, group)?;
        let group = self.group(group)?;
        Ok(Expr::Count(group.id, Box::new(self.expect(value, group.ty)?)))
    }
}
