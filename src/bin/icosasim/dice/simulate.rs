//! `simulate`, which is also what runs without a command.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::anyhow;
use icosasim::exact::Solution;
use icosasim::game::{Decimal, Model};
use icosasim::report::{Kind, Message};
use icosasim::simulate::{Checkpoint, Kernel, Shard, Simulation};
use icosasim::{Progress, analysis};

use super::game::{EffortArgs, GameArgs, QuestionArgs};
use crate::failure::{Usage, tell};
use crate::language::say;
use crate::output::{Output, OutputArgs};
use crate::watch::{Unit, WorkArgs};
use crate::{interrupt, numbers};

pub(super) const EXAMPLES: &str = "Examples:
  icosasim simulate --throws 1e9 --seed 42 --out reports/dice
  icosasim simulate --set jackpot=40 --stake 10 --html dice.html
  icosasim simulate 'same(23d365) >= 2' --precision 0.0001
  icosasim simulate craps-pass --rounds 1000 --log throws.csv
  icosasim simulate --throws 1e13 --seed 42 --shard 1/4 --checkpoint shard-1.json";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// How many throws, or rounds of a game with state: 1000000, 1e6 or 1M, up to 1e15 [default: 1e8]
    #[arg(long, visible_alias = "rounds", value_name = "N", value_parser = numbers::count, allow_hyphen_values = true)]
    throws: Option<u64>,

    /// Go on past --throws (here 1e5 by default) until the mean's 95% interval is within ±X
    #[arg(long, value_name = "X", value_parser = half_width, conflicts_with = "shard", allow_hyphen_values = true)]
    precision: Option<Decimal>,

    /// The same seed gives the same throws [default: drawn at random, and reported]
    #[arg(long, value_name = "S", value_parser = numbers::seed, allow_hyphen_values = true)]
    seed: Option<u64>,

    #[command(flatten)]
    game: GameArgs,

    #[command(flatten)]
    question: QuestionArgs,

    #[command(flatten)]
    effort: EffortArgs,

    /// The instructions that count the throws; all give the same counts
    #[arg(long, value_enum, default_value = "auto")]
    kernel: KernelName,

    /// Write every throw to a CSV file, or to a workbook if FILE ends in .xlsx; needs --throws
    #[arg(long, value_name = "FILE", requires = "throws", conflicts_with_all = ["checkpoint", "shard"])]
    log: Option<PathBuf>,

    /// Save progress to FILE every few seconds; the same command resumes from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,

    /// Do only share K of N, for `merge` to join; needs --seed and --checkpoint
    #[arg(long, value_name = "K/N", requires_all = ["seed", "checkpoint"], allow_hyphen_values = true)]
    shard: Option<Shard>,

    #[command(flatten)]
    work: WorkArgs,

    #[command(flatten)]
    output: OutputArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum KernelName {
    Auto,
    Portable,
    Avx2,
    Avx512,
}

impl Args {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        self.work.start_threads()?;
        let mut checkpoint = self.checkpoint.as_ref().map(Checkpoint::open).transpose()?;
        let model = self.game.load(&self.question)?;
        let simulation = self.set_up(&model, checkpoint.as_ref())?;
        let mut output = self.open_output(&simulation)?;
        let solution = self.effort.solve(&model, &self.work)?.ok();
        let mut simulation = self.lengthen(simulation, solution.as_ref())?;
        checkpoint.iter().try_for_each(|checkpoint| checkpoint.restore(&mut simulation))?;
        let (plays, resumed, started) = (analysis::plays(&model), simulation.done(), Instant::now());
        if resumed > 0 && !self.work.quiet {
            let [done, rest] = [resumed, simulation.remaining()].map(|count| Message::count(plays, count));
            tell(say(Message::new("resuming").with("done", done).with("rest", rest)));
        }

        let is_length_known =
            self.precision.is_none() || solution.as_ref().and_then(Solution::variance).is_some();
        let total = is_length_known.then(|| simulation.remaining());
        let logs_to_workbook = output.logs_to_workbook();
        let saved = self.work.watch(total, Unit::Items(plays), |progress: &Progress| {
            match (&mut checkpoint, output.log()) {
                (Some(checkpoint), _) => return Ok(checkpoint.run(&mut simulation, progress)),
                // A log ends with its block, which takes a workbook seconds.
                (None, Some(log)) if logs_to_workbook => {
                    interrupt::unheeding(|| simulation.run_logged(progress, log))?
                }
                (None, Some(log)) => simulation.run_logged(progress, log)?,
                (None, None) => simulation.run(progress)?,
            }
            anyhow::Ok(Ok(()))
        })??;
        let time = started.elapsed();
        saved
            .clone()
            .or_else(|error| if error.code() == "checkpoint-unsaved" { Ok(()) } else { Err(error) })?;

        // The throws that a failed checkpoint could not keep still get their report.
        if simulation.done() > resumed || saved.is_ok() {
            super::check_begun(simulation.done(), simulation.remaining())?;
            output.finish(analysis::simulation_beside(&simulation, solution.as_ref()))?;
        }
        saved?;
        if simulation.done() > resumed && !self.work.quiet {
            super::tell_speed(&model, simulation.done() - resumed, time, Some(self.kernel()));
        }
        if let Some(file) = self.checkpoint.as_ref().filter(|_| simulation.remaining() > 0) {
            tell(say(Message::new("progress-saved").with("file", file.display().to_string())));
        }
        super::ending(simulation.remaining())
    }

    fn kernel(&self) -> Kernel {
        match self.kernel {
            KernelName::Auto => Kernel::fastest(),
            KernelName::Portable => Kernel::Portable,
            KernelName::Avx2 => Kernel::Avx2,
            KernelName::Avx512 => Kernel::Avx512,
        }
    }

    fn set_up(&self, model: &Model, checkpoint: Option<&Checkpoint>) -> anyhow::Result<Simulation> {
        let seed = numbers::seed_or_random(self.seed.or(checkpoint.and_then(Checkpoint::seed)))?;
        let throws = self.throws.unwrap_or(if self.precision.is_some() { 100_000 } else { 100_000_000 });
        let simulation =
            self.shard.into_iter().try_fold(Simulation::of(model, throws, seed)?, Simulation::with_shard)?;
        simulation.with_kernel(self.kernel()).map_err(|error| anyhow!(error))
    }

    fn lengthen(&self, simulation: Simulation, solution: Option<&Solution>) -> Result<Simulation, Usage> {
        let Some(half_width) = self.precision else {
            return Ok(simulation);
        };
        let lengthened = simulation.with_precision(half_width, solution.and_then(Solution::variance));
        lengthened.map_err(|error| Usage(format!("--precision: {error}")))
    }

    fn open_output(&self, simulation: &Simulation) -> anyhow::Result<Output> {
        let output = match &self.log {
            Some(log) => self.output.open_with_log(Kind::Simulation, log, &simulation.log_columns())?,
            None => self.output.open(Kind::Simulation)?,
        };
        self.game.protect(&output)?;
        self.checkpoint.iter().try_for_each(|file| output.protect(file))?;
        Ok(output)
    }
}

fn half_width(text: &str) -> Result<Decimal, &'static str> {
    text.parse()
        .ok()
        .filter(|&width| width > Decimal::from(0))
        .ok_or("expected a positive number, such as 0.001")
}
