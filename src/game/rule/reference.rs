//! What `d`, `d[1]`, `d.colour`, `d[1].colour` and `prize[k]` refer to.

use super::check::{Checked, Checker};
use super::syntax::{Form, Syntax};
use super::types::{Group, Meaning, Reference, Type, Value};
use crate::model::faces::Attribute;
use crate::model::mistake::{Mistake, Span};
use crate::model::{Binary, Comparison, Id, MAX_DICE, Node, View};

impl<'a> Checker<'a> {
    /// An index or an attribute.
    #[inline(never)]
    pub(super) fn part(&mut self, syntax: &Syntax) -> Checked<Meaning> {
        if let Form::Index(parts) = &syntax.form
            && let Some(Meaning::Table(table)) = self.named(&parts[0])
        {
            let key = self.key(table, &parts[1])?;
            let ty = self.definition.lookups[table].places.map_or(Type::Name, Type::with_places);
            return Ok(Meaning::Value(self.add(Node::Lookup(table, key), ty, &syntax.span)));
        }
        self.dice_before(syntax, "").map(Meaning::Dice)
    }

    pub(super) fn key(&mut self, table: usize, key: &Syntax) -> Checked<Id> {
        self.expect(
            key,
            if self.definition.lookups[table].named_keys.is_empty() { Type::Whole } else { Type::Name },
        )
    }

    fn named(&self, syntax: &Syntax) -> Option<Meaning> {
        if let Form::Word(name) = syntax.form { self.meanings.get(name).copied() } else { None }
    }

    /// The dice that `syntax` refers to, or `None` if it is something else.
    fn reference(&mut self, syntax: &Syntax) -> Checked<Option<Reference>> {
        match (&syntax.form, self.named(syntax)) {
            (_, Some(Meaning::Dice(reference))) => Ok(Some(reference)),
            (Form::Index(parts), _) if matches!(self.named(&parts[0]), Some(Meaning::Table(_))) => Ok(None),
            (Form::Index(parts), _) => self.one_die(&parts[0], &parts[1]).map(Some),
            (Form::Attribute(dice, name, span), _) => {
                let reference = self.dice_before(dice, "`.`")?;
                if reference.attribute.is_some() {
                    return Err(Mistake::new(span, "this is a plain value, with no attributes")
                        .help("leave the attribute out"));
                }
                let names = self.attributes(reference).iter().map(|known| known.name.as_str());
                let unknown = || Mistake::unknown(span, "attribute", name, names.clone());
                let attribute = names.clone().position(|known| known == *name).ok_or_else(unknown)?;
                Ok(Some(Reference { attribute: Some(attribute), ..reference }))
            }
            _ => Ok(None),
        }
    }

    fn dice_before(&mut self, syntax: &Syntax, sign: &str) -> Checked<Reference> {
        let sections = self.definition.dice.iter().map(|dice| dice.name.as_str());
        self.reference(syntax)?.ok_or_else(|| match (&syntax.form, self.named(syntax)) {
            (Form::Dice(dice), _) if dice.count.is_none() && self.declared.contains("d") => {
                Mistake::unknown(&syntax.span, "dice", dice.text, sections)
            }
            (Form::Dice(_), _) | (_, Some(Meaning::Group(_))) => {
                Mistake::new(&syntax.span, format!("only dice from [[dice]] can come before {sign}"))
                    .help("pick by rank, as in highest(4d6, 2), or declare the dice in a [[dice]] section")
            }
            (Form::Word(name), None) => {
                let tables = self.definition.lookups.iter().map(|lookup| lookup.name.as_str());
                let what = if self.definition.lookups.is_empty() { "dice" } else { "dice or table" };
                Mistake::unknown(&syntax.span, what, name, sections.chain(tables))
            }
            _ => Mistake::new(&syntax.span, format!("expected the name of dice before {sign}")),
        })
    }

    fn one_die(&mut self, dice: &Syntax, index: &Syntax) -> Checked<Reference> {
        let reference = self.dice_before(dice, "`[`")?;
        if reference.die.is_some() {
            return Err(
                Mistake::new(&index.span, "this is one die already").help("leave the second index out")
            );
        }
        let size = self.size;
        let position = self.expect(index, Type::Whole)?;
        self.size = size;
        // With a count that can change, `if` may guard a die that is not there.
        let most = self.written_size(reference).unwrap_or(MAX_DICE);
        match self.nodes.fixed(position)? {
            Some(position) if (1..=most as i64).contains(&position) => {
                Ok(Reference { die: Some(position as usize - 1), ..reference })
            }
            _ => Err(Mistake::new(&index.span, format!("expected a number from 1 to {most}"))
                .help("dice are counted from 1, by a number or a parameter")),
        }
    }

    fn section_size(&self, reference: Reference) -> Option<usize> {
        let count = self.nodes.graph.pools.get(reference.section)?.count;
        self.nodes.graph.constant(count).map(|count| count as usize)
    }

    /// The size, if no parameter can change it.
    fn written_size(&self, reference: Reference) -> Option<usize> {
        let count = &self.definition.dice[reference.section].count;
        count.as_ref().map_or(Some(1), |count| count.text().parse().ok())
    }

    /// The die of `reference`, if it is just one.
    fn lone_die(&self, reference: Reference) -> Option<usize> {
        reference.die.or((self.section_size(reference) == Some(1)).then_some(0))
    }

    fn attributes(&self, reference: Reference) -> &'a [Attribute] {
        &self.definition.dice[reference.section].faces.attributes
    }

    pub(super) fn die(&mut self, reference: Reference, span: &Span) -> Checked<Value> {
        let Some(die) = self.lone_die(reference) else {
            let size = self.section_size(reference).map_or(String::new(), |size| format!("{size} "));
            let name = &self.definition.dice[reference.section].name;
            return Err(Mistake::new(span, format!("expected one value, found a group of {size}dice"))
                .help(format!("pick one with {name}[1], or use a function such as sum, max or count")));
        };
        let Group { id, ty, .. } = self.section(reference, span);
        Ok(self.add(Node::Member(id, die), ty, span))
    }

    /// The referred attribute of every die in the section.
    pub(super) fn section(&mut self, reference: Reference, span: &Span) -> Group {
        let Reference { section, attribute, .. } = reference;
        self.used_attributes.insert((section, attribute));
        let ty = match attribute.map(|attribute| &self.attributes(reference)[attribute]) {
            Some(attribute) if attribute.names.is_empty() => Type::Whole,
            Some(_) => Type::Name,
            None => Type::Face(self.first_alike[section]),
        };
        let id = self.nodes.add(Node::Dice(section, attribute.map_or(View::Whole, View::Attribute)), span);
        Group { id, ty, size: self.written_size(reference), is_notation: false }
    }

    /// `left == right` for two dice with different faces but the same attributes.
    pub(super) fn unlike_dice_match(
        &mut self,
        left: &Syntax,
        right: &Syntax,
        span: &Span,
    ) -> Checked<Option<Id>> {
        let (Some(left), Some(right)) = (self.reference(left)?, self.reference(right)?) else {
            return Ok(None);
        };
        let kinds =
            |reference| self.attributes(reference).iter().map(|known| (&known.name, known.names.is_empty()));
        let whole_dice =
            [left, right].iter().all(|&die| die.attribute.is_none() && self.lone_die(die).is_some());
        let unlike = self.first_alike[left.section] != self.first_alike[right.section];
        if !(whole_dice && unlike && kinds(left).eq(kinds(right))) {
            return Ok(None);
        }
        let mut all = self.nodes.constant(1, span);
        for attribute in (0..self.attributes(left).len()).map(Some) {
            self.size += 1;
            let ours = self.die(Reference { attribute, ..left }, span)?.id;
            let theirs = self.die(Reference { attribute, ..right }, span)?.id;
            let equal = self.nodes.binary(Binary::Compare(Comparison::Equal), ours, theirs, span);
            all = self.nodes.add(Node::And(all, equal), span);
        }
        Ok(Some(all))
    }

    /// Refuses a quoted name that the dice it is compared with never show, as in `colour == 'heart'`.
    pub(super) fn check_shown(&mut self, dice: &Syntax, other: &Syntax) -> Checked<()> {
        let reference = self.reference(dice)?;
        let Some(attribute) = reference.and_then(|dice| Some(&self.attributes(dice)[dice.attribute?])) else {
            return Ok(());
        };
        let candidates = match &other.form {
            Form::List(items) => items,
            _ => std::slice::from_ref(other),
        };
        let names = &self.definition.names;
        for candidate in candidates {
            if let Form::Quoted(name) = candidate.form
                && !attribute.names.is_empty()
                && names.id(name).is_none_or(|id| attribute.names.binary_search(&id).is_err())
            {
                let what = if attribute.name.is_empty() { "face" } else { &attribute.name };
                return Err(Mistake::unknown(
                    &candidate.span,
                    what,
                    name,
                    attribute.names.iter().map(|&id| names.text(id)),
                ));
            }
        }
        Ok(())
    }
}
