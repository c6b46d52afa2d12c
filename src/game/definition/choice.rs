//! Reads a `[[choices]]` section, and the rules of a strategy.

use toml::de::DeValue;

use super::code::{Code, check_name};
use super::item::{self, Item, Section};
use crate::game::mistake::{Checked, Mistake};
use crate::model::Extent;

pub(super) const KEYS: &[&str] =
    &["name", "options", "subset_of", "reroll", "at_most", "times", "allow", "otherwise", "sees"];

/// Which key gives the options.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::game) enum OptionSource {
    Options,
    SubsetOf,
    Reroll,
}

pub(in crate::game) struct ChoiceText {
    pub(in crate::game) name: String,
    /// Where the name is written.
    pub(in crate::game) bytes: Extent,
    pub(in crate::game) source: OptionSource,
    pub(in crate::game) among: Code,
    pub(in crate::game) at_most: Option<Code>,
    pub(in crate::game) times: Option<Code>,
    pub(in crate::game) allow: Option<Code>,
    pub(in crate::game) otherwise: Option<Code>,
    pub(in crate::game) sees: Vec<Code>,
}

/// `move=if(total < 20, 'roll', 'hold')`
pub(in crate::game) struct RuleOfThumb {
    /// Empty if the rule names no choice.
    pub(in crate::game) name: String,
    pub(in crate::game) bytes: Extent,
    pub(in crate::game) code: Code,
}

impl ChoiceText {
    /// What must be known to tell what the choice can be.
    pub(in crate::game) fn early_codes(&self) -> impl Iterator<Item = &Code> {
        [&self.among].into_iter().chain(&self.times).chain(&self.otherwise)
    }

    /// What may read anything, even the choice itself.
    pub(in crate::game) fn late_codes(&self) -> impl Iterator<Item = &Code> {
        self.at_most.iter().chain(&self.allow).chain(&self.sees)
    }

    /// 2 for `keep_2`, if this is `keep` and is repeated.
    pub(in crate::game) fn time_named(&self, word: &str) -> Option<usize> {
        let digits = word.strip_prefix(&self.name)?.strip_prefix('_').filter(|_| self.times.is_some())?;
        digits.parse().ok().filter(|&time: &usize| time > 0 && time.to_string() == digits)
    }
}

impl RuleOfThumb {
    /// `start` is the place of `text` among the game's sources.
    pub(in crate::game) fn new(text: &str, start: usize) -> Self {
        let named = text
            .split_once('=')
            .filter(|(name, rest)| !rest.starts_with('=') && check_name(name.trim(), &(0..0)).is_ok());
        let (name, body) = named.unwrap_or(("", text));
        let code = Code::alone(body, start + text.len() - body.len());
        Self { name: name.trim().to_owned(), bytes: start..start + name.len(), code }
    }
}

pub(super) fn read(name: String, section: &Section, text: &str) -> Checked<ChoiceText> {
    let bytes = section.require("name", "")?.span();
    let sources = [
        ("options", OptionSource::Options),
        ("subset_of", OptionSource::SubsetOf),
        ("reroll", OptionSource::Reroll),
    ];
    let mut given = sources.into_iter().filter_map(|(key, source)| Some((section.get(key)?, source)));
    let (among, source) = match (given.next(), given.next()) {
        (Some(only), None) => only,
        (_, Some((second, _))) => return Err(Mistake::new(&second.span(), "error-choice-source")),
        (None, _) => return Err(Mistake::new(&bytes, "error-choice-source")),
    };
    if among.get_ref().is_integer() {
        return Err(item::expected(among, "noun-options"));
    }
    for key in ["at_most", "times"].into_iter().filter(|_| source != OptionSource::Reroll) {
        if let Some(item) = section.get(key) {
            return Err(Mistake::new(&item.span(), "error-key-needs-reroll").with("key", key));
        }
    }
    let sees = section.get("sees").map_or(&[][..], |sees| match sees.get_ref().as_array() {
        Some(names) => &names[..],
        None => std::slice::from_ref(sees),
    });
    Ok(ChoiceText {
        name,
        bytes,
        source,
        among: group(among, text)?,
        at_most: section.code("at_most", text)?,
        times: section.code("times", text)?,
        allow: section.code("allow", text)?,
        otherwise: section.get("otherwise").map(|item| group(item, text)).transpose()?,
        sees: sees.iter().map(|name| item::code(name, text)).collect::<Checked<_>>()?,
    })
}

/// An expression, a range, or a list in TOML, whose texts are names.
fn group(item: &Item, text: &str) -> Checked<Code> {
    let Some(items) = item.get_ref().as_array() else { return item::code(item, text).map(Code::ranging) };
    let member = |member: &Item| match member.get_ref() {
        DeValue::String(name) if name.contains('\'') => Ok(format!("\"{name}\"")),
        DeValue::String(name) => Ok(format!("'{name}'")),
        _ => item::code(member, text).map(|code| code.raw),
    };
    let members = items.iter().map(member).collect::<Checked<Vec<_>>>()?;
    Ok(Code::new(format!("[{}]", members.join(", ")), item.span(), None))
}

pub(super) fn is_least(goal: &Item) -> Checked<bool> {
    match item::text(goal)? {
        "max" => Ok(false),
        "min" => Ok(true),
        other => Err(Mistake::unknown(&goal.span(), "error-unknown-goal", other, &["max", "min"])),
    }
}
