//! What `d`, `d[1]`, `d.colour` and `d[1].colour` refer to.

use super::check::Checker;
use super::expr::{Expr, Group};
use super::parse::{Form, Syntax};
use super::types::{Type, TypedGroup};
use crate::game::dice::Attribute;
use crate::game::error::Mistake;
use crate::game::faces::HOW_TO_WEIGHT;

#[derive(Clone, Copy)]
pub(super) struct Reference {
    pub(super) section: usize,
    /// One die of the section, or all of them.
    pub(super) die: Option<usize>,
    /// One attribute, or the whole face. A plain die's face is its only attribute.
    pub(super) attribute: Option<usize>,
}

impl Checker<'_> {
    /// The dice that `syntax` refers to, or `None` if it is something else.
    pub(super) fn reference(&self, syntax: &Syntax) -> Result<Option<Reference>, Mistake> {
        match &syntax.form {
            Form::Word(name) => {
                Ok(self.dice.groups.iter().position(|dice| dice.name == *name).map(|section| Reference {
                    section,
                    die: None,
                    attribute: self.dice.groups[section].faces.is_plain().then_some(0),
                }))
            }
            Form::Index(parts) => self.one_die(&parts[0], &parts[1]).map(Some),
            Form::Attribute(dice, name, span) => {
                let reference = self.dice_before(dice, "`.`")?;
                if reference.attribute.is_some() {
                    return Err(Mistake::new(span, "this is a plain value, with no attributes")
                        .help("leave the attribute out"));
                }
                let names = self.dice.groups[reference.section]
                    .faces
                    .attributes
                    .iter()
                    .map(|known| known.name.as_str());
                let unknown = || Mistake::unknown(span, "attribute", name, names.clone());
                let attribute = names.clone().position(|known| known == *name).ok_or_else(unknown)?;
                Ok(Some(Reference { attribute: Some(attribute), ..reference }))
            }
            _ => Ok(None),
        }
    }

    fn dice_before(&self, syntax: &Syntax, sign: &str) -> Result<Reference, Mistake> {
        self.reference(syntax)?.ok_or_else(|| match syntax.form {
            Form::Word(name) => Mistake::unknown(
                &syntax.span,
                "dice",
                name,
                self.dice.groups.iter().map(|dice| dice.name.as_str()),
            ),
            _ => Mistake::new(&syntax.span, format!("expected the name of dice before {sign}")),
        })
    }

    fn one_die(&self, dice: &Syntax, index: &Syntax) -> Result<Reference, Mistake> {
        let reference = self.dice_before(dice, "`[`")?;
        if reference.die.is_some() {
            return Err(
                Mistake::new(&index.span, "this is one die already").help("leave the second index out")
            );
        }
        let position = match index.form {
            Form::Number(number) => Some(number),
            Form::Word(name) => self.params.get(name).copied(),
            _ => None,
        };
        let count = self.dice.groups[reference.section].count;
        match position.filter(|position| (1..=count as i64).contains(position)) {
            Some(position) => Ok(Reference { die: Some(position as usize - 1), ..reference }),
            None => Err(Mistake::new(&index.span, format!("expected a number from 1 to {count}"))
                .help("dice are counted from 1")),
        }
    }

    /// The die of `reference`, if it is just one.
    pub(super) fn lone_die(&self, reference: Reference) -> Option<usize> {
        reference.die.or((self.dice.groups[reference.section].count == 1).then_some(0))
    }

    pub(super) fn attribute(&self, reference: Reference) -> Option<&Attribute> {
        Some(&self.dice.groups[reference.section].faces.attributes[reference.attribute?])
    }

    /// The referred attribute of every die in the section. Rules share it, so it is read once a throw.
    pub(super) fn column(&mut self, reference: Reference) -> TypedGroup {
        let Reference { section, attribute, .. } = reference;
        let id = *self.columns.entry((section, attribute)).or_insert_with(|| {
            self.groups.push(Group::Dice { section, attribute });
            self.groups.len() - 1
        });
        let ty = match self.attribute(reference) {
            Some(attribute) if attribute.names.is_empty() => Type::Number,
            Some(_) => Type::Name,
            None => Type::Face(self.first_alike[section]),
        };
        TypedGroup { id, ty, len: self.dice.groups[section].count }
    }

    /// `left == right` for two dice with different faces but the same attributes.
    pub(super) fn unlike_dice_match(
        &mut self,
        left: &Syntax,
        right: &Syntax,
    ) -> Result<Option<Expr>, Mistake> {
        let (Some(left), Some(right)) = (self.reference(left)?, self.reference(right)?) else {
            return Ok(None);
        };
        let (Some(left_die), Some(right_die)) = (self.lone_die(left), self.lone_die(right)) else {
            return Ok(None);
        };
        let attributes = |reference: Reference| {
            let attributes = self.dice.groups[reference.section].faces.attributes.iter();
            attributes.map(|attribute| (&attribute.name, attribute.names.is_empty()))
        };
        let whole_faces = left.attribute.is_none() && right.attribute.is_none();
        let unlike = self.first_alike[left.section] != self.first_alike[right.section];
        if !(whole_faces && unlike && attributes(left).eq(attributes(right))) {
            return Ok(None);
        }
        self.nodes += attributes(left).count() as u64;
        Ok(Some(Expr::SameFace([(left.section, left_die), (right.section, right_die)])))
    }

    /// Refuses a `weight` that no rule reads: its author expects it to load the die, and it would not.
    pub(super) fn check_no_idle_weight(&self) -> Result<(), Mistake> {
        for (section, dice) in self.dice.groups.iter().enumerate() {
            for (index, Attribute { name, names, .. }) in dice.faces.attributes.iter().enumerate() {
                let is_weight = names.is_empty() && ["weight", "weights", "peso"].contains(&name.as_str());
                if is_weight && !self.columns.contains_key(&(section, Some(index))) {
                    return Err(Mistake::new(
                        &dice.span,
                        format!("no rule reads `{name}`, and it does not make a face likelier"),
                    )
                    .help(HOW_TO_WEIGHT));
                }
            }
        }
        Ok(())
    }

    /// Refuses a quoted name that the dice it is compared with never show, as in `colour == 'heart'`.
    pub(super) fn check_shown(&self, dice: &Syntax, other: &Syntax) -> Result<(), Mistake> {
        let Some(attribute) = self.reference(dice)?.and_then(|reference| self.attribute(reference)) else {
            return Ok(());
        };
        let candidates = match &other.form {
            Form::List(items) => items,
            _ => std::slice::from_ref(other),
        };
        for candidate in candidates {
            if let Form::Quoted(name) = candidate.form
                && !attribute.names.is_empty()
                && self.dice.names.id(name).is_none_or(|id| attribute.names.binary_search(&id).is_err())
            {
                let what = if attribute.name.is_empty() { "face" } else { &attribute.name };
                let shown = attribute.names.iter().map(|&id| self.dice.names.text(id));
                return Err(Mistake::unknown(&candidate.span, what, name, shown));
            }
        }
        Ok(())
    }
}
