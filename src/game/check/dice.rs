//! Checks sections of dice, notation and chances.

use super::checker::{Checker, Makeup, Reference, Referent};
use super::parts::shown;
use crate::game::definition::Code;
use crate::game::mistake::{Checked, Mistake};
use crate::game::parse::{Anchor, Construct, DiceNotation, Identifier, Tree};
use crate::game::resolve::Binding;
use crate::game::term::{DieKind, Operation, Piece, Rank, Roll, TermId, Type};
use crate::model::{Aggregate, MAX_MEMBERS, Modifier, Problem, Relation, Rethrow, Step, Used};
use crate::number::Decimal;

impl<'a> Checker<'a> {
    /// Works out the weights of a section, which for a deck are the cards that it holds.
    pub(super) fn weigh(&mut self, section: usize) -> Checked<()> {
        let dice = &self.definition.dice[section];
        let mut weights = dice.deck.map_or(Vec::new(), |deck| self.weights[deck].clone());
        for code in &dice.weights {
            weights.push(self.weight(code, dice.deck.is_some())?);
        }
        if let Some(attribute) = dice.weighted_by {
            self.attributes_read.insert((section, Some(attribute)));
            let values = shown(&dice.faces, Some(attribute), &dice.bytes)?;
            if values.iter().any(|value| value.is_negative()) {
                return Err(Mistake::new(&dice.bytes, "error-negative-weight"));
            }
            weights = values.into_iter().map(|value| self.constant(value, Type::Whole)).collect();
        }
        self.weights[section] = weights;
        let attribute = dice.faces.is_plain().then_some(0);
        let reference = Reference { section, index: None, attribute, is_left: true };
        self.meanings.insert(Binding::Left(section), Referent::Dice(reference));
        self.meanings
            .insert(Binding::Dice(section), Referent::Dice(Reference { is_left: false, ..reference }));
        Ok(())
    }

    fn weight(&mut self, code: &Code, is_of_deck: bool) -> Checked<TermId> {
        let syntax = self.trees.of(code);
        let mut weight = self.number(syntax)?;
        if is_of_deck {
            weight = self
                .whole(weight, syntax)
                .map_err(|_| Mistake::new(&syntax.bytes, "error-decimal-copies"))?;
        }
        match self.known(weight).filter(|weight| weight.numerator < 0) {
            Some(_) if !self.may_be_guarded(syntax) => {
                Err(Mistake::new(&syntax.bytes, "error-negative-weight"))
            }
            Some(_) => self.add(Operation::Fault(Problem::Weights), Type::Whole, syntax),
            None => Ok(weight),
        }
    }

    pub(super) fn declare_dice(&mut self, section: usize) -> Checked<()> {
        let count =
            self.dice_count(self.definition.dice[section].count.as_ref().map(|count| self.trees.of(count)))?;
        let weights = self.weights[section].clone();
        self.term(Operation::Declare { section, count, weights }, Type::Whole, None).map(drop)
    }

    /// A whole number that is 1 unless it is written.
    fn setting(&mut self, syntax: Option<Tree<'a>>) -> Checked<TermId> {
        match syntax {
            Some(syntax) => self.whole_number(syntax),
            None => Ok(self.constant(1, Type::Whole)),
        }
    }

    fn dice_count(&mut self, syntax: Option<Tree<'a>>) -> Checked<TermId> {
        let count = self.setting(syntax)?;
        let problem = self.known(count).and_then(|count| Used::default().room_for(count.numerator).err());
        match syntax.zip(problem) {
            Some((syntax, problem)) if self.may_be_guarded(syntax) => {
                self.add(Operation::Fault(problem), Type::Whole, syntax)
            }
            Some((syntax, problem)) => Err(Mistake::of(&syntax.bytes, problem.diagnostic())),
            None => Ok(count),
        }
    }

    fn rank(&self, position: Anchor) -> Rank {
        Rank { is_asked: self.is_asked, position, path: self.path.clone() }
    }

    /// `chance(p)`, or with a count `binomial(n, p)`.
    #[inline(never)]
    pub(super) fn chance(
        &mut self,
        name: &Identifier,
        count: Option<Tree<'a>>,
        chance: Tree<'a>,
        syntax: Tree<'a>,
    ) -> Checked<TermId> {
        let ty = if count.is_some() { Type::Whole } else { Type::Condition };
        let (count, die) = (self.dice_count(count)?, DieKind::Chance(self.number(chance)?));
        let (rank, steps, targets) = (self.rank(name.position), Vec::new(), Vec::new());
        let roll = Roll { written: None, name: name.text.to_owned(), rank, count, die, steps, targets };
        let pool = self.add(Operation::Roll(roll.into()), Type::Whole, syntax)?;
        self.add(Operation::Aggregate(Aggregate::Sum, pool), ty, syntax)
    }

    /// A group, or with `cs` a number.
    #[inline(never)]
    pub(super) fn notation(&mut self, dice: &'a DiceNotation<'a>, syntax: Tree<'a>) -> Checked<Referent> {
        let last_rethrow = dice.modifiers.iter().rposition(|(modifier, _)| modifier.rethrow().is_some());
        let (thrown, read) = dice.modifiers.split_at(last_rethrow.map_or(0, |last| last + 1));
        let count = self.dice_count(dice.count.as_ref())?;
        let (die, ty, varying) = self.die(dice)?;
        let mut roll = Box::new(Roll {
            written: Some(dice),
            name: dice.text.to_owned(),
            rank: self.rank(dice.position),
            count,
            die,
            steps: Vec::new(),
            targets: Vec::new(),
        });
        for (modifier, number) in thrown {
            let step = self.step(&mut roll, ty, *modifier, number.as_ref(), syntax)?;
            roll.steps.push(step);
        }
        let mut group = self.add(Operation::Roll(roll), ty, syntax)?;
        if let Some(faces) = varying {
            group = self.varying_faces(group, faces, syntax)?;
        }
        for (modifier, number) in read {
            let (ty, number) =
                (self.numeric(group, syntax)?, self.modifier_number(*modifier, number.as_ref())?);
            group = self.add(Operation::Modified(group, *modifier, number), ty, syntax)?;
        }
        Ok(match &dice.successes {
            Some((_, list)) if matches!(list.form, Construct::List(_) | Construct::Comprehension(_)) => {
                Referent::Value(self.count_among((group, syntax), list, syntax)?)
            }
            Some((test, target)) => Referent::Value(self.count((group, syntax), *test, target, syntax)?),
            None if ty.is_number() || self.lowering.sizes(self.node(group)).only() == Some(1) => {
                Referent::Group(group, Makeup::DiceNotation)
            }
            None => Referent::Group(group, Makeup::Other),
        })
    }

    /// With the type of its faces. If those are not constants, the die is numbered, and they come in a list.
    #[inline(never)]
    fn die(&mut self, dice: &'a DiceNotation<'a>) -> Checked<(DieKind, Type, Option<TermId>)> {
        let Some((first, _)) = dice.faces.first() else {
            return Ok((
                DieKind::Plain { lowest: dice.lowest, sides: self.whole_number(&dice.sides)? },
                Type::Whole,
                None,
            ));
        };
        let (mut faces, mut weights) = (Vec::new(), Vec::new());
        for (face, weight) in &dice.faces {
            let meaning = self.meaning(face)?;
            let values = match meaning {
                Referent::Group(..) | Referent::Table(_) if self.is_several(meaning) => {
                    self.grouped(meaning, face).and_then(|(group, _)| self.members(group, face))?
                }
                _ => vec![self.one_value(meaning, face)?],
            };
            faces.extend(values.into_iter().map(|value| (value, face)));
            let weight = match weight {
                Some(weight) => self.number(weight)?,
                None => self.constant(1, Type::Whole),
            };
            weights.resize(faces.len(), weight);
            if faces.len() > MAX_MEMBERS {
                return Err(Mistake::too_many_members(&face.bytes));
            }
        }
        let ty = match self.common_type(&faces)? {
            Type::Nothing => return Err(Mistake::new(&first.bytes, "error-die-without-faces")),
            ty if ty.is_number() => ty.arithmetic(ty),
            ty => ty,
        };
        if let Some(known) = faces.iter().map(|&(face, _)| self.known(face)).collect::<Option<Vec<_>>>() {
            return Ok((
                DieKind::Listed(known.into_iter().zip(weights).collect(), matches!(ty, Type::Name(_))),
                ty,
                None,
            ));
        }
        if dice.modifiers.iter().any(|(modifier, _)| modifier.rethrow().is_some()) {
            return Err(Mistake::new(&dice.sides.bytes, "error-constants-expected"));
        }
        let list =
            self.add(Operation::List(faces.iter().map(|&(face, _)| face).collect()), ty, &dice.sides)?;
        Ok((DieKind::Listed((1..).map(Decimal::from).zip(weights).collect(), false), ty, Some(list)))
    }

    /// The members of `faces` that some dice point to.
    #[inline(never)]
    fn varying_faces(&mut self, dice: TermId, faces: TermId, syntax: Tree<'a>) -> Checked<TermId> {
        let mut pieces = Vec::new();
        for (place, present) in self.lowering.one_by_one(self.node(dice)) {
            let (place, times) =
                (self.found_whole(place, Type::Whole), self.found_whole(present, Type::Condition));
            pieces.push(Piece::Copies {
                value: self.add(Operation::Index(faces, place), self.ty(faces), syntax)?,
                times,
            });
        }
        self.add(Operation::Gather(pieces), self.ty(faces), syntax)
    }

    fn modifier_number(&mut self, modifier: Modifier, number: Option<Tree<'a>>) -> Checked<TermId> {
        match (modifier, number) {
            (Modifier::RaiseTo | Modifier::LowerTo, Some(bound)) => self.number(bound),
            _ => self.setting(number),
        }
    }

    /// A modifier of dice whose faces have the type `ty`.
    #[inline(never)]
    fn step(
        &mut self,
        roll: &mut Roll,
        ty: Type,
        modifier: Modifier,
        number: Option<Tree<'a>>,
        syntax: Tree<'a>,
    ) -> Checked<Step<TermId>> {
        let face = (self.constant(0, ty), syntax);
        let Modifier::Rethrow(how, test) = modifier else {
            self.numeric(face.0, syntax)?;
            return Ok(Step { modifier, number: self.modifier_number(modifier, number)? });
        };
        if test != Relation::Equal || number.is_none() || how == Rethrow::Compound {
            self.numeric(face.0, syntax)?;
        }
        let number = match (number, &roll.die) {
            (Some(list), _) if matches!(list.form, Construct::List(_) | Construct::Comprehension(_)) => {
                let (group, _) = self.group(list)?;
                self.comparable(face, &[(group, list)])?;
                let targets = self
                    .members(group, list)?
                    .into_iter()
                    .map(|target| self.known(target))
                    .collect::<Option<_>>();
                roll.targets
                    .push(targets.ok_or_else(|| Mistake::new(&list.bytes, "error-constants-expected"))?);
                let number = self.constant(roll.targets.len() as i64 - 1, Type::Whole);
                return Ok(Step { modifier: Modifier::RethrowAmong(how), number });
            }
            (Some(target), _) => {
                let number = self.value(target)?;
                self.comparable(face, &[(number, target)])?;
                number
            }
            (None, &DieKind::Plain { lowest: 1, sides }) => sides,
            (None, DieKind::Listed(faces, _)) => {
                self.decimal(faces.iter().map(|&(face, _)| face).max().unwrap_or(0.into()), ty)
            }
            // The highest face of `dF`.
            (None, DieKind::Plain { .. } | DieKind::Chance(_)) => self.constant(1, Type::Whole),
        };
        Ok(Step { modifier, number })
    }
}
