//! Parses dice notation, such as `4d6kh3`. It has no spaces, and letter case does not matter.
//!
//! Where well-known dice rollers give one spelling two meanings, it is refused with both.

use super::parse::{Parsed, Parser};
use super::syntax::{Form, Notation, Syntax};
use crate::game::code::{first_word, in_word};
use crate::model::mistake::{Mistake, brief};
use crate::model::{Comparison, Modifier, Rethrow};

const MAX_MODIFIERS: usize = 32;

#[derive(Clone, Copy)]
enum Kind {
    /// Its number is 1 if none is written.
    Select(Modifier),
    Clamp(Modifier),
    Rethrow(Rethrow),
    Successes,
    /// Another roller's spelling, with advice.
    Foreign(&'static str),
}

/// Each comes before those that it starts with.
const MODIFIERS: &[(&str, Kind)] = &[
    ("!!", Kind::Rethrow(Rethrow::Compound)),
    ("!p", Kind::Foreign("there are no penetrating dice; `!` and `!!` explode")),
    ("!", Kind::Rethrow(Rethrow::Explode)),
    ("kh", Kind::Select(Modifier::KeepHighest)),
    ("kl", Kind::Select(Modifier::KeepLowest)),
    ("k", Kind::Select(Modifier::KeepHighest)),
    ("dh", Kind::Select(Modifier::DropHighest)),
    ("dl", Kind::Select(Modifier::DropLowest)),
    ("ro", Kind::Rethrow(Rethrow::Once)),
    ("rr", Kind::Rethrow(Rethrow::WhileMatching)),
    ("min", Kind::Clamp(Modifier::RaiseTo)),
    ("max", Kind::Clamp(Modifier::LowerTo)),
    ("cs", Kind::Successes),
    ("d", Kind::Foreign("`dl1` drops the lowest die, and `dh1` the highest")),
    ("p", Kind::Foreign("`dl1` drops the lowest die, and `dh1` the highest")),
    ("x", Kind::Foreign("`!` makes dice explode, and `*` multiplies")),
    ("e", Kind::Foreign("`!` makes dice explode")),
    ("mi", Kind::Foreign("`min2` counts a lower die as 2")),
    ("ma", Kind::Foreign("`max5` counts a higher die as 5")),
];

/// Whether `text` has something in it that looks like dice, well written or not.
pub(in crate::game) fn mentions_dice(text: &str) -> bool {
    text.match_indices(['d', 'D']).any(|(at, _)| {
        let before = &text[text[..at].trim_end_matches(in_word).len()..at];
        let has_sides = text[at + 1..].starts_with(|c: char| c.is_ascii_digit() || "%F({".contains(c));
        let is_count = before.chars().all(|c| c.is_ascii_digit());
        // One letter may be meant as a count, as in `nd6`.
        (has_sides && (is_count || before.len() == 1)) || (is_count && !before.is_empty())
    })
}

fn digits(text: &str) -> &str {
    &text[..text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len())]
}

impl<'a> Parser<'a, '_> {
    pub(super) fn at_notation(&self) -> bool {
        match digits(self.rest()).len() {
            0 => self.at_sides(false) && !self.declared.contains(first_word(self.rest())),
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
    fn refuse(&self, start: usize, message: impl Into<String>, help: impl Into<String>) -> Mistake {
        Mistake::new(&self.code.locate(start, self.at.max(start + 1)), message).help(help)
    }

    fn written(&self, start: usize) -> &'a str {
        &self.code.raw[start..self.at]
    }

    /// Digits or an expression in parentheses, if one comes next.
    fn number(&mut self) -> Result<Option<Syntax<'a>>, Mistake> {
        if self.rest().starts_with('(') {
            return self.parenthesised().map(Some);
        }
        let (start, digits) = (self.at, digits(self.rest()));
        self.at += digits.len();
        match digits.parse() {
            Ok(number) => self.node(start, Form::Number(number)).map(Some),
            Err(_) if digits.is_empty() => Ok(None),
            Err(_) => Err(self.refuse(start, "this number does not fit in 64 bits", "use a smaller one")),
        }
    }

    /// The dice that began at `start`, with `count` if that was in parentheses.
    #[inline(never)]
    pub(super) fn notation(&mut self, start: usize, count: Option<Syntax<'a>>) -> Parsed<'a> {
        let count = if count.is_some() { count } else { self.number()? };
        self.at += 1;
        let sides_start = self.at;
        let named = [("%", 1, 100), ("F", -1, 3)].into_iter().find(|(name, ..)| self.eat(name));
        let sides = match named {
            Some((_, _, sides)) => self.node(sides_start, Form::Number(sides))?,
            None => self.number()?.ok_or_else(|| self.no_sides(start))?,
        };
        let mut dice = Notation {
            text: "",
            position: (self.code.whole().start, start),
            count,
            lowest: named.map_or(1, |(_, lowest, _)| lowest),
            sides,
            modifiers: Vec::new(),
            successes: None,
            crowded_by: None,
        };
        while self.modifier(start, &mut dice)? {}
        dice.text = self.written(start);
        dice.crowded_by = [">=", "<=", "==", ">", "<"].into_iter().find_map(|sign| {
            let number = first_word(self.rest().strip_prefix(sign)?);
            (!number.is_empty() && number == digits(number)).then_some((sign, number))
        });
        if self.rest().starts_with('=') && !self.rest().starts_with("==") {
            let (dice, number) = (brief(dice.text), digits(&self.rest()[1..]));
            let help =
                format!("`{dice} == {number}` compares the total, and `{dice}cs={number}` counts such dice");
            return Err(self.refuse(self.at, "unexpected `=`", help));
        }
        self.node(start, Form::Dice(Box::new(dice)))
    }

    fn no_sides(&self, start: usize) -> Mistake {
        let help = if self.rest().starts_with('{') {
            "a die with faces of its own goes in a game file, as in faces = [1, 1, 2, 3]"
        } else {
            "write it as in 3d6, d%, 4dF or 2d(sides)"
        };
        self.refuse(start, "expected the number of faces after `d`", help)
    }

    /// Reads one modifier of the dice that began at `dice_start`, if one comes next.
    fn modifier(&mut self, dice_start: usize, dice: &mut Notation<'a>) -> Result<bool, Mistake> {
        let (start, before) = (self.at, brief(self.written(dice_start)));
        let Some(&(name, kind)) = MODIFIERS.iter().find(|(name, _)| self.eat(name)) else {
            return self.no_modifier(&before).map(|()| false);
        };
        if dice.successes.is_some() {
            return Err(self.refuse(start, "`cs` must come last", "write it as in 8d10!cs>=8"));
        }
        if dice.modifiers.len() == MAX_MODIFIERS {
            return Err(self.refuse(
                start,
                format!("this passes the limit of {MAX_MODIFIERS} modifiers"),
                "use fewer",
            ));
        }
        let incomplete = |parser: &Self, example: &str| {
            parser.refuse(
                start,
                format!("`{name}` needs a number"),
                format!("write it as in {before}{name}{example}"),
            )
        };
        match kind {
            Kind::Foreign(help) => {
                return Err(self.refuse(start, format!("unknown modifier `{name}`"), help));
            }
            Kind::Select(modifier) => dice.modifiers.push((modifier, self.number()?)),
            Kind::Clamp(modifier) => {
                let number = self.number()?.ok_or_else(|| incomplete(self, "3"))?;
                dice.modifiers.push((modifier, Some(number)));
            }
            Kind::Successes => {
                dice.successes = Some(self.target(&before, name)?.ok_or_else(|| incomplete(self, ">=5"))?);
            }
            Kind::Rethrow(how) => dice.modifiers.push(match self.target(&before, name)? {
                Some((comparison, number)) => (Modifier::Rethrow(how, comparison), Some(number)),
                None if name.starts_with('!') => (Modifier::Rethrow(how, Comparison::Equal), None),
                None => return Err(incomplete(self, "1")),
            }),
        }
        Ok(true)
    }

    /// Refuses letters that run on from the dice `before`.
    fn no_modifier(&mut self, before: &str) -> Result<(), Mistake> {
        let (start, word) = (self.at, first_word(self.rest()));
        if self.eat("r") && !self.rest().starts_with(char::is_alphabetic) {
            let target = &self.rest()
                [..self.rest().find(|c| !"0123456789<>=".contains(c)).unwrap_or(self.rest().len())];
            self.at += target.len();
            let target = if target.is_empty() { "1".to_owned() } else { brief(target) };
            let help = format!(
                "`{before}ro{target}` rerolls once, and `{before}rr{target}` until it no longer matches"
            );
            return Err(self.refuse(start, "`r` rerolls once in Foundry, and for ever in Roll20", help));
        }
        self.at = start + word.len();
        if word.is_empty() {
            return Ok(());
        }
        let help = "the modifiers are kh, kl, dh, dl, ro, rr, !, !!, min, max and cs";
        Err(self.refuse(start, format!("unknown modifier `{}`", brief(word)), help))
    }

    /// `N`, `=N`, `>=N` or `<=N`, after the dice `before` and the modifier `name`.
    fn target(&mut self, before: &str, name: &str) -> Result<Option<(Comparison, Syntax<'a>)>, Mistake> {
        let start = self.at;
        if self.rest().starts_with("==") && name.starts_with('!') {
            return Ok(None);
        }
        let sign = [">=", "<=", "==", "=", ">", "<"].into_iter().find(|sign| self.eat(sign)).unwrap_or("");
        let number_start = self.at;
        let number = if !sign.is_empty() && self.eat("-") {
            self.number()?.map(|size| self.node(number_start, Form::Negative(Box::new(size)))).transpose()?
        } else {
            self.number()?
        };
        let written = if number.is_some() { brief(self.written(number_start)) } else { "3".to_owned() };
        if (name, sign) == ("!", "=") {
            let help =
                format!("`{before}!{written}` explodes on {written}, and `{before} != {written}` compares");
            return Err(self.refuse(start - 1, "`!=` may mean exploding dice, or unequal", help));
        }
        let Some(number) = number else {
            let help = format!("write `{before}{name}>=5` or `{before}{name}>=(target)`, without spaces");
            return if sign.is_empty() {
                Ok(None)
            } else {
                Err(self.refuse(start, "expected a number after this", help))
            };
        };
        let comparison = match sign {
            ">=" => Comparison::AtLeast,
            "<=" => Comparison::AtMost,
            ">" | "<" => {
                let (step, symbol) = if sign == ">" { (1, '+') } else { (-1, '-') };
                let beyond = written
                    .parse::<i64>()
                    .map_or(format!("({written} {symbol} 1)"), |n| n.saturating_add(step).to_string());
                let help = format!(
                    "`{before}{name}{sign}={written}` includes {written}, and `{before}{name}{sign}={beyond}` does not"
                );
                return Err(self.refuse(
                    start,
                    format!("`{sign}` includes the number in Roll20, and not elsewhere"),
                    help,
                ));
            }
            _ => Comparison::Equal,
        };
        Ok(Some((comparison, number)))
    }
}
