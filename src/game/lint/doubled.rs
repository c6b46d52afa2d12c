//! A named throw that is added to itself or set against itself, where two throws may be meant.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::draft::{end_of, insertion};
use super::linter::{Linter, notation, offset};
use super::named::{MOST_REWRITTEN, section_notation};
use crate::game::mistake::{Checked, Edit, Mistake};
use crate::game::parse::{Construct, Operator, Tree};
use crate::game::resolve::{Binding, Function};
use crate::model::Binary;

impl<'a> Linter<'a> {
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
