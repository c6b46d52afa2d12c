//! From each name in an expression to what it stands for.

mod function;
mod scope;

use std::collections::{BTreeMap, HashSet};

pub(super) use function::{FUNCTIONS, Function};
pub(super) use scope::Binding;

use super::definition::{Code, Definition};
use super::mistake::{Checked, Mistake, brief, did_you_mean, nearest, suggest};
use super::parse::{Construct, Position, Syntax, Trees};
use crate::message::Message;
use crate::model::{Extent, GameFile, Param};
use crate::number::Decimal;
use crate::{Diagnostic, Offer};
use scope::Scope;

#[derive(Default)]
pub(super) struct Resolution<'a> {
    /// For each `Construct::Word`.
    pub(super) words: BTreeMap<Position, Binding>,
    /// For each `Construct::Call`.
    pub(super) calls: BTreeMap<Position, Function>,
    /// What `Binding::Stake` stands for, unless the game has no stake or has taken the name.
    pub(super) stake: Option<Decimal>,
    /// The file's parameters and then the free names, with the values in force.
    pub(super) parameters: Vec<(&'a str, Decimal)>,
    pub(super) reads_stake: bool,
    read: HashSet<Binding>,
}

pub(super) fn resolve<'a>(
    definition: &'a Definition,
    file: &'a GameFile,
    trees: &'a Trees,
) -> Checked<Resolution<'a>> {
    let mut resolver = Resolver { definition, file, trees, found: Resolution::default() };
    resolver.game()?;
    Ok(resolver.found)
}

impl Resolution<'_> {
    /// The parameters in force, by name. A setting that is no parameter, and that nothing reads, is refused.
    pub(super) fn params(&self, definition: &Definition, file: &GameFile) -> Result<Vec<Param>, Diagnostic> {
        let mut params = Vec::new();
        for (index, &(name, value)) in self.parameters.iter().enumerate() {
            let written = definition.params.get(name).copied();
            if written.is_some() || self.read.contains(&Binding::Parameter(index)) {
                params.push(Param { name: name.to_owned(), value, written });
            }
        }
        params.sort_by(|a, b| a.name.cmp(&b.name));
        let known: Vec<&str> = params.iter().map(|param| param.name.as_str()).collect();
        match file.settings.iter().find(|(name, _)| known.binary_search(&name.as_str()).is_err()) {
            None => Ok(params),
            Some((name, value)) => Err(Diagnostic::new("error-unknown-parameter")
                .with("game", file.origin.as_str())
                .with("name", brief(name))
                .advise(suggest(name, &known))
                .offering(nearest(name, &known).map(|near| Offer::set("set", format!("{near}={value}"))))
                .usage()),
        }
    }
}

/// The section `d` if `syntax` is notation such as `d2`, and the mistake of taking that for its second die.
pub(super) fn resembled_section(definition: &Definition, syntax: &Syntax) -> Option<(usize, Mistake)> {
    let Construct::Dice(dice) = &syntax.form else { return None };
    let (name, digits) = dice.text.split_at(1);
    let (index, rest) = digits.split_at(digits.find(|c: char| !c.is_ascii_digit()).unwrap_or(digits.len()));
    if dice.count.is_some() || index.is_empty() || rest.contains(char::is_alphabetic) {
        return None;
    }
    let section = definition.dice.iter().position(|section| section.name == name)?;
    let (member, fresh) = (format!("{name}[{index}]"), format!("1{}", dice.text));
    let mistake = Mistake::new(&syntax.bytes, "error-ambiguous-die")
        .quoting("dice", dice.text)
        .quoting("name", name)
        .quoting("member", &member);
    Some((section, mistake.respelling(dice.text, &(member + rest)).respelling(dice.text, &fresh)))
}

pub(super) fn reads_old_let(bytes: &Extent) -> Mistake {
    Mistake::new(bytes, "error-ending-reads-let")
}

struct Resolver<'a> {
    definition: &'a Definition,
    file: &'a GameFile,
    trees: &'a Trees<'a>,
    found: Resolution<'a>,
}

impl<'a> Resolver<'a> {
    fn game(&mut self) -> Checked<()> {
        let Definition { declared, lets, states, of, given, .. } = self.definition;
        let mut game = self.constants();
        states.iter().enumerate().for_each(|(index, state)| game.bind(&state.name, Binding::State(index)));
        for (index, dice) in self.definition.dice.iter().enumerate() {
            self.codes(&game, dice.count.iter().chain(&dice.weights).collect())?;
            game.bind(&dice.name, Binding::Dice(index));
        }
        self.codes(&game, states.iter().map(|state| &state.start).collect())?;
        for (index, (name, code)) in lets.iter().enumerate() {
            self.codes(&game, vec![code])?;
            game.bind(name, Binding::Let(index));
        }
        self.codes(&game, self.definition.paying_codes().collect())?;

        let mut ending = game.inner();
        lets.iter().enumerate().for_each(|(index, (name, _))| ending.bind(name, Binding::OldLet(index)));
        self.codes(&ending, self.definition.until.iter().chain(&self.definition.final_payout).collect())?;

        let mut paid = game.inner();
        if !declared.contains("payout") && game.find("payout").is_none() {
            paid.bind("payout", Binding::Payout);
        }
        self.codes(&paid, states.iter().map(|state| &state.next).collect())?;

        if let Some(question) = of.as_ref().or(given.as_ref()).filter(|_| !states.is_empty()) {
            return Err(Mistake::new(&question.whole(), "error-question-of-rounds"));
        }
        let mut asked = paid.inner();
        self.bind_free_names(&mut asked);
        self.codes(&asked, of.iter().chain(given).collect())
    }

    /// The outermost scope: the stake, the parameters and the tables.
    fn constants(&mut self) -> Scope<'a> {
        let (definition, file, mut scope) = (self.definition, self.file, Scope::default());
        let stake = file.stake.or(definition.stake.as_ref().map(|(stake, _)| *stake));
        if let Some(stake) = stake.filter(|_| !definition.declared.contains("stake")) {
            self.found.stake = Some(stake.into());
            scope.bind("stake", Binding::Stake);
        }
        for (name, written) in &definition.params {
            self.bind_parameter(&mut scope, name, *file.settings.get(name).unwrap_or(written));
        }
        if file.is_expression {
            self.bind_free_names(&mut scope);
        }
        for (index, lookup) in definition.lookups.iter().enumerate() {
            scope.bind(&lookup.name, Binding::Table(index));
        }
        scope
    }

    fn bind_parameter<'s>(&mut self, scope: &mut Scope<'s>, name: &'a str, value: Decimal)
    where
        'a: 's,
    {
        scope.bind(name, Binding::Parameter(self.found.parameters.len()));
        self.found.parameters.push((name, value));
    }

    /// Settings whose names mean nothing else.
    fn bind_free_names<'s>(&mut self, scope: &mut Scope<'s>)
    where
        'a: 's,
    {
        for (name, &value) in &self.file.settings {
            if scope.find(name).is_none() {
                self.bind_parameter(scope, name, value);
            }
        }
    }

    fn codes(&mut self, scope: &Scope, codes: Vec<&Code>) -> Checked<()> {
        codes.into_iter().try_for_each(|code| self.expression(scope, self.trees.of(code)))
    }

    fn expression(&mut self, scope: &Scope, syntax: &Syntax) -> Checked<()> {
        if let Construct::Word(word) = &syntax.form {
            let binding =
                scope.find(word.text).ok_or_else(|| self.unknown_word(scope, word.text, &word.bytes))?;
            self.found.words.insert(word.position, binding);
            self.found.read.insert(binding);
            self.found.reads_stake |= word.text == "stake" && !self.definition.declared.contains("stake");
        }
        if let Construct::Call(name, _) = &syntax.form {
            let function = FUNCTIONS.iter().find(|(_, known, _)| *known == name.text);
            let (function, ..) = function.ok_or_else(|| unknown_function(scope, name.text, &name.bytes))?;
            self.found.calls.insert(name.position, *function);
        }
        syntax.form.children().into_iter().try_for_each(|child| self.expression(scope, child))
    }

    #[inline(never)]
    fn unknown_word(&self, scope: &Scope, word: &str, bytes: &Extent) -> Mistake {
        let definition = self.definition;
        let not_here = |key| Mistake::new(bytes, key).quoting("name", word);
        match word {
            _ if definition.declared.contains(word) => return not_here("error-name-used-early"),
            "stake" => return not_here("error-stake-not-given").offering(Offer::Field("stake")),
            "payout" => return not_here("error-payout-used-early"),
            _ => {}
        }
        let (stem, digits) = word.split_at(word.trim_end_matches(|c: char| c.is_ascii_digit()).len());
        let is_count = |count: &&str| !digits.is_empty() && (count.len() == 1 || scope.find(count).is_some());
        let meant =
            |text: String| not_here("error-unknown-name").advise(did_you_mean(&text)).respelling(word, &text);
        if definition.names.id(word).is_some() {
            let help = Message::new("mend-quote-name").with("name", brief(word));
            return meant(format!("'{word}'")).respelling(word, &format!("\"{word}\"")).advise(help);
        } else if definition.dice.iter().any(|dice| dice.name == stem) {
            return meant(format!("{stem}[{digits}]"));
        } else if let Some(count) = stem.strip_suffix(['d', 'D']).filter(is_count) {
            return meant(format!("({count})d{digits}"));
        }
        let known: Vec<&str> = scope.names().into_iter().chain(["true", "false"]).collect();
        let (mut mistake, setting) =
            (Mistake::unknown(bytes, "error-unknown-name", word, &known), format!("{word}=3"));
        if self.file.is_expression && self.file.settings.is_empty() {
            mistake = mistake.advise(Message::new("mend-set").with("setting", brief(&setting)));
        }
        if self.file.is_expression { mistake.offering(Offer::set("set", setting)) } else { mistake }
    }
}

#[inline(never)]
fn unknown_function(scope: &Scope, name: &str, bytes: &Extent) -> Mistake {
    if scope.find(name).is_none() {
        return Mistake::unknown(
            bytes,
            "error-unknown-function",
            name,
            &FUNCTIONS.map(|(_, known, _)| known),
        );
    }
    let mistake = Mistake::new(bytes, "error-not-a-function").quoting("name", name);
    if name == "d" { mistake.advise("mend-index-or-fresh-die").respelling("d", "1d") } else { mistake }
}
