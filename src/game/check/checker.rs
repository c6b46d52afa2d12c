//! What an expression stands for, and how that becomes the value or the group that is wanted of it.

use std::collections::HashMap;

use super::term::{Moment, Operation, Term, TermId, Type};
use crate::game::definition::Definition;
use crate::game::mistake::{Checked, Mistake};
use crate::game::parse::{Construct, Syntax, Trees};
use crate::game::resolve::{Binding, Resolution, reads_old_let, resembled_section};
use crate::message::Message;
use crate::model::Aggregate;

pub(super) struct Checker<'a> {
    pub(super) definition: &'a Definition,
    pub(super) trees: &'a Trees<'a>,
    pub(super) resolution: &'a Resolution<'a>,
    pub(super) terms: Vec<Term<'a>>,
    pub(super) meanings: HashMap<Binding, Meaning>,
    /// For each section of dice, the first section with the same faces.
    pub(super) first_alike: Vec<usize>,
    pub(super) size: u64,
}

#[derive(Clone, Copy)]
pub(super) enum Meaning {
    Value(TermId),
    Group(TermId, Makeup),
    Dice(Reference),
    Table(usize),
}

/// What a group is made from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Makeup {
    /// These alone can be given more decimal places.
    Listed,
    Section,
    /// It stands for its sum where one value is wanted.
    DiceNotation,
}

/// `d`, `d[1]`, `d.colour` or `d[1].colour`.
#[derive(Clone, Copy)]
pub(super) struct Reference {
    pub(super) section: usize,
    /// One die of the section, or all of them.
    pub(super) index: Option<TermId>,
    /// One attribute, or the whole face. A plain die's face is its only attribute.
    pub(super) attribute: Option<usize>,
}

/// A piece of the game that is being checked.
pub(super) type Tree<'a> = &'a Syntax<'a>;

impl<'a> Checker<'a> {
    pub(super) fn add(&mut self, operation: Operation<'a>, ty: Type, syntax: Tree<'a>) -> TermId {
        self.terms.push(Term { operation, ty, syntax: Some(syntax) });
        self.terms.len() - 1
    }

    pub(super) fn unwritten(&mut self, operation: Operation<'a>, ty: Type) -> TermId {
        self.terms.push(Term { operation, ty, syntax: None });
        self.terms.len() - 1
    }

    pub(super) fn constant(&mut self, value: i64, ty: Type) -> TermId {
        self.unwritten(Operation::Constant(value), ty)
    }

    pub(super) fn ty(&self, term: TermId) -> Type {
        self.terms[term].ty
    }

    pub(super) fn known(&mut self, term: TermId, moment: Moment, syntax: Tree<'a>) -> TermId {
        self.add(Operation::Known(term, moment), self.ty(term), syntax)
    }

    /// What `syntax` stands for, whether that is one value or several.
    pub(super) fn meaning(&mut self, syntax: Tree<'a>) -> Checked<Meaning> {
        self.size += 1;
        Ok(Meaning::Value(match &syntax.form {
            Construct::Number(number) => self.constant(*number, Type::Whole),
            Construct::Decimal(number) => self.constant(
                number.units_of(number.scale()).unwrap_or(0),
                Type::Decimal(number.scale().ilog10()),
            ),
            Construct::Truth(truth) => self.constant((*truth).into(), Type::Condition),
            Construct::Quoted(name) => self.quoted(name, syntax)?,
            Construct::Word(word) => return self.bound(self.resolution.words[&word.position], syntax),
            Construct::Index(_) | Construct::Attribute(..) => return self.part(syntax),
            Construct::Not(operand) => self.not(operand, syntax)?,
            Construct::Negative(operand) => self.negative(operand, syntax)?,
            Construct::Infix(operator, operands) => self.infix(*operator, operands, syntax)?,
            Construct::Call(name, arguments) => {
                return self.call(self.resolution.calls[&name.position], arguments, syntax);
            }
            Construct::List(items) => return Ok(Meaning::Group(self.list(items, syntax)?, Makeup::Listed)),
            Construct::Range(_) => return Err(Mistake::new(&syntax.bytes, "error-range-as-value")),
            Construct::Dice(dice) => return self.notation(dice, syntax),
        }))
    }

    #[inline(never)]
    pub(super) fn bound(&mut self, binding: Binding, syntax: Tree<'a>) -> Checked<Meaning> {
        let Binding::OldLet(index) = binding else { return Ok(self.meanings[&binding]) };
        let Meaning::Value(value) = self.meanings[&Binding::Let(index)] else {
            return Err(reads_old_let(&syntax.bytes));
        };
        Ok(Meaning::Value(self.known(value, Moment::Always, syntax)))
    }

    #[inline(never)]
    fn quoted(&mut self, name: &str, syntax: Tree<'a>) -> Checked<TermId> {
        let names = &self.definition.names;
        let unknown =
            || Mistake::unknown(&syntax.bytes, "error-unknown-face", name, &Vec::from_iter(names.all()));
        Ok(self.constant(names.id(name).ok_or_else(unknown)?, Type::Name))
    }

    pub(super) fn value(&mut self, syntax: Tree<'a>) -> Checked<TermId> {
        let meaning = self.meaning(syntax)?;
        self.one_value(meaning, syntax)
    }

    #[inline(never)]
    fn one_value(&mut self, meaning: Meaning, syntax: Tree<'a>) -> Checked<TermId> {
        let refuse = |key| Mistake::new(&syntax.bytes, key);
        match meaning {
            Meaning::Value(value) => Ok(value),
            Meaning::Dice(reference) => Ok(self.die(reference, syntax)),
            Meaning::Group(group, Makeup::DiceNotation) => {
                Ok(self.add(Operation::Aggregate(Aggregate::Sum, group), Type::Whole, syntax))
            }
            Meaning::Group(..) if matches!(syntax.form, Construct::List(_)) => {
                Err(refuse("error-list-as-value"))
            }
            Meaning::Group(..) => Err(refuse("error-group-as-value")),
            Meaning::Table(table) => {
                Err(refuse("error-table-as-value").quoting("name", &self.definition.lookups[table].name))
            }
        }
    }

    /// A single value of the `wanted` type.
    pub(super) fn expect(&mut self, syntax: Tree<'a>, wanted: Type) -> Checked<TermId> {
        let value = self.value(syntax)?;
        let ty = self.ty(value);
        let fits = ty == wanted || (wanted, ty) == (Type::Whole, Type::Decimal(0));
        if fits { Ok(value) } else { Err(self.mismatch(syntax, wanted, ty)) }
    }

    pub(super) fn number(&mut self, syntax: Tree<'a>) -> Checked<TermId> {
        let value = self.value(syntax)?;
        self.numeric(value, syntax).map(|_| value)
    }

    /// The type of a number, or of a group of numbers.
    pub(super) fn numeric(&self, term: TermId, syntax: Tree<'a>) -> Checked<Type> {
        let ty = self.ty(term);
        if ty.is_number() { Ok(ty) } else { Err(self.mismatch(syntax, Type::Whole, ty)) }
    }

    /// Values, and the type that holds them all.
    pub(super) fn alike(&mut self, items: &'a [Syntax<'a>]) -> Checked<(Vec<TermId>, Type)> {
        let mut values = Vec::new();
        for item in items {
            values.push(self.value(item)?);
        }
        let mut ty = self.ty(values[0]);
        for (&value, item) in values.iter().zip(items) {
            ty = ty.join(self.ty(value)).ok_or_else(|| self.unlike(items, item, ty, self.ty(value)))?;
        }
        Ok((values, ty))
    }

    /// As [`mismatch`](Self::mismatch), unless one of `items` is `d2` and was surely meant as `d[2]`.
    #[inline(never)]
    pub(super) fn unlike(&self, items: &[Syntax], item: &Syntax, wanted: Type, found: Type) -> Mistake {
        let is_of_faces = [wanted, found].iter().any(|ty| matches!(ty, Type::Face(_) | Type::Name));
        let resembled = items.iter().find_map(|item| resembled_section(self.definition, item));
        resembled
            .filter(|_| is_of_faces)
            .map_or_else(|| self.mismatch(item, wanted, found), |(_, mistake)| mistake)
    }

    /// Dice, a list, or a single value as a group of one.
    pub(super) fn group(&mut self, syntax: Tree<'a>) -> Checked<(TermId, Makeup)> {
        let meaning = self.meaning(syntax)?;
        self.grouped(meaning, syntax)
    }

    #[inline(never)]
    pub(super) fn grouped(&mut self, meaning: Meaning, syntax: Tree<'a>) -> Checked<(TermId, Makeup)> {
        match meaning {
            Meaning::Group(group, makeup) => Ok((group, makeup)),
            Meaning::Dice(dice) if dice.index.is_none() => Ok((self.section(dice, syntax), Makeup::Section)),
            Meaning::Value(_) | Meaning::Dice(_) | Meaning::Table(_) => {
                let value = self.one_value(meaning, syntax)?;
                Ok((self.add(Operation::Alone(value), self.ty(value), syntax), Makeup::Listed))
            }
        }
    }

    pub(super) fn list(&mut self, items: &'a [Syntax<'a>], syntax: Tree<'a>) -> Checked<TermId> {
        let (members, ty) = self.alike(items)?;
        Ok(self.add(Operation::List(members), ty, syntax))
    }

    #[inline(never)]
    pub(super) fn mismatch(&self, syntax: &Syntax, wanted: Type, found: Type) -> Mistake {
        let mistake = Mistake::new(&syntax.bytes, "error-wrong-type")
            .with("wanted", Message::new(wanted.noun()))
            .with("found", Message::new(found.noun()));
        match (wanted, found) {
            (Type::Face(_), Type::Face(_)) => Mistake::new(&syntax.bytes, "error-unlike-faces"),
            (Type::Face(section), _) | (_, Type::Face(section)) => {
                let attributes = self.definition.dice[section].faces.attributes.iter();
                let choices: Vec<_> = attributes.map(|attribute| format!(".{}", attribute.name)).collect();
                mistake.advise(Message::new("mend-pick-attribute").with("choices", choices.join(", ")))
            }
            (Type::Whole, Type::Decimal(_)) => Mistake::new(&syntax.bytes, "error-decimal-as-whole"),
            (Type::Condition, _) => mistake.advise("mend-compare"),
            (Type::Whole | Type::Decimal(_), Type::Condition) => mistake.advise("mend-number-of-condition"),
            _ => mistake,
        }
    }
}
