//! The variants of a comparison, and the finding of their figures.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};

use super::figures::Figures;
use super::sweep::{MAX_VARIANTS, Sweep, too_many_variants, with_value};
use crate::analysis::dice::{about, is_bare_value};
use crate::analysis::stakes;
use crate::exact::{self, Outline, SolveError};
use crate::model::{GameFile, Model};
use crate::number::Decimal;
use crate::report::{Finding, Message};
use crate::simulate::Simulation;
use crate::{Diagnostic, DiagnosticKind, Progress, blocks};

/// The most games that are set against each other in pairs.
pub(super) const MAX_RIVALS: usize = 20;
/// The most cells in a table with a column for each game.
pub(super) const MAX_CELLS: usize = 1 << 21;

/// A way to find the figures of a variant. It gives `None` if they are beyond it.
type Find<'a> = dyn Fn(&Comparison, &Variant, &Model) -> Result<Option<Figures>, Diagnostic> + Sync + 'a;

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
    pub(super) games: Vec<(String, GameFile)>,
    pub(super) settings: Vec<(String, Decimal)>,
    pub(super) sweeps: Vec<Sweep>,
    pub(super) variants: Vec<Variant>,
    pub(super) notes: Vec<Message>,
    /// Of payouts that do not follow a stake that is set or swept.
    pub(super) stakes: Vec<Finding>,
    /// What each game says of itself.
    pub(super) description: Vec<Message>,
    /// Whether all are plain expressions, whose values nobody would call payouts.
    pub(super) has_bare_values: bool,
    /// The first game whose results are names. Then those of all are.
    pub(crate) with_names: Option<Model>,
    pub(super) effort: Option<u64>,
    /// The throws and the seed of the games that were simulated.
    pub(super) run: Option<(u64, u64)>,
    /// The rows of all distributions so far.
    pub(super) rows: AtomicUsize,
}

#[derive(Debug)]
pub(super) struct Variant {
    pub(super) label: String,
    /// Its place among the games.
    pub(super) game: usize,
    /// Its value in each sweep, unless its game lacks the parameter.
    pub(super) values: Vec<Option<Decimal>>,
    pub(super) figures: Option<Figures>,
}

impl Comparison {
    /// A variant of each game for every choice of values from up to two `sweeps`. A setting or a
    /// sweep is for those games that have its parameter, and it is an error if none has.
    pub fn new(
        games: impl IntoIterator<Item = GameFile>,
        settings: &[(String, Decimal)],
        sweeps: &[Sweep],
    ) -> Result<Self, Diagnostic> {
        let games: Vec<GameFile> = games.into_iter().collect();
        match sweeps {
            [_, _, _, ..] => return Err(Diagnostic::new("error-many-sweeps").usage()),
            [first, second] if first.name == second.name => {
                return Err(Diagnostic::new("error-repeated-sweep").usage());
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
                let pairs =
                    choices.iter().flat_map(|choice| values.iter().map(move |&value| (choice, value)));
                let longer = pairs.map(|(choice, value)| [&choice[..], &[value]].concat());
                choices = longer.take(MAX_VARIANTS + 1).collect();
            }
            let variant = |values| Variant { label: String::new(), game, values, figures: None };
            variants.extend(choices.into_iter().map(variant));
            if variants.len() > MAX_VARIANTS {
                return Err(too_many_variants());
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
            notes: Vec::new(),
            stakes: Vec::new(),
            description: Vec::new(),
            has_bare_values: true,
            with_names: None,
            effort: None,
            run: None,
            rows: AtomicUsize::new(0),
        };
        comparison.name_and_check()?;
        Ok(comparison)
    }

    /// A game goes by its own name, unless that would not tell it from the others.
    fn name_and_check(&mut self) -> Result<(), Diagnostic> {
        let (mut names, mut has_numbers) = (Vec::new(), false);
        let swept = self.sweeps.iter().position(|sweep| sweep.name == "stake" && sweep.values.len() > 1);
        for variants in self.variants.chunk_by(|a, b| a.game == b.game) {
            let model = self.model(&variants[0])?;
            let differs_in_stake_alone = |other: &&Variant| {
                let mut pairs = other.values.iter().zip(&variants[0].values).enumerate();
                pairs.all(|(at, (ours, theirs))| (ours != theirs) == (Some(at) == swept))
            };
            self.stakes.extend(
                match variants.iter().rfind(differs_in_stake_alone).filter(|_| swept.is_some()) {
                    Some(last) => stakes::swept(&model, &self.model(last)?),
                    None => stakes::changed(&model),
                },
            );
            self.notes.extend_from_slice(model.notes());
            let described =
                |about| Message::new("compare-about").with("game", model.name()).with("about", about);
            self.description.extend(about(&model).map(described));
            self.has_bare_values &= is_bare_value(&model);
            names.push(model.name().to_owned());
            model.check_stake()?;
            has_numbers |= model.results.is_none();
            self.with_names = self.with_names.take().or(model.results.is_some().then_some(model));
        }
        if let Some(model) = self.with_names.as_ref().filter(|_| has_numbers) {
            return Err(Diagnostic::new("error-names-beside-numbers").with("game", model.name()).usage());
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
        let values =
            self.values(variant).map(|(sweep, value)| format!("{}={}", sweep.name, sweep.spell(value)));
        name.into_iter().chain(values).collect::<Vec<_>>().join(" ")
    }

    fn values<'a>(&'a self, variant: &'a Variant) -> impl Iterator<Item = (&'a Sweep, Decimal)> {
        let values = self.sweeps.iter().zip(&variant.values);
        values.filter_map(|(sweep, value)| Some((sweep, (*value)?)))
    }

    /// Made again whenever it is needed, since ten thousand models of a large file would fill the memory.
    fn model(&self, variant: &Variant) -> Result<Model, Diagnostic> {
        let file = self.games[variant.game].1.clone();
        let file =
            self.values(variant).try_fold(file, |file, (sweep, value)| with_value(file, &sweep.name, value));
        file.and_then(GameFile::model).map_err(|error| self.blame(variant, error))
    }

    /// Names the variant, unless the request is at fault.
    fn blame(&self, variant: &Variant, error: Diagnostic) -> Diagnostic {
        let context = Message::new("context-variant").with("label", self.label(variant));
        if error.kind() == DiagnosticKind::Usage { error } else { error.within(context) }
    }

    pub(super) fn payout_label(&self) -> Message {
        Message::label(if self.has_bare_values { "value" } else { "payout" })
    }

    /// How many variants have no figures yet.
    pub fn remaining(&self) -> u64 {
        self.variants.iter().filter(|variant| variant.figures.is_none()).count() as u64
    }

    /// Works out exactly every variant that `effort` allows, in parallel. `progress` counts variants.
    pub fn solve(&mut self, effort: u64, progress: &Progress) -> Result<(), Diagnostic> {
        self.effort = Some(effort);
        self.outline(progress)?;
        self.fill(progress, &|comparison, variant, model| {
            let solved = exact::solve(model, effort, &progress.apart());
            progress.advance(1);
            match solved {
                Ok(solution) => Ok(Figures::exact(model, solution)),
                Err(SolveError::GaveUp | SolveError::OutOfReach | SolveError::Cancelled) => Ok(None),
                Err(error) => Err(comparison.blame(variant, error.into())),
            }
        })
    }

    /// If sums of fair dice alone have more payouts than the report has room for, their chances are not worked out.
    fn outline(&mut self, progress: &Progress) -> Result<(), Diagnostic> {
        let (count, apart) = (self.variants.len(), progress.apart());
        let is_wide = |variant: &Variant| {
            let outline = self.model(variant).ok().and_then(|model| Outline::of(&model, &apart));
            outline.is_some_and(|outline| outline.width > (MAX_CELLS / count) as u64)
        };
        let is_long = count > MAX_RIVALS && self.remaining() == count as u64;
        if !is_long || ![0, count - 1].into_iter().any(|end| is_wide(&self.variants[end])) {
            return Ok(());
        }
        let rows = AtomicU64::new(0);
        self.fill(progress, &|_, _, model| {
            let Some(outline) = Outline::of(model, &apart) else { return Ok(None) };
            rows.fetch_add(outline.width.min(MAX_CELLS as u64), Ordering::Relaxed);
            Ok(Figures::outlined(model, &outline))
        })?;
        if rows.into_inner() > MAX_CELLS as u64 {
            *self.rows.get_mut() = MAX_CELLS + 1;
            progress.advance(count as u64 - self.remaining());
        } else {
            self.variants.iter_mut().for_each(|variant| variant.figures = None);
        }
        Ok(())
    }

    /// Simulates the [`remaining`](Self::remaining) variants. They share the seed, so that those with
    /// the same dice meet the same luck. `progress` counts throws.
    pub fn simulate(&mut self, throws: u64, seed: u64, progress: &Progress) -> Result<(), Diagnostic> {
        self.run = Some((throws, seed));
        self.fill(progress, &|comparison, variant, model| {
            let mut simulation = Simulation::of(model, throws, seed)?;
            simulation.run(progress).map_err(|fault| comparison.blame(variant, fault))?;
            if simulation.payouts().count() == 0 {
                return Err(comparison.blame(variant, Diagnostic::new("error-given-unseen")));
            }
            Ok(Some(Figures::simulated(model, &simulation)))
        })
    }

    /// Looks for the figures of each variant that has none. Of several errors, the first variant's is returned.
    fn fill(&mut self, progress: &Progress, find: &Find) -> Result<(), Diagnostic> {
        let attempt = |at: u64| {
            let variant = &self.variants[at as usize];
            let found = match variant.figures {
                Some(_) => Ok(None),
                None => self.model(variant).and_then(|model| find(self, variant, &model)),
            };
            found.map(|figures| figures.map(|figures| self.within_memory(figures)))
        };
        let (all, mut found) = (0..self.variants.len() as u64, Vec::new());
        let take = |figures: Result<_, _>| figures.map(|figures| found.push(figures));
        let ending = blocks::try_in_order(all, || !progress.is_cancelled(), || &attempt, take);
        progress.check().and(ending)?;
        for (variant, figures) in self.variants.iter_mut().zip(found) {
            variant.figures = figures.or(variant.figures.take());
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
