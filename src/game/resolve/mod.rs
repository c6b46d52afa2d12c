//! From each name in an expression to what it stands for.

mod function;
mod order;
mod scope;

use std::collections::HashSet;

pub(super) use function::{FUNCTIONS, Function};
pub(super) use scope::Binding;

use foldhash::HashMap;

use super::definition::{Code, Definition, StateText};
use super::mistake::{Checked, Mistake, brief, did_you_mean, nearest, suggest};
use super::parse::{Anchor, Construct, Identifier, Syntax, Trees};
use crate::message::Message;
use crate::model::{Extent, GameFile, Param};
use crate::number::Decimal;
use crate::sorting::Arrange;
use crate::{Diagnostic, Offer};
use order::{Readings, ordered};
use scope::Scope;

#[derive(Default)]
pub(super) struct Resolution<'a> {
    /// For each `Construct::Word`, and each call of one of the game's own functions.
    pub(super) words: HashMap<Anchor, Binding>,
    /// For each other `Construct::Call`.
    pub(super) calls: HashMap<Anchor, Function>,
    /// What `Binding::Stake` stands for, unless the game has no stake or has taken the name.
    pub(super) stake: Option<Decimal>,
    /// The file's parameters and then the free names, with the values in force.
    pub(super) parameters: Vec<(&'a str, Decimal)>,
    pub(super) reads_stake: bool,
    /// The states, the weights (as `Binding::Left`), the dice, the `[let]` values and the functions, each
    /// after those that it reads.
    pub(super) order: Vec<Binding>,
    read: HashSet<Binding>,
}

pub(super) fn resolve<'a>(
    definition: &'a Definition,
    file: &'a GameFile,
    trees: &'a Trees,
) -> Checked<Resolution<'a>> {
    let mut resolver =
        Resolver { definition, file, trees, found: Resolution::default(), reading: Vec::new() };
    resolver.game()?;
    Ok(resolver.found)
}

impl Resolution<'_> {
    /// What a word, or a call of one of the game's functions, stands for.
    pub(super) fn binding(&self, syntax: &Syntax) -> Option<Binding> {
        let (Construct::Word(name) | Construct::Call(name, _)) = &syntax.form else { return None };
        self.words.get(&name.position).copied()
    }

    pub(super) fn function(&self, syntax: &Syntax) -> Option<Function> {
        let Construct::Call(name, _) = &syntax.form else { return None };
        self.calls.get(&name.position).copied()
    }

    /// Whether this very piece throws dice.
    pub(super) fn throws(&self, syntax: &Syntax) -> bool {
        matches!(syntax.form, Construct::Dice(_))
            || matches!(self.function(syntax), Some(Function::Chance | Function::Binomial))
    }

    /// The parameters in force, by name. A setting that is no parameter, and that nothing reads, is refused.
    pub(super) fn params(&self, definition: &Definition, file: &GameFile) -> Result<Vec<Param>, Diagnostic> {
        let mut params = Vec::new();
        for (index, &(name, value)) in self.parameters.iter().enumerate() {
            let written = definition.params.get(name).copied();
            if written.is_some() || self.read.contains(&Binding::Parameter(index)) {
                params.push(Param { name: name.to_owned(), value, written });
            }
        }
        params.arrange_by(&|a, b| a.name.cmp(&b.name));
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
    let mistake =
        Mistake::new(&syntax.bytes, "error-ambiguous-die").quoting("dice", dice.text).quoting("name", name);
    let mistake = mistake.respelling(dice.text, &(member + rest)).labelled("means-member");
    Some((section, mistake.respelling(dice.text, &fresh).labelled("means-fresh-die")))
}

struct Resolver<'a> {
    definition: &'a Definition,
    file: &'a GameFile,
    trees: &'a Trees<'a>,
    found: Resolution<'a>,
    /// What has been read since the last named thing began.
    reading: Vec<(Binding, Extent)>,
}

impl<'a> Resolver<'a> {
    fn game(&mut self) -> Checked<()> {
        let Definition { declared, dice, lets, functions, states, until, final_payout, .. } = self.definition;
        let game = self.outermost();
        let (mut things, mut readings) = (Vec::new(), Readings::new());
        let mut note = |this: &mut Self, thing| {
            things.push(thing);
            readings.insert(thing, std::mem::take(&mut this.reading));
        };
        for (index, state) in states.iter().enumerate() {
            self.codes(&game, vec![&state.start])?;
            note(self, Binding::State(index));
        }
        let mut last_hands = HashMap::default();
        for (index, section) in dice.iter().enumerate() {
            self.codes(&game, section.weights.iter().collect())?;
            self.reading.extend(
                section
                    .deck
                    .filter(|&deck| deck != index)
                    .map(|deck| (Binding::Left(deck), section.bytes.clone())),
            );
            note(self, Binding::Left(index));
            self.codes(&game, section.count.iter().collect())?;
            // The hands of a deck are dealt in the order written.
            let last_hand = section.deck.and_then(|deck| last_hands.insert(deck, Binding::Dice(index)));
            let before = last_hand.into_iter().chain([Binding::Left(index)]);
            self.reading.extend(before.map(|thing| (thing, section.bytes.clone())));
            note(self, Binding::Dice(index));
        }
        for (index, (_, code)) in lets.iter().enumerate() {
            self.codes(&game, vec![code])?;
            note(self, Binding::Let(index));
        }
        for (index, function) in functions.iter().enumerate() {
            let mut body = game.inner();
            function.parameters.iter().for_each(|parameter| body.bind_local(parameter));
            self.codes(&body, vec![&function.body])?;
            note(self, Binding::Function(index));
        }
        for (index, choice) in self.definition.choices.iter().enumerate() {
            self.codes(&game, choice.early_codes().collect())?;
            note(self, Binding::Choice(index));
        }
        self.found.order =
            ordered(&things, &readings).map_err(|(circle, bytes)| self.circular(&circle, &bytes))?;

        let reshuffles = dice.iter().flat_map(|section| &section.reshuffle);
        self.codes(
            &game,
            self.definition.paying_codes().chain(until).chain(final_payout).chain(reshuffles).collect(),
        )?;
        self.codes(&game, self.definition.choices.iter().flat_map(|choice| choice.late_codes()).collect())?;
        let mut paid = game.inner();
        if !declared.contains("payout") && game.find("payout").is_none() {
            paid.bind("payout", Binding::Payout);
        }
        self.codes(&paid, states.iter().map(|state| &state.next).collect())?;

        let mut asked = paid.inner();
        self.bind_free_names(&mut asked);
        if asked.find("throws").is_none() && (until.is_some() || !states.is_empty()) {
            asked.bind("throws", Binding::Throws);
        }
        let rules = self.definition.strategy.iter().map(|rule| &rule.code);
        self.codes(&asked, self.definition.questions().chain(rules).collect())
    }

    fn circular(&self, circle: &[Binding], bytes: &Extent) -> Mistake {
        let Definition { dice, lets, functions, states, .. } = self.definition;
        let mut names = Vec::new();
        for &thing in circle {
            names.push(match thing {
                Binding::State(index) => {
                    return Mistake::new(&states[index].start.whole(), "error-start-not-fixed");
                }
                Binding::Dice(index) | Binding::Left(index) => &dice[index].name,
                Binding::Let(index) => &lets[index].0,
                Binding::Function(index) => &functions[index].name,
                Binding::Choice(index) => &self.definition.choices[index].name,
                _ => continue,
            });
        }
        names.dedup();
        let path: Vec<_> = names.iter().chain(names.first()).map(|name| name.as_str()).collect();
        let is_recursion = circle.iter().all(|thing| matches!(thing, Binding::Function(_)));
        let mistake =
            Mistake::new(bytes, if is_recursion { "error-recursion" } else { "error-circular-definition" });
        mistake.quoting("name", path[0]).quoting("path", &path.join(" -> "))
    }

    /// All that the game names.
    fn outermost(&mut self) -> Scope<'a> {
        let (definition, file, mut scope) = (self.definition, self.file, Scope::default());
        let stake = file.stake.or(definition.stake.as_ref().map(|(stake, _)| *stake));
        if let Some(stake) = stake.filter(|_| !definition.declared.contains("stake")) {
            self.found.stake = Some(stake.into());
            scope.bind("stake", Binding::Stake);
        }
        for (name, written) in &definition.params {
            self.bind_parameter(&mut scope, name, *file.settings.get(name).unwrap_or(written));
        }
        let Definition { lookups, states, dice, lets, functions, .. } = definition;
        let mut bind = |kind: fn(usize) -> Binding, names: Vec<&'a String>| {
            names.into_iter().enumerate().for_each(|(index, name)| scope.bind(name, kind(index)));
        };
        bind(Binding::Table, lookups.iter().map(|lookup| &lookup.name).collect());
        bind(Binding::State, states.iter().map(|state| &state.name).collect());
        bind(Binding::Dice, dice.iter().map(|dice| &dice.name).collect());
        bind(Binding::Let, lets.iter().map(|(name, _)| name).collect());
        bind(Binding::Function, functions.iter().map(|function| &function.name).collect());
        bind(Binding::Choice, definition.choices.iter().map(|choice| &choice.name).collect());
        if file.is_expression {
            self.bind_free_names(&mut scope);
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
        match &syntax.form {
            Construct::Word(word) => self.word(scope, word)?,
            Construct::Call(name, arguments) => {
                if let Some(Function::Left) = self.call(scope, name)? {
                    return self.deck(scope, arguments, syntax);
                }
            }
            Construct::Comprehension(each) => {
                self.expression(scope, &each.source)?;
                let mut inner = scope.inner();
                inner.bind_local(each.name.text);
                return each
                    .filter
                    .iter()
                    .chain([&each.body])
                    .try_for_each(|part| self.expression(&inner, part));
            }
            _ => {}
        }
        syntax.form.children().into_iter().try_for_each(|child| self.expression(scope, child))
    }

    fn read(&mut self, name: &Identifier, binding: Binding) {
        self.found.words.insert(name.position, binding);
        self.found.read.insert(binding);
        let thing = if let Binding::Time(choice, _) = binding { Binding::Choice(choice) } else { binding };
        self.reading.push((thing, name.bytes.clone()));
    }

    #[inline(never)]
    fn word(&mut self, scope: &Scope, word: &Identifier) -> Checked<()> {
        let mut choices = self.definition.choices.iter().enumerate();
        let time = || choices.find_map(|(at, choice)| Some(Binding::Time(at, choice.time_named(word.text)?)));
        let binding = scope
            .find(word.text)
            .or_else(time)
            .ok_or_else(|| self.unknown_word(scope, word.text, &word.bytes))?;
        if let Binding::Function(index) = binding {
            let example = self.definition.functions[index].parameters.join(", ");
            let mistake = Mistake::new(&word.bytes, "error-wrong-arguments").quoting("name", word.text);
            return Err(mistake.quoting("example", &example));
        }
        self.read(word, binding);
        self.found.reads_stake |= word.text == "stake"
            && !self.definition.declared.contains("stake")
            && !matches!(binding, Binding::Local(_));
        Ok(())
    }

    /// The game's own functions hide those of the language, so that a new one breaks no game.
    #[inline(never)]
    fn call(&mut self, scope: &Scope, name: &Identifier) -> Checked<Option<Function>> {
        if let Some(own @ Binding::Function(_)) = scope.find_outermost(name.text) {
            self.read(name, own);
            return Ok(None);
        }
        let function = FUNCTIONS.iter().find(|(_, known, _)| *known == name.text);
        let (function, ..) =
            function.ok_or_else(|| unknown_function(self.definition, scope, name.text, &name.bytes))?;
        self.found.calls.insert(name.position, *function);
        Ok(Some(*function))
    }

    /// The argument of `left(card)` or `left(card.rank)`, which does not read the cards drawn.
    #[inline(never)]
    fn deck(&mut self, scope: &Scope, arguments: &[Syntax], call: &Syntax) -> Checked<()> {
        let named = match arguments {
            [Syntax { form: Construct::Attribute(dice, _), .. }] => Some(&dice.form),
            [dice] => Some(&dice.form),
            _ => None,
        };
        if let Some(Construct::Word(word)) = named {
            match scope.find(word.text).ok_or_else(|| self.unknown_word(scope, word.text, &word.bytes))? {
                Binding::Dice(section) if self.definition.dice[section].deck.is_some() => {
                    self.read(word, Binding::Left(section));
                    return Ok(());
                }
                Binding::Dice(_) => {
                    return Err(Mistake::new(&word.bytes, "error-not-a-deck").quoting("name", word.text));
                }
                _ => {}
            }
        }
        Err(Mistake::new(&call.bytes, "error-deck-expected"))
    }

    #[inline(never)]
    fn unknown_word(&self, scope: &Scope, word: &str, bytes: &Extent) -> Mistake {
        let definition = self.definition;
        let not_here = |key| Mistake::new(bytes, key).quoting("name", word);
        match word {
            "stake" => return not_here("error-stake-not-given").offering(Offer::Field("stake")),
            "throws" if self.definition.until.is_some() => return not_here("error-throws-used-early"),
            "payout" => return not_here("error-payout-used-early"),
            _ => {}
        }
        let (stem, digits) = word.split_at(word.trim_end_matches(|c: char| c.is_ascii_digit()).len());
        let is_count = |count: &&str| !digits.is_empty() && (count.len() == 1 || scope.find(count).is_some());
        let meant =
            |text: String| not_here("error-unknown-name").advise(did_you_mean(&text)).respelling(word, &text);
        let is_start =
            |state: &StateText| state.start.text() == word && state.start.whole().contains(&bytes.start);
        if definition.names.id(word).is_some()
            || (definition.states.iter().any(is_start)
                && nearest(word, &Vec::from_iter(scope.names())).is_none())
        {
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
fn unknown_function(definition: &Definition, scope: &Scope, name: &str, bytes: &Extent) -> Mistake {
    if scope.find(name).is_none() {
        let own = definition.functions.iter().map(|function| function.name.as_str());
        let known: Vec<_> = own.chain(FUNCTIONS.map(|(_, known, _)| known)).collect();
        return Mistake::unknown(bytes, "error-unknown-function", name, &known);
    }
    let mistake = Mistake::new(bytes, "error-not-a-function").quoting("name", name);
    if name == "d" { mistake.advise("mend-index-or-fresh-die").respelling("d", "1d") } else { mistake }
}
