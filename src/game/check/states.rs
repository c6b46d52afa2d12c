//! Turns states, and decks that last, into variables that each hold one whole number.

use std::collections::BTreeMap;

use super::checker::{Checker, Domain, LastingDeck, Makeup, Referent};
use super::parts::shown;
use crate::game::definition::StateText;
use crate::game::lower::Variable;
use crate::game::mistake::{Checked, Mistake};
use crate::game::parse::{Anchor, Tree};
use crate::game::resolve::Binding;
use crate::game::term::{Operation, Piece, TermId, Type};
use crate::model::{Aspect, Binary, Extent, Id, Label, Meaning, Node, Problem, Reach, Relation, Shape};

const MAX_VARIABLES: usize = 256;
/// A bag that still meets new kinds after so many tries is held as a list.
const MOST_GROWTHS: u32 = 24;

fn bounds_of(ty: Type) -> Reach {
    if ty == Type::Condition { Reach::between(0, 1) } else { Reach::ANY }
}

impl<'a> Checker<'a> {
    /// A new variable, whose `next` is still to be given.
    pub(super) fn variable(&mut self, name: String, start: i64, bounds: Reach) -> (usize, Id) {
        let (variable, node) =
            (self.variables.len(), self.lowering.builder.add(Node::State(self.variables.len())));
        self.variables.push(Variable { name, start, next: node, bounds });
        self.assume(false);
        (variable, node)
    }

    /// Tells the lowering how far the variables go, at any time or only as a round ends.
    pub(super) fn assume(&mut self, is_at_end: bool) {
        let reach = |(at, variable): (usize, &Variable)| {
            let found = self.assumed.as_ref().and_then(|assumed| assumed.of(at, is_at_end));
            found.filter(|found| variable.bounds.covers(found)).unwrap_or_else(|| variable.bounds.clone())
        };
        self.lowering.assume(self.variables.iter().enumerate().map(reach).collect());
    }

    fn make_room(&self, variables: usize, bytes: &Extent) -> Checked<()> {
        if self.variables.len() + variables <= MAX_VARIABLES {
            return Ok(());
        }
        Err(Mistake::new(bytes, "error-too-many-state-variables").with("limit", MAX_VARIABLES))
    }

    fn origin(&self, state: usize) -> Anchor {
        (self.definition.states[state].start.whole().start, usize::MAX)
    }

    pub(super) fn spelling(&self, ty: Type, scale: i64) -> Meaning {
        match ty {
            Type::Condition => Meaning::Condition,
            Type::Name(_) => Meaning::Name,
            Type::Whole | Type::Fraction | Type::Face(_) | Type::Nothing => Meaning::Number(scale),
        }
    }

    /// A whole number, a condition or a name, or a group of them.
    fn storable(&mut self, term: TermId, syntax: Tree<'a>) -> Checked<TermId> {
        if self.ty(term).is_number() { self.whole(term, syntax) } else { Ok(term) }
    }

    pub(super) fn declare_state(&mut self, state: usize) -> Checked<()> {
        let (text, form) = (&self.definition.states[state], self.layout.forms[state].clone());
        let (syntax, name) = (self.trees.of(&text.start), &text.name);
        let meaning = self.meaning(syntax)?;
        let is_group = self.is_several(meaning);
        let start =
            if is_group { self.grouped(meaning, syntax)?.0 } else { self.one_value(meaning, syntax)? };
        let start = self.storable(start, syntax)?;
        let ty = match form.ty.unwrap_or(self.ty(start)) {
            Type::Name(_) => {
                let parts =
                    Vec::from_iter(if let Type::Name(domain) = self.ty(start) { Some(domain) } else { None });
                self.domain(Domain { parts, ..Domain::default() })
            }
            Type::Condition if self.definition.is_first_version() => Type::Whole,
            Type::Fraction => Type::Whole,
            ty => ty,
        };
        let (builder, node) = (&self.lowering.builder, self.node(start));
        let values = if is_group {
            builder.fixed_members(node)?
        } else {
            builder.fixed(node)?.map(|value| vec![value])
        };
        let values = values.ok_or_else(|| Mistake::new(&syntax.bytes, "error-start-not-fixed"))?;

        let (shape, meaning) = if is_group {
            let is_bag = !self.layout.ordered.contains(&self.origin(state));
            let (shape, pieces) = match is_bag {
                true => self.bag(text, &values, &form.kinds, ty)?,
                false => self.places(text, &values, form.room, ty)?,
            };
            let group = self.add(Operation::Gather(pieces), ty, syntax)?;
            self.loose.extend(is_bag.then_some((group, self.origin(state))));
            (shape, Referent::Group(group, Makeup::Other))
        } else {
            self.make_room(1, &text.start.whole())?;
            let (variable, node) = self.variable(name.clone(), values[0], bounds_of(ty));
            (Shape::One(variable), Referent::Value(self.found_whole(node, ty)))
        };
        self.meanings.insert(Binding::State(state), meaning);
        self.states.insert(state, Label { name: name.clone(), shape, meaning: self.spelling(ty, 1) });
        Ok(())
    }

    fn copies(&mut self, value: Id, times: Id, ty: Type) -> Piece<TermId> {
        Piece::Copies { value: self.found_whole(value, ty), times: self.found_whole(times, Type::Whole) }
    }

    /// A group whose order nothing reads: a count for each kind in `start`, and for those that come `later`.
    fn bag(
        &mut self,
        text: &StateText,
        start: &[i64],
        later: &[i64],
        ty: Type,
    ) -> Checked<(Shape, Vec<Piece<TermId>>)> {
        let (mut kinds, mut pieces) = (Vec::new(), Vec::new());
        for &kind in start.iter().chain(later) {
            if !kinds.iter().any(|&(known, _)| known == kind) {
                self.make_room(1, &text.start.whole())?;
                let copies = start.iter().filter(|&&value| value == kind).count() as i64;
                let (variable, count) =
                    self.variable(format!("{}.{kind}", text.name), copies, Reach::between(0, i64::MAX));
                kinds.push((kind, variable));
                let kind = self.lowering.builder.constant(kind);
                pieces.push(self.copies(kind, count, ty));
            }
        }
        Ok((Shape::Bag(kinds), pieces))
    }

    /// A group in order: a variable for each place, and one for its length if that varies within some `room`.
    fn places(
        &mut self,
        text: &StateText,
        start: &[i64],
        room: Option<usize>,
        ty: Type,
    ) -> Checked<(Shape, Vec<Piece<TermId>>)> {
        let (name, most) = (&text.name, room.unwrap_or(start.len()));
        self.make_room(most + usize::from(room.is_some()), &text.start.whole())?;
        let lengths = Reach::between(0, most as i64);
        let length = room.map(|_| self.variable(format!("{name}.size"), start.len() as i64, lengths));
        let (mut places, mut pieces) = (Vec::new(), Vec::new());
        for at in 0..most {
            let member = start.get(at).copied().unwrap_or(0);
            let (variable, node) = self.variable(format!("{name}[{}]", at + 1), member, bounds_of(ty));
            places.push(Shape::One(variable));
            let present = match length {
                Some((_, length)) => self.lowering.builder.test(length, Relation::Greater, at as i64),
                None => self.lowering.builder.constant(1),
            };
            pieces.push(self.copies(node, present, ty));
        }
        let shape = match length {
            Some((length, _)) => Shape::Prefix(length, places),
            None => Shape::List(places),
        };
        Ok((shape, pieces))
    }

    /// Gives a state's variables their `next`, and returns what the state stands for after the throw.
    pub(super) fn advance(&mut self, state: usize) -> Checked<Referent> {
        let (syntax, old) =
            (self.trees.of(&self.definition.states[state].next), self.meanings[&Binding::State(state)]);
        let (next, ty) = match old {
            Referent::Group(old, _) => (self.later_group(syntax)?.0, self.ty(old)),
            _ => (self.value(syntax)?, self.one_value(old, syntax).map(|old| self.ty(old))?),
        };
        let next = self.storable(next, syntax)?;
        match (ty, self.ty(next)) {
            (ours, theirs) if !ours.goes_with(theirs) => return Err(self.mismatch(syntax, ours, theirs)),
            (Type::Name(ours), Type::Name(theirs)) => self.domains[ours].parts.push(theirs),
            (_, Type::Nothing) => {}
            (Type::Nothing, theirs) | (Type::Condition, theirs @ (Type::Whole | Type::Fraction)) => {
                self.layout.forms[state].ty = Some(theirs);
            }
            _ => {}
        }
        let (node, new) = (self.node(next), self.found(self.lowered(next), ty));
        self.lowering.builder.bytes = syntax.bytes.clone();
        match self.states[&state].shape.clone() {
            Shape::Bag(kinds) => {
                for (kind, variable) in kinds {
                    let kind = self.lowering.builder.constant(kind);
                    self.variables[variable].next = self.lowering.count(node, Relation::Equal, kind);
                }
                self.loose.insert(new, self.origin(state));
            }
            Shape::List(places) => self.fill(state, next, None, &places),
            Shape::Prefix(length, places) => self.fill(state, next, Some(length), &places),
            shape => {
                shape.places().into_iter().for_each(|variable| self.variables[variable].next = node);
                return Ok(Referent::Value(new));
            }
        }
        Ok(Referent::Group(new, Makeup::Other))
    }

    /// Puts the members of `group` in the places of a list, which has a variable for its `length` if that varies.
    fn fill(&mut self, state: usize, group: TermId, length: Option<usize>, places: &[Shape]) {
        self.needs_order(group);
        let (group, room) = (self.node(group), places.len());
        let (sizes, form) = (self.lowering.sizes(group), &mut self.layout.forms[state]);
        if length.is_none() && sizes.only() != Some(room as i64) {
            form.room = Some(
                usize::try_from(sizes.high).ok().filter(|&most| most < MAX_VARIABLES).unwrap_or(0).max(room),
            );
        } else if sizes.high > room as i64 {
            form.room = Some(room.max(Problem::GUESSED_PLACES));
        }
        let size = self.lowering.size(group);
        if let Some(length) = length {
            let fits = self.lowering.builder.test(size, Relation::AtMost, room as i64);
            let checked = self.lowering.builder.binary(Binary::Require(Problem::ListTooLong), size, fits);
            self.variables[length].next = if sizes.high > room as i64 { checked } else { size };
        }
        for (at, variable) in (1..).zip(places.iter().flat_map(Shape::places)) {
            let place = self.lowering.builder.constant(at);
            let (member, present) =
                (self.lowering.member(group, place), self.lowering.builder.test(size, Relation::AtLeast, at));
            self.variables[variable].next =
                if length.is_some() { self.lowering.builder.guarded(present, member, 0) } else { member };
        }
    }

    /// The bags that may come to hold a kind that they have no count for, each with all that it may hold.
    pub(super) fn outgrown(&mut self, new: &[Referent]) -> Vec<(usize, Option<Vec<i64>>)> {
        let mut bags = Vec::new();
        for (state, &new) in new.iter().enumerate() {
            if let (Referent::Group(new, _), Shape::Bag(kinds)) = (new, self.states[&state].shape.clone()) {
                let held = self.reach(new).values(MAX_VARIABLES);
                let is_known = |value: &i64| kinds.iter().any(|(kind, _)| kind == value);
                if !held.as_ref().is_some_and(|held| held.iter().all(is_known)) {
                    bags.push((state, held.filter(|held| held.len() <= MAX_VARIABLES / 2)));
                }
            }
        }
        bags
    }

    pub(super) fn grow(&mut self, state: usize, held: Option<Vec<i64>>) {
        let (origin, form) = (self.origin(state), &mut self.layout.forms[state]);
        form.growths += 1;
        match held.filter(|_| form.growths <= MOST_GROWTHS) {
            Some(held) => form.kinds.extend(held),
            None => _ = self.layout.ordered.insert(origin),
        }
    }

    /// Makes the weights of a deck the counts of the cards that are left in it.
    pub(super) fn make_lasting(&mut self, deck: usize) -> Checked<()> {
        let dice = &self.definition.dice[deck];
        // Suits that nothing reads would only multiply the states.
        let read = self.layout.told_by.get(&deck).filter(|read| !read.contains(&None) && !read.is_empty());
        let (told, hidden): (Vec<usize>, Vec<usize>) = (0..dice.faces.attributes.len())
            .partition(|&at| read.is_none_or(|read| read.contains(&Some(at))));
        let only = if let [only] = told[..] { Some(only) } else { None };
        let (looks, mut kinds) = (shown(&dice.faces, only, &dice.bytes)?, BTreeMap::new());
        // Cards that look alike are of one kind, which the first of them stands for.
        for face in 0..looks.len() {
            let look =
                Vec::from_iter(told.iter().map(|&at| dice.faces.attributes[at].values.at(face as u32)));
            let copies = self.weights[deck]
                .get(face)
                .map_or(Ok(Some(1)), |&weight| self.lowering.builder.fixed(self.node(weight)))?;
            let bytes = dice.weights.get(face).map_or(dice.bytes.clone(), |code| code.whole());
            let copies = copies.ok_or_else(|| Mistake::new(&bytes, "error-lasting-weights"))?;
            let (_, total) = kinds.entry(look).or_insert((face, 0i64));
            *total = total.saturating_add(copies);
        }
        kinds.retain(|_, &mut (_, copies)| copies > 0);
        self.make_room(kinds.len(), &dice.bytes)?;
        let (mut weights, mut counts) = (vec![self.constant(0, Type::Whole); looks.len()], Vec::new());
        for (face, copies) in kinds.into_values() {
            let look = looks[face];
            let (variable, node) =
                self.variable(format!("{}.{look}", dice.name), copies, Reach::between(0, copies));
            weights[face] = self.found_whole(node, Type::Whole);
            counts.push((look, variable));
        }
        self.weights[deck] = weights;
        self.decks.push(LastingDeck {
            section: deck,
            aspect: only.map_or(Aspect::Whole, Aspect::Attribute),
            counts,
            hidden,
        });
        Ok(())
    }

    /// Notes what is read of the cards of each deck that lasts, and hides the rest.
    pub(super) fn tell_decks(&mut self) {
        let sections = &self.definition.dice;
        for LastingDeck { section: deck, hidden, .. } in
            self.decks.iter().filter(|deck| sections[deck.section].faces.attributes.len() > 1)
        {
            let read =
                self.attributes_read.iter().filter(|&&(section, _)| sections[section].deck == Some(*deck));
            self.layout.told_by.entry(*deck).or_default().extend(read.map(|&(_, attribute)| attribute));
            let pools = self.lowering.builder.graph.pools.iter_mut();
            pools.filter(|pool| pool.deck == Some(*deck)).for_each(|pool| pool.hidden.clone_from(hidden));
        }
    }

    /// Takes the cards of a throw out of a deck, unless it is `renewed`.
    pub(super) fn deal(
        &mut self,
        &LastingDeck { section: deck, aspect, ref counts, .. }: &LastingDeck,
        discards: Vec<Id>,
        renewed: Id,
    ) {
        let (sections, builder) = (&self.definition.dice, &mut self.lowering.builder);
        let hands = (deck..sections.len()).filter(|&hand| sections[hand].deck == Some(deck));
        let hands: Vec<Id> =
            hands.map(|hand| builder.add(Node::Dice(hand, aspect))).chain(discards).collect();
        for &(look, at) in counts {
            let (look, variable) = (builder.constant(look), &mut self.variables[at]);
            let left = hands.iter().fold(builder.add(Node::State(at)), |left, &hand| {
                let drawn = builder.add(Node::Count(hand, Relation::Equal, look));
                builder.binary(Binary::Subtract, left, drawn)
            });
            let full = builder.constant(variable.start);
            variable.next = builder.add(Node::If(renewed, full, left));
        }
    }
}
