//! Turns `[[dice]]` sections and dice notation into pools.

use super::check::{Checked, Checker};
use super::syntax::{Form, Notation, Syntax};
use super::types::{Group, Meaning, Reference, Type};
use crate::game::definition::DiceText;
use crate::model::mistake::{Mistake, Span, brief};
use crate::model::{Id, MAX_DICE, Modifier, Node, Pool, Problem, Reads, Rethrow, Step, View};

const BEFORE_THE_THROW: &str = "what is thrown may depend on parameters and state, and not on other dice; \
    keep the first roll in a [[state]], as the pool of two steps in docs/notation.md does";

fn too_many_pools(span: &Span) -> Mistake {
    Mistake::new(span, "these dice pass the limit").help(Problem::DiceCount.wording().1)
}

impl Checker<'_> {
    pub(super) fn declare_dice(&mut self, section: &DiceText) -> Checked<()> {
        let (index, span) = (self.nodes.graph.pools.len(), &section.span);
        if index == MAX_DICE {
            return Err(too_many_pools(span));
        }
        let count = match &section.count {
            Some(count) => self.dice_count(&self.parse(count)?)?,
            None => self.nodes.constant(1, span),
        };
        let weights = match section.deck.filter(|&deck| deck != index) {
            Some(deck) => self.nodes.graph.pools[deck].weights.clone(),
            None => self.weights(section)?,
        };
        let pool = Pool {
            name: section.name.clone(),
            count,
            lowest: 0,
            sides: self.nodes.constant(section.faces.count.into(), span),
            faces: Some(section.faces.clone()),
            weights,
            deck: section.deck,
            steps: Vec::new(),
            node: self.nodes.add(Node::Dice(index, View::Attribute(0)), span),
        };
        self.nodes.graph.pools.push(pool);
        let reference =
            Reference { section: index, die: None, attribute: section.faces.is_plain().then_some(0) };
        self.meanings.insert(section.name.clone(), Meaning::Dice(reference));
        Ok(())
    }

    /// Whole numbers in the proportions of the section's weights.
    fn weights(&mut self, section: &DiceText) -> Checked<Vec<Id>> {
        let mut weights = Vec::new();
        for code in &section.weights {
            let weight = self.parse(code)?;
            let value = self.number(&weight)?;
            self.check_reads(value.id, Reads::State, &weight.span, BEFORE_THE_THROW)?;
            if section.deck.is_some() && value.ty.places() > 0 {
                return Err(Mistake::new(&weight.span, "the weights of a deck are numbers of copies")
                    .help("use whole numbers"));
            }
            if self.nodes.fixed(value.id)?.is_some_and(i64::is_negative) {
                return Err(
                    Mistake::new(&weight.span, "a weight cannot be negative").help("0 leaves the face out")
                );
            }
            weights.push((value, weight.span));
        }
        let places = weights.iter().map(|(value, _)| value.ty.places()).max().unwrap_or(0);
        Ok(weights.iter().map(|(value, span)| self.rescale(*value, places, span)).collect())
    }

    /// Refuses a node that reads more than is `allowed`, and says `why`.
    pub(super) fn check_reads(&self, id: Id, allowed: Reads, span: &Span, why: &str) -> Checked<()> {
        match self.nodes.graph.reads[id] {
            reads if reads <= allowed => Ok(()),
            Reads::Dice => Err(Mistake::new(span, "this cannot read the dice").help(why)),
            _ => Err(Mistake::new(span, "this cannot read the state").help(why)),
        }
    }

    /// A whole number that is known before the throw.
    fn setting(&mut self, syntax: &Syntax) -> Checked<Id> {
        let id = self.expect(syntax, Type::Whole)?;
        self.check_reads(id, Reads::State, &syntax.span, BEFORE_THE_THROW).map(|()| id)
    }

    fn dice_count(&mut self, syntax: &Syntax) -> Checked<Id> {
        let id = self.setting(syntax)?;
        if self.nodes.fixed(id)?.is_some_and(|count| !(0..=MAX_DICE as i64).contains(&count)) {
            let (what, help) = Problem::DiceCount.wording();
            return Err(Mistake::new(&syntax.span, what).help(help));
        }
        Ok(id)
    }

    /// Notation: a group, or with `cs` a number.
    #[inline(never)]
    pub(super) fn dice(&mut self, dice: &Notation, span: &Span) -> Checked<Meaning> {
        self.check_not_index(dice, span)?;
        let is_rethrow = |(modifier, _): &(Modifier, _)| matches!(modifier, Modifier::Rethrow(..));
        let (thrown, read) =
            dice.modifiers.split_at(dice.modifiers.iter().rposition(is_rethrow).map_or(0, |last| last + 1));
        let pool = self.pool(dice, thrown, span)?;
        let pool = &self.nodes.graph.pools[pool];
        let keeps_size =
            |step: &Step<Id>| matches!(step.modifier, Modifier::Rethrow(how, _) if how != Rethrow::Explode);
        let is_written = dice.count.as_ref().is_none_or(|count| count.height == 0);
        let size =
            self.nodes.graph.constant(pool.count).filter(|_| is_written && pool.steps.iter().all(keeps_size));
        let mut group =
            Group { id: pool.node, ty: Type::Whole, size: size.map(|size| size as usize), is_notation: true };
        for (modifier, number) in read {
            let number = match number {
                Some(number) => self.expect(number, Type::Whole)?,
                None => self.nodes.constant(1, span),
            };
            group = self.modified(group, *modifier, number, span);
        }
        self.warn_of_kept_explosions(dice, span);
        let Some((comparison, target)) = &dice.successes else {
            return Ok(Meaning::Group(group));
        };
        let target = self.expect(target, Type::Whole)?;
        Ok(Meaning::Value(self.add(Node::Count(group.id, *comparison, target), Type::Whole, span)))
    }

    fn pool(
        &mut self,
        dice: &Notation,
        modifiers: &[(Modifier, Option<Syntax>)],
        span: &Span,
    ) -> Checked<usize> {
        let count = match &dice.count {
            Some(count) => self.dice_count(count)?,
            None => self.nodes.constant(1, span),
        };
        let sides = self.setting(&dice.sides)?;
        let mut steps = Vec::new();
        for (modifier, number) in modifiers {
            let number = match (number, modifier) {
                (Some(number), _) => self.setting(number)?,
                (None, Modifier::Rethrow(..)) if dice.lowest == 1 => sides,
                // One die, or the highest face of `dF`.
                (None, _) => self.nodes.constant(1, span),
            };
            steps.push(Step { modifier: *modifier, number });
        }
        if let Some(&known) = self.notation.get(&dice.position) {
            return Ok(known);
        }
        let index = self.nodes.graph.pools.len();
        if index == MAX_DICE {
            return Err(too_many_pools(span));
        }
        let node = self.nodes.add(Node::Dice(index, View::Attribute(0)), span);
        let (name, lowest) = (dice.text.to_owned(), dice.lowest);
        let pool =
            Pool { name, count, lowest, sides, faces: None, weights: Vec::new(), deck: None, steps, node };
        self.nodes.graph.pools.push(pool);
        self.notation.insert(dice.position, index);
        Ok(index)
    }

    pub(super) fn modified(&mut self, group: Group, modifier: Modifier, number: Id, span: &Span) -> Group {
        let size = group.size.zip(self.nodes.graph.constant(number)).and_then(|(size, number)| {
            let mut members = vec![0; size];
            Step { modifier, number }.apply(&mut members).ok().map(|()| members.len())
        });
        Group { id: self.nodes.add(Node::Modified(group.id, Step { modifier, number }), span), size, ..group }
    }

    /// Where there are several dice `d`, `d2` is more likely the second than a fresh die.
    fn check_not_index(&self, dice: &Notation, span: &Span) -> Checked<()> {
        let (name, digits) = dice.text.split_at(1);
        let is_several =
            |pool: &Pool| pool.faces.is_some() && self.nodes.graph.constant(pool.count) != Some(1);
        if dice.count.is_none()
            && digits.starts_with(|c: char| c.is_ascii_digit())
            && !digits.contains(char::is_alphabetic)
            && self.nodes.graph.pools[..self.definition.dice.len().min(self.nodes.graph.pools.len())]
                .iter()
                .any(|pool| pool.name == name && is_several(pool))
        {
            let (text, index) =
                (brief(dice.text), digits.split(|c: char| !c.is_ascii_digit()).next().unwrap_or(""));
            return Err(Mistake::new(
                span,
                format!("`{text}` may be one of the dice `{name}`, or a fresh die"),
            )
            .help(format!("did you mean `{name}[{}]`? A fresh die is written `1{text}`", brief(index))));
        }
        Ok(())
    }

    /// Refuses `15d10>=8` where it would be a sum.
    pub(super) fn check_not_crowded(&self, syntax: &Syntax, group: Group) -> Checked<()> {
        let Form::Dice(dice) = &syntax.form else {
            return Ok(());
        };
        let is_lone = |count: &Syntax| matches!(count.form, Form::Number(1));
        let is_several = !dice.count.as_ref().is_none_or(is_lone) && group.size != Some(1);
        let Some((sign, number)) = dice.crowded_by.filter(|_| is_several) else {
            return Ok(());
        };
        let (dice, number) = (brief(dice.text), brief(number));
        let counted = match sign {
            ">=" | "<=" => format!("{dice}cs{sign}{number}"),
            "==" => format!("{dice}cs={number}"),
            _ => format!("{dice}cs{sign}={number}"),
        };
        Err(Mistake::new(
            &syntax.span,
            "with no spaces, this counts dice in Roll20, and compares their total in Avrae",
        )
        .help(format!("`{counted}` counts the dice, and `{dice} {sign} {number}` compares the total")))
    }

    fn warn_of_kept_explosions(&mut self, dice: &Notation, span: &Span) {
        let mut modifiers = dice.modifiers.iter().map(|(modifier, _)| modifier);
        if modifiers.any(|modifier| matches!(modifier, Modifier::Rethrow(Rethrow::Explode, _)))
            && modifiers.any(|modifier| matches!(modifier, Modifier::KeepHighest | Modifier::KeepLowest))
            && dice.successes.is_none()
        {
            let message =
                "`!` adds each explosion as another die, so no die that is kept can pass its highest face";
            let help = format!(
                "to add explosions into their die, write `{}`",
                brief(&dice.text.replacen('!', "!!", 1))
            );
            self.warnings.push(Mistake::new(span, message).help(help));
        }
    }

    /// Puts the pools of notation in the order in which they are written.
    pub(super) fn order_pools(&mut self) {
        let graph = &mut self.nodes.graph;
        let order: Vec<usize> =
            (0..self.definition.dice.len()).chain(self.notation.values().copied()).collect();
        let mut place = vec![0; order.len()];
        order.iter().enumerate().for_each(|(new, &old)| place[old] = new);
        graph.pools = order.iter().map(|&old| graph.pools[old].clone()).collect();
        for node in &mut graph.nodes {
            if let Node::Dice(pool, _) = node {
                *pool = place[*pool];
            }
        }
    }
}
