//! Builds the edits of an offer, which may reach across expressions, or add to a file.

use std::collections::BTreeSet;

use toml::de::DeTable;

use super::linter::{Linter, holds, in_order, offset};
use crate::game::definition::{Code, in_word};
use crate::game::mistake::{Edit, beside};
use crate::game::parse::{Construct, Tree};
use crate::game::resolve::Binding;
use crate::model::Extent;
use crate::sorting::{Arrange, gathered};

/// A slice of an expression's own text, and what is to stand there.
pub(super) type Splice<'a> = (&'a str, String);

pub(super) fn end_of(text: &str) -> &str {
    &text[text.len()..]
}

pub(super) fn insertion(at: usize, text: String) -> Edit {
    (at..at, String::new(), text)
}

/// As a string of TOML, on one line.
pub(super) fn quoted(text: &str) -> String {
    let lines = Vec::from_iter(text.lines().map(str::trim));
    format!("\"{}\"", lines.join(" ").replace('\\', "\\\\").replace('"', "\\\""))
}

/// As a key of TOML.
pub(super) fn key(name: &str) -> String {
    if name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') { name.to_owned() } else { quoted(name) }
}

/// `text`, with those of the splices that lie in it.
pub(super) fn spliced(text: &str, splices: &[Splice]) -> String {
    let places = splices.iter().filter_map(|(old, new)| Some((offset(text, old)?, old.len(), new)));
    let (mut places, mut result, mut done) = (Vec::from_iter(places), String::new(), 0);
    places.arrange_by(&Ord::cmp);
    for (start, length, new) in places {
        if start >= done {
            result.extend([&text[done..start], new]);
            done = start + length;
        }
    }
    result + &text[done..]
}

impl<'a> Linter<'a> {
    pub(super) fn code_of(&self, part: &str) -> Option<&'a Code> {
        self.codes.iter().copied().find(|code| holds(&code.raw, part))
    }

    pub(super) fn edits(&self, splices: &[Splice]) -> Vec<Edit> {
        let mut edits = Vec::new();
        for (old, new) in splices {
            let Some(code) = self.code_of(old) else { continue };
            let start = offset(&code.raw, old).unwrap_or(0);
            // Behind TOML's escapes, only the whole string can be replaced.
            edits.push(match code.locate(0, 0).is_empty() {
                true => (code.locate(start, start + old.len()), (*old).to_owned(), new.clone()),
                false => self.replacement(code.whole(), quoted(&spliced(&code.raw, splices))),
            });
        }
        edits
    }

    pub(super) fn respelt(&self, old: &str, new: String) -> Vec<Edit> {
        self.edits(&[(old, new)])
    }

    /// Of some bytes of the game's own text.
    pub(super) fn replacement(&self, bytes: Extent, new: String) -> Edit {
        (bytes.clone(), self.file.text[bytes].to_owned(), new)
    }

    /// `text`, in parentheses if an operator beside `place` could take it apart.
    pub(super) fn fitted(&self, place: Tree<'a>, text: String) -> String {
        let is_free = place.bytes != place.bare
            || self
                .parent(place)
                .is_none_or(|parent| matches!(parent.form, Construct::Call(..) | Construct::List(_)));
        if is_free { text } else { format!("({text})") }
    }

    /// A name like `stem` that nothing in the game has.
    pub(super) fn unused(&self, stem: &str) -> String {
        let words = self.codes.iter().flat_map(|code| code.raw.split(|c| !in_word(c)));
        let names = self.definition.declared.iter().chain(self.file.settings.keys());
        let taken: BTreeSet<&str> = gathered(words.chain(names.map(String::as_str)));
        let mut names = [stem.to_owned()].into_iter().chain((2..).map(|number| format!("{stem}{number}")));
        names.find(|name| !taken.contains(name.as_str())).unwrap_or_default()
    }

    pub(super) fn throw_name(&self) -> String {
        self.unused(if self.file.is_expression { "r" } else { "roll" })
    }

    pub(super) fn document(&self) -> Option<DeTable<'a>> {
        DeTable::parse(&self.file.text).ok().map(|document| document.into_inner())
    }

    fn line_end(&self, at: usize) -> usize {
        self.file.text[at..].find('\n').map_or(self.file.text.len(), |length| at + length)
    }

    fn line_start(&self, at: usize) -> usize {
        self.file.text[..at].rfind('\n').map_or(0, |end| end + 1)
    }

    pub(super) fn beside(&self, bytes: &Extent, entry: &str) -> Edit {
        beside(&self.file.text, bytes, entry)
    }

    /// Takes out the key and the value at `bytes`, with their comma or their line.
    pub(super) fn removal(&self, bytes: Extent) -> Edit {
        let text = &self.file.text;
        let (before, after) = (text[..bytes.start].trim_end(), text[bytes.end..].trim_start());
        let bytes = match (before.strip_suffix(','), after.strip_prefix(',')) {
            (_, Some(rest)) => bytes.start..text.len() - rest.trim_start_matches(' ').len(),
            (Some(rest), _) => rest.len()..bytes.end,
            _ if after.starts_with('}') => bytes,
            _ => self.line_start(bytes.start)..text.len().min(self.line_end(bytes.end) + 1),
        };
        self.replacement(bytes, String::new())
    }

    /// Adds a `[let]` value, or a function if `head` has parameters.
    pub(super) fn defining(&self, head: &str, body: &str) -> Edit {
        let text = &self.file.text;
        if self.file.is_expression {
            return insertion(0, format!("{head} = {body}; "));
        }
        let table = if head.contains('(') { "functions" } else { "let" };
        let entry = format!("{} = {}", key(head), quoted(body));
        let found = self.document().and_then(|all| Some(all.get_key_value(table)?.0.span()));
        let Some(name) = found else {
            let gap = if text.ends_with('\n') { "\n" } else { "\n\n" };
            return insertion(text.len(), format!("{gap}[{table}]\n{entry}\n"));
        };
        let after = &text[name.end..];
        match (after.trim_start().chars().next(), after.find('{')) {
            (Some('='), Some(brace)) => insertion(name.end + brace + 1, format!(" {entry},")),
            (Some('.'), _) => insertion(self.line_start(name.start), format!("{table}.{entry}\n")),
            _ => insertion(self.line_end(name.end), format!("\n{entry}")),
        }
    }

    /// Has `dice` thrown once as `name`, for the `splices` at `pieces` to read. In a function or a loop,
    /// that is once for each call or turn.
    pub(super) fn naming(
        &self,
        name: &str,
        dice: &str,
        pieces: &[Tree<'a>],
        splices: &[Splice],
    ) -> Vec<Edit> {
        let mut defined = self.defining(name, dice);
        let is_body =
            |piece: Tree| self.definition.functions.iter().any(|it| holds(&it.body.raw, piece.text));
        let all_in = |part: Tree| pieces.iter().all(|piece| holds(part.text, piece.text));
        let mut scope = None;
        for outer in self.around(pieces).into_iter().flat_map(|inner| self.outwards(inner)) {
            scope = match &outer.form {
                Construct::Comprehension(each)
                    if !pieces.iter().any(|it| holds(each.source.text, it.text)) =>
                {
                    let Some(part) = each.filter.iter().chain([&each.body]).find(|part| all_in(part)) else {
                        let turn = (end_of(each.source.text), format!(" for {name} in [sum({dice})]"));
                        return self.edits(&[splices, &[turn]].concat());
                    };
                    Some(part)
                }
                _ => (self.parent(outer).is_none() && is_body(outer)).then_some(outer),
            };
            if scope.is_some() {
                break;
            }
        }
        let mut edits = self.edits(splices);
        if let Some(scope) = scope {
            // An argument is worked out once, so the part becomes a function of the throw.
            let function = self.unused(&format!("with_{name}"));
            let locals =
                String::from_iter(self.free_locals(scope).into_iter().map(|local| format!(", {local}")));
            defined = self.defining(&format!("{function}({name}{locals})"), &spliced(scope.text, splices));
            edits = self.respelt(scope.text, format!("{function}({dice}{locals})"));
        }
        edits.push(defined);
        edits
    }

    /// The parameters and the names of loops that `scope` reads from outside it.
    fn free_locals(&self, scope: Tree<'a>) -> BTreeSet<&'a str> {
        let is_bound_within = |word: Tree<'a>| {
            self.outwards(word).take_while(|outer| holds(scope.text, outer.text)).any(|outer| {
                matches!(&outer.form, Construct::Comprehension(each)
                    if each.name.text == word.text && !holds(each.source.text, word.text))
            })
        };
        let locals =
            in_order(scope).filter(|word| matches!(self.resolution.binding(word), Some(Binding::Local(_))));
        locals.filter(|word| !is_bound_within(word)).map(|word| word.text).collect()
    }
}
