//! `simulate` and `merge`.

use super::game::{check_begun, ended, throwing};
use super::host::Remark;
use super::job::Job;
use crate::exact::Solution;
use crate::message::Message;
use crate::model::Model;
use crate::number::Decimal;
use crate::report::{Finding, Report};
use crate::simulate::{Kernel, Simulation, is_outdated, merge_read};
use crate::stats::to_float;
use crate::{Diagnostic, Offer, analysis};

const DEFAULT_THROWS: u64 = 100_000_000;
/// Enough for a first estimate of how many throws a precision needs, and a few seconds of a game with choices.
const FEWER_THROWS: u64 = 100_000;
/// A precision that takes more throws than these is announced.
const LONG_RUN: u64 = 10u64.pow(10);

/// The run that is asked for, with nothing thrown or solved yet, and its checkpoint.
pub(super) fn begin(job: &Job) -> Result<(Simulation, Option<Checkpoint>), Diagnostic> {
    let request = job.request;
    let precision = request.parse("precision", half_width)?;
    let (throws, shard) = (job.count("throws")?, request.parse("shard", str::parse)?);
    let kernel = kernel(job)?;
    let checkpoint = request.values("checkpoint").next().map(Checkpoint::open).transpose()?;
    let game = job.game()?;
    let model =
        job.accept(checkpoint.as_ref().and_then(|it| it.model(&game)).map_or_else(|| game.model(), Ok)?)?;
    let is_short = precision.is_some() || model.has_choices();
    let throws = throws.unwrap_or(if is_short { FEWER_THROWS } else { DEFAULT_THROWS });
    let simulation =
        Simulation::of(&model, throws, job.seed(checkpoint.as_ref().and_then(Checkpoint::seed))?)?;
    Ok((shard.into_iter().try_fold(simulation, Simulation::with_shard)?.with_kernel(kernel)?, checkpoint))
}

fn kernel(job: &Job) -> Result<Kernel, Diagnostic> {
    let named = job.request.parse("kernel", |name| (name != "auto").then(|| name.parse()).transpose())?;
    Ok(named.flatten().unwrap_or_else(Kernel::fastest))
}

/// The run, made as long as the request's precision needs, if it has one.
pub(super) fn lengthened(
    job: &Job,
    simulation: Simulation,
    solution: Option<&Solution>,
) -> Result<Simulation, Diagnostic> {
    let Some(width) = job.request.parse("precision", half_width)? else { return Ok(simulation) };
    let variance = solution.and_then(|solution| variance(simulation.model(), solution));
    let kurtosis = solution.and_then(|solution| solution.payout.moments.as_ref()?.kurtosis());
    let blame = |error: Diagnostic| error.in_field("precision", &width.to_string());
    Ok(simulation
        .with_precision(width, variance)
        .map_err(blame)?
        .with_kurtosis(kurtosis.as_ref().map_or(0.0, to_float)))
}

pub(super) fn simulate(job: &Job) -> Result<Report, Diagnostic> {
    let (simulation, mut checkpoint) = begin(job)?;
    let (model, file) = (simulation.model().clone(), job.request.values("checkpoint").next());
    let mut log = job.log(|| simulation.log_columns())?;

    let solution = job.solve(&model)?.ok();
    let mut simulation = lengthened(job, simulation, solution.as_ref())?;
    if simulation.precision().is_some() && simulation.remaining() > LONG_RUN {
        let trials = Message::count(analysis::plays(&model), simulation.remaining());
        job.host.tell(&Remark::Routine(Message::new("precision-long").with("trials", trials)));
    }
    checkpoint.iter().try_for_each(|checkpoint| checkpoint.restore(&mut simulation))?;
    let resumed = simulation.done();
    if resumed > 0 {
        let [done, rest] =
            [resumed, simulation.remaining()].map(|count| Message::count(analysis::plays(&model), count));
        job.host.tell(&Remark::Routine(Message::new("resuming").with("done", done).with("rest", rest)));
    }

    let has_variance = || solution.as_ref().is_some_and(|solution| variance(&model, solution).is_some());
    let total = (simulation.precision().is_none() || has_variance()).then(|| simulation.remaining());
    let speed = Message::new("speed-with-kernel").with("kernel", kernel(job)?.to_string());
    let thrown =
        job.watch(&throwing(&model, total, Some(speed)), |progress| match (&mut checkpoint, &mut log) {
            (Some(checkpoint), _) => checkpoint.run(&mut simulation, progress),
            (None, Some(log)) => simulation.run_logged(progress, log),
            (None, None) => simulation.run(progress),
        });
    // The throws that a failed checkpoint could not keep still get their report.
    let unsaved = match thrown {
        Err(error) if error.code() != "checkpoint-unsaved" || simulation.done() == resumed => {
            return Err(error);
        }
        thrown => thrown.err(),
    };
    check_begun(simulation.done(), simulation.remaining())?;
    let mut report = ended(report(job, &simulation, solution.as_ref())?, simulation.remaining());
    let saved = report.shortfall.clone().zip(file).map(|(stop, file)| {
        stop.advise(Message::new("interrupted-saved").with("file", &*file.to_string_lossy()))
    });
    report.shortfall = unsaved.or(saved).or(report.shortfall);
    Ok(report)
}

pub(super) fn merge(job: &Job) -> Result<Report, Diagnostic> {
    let simulation = merge_read(job.files().map(|name| (name.display().to_string(), job.host.open(name))))?;
    report(job, &simulation, job.solve(simulation.model())?.ok().as_ref())
}

pub(super) fn report(
    job: &Job,
    simulation: &Simulation,
    solution: Option<&Solution>,
) -> Result<Report, Diagnostic> {
    simulation.check_split()?;
    let mut report = job.with_play(analysis::simulation_beside(simulation, solution), simulation.model())?;
    report.shortfall = simulation.throws_for_precision().map(|needed| {
        Diagnostic::new("error-precision-missed").offering(needed.map(|needed| Offer::set("throws", needed)))
    });
    if !is_outdated(simulation.model()) {
        return Ok(report);
    }
    // Only the checkpoints still have this game, so they are part of what reproduces the report.
    report.request = job.request.clone();
    report.record("game_version", &simulation.model().version().to_string());
    Ok(report.concluded([Finding::note("run-saved-game")]))
}

/// That of the payout. For names, it is that of the one whose chance is least sure.
fn variance(model: &Model, solution: &Solution) -> Option<f64> {
    match model.results {
        Some(_) => solution.chances()?.iter().map(|(_, chance)| chance * (1.0 - chance)).reduce(f64::max),
        None => solution.variance(),
    }
}

fn half_width(text: &str) -> Result<Decimal, Diagnostic> {
    text.parse()
        .ok()
        .filter(|&width| width > Decimal::from(0))
        .ok_or_else(|| Diagnostic::new("error-bad-precision"))
}

#[cfg(feature = "files")]
use crate::simulate::Checkpoint;

/// Without files there can be none.
#[cfg(not(feature = "files"))]
pub(super) enum Checkpoint {}

#[cfg(not(feature = "files"))]
impl Checkpoint {
    fn open(_: &std::ffi::OsStr) -> Result<Self, Diagnostic> {
        Err(Diagnostic::new("error-no-checkpoints").usage())
    }

    fn seed(&self) -> Option<u64> {
        match *self {}
    }

    fn model(&self, _: &crate::model::GameFile) -> Option<Model> {
        match *self {}
    }

    fn restore(&self, _: &mut Simulation) -> Result<(), Diagnostic> {
        match *self {}
    }

    fn run(&self, _: &mut Simulation, _: &crate::Progress) -> Result<(), Diagnostic> {
        match *self {}
    }
}
