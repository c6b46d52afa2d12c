//! The values of a parameter that a search has tried, and the ways to choose the next.

use std::collections::{BTreeMap, BTreeSet};

use num_traits::{Signed, Zero};

use super::target::{Bound, Target};
use crate::analysis::compare::with_value;
use crate::analysis::histogram::exact_decimal;
use crate::exact::{self, SolveError};
use crate::model::{GameFile, Model};
use crate::number::Decimal;
use crate::report::{Argument, Message};
use crate::stats::to_float;
use crate::{Diagnostic, Offer, Progress};

/// The search goes outward in strides that double, up to 2^this steps, which is past the largest payout.
const MAX_DOUBLINGS: u32 = 54;
/// Strides that are taken after the target is passed, to see whether the figure turns back.
const STRIDES_BEYOND: u32 = 2;
/// A direction is dropped after so many strides running that lead away from the target.
const STRIDES_AWAY: u32 = 4;
/// Each game that proves too large to solve costs seconds.
const MAX_GIVEN_UP: usize = 4;
/// Figures in floats are good to nine digits, so a smaller change is none.
const NOISE: f64 = 1e-9;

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
pub(super) struct Trials<'a> {
    game: &'a GameFile,
    pub(super) name: &'a str,
    pub(super) target: Target,
    pub(super) bound: Option<Bound>,
    step: Decimal,
    pub(super) effort: u64,
    pub(super) progress: &'a Progress,
    start: i64,
    /// The figure less the target, or `None` where the game does not load or cannot be solved.
    pub(super) tried: BTreeMap<i64, Option<f64>>,
    /// Those of them where the game is too large to solve.
    pub(super) given_up: BTreeSet<i64>,
    /// Those whose figure is in floats, and too near the target to tell them apart. Their miss is 0.
    pub(super) too_close: BTreeSet<i64>,
}

impl<'a> Trials<'a> {
    /// Tries the present value, and strides outward from it.
    pub(super) fn begin(
        game: &'a GameFile,
        name: &'a str,
        (target, bound): (Target, Option<Bound>),
        step: Option<Decimal>,
        effort: u64,
        progress: &'a Progress,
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
        let (tried, given_up, too_close) = Default::default();
        let mut trials =
            Self { game, name, target, bound, step, effort, progress, start, tried, given_up, too_close };
        let miss = trials.miss(start)?;
        trials.tried.insert(start, Some(miss));
        trials.go_outward()?;
        Ok(trials)
    }

    pub(super) fn value(&self, place: i64) -> Result<Decimal, Diagnostic> {
        self.step.checked_mul(place.into()).ok_or_else(bad_step)
    }

    pub(super) fn model(&self, place: i64) -> Result<Model, Diagnostic> {
        with_value(self.game.clone(), self.name, self.value(place)?)?.model()
    }

    /// The figure at `place`, less the target.
    fn miss(&mut self, place: i64) -> Result<f64, Diagnostic> {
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
        let (mean, is_exact) = exact::mean(&model, self.effort, self.progress).map_err(unsolved)?;
        let miss = match self.target {
            Target::Mean(target) => mean - exact_decimal(target),
            Target::Rtp(target) => mean / model.stake().ok_or_else(no_stake)?.exact() - exact_decimal(target),
        };
        // A miss too small for a float still has its side.
        let rounded = to_float(&miss);
        let miss = if rounded == 0.0 && !miss.is_zero() {
            to_float(&miss.signum()) * f64::MIN_POSITIVE
        } else {
            rounded
        };
        let size = Some(self.target.to_float().abs()).filter(|&size| size > 0.0).unwrap_or(1e-3);
        if !is_exact && self.bound.is_some() && miss.abs() <= NOISE * size {
            self.too_close.insert(place);
            return Ok(0.0);
        }
        Ok(miss)
    }

    pub(super) fn try_place(&mut self, place: i64) -> Result<Option<f64>, Diagnostic> {
        if let Some(&known) = self.tried.get(&place) {
            return Ok(known);
        }
        let played = self.miss(place);
        self.progress.check()?;
        self.given_up.extend(played.as_ref().is_err_and(|error| error.code() == "gave-up").then_some(place));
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
    pub(super) fn next_between(&self) -> Option<i64> {
        let ((best, miss), places) = (self.best(), Vec::from_iter(&self.tried));
        let is_promising =
            |&[(&low, below), (&high, above)]: &[(&i64, &Option<f64>); 2]| match below.zip(*above) {
                _ if miss == 0.0 || low.abs_diff(high) < 2 => false,
                Some((below, above)) => (below < 0.0) != (above < 0.0) || low == best || high == best,
                None => self.can_afford_failing() && (low == best || high == best),
            };
        let gaps = places.windows(2).map(|pair| [pair[0], pair[1]]).filter(is_promising);
        gaps.map(|[(low, _), (&high, _)]| low.midpoint(high)).next()
    }

    pub(super) fn can_afford_failing(&self) -> bool {
        self.given_up.len() < MAX_GIVEN_UP
    }

    pub(super) fn misses(&self) -> impl Iterator<Item = (i64, f64)> {
        self.tried.iter().filter_map(|(&place, miss)| Some((place, (*miss)?)))
    }

    /// Of places that come equally near, the one nearest to the start.
    pub(super) fn best(&self) -> (i64, f64) {
        let rank = |&(place, miss): &(i64, f64)| (miss.abs().to_bits(), place.abs_diff(self.start));
        self.misses().min_by_key(rank).expect("the start has a figure")
    }

    pub(super) fn has_crossed(&self) -> bool {
        let has = |bound: Bound, wanted| self.misses().any(|(_, miss)| bound.admits(miss) == wanted);
        match self.bound {
            Some(bound) => has(bound, true) && has(bound, false),
            None => has(Bound::AtLeast, true) && has(Bound::AtMost, true),
        }
    }

    /// Whether the figure ever rises, and whether it ever falls, as the parameter grows.
    fn moves(&self) -> [bool; 2] {
        let changes =
            || self.misses().zip(self.misses().skip(1)).map(|((_, from), (_, to))| (from, to - from));
        let target = self.target.to_float();
        [1.0, -1.0]
            .map(|sign| changes().any(|(from, change)| sign * change > NOISE * (target.abs() + from.abs())))
    }

    pub(super) fn is_steady(&self) -> bool {
        self.moves() != [true; 2]
    }

    pub(super) fn explain_miss(&self) -> Diagnostic {
        let ((place, miss), target) = (self.best(), self.target);
        let [wanted, reached] = [0.0, miss].map(|miss| (target.to_float() + miss) * target.factor() as f64);
        let rounded = |figure: f64| (figure * 1e6).round() / 1e6;
        // Rounding must not make a miss look like a hit.
        let reached =
            if miss != 0.0 && rounded(reached) == rounded(wanted) { reached } else { rounded(reached) };
        let value = self.value(place).map(|value| value.to_string()).unwrap_or_default();
        let error = match self.bound {
            _ if self.moves() == [false; 2] && miss != 0.0 => "error-idle-parameter",
            Some(bound) if bound.admits(miss) => "error-always-reached",
            Some(_) => "error-never-reached",
            None => "error-target-missed",
        };
        (Diagnostic::new(error).with("name", self.name).with("figure", target.parts().0).with("value", value))
            .with("target", target.in_words())
            .with("reached", target.signed(Argument::Ungrouped(reached.to_string())))
            .with("steady", self.is_steady())
            .with("bound", self.bound.map(Bound::name))
            .with("given-up", self.given_up.len())
    }
}
