//! The questions of `play`, their answers, and what each cost.

use unicode_normalization::UnicodeNormalization;

use crate::Diagnostic;
use crate::best::{self, WeighedOption};
use crate::message::Message;
use crate::model::{Choice, Look, Meaning, Model, Pick, Values};
use crate::report::Table;
use crate::report::tables::{CHOICES, OFFERED, QUESTION};

/// More options than these are not listed in the text.
const MOST_LISTED: usize = 64;

/// A choice that is waiting to be made.
pub(super) struct Question<'a> {
    model: &'a Model,
    choice: &'a Choice,
    /// The state and what is seen.
    known: Vec<(String, String)>,
    pub(super) options: Vec<WeighedOption>,
    best: usize,
}

/// A choice that was made.
pub(super) struct Answered {
    pub(super) throw: u64,
    name: String,
    option: String,
    /// What best play takes and what was lost by not taking it, unless the game is too large to tell.
    verdict: Option<(String, f64)>,
}

impl<'a> Question<'a> {
    pub(super) fn new(
        model: &'a Model,
        choice: usize,
        values: &mut Values,
        (options, best): (Vec<WeighedOption>, usize),
    ) -> Result<Self, Diagnostic> {
        let moment = model.moment(choice);
        let (choice, holdings, mut seen) =
            (&model.choices().list[choice], model.holdings().into_iter(), Vec::new());
        let mut known = Vec::from_iter(
            holdings.map(|it| (it.name.clone(), model.spell_option(it.look, &it.members(&values.state)))),
        );
        moment.look(values);
        for sight in &choice.sees {
            moment.sight(values, sight, &mut seen)?;
            known.push((sight.name.clone(), model.spell_option(sight.look, &seen)));
        }
        Ok(Self { model, choice, known, options, best })
    }

    fn spell(&self, option: usize) -> String {
        self.model.spell_option(self.choice.look, &self.options[option].0)
    }

    /// The place of the option that `answer` spells, starts to spell, or numbers as in `#2`.
    pub(super) fn read(&self, answer: &str) -> Result<usize, Diagnostic> {
        let (answer, look) = (answer.trim().nfc().collect::<String>(), self.choice.look);
        let spelt =
            self.model.read_members(look, &answer).filter(|_| !answer.is_empty()).and_then(|mut members| {
                members.sort_unstable();
                self.options.iter().position(|(option, _)| *option == members)
            });
        let is_number = matches!(look, Look::Plain(Meaning::Number(_)));
        let numbered = || {
            let digits = answer.strip_prefix('#').or((!is_number).then_some(&answer))?;
            digits.trim().parse::<usize>().ok()?.checked_sub(1).filter(|&place| place < self.options.len())
        };
        let begun = || {
            let starts =
                |&option: &usize| self.spell(option).to_lowercase().starts_with(&answer.to_lowercase());
            let found = Vec::from_iter((0..self.options.len()).filter(starts));
            (found.len() == 1 && !is_number && self.choice.pick == Pick::One).then(|| found[0])
        };
        spelt.or_else(numbered).or_else(begun).ok_or_else(|| {
            let options = Vec::from_iter(self.options.iter().map(|(option, _)| option.clone()));
            let error = Diagnostic::new("error-bad-answer").with("name", self.choice.name.as_str());
            error.with("options", self.model.spell_options(look, &options)).in_field("answer", &answer)
        })
    }

    pub(super) fn answered(&self, throw: u64, option: usize) -> Answered {
        let means = self.options[self.best].1.zip(self.options[option].1);
        let verdict = means.map(|(best, mean)| (self.spell(self.best), best::loss(best, mean)));
        Answered { throw, name: self.choice.name.clone(), option: self.spell(option), verdict }
    }

    pub(super) fn lines(&self) -> Vec<Message> {
        let mut lines = Vec::from_iter(
            self.known.iter().map(|(name, value)| Message::literal(&format!("{name} = {value}"))),
        );
        let (name, all) = (self.choice.name.as_str(), 0..self.options.len());
        if self.choice.pick == Pick::One {
            let options = Vec::from_iter(all.map(|option| self.spell(option))).join(", ");
            lines.push(Message::new("play-choose").with("name", name).with("options", options));
            return lines;
        }
        lines.push(
            Message::new(if self.choice.pick == Pick::Part { "play-choose-part" } else { "play-keep" })
                .with("name", name),
        );
        lines.extend(
            all.take(MOST_LISTED)
                .map(|option| Message::literal(&format!("  #{:<3}{}", option + 1, self.spell(option)))),
        );
        lines.extend((self.options.len() > MOST_LISTED).then(|| Message::literal("  ...")));
        lines
    }

    pub(super) fn tables(&self) -> [Table; 2] {
        let [mut question, mut options] = [&QUESTION, &OFFERED].map(Table::new);
        let (name, all) = (self.choice.name.as_str(), 0..self.options.len());
        self.known
            .iter()
            .for_each(|(name, value)| question.push([name.as_str().into(), value.as_str().into()]));
        all.for_each(|at| options.push([name.into(), self.spell(at).into(), format!("#{}", at + 1).into()]));
        [question, options]
    }
}

impl Answered {
    pub(super) fn loss(&self) -> Option<f64> {
        self.verdict.as_ref().map(|&(_, loss)| loss)
    }

    pub(super) fn line(&self) -> Option<Message> {
        let (best, loss) = self.verdict.as_ref()?;
        let line = Message::new(if *loss == 0.0 { "play-best" } else { "play-cost" }).with("loss", *loss);
        Some(
            line.with("name", self.name.as_str())
                .with("option", self.option.as_str())
                .with("best", best.as_str()),
        )
    }

    pub(super) fn table(all: &[Self]) -> Table {
        let mut table = Table::new(&CHOICES);
        for it @ Self { throw, name, option, verdict } in all {
            let best = verdict.as_ref().map(|(best, _)| best.as_str());
            table.push([
                (*throw).into(),
                name.as_str().into(),
                option.as_str().into(),
                best.into(),
                it.loss().into(),
            ]);
        }
        table
    }
}
