//! Warnings about dice that are not what they seem: fresh ones taken for the same, and totals for groups.

use super::check::{Checked, Checker};
use super::syntax::{Form, Notation, Syntax};
use super::types::{Meaning, Type};
use super::warnings::MOST_WARNINGS;
use crate::game::code::Code;
use crate::model::mistake::{Mistake, brief};
use crate::model::{Binary, Id, Modifier, Node, Reads, Unary};

/// How many dice these are, if they are several that could each be written by itself.
fn several(dice: &Notation) -> Option<usize> {
    let is_die_by_die = |(modifier, _): &(Modifier, _)| {
        matches!(modifier, Modifier::Rethrow(..) | Modifier::RaiseTo | Modifier::LowerTo)
    };
    let Form::Number(count @ 2..) = dice.count.as_ref()?.form else { return None };
    (dice.successes.is_none() && dice.modifiers.iter().all(is_die_by_die)).then_some(count as usize)
}

impl Checker<'_> {
    /// The condition of an `if` or a rule. Its notation joins [`tested`](Self::tested).
    #[inline(never)]
    pub(super) fn test(&mut self, syntax: &Syntax) -> Checked<Id> {
        let known = self.nodes.graph.pools.len();
        let id = self.expect(syntax, Type::Condition)?;
        let fresh = &self.nodes.graph.pools[known..];
        let is_tested = |name: &str| self.tested.iter().any(|tested| tested.eq_ignore_ascii_case(name));
        if self.warnings.len() < MOST_WARNINGS
            && let Some(pool) = fresh.iter().find(|pool| is_tested(&pool.name))
        {
            let dice = brief(&pool.name);
            let message =
                format!("this `{dice}` is thrown afresh, and is not the one that was tested before");
            let help = format!(
                "to test one throw twice, write `{dice} --of 'if(payout == 1, ...)'`, or put roll = \"{dice}\" \
                 under [let] in a game file"
            );
            self.warnings.push(Mistake::new(&self.nodes.spans[pool.node], message).help(help));
        }
        self.tested.extend(fresh.iter().map(|pool| pool.name.clone()));
        Ok(id)
    }

    /// Warns of a question that reads only dice of its own. The game's are the first `own` pools.
    pub(super) fn warn_of_fresh_dice(&mut self, code: &Code, id: Id, own: usize) {
        let graph = &self.nodes.graph;
        let pool = |id: Id| if let Node::Dice(pool, _) = graph.nodes[id] { Some(pool) } else { None };
        let first = graph.needed_by([id]).into_iter().filter_map(pool).min();
        if let Some(first) = first.filter(|&first| own > 0 && first >= own) {
            let dice = &graph.pools[first].name;
            let message =
                format!("this reads none of the game's dice: its `{}` is thrown afresh", brief(dice));
            let help = format!(
                "read the game's total as `payout`; for its dice, put pool = \"{}\" under [let] in a game file, \
                 and write `{}`",
                brief(dice),
                brief(&code.text().replacen(dice.as_str(), "pool", 1))
            );
            self.warnings.push(Mistake::new(&code.whole(), message).help(help));
        }
    }

    /// Warns where a group is wanted, and several dice have become one number.
    #[inline(never)]
    pub(super) fn warn_of_totals(&mut self, meaning: Meaning, syntax: &Syntax) {
        if let Form::List(items) = &syntax.form {
            return self.warn_of_listed_totals(items);
        }
        let (Meaning::Value(value), graph) = (meaning, &self.nodes.graph) else { return };
        let help = match graph.nodes[value.id] {
            Node::Unary(Unary::Limit(_), _) => {
                "write the function around the dice themselves, as in `max(3d6)`, or name them under [let] in \
                 a game file"
            }
            Node::Binary(Binary::Add, a, b) if graph.reads[a].min(graph.reads[b]) == Reads::Dice => {
                "list the dice one by one, as in `[d6, d6, d8]`"
            }
            _ => return,
        };
        self.warnings
            .push(Mistake::new(&syntax.span, "this is one total, and not a group of dice").help(help));
    }

    fn warn_of_listed_totals(&mut self, items: &[Syntax]) {
        let written: Vec<_> = items
            .iter()
            .filter_map(
                |item| if let Form::Dice(dice) = &item.form { Some((dice, &item.span)) } else { None },
            )
            .collect();
        // `[3d6, 3d6]` means totals, since one pool would have been written `6d6`.
        if written.len() > 1 && written.iter().all(|(dice, _)| dice.text == written[0].0.text) {
            return;
        }
        if let Some((text, count, span)) =
            written.iter().find_map(|(dice, span)| Some((dice.text, several(dice)?, *span)))
        {
            let die = text.find(['d', 'D']).map_or(text, |at| &text[at..]);
            let (text, apart) = (brief(text), brief(&vec![brief(die); count].join(", ")));
            let message = format!("in a list, `{text}` is one total, and not {count} dice");
            let help = format!("write `{apart}` for the dice, or `sum({text})` if the total is meant");
            self.warnings.push(Mistake::new(span, message).help(help));
        }
    }
}
