//! Finds the same dice written twice, where they could be one throw or two.

use std::collections::{BTreeMap, HashMap};

use super::linter::{Joint, Linter, alike, holds, in_order, is_same, notation, spelling};
use super::named::section_notation;
use crate::game::definition::{Code, Definition};
use crate::game::mistake::Checked;
use crate::game::parse::{Construct, Operator, Tree};
use crate::game::resolve::{Binding, Function};
use crate::sorting::gathered;

/// What an expression is for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Purpose {
    /// A `[let]` value, a state or a payout.
    Value,
    Function,
    When,
    Other,
    Question,
    /// `of`, if it also reads `payout`.
    Sequel,
}

/// Some dice within a piece, which stand for all of that spelling there.
#[derive(Clone, Copy)]
struct Use<'a> {
    dice: Tree<'a>,
    /// The operand that has them. `None` if they are a plain total.
    part: Option<Tree<'a>>,
}

/// By the spelling of their count and sides.
type Uses<'a> = BTreeMap<String, Use<'a>>;

impl<'a> Linter<'a> {
    pub(super) fn repeated_dice(&self) -> Checked<()> {
        let purposes = self.purposes();
        let purpose = |code: &Code| purposes.get(&code.whole().start).copied().unwrap_or(Purpose::Other);
        // For each spelling, the first expression in each purpose that has it.
        let mut seen: HashMap<String, BTreeMap<Purpose, (&Code, Tree)>> = HashMap::new();
        for &code in &self.codes {
            if !self.is_judged(self.trees.of(code)) {
                for (dice, spelt) in in_order(self.trees.of(code)).filter_map(|it| Some((it, notation(it)?)))
                {
                    let earlier = seen.entry(spelling(spelt.head).collect()).or_default();
                    earlier.entry(purpose(code)).or_insert((code, dice));
                }
                continue;
            }
            let uses = self.uses(self.trees.of(code)).map_err(|[first, second]| {
                let all = in_order(self.trees.of(code))
                    .filter(|it| notation(first).is_some_and(|dice| is_same(it, dice)));
                self.same_dice([first, second], &all.collect::<Vec<_>>())
            })?;
            for (spelt, Use { dice, .. }) in uses {
                let earlier = seen.entry(spelt.clone()).or_default();
                let clash = |a: &Code, b: &Code| !are_apart((a, purpose(a)), (b, purpose(b)));
                if let Some(&(other, first)) = earlier.values().find(|(other, _)| clash(other, code)) {
                    let is_party = |it: &&&Code| {
                        [other, code].iter().any(|one| std::ptr::eq(**it, *one) || clash(it, one))
                    };
                    let all =
                        self.codes.iter().filter(is_party).flat_map(|code| in_order(self.trees.of(code)));
                    let all = all.filter(|it| notation(dice).is_some_and(|dice| is_same(it, dice)));
                    return Err(self.same_dice([first, dice], &all.collect::<Vec<_>>()));
                }
                earlier.entry(purpose(code)).or_insert((code, dice));
                let is_spelt = |section: &_| section_notation(section).as_ref() == Some(&spelt);
                // A section is a named throw, as a `[let]` value is.
                if !are_apart((code, Purpose::Value), (code, purpose(code)))
                    && let Some(section) = self.definition.dice.iter().find(|it| is_spelt(it))
                    && let Some(written) = notation(dice)
                {
                    return Err(self.section_again(&section.name, (dice, written), self.trees.of(code)));
                }
            }
        }
        Ok(())
    }

    /// By where each expression starts.
    fn purposes(&self) -> HashMap<usize, Purpose> {
        let Definition { lets, states, rules, default, functions, of, .. } = self.definition;
        let values = lets.iter().map(|(_, code)| code).chain(states.iter().map(|state| &state.next));
        let values = values.chain(rules.iter().map(|rule| &rule.pay)).chain(default);
        let reads_payout = |code: &&Code| {
            self.trees.of(code).pieces().any(|piece| self.resolution.binding(piece) == Some(Binding::Payout))
        };
        let purposes: [(Purpose, Vec<&Code>); 5] = [
            (Purpose::Value, values.collect()),
            (Purpose::Function, functions.iter().map(|function| &function.body).collect()),
            (Purpose::When, rules.iter().flat_map(|rule| &rule.when).collect()),
            (Purpose::Question, self.definition.questions().collect()),
            (Purpose::Sequel, of.iter().filter(reads_payout).collect()),
        ];
        purposes
            .iter()
            .flat_map(|(purpose, codes)| codes.iter().map(|code| (code.whole().start, *purpose)))
            .collect()
    }

    /// The error is the first two dice that clash.
    fn uses(&self, syntax: Tree<'a>) -> Result<Uses<'a>, [Tree<'a>; 2]> {
        let (joint, mut found) = (self.joint(syntax), BTreeMap::<String, (usize, Use)>::new());
        let children = syntax.form.children();
        for (at, &child) in children.iter().enumerate() {
            for (spelt, inner) in self.uses(child)? {
                let theirs = Use { part: self.part(syntax, at, child, inner), ..inner };
                let &mut (first, ours) = found.entry(spelt).or_insert((at, theirs));
                let is_group = |at: usize| {
                    use Function::{Join, KeepHighest, KeepLowest, Sum, Without};
                    let function = self.resolution.function(children[at]);
                    matches!(function, None | Some(KeepHighest | KeepLowest | Join | Without | Sum))
                };
                let are_two = first == at
                    || (joint == Joint::If && first > 0)
                    || (joint == Joint::Groups && is_group(first) && is_group(at))
                    || match (ours.part, theirs.part) {
                        (Some(ours), Some(theirs)) => alike(ours.text, theirs.text),
                        (ours, theirs) => ours.or(theirs).is_none(),
                    };
                if !are_two {
                    return Err([ours.dice, theirs.dice]);
                }
            }
        }
        let whole = |at, found: Use<'a>| Use {
            part: if joint == Joint::If && at > 0 { Some(syntax) } else { found.part },
            ..found
        };
        let mut uses: Uses =
            gathered(found.into_iter().map(|(spelt, (at, found))| (spelt, whole(at, found))));
        if let Some(dice) = notation(syntax)
            && let Some(inner) =
                uses.insert(spelling(dice.head).collect(), Use { dice: syntax, part: Some(syntax) })
            && !holds(dice.head, inner.dice.text)
        {
            return Err([syntax, inner.dice]);
        }
        Ok(uses)
    }

    /// The operand of `parent` that has the dice of its `child`. Operators of one kind make one row of operands.
    fn part(&self, parent: Tree<'a>, at: usize, child: Tree<'a>, inner: Use<'a>) -> Option<Tree<'a>> {
        let is_searched =
            at == 1 && matches!(parent.form, Construct::Infix(Operator::In | Operator::NotIn, _));
        let is_plain = notation(child).is_some_and(|dice| {
            std::ptr::eq(child, inner.dice)
                && dice.successes.is_none()
                && dice.modifiers.iter().all(|(modifier, _)| modifier.is_die_by_die())
        });
        match (self.joint(parent), self.joint(child)) {
            (Joint::Sum | Joint::Comparison, _) if is_plain && !is_searched => None,
            (Joint::Sum | Joint::Comparison, Joint::Sum)
            | (Joint::And, Joint::And)
            | (Joint::Or, Joint::Or)
            | (Joint::Loop, Joint::Loop)
            | (Joint::Index, Joint::Index) => inner.part,
            (Joint::If, Joint::If) if at > 0 => inner.part,
            _ => Some(child),
        }
    }
}

/// Whether the same dice in these two expressions are plainly two throws.
fn are_apart((ours, our_purpose): (&Code, Purpose), (theirs, their_purpose): (&Code, Purpose)) -> bool {
    match (our_purpose.min(their_purpose), our_purpose.max(their_purpose)) {
        (Purpose::Question, _) | (_, Purpose::Question) => false,
        (_, Purpose::Sequel)
        | (Purpose::Function, _)
        | (_, Purpose::Function)
        | (Purpose::Value, Purpose::Value) => true,
        (Purpose::When, Purpose::When) => alike(&ours.raw, &theirs.raw),
        _ => false,
    }
}
