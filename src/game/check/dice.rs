//! Checks sections of dice and notation, and what `d[1].colour` and `prize[k]` refer to.

use super::checker::{Checker, Makeup, Meaning, Reference, Tree};
use super::term::{Moment, Operation, Roll, TermId, Type};
use crate::game::mistake::{Checked, Mistake};
use crate::game::parse::{Construct, DiceNotation, Syntax};
use crate::game::resolve::{Binding, resembled_section};
use crate::model::faces::Attribute;
use crate::model::{Aspect, Binary, Modifier, Relation, Step};

impl<'a> Checker<'a> {
    pub(super) fn declare_dice(&mut self, section: usize) -> Checked<()> {
        let dice = &self.definition.dice[section];
        let count = self.setting(dice.count.as_ref().map(|count| self.trees.of(count)))?;
        let mut weights = Vec::new();
        for code in &dice.weights {
            let syntax = self.trees.of(code);
            let weight = self.number(syntax)?;
            if dice.deck.is_some() && self.ty(weight).places() > 0 {
                return Err(Mistake::new(&syntax.bytes, "error-decimal-copies"));
            }
            weights.push(self.known(weight, Moment::BeforeThrow, syntax));
        }
        self.unwritten(Operation::Declare { section, count, weights }, Type::Whole);
        let reference = Reference { section, index: None, attribute: dice.faces.is_plain().then_some(0) };
        self.meanings.insert(Binding::Dice(section), Meaning::Dice(reference));
        Ok(())
    }

    /// A whole number that is known before the throw, and is 1 unless it is written.
    fn setting(&mut self, syntax: Option<Tree<'a>>) -> Checked<TermId> {
        let Some(syntax) = syntax else { return Ok(self.constant(1, Type::Whole)) };
        let number = self.expect(syntax, Type::Whole)?;
        Ok(self.known(number, Moment::BeforeThrow, syntax))
    }

    /// A group, or with `cs` a number.
    #[inline(never)]
    pub(super) fn notation(&mut self, dice: &'a DiceNotation<'a>, syntax: Tree<'a>) -> Checked<Meaning> {
        let is_rethrow = |(modifier, _): &(Modifier, _)| matches!(modifier, Modifier::Rethrow(..));
        let (thrown, read) =
            dice.modifiers.split_at(dice.modifiers.iter().rposition(is_rethrow).map_or(0, |last| last + 1));
        let (count, sides) = (self.setting(dice.count.as_ref())?, self.setting(Some(&dice.sides))?);
        let mut steps = Vec::new();
        for step @ (modifier, number) in thrown {
            // The highest face of `dF` is 1.
            let is_on_highest = number.is_none() && is_rethrow(step) && dice.lowest == 1;
            let number = if is_on_highest { sides } else { self.setting(number.as_ref())? };
            steps.push(Step { modifier: *modifier, number });
        }
        let roll = Roll { written: dice, name: dice.text, count, sides, steps };
        let mut group = self.add(Operation::Roll(roll.into()), Type::Whole, syntax);
        for (modifier, number) in read {
            let number = match number {
                Some(number) => self.expect(number, Type::Whole)?,
                None => self.constant(1, Type::Whole),
            };
            group = self.add(Operation::Modified(group, *modifier, number), Type::Whole, syntax);
        }
        let Some((comparison, target)) = &dice.successes else {
            return Ok(Meaning::Group(group, Makeup::DiceNotation));
        };
        let successes = Operation::Count(group, *comparison, self.expect(target, Type::Whole)?);
        Ok(Meaning::Value(self.add(successes, Type::Whole, syntax)))
    }

    /// An index or an attribute.
    #[inline(never)]
    pub(super) fn part(&mut self, syntax: Tree<'a>) -> Checked<Meaning> {
        if let Construct::Index(parts) = &syntax.form
            && let Some(Meaning::Table(table)) = self.named(&parts[0])
        {
            let ty = self.definition.lookups[table].places.map_or(Type::Name, Type::with_places);
            let lookup = Operation::Lookup(table, self.key(table, &parts[1])?);
            return Ok(Meaning::Value(self.add(lookup, ty, syntax)));
        }
        self.reference(syntax).map(Meaning::Dice)
    }

    pub(super) fn key(&mut self, table: usize, key: Tree<'a>) -> Checked<TermId> {
        self.expect(
            key,
            if self.definition.lookups[table].named_keys.is_empty() { Type::Whole } else { Type::Name },
        )
    }

    fn named(&self, syntax: &Syntax) -> Option<Meaning> {
        let Construct::Word(word) = &syntax.form else { return None };
        self.meanings.get(&self.resolution.words[&word.position]).copied()
    }

    fn reference(&mut self, syntax: Tree<'a>) -> Checked<Reference> {
        if let Construct::Word(word) = &syntax.form {
            self.bound(self.resolution.words[&word.position], syntax)?;
        }
        match (&syntax.form, self.named(syntax)) {
            (_, Some(Meaning::Dice(reference))) => Ok(reference),
            (Construct::Index(parts), _) if !matches!(self.named(&parts[0]), Some(Meaning::Table(_))) => {
                self.one_die(&parts[0], &parts[1])
            }
            (Construct::Attribute(dice, name), _) => {
                let reference = self.reference(dice)?;
                if reference.attribute.is_some() {
                    return Err(Mistake::new(&name.bytes, "error-no-attributes"));
                }
                let known: Vec<_> =
                    self.attributes(reference).iter().map(|known| known.name.as_str()).collect();
                let unknown = || Mistake::unknown(&name.bytes, "error-unknown-attribute", name.text, &known);
                let attribute = known.iter().position(|&known| known == name.text).ok_or_else(unknown)?;
                Ok(Reference { attribute: Some(attribute), ..reference })
            }
            (Construct::Dice(_), _) | (_, Some(Meaning::Group(..))) => Err(resembled_section(
                self.definition,
                syntax,
            )
            .map_or_else(|| Mistake::new(&syntax.bytes, "error-part-of-group"), |(_, mistake)| mistake)),
            _ => Err(Mistake::new(&syntax.bytes, "error-dice-expected")),
        }
    }

    fn one_die(&mut self, dice: Tree<'a>, syntax: Tree<'a>) -> Checked<Reference> {
        let reference = self.reference(dice)?;
        if reference.index.is_some() {
            return Err(Mistake::new(&syntax.bytes, "error-second-index"));
        }
        // An index is a constant, and costs a throw nothing.
        let size = self.size;
        let index = Operation::Index(reference.section, self.expect(syntax, Type::Whole)?);
        self.size = size;
        Ok(Reference { index: Some(self.add(index, Type::Whole, syntax)), ..reference })
    }

    /// The section and the attribute that `syntax` seems to refer to. Nothing is checked.
    fn glimpse(&self, syntax: &Syntax) -> Option<Reference> {
        match (&syntax.form, self.named(syntax)) {
            (_, Some(Meaning::Dice(reference))) => Some(reference),
            (Construct::Index(parts), _) => self.glimpse(&parts[0]),
            (Construct::Attribute(dice, name), _) => {
                let dice = self.glimpse(dice)?;
                let attribute = self.attributes(dice).iter().position(|known| known.name == name.text)?;
                Some(Reference { attribute: Some(attribute), ..dice })
            }
            _ => None,
        }
    }

    fn attributes(&self, reference: Reference) -> &'a [Attribute] {
        &self.definition.dice[reference.section].faces.attributes
    }

    pub(super) fn die(&mut self, reference: Reference, syntax: Tree<'a>) -> TermId {
        let (Reference { section, index, .. }, group) = (reference, self.section(reference, syntax));
        self.add(Operation::Member { section, group, index }, self.ty(group), syntax)
    }

    /// The referred attribute of every die in the section.
    pub(super) fn section(&mut self, reference: Reference, syntax: Tree<'a>) -> TermId {
        let Reference { section, attribute, .. } = reference;
        let ty = match attribute.map(|attribute| &self.attributes(reference)[attribute]) {
            Some(attribute) if attribute.names.is_empty() => Type::Whole,
            Some(_) => Type::Name,
            None => Type::Face(self.first_alike[section]),
        };
        self.add(Operation::Section(section, attribute.map_or(Aspect::Whole, Aspect::Attribute)), ty, syntax)
    }

    /// `left == right` for two dice with different faces but the same attributes.
    pub(super) fn unlike_dice_match(
        &mut self,
        left: Tree<'a>,
        right: Tree<'a>,
        syntax: Tree<'a>,
    ) -> Checked<Option<TermId>> {
        let whole = |side| self.glimpse(side).filter(|dice| dice.attribute.is_none());
        let (Some(ours), Some(theirs)) = (whole(left), whole(right)) else { return Ok(None) };
        let kinds = |dice| self.attributes(dice).iter().map(|known| (&known.name, known.names.is_empty()));
        if self.first_alike[ours.section] == self.first_alike[theirs.section]
            || !kinds(ours).eq(kinds(theirs))
        {
            return Ok(None);
        }
        let sides = [(self.reference(left)?, left), (self.reference(right)?, right)];
        let mut all = self.constant(1, Type::Condition);
        for attribute in (0..self.attributes(ours).len()).map(Some) {
            self.size += 1;
            let [ours, theirs] = sides.map(|(dice, side)| self.die(Reference { attribute, ..dice }, side));
            let equal = self.arithmetic(Binary::Compare(Relation::Equal), ours, theirs, syntax)?;
            all = self.add(Operation::And(all, equal), Type::Condition, syntax);
        }
        Ok(Some(all))
    }

    /// Refuses a quoted name on one side that the dice on the other never show, as in `colour == 'heart'`.
    pub(super) fn check_shown(&self, left: &Syntax, right: &Syntax) -> Checked<()> {
        let names = &self.definition.names;
        for (dice, other) in [(left, right), (right, left)] {
            let attribute = self.glimpse(dice).and_then(|dice| Some(&self.attributes(dice)[dice.attribute?]));
            let Some(Attribute { names: shown, .. }) = attribute.filter(|it| !it.names.is_empty()) else {
                continue;
            };
            for candidate in
                if let Construct::List(items) = &other.form { items } else { std::slice::from_ref(other) }
            {
                if let Construct::Quoted(name) = candidate.form
                    && names.id(name).is_none_or(|id| shown.binary_search(&id).is_err())
                {
                    let shown: Vec<_> = shown.iter().map(|&id| names.text(id)).collect();
                    return Err(Mistake::unknown(&candidate.bytes, "error-face-not-shown", name, &shown));
                }
            }
        }
        Ok(())
    }
}
