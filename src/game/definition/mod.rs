//! Reads the TOML of a game file. Expressions stay text here.

mod choice;
mod code;
mod dice;
mod faces;
mod item;
mod lookup;
mod malformed;
mod statements;

use std::collections::{BTreeMap, HashSet};

use toml::de::{DeTable, DeValue};

pub(super) use choice::{ChoiceText, OptionSource, RuleOfThumb};
pub(super) use code::{Code, KEYWORDS, check_name, first_word, in_word};
pub(super) use dice::{DiceText, names_a_weight};
pub(super) use lookup::LookupTable;

use super::mistake::{Checked, Mistake};
use crate::message::Message;
use crate::model::faces::FaceNames;
use crate::model::{Entry, Extent};
use crate::number::{Amount, Decimal};
use item::{Item, Section};

const GAME_KEYS: &[&str] = &[
    "name",
    "about",
    "unit",
    "combine",
    "default",
    "stake",
    "until",
    "final",
    "params",
    "dice",
    "let",
    "lookups",
    "state",
    "rules",
    "functions",
    "version",
    "choices",
    "goal",
];
/// The latest version of the language.
pub(super) const VERSION: u32 = 2;

/// What a game file says, and what is asked of the game.
#[derive(Default)]
pub(super) struct Definition {
    /// `None` for a file that does not say.
    pub(super) version: Option<u32>,
    pub(super) name: Option<String>,
    pub(super) about: Option<String>,
    pub(super) unit: Option<String>,
    pub(super) stake: Option<(Amount, Extent)>,
    pub(super) combine: Combine,
    pub(super) params: BTreeMap<String, Decimal>,
    pub(super) dice: Vec<DiceText>,
    pub(super) lets: Vec<(String, Code)>,
    pub(super) functions: Vec<FunctionText>,
    pub(super) lookups: Vec<LookupTable>,
    pub(super) states: Vec<StateText>,
    pub(super) choices: Vec<ChoiceText>,
    pub(super) seeks_least: bool,
    pub(super) strategy: Vec<RuleOfThumb>,
    pub(super) loops_by_faces: bool,
    pub(super) rules: Vec<RuleText>,
    pub(super) default: Option<Code>,
    pub(super) until: Option<Code>,
    pub(super) final_payout: Option<Code>,
    pub(super) of: Option<Code>,
    pub(super) given: Option<Code>,
    pub(super) by: Option<Code>,
    /// The names that expressions can use.
    pub(super) declared: HashSet<String>,
    /// The names on faces and in lookups.
    pub(super) names: FaceNames,
    pub(super) outline: Vec<(Entry, String, String)>,
}

/// Which of the matching rules pay.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Combine {
    #[default]
    Sum,
    First,
}

pub(super) struct RuleText {
    pub(super) name: Option<String>,
    pub(super) when: Option<Code>,
    pub(super) pay: Code,
}

pub(super) struct FunctionText {
    pub(super) name: String,
    pub(super) parameters: Vec<String>,
    pub(super) body: Code,
}

pub(super) struct StateText {
    pub(super) name: String,
    pub(super) start: Code,
    pub(super) next: Code,
}

impl Definition {
    pub(super) fn is_first_version(&self) -> bool {
        self.version == Some(1)
    }

    /// Every expression but the bodies of functions.
    pub(super) fn codes(&self) -> impl Iterator<Item = &Code> {
        self.other_codes().chain(self.paying_codes())
    }

    /// What is asked of the game.
    pub(super) fn questions(&self) -> impl Iterator<Item = &Code> + Clone {
        [&self.of, &self.given, &self.by].into_iter().flatten()
    }

    /// Those of the rules and the default.
    pub(super) fn paying_codes(&self) -> impl Iterator<Item = &Code> {
        let codes = self.rules.iter().flat_map(|rule| rule.when.iter().chain([&rule.pay]));
        Vec::from_iter(codes.chain(&self.default)).into_iter()
    }

    fn other_codes(&self) -> impl Iterator<Item = &Code> {
        let dice = self.dice.iter();
        let mut codes = Vec::from_iter(
            dice.flat_map(|dice| dice.count.iter().chain(&dice.weights).chain(&dice.reshuffle)),
        );
        codes.extend(self.lets.iter().map(|(_, code)| code));
        codes.extend(self.choices.iter().flat_map(|choice| choice.early_codes().chain(choice.late_codes())));
        codes.extend(self.strategy.iter().map(|rule| &rule.code));
        codes.extend(self.states.iter().flat_map(|state| [&state.start, &state.next]));
        codes.extend(self.until.iter().chain(&self.final_payout).chain(self.questions()));
        codes.into_iter()
    }

    pub(super) fn read(text: &str) -> Checked<Self> {
        let mut document =
            DeTable::parse(text).map_err(|error| malformed::mistake(&error, text))?.into_inner();
        item::compose_accents(&mut document);
        // A later version may have keys that this one does not know.
        let version = document.get("version").map(version).transpose()?;
        let game = Section::new(&document, 0..0, GAME_KEYS)?;
        let mut definition = Self {
            version,
            name: game.text("name")?,
            about: game.text("about")?,
            unit: game.text("unit")?,
            stake: game.get("stake").map(|item| Ok((stake(item)?, item.span()))).transpose()?,
            combine: game.get("combine").map_or(Ok(Combine::Sum), combine)?,
            default: game.code("default", text)?,
            until: game.code("until", text)?,
            final_payout: game.code("final", text)?,
            ..Self::default()
        };
        definition.read_named(&game, text)?;
        if let Some(goal) = game.get("goal") {
            definition.seeks_least = choice::is_least(goal)?;
            if definition.choices.is_empty() {
                return Err(Mistake::new(&goal.span(), "error-no-choices"));
            }
        }
        for (part, key) in [(Entry::Until, "until"), (Entry::Final, "final")] {
            definition
                .outline
                .extend(game.get(key).map(|item| (part, String::new(), item::written(item, text))));
        }
        for section in sections(&game, "rules", &["name", "when", "pay"])? {
            definition.rules.push(rule(&section, text)?);
        }
        Ok(definition)
    }

    /// Reads everything that declares a name.
    fn read_named(&mut self, game: &Section, text: &str) -> Checked<()> {
        for (name, bytes, item) in entries(game, "params", &["stake", "default", "combine"])? {
            self.declare(name, &bytes)?;
            self.params.insert(name.to_owned(), item::fraction(item)?);
        }
        for section in sections(game, "dice", dice::KEYS)? {
            let name = self.declare_section(Entry::Dice, &section, text)?;
            match dice::as_notation(&section, text)? {
                Some(notation) => self.lets.push((name, notation)),
                None => self.dice.push(dice::read(name, &section, text, &self.dice, &mut self.names)?),
            }
        }
        for (name, bytes, item) in entries(game, "let", TOP_KEYS)? {
            self.declare(name, &bytes)?;
            self.outline.push((Entry::Let, name.to_owned(), item::written(item, text)));
            self.lets.push((name.to_owned(), item::code(item, text)?));
        }
        for (head, bytes, item) in entries(game, "functions", TOP_KEYS)? {
            self.outline.push((Entry::Let, head.to_owned(), item::written(item, text)));
            self.define(head, &bytes, item::code(item, text)?)?;
        }
        for (name, bytes, item) in entries(game, "lookups", TOP_KEYS)? {
            self.declare(name, &bytes)?;
            self.outline.push((Entry::Lookup, name.to_owned(), item::written(item, text)));
            self.lookups.push(lookup::read(name, item, self.version, &mut self.names)?);
        }
        for section in sections(game, "state", &["name", "start", "next"])? {
            let name = self.declare_section(Entry::State, &section, text)?;
            let start = section.require("start", "start = 0")?;
            let start = match start.get_ref().is_array() {
                true => item::list_code(start, text)?,
                false => item::code(start, text)?,
            };
            let next = item::code(section.require("next", &format!("next = \"{name} + 1\""))?, text)?;
            self.states.push(StateText { name, start, next });
        }
        for section in sections(game, "choices", choice::KEYS)? {
            let name = self.declare_section(Entry::Choice, &section, text)?;
            self.choices.push(choice::read(name, &section, text)?);
        }
        Ok(())
    }

    /// A game on one line or several: its definitions, and then what it pays.
    pub(super) fn spoken(text: &str) -> Checked<Self> {
        let (definitions, last) = statements::split(text)?;
        let name = Some(text.trim().to_owned());
        let pay = Code::alone(&text[last.clone()], last.start);
        let rules = vec![RuleText { name: Some(pay.text().to_owned()), when: None, pay }];
        let mut game = Self { version: Some(VERSION), name, rules, ..Self::default() };
        for (bytes, body) in definitions {
            let (head, code) = (&text[bytes.clone()], Code::alone(&text[body.clone()], body.start));
            game.outline.push((Entry::Let, head.to_owned(), code.text().to_owned()));
            if head.contains('(') {
                game.define(head, &bytes, code)?;
            } else {
                game.declare(head, &bytes)?;
                match lookup::nested(head, &code, game.version, &mut game.names) {
                    Some(table) => game.lookups.push(table?),
                    None => game.lets.push((head.to_owned(), code)),
                }
            }
        }
        Ok(game)
    }

    /// A function, whose `head` is such as `hit(bonus, armour)`.
    fn define(&mut self, head: &str, bytes: &Extent, body: Code) -> Checked<()> {
        let parts = head.trim().strip_suffix(')').and_then(|head| head.split_once('('));
        let (name, list) = parts.ok_or_else(|| {
            Mistake::new(bytes, "error-bad-function-head").respelling(head, &format!("\"{head}()\""))
        })?;
        let (name, mut parameters, mut seen) = (name.trim(), Vec::new(), HashSet::new());
        if name == "if" {
            return Err(Mistake::new(bytes, "error-name-taken"));
        }
        self.declare(name, bytes)?;
        for parameter in list.split(',').map(str::trim).filter(|_| !list.trim().is_empty()) {
            check_name(parameter, bytes)?;
            if !seen.insert(parameter) {
                return Err(Mistake::new(bytes, "error-name-taken"));
            }
            parameters.push(parameter.to_owned());
        }
        self.functions.push(FunctionText { name: name.to_owned(), parameters, body });
        Ok(())
    }

    fn declare_section(&mut self, part: Entry, section: &Section, text: &str) -> Checked<String> {
        let item =
            section.require("name", if part == Entry::Dice { "name = \"d\"" } else { "name = \"total\"" })?;
        let name = item::text(item)?;
        self.declare(name, &item.span())?;
        self.outline.push((part, name.to_owned(), section.written(text)));
        Ok(name.to_owned())
    }

    fn declare(&mut self, name: &str, bytes: &Extent) -> Checked<()> {
        check_name(name, bytes)?;
        if self.declared.insert(name.to_owned()) {
            return Ok(());
        }
        Err(Mistake::new(bytes, "error-name-taken"))
    }
}

/// Keys that would load as names of values, and silently not do what they say.
const TOP_KEYS: &[&str] = &["stake", "default", "combine", "until", "final"];

/// The entries under `[key]`, none of which may be called one of `misplaced`.
fn entries<'a>(
    game: &Section<'a>,
    key: &str,
    misplaced: &[&str],
) -> Checked<Vec<(&'a str, Extent, &'a Item<'a>)>> {
    let entries = game.get(key).map_or(Ok(Vec::new()), |item| item::entries(item, "noun-section"));
    let entries = entries.map_err(|mistake| {
        mistake.advise(Message::new("mend-heading").with("heading", format!("[{key}]")))
    })?;
    let is_misplaced = |name: &str, item: &Item| {
        // `goal` is a fine name for a number.
        let is_goal = name == "goal" && matches!(item.get_ref().as_str(), Some("min" | "max"));
        is_goal || misplaced.contains(&name) || (TOP_KEYS.contains(&name) && item.get_ref().is_str())
    };
    match entries.iter().find(|(name, _, item)| is_misplaced(name, item)) {
        Some((name, bytes, _)) => Err(belongs_at_top(bytes, name)),
        None => Ok(entries),
    }
}

/// The `[[key]]` sections of the file.
fn sections<'a>(game: &Section<'a>, key: &str, keys: &[&str]) -> Checked<Vec<Section<'a>>> {
    let Some(item) = game.get(key) else {
        return Ok(Vec::new());
    };
    let heading =
        |mistake: Mistake| mistake.advise(Message::new("mend-heading").with("heading", format!("[[{key}]]")));
    let section = |item: &'a Item<'a>| {
        let table = item::table(item, "noun-sections").map_err(heading)?;
        // TOML gives a key to the section above it, which surprises those who add `stake` at the end.
        let misplaced = |key: &str| GAME_KEYS.contains(&key) && !keys.contains(&key);
        if let Some(key) = table.keys().find(|key| misplaced(key.get_ref())) {
            return Err(belongs_at_top(&key.span(), key.get_ref()));
        }
        Section::new(table, item.span(), keys)
    };
    item::list(item, "noun-sections").map_err(heading)?.iter().map(section).collect()
}

fn belongs_at_top(bytes: &Extent, key: &str) -> Mistake {
    Mistake::new(bytes, "error-misplaced-key").with("key", key)
}

fn version(item: &Item) -> Checked<u32> {
    match item::integer(item)? {
        ..=0 => Err(Mistake::new(&item.span(), "error-bad-version")),
        known if known <= VERSION.into() => Ok(known as u32),
        later => Err(Mistake::new(&item.span(), "error-later-version").with("version", later.to_string())),
    }
}

fn stake(item: &Item) -> Checked<Amount> {
    let amount = match item.get_ref() {
        DeValue::Integer(_) | DeValue::Float(_) => match item::number(item) {
            Ok(number) => number.try_into(),
            Err(mistake) if mistake.code() == "bad-number" => Err(crate::Diagnostic::new("error-bad-amount")),
            Err(mistake) => return Err(mistake),
        },
        DeValue::String(text) => text.parse(),
        _ => return Err(item::expected(item, "noun-positive-number")),
    };
    amount.map_err(|error| Mistake::of(&item.span(), error))
}

fn combine(item: &Item) -> Checked<Combine> {
    match item::text(item)? {
        "sum" => Ok(Combine::Sum),
        "first" => Ok(Combine::First),
        other => Err(Mistake::unknown(&item.span(), "error-unknown-combine", other, &["sum", "first"])),
    }
}

fn rule(section: &Section, text: &str) -> Checked<RuleText> {
    if let Some(name) = section.get("name").filter(|name| name.get_ref().as_str() == Some("default")) {
        return Err(Mistake::new(&name.span(), "error-rule-named-default"));
    }
    Ok(RuleText {
        name: section.text("name")?,
        when: section.code("when", text)?,
        pay: item::code(section.require("pay", "pay = 10")?, text)?,
    })
}
