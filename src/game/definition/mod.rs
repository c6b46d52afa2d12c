//! Reads the TOML of a game file. Expressions stay text here; `rule` compiles them.

mod dice;
mod faces;
mod item;
mod lookup;

use std::collections::{BTreeMap, HashSet};

use toml::de::{DeTable, DeValue};

pub(super) use dice::DiceText;
pub(super) use faces::HOW_TO_WEIGHT;
pub(super) use lookup::Lookup;

use super::code::{Code, check_name};
use super::{Amount, Decimal};
use crate::model::Part;
use crate::model::faces::Names;
use crate::model::mistake::{Mistake, Span};
use item::{Item, Section};

const GAME_KEYS: &[&str] = &[
    "name", "about", "unit", "combine", "default", "stake", "until", "final", "params", "dice", "let",
    "lookups", "state", "rules",
];
const MAX_STATES: usize = 32;

/// What a game file says.
#[derive(Default)]
pub(super) struct Definition {
    pub(super) name: Option<String>,
    pub(super) about: Option<String>,
    pub(super) unit: Option<String>,
    pub(super) stake: Option<(Amount, Span)>,
    pub(super) combine: Combine,
    pub(super) params: BTreeMap<String, Decimal>,
    pub(super) dice: Vec<DiceText>,
    pub(super) lets: Vec<(String, Code)>,
    pub(super) lookups: Vec<Lookup>,
    pub(super) states: Vec<StateText>,
    pub(super) rules: Vec<RuleText>,
    pub(super) default: Option<Code>,
    pub(super) until: Option<Code>,
    pub(super) final_payout: Option<Code>,
    /// The names that expressions can use.
    pub(super) declared: HashSet<String>,
    /// The names on faces and in lookups.
    pub(super) names: Names,
    pub(super) outline: Vec<(Part, String, String)>,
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

pub(super) struct StateText {
    pub(super) name: String,
    pub(super) start: Code,
    pub(super) next: Code,
}

impl Definition {
    /// A game with one rule, which pays `code`.
    pub(super) fn paying(code: Code) -> Self {
        let name = Some(code.text().to_owned());
        Self { name: name.clone(), rules: vec![RuleText { name, when: None, pay: code }], ..Self::default() }
    }

    pub(super) fn parse(text: &str) -> Result<Self, Mistake> {
        let mut document = DeTable::parse(text).map_err(|error| syntax_mistake(&error, text))?.into_inner();
        item::compose_accents(&mut document);
        let game = Section::new(&document, 0..0, GAME_KEYS)?;
        let mut definition = Self {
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
        for (part, key) in [(Part::Until, "until"), (Part::Final, "final")] {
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
    fn read_named(&mut self, game: &Section, text: &str) -> Result<(), Mistake> {
        for (name, span, item) in entries(game, "params", &["stake", "default", "combine"])? {
            self.declare(name, &span)?;
            self.params.insert(name.to_owned(), item::number(item)?);
        }
        for section in sections(game, "dice", dice::KEYS)? {
            let name = self.declare_section(Part::Dice, &section, text)?;
            self.dice.push(dice::read(name, &section, text, &self.dice, &mut self.names)?);
        }
        for (name, span, item) in entries(game, "let", TOP_KEYS)? {
            self.declare(name, &span)?;
            self.outline.push((Part::Let, name.to_owned(), item::written(item, text)));
            self.lets.push((name.to_owned(), item::code(item, text)?));
        }
        for (name, span, item) in entries(game, "lookups", TOP_KEYS)? {
            self.declare(name, &span)?;
            self.outline.push((Part::Lookup, name.to_owned(), item::written(item, text)));
            self.lookups.push(lookup::read(name, item, &mut self.names)?);
        }
        for section in sections(game, "state", &["name", "start", "next"])? {
            let name = self.declare_section(Part::State, &section, text)?;
            let start = item::code(section.require("start", "start = 0")?, text)?;
            let next = item::code(section.require("next", &format!("next = \"{name} + 1\""))?, text)?;
            if self.states.len() == MAX_STATES {
                let message = format!("this passes the limit of {MAX_STATES} state variables");
                return Err(
                    Mistake::new(&start.whole(), message).help("keep several small counts in one number")
                );
            }
            self.states.push(StateText { name, start, next });
        }
        Ok(())
    }

    fn declare_section(&mut self, part: Part, section: &Section, text: &str) -> Result<String, Mistake> {
        let item =
            section.require("name", if part == Part::Dice { "name = \"d\"" } else { "name = \"total\"" })?;
        let name = item::text(item)?;
        self.declare(name, &item.span())?;
        self.outline.push((part, name.to_owned(), section.written(text)));
        Ok(name.to_owned())
    }

    fn declare(&mut self, name: &str, span: &Span) -> Result<(), Mistake> {
        check_name(name, span)?;
        if self.declared.insert(name.to_owned()) {
            return Ok(());
        }
        Err(Mistake::new(span, "this name is taken by something else in the game")
            .help("give each a name of its own"))
    }
}

/// Keys that would load as names of values, and silently not do what they say.
const TOP_KEYS: &[&str] = &["stake", "default", "combine", "until", "final"];

/// The entries under `[key]`, none of which may be called one of `misplaced`.
fn entries<'a>(
    game: &Section<'a>,
    key: &str,
    misplaced: &[&str],
) -> Result<Vec<(&'a str, Span, &'a Item<'a>)>, Mistake> {
    let wanted = format!("a section headed [{key}]");
    let entries = game.get(key).map_or(Ok(Vec::new()), |item| item::entries(item, &wanted))?;
    let is_misplaced = |name: &str, item: &Item| {
        misplaced.contains(&name) || (TOP_KEYS.contains(&name) && item.get_ref().is_str())
    };
    match entries.iter().find(|(name, _, item)| is_misplaced(name, item)) {
        Some((name, span, _)) => Err(belongs_at_top(span, name)),
        None => Ok(entries),
    }
}

fn syntax_mistake(error: &toml::de::Error, text: &str) -> Mistake {
    let span = error.span().unwrap_or(0..0);
    let mistake = Mistake::new(&span, error.message());
    let Some((before, after)) = text.split_at_checked(span.start) else {
        return mistake;
    };
    let line = format!("{}{}", before.rsplit('\n').next().unwrap_or(""), after.lines().next().unwrap_or(""));
    let code = line.split('#').next().unwrap_or("");
    let has_decimal_comma = code.split_once('=').is_some_and(|(_, value)| {
        value
            .trim()
            .split_once(',')
            .is_some_and(|(whole, part)| format!("{whole}{part}").parse::<i64>().is_ok())
    });
    if after.starts_with(['“', '”', '‘', '’', '«']) {
        mistake.help("use straight quotes: \" and '")
    } else if code.contains(|c: char| c.is_whitespace() && !c.is_ascii()) {
        mistake.help("this line has a no-break space in it; type its spaces again")
    } else if error.message().contains("unquoted key") {
        mistake.help("a key with accents goes in quotes, as in \"número\" = 5")
    } else if has_decimal_comma {
        mistake.help("write numbers without commas, as in 1000 or 8.5")
    } else {
        mistake
    }
}

/// The `[[key]]` sections of the file.
fn sections<'a>(game: &Section<'a>, key: &str, keys: &[&str]) -> Result<Vec<Section<'a>>, Mistake> {
    let Some(item) = game.get(key) else {
        return Ok(Vec::new());
    };
    let wanted = format!("sections headed [[{key}]], with double brackets");
    let section = |item: &'a Item<'a>| {
        let table = item::table(item, &wanted)?;
        // TOML gives a key to the section above it, which surprises those who add `stake` at the end.
        let misplaced = |key: &str| GAME_KEYS.contains(&key) && !keys.contains(&key);
        if let Some(key) = table.keys().find(|key| misplaced(key.get_ref())) {
            return Err(belongs_at_top(&key.span(), key.get_ref()));
        }
        Section::new(table, item.span(), keys)
    };
    item::list(item, &wanted)?.iter().map(section).collect()
}

fn belongs_at_top(span: &Span, key: &str) -> Mistake {
    Mistake::new(span, format!("`{key}` belongs to the whole game, not to this section"))
        .help("move it to the top of the file, above the first line that starts with [")
}

fn stake(item: &Item) -> Result<Amount, Mistake> {
    let digits = match item.get_ref() {
        DeValue::Integer(_) => item::integer(item)?.to_string(),
        // In TOML, 1.000 can only be one.
        DeValue::Float(float) => float.as_str().trim_start_matches('+').trim_end_matches(".000").to_owned(),
        DeValue::String(text) => text.to_string(),
        _ => return Err(item::expected(item, "a positive number")),
    };
    digits.parse().map_err(|error| Mistake::new(&item.span(), format!("bad stake: {error}")))
}

fn combine(item: &Item) -> Result<Combine, Mistake> {
    match item::text(item)? {
        "sum" => Ok(Combine::Sum),
        "first" => Ok(Combine::First),
        other => Err(Mistake::unknown(&item.span(), "way to combine rules", other, ["sum", "first"])),
    }
}

fn rule(section: &Section, text: &str) -> Result<RuleText, Mistake> {
    if let Some(name) = section.get("name").filter(|name| name.get_ref().as_str() == Some("default")) {
        return Err(Mistake::new(&name.span(), "`default` is the name for throws that match no rule")
            .help("give this rule another name"));
    }
    Ok(RuleText {
        name: section.text("name")?,
        when: section.code("when", text)?,
        pay: item::code(section.require("pay", "pay = 10")?, text)?,
    })
}
