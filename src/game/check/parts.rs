//! Checks what `d[1].colour`, `steps[i]` and `prize[k][n]` refer to.

use super::checker::{Checker, Makeup, Reference, Referent};
use crate::game::mistake::{Checked, Mistake};
use crate::game::parse::{Construct, Identifier, Syntax, Tree};
use crate::game::resolve::{Binding, resembled_section};
use crate::game::term::{LookupRow, Operation, Piece, TermId, Type};
use crate::model::faces::{Attribute, Faces};
use crate::model::{Aspect, Binary, Extent, MAX_DICE, MAX_MEMBERS, Relation};
use crate::sorting::gathered;

/// What each face shows, unless there are too many to list.
pub(super) fn shown(faces: &Faces, attribute: Option<usize>, bytes: &Extent) -> Checked<Vec<i64>> {
    if faces.count as usize > MAX_MEMBERS {
        return Err(Mistake::too_many_members(bytes));
    }
    let aspect = attribute.map_or(Aspect::Whole, Aspect::Attribute);
    Ok((0..faces.count).map(|face| faces.value(aspect, face)).collect())
}

impl<'a> Checker<'a> {
    /// What stands before an index or an attribute.
    fn base(&mut self, syntax: Tree<'a>) -> Checked<Referent> {
        match resembled_section(self.definition, syntax) {
            Some((_, mistake)) => Err(mistake),
            None => self.uncounted(syntax),
        }
    }

    #[inline(never)]
    pub(super) fn indexed(
        &mut self,
        [base, index]: &'a [Syntax<'a>; 2],
        syntax: Tree<'a>,
    ) -> Checked<Referent> {
        match self.base(base).and_then(|base| self.picked(base))? {
            Referent::Table(row) => self.key(row, index).and_then(|key| self.entry(row, key, syntax)),
            Referent::Dice(Reference { index: Some(_), .. }) => {
                Err(Mistake::new(&index.bytes, "error-second-index"))
            }
            Referent::Dice(dice) => {
                // With a count that can change, `if` may guard a die that is not there.
                let most = self.definition.dice[dice.section].written_count().filter(|_| !dice.is_left);
                Ok(Referent::Dice(Reference { index: Some(self.place(index, most)?), ..dice }))
            }
            Referent::Group(group, _) => {
                self.needs_order(group);
                let most = if let Construct::List(_) = base.form {
                    self.lowering.sizes(self.node(group)).only()
                } else {
                    None
                };
                let member = Operation::Index(group, self.place(index, most.map(|most| most as usize))?);
                self.add(member, self.ty(group), syntax).map(Referent::Value)
            }
            Referent::Value(_) => Err(Mistake::new(&base.bytes, "error-dice-expected")),
        }
    }

    /// An index into a group that is written with `most` members.
    fn place(&mut self, syntax: Tree<'a>, most: Option<usize>) -> Checked<TermId> {
        let (size, most) = (self.size, most.unwrap_or(MAX_DICE));
        let place = self.whole_number(syntax)?;
        let Some(number) = self.known(place) else { return Ok(place) };
        // A constant costs a throw nothing.
        self.size = size;
        if !(1..=most as i64).contains(&number.numerator)
            && !self.is_inlined()
            && !self.may_be_guarded(syntax)
        {
            return Err(Mistake::new(&syntax.bytes, "error-bad-index").with("most", most));
        }
        Ok(place)
    }

    #[inline(never)]
    fn entry(&mut self, row: LookupRow, key: TermId, syntax: Tree<'a>) -> Checked<Referent> {
        let (lookup, entry) = (&self.definition.lookups[row.table], Operation::Lookup(row, key));
        let level = row.level + 1;
        if level < lookup.levels.len() {
            return Ok(Referent::Table(LookupRow {
                level,
                place: self.add(entry, Type::Whole, syntax)?,
                ..row
            }));
        }
        let ty = match lookup.scale {
            None => self.holding(Binding::Table(row.table), level, &|| lookup.values().collect()),
            Some(1) => Type::Whole,
            Some(_) => Type::Fraction,
        };
        self.add(entry, ty, syntax).map(Referent::Value)
    }

    pub(super) fn key(
        &mut self,
        LookupRow { table, level, .. }: LookupRow,
        syntax: Tree<'a>,
    ) -> Checked<TermId> {
        let keys = &self.definition.lookups[table].levels[level].named_keys;
        if keys.is_empty() {
            return self.whole_number(syntax);
        }
        let key = self.value(syntax)?;
        let wanted = self.holding(Binding::Table(table), level, &|| keys.iter().map(|&(id, _)| id).collect());
        self.note_comparison(syntax, wanted);
        if wanted.goes_with(self.ty(key)) {
            Ok(key)
        } else {
            Err(self.mismatch(syntax, wanted, self.ty(key)))
        }
    }

    /// The values of a table that is a list, as a group.
    #[inline(never)]
    pub(super) fn listed(&mut self, row: LookupRow, syntax: Tree<'a>) -> Checked<TermId> {
        let (length, mut pieces) = (self.entries(row, syntax)?, Vec::new());
        let (lengths, mut ty) = (self.reach(length), Type::Nothing);
        if lengths.high > MAX_MEMBERS as i64 {
            return Err(self.lowering.too_many_members());
        }
        for place in 1..=lengths.high {
            let key = self.constant(place, Type::Whole);
            let value = self.entry(row, key, syntax).and_then(|entry| self.one_value(entry, syntax))?;
            let times = match place <= lengths.low {
                true => self.constant(1, Type::Whole),
                false => self.add(Operation::HasKey(row, key), Type::Condition, syntax)?,
            };
            ty = self.ty(value);
            pieces.push(Piece::Copies { value, times });
        }
        self.add(Operation::Gather(pieces), ty, syntax)
    }

    /// How many entries a table has.
    pub(super) fn entries(
        &mut self,
        LookupRow { table, level, place }: LookupRow,
        syntax: Tree<'a>,
    ) -> Checked<TermId> {
        let rows = &self.definition.lookups[table].levels[level].rows;
        let lengths = gathered((0..).zip(rows).map(|(place, row)| (place, (row.len() as i64).into())));
        self.add(Operation::Mapped(place, lengths), Type::Whole, syntax)
    }

    #[inline(never)]
    pub(super) fn attribute(
        &mut self,
        base: Tree<'a>,
        name: &Identifier,
        syntax: Tree<'a>,
    ) -> Checked<Referent> {
        let meaning = self.base(base)?;
        let section = match meaning {
            Referent::Dice(Reference { section, attribute: None, .. }) => Some(section),
            Referent::Value(term) | Referent::Group(term, _) => match self.ty(term) {
                Type::Face(section) => Some(section),
                Type::Nothing => return Ok(meaning),
                _ => None,
            },
            Referent::Dice(_) => None,
            Referent::Table(_) => return Err(Mistake::new(&base.bytes, "error-dice-expected")),
        };
        let section = section.ok_or_else(|| Mistake::new(&name.bytes, "error-no-attributes"))?;
        let faces = &self.definition.dice[section].faces;
        let known: Vec<_> = faces.attributes.iter().map(|known| known.name.as_str()).collect();
        let unknown = || Mistake::unknown(&name.bytes, "error-unknown-attribute", name.text, &known);
        let attribute = Some(known.iter().position(|&known| known == name.text).ok_or_else(unknown)?);
        let (Referent::Value(term) | Referent::Group(term, _)) = meaning else {
            return Ok(if let Referent::Dice(dice) = meaning {
                Referent::Dice(Reference { attribute, ..dice })
            } else {
                meaning
            });
        };
        // A whole face that has left its dice is the number of the first face that looks like it.
        let values = shown(faces, attribute, &syntax.bytes)?;
        let table = gathered((0..).zip(values).map(|(face, value)| (face, value.into())));
        let ty = self.type_shown(section, attribute);
        self.attributes_read.insert((section, attribute));
        if let Referent::Value(_) = meaning {
            return self.add(Operation::Mapped(term, table), ty, syntax).map(Referent::Value);
        }
        Ok(Referent::Group(self.derived(Operation::Mapped(term, table), ty, &[term], syntax)?, Makeup::Other))
    }

    fn type_shown(&mut self, section: usize, attribute: Option<usize>) -> Type {
        let Some(attribute) = attribute else { return Type::Face(self.first_alike[section]) };
        match &self.attributes(section)[attribute].names {
            names if names.is_empty() => Type::Whole,
            names => self.holding(Binding::Dice(self.first_alike[section]), attribute, &|| names.clone()),
        }
    }

    fn attributes(&self, section: usize) -> &'a [Attribute] {
        &self.definition.dice[section].faces.attributes
    }

    /// The referred attribute of every die in the section, or of every card left in its deck.
    pub(super) fn section(&mut self, reference: Reference, syntax: Tree<'a>) -> Checked<TermId> {
        let Reference { section, attribute, is_left, .. } = reference;
        let ty = self.type_shown(section, attribute);
        self.attributes_read.insert((section, attribute));
        if !is_left {
            return self.add(
                Operation::Section(section, attribute.map_or(Aspect::Whole, Aspect::Attribute)),
                ty,
                syntax,
            );
        }
        let (one, mut pieces) = (self.constant(1, Type::Whole), Vec::new());
        for (face, value) in
            shown(&self.definition.dice[section].faces, attribute, &syntax.bytes)?.into_iter().enumerate()
        {
            let times = self.weights[section].get(face).copied().unwrap_or(one);
            pieces.push(Piece::Copies { value: self.constant(value, ty), times });
        }
        self.add(Operation::Gather(pieces), ty, syntax)
    }

    /// The section whose whole faces `syntax` seems to refer to. Nothing is checked.
    fn glimpse(&self, syntax: &Syntax) -> Option<usize> {
        match (&syntax.form, self.named(syntax)) {
            (_, Some(Referent::Dice(Reference { section, attribute: None, .. }))) => Some(section),
            (Construct::Index(parts), _) => self.glimpse(&parts[0]),
            _ => None,
        }
    }

    /// `left == right` for two dice with different faces but the same attributes.
    #[inline(never)]
    pub(super) fn unlike_dice_match(
        &mut self,
        left: Tree<'a>,
        right: Tree<'a>,
        syntax: Tree<'a>,
    ) -> Checked<Option<TermId>> {
        let (Some(ours), Some(theirs)) = (self.glimpse(left), self.glimpse(right)) else { return Ok(None) };
        let kinds = |dice| self.attributes(dice).iter().map(|known| (&known.name, known.names.is_empty()));
        if self.first_alike[ours] == self.first_alike[theirs] || !kinds(ours).eq(kinds(theirs)) {
            return Ok(None);
        }
        let (Referent::Dice(first), Referent::Dice(second)) = (self.uncounted(left)?, self.uncounted(right)?)
        else {
            return Ok(None);
        };
        let mut all = self.constant(1, Type::Condition);
        for attribute in (0..self.attributes(ours).len()).map(Some) {
            self.size += 1;
            let mut die = |dice, side| self.one_value(Referent::Dice(Reference { attribute, ..dice }), side);
            let (ours, theirs) = (die(first, left)?, die(second, right)?);
            let equal = self.arithmetic(Binary::Compare(Relation::Equal), ours, theirs, syntax)?;
            all = self.add(Operation::And(all, equal), Type::Condition, syntax)?;
        }
        Ok(Some(all))
    }
}
