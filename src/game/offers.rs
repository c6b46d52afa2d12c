//! Turns the edits that a mistake proposes into whole games that load, and puts them into words.

use std::ops::ControlFlow::{Break, Continue};

use super::mistake::{Edit, Mistake, Proposal};
use crate::exact::{SolveError, solve};
use crate::message::Message;
use crate::model::{GameFile, Model, Sources};
use crate::{Diagnostic, Offer, Progress};

/// More would bury the error.
const MOST_OFFERS: usize = 8;
/// How many small games are tried for one error. A large one counts as several.
const MOST_WORK: usize = 600;
const FIRST_VERSION: &str = "means-first-version";
/// Only solving shows whether a deck that is never made whole runs out.
const LASTING_DECK: &str = "means-cards-stay-out";
/// Of the solver's for each such offer, so that the error comes at once. A harder game gets the benefit of the doubt.
const MOST_STEPS: u64 = 100_000_000;
/// These change what was asked, so they are no way to complete another offer.
const LAST_RESORTS: [&str; 3] = [FIRST_VERSION, "means-nearest-face", "means-left-out"];

/// Why a game does not load.
pub(super) enum Failure {
    Mistake(Box<Mistake>, Sources),
    /// It has nothing to rewrite.
    Other(Diagnostic),
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Other(diagnostic)
    }
}

/// What a try at loading a game has learnt besides.
#[derive(Default)]
pub(super) struct Trial {
    pub(super) is_unversioned: bool,
    pub(super) terms: usize,
}

pub(super) type Load = fn(GameFile, &mut Trial) -> Result<Model, Failure>;

/// The meaning taken for each kind of mistake so far, by its code.
type Taken = Vec<(String, &'static str)>;

/// The error of `file`, with every offer that loads.
pub(super) fn explained(failure: Failure, file: &GameFile, trial: &Trial, load: Load) -> Diagnostic {
    let (mut mistake, sources) = match failure {
        Failure::Mistake(mistake, sources) => (*mistake, sources),
        Failure::Other(diagnostic) => return diagnostic,
    };
    if trial.is_unversioned && mistake.proposals.iter().all(|proposal| proposal.label != FIRST_VERSION) {
        mistake = mistake.meaning(FIRST_VERSION, vec![(0..0, String::new(), "version = 1\n".to_owned())]);
    }
    let (proposals, code) = (std::mem::take(&mut mistake.proposals), mistake.code().to_owned());
    let mut diagnostic = mistake.placed(&sources).keeping(|offer| match offer {
        Offer::Set("set", setting) => {
            let set = setting.split_once('=').and_then(|(name, value)| Some((name, value.parse().ok()?)));
            set.is_some_and(|(name, value)| {
                load(file.clone().set_decimal(name, value), &mut Trial::default()).is_ok()
            })
        }
        _ => true,
    });
    let origin = diagnostic.span().map(|span| span.origin().to_owned()).unwrap_or_default();
    for Proposal { label, edits } in &proposals {
        // The first version is offered only where that one line will do.
        let work = if *label == FIRST_VERSION { 1 } else { MOST_WORK / proposals.len() };
        let start = edited(file, &sources, edits).map(|game| (game, vec![(code.clone(), *label)]));
        let found = mended(Vec::from_iter(start), load, work);
        for (game, taken) in found.into_iter().take(MOST_OFFERS.div_ceil(proposals.len())) {
            if let Some((offer, words)) = offer(file, &game, &origin) {
                let labels = taken.iter().map(|&(_, label)| label).filter(|&label| label != "means-plain");
                let labels = joined("list-next", labels.map(Message::new));
                let line = Message::new("offer-line").with("meaning", labels.unwrap_or("means-plain".into()));
                diagnostic = diagnostic.spelling_out(offer, line.with("text", words));
            }
        }
    }
    diagnostic
}

/// Each `waiting` game that loads, and for the others what their own mistakes offer. Mistakes of one kind are all
/// mended in one way. A game may have hundreds, which would be too deep for a recursion.
fn mended(mut waiting: Vec<(GameFile, Taken)>, load: Load, mut work: usize) -> Vec<(GameFile, Taken)> {
    let mut found = Vec::new();
    while let Some((game, taken)) = waiting.pop().filter(|_| work > 0 && found.len() < MOST_OFFERS) {
        let mut trial = Trial::default();
        let loaded = load(game.clone(), &mut trial);
        work = work.saturating_sub(1 + game.text.len() / 10_000 + trial.terms / 2_000);
        let (mistake, sources) = match loaded {
            Ok(model) => {
                let brief =
                    Progress::observed(|steps| if steps < MOST_STEPS { Continue(()) } else { Break(()) });
                let fails = taken.iter().any(|&(_, label)| label == LASTING_DECK)
                    && matches!(solve(&model, 1, &brief), Err(SolveError::Fault(_)));
                found.extend((!fails).then_some((game, taken)));
                continue;
            }
            Err(Failure::Mistake(mistake, sources)) => (mistake, sources),
            Err(Failure::Other(_)) => continue,
        };
        let before = |label| taken.iter().any(|(code, taken)| code == mistake.code() && *taken == label);
        let is_settled = mistake.proposals.iter().any(|proposal| before(proposal.label));
        for &Proposal { label, ref edits } in mistake.proposals.iter().rev() {
            let is_wanted = if is_settled { before(label) } else { !LAST_RESORTS.contains(&label) };
            if let Some(next) = edited(&game, &sources, edits).filter(|_| is_wanted) {
                let mut taken = taken.clone();
                taken.extend((!is_settled).then(|| (mistake.code().to_owned(), label)));
                waiting.push((next, taken));
            }
        }
    }
    found
}

fn edited(file: &GameFile, sources: &Sources, edits: &[Edit]) -> Option<GameFile> {
    let mut game = file.clone();
    for (bytes, old, new) in edits {
        let texts = [Some(&mut game.text), game.of.as_mut(), game.given.as_mut(), game.by.as_mut()];
        let (text, range) = (
            texts.into_iter().flatten().chain(&mut game.strategy).nth(sources.index(bytes))?,
            sources.span(bytes).range()?,
        );
        let found = text.get(range.clone())?;
        // Behind TOML's escapes, a place is known only as a whole string.
        let [bare, wanted] = [found, old].map(|text| text.trim_matches(['\'', '"', '(', ')']));
        let replacement = (bare == wanted).then(|| found.replacen(old, new, 1))?;
        text.replace_range(range, &replacement);
    }
    (game != *file).then_some(game)
}

/// What makes `new` of `old`, whose mistake is in the text called `origin`.
fn offer(old: &GameFile, new: &GameFile, origin: &str) -> Option<(Offer, Message)> {
    let questions = [("of", &old.of, &new.of), ("given", &old.given, &new.given), ("by", &old.by, &new.by)];
    let mut texts = Vec::from_iter((old.text != new.text).then(|| ("game", new.text.clone())));
    if !texts.is_empty() && old.is_built_in(&old.origin) {
        return None;
    }
    for (field, old, new) in questions {
        texts.extend(new.clone().filter(|_| old != new).map(|text| (field, text)));
    }
    let rules = old.strategy.iter().zip(&new.strategy).filter(|(old, new)| old != new);
    texts.extend(rules.map(|(_, new)| ("strategy", new.clone())));
    let is_asked = questions.iter().any(|&(field, text, _)| field == origin && text.is_some())
        || (origin == "strategy" && !old.strategy.is_empty());
    let is_in_place = matches!(texts[..], [(field, _)] if field == if is_asked { origin } else { "game" });
    let words = texts.iter().map(|(field, text)| match *field {
        "game" if !old.is_expression => changed_lines(&old.text, text),
        _ if is_in_place || *field == "game" => {
            Some(Message::new("offer-quoted").with("text", text.as_str()))
        }
        _ => Some(Message::new("offer-in-field").with("field", *field).with("text", text.as_str())),
    });
    let words = joined("offer-with", words.flatten())?;
    Some((if is_in_place { Offer::Rewrite(texts.pop()?.1) } else { Offer::Texts(texts) }, words))
}

fn joined(key: &'static str, items: impl Iterator<Item = Message>) -> Option<Message> {
    items.reduce(|list, item| Message::new(key).with("list", list).with("item", item))
}

/// Each line of a file that is changed, added or taken out.
fn changed_lines(old: &str, new: &str) -> Option<Message> {
    const MOST_SKIPPED: usize = 16;
    let (old, new) = (Vec::from_iter(old.lines()), Vec::from_iter(new.lines()));
    let (mut at, mut to, mut changes) = (0, 0, Vec::new());
    while at < old.len() || to < new.len() {
        let agree = |&(gone, come): &(usize, usize)| {
            at + gone <= old.len() && to + come <= new.len() && old.get(at + gone) == new.get(to + come)
        };
        let mut skips = (0..MOST_SKIPPED).flat_map(|both| (0..=both).map(move |gone| (gone, both - gone)));
        let (gone, come) = skips.find(agree).unwrap_or(((at < old.len()).into(), (to < new.len()).into()));
        let mut follows = false;
        for step in 0..gone.max(come) {
            let text = if step < come { new[to + step].trim() } else { "" };
            let (key, line) = match (step < gone, at + gone) {
                (true, _) if text.is_empty() => ("offer-line-removed", at + step + 1),
                (true, _) => ("offer-line-changed", at + step + 1),
                _ if text.is_empty() => continue,
                _ if follows => ("offer-line-below", 0),
                (_, 0) => ("offer-line-first", 0),
                (_, line) => ("offer-line-added", line),
            };
            follows = !text.is_empty();
            changes.push(Message::new(key).with("line", line.to_string()).with("text", text));
        }
        let same = usize::from(gone + come == 0);
        (at, to) = (at + gone + same, to + come + same);
    }
    joined("list-next", changes.into_iter())
}
