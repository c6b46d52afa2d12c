//! Finding the value of a parameter that gives a game a wanted mean or return to player.

use std::collections::BTreeMap;

use super::compare::with_value;
use super::histogram::{decimal_cell, exact_decimal, in_words};
use crate::exact::{self, Solution, SolveError};
use crate::model::{GameFile, Model};
use crate::number::Decimal;
use crate::report::{Argument, Cell, Finding, Message, Report};
use crate::stats::to_float;
use crate::{Diagnostic, Offer, Progress};

/// The search goes outward in strides that double, up to 2^this steps, which is past the largest payout.
const MAX_DOUBLINGS: u32 = 54;
/// Strides that are taken after the target is passed, to see whether the figure turns back.
const STRIDES_BEYOND: u32 = 2;
/// A direction is dropped after so many strides running that lead away from the target.
const STRIDES_AWAY: u32 = 4;
/// Each game that proves too large to solve costs seconds.
const MAX_GIVEN_UP: u32 = 4;
/// A figure within this share of the target is near it.
const NEAR: f64 = 0.01;
/// Figures in floats are good to nine digits, so a smaller change is none.
const NOISE: f64 = 1e-9;

/// The figure that a [`Search`] aims at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// The mean payout.
    Mean(Decimal),
    /// The return to player, where 1 is a fair game.
    Rtp(Decimal),
}

/// The value of a parameter that comes nearest to a target, and the game with that value.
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
    value: Decimal,
    /// The figure at that value, less the target.
    miss: f64,
    is_steady: bool,
    model: Model,
    solution: Solution,
}

impl Target {
    fn parts(self) -> (&'static str, Decimal) {
        match self {
            Self::Mean(value) => ("mean", value),
            Self::Rtp(value) => ("rtp", value),
        }
    }

    fn to_float(self) -> f64 {
        to_float(&exact_decimal(self.parts().1))
    }

    fn is_near(self, miss: f64) -> bool {
        miss.abs() <= NEAR * if self.to_float() == 0.0 { 1.0 } else { self.to_float().abs() }
    }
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
        let start = present_value(game, name)?;
        let is_chance = || {
            let model = game.clone().set_decimal(name, Decimal::new(5, 1)).model();
            model.is_ok_and(|model| model.graph.pools.iter().any(|pool| pool.is_chance))
        };
        let step = step.unwrap_or_else(|| match start.places() {
            Some(0) if name != "stake" && !(matches!(start.numerator, 0 | 1) && is_chance()) => 1.into(),
            places => Decimal::new(1, places.unwrap_or(0).max(2)),
        });
        let start = start.checked_div(step).filter(|_| step.numerator > 0).ok_or_else(bad_step)?;
        let start = start.numerator / start.denominator;
        let mut trials =
            Trials { game, name, target, step, effort, progress, start, tried: BTreeMap::new(), given_up: 0 };
        let miss = trials.miss(start)?;
        trials.tried.insert(start, Some(miss));
        trials.go_outward()?;
        while let Some(place) = trials.next_between() {
            trials.try_place(place)?;
        }
        let (place, miss) = trials.best();
        if !trials.has_crossed() && !target.is_near(miss) {
            return Err(trials.explain_miss());
        }
        let (model, value) = (trials.model(place)?, trials.value(place)?);
        let solution = exact::solve(&model, effort, progress)?;
        solution.check_split(&model)?;
        let is_steady = trials.is_steady();
        Ok(Self { name: name.to_owned(), target, value, miss, is_steady, model, solution })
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
        let [above, below] = [value.numer(), value.denom()].map(Cell::big);
        report.tables[1].push(["solved".into(), decimal_cell(self.value), above, below]);
        let say = |message: &str| {
            let message =
                Message::new(message).with("name", self.name.as_str()).with("value", in_words(self.value));
            let message = message.with("figure", Message::label(key)).with("target", in_words(target));
            message.with("reached", self.target.to_float() + self.miss)
        };
        let found = say(if self.miss == 0.0 { "solved-exactly" } else { "solved-nearest" });
        report.findings.insert(0, Finding::note(found));
        if !self.target.is_near(self.miss) {
            report.findings.push(Finding::caution(say("solved-jumps")));
        }
        if !self.is_steady {
            report.findings.push(Finding::caution(say("solved-unsteady")));
        }
        report.concluded([])
    }
}

fn bad_step() -> Diagnostic {
    Diagnostic::new("error-bad-step").usage()
}

/// A free name of an expression, and a stake that is not given, start at 1.
fn present_value(game: &GameFile, name: &str) -> Result<Decimal, Diagnostic> {
    let model = game.clone().model().or_else(|_| with_value(game.clone(), name, 1.into())?.model())?;
    model.check_numeric(Diagnostic::new("error-names-have-no-mean"))?;
    let param = model.params.iter().find(|param| param.name == name).map(|param| param.value);
    let stake = model.stake().filter(|_| name == "stake").map(Decimal::from);
    Ok(param.or(stake).unwrap_or(1.into()))
}

/// The places that were tried, where a place is a value in steps.
struct Trials<'a> {
    game: &'a GameFile,
    name: &'a str,
    target: Target,
    step: Decimal,
    effort: u64,
    progress: &'a Progress,
    start: i64,
    /// The figure less the target, or `None` where the game does not load or cannot be solved.
    tried: BTreeMap<i64, Option<f64>>,
    given_up: u32,
}

impl Trials<'_> {
    fn value(&self, place: i64) -> Result<Decimal, Diagnostic> {
        self.step.checked_mul(place.into()).ok_or_else(bad_step)
    }

    fn model(&self, place: i64) -> Result<Model, Diagnostic> {
        with_value(self.game.clone(), self.name, self.value(place)?)?.model()
    }

    /// The figure at `place`, less the target.
    fn miss(&self, place: i64) -> Result<f64, Diagnostic> {
        let model = self.model(place)?;
        let unsolved = |error: SolveError| match error {
            SolveError::GaveUp | SolveError::OutOfReach => Diagnostic::from(error)
                .advise(Message::new("advice-sweep").with("sweep", format!("{}=...", self.name))),
            other => other.into(),
        };
        let no_stake = || {
            Diagnostic::new("error-return-without-stake")
                .usage()
                .offering(["stake", "mean"].map(Offer::Field))
        };
        let mean = exact::mean(&model, self.effort, self.progress).map_err(unsolved)?;
        let miss = match self.target {
            Target::Mean(target) => mean - exact_decimal(target),
            Target::Rtp(target) => mean / model.stake().ok_or_else(no_stake)?.exact() - exact_decimal(target),
        };
        Ok(to_float(&miss))
    }

    fn try_place(&mut self, place: i64) -> Result<Option<f64>, Diagnostic> {
        let played = self.miss(place);
        if self.progress.is_cancelled() {
            return Err(Diagnostic::cancelled());
        }
        self.given_up += u32::from(played.as_ref().is_err_and(|error| error.code() == "gave-up"));
        Ok(*self.tried.entry(place).or_insert(played.ok()))
    }

    /// Strides both ways, until the target has been passed or neither way leads anywhere.
    fn go_outward(&mut self) -> Result<(), Diagnostic> {
        let distance = self.best().1.abs();
        // Each has its sign, its last distance from the target, and its strides running that led away.
        let mut ways = vec![(1, distance, 0), (-1, distance, 0)];
        let mut beyond = 0;
        for doublings in 0..MAX_DOUBLINGS {
            beyond += u32::from(self.has_crossed() && doublings > 2);
            if beyond > STRIDES_BEYOND {
                break;
            }
            for (sign, last, away) in std::mem::take(&mut ways) {
                let Some(miss) = self.try_place(self.start.saturating_add(sign << doublings))? else {
                    continue;
                };
                let away = if miss.abs() > last { away + 1 } else { 0 };
                ways.extend((away < STRIDES_AWAY).then_some((sign, miss.abs(), away)));
            }
        }
        Ok(())
    }

    /// The middle of a gap that may hold a better place: one across the target, or one beside the best.
    fn next_between(&self) -> Option<i64> {
        let ((best, miss), places) = (self.best(), Vec::from_iter(&self.tried));
        let is_promising =
            |&[(&low, below), (&high, above)]: &[(&i64, &Option<f64>); 2]| match below.zip(*above) {
                _ if miss == 0.0 || low.abs_diff(high) < 2 => false,
                Some((below, above)) => (below < 0.0) != (above < 0.0) || low == best || high == best,
                None => self.given_up < MAX_GIVEN_UP && (low == best || high == best),
            };
        let gaps = places.windows(2).map(|pair| [pair[0], pair[1]]).filter(is_promising);
        gaps.map(|[(low, _), (&high, _)]| low.midpoint(high)).next()
    }

    fn misses(&self) -> impl Iterator<Item = (i64, f64)> {
        self.tried.iter().filter_map(|(&place, miss)| Some((place, (*miss)?)))
    }

    /// Of places that come equally near, the one nearest to the start.
    fn best(&self) -> (i64, f64) {
        let rank = |&(place, miss): &(i64, f64)| (miss.abs().to_bits(), place.abs_diff(self.start));
        self.misses().min_by_key(rank).expect("the start has a figure")
    }

    fn has_crossed(&self) -> bool {
        self.misses().any(|(_, miss)| miss <= 0.0) && self.misses().any(|(_, miss)| miss >= 0.0)
    }

    /// Whether the figure ever rises, and whether it ever falls, as the parameter grows.
    fn moves(&self) -> [bool; 2] {
        let changes =
            || self.misses().zip(self.misses().skip(1)).map(|((_, from), (_, to))| (from, to - from));
        let target = self.target.to_float();
        [1.0, -1.0]
            .map(|sign| changes().any(|(from, change)| sign * change > NOISE * (target.abs() + from.abs())))
    }

    fn is_steady(&self) -> bool {
        self.moves() != [true; 2]
    }

    fn explain_miss(&self) -> Diagnostic {
        let ((place, miss), (figure, target)) = (self.best(), self.target.parts());
        let reached = ((self.target.to_float() + miss) * 1e6).round() / 1e6;
        let value = self.value(place).map(|value| value.to_string()).unwrap_or_default();
        let error = if self.moves() == [false; 2] { "error-idle-parameter" } else { "error-target-missed" };
        (Diagnostic::new(error).with("name", self.name).with("figure", figure).with("value", value))
            .with("target", in_words(target))
            .with("reached", Argument::Ungrouped(reached.to_string()))
            .with("steady", self.is_steady())
            .with("given-up", self.given_up)
    }
}
