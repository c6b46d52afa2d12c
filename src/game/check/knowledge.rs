//! What the player knows at a choice, and whether an expression reads anything more.

use std::collections::HashSet;

use super::checker::{Checker, Referent};
use crate::game::definition::Code;
use crate::game::mistake::{Checked, Mistake};
use crate::game::parse::{Construct, Syntax, Tree};
use crate::game::resolve::Binding;
use crate::model::{Id, Reads};

/// Names, each whole or in one attribute.
#[derive(Default)]
pub(super) struct Knowledge<'a>(HashSet<(Binding, Option<&'a str>)>);

impl Knowledge<'_> {
    pub(super) fn add(&mut self, binding: Binding) {
        self.0.insert((binding, None));
    }
}

impl<'a> Checker<'a> {
    /// For `d` and `d.colour`.
    fn subject(&self, syntax: &Syntax<'a>) -> Option<(Binding, Option<&'a str>)> {
        let (word, attribute) = match &syntax.form {
            Construct::Attribute(word, attribute) => (&**word, Some(attribute.text)),
            _ => (syntax, None),
        };
        matches!(word.form, Construct::Word(_)).then(|| Some((self.resolution.binding(word)?, attribute)))?
    }

    pub(super) fn learn(&self, knowledge: &mut Knowledge<'a>, seen: impl Iterator<Item = &'a Code>) {
        knowledge.0.extend(seen.filter_map(|code| self.subject(self.trees.of(code))));
    }

    /// What was seen of `dice` says nothing of them once they are thrown again.
    pub(super) fn forget(&self, knowledge: &mut Knowledge<'a>, dice: Id) {
        let graph = &self.lowering.builder.graph;
        let pool = graph.pool_of(dice);
        let reads = |term| graph.pools_read([self.node(term)]).contains(&pool);
        knowledge.0.retain(|(binding, _)| match self.meanings.get(binding) {
            Some(&(Referent::Value(term) | Referent::Group(term, _))) => !reads(term),
            Some(Referent::Table(row)) => !reads(row.place),
            Some(Referent::Dice(dice)) => dice.section != pool && !dice.index.is_some_and(reads),
            None => true,
        });
    }

    /// A piece of `syntax` that reads what the player does not know, itself or through names.
    pub(super) fn hidden_in(&self, knowledge: &Knowledge<'a>, syntax: Tree<'a>) -> Option<Tree<'a>> {
        let (mut waiting, mut followed) = (vec![(syntax, None)], HashSet::new());
        while let Some((piece, through)) = waiting.pop() {
            let (blamed, binding) = (through.unwrap_or(piece), self.resolution.binding(piece));
            let code = match binding {
                _ if self.subject(piece).is_some_and(|subject| knowledge.0.contains(&subject)) => continue,
                _ if self.resolution.throws(piece) => return Some(blamed),
                Some(Binding::Let(index)) => Some(&self.definition.lets[index].1),
                Some(Binding::Function(index)) => Some(&self.definition.functions[index].body),
                Some(Binding::Left(deck)) => {
                    let reads = |&weight: &usize| self.lowering.builder.graph.reads[self.node(weight)];
                    if self.weights[deck].iter().any(|weight| reads(weight) == Reads::Dice) {
                        return Some(blamed);
                    }
                    None
                }
                Some(
                    Binding::Dice(_)
                    | Binding::Choice(_)
                    | Binding::Time(..)
                    | Binding::Payout
                    | Binding::Throws,
                ) => return Some(blamed),
                Some(
                    Binding::Stake
                    | Binding::Parameter(_)
                    | Binding::Table(_)
                    | Binding::State(_)
                    | Binding::Local(_),
                )
                | None => None,
            };
            let body =
                code.filter(|code| followed.insert(code.whole().start)).map(|code| self.trees.of(code));
            waiting.extend(body.map(|body| (body, Some(blamed))));
            waiting.extend(piece.form.children().into_iter().map(|child| (child, through)));
        }
        None
    }

    pub(super) fn refuse_peeking(
        &self,
        knowledge: &Knowledge<'a>,
        rule: Tree<'a>,
        choice: &str,
    ) -> Checked<()> {
        let Some(piece) = self.hidden_in(knowledge, rule) else { return Ok(()) };
        let mistake = match (&piece.form, self.resolution.throws(piece)) {
            (Construct::Word(name) | Construct::Call(name, _), false) => {
                Mistake::new(&piece.bytes, "error-hidden-from-player").quoting("hidden", name.text)
            }
            _ => Mistake::new(&piece.bytes, "error-rule-throws"),
        };
        Err(mistake.quoting("name", choice))
    }
}
