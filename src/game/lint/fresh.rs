//! Lints of fresh dice that are taken for the same ones.

use std::collections::HashSet;

use super::linter::{Linter, MOST_WARNINGS};
use crate::game::check::Typed;
use crate::game::mistake::Mistake;
use crate::game::parse::{Construct, Syntax};
use crate::game::resolve::Function;
use crate::model::{Extent, Id, Node};

/// Every piece of notation in `syntax`.
fn notation<'a>(syntax: &'a Syntax, found: &mut Vec<(&'a str, &'a Extent)>) {
    syntax.form.children().into_iter().for_each(|child| notation(child, found));
    if let Construct::Dice(dice) = &syntax.form {
        found.push((dice.text, &syntax.bytes));
    }
}

impl Linter<'_> {
    /// Warns of notation in a condition, if an earlier rule or an `if` around it has tested the like.
    pub(super) fn repeated_tests(&mut self) {
        let (definition, trees, tested) = (self.definition, self.trees, &mut HashSet::new());
        definition.other_codes().for_each(|code| self.search(trees.of(code), tested));
        for rule in &definition.rules {
            if let Some(when) = &rule.when {
                self.test(trees.of(when), tested);
            }
            self.search(trees.of(&rule.pay), tested);
        }
        definition.default.iter().for_each(|code| self.search(trees.of(code), tested));
    }

    fn search(&mut self, syntax: &Syntax, tested: &mut HashSet<String>) {
        let (mut children, mut added) = (syntax.form.children(), Vec::new());
        if self.resolution.function(syntax) == Some(Function::If) {
            added = self.test(children.remove(0), tested);
        }
        children.into_iter().for_each(|child| self.search(child, tested));
        added.iter().for_each(|dice| _ = tested.remove(dice));
    }

    /// Returns the notation that `condition` is the first to test.
    fn test(&mut self, condition: &Syntax, tested: &mut HashSet<String>) -> Vec<String> {
        self.search(condition, tested);
        let mut fresh = Vec::new();
        notation(condition, &mut fresh);
        if self.warnings.len() < MOST_WARNINGS
            && let Some((dice, bytes)) =
                fresh.iter().find(|(dice, _)| tested.contains(&dice.to_ascii_lowercase()))
        {
            self.warnings.push(Mistake::new(bytes, "warning-tested-afresh").quoting("dice", dice));
        }
        fresh
            .iter()
            .map(|(dice, _)| dice.to_ascii_lowercase())
            .filter(|dice| tested.insert(dice.clone()))
            .collect()
    }

    /// Warns of a question that reads only dice of its own.
    pub(super) fn fresh_questions(&mut self) {
        let (definition, Typed { graph, places, outcome, .. }) = (self.definition, self.typed);
        let Some(first) = definition.of.as_ref().or(definition.given.as_ref()) else { return };
        let own = graph.pools.partition_point(|pool| places[pool.node].start < first.whole().start);
        let questions = [
            definition.of.as_ref().zip(Some(outcome.paid.payout.total)),
            definition.given.as_ref().zip(outcome.given),
        ];
        for (code, id) in questions.into_iter().flatten() {
            // Dice that read others are a further step of the game.
            let pool = |id: Id| {
                if let Node::Dice(pool, _) = graph.nodes[id] {
                    Some(if graph.is_dependent(&graph.pools[pool]) { 0 } else { pool })
                } else {
                    None
                }
            };
            let first = graph.needed_by([id]).into_iter().filter_map(pool).min();
            if let Some(first) = first.filter(|&first| own > 0 && first >= own && outcome.rounds.is_none()) {
                let dice = graph.pools[first].name.as_str();
                let warning = Mistake::new(&code.whole(), "warning-asked-afresh").quoting("dice", dice);
                self.warnings.push(warning.quoting("question", &code.text().replacen(dice, "pool", 1)));
            }
        }
    }
}
