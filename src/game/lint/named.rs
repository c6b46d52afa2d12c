//! Spells dice that are written twice as one named throw or as two.

use std::collections::HashSet;
use std::ptr;

use super::draft::Splice;
use super::linter::{Joint, Linter, alike, holds, in_order, is_same, notation, offset, spelling};
use crate::game::definition::DiceText;
use crate::game::mistake::{Edit, Mistake};
use crate::game::parse::{Construct, DiceNotation, Operator, Tree};
use crate::game::resolve::Binding;
use crate::model::faces::FaceValues;
use crate::model::{Binary, Modifier, Relation};

/// Past this many of the same dice, nothing is offered for them.
pub(super) const MOST_REWRITTEN: usize = 200;

/// The notation that throws what a section of plain dice does.
pub(super) fn section_notation(section: &DiceText) -> Option<String> {
    let faces = &section.faces;
    let is_plain = faces.is_plain() && section.weights.is_empty() && section.deck.is_none();
    let attribute = faces.attributes.first().filter(|attribute| is_plain && attribute.names.is_empty())?;
    let count =
        section.written_count().filter(|_| attribute.values == FaceValues::range(1, faces.count, 1))?;
    Some(if count == 1 { format!("d{}", faces.count) } else { format!("{count}d{}", faces.count) })
}

/// The function that does to `group` what the modifier at `at` does, if there is one.
pub(super) fn applied(group: &str, dice: &DiceNotation, at: usize) -> Option<String> {
    let Some((modifier, number)) = dice.modifiers.get(at) else {
        let (test, target) = dice.successes.as_ref()?;
        let sign = match (test, &target.form) {
            (_, Construct::List(_) | Construct::Comprehension(_)) => "in",
            (Relation::AtLeast, _) => ">=",
            (Relation::AtMost, _) => "<=",
            _ => "==",
        };
        return Some(format!("count({group} {sign} {})", target.text));
    };
    let number = number.as_ref().map_or("1", |number| number.text);
    let less =
        if number.chars().all(char::is_alphanumeric) { number.to_owned() } else { format!("({number})") };
    Some(match modifier {
        Modifier::KeepHighest => format!("keep_highest({group}, {number})"),
        Modifier::KeepLowest => format!("keep_lowest({group}, {number})"),
        Modifier::DropLowest => format!("keep_highest({group}, size({group}) - {less})"),
        Modifier::DropHighest => format!("keep_lowest({group}, size({group}) - {less})"),
        _ => return None,
    })
}

impl<'a> Linter<'a> {
    /// `pair` clash, and `all` are the dice like them that may be that throw too.
    pub(super) fn same_dice(&self, pair: [Tree<'a>; 2], all: &[Tree<'a>]) -> Mistake {
        let head = notation(pair[1]).map_or("", |dice| dice.head);
        let mut mistake = Mistake::new(&pair[1].bytes, "error-same-dice").quoting("dice", head);
        if all.len() > MOST_REWRITTEN {
            return mistake;
        }
        // Parts that are word for word alike are a throw each.
        let root = self.outwards(pair[0]).last().unwrap_or(pair[0]);
        let has_twin = |part: &Tree| {
            root.pieces().any(|other| {
                other.text.len() == part.text.len()
                    && other.text == part.text
                    && !holds(part.text, other.text)
            })
        };
        let region = self.around(&pair).and_then(|inner| self.outwards(inner).find(has_twin));
        let near = Vec::from_iter(
            all.iter().copied().filter(|it| region.is_none_or(|part| holds(part.text, it.text))),
        );
        let tested = Vec::from_iter(near.iter().copied().filter(|dice| self.is_tested(dice)));

        // An attack's damage may be thrown afresh where its d20 is not, so it has meanings of its own.
        let is_branch = |dice: &Tree<'a>| {
            !self.is_tested(dice) && self.outwards(dice).any(|outer| self.joint(outer) == Joint::If)
        };
        let [one, two] = match pair.iter().all(is_branch) {
            true => ["means-one-throw-in-branches", "means-two-throws-in-branches"],
            false => ["means-one-throw", "means-two-throws"],
        };
        mistake = mistake.meaning(one, self.one_throw(&near).unwrap_or_default());
        if (2..near.len()).contains(&tested.len()) {
            mistake = mistake.meaning("means-one-throw-tested", self.one_throw(&tested).unwrap_or_default());
        }
        if near.len() < all.len() {
            mistake = mistake.meaning("means-one-throw-in-all", self.one_throw(all).unwrap_or_default());
        }
        mistake.meaning(two, self.two_throws(pair[1]))
    }

    /// Whether it is in a condition.
    fn is_tested(&self, dice: Tree<'a>) -> bool {
        let is_condition = |piece: Tree<'a>| match self.parent(piece) {
            Some(call) => self.joint(call) == Joint::If && ptr::eq(call.form.children()[0], piece),
            None => self
                .definition
                .rules
                .iter()
                .flat_map(|rule| &rule.when)
                .any(|when| holds(&when.raw, piece.text)),
        };
        self.outwards(dice).any(is_condition)
    }

    /// Whether `dice` stand for their sum.
    fn is_total(&self, dice: Tree<'a>) -> bool {
        let mut terms =
            self.typed.terms.iter().filter(|term| term.syntax.is_some_and(|it| ptr::eq(it, dice)));
        terms.any(|term| self.summed(term).is_some())
    }

    fn one_throw(&self, all: &[Tree<'a>]) -> Option<Vec<Edit>> {
        // In `d6 + d6 == 7 or d6 + d6 == 11`, the throw is the sum.
        let mut sums = Vec::from_iter(all.iter().map(|&dice| {
            let held = |part: Tree| all.iter().filter(|dice| holds(part.text, dice.text)).count();
            let outer = self.outwards(dice).skip(1).take_while(|outer| self.joint(outer) == Joint::Sum);
            outer.fold(dice, |best, outer| if held(outer) > held(best) { outer } else { best })
        }));
        sums.dedup_by(|a, b| ptr::eq(*a, *b));
        let are_alike = |pieces: &[Tree]| pieces.iter().all(|piece| alike(piece.text, pieces[0].text));
        let pieces = if sums.len() > 1 && are_alike(&sums) { &sums } else { all };

        let (asked, own): (Vec<Tree>, Vec<Tree>) = pieces.iter().partition(|piece| self.is_asked(piece));
        let is_value = |piece: &Tree<'a>| {
            notation(piece).is_none_or(|dice| dice.successes.is_some() || self.is_total(piece))
        };
        if matches!((&own[..], self.only_payout()), ([piece], Some(paid)) if ptr::eq(*piece, paid))
            && are_alike(pieces)
            && asked.iter().all(is_value)
        {
            let splices = asked.iter().map(|piece| self.spliced_as(piece, "payout".to_owned()));
            return Some(self.edits(&splices.collect::<Option<Vec<_>>>()?));
        }

        // The modifiers that they share belong to the throw, and the others become functions of it.
        let (mut thrown, mut shared) = (pieces[0].text, usize::MAX);
        if !are_alike(pieces) {
            let first = notation(pieces[0])?;
            let has = |piece: &Tree, at: usize| {
                notation(piece).and_then(|it| it.spelt.get(at)).is_some_and(|it| alike(it, first.spelt[at]))
            };
            shared = (0..first.modifiers.len())
                .take_while(|&at| pieces.iter().all(|piece| has(piece, at)))
                .count();
            thrown = &first.text
                [..first.spelt.get(shared).map_or(Some(first.text.len()), |it| offset(first.text, it))?];
        }
        let mut lets = self.definition.lets.iter().map(|(name, code)| (name, self.trees.of(code)));
        let known =
            lets.find(|(_, value)| alike(value.text, thrown) && pieces.iter().any(|it| ptr::eq(*it, *value)));
        let name = known.map_or_else(|| self.throw_name(), |(name, _)| name.clone());
        let others = pieces.iter().filter(|piece| known.is_none_or(|(_, value)| !ptr::eq(value, **piece)));
        let splices = others.map(|piece| self.spliced_as(piece, read_as(&name, piece, shared)?));
        let splices: Vec<Splice> = splices.collect::<Option<_>>()?;
        Some(if known.is_some() {
            self.edits(&splices)
        } else {
            self.naming(&name, thrown, pieces, &splices)
        })
    }

    /// `None` if that would set something against itself, as in `payout > payout`, which nobody means.
    fn spliced_as(&self, piece: Tree<'a>, text: String) -> Option<Splice<'a>> {
        let is_contrast = |parent: &Tree<'a>| {
            self.joint(parent) == Joint::Comparison
                || matches!(parent.form, Construct::Infix(Operator::Binary(Binary::Subtract), _))
        };
        let sides = self.parent(piece).filter(is_contrast).map_or(Vec::new(), |it| it.form.children());
        sides.iter().all(|side| !alike(side.text, &text)).then_some((piece.text, text))
    }

    /// Spells the count of `dice` as no others do.
    fn two_throws(&self, syntax: Tree<'a>) -> Vec<Edit> {
        let Some(dice) = notation(syntax) else { return Vec::new() };
        let is_fixed = |piece: Tree| !matches!(self.resolution.binding(piece), Some(Binding::Local(_)));
        let is_repeated =
            self.outwards(syntax).any(|outer| matches!(outer.form, Construct::Comprehension(_)))
                || !self.definition.rules.iter().any(|rule| holds(&rule.pay.raw, syntax.text));
        // On one line, a name reads better than `(2)d6`.
        if self.file.is_expression && dice.count.is_some() && !is_repeated && syntax.pieces().all(is_fixed) {
            let name = self.unused("other");
            return self.naming(&name, dice.text, &[syntax], &[(dice.text, name.clone())]);
        }
        let taken: HashSet<String> =
            self.pieces().filter_map(notation).map(|it| spelling(it.head).collect()).collect();
        let (count, sides) = dice.head.split_at(dice.head.len() - dice.die.len());
        let first = if count.is_empty() { "1".to_owned() } else { format!("({count})") };
        let mut heads = std::iter::successors(Some(first), |count| Some(format!("({count})")));
        let fresh =
            heads.find(|count| !taken.contains(&String::from_iter(spelling(&format!("{count}{sides}")))));
        self.respelt(count, fresh.unwrap_or_default())
    }

    /// `dice` in an `expression` are like those of the section called `name`.
    pub(super) fn section_again(
        &self,
        name: &str,
        (dice, spelt): (Tree<'a>, &DiceNotation),
        expression: Tree<'a>,
    ) -> Mistake {
        let splices =
            in_order(expression).filter(|piece| is_same(piece, spelt)).take(MOST_REWRITTEN).map(|piece| {
                let read = read_as(name, piece, 0)?;
                let is_summed = spelt.count.is_some() && self.is_total(piece);
                self.spliced_as(piece, if is_summed { format!("sum({read})") } else { read })
            });
        (Mistake::new(&dice.bytes, "error-same-dice").quoting("dice", spelt.head))
            .meaning("means-one-throw", self.edits(&splices.collect::<Option<Vec<_>>>().unwrap_or_default()))
            .meaning("means-two-throws", self.two_throws(dice))
    }
}

/// What `piece` comes to, if `name` is its dice after the first `shared` modifiers.
fn read_as(name: &str, piece: Tree, shared: usize) -> Option<String> {
    let Some(dice) = notation(piece) else { return Some(name.to_owned()) };
    (shared..dice.spelt.len()).try_fold(name.to_owned(), |group, at| applied(&group, dice, at))
}
