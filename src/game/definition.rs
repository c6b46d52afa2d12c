//! Reads the TOML of a game file. Rules stay text here; `rule` compiles them.

use std::collections::BTreeMap;

use toml::de::{DeTable, DeValue};

use super::Amount;
use super::dice::{Dice, DiceSet, MAX_DICE, MAX_OUTCOMES};
use super::error::{Mistake, Span};
use super::faces;
use super::item::{self, Item, Section};
use super::rule::{Code, check_name};

const GAME_KEYS: &[&str] =
    &["name", "about", "unit", "combine", "default", "stake", "params", "dice", "rules"];

/// What a game file says.
pub(super) struct Definition {
    pub(super) name: Option<String>,
    pub(super) about: Option<String>,
    pub(super) unit: Option<String>,
    pub(super) stake: Option<Amount>,
    pub(super) combine: Combine,
    pub(super) params: BTreeMap<String, i64>,
    pub(super) dice: DiceSet,
    pub(super) rules: Vec<RuleText>,
    pub(super) default: Option<Code>,
}

/// Which of the matching rules pay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Combine {
    Sum,
    First,
}

pub(super) struct RuleText {
    pub(super) name: Option<String>,
    pub(super) when: Option<Code>,
    pub(super) pay: Code,
}

impl Definition {
    pub(super) fn parse(text: &str) -> Result<Self, Mistake> {
        let document = DeTable::parse(text).map_err(|error| syntax_mistake(&error, text))?;
        let game = Section::new(document.get_ref(), 0..0, GAME_KEYS)?;
        let params = game.get("params").map(params).transpose()?.unwrap_or_default();
        let dice =
            game.require("dice", "a [[dice]] section; `icosasim show craps-field` prints a whole file")?;
        let rules = game.require("rules", "a [[rules]] section with `when` and `pay`")?;
        Ok(Self {
            name: game.text("name")?,
            about: game.text("about")?,
            unit: game.text("unit")?,
            stake: game.get("stake").map(stake).transpose()?,
            combine: game.get("combine").map_or(Ok(Combine::Sum), combine)?,
            dice: dice_set(dice, &params)?,
            params,
            rules: sections(rules, "rules", &["name", "when", "pay"])?
                .iter()
                .map(|section| rule(section, text))
                .collect::<Result<_, _>>()?,
            default: game.get("default").map(|item| code(item, text)).transpose()?,
        })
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
fn sections<'a>(item: &'a Item<'a>, key: &str, keys: &[&str]) -> Result<Vec<Section<'a>>, Mistake> {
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

fn params(item: &Item) -> Result<BTreeMap<String, i64>, Mistake> {
    let entries = item::table(item, "a section headed [params]")?.iter().map(|(key, value)| {
        // As parameters these would load, and silently not do what they say.
        if ["stake", "default", "combine"].contains(&key.get_ref().as_ref()) {
            return Err(belongs_at_top(&key.span(), key.get_ref()));
        }
        check_name(key.get_ref(), &key.span())?;
        Ok((key.get_ref().to_string(), item::integer(value)?))
    });
    entries.collect()
}

fn stake(item: &Item) -> Result<Amount, Mistake> {
    // The digits as written: a float would not hold 0.1 exactly.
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

fn dice_set(item: &Item, params: &BTreeMap<String, i64>) -> Result<DiceSet, Mistake> {
    let mut set = DiceSet::default();
    let mut outcomes = 1u64;
    for section in sections(item, "dice", &["name", "count", "faces"])? {
        let name_item = section.require("name", "name = \"d\"")?;
        let name = item::text(name_item)?;
        check_name(name, &name_item.span())?;
        if params.contains_key(name) || set.groups.iter().any(|dice| dice.name == name) {
            return Err(Mistake::new(
                &name_item.span(),
                "this name is taken by other dice or by a parameter",
            )
            .help("give each a name of its own"));
        }
        let count = section.get("count").map_or(Ok(1), dice_count)?;
        let first = set.count();
        if first + count > MAX_DICE {
            return Err(Mistake::new(&name_item.span(), format!("a game has at most {MAX_DICE} dice")));
        }
        let faces_item = section.require("faces", "faces = 6")?;
        let faces = faces::read(faces_item, &mut set.names)?;
        outcomes = outcomes.saturating_mul(u64::from(faces.count).saturating_pow(count as u32));
        if outcomes > MAX_OUTCOMES.into() {
            return Err(faces::too_many_outcomes(faces_item));
        }
        set.groups.push(Dice { name: name.to_owned(), first, count, faces, span: faces_item.span() });
    }
    Ok(set)
}

fn dice_count(item: &Item) -> Result<usize, Mistake> {
    let count = usize::try_from(item::integer(item)?).ok().filter(|count| (1..=MAX_DICE).contains(count));
    count.ok_or_else(|| {
        let limits = format!("a game has at most {MAX_DICE} dice and 2^24 outcomes");
        Mistake::new(&item.span(), format!("`count` must be from 1 to {MAX_DICE}")).help(limits)
    })
}

fn rule(section: &Section, text: &str) -> Result<RuleText, Mistake> {
    if let Some(name) = section.get("name").filter(|name| name.get_ref().as_str() == Some("default")) {
        return Err(Mistake::new(&name.span(), "`default` is the name for throws that match no rule")
            .help("give this rule another name"));
    }
    Ok(RuleText {
        name: section.text("name")?,
        when: section.get("when").map(|item| code(item, text)).transpose()?,
        pay: code(section.require("pay", "pay = 10")?, text)?,
    })
}

fn code(item: &Item, text: &str) -> Result<Code, Mistake> {
    let expression = match item.get_ref() {
        DeValue::String(expression) => expression.to_string(),
        DeValue::Integer(_) => item::integer(item)?.to_string(),
        DeValue::Boolean(truth) => truth.to_string(),
        DeValue::Float(_) => {
            return Err(item::expected(item, "a whole number").help("count in a smaller unit, such as cents"));
        }
        _ => return Err(item::expected(item, "a whole number or an expression in quotes")),
    };
    Ok(Code::new(expression, item.span(), text))
}
