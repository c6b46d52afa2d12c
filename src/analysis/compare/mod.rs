//! Games side by side, and the variants that sweeping a parameter makes of them.

mod beats;
mod charts;
mod figures;
mod report;
mod sweep;

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use self::figures::Figures;
pub use self::figures::Statistic;
pub use self::report::compare;
pub use self::sweep::Sweep;
pub(super) use self::sweep::with_value;
use super::dice::{about, is_bare_value};
use crate::Diagnostic;
use crate::Progress;
use crate::exact::{self, SolveError};
use crate::model::{GameFile, Model};
use crate::number::Decimal;
use crate::report::Message;
use crate::simulate::Simulation;

const MAX_VARIANTS: usize = 10_000;
/// The most games that are set against each other in pairs.
const MAX_RIVALS: usize = 20;
/// The most cells in a table with a column for each game.
const MAX_CELLS: usize = 1 << 21;

/// A way to find the figures of a variant. It gives `None` if they are beyond it.
type Find<'a> = dyn Fn(&Comparison, &Variant, &Model) -> Result<Option<Figures>, CompareError> + Sync + 'a;

/// Why games cannot be compared.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CompareError {
    /// A sweep is not written as one, or there are too many sweeps.
    #[error("{0}")]
    Sweep(&'static str),
    /// A value of a sweep is no number.
    #[error(transparent)]
    Value(#[from] crate::Diagnostic),
    /// There would be more than 10,000 variants.
    #[error(
        "there would be more than 10,000 variants, which is the limit; sweep fewer values, as in n=0..1000:10"
    )]
    TooMany,
    /// One of the games cannot be loaded or played.
    #[error("in {label}")]
    #[non_exhaustive]
    Game {
        /// The game's label.
        label: String,
        /// What is wrong with it.
        source: Box<dyn std::error::Error + Send + Sync>,
    },
    /// The number of throws is out of range.
    #[error(transparent)]
    Setup(Diagnostic),
    /// The work was cancelled.
    #[error("cancelled")]
    Cancelled,
}

/// Games to compare, with the figures that have been found for them so far.
///
/// ```
/// use icosasim::analysis::{self, Comparison, Statistic};
/// use icosasim::{Progress, game::GameFile};
///
/// let mut pig = Comparison::new([GameFile::built_in("pig")?], &[], &["hold=18..20".parse()?])?;
/// pig.solve(1, &Progress::new())?;
/// let report = analysis::compare(&pig, Statistic::Mean);
/// let mean = report.table("games").and_then(|games| games.cell("hold=20", "mean")?.to_f64());
/// assert_eq!(mean.map(|mean| (100.0 * mean).round()), Some(814.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Comparison {
    /// Each with its name among them.
    games: Vec<(String, GameFile)>,
    settings: Vec<(String, Decimal)>,
    sweeps: Vec<Sweep>,
    variants: Vec<Variant>,
    warnings: Vec<Diagnostic>,
    /// What each game says of itself.
    description: Vec<Message>,
    /// Whether all are plain expressions, whose values nobody would call payouts.
    has_bare_values: bool,
    effort: Option<u64>,
    /// The throws and the seed of the games that were simulated.
    run: Option<(u64, u64)>,
    /// The rows of all distributions so far.
    rows: AtomicUsize,
}

#[derive(Debug)]
struct Variant {
    label: String,
    /// Its place among the games.
    game: usize,
    /// Its value in each sweep, unless its game lacks the parameter.
    values: Vec<Option<Decimal>>,
    figures: Option<Figures>,
}

impl Comparison {
    /// A variant of each game for every choice of values from up to two `sweeps`. A setting or a
    /// sweep is for those games that have its parameter, and it is an error if none has.
    pub fn new(
        games: impl IntoIterator<Item = GameFile>,
        settings: &[(String, Decimal)],
        sweeps: &[Sweep],
    ) -> Result<Self, CompareError> {
        let games: Vec<GameFile> = games.into_iter().collect();
        match sweeps {
            [_, _, _, ..] => return Err(CompareError::Sweep("at most two parameters can be swept")),
            [first, second] if first.name == second.name => {
                return Err(CompareError::Sweep(
                    "a parameter can be swept once; list all its values, as in n=1..5,10",
                ));
            }
            _ => {}
        }
        let takers = |name: &str| -> Vec<bool> {
            let takers: Vec<bool> = games.iter().map(|game| has_parameter(game, name)).collect();
            // If none has it, all get it, and the first explains which names there are.
            if takers.contains(&true) { takers } else { vec![true; games.len()] }
        };
        let set: Vec<_> = settings.iter().map(|(name, value)| (name, *value, takers(name))).collect();
        let swept: Vec<_> = sweeps.iter().map(|sweep| (sweep, takers(&sweep.name))).collect();

        let mut variants = Vec::new();
        for game in 0..games.len() {
            let mut choices = vec![Vec::new()];
            for (sweep, takers) in &swept {
                let values =
                    if takers[game] { sweep.values.iter().copied().map(Some).collect() } else { vec![None] };
                let longer = choices
                    .iter()
                    .flat_map(|choice| values.iter().map(move |&value| [&choice[..], &[value]].concat()));
                choices = longer.take(MAX_VARIANTS + 1).collect();
            }
            variants.extend(choices.into_iter().map(|values| Variant {
                label: String::new(),
                game,
                values,
                figures: None,
            }));
            if variants.len() > MAX_VARIANTS {
                return Err(CompareError::TooMany);
            }
        }
        let with_settings = |(at, game): (usize, GameFile)| {
            let own = set.iter().filter(|(.., takers)| takers[at]);
            (game.origin.clone(), own.fold(game, |game, (name, value, _)| game.set_decimal(name, *value)))
        };
        let mut comparison = Self {
            games: games.into_iter().enumerate().map(with_settings).collect(),
            settings: settings.to_vec(),
            sweeps: sweeps.to_vec(),
            variants,
            warnings: Vec::new(),
            description: Vec::new(),
            has_bare_values: true,
            effort: None,
            run: None,
            rows: AtomicUsize::new(0),
        };
        comparison.name_and_check()?;
        Ok(comparison)
    }

    /// A game goes by its own name, unless that would not tell it from the others.
    fn name_and_check(&mut self) -> Result<(), CompareError> {
        let mut names = Vec::new();
        for variant in self.variants.chunk_by(|a, b| a.game == b.game).map(|variants| &variants[0]) {
            let model = self.model(variant)?;
            self.warnings.extend_from_slice(model.warnings());
            let described =
                |about| Message::new("compare-about").with("game", model.name()).with("about", about);
            self.description.extend(about(&model).map(described));
            self.has_bare_values &= is_bare_value(&model);
            names.push(model.name);
        }
        for (at, name) in names.iter().enumerate() {
            let is_shared = names.iter().filter(|other| *other == name).count() > 1;
            let name = if is_shared { self.games[at].1.origin.clone() } else { name.clone() };
            let earlier =
                self.games[..at].iter().filter(|(_, game)| is_shared && game.origin == name).count();
            self.games[at].0 = if earlier == 0 { name } else { format!("{name} ({})", earlier + 1) };
        }
        for at in 0..self.variants.len() {
            self.variants[at].label = self.label(&self.variants[at]);
        }
        Ok(())
    }

    /// Such as `n=3`, after the game's name if there are several games.
    fn label(&self, variant: &Variant) -> String {
        let name =
            (self.games.len() > 1 || self.sweeps.is_empty()).then(|| self.games[variant.game].0.clone());
        let values = self.values(variant).map(|(name, value)| format!("{name}={value}"));
        name.into_iter().chain(values).collect::<Vec<_>>().join(" ")
    }

    fn values<'a>(&'a self, variant: &'a Variant) -> impl Iterator<Item = (&'a str, Decimal)> {
        self.sweeps
            .iter()
            .zip(&variant.values)
            .filter_map(|(sweep, value)| Some((sweep.name.as_str(), (*value)?)))
    }

    /// Made again whenever it is needed, since ten thousand models of a large file would fill the memory.
    fn model(&self, variant: &Variant) -> Result<Model, CompareError> {
        let file = self.games[variant.game].1.clone();
        let file = self.values(variant).try_fold(file, |file, (name, value)| with_value(file, name, value));
        file.and_then(GameFile::model).map_err(|error| self.blame(variant, error))
    }

    fn blame(
        &self,
        variant: &Variant,
        error: impl Into<Box<dyn std::error::Error + Send + Sync>>,
    ) -> CompareError {
        CompareError::Game { label: self.label(variant), source: error.into() }
    }

    fn payout_label(&self) -> Message {
        Message::label(if self.has_bare_values { "value" } else { "payout" })
    }

    /// What is allowed in the games, but is probably not what their authors meant.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// How many variants have no figures yet.
    pub fn remaining(&self) -> u64 {
        self.variants.iter().filter(|variant| variant.figures.is_none()).count() as u64
    }

    /// Works out exactly every variant that `effort` allows, in parallel. `progress` counts variants.
    pub fn solve(&mut self, effort: u64, progress: &Progress) -> Result<(), CompareError> {
        self.effort = Some(effort);
        self.fill(progress, &|comparison, variant, model| {
            let solved = exact::solve(model, effort, &progress.apart());
            progress.advance(1);
            match solved {
                Ok(solution) => Ok(Figures::exact(model, solution.payout)),
                Err(SolveError::GaveUp | SolveError::OutOfReach | SolveError::Cancelled) => Ok(None),
                Err(error) => Err(comparison.blame(variant, error)),
            }
        })
    }

    /// Simulates the [`remaining`](Self::remaining) variants. They share the seed, so that those with
    /// the same dice meet the same luck. `progress` counts throws.
    pub fn simulate(&mut self, throws: u64, seed: u64, progress: &Progress) -> Result<(), CompareError> {
        self.run = Some((throws, seed));
        self.fill(progress, &|comparison, variant, model| {
            let mut simulation = Simulation::of(model, throws, seed).map_err(CompareError::Setup)?;
            match simulation.run(progress).err() {
                Some(fault) => Err(comparison.blame(variant, fault)),
                None if simulation.payouts().count() == 0 => {
                    Err(comparison.blame(variant, "the condition that is given held on none of the throws"))
                }
                None => Ok(Some(Figures::simulated(model, simulation.payouts()))),
            }
        })
    }

    /// Looks for the figures of each variant that has none. Of several errors, the first variant's is returned.
    fn fill(&mut self, progress: &Progress, find: &Find) -> Result<(), CompareError> {
        let first_failure = AtomicUsize::new(usize::MAX);
        let attempt = |(at, variant): (usize, &Variant)| {
            if variant.figures.is_some()
                || at > first_failure.load(Ordering::Relaxed)
                || progress.is_cancelled()
            {
                return Ok(None);
            }
            let found = self.model(variant).and_then(|model| find(self, variant, &model));
            first_failure.fetch_min(if found.is_ok() { usize::MAX } else { at }, Ordering::Relaxed);
            Ok(found?.map(|figures| self.within_memory(figures)))
        };
        let found: Vec<Result<_, CompareError>> =
            self.variants.par_iter().with_max_len(1).enumerate().map(attempt).collect();
        if progress.is_cancelled() {
            return Err(CompareError::Cancelled);
        }
        for (variant, figures) in self.variants.iter_mut().zip(found) {
            variant.figures = figures?.or(variant.figures.take());
        }
        Ok(())
    }

    /// Drops what the report will have no room for.
    fn within_memory(&self, mut figures: Figures) -> Figures {
        if self.variants.len() > MAX_RIVALS {
            figures.distribution = None;
        }
        if self.rows.fetch_add(figures.chances.len(), Ordering::Relaxed) > MAX_CELLS {
            figures.chances = Vec::new();
        }
        figures
    }
}

/// An expression cannot be checked until all its names have values, so its text is searched.
fn has_parameter(game: &GameFile, name: &str) -> bool {
    if name == "stake" {
        return true;
    }
    if !game.is_expression {
        return !matches!(game.clone().set(name, 1).model(), Err(error) if error.code() == "unknown-parameter");
    }
    let texts = [Some(&game.text), game.of.as_ref(), game.given.as_ref()].into_iter().flatten();
    texts.flat_map(|text| text.split(|c: char| !c.is_alphanumeric() && c != '_')).any(|word| word == name)
}
