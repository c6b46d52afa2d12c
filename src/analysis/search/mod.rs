//! Finding the value of a parameter that gives a game a wanted mean or return to player.

mod first;
mod target;
mod trials;

pub use self::target::{Bound, Target};
use self::trials::Trials;
use super::histogram::{decimal_cell, exact_decimal, in_words};
use crate::exact::{self, Solution};
use crate::model::{GameFile, Model};
use crate::number::Decimal;
use crate::report::{Cell, Finding, FindingKind, Message, Report};
use crate::{Diagnostic, Progress};

/// The value of a parameter that comes nearest to a target or first reaches it, and the game with that value.
///
/// ```
/// use icosasim::analysis::{Search, Target};
/// use icosasim::{Progress, game::GameFile};
///
/// let game = GameFile::built_in("icosahedra")?.stake("10".parse()?);
/// let fair = Search::run(&game, "jackpot", Target::Rtp(1.into()), None, 1, &Progress::new())?;
/// assert_eq!(fair.value(), 62.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Search {
    name: String,
    target: Target,
    bound: Option<Bound>,
    value: Decimal,
    /// What was found, and then the doubts about it.
    findings: Vec<Finding>,
    model: Model,
    solution: Solution,
}

impl Search {
    /// Tries multiples of `step` for the parameter `name`, outward from its present value. By default
    /// the step is 1 if that value is whole and no chance, and otherwise 0.01 or its last decimal place.
    pub fn run(
        game: &GameFile,
        name: &str,
        target: Target,
        step: Option<Decimal>,
        effort: u64,
        progress: &Progress,
    ) -> Result<Self, Diagnostic> {
        let mut trials = Trials::begin(game, name, (target, None), step, effort, progress)?;
        while let Some(place) = trials.next_between() {
            trials.try_place(place)?;
        }
        let (place, miss) = trials.best();
        if !trials.has_crossed() && !target.is_near(miss) {
            return Err(trials.explain_miss());
        }
        let say = |key| about(&trials, key, place);
        let mut findings =
            vec![Finding::note(say(if miss == 0.0 { "solved-exactly" } else { "solved-nearest" })?)];
        if !target.is_near(miss) {
            findings.push(Finding::caution(say("solved-jumps")?));
        }
        if !trials.is_steady() {
            findings.push(Finding::caution(say("solved-unsteady")?));
        }
        Self::at(&trials, place, findings)
    }

    /// As [`run`](Self::run), for the least value at which the figure comes to that side of the target,
    /// counting up from 0. Where the figure only leaves that side, it is the last value before it does.
    ///
    /// ```
    /// use icosasim::analysis::{Bound, Search, Target};
    /// use icosasim::{Progress, game::GameFile};
    ///
    /// let (game, target) = (GameFile::built_in("birthday")?, Target::Mean("0.95".parse()?));
    /// let room = Search::first(&game, "people", target, Bound::AtLeast, None, 1, &Progress::new())?;
    /// assert_eq!(room.value(), 47.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn first(
        game: &GameFile,
        name: &str,
        target: Target,
        bound: Bound,
        step: Option<Decimal>,
        effort: u64,
        progress: &Progress,
    ) -> Result<Self, Diagnostic> {
        let mut trials = Trials::begin(game, name, (target, Some(bound)), step, effort, progress)?;
        let (place, edge) = trials.first(bound)?;
        let say = |key, place| about(&trials, key, place);
        let found = if edge.is_none_or(|edge| edge.is_entry()) { "solved-first" } else { "solved-last" };
        let mut findings = vec![Finding::note(say(found, place)?)];
        if let Some(edge) = edge {
            findings.push(Finding::note(say("solved-short", edge.short)?));
        }
        if trials.too_close.contains(&place) {
            findings.push(Finding::caution(say("solved-too-close", place)?));
        }
        if let Some(other) = trials.edges(bound).find(|&other| Some(other) != edge) {
            let [low, high] = other.ends();
            let high = in_words(trials.value(high)?);
            findings.push(Finding::caution(say("solved-crosses-again", low)?.with("high", high)));
        }
        if let Some(unknown) = trials.first_unknown(place) {
            let unknown = say("solved-untried", unknown)?.with("steady", trials.is_steady());
            let is_sound = trials.is_steady() && trials.given_up.range(..place).next().is_none();
            findings.push(if is_sound { Finding::note(unknown) } else { Finding::caution(unknown) });
        }
        Self::at(&trials, place, findings)
    }

    fn at(trials: &Trials, place: i64, findings: Vec<Finding>) -> Result<Self, Diagnostic> {
        let (model, value) = (trials.model(place)?, trials.value(place)?);
        let solution = exact::solve(&model, trials.effort, trials.progress)?;
        solution.check_split(&model)?;
        let Trials { name, target, bound, .. } = *trials;
        Ok(Self { name: name.to_owned(), target, bound, value, findings, model, solution })
    }

    /// The value that was found.
    pub fn value(&self) -> Decimal {
        self.value
    }

    /// The game with that value.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// The odds of that game. Its summary has the row `solved`, and it has a finding of the kind
    /// `Caution` if the figure is not near the target, or does not move steadily with the parameter.
    pub fn report(&self) -> Report {
        let mut report = super::solved(&self.model, &self.solution);
        let ((key, target), value) = (self.target.parts(), exact_decimal(self.value));
        report.tables[0].push(["solve".into(), self.name.as_str().into()]);
        report.tables[0].push([format!("target_{key}").into(), target.to_string().into()]);
        self.bound.into_iter().for_each(|bound| report.tables[0].push([bound.name().into(), "1".into()]));
        let [above, below] = [value.numer(), value.denom()].map(Cell::big);
        report.tables[1].push(["solved".into(), decimal_cell(self.value), above, below]);
        let (found, doubts): (Vec<_>, _) =
            self.findings.iter().cloned().partition(|it| it.kind() == FindingKind::Note);
        report.findings.splice(0..0, found);
        report.concluded(doubts)
    }
}

/// A message on the figure at `place`.
fn about(trials: &Trials, key: &str, place: i64) -> Result<Message, Diagnostic> {
    let (target, miss) = (trials.target, trials.tried.get(&place).copied().flatten());
    let reached = target.signed(miss.map(|miss| (target.to_float() + miss) * target.factor() as f64).into());
    let message = Message::new(key).with("name", trials.name).with("value", in_words(trials.value(place)?));
    let message = message.with("figure", Message::label(target.parts().0)).with("target", target.in_words());
    Ok(message.with("reached", reached).with("bound", trials.bound.map(Bound::name)))
}
