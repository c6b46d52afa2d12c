//! Checks the types in a syntax tree, and turns it into nodes.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::builder::Builder;
use super::syntax::{Form, Operator, Syntax};
use super::types::{Group, Meaning, Type, Value};
use crate::game::definition::Definition;
use crate::model::mistake::{Mistake, Span, brief};
use crate::model::{Binary, Id, Node, Summary, Unary};
use crate::number::Decimal;

pub(super) type Checked<T> = Result<T, Mistake>;

pub(super) struct Checker<'a> {
    pub(super) definition: &'a Definition,
    pub(super) nodes: Builder,
    /// Every name in the game, also those that have no meaning yet.
    pub(super) declared: HashSet<String>,
    pub(super) meanings: BTreeMap<String, Meaning>,
    /// The names that have been read.
    pub(super) used: BTreeSet<String>,
    /// The attributes that have been read, by section. `None` is the whole face.
    pub(super) used_attributes: HashSet<(usize, Option<usize>)>,
    /// For each section of dice, the first section with the same faces.
    pub(super) first_alike: Vec<usize>,
    /// The pool of each piece of notation, by position.
    pub(super) notation: BTreeMap<(usize, usize), usize>,
    /// The notation in the conditions that lead here: those of earlier rules, and of the `if`s around.
    pub(super) tested: Vec<String>,
    pub(super) warnings: Vec<Mistake>,
    /// Pieces of syntax so far.
    pub(super) size: u64,
}

impl<'a> Checker<'a> {
    pub(super) fn new(definition: &'a Definition) -> Self {
        let sections = &definition.dice;
        let first_alike = |faces| sections.iter().take_while(|earlier| &earlier.faces != faces).count();
        let mut nodes = Builder::default();
        nodes.graph.lookups = definition.lookups.iter().map(|lookup| lookup.entries.clone()).collect();
        Self {
            definition,
            nodes,
            declared: definition.declared.clone(),
            meanings: BTreeMap::new(),
            used: BTreeSet::new(),
            used_attributes: HashSet::new(),
            first_alike: sections.iter().map(|section| first_alike(&section.faces)).collect(),
            notation: BTreeMap::new(),
            tested: Vec::new(),
            warnings: Vec::new(),
            size: 0,
        }
    }

    pub(super) fn add(&mut self, node: Node, ty: Type, span: &Span) -> Value {
        Value { id: self.nodes.add(node, span), ty }
    }

    pub(super) fn constant(&mut self, number: Decimal, ty: Type, span: &Span) -> Value {
        self.add(Node::Constant(number.units), ty, span)
    }

    /// A single value of the `wanted` type.
    pub(super) fn expect(&mut self, syntax: &Syntax, wanted: Type) -> Checked<Id> {
        let Value { id, ty } = self.value(syntax)?;
        // The stake is a decimal, and may well be whole.
        let fits = ty == wanted || (wanted, ty) == (Type::Whole, Type::Decimal(0));
        if fits { Ok(id) } else { Err(self.mismatch(&syntax.span, wanted, ty)) }
    }

    pub(super) fn mismatch(&self, span: &Span, wanted: Type, found: Type) -> Mistake {
        let mistake =
            Mistake::new(span, format!("expected {}, found {}", wanted.describe(), found.describe()));
        match (wanted, found) {
            (Type::Face(_), Type::Face(_)) => {
                Mistake::new(span, "these dice have different faces").help("compare one attribute at a time")
            }
            (Type::Face(section), _) | (_, Type::Face(section)) => {
                let attributes = self.definition.dice[section].faces.attributes.iter();
                let choices: Vec<String> =
                    attributes.map(|attribute| format!(".{}", attribute.name)).collect();
                mistake.help(format!("pick an attribute of the dice with {}", choices.join(" or ")))
            }
            (Type::Whole, Type::Decimal(_)) => Mistake::new(span, "expected a whole number, found a decimal")
                .help("faces, state and sizes are whole; count in a smaller unit, such as cents"),
            (Type::Condition, _) => mistake.help("compare it with something, as in `... == 7`"),
            (Type::Whole | Type::Decimal(_), Type::Condition) => {
                mistake.help("`if(condition, 1, 0)` makes a number of a condition")
            }
            _ => mistake,
        }
    }

    /// What `syntax` stands for, whether that is one value or several.
    pub(super) fn meaning(&mut self, syntax: &Syntax) -> Checked<Meaning> {
        self.size += 1;
        let span = &syntax.span;
        Ok(Meaning::Value(match &syntax.form {
            Form::Number(number) => self.constant((*number).into(), Type::Whole, span),
            Form::Decimal(number) => self.constant(*number, Type::Decimal(number.places), span),
            Form::Truth(truth) => self.constant(i64::from(*truth).into(), Type::Condition, span),
            Form::Quoted(name) => self.quoted(name, span)?,
            Form::Word(name) => return self.word(name, span),
            Form::Index(_) | Form::Attribute(..) => return self.part(syntax),
            Form::Not(operand) => {
                let operand = self.expect(operand, Type::Condition)?;
                self.add(Node::Unary(Unary::Not, operand), Type::Condition, span)
            }
            Form::Negative(operand) => {
                let (zero, Value { id, ty }) = (self.nodes.constant(0, span), self.number(operand)?);
                self.add(Node::Binary(Binary::Subtract, zero, id), ty, span)
            }
            Form::Infix(operator, operands) => self.infix(*operator, operands, span)?,
            Form::Call(name, name_span, arguments) => return self.call(name, name_span, arguments, span),
            Form::List(items) => return self.list(items, span).map(Meaning::Group),
            Form::Range(_) => return Err(Mistake::new(span, "expected one value, found a range")),
            Form::Dice(dice) => return self.dice(dice, span),
        }))
    }

    pub(super) fn value(&mut self, syntax: &Syntax) -> Checked<Value> {
        let meaning = self.meaning(syntax)?;
        self.as_value(meaning, syntax)
    }

    #[inline(never)]
    fn as_value(&mut self, meaning: Meaning, syntax: &Syntax) -> Checked<Value> {
        let span = &syntax.span;
        match meaning {
            Meaning::Value(value) => Ok(value),
            Meaning::Dice(reference) => self.die(reference, span),
            Meaning::Group(group) if group.is_notation => {
                self.check_not_crowded(syntax, group)?;
                Ok(self.add(Node::Summary(Summary::Sum, group.id), Type::Whole, span))
            }
            Meaning::Group(_) if matches!(syntax.form, Form::List(_)) => {
                Err(Mistake::new(span, "expected one value, found a list").help("test for a list with `in`"))
            }
            Meaning::Group(_) => Err(Mistake::new(span, "expected one value, found a group")
                .help("use a function such as sum, max or count")),
            Meaning::Table(table) => Err(Mistake::new(span, "expected one value, found a table")
                .help(format!("look up a key, as in {}[k]", self.definition.lookups[table].name))),
        }
    }

    /// Dice, a list, or a single value as a group of one.
    pub(super) fn group(&mut self, syntax: &Syntax) -> Checked<Group> {
        let meaning = self.meaning(syntax)?;
        self.warn_of_totals(meaning, syntax);
        self.as_group(meaning, syntax)
    }

    pub(super) fn as_group(&mut self, meaning: Meaning, syntax: &Syntax) -> Checked<Group> {
        match meaning {
            Meaning::Group(group) => Ok(group),
            Meaning::Dice(reference) if reference.die.is_none() => Ok(self.section(reference, &syntax.span)),
            _ => {
                let Value { id, ty } = self.as_value(meaning, syntax)?;
                Ok(self.listed(vec![id], ty, &syntax.span))
            }
        }
    }

    pub(super) fn list(&mut self, items: &[Syntax], span: &Span) -> Checked<Group> {
        let (members, ty) = self.alike(items)?;
        Ok(self.listed(members, ty, span))
    }

    pub(super) fn listed(&mut self, members: Vec<Id>, ty: Type, span: &Span) -> Group {
        Group {
            size: Some(members.len()),
            id: self.nodes.add(Node::List(members), span),
            ty,
            is_notation: false,
        }
    }

    fn infix(&mut self, operator: Operator, operands: &[Syntax; 2], span: &Span) -> Checked<Value> {
        let [left, right] = operands;
        let node = match operator {
            Operator::And => {
                Node::And(self.expect(left, Type::Condition)?, self.expect(right, Type::Condition)?)
            }
            Operator::Or => {
                Node::Or(self.expect(left, Type::Condition)?, self.expect(right, Type::Condition)?)
            }
            Operator::In => self.membership(left, right, span)?,
            Operator::NotIn => {
                let is_in = self.membership(left, right, span)?;
                Node::Unary(Unary::Not, self.nodes.add(is_in, span))
            }
            Operator::Binary(Binary::Compare(comparison)) => self.compare(comparison, operands, span)?,
            Operator::Binary(operator) => return self.arithmetic(operator, operands, span),
        };
        Ok(self.add(node, Type::Condition, span))
    }

    fn quoted(&mut self, name: &str, span: &Span) -> Checked<Value> {
        let names = &self.definition.names;
        let id = names.id(name).ok_or_else(|| Mistake::unknown(span, "face name", name, names.all()))?;
        Ok(self.constant(id.into(), Type::Name, span))
    }

    fn word(&mut self, word: &str, span: &Span) -> Checked<Meaning> {
        let meaning = self.meanings.get(word).copied().ok_or_else(|| self.unknown_word(word, span))?;
        self.used.insert(word.to_owned());
        Ok(meaning)
    }

    fn unknown_word(&self, word: &str, span: &Span) -> Mistake {
        let not_here = |help| Mistake::new(span, format!("`{}` cannot be used here", brief(word))).help(help);
        if self.declared.contains(word) {
            return not_here(
                "a [let] value may use those above it; `until` and `final` read the new state, and not the dice or [let]",
            );
        }
        let known = self.meanings.keys().map(String::as_str).chain(["true", "false"]);
        let mistake = Mistake::unknown(span, "dice or parameter", word, known);
        let (stem, digits) = word.split_at(word.trim_end_matches(|c: char| c.is_ascii_digit()).len());
        let count = stem.strip_suffix(['d', 'D']).filter(|_| !digits.is_empty());
        match word {
            "stake" => not_here("the game has no stake; give it one, as in stake = 1 at the top of its file"),
            "payout" => not_here("only `next`, and what is reported in place of the payout, can read it"),
            _ if self.definition.names.id(word).is_some() => {
                mistake.help(format!("a face's name takes quotes: '{word}'"))
            }
            _ if self.definition.dice.iter().any(|dice| dice.name == stem) => {
                mistake.help(format!("did you mean `{stem}[{digits}]`?"))
            }
            _ if count.is_some_and(|count| count.len() == 1 || self.declared.contains(count)) => {
                mistake.help(format!("did you mean `({})d{digits}`?", count.unwrap_or_default()))
            }
            _ if self.declared.is_empty() => {
                mistake.help(format!("give it a value, as in --set {}=3", brief(word)))
            }
            _ => mistake,
        }
    }
}
