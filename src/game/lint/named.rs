//! Spells dice that are written twice as one named throw or as two, and refuses a name that is added to itself.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ptr;

use super::draft::{Splice, end_of, insertion};
use super::linter::{Joint, Linter, alike, holds, in_order, is_same, notation, offset, spelling};
use crate::game::definition::DiceText;
use crate::game::mistake::{Checked, Edit, Mistake};
use crate::game::parse::{Construct, DiceNotation, Operator, Tree};
use crate::game::resolve::{Binding, Function};
use crate::model::faces::FaceValues;
use crate::model::{Binary, Modifier, Relation};

/// Past this many of the same dice, nothing is offered for them.
const MOST_REWRITTEN: usize = 200;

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

    /// `atk + atk` and `max(atk, atk)`, which AnyDice throws twice.
    pub(super) fn doubled_names(&self) -> Checked<()> {
        let mut random = HashSet::new();
        for &thing in &self.resolution.order {
            let is_random = |piece| {
                self.resolution.throws(piece)
                    || self.resolution.binding(piece).is_some_and(|it| random.contains(&it))
            };
            if matches!(thing, Binding::Dice(_))
                || self.body(thing).is_some_and(|body| body.pieces().any(is_random))
            {
                random.insert(thing);
            }
        }
        let is_outermost =
            |sum: &Tree<'a>| self.parent(sum).is_none_or(|parent| self.addends(parent).is_empty());
        let is_thrown = |name: Tree<'a>| {
            matches!(name.form, Construct::Word(_))
                && self.resolution.binding(name).is_some_and(|it| random.contains(&it))
        };
        for sum in self.pieces().filter(|piece| self.is_judged(piece)).filter(is_outermost) {
            let (mut waiting, mut named) = (self.addends(sum), BTreeMap::<&str, Vec<Tree>>::new());
            while let Some((piece, is_added)) = waiting.pop() {
                let inner = self.addends(piece);
                let name = if let [(group, _)] = inner[..] { group } else { piece };
                if !matches!(name.form, Construct::Word(_)) {
                    waiting.extend(inner.into_iter().map(|(piece, sign)| (piece, sign == is_added)));
                } else if is_added && is_thrown(name) {
                    named.entry(piece.text).or_default().insert(0, name);
                }
            }
            if let Some(names) = named.values().find(|names| names.len() > 1) {
                return Err(self.doubled(names, &random));
            }
        }
        for call in self.pieces().filter(|piece| self.is_judged(piece)) {
            let rivals = self.rivals(call);
            if let [first, second, ..] = rivals[..]
                && is_thrown(first)
                && rivals.iter().all(|rival| rival.text == first.text)
            {
                let again = (rivals.len() <= MOST_REWRITTEN).then(|| self.thrown_again(&rivals, &random));
                return Err(Mistake::new(&second.bytes, "error-against-itself")
                    .quoting("name", first.text)
                    .meaning("means-one-throw", self.respelt(call.text, format!("sum({})", first.text)))
                    .meaning("means-two-throws", again.flatten().unwrap_or_default()));
            }
        }
        Ok(())
    }

    /// What a `max` or a `min` picks from.
    fn rivals(&self, call: Tree<'a>) -> Vec<Tree<'a>> {
        match (&call.form, self.resolution.function(call)) {
            (Construct::Call(_, items), Some(Function::Max | Function::Min)) => match &items[..] {
                [list] if matches!(list.form, Construct::List(_)) => list.form.children(),
                _ => items.iter().collect(),
            },
            _ => Vec::new(),
        }
    }

    fn body(&self, thing: Binding) -> Option<Tree<'a>> {
        match thing {
            Binding::Let(at) => Some(self.trees.of(&self.definition.lets[at].1)),
            Binding::Function(at) => Some(self.trees.of(&self.definition.functions[at].body)),
            _ => None,
        }
    }

    /// The operands of a sum, each with whether it is added and not taken away.
    fn addends(&self, sum: Tree<'a>) -> Vec<(Tree<'a>, bool)> {
        let is_sum = |call: Tree| self.resolution.function(call) == Some(Function::Sum);
        match &sum.form {
            Construct::Infix(Operator::Binary(sign @ (Binary::Add | Binary::Subtract)), sides) => {
                vec![(&sides[0], true), (&sides[1], *sign == Binary::Add)]
            }
            Construct::Call(_, items) if is_sum(sum) => items.iter().map(|item| (item, true)).collect(),
            Construct::List(items) if self.parent(sum).is_some_and(is_sum) => {
                items.iter().map(|item| (item, true)).collect()
            }
            _ => Vec::new(),
        }
    }

    fn doubled(&self, names: &[Tree<'a>], random: &HashSet<Binding>) -> Mistake {
        let mistake = Mistake::new(&names[1].bytes, "error-added-to-itself").quoting("name", names[0].text);
        if names.len() > MOST_REWRITTEN {
            return mistake;
        }
        // With any `sum` of it alone.
        let whole = |name: Tree<'a>| {
            self.outwards(name).skip(1).take_while(|it| self.addends(it).len() == 1).last().unwrap_or(name)
        };
        let mut splices = vec![(whole(names[0]).text, format!("{} * {}", names.len(), whole(names[0]).text))];
        for later in names[1..].iter().map(|&name| whole(name)) {
            let raw = self.code_of(later.text).map_or("", |code| &code.raw);
            let start = offset(raw, later.text).unwrap_or(0);
            splices.push(match raw[..start].trim_end().strip_suffix(['+', ',']) {
                Some(before) => (&raw[before.trim_end().len()..start + later.text.len()], String::new()),
                None => (later.text, "0".to_owned()),
            });
        }
        (mistake.meaning("means-one-throw", self.edits(&splices)))
            .meaning("means-two-throws", self.thrown_again(names, random).unwrap_or_default())
    }

    /// Has each of `names` throw what the name stands for.
    fn thrown_again(&self, names: &[Tree<'a>], random: &HashSet<Binding>) -> Option<Vec<Edit>> {
        let later = |text: String| Vec::from_iter(names[1..].iter().map(|name| (name.text, text.clone())));
        let thing = self.resolution.binding(names[0])?;
        let reads = |body: Tree<'a>| -> BTreeSet<&str> {
            let words = body.pieces().filter(|piece| matches!(piece.form, Construct::Word(_)));
            words
                .filter(|it| self.resolution.binding(it).is_some_and(|it| random.contains(&it)))
                .map(|it| it.text)
                .collect()
        };
        // What throws a name afresh, unless it reads other throws.
        let fresh = |name: &str| match self.definition.lets.iter().find(|(known, _)| known == name) {
            Some((_, code)) => reads(self.trees.of(code)).is_empty().then(|| code.text().to_owned()),
            None => section_notation(self.definition.dice.iter().find(|section| section.name == name)?),
        };
        let (name, body) = (names[0].text, self.body(thing));
        let uses = self.pieces().filter(|piece| self.resolution.binding(piece) == Some(thing)).count();
        match (fresh(name), body.and_then(|body| self.code_of(body.text))) {
            (Some(_), Some(code)) if self.file.is_expression && uses == names.len() => {
                let head = self.file.text[..code.whole().start - 1].trim_end().len();
                let calls = Vec::from_iter(names.iter().map(|name| (end_of(name.text), "()".to_owned())));
                Some([self.edits(&calls), vec![insertion(head, "()".to_owned())]].concat())
            }
            (Some(text), _) if body.is_none_or(|body| notation(body).is_some()) => {
                Some(self.edits(&later(text)))
            }
            _ => {
                let (function, read) =
                    (self.unused(&format!("another_{name}")), Vec::from_iter(reads(body?)));
                let arguments = read.iter().map(|name| fresh(name)).collect::<Option<Vec<_>>>()?;
                let defined = self.defining(&format!("{function}({})", read.join(", ")), body?.text);
                Some(
                    [self.edits(&later(format!("{function}({})", arguments.join(", ")))), vec![defined]]
                        .concat(),
                )
            }
        }
    }
}

/// What `piece` comes to, if `name` is its dice after the first `shared` modifiers.
fn read_as(name: &str, piece: Tree, shared: usize) -> Option<String> {
    let Some(dice) = notation(piece) else { return Some(name.to_owned()) };
    (shared..dice.spelt.len()).try_fold(name.to_owned(), |group, at| applied(&group, dice, at))
}
