//! Parses dice notation, such as `4d6kh3`. It has no spaces, and letter case does not matter.
//!
//! Where well-known dice rollers give one spelling two meanings, it is refused with both.

use super::parser::{Parsed, Parser};
use super::syntax::{Construct, DiceNotation, Syntax};
use crate::game::definition::first_word;
use crate::game::mistake::{Checked, Mistake};
use crate::model::{Modifier, Relation, Rethrow};

const MAX_MODIFIERS: usize = 32;

#[derive(Clone, Copy)]
enum ModifierKind {
    /// Its number is 1 if none is written.
    Select(Modifier),
    Clamp(Modifier),
    Rethrow(Rethrow),
    Successes,
    /// Another roller's spelling, with advice and with those that it may mean.
    Foreign(&'static str, &'static [&'static str]),
}

/// Each comes before those that it starts with.
const MODIFIERS: &[(&str, ModifierKind)] = &[
    ("!!", ModifierKind::Rethrow(Rethrow::Compound)),
    ("!p", ModifierKind::Foreign("mend-no-penetration", &["!", "!!"])),
    ("!", ModifierKind::Rethrow(Rethrow::Explode)),
    ("kh", ModifierKind::Select(Modifier::KeepHighest)),
    ("kl", ModifierKind::Select(Modifier::KeepLowest)),
    ("k", ModifierKind::Select(Modifier::KeepHighest)),
    ("dh", ModifierKind::Select(Modifier::DropHighest)),
    ("dl", ModifierKind::Select(Modifier::DropLowest)),
    ("ro", ModifierKind::Rethrow(Rethrow::Once)),
    ("rr", ModifierKind::Rethrow(Rethrow::WhileMatching)),
    ("min", ModifierKind::Clamp(Modifier::RaiseTo)),
    ("max", ModifierKind::Clamp(Modifier::LowerTo)),
    ("cs", ModifierKind::Successes),
    ("d", ModifierKind::Foreign("mend-drop", &["dl", "dh"])),
    ("p", ModifierKind::Foreign("mend-drop", &["dl", "dh"])),
    ("xo", ModifierKind::Rethrow(Rethrow::ExplodeOnce)),
    ("x", ModifierKind::Rethrow(Rethrow::Explode)),
    ("e", ModifierKind::Foreign("mend-explode", &["!"])),
    ("mi", ModifierKind::Foreign("mend-min", &["min"])),
    ("ma", ModifierKind::Foreign("mend-max", &["max"])),
];

fn digits(text: &str) -> &str {
    &text[..text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len())]
}

impl<'a> Parser<'a, '_> {
    pub(super) fn at_notation(&self) -> bool {
        match digits(self.rest()).len() {
            0 => {
                let word = first_word(self.rest());
                let is_name = self.declared.contains(word) || self.locals.contains(word);
                self.at_sides(false) && (!is_name || self.rest()[1..].starts_with('{'))
            }
            count => self.rest()[count..].starts_with(['d', 'D']),
        }
    }

    /// Whether `d6` or the like comes next. After a count, it can be nothing but dice.
    pub(super) fn at_sides(&self, after_count: bool) -> bool {
        self.rest().strip_prefix(['d', 'D']).is_some_and(|sides| {
            let is_fudge = sides.starts_with('F') || first_word(sides) == "f";
            after_count || is_fudge || sides.starts_with(|c: char| c.is_ascii_digit() || "%({".contains(c))
        })
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.rest().get(..text.len()).is_some_and(|next| next.eq_ignore_ascii_case(text));
        self.at += if found { text.len() } else { 0 };
        found
    }

    /// A mistake from `start` to here, or at the next character.
    fn refuse(&self, start: usize, key: &str) -> Mistake {
        Mistake::new(&self.code.locate(start, self.at.max(start + 1)), key)
    }

    /// Offers two spellings of the dice from `start` to here, which the message has as `$first` and `$second`.
    fn either(&self, mistake: Mistake, start: usize, [first, second]: [String; 2]) -> Mistake {
        let (bytes, written) = (self.code.locate(start, self.at), self.written(start));
        let mistake = mistake.quoting("first", &first).quoting("second", &second);
        mistake.replacing(&bytes, written, &first).replacing(&bytes, written, &second)
    }

    fn written(&self, start: usize) -> &'a str {
        &self.code.raw[start..self.at]
    }

    /// Digits or an expression in parentheses, if one comes next.
    fn number(&mut self) -> Checked<Option<Syntax<'a>>> {
        if self.rest().starts_with('(') {
            return self.parenthesised().map(Some);
        }
        let (start, digits) = (self.at, digits(self.rest()));
        self.at += digits.len();
        match digits.parse() {
            Ok(number) => self.node(start, Construct::Number(number)).map(Some),
            Err(_) if digits.is_empty() => Ok(None),
            Err(_) => Err(self.refuse(start, "error-number-too-long")),
        }
    }

    /// The dice that began at `start`, with `count` if that was in parentheses.
    #[inline(never)]
    pub(super) fn notation(&mut self, start: usize, count: Option<Syntax<'a>>) -> Parsed<'a> {
        let count = if count.is_some() { count } else { self.number()? };
        self.at += 1;
        let sides_start = self.at;
        let named = [("%", 1, 100), ("F", -1, 3)].into_iter().find(|(name, ..)| self.eat(name));
        let faces = if named.is_none() && self.eat("{") { self.faces()? } else { Vec::new() };
        let sides = match named {
            None if !faces.is_empty() => self.node(sides_start, Construct::Number(1))?,
            Some((_, _, sides)) => self.node(sides_start, Construct::Number(sides))?,
            None => self.number()?.ok_or_else(|| self.refuse(start, "error-sides-expected"))?,
        };
        let mut dice = DiceNotation {
            text: "",
            position: (self.code.whole().start, start),
            count,
            lowest: named.map_or(1, |(_, lowest, _)| lowest),
            sides,
            faces,
            modifiers: Vec::new(),
            successes: None,
            crowded_by: None,
        };
        while self.modifier(start, &mut dice)? {}
        dice.text = self.written(start);
        dice.crowded_by = [">=", "<=", "==", ">", "<"].into_iter().find_map(|sign| {
            let number = first_word(self.rest().strip_prefix(sign)?);
            let bytes = self.code.locate(start, self.at + sign.len() + number.len());
            (!number.is_empty() && number == digits(number)).then_some((sign, number, bytes))
        });
        if self.rest().starts_with('=') && !self.rest().starts_with("==") {
            let (mistake, number) =
                (self.refuse(self.at, "error-ambiguous-equals"), digits(&self.rest()[1..]));
            self.at += 1 + number.len();
            let spellings = [" == ", "cs="].map(|sign| format!("{}{sign}{number}", dice.text));
            return Err(self.either(mistake, start, spellings));
        }
        self.node(start, Construct::Dice(Box::new(dice)))
    }

    /// What follows `d{`: faces, each perhaps with a colon and a weight.
    #[inline(never)]
    fn faces(&mut self) -> Checked<Vec<(Syntax<'a>, Option<Syntax<'a>>)>> {
        let mut faces = Vec::<(Syntax, Option<Syntax>)>::new();
        while faces.is_empty() || (self.take(",") && !self.rest().trim_start().starts_with('}')) {
            let face = self.item()?;
            let weight = if self.take(":") { Some(self.item()?) } else { None };
            if faces.first().is_some_and(|(_, first)| first.is_some() != weight.is_some()) {
                return Err(Mistake::new(&face.bytes, "error-some-weights"));
            }
            faces.push((face, weight));
        }
        self.close("}")?;
        Ok(faces)
    }

    /// Reads one modifier of the dice that began at `dice_start`, if one comes next.
    fn modifier(&mut self, dice_start: usize, dice: &mut DiceNotation<'a>) -> Checked<bool> {
        let (start, before) = (self.at, self.written(dice_start));
        let Some(&(name, kind)) = MODIFIERS.iter().find(|(name, _)| self.eat(name)) else {
            return self.no_modifier(dice_start).map(|()| false);
        };
        if dice.successes.is_some() {
            return Err(self.refuse(start, "error-successes-not-last"));
        }
        if dice.modifiers.len() == MAX_MODIFIERS {
            return Err(self.refuse(start, "error-too-many-modifiers").with("limit", MAX_MODIFIERS));
        }
        let incomplete = |parser: &Self, number: &str| {
            let mistake = parser.refuse(start, "error-modifier-without-number").with("name", name);
            mistake.quoting("example", &format!("{before}{name}{number}"))
        };
        match kind {
            ModifierKind::Foreign(help, meant) => {
                let mistake = self.refuse(start, "error-unknown-modifier").with("name", name).advise(help);
                return Err(meant
                    .iter()
                    .fold(mistake, |mistake, meant| mistake.respelling(self.written(start), meant)));
            }
            ModifierKind::Select(modifier) => dice.modifiers.push((modifier, self.number()?)),
            ModifierKind::Clamp(modifier) => {
                let number = self.number()?.ok_or_else(|| incomplete(self, "3"))?;
                dice.modifiers.push((modifier, Some(number)));
            }
            ModifierKind::Successes => {
                dice.successes = Some(self.target(dice_start, name)?.ok_or_else(|| incomplete(self, ">=5"))?);
            }
            ModifierKind::Rethrow(_)
                if name == "x" && self.rest().starts_with(|c: char| c.is_ascii_digit() || c == '(') =>
            {
                let number_start = self.at;
                self.number()?;
                let spellings =
                    [" * ", "x="].map(|sign| format!("{before}{sign}{}", self.written(number_start)));
                return Err(self.either(self.refuse(start, "error-ambiguous-times"), dice_start, spellings));
            }
            ModifierKind::Rethrow(how) => dice.modifiers.push(match self.target(dice_start, name)? {
                Some((comparison, number)) => (Modifier::Rethrow(how, comparison), Some(number)),
                None if name.starts_with(['!', 'x']) => (Modifier::Rethrow(how, Relation::Equal), None),
                None => return Err(incomplete(self, "1")),
            }),
        }
        Ok(true)
    }

    /// Refuses letters that run on from the dice that began at `dice_start`.
    fn no_modifier(&mut self, dice_start: usize) -> Checked<()> {
        let (start, before, word) = (self.at, self.written(dice_start), first_word(self.rest()));
        if self.eat("r") && !self.rest().starts_with(char::is_alphabetic) {
            let target = self.rest().split(|c| !"0123456789<>=".contains(c)).next().unwrap_or_default();
            self.at += target.len();
            let target = if target.is_empty() { "1" } else { target };
            let spellings = ["ro", "rr"].map(|name| format!("{before}{name}{target}"));
            return Err(self.either(self.refuse(start, "error-ambiguous-reroll"), dice_start, spellings));
        }
        self.at = start + word.len();
        if word.is_empty() {
            Ok(())
        } else {
            Err(self.refuse(start, "error-unknown-modifier").quoting("name", word))
        }
    }

    /// `N`, `=N`, `>=N`, `<=N` or a list, after the modifier `name` of the dice that began at `dice_start`.
    fn target(&mut self, dice_start: usize, name: &str) -> Checked<Option<(Relation, Syntax<'a>)>> {
        let (start, before) = (self.at, self.written(dice_start));
        if self.rest().starts_with("==") && name.starts_with(['!', 'x']) {
            return Ok(None);
        }
        let sign = [">=", "<=", "==", "=", ">", "<"].into_iter().find(|sign| self.eat(sign)).unwrap_or("");
        let number_start = self.at;
        let number = if !sign.is_empty() && self.eat("-") {
            self.number()?
                .map(|size| self.node(number_start, Construct::Negative(Box::new(size))))
                .transpose()?
        } else if !sign.starts_with(['<', '>']) && self.eat("[") {
            Some(self.list(number_start)?)
        } else if let Some(decimal) = self.decimal()? {
            Some(decimal)
        } else {
            self.number()?
        };
        let written = if number.is_some() { self.written(number_start) } else { "3" };
        let (key, start, spellings) = match (sign, number) {
            ("=", _) if name == "!" => {
                let exploding =
                    if written.starts_with('-') { format!("({written})") } else { written.to_owned() };
                let spellings =
                    [format!("{before}{exploding}"), format!("{} != {written}", &before[..before.len() - 1])];
                ("error-ambiguous-unequal", start - 1, spellings)
            }
            ("", None) => return Ok(None),
            (_, None) => return Err(self.refuse(start, "error-target-expected").quoting("dice", before)),
            (">" | "<", Some(_)) => {
                let (step, symbol) = if sign == ">" { (1, '+') } else { (-1, '-') };
                let beyond = written
                    .parse::<i64>()
                    .map_or(format!("({written} {symbol} 1)"), |n| n.saturating_add(step).to_string());
                (
                    "error-ambiguous-target",
                    start,
                    [written, &beyond].map(|bound| format!("{before}{sign}={bound}")),
                )
            }
            (">=", Some(number)) => return Ok(Some((Relation::AtLeast, number))),
            ("<=", Some(number)) => return Ok(Some((Relation::AtMost, number))),
            (_, Some(number)) => return Ok(Some((Relation::Equal, number))),
        };
        Err(self.either(
            self.refuse(start, key).with("sign", sign).quoting("number", written),
            dice_start,
            spellings,
        ))
    }
}
