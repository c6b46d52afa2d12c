//! Many samples, each a stretch of the throw stream with its own mean and interval.

use std::ops::Range;

use foldhash::HashMap;
use smallvec::{SmallVec, smallvec};

use super::log::{InSamples, log_names};
use super::payouts::{OrderedPayouts, Parties, check_addable};
use super::plan::{MAX_THROWS, ThrowPlan, unless_cancelled};
use super::simulation::Simulation;
use crate::input::{MAX_NAMES, Roster};
use crate::model::Model;
use crate::report::{Batch, Cell, Field, RowSink};
use crate::stats::{Squares, Tally, ratio, t_95, to_float};
use crate::{Diagnostic, Progress, blocks};

/// The samples whose running means are kept.
const PATHS: u64 = 20;
/// Running means are noted after every throw up to this many, and then at steps of 1%.
const EVERY_THROW: u64 = 1000;
/// The most results that are names, each of which has a column of counts.
const MAX_COUNTED: usize = 200;
/// The most rows that a thread holds until it is their turn to be written.
const HELD_ROWS: u64 = 1 << 15;

/// Samples of one size. Sample s (from 0) has the throws of player s in [`Players`](super::Players).
///
/// ```
/// use icosasim::{Progress, analysis, exact, game::GameFile, simulate::Samples};
///
/// let (die, progress) = (GameFile::expression("d6").model()?, Progress::new());
/// let solution = exact::solve(&die, 1, &progress)?;
/// let mut samples = Samples::of(&die, 1000, 50, 42)?;
/// samples.run(solution.mean(), None, &progress)?;
/// let report = analysis::samples(&samples, Some(&solution), &progress);
/// let coverage = report.table("summary").and_then(|table| table.cell("coverage", "simulated")?.to_f64());
/// assert!(coverage.is_some_and(|share| (0.92..0.98).contains(&share)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Samples {
    pub(crate) plan: ThrowPlan,
    pub(crate) count: u64,
    pub(crate) size: u64,
    pub(crate) seed: u64,
    /// Whose each sample is.
    pub(crate) roster: Option<Roster>,
    /// The numbers of throws after which running means are noted. The last is `size`.
    pub(crate) marks: Vec<u64>,
    /// Always of the first so many samples.
    pub(crate) drawn: Drawn,
}

/// What is kept of some consecutive samples.
#[derive(Clone, Debug)]
pub(crate) struct Drawn {
    /// The values are the samples' totals, and the scale makes them means.
    pub(crate) means: Tally,
    /// How many intervals hold the exact mean, if there are both.
    pub(crate) covering: Option<u64>,
    /// Rows of the table `samples`.
    pub(crate) first: Vec<Vec<Cell>>,
    /// The running mean at each mark.
    pub(crate) paths: Vec<Vec<f64>>,
}

impl Drawn {
    fn new(scale: i64) -> Self {
        Self { means: Tally::new(scale), covering: None, first: Vec::new(), paths: Vec::new() }
    }

    fn add(&mut self, later: Self) {
        self.means.add(&later.means);
        self.covering = later.covering.map(|more| more + self.covering.unwrap_or(0));
        self.first.extend(later.first);
        self.paths.extend(later.paths);
    }
}

impl Samples {
    /// The samples that are kept whole, for a chart and for text.
    pub(crate) const KEPT: u64 = 100;

    /// `count` samples of `size` throws or rounds each, none of them drawn yet.
    pub fn of(model: &Model, count: u64, size: u64, seed: u64) -> Result<Self, Diagnostic> {
        check_addable(model)?;
        Self::of_any(model, count, size, seed)
    }

    /// The same for any results. Those that are names have no figures but their [`tallies`](Self::tallies).
    pub(crate) fn of_any(model: &Model, count: u64, size: u64, seed: u64) -> Result<Self, Diagnostic> {
        // A tally of means is in units of 1 / (size x scale), which must fit in 64 bits.
        let power = (i64::MAX / model.scale).ilog10().min(14);
        if !(1..=MAX_THROWS).contains(&count.saturating_mul(size)) || size > 10u64.pow(power) {
            return Err(Diagnostic::new("error-samples-out-of-range").with("power", power).usage());
        }
        if model.file.given.is_some() {
            check_addable(model)?;
        } else if count > MAX_NAMES as u64
            || model.results.as_ref().is_some_and(|names| names.len() > MAX_COUNTED)
        {
            let error = Diagnostic::new("error-names-not-counted");
            model.check_numeric(error.with("names", MAX_COUNTED).with("samples", MAX_NAMES))?;
        }
        let next = |&mark: &u64| {
            (mark < size).then(|| size.min(mark + if mark < EVERY_THROW { 1 } else { mark / 100 }))
        };
        let (marks, drawn) =
            (std::iter::successors(Some(1), next).collect(), Drawn::new(model.scale * size as i64));
        Ok(Self { plan: ThrowPlan::new(model), count, size, seed, roster: None, marks, drawn })
    }

    /// A sample for each name.
    pub(crate) fn of_class(model: &Model, roster: Roster, size: u64, seed: u64) -> Result<Self, Diagnostic> {
        let samples = Self::of_any(model, roster.names.len() as u64, size, seed)?;
        Ok(Self { roster: Some(roster), ..samples })
    }

    /// The game that is sampled.
    pub fn model(&self) -> &Model {
        &self.plan.model
    }

    /// The samples that have not been drawn yet.
    pub fn remaining(&self) -> u64 {
        self.count - self.drawn.means.count()
    }

    /// Draws the samples from the first, until none remains, `progress`, which counts throws, is
    /// cancelled, or a throw meets a fault in the rules, which is the error. Their intervals are set
    /// against `exact_mean`, and `rows` takes the table `samples`.
    pub fn run(
        &mut self,
        exact_mean: Option<f64>,
        mut rows: Option<&mut RowSink>,
        progress: &Progress,
    ) -> Result<(), Diagnostic> {
        let (mut parties, batch) =
            (Parties::new(&self.plan, self.count, self.size), rows.as_deref().map(RowSink::batch));
        // A party of small samples has more rows than should be held.
        if batch.is_some() && parties.members(0).end > HELD_ROWS {
            parties.span = HELD_ROWS * self.size;
        }
        let terms = SampleTerms { samples: self, exact_mean, t: t_95(self.size - 1), progress };
        let worker = || {
            let (mut payouts, terms, batch) =
                (OrderedPayouts::new(&self.plan, self.seed, 1, 0), &terms, &batch);
            move |party| terms.draw(parties.members(party), &mut payouts, batch.clone())
        };
        let mut drawn = Drawn::new(self.drawn.means.scale());
        let ending = blocks::try_in_order(
            parties.from(0),
            || !progress.is_cancelled(),
            worker,
            |party| {
                let (more, batch) = party?;
                drawn.add(more);
                if let Some((rows, mut batch)) = rows.as_mut().zip(batch) {
                    rows.write(&mut batch)?;
                }
                // Writing out the parties that are waiting could take seconds.
                progress.check()
            },
        );
        self.drawn = drawn;
        unless_cancelled(ending)
    }

    /// The columns of the log: `sample`, and then those of a simulation's.
    pub fn log_columns(&self) -> Vec<String> {
        log_names(self.model(), Some(self.in_log()))
    }

    fn in_log(&self) -> InSamples<'_> {
        InSamples { size: self.size, names: self.roster.as_ref().map(|roster| &roster.names[..]) }
    }

    /// Throws the samples that were drawn again, and counts the payouts of each.
    pub(crate) fn tallies(&self, progress: &Progress) -> Result<Vec<Tally>, Diagnostic> {
        let (mut payouts, drawn) =
            (OrderedPayouts::new(&self.plan, self.seed, 1, 0), self.drawn.means.count());
        let tally = |number: u64| {
            let (mut tally, mut left) =
                (Tally::new(self.model().scale), number * self.size..(number + 1) * self.size);
            while !left.is_empty() {
                let mut counts = HashMap::<i128, u64>::default();
                let taken = payouts.feed(left.clone(), drawn * self.size, progress, |payout| {
                    *counts.entry(payout.into()).or_insert(0) += 1;
                    true
                })?;
                tally.add_counts(counts);
                progress.advance(taken);
                left.start += taken;
            }
            Ok(tally)
        };
        (0..drawn).map(tally).collect()
    }

    /// Throws the samples that were drawn again, and writes a row for each throw to `log`. The log
    /// stops short if `progress` is cancelled.
    ///
    /// # Panics
    ///
    /// If `log` does not have the [`log_columns`](Self::log_columns).
    pub fn write_log(&self, log: &mut RowSink, progress: &Progress) -> Result<(), Diagnostic> {
        let throws = Simulation::of(self.model(), self.drawn.means.count() * self.size, self.seed);
        if self.roster.is_some() {
            log.part_by_name(self.size);
        }
        throws.map_or(Ok(()), |mut throws| throws.run_logged_in_samples(Some(self.in_log()), progress, log))
    }
}

/// What is the same for every sample.
struct SampleTerms<'a> {
    samples: &'a Samples,
    exact_mean: Option<f64>,
    t: Option<f64>,
    progress: &'a Progress,
}

impl SampleTerms<'_> {
    fn draw(
        &self,
        party: Range<u64>,
        payouts: &mut OrderedPayouts,
        mut batch: Option<Batch>,
    ) -> Result<(Drawn, Option<Batch>), Diagnostic> {
        const REPORT_EVERY: u64 = 1 << 20;
        let Samples { size, marks, plan, roster, .. } = self.samples;
        let (mut drawn, mut totals) =
            (Drawn::new(self.samples.drawn.means.scale()), HashMap::<i128, u64>::default());
        let (mut reported, last) = (party.start * size, party.end * size);
        for number in party {
            let (mut squares, mut path) = (Squares::default(), Vec::new());
            for &mark in if number < PATHS { &marks[..] } else { &marks[marks.len() - 1..] } {
                while squares.count < mark {
                    let next = number * size + squares.count;
                    if next - reported >= REPORT_EVERY {
                        self.progress.advance(next - std::mem::replace(&mut reported, next));
                    }
                    payouts.feed(next..number * size + mark, last, self.progress, |payout| {
                        squares.add(payout);
                        true
                    })?;
                }
                path.extend((number < PATHS).then(|| squares.mean(plan.model.scale)));
            }
            *totals.entry(squares.sum).or_insert(0) += 1;
            let (figures, covers) = self.figures(&squares);
            drawn.covering = covers.map(|covers| u64::from(covers) + drawn.covering.unwrap_or(0));
            let is_kept = number < Samples::KEPT || roster.is_some();
            if is_kept || batch.is_some() {
                let [mean, std_dev, low, high] = figures.map(Cell::from);
                let mut row: SmallVec<[Cell; 8]> = smallvec![(number + 1).into()];
                row.extend(roster.as_ref().map(|roster| roster.names[number as usize].as_str().into()));
                row.extend([self.total(squares.sum), mean, std_dev, low, high, covers.into()]);
                batch.iter_mut().for_each(|batch| {
                    batch.push(&SmallVec::<[_; 8]>::from_iter(row.iter().map(Field::from)))
                });
                drawn.first.extend(is_kept.then(|| row.into_vec()));
                drawn.paths.extend((number < PATHS).then_some(path));
            }
        }
        self.progress.advance(last - reported);
        drawn.means.add_counts(totals);
        Ok((drawn, batch))
    }

    /// The mean, the standard deviation and the interval's ends, and whether it covers.
    fn figures(&self, squares: &Squares) -> ([Option<f64>; 4], Option<bool>) {
        let scale = self.samples.plan.model.scale;
        let (mean, std_dev) = (squares.mean(scale), squares.std_dev(scale));
        let reach = self.t.zip(std_dev).map(|(t, std_dev)| t * std_dev / (squares.count as f64).sqrt());
        let interval = reach.map(|reach| (mean - reach, mean + reach));
        let covers = interval.zip(self.exact_mean).map(|((low, high), exact)| (low..=high).contains(&exact));
        ([Some(mean), std_dev, interval.unzip().0, interval.unzip().1], covers)
    }

    /// Whole if it is whole, since a float would round a large total.
    fn total(&self, sum: i128) -> Cell {
        let scale = i128::from(self.samples.plan.model.scale);
        if sum % scale == 0 { (sum / scale).into() } else { to_float(&ratio(sum, scale)).into() }
    }
}
