//! `samples`

use std::path::PathBuf;

use icosasim::analysis;
use icosasim::report::Kind;
use icosasim::simulate::Samples;

use super::game::{EffortArgs, GameArgs, QuestionArgs};
use crate::failure::{Interrupted, Usage};
use crate::output::OutputArgs;
use crate::watch::{Unit, WorkArgs};
use crate::{interrupt, numbers};

/// Draw many samples, and chart their means and their intervals
#[derive(clap::Args)]
#[command(after_help = "Examples:
  icosasim samples --count 1000 --size 50 --html samples.html
  icosasim samples 2d6 --count 30 --size 40 --seed 7 --log data.xlsx --xlsx key.xlsx")]
pub(crate) struct Args {
    /// How many samples
    #[arg(long, value_name = "M", value_parser = numbers::count, allow_hyphen_values = true)]
    count: u64,

    /// How many throws or rounds each sample has
    #[arg(long, value_name = "N", value_parser = numbers::count, allow_hyphen_values = true)]
    size: u64,

    /// The same seed gives the same throws [default: drawn at random, and reported]
    #[arg(long, value_name = "S", value_parser = numbers::seed, allow_hyphen_values = true)]
    seed: Option<u64>,

    #[command(flatten)]
    game: GameArgs,

    /// Write every throw and its sample to a CSV file, or to a workbook if FILE ends in .xlsx
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,

    #[command(flatten)]
    effort: EffortArgs,

    #[command(flatten)]
    work: WorkArgs,

    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub(super) fn run(mut self) -> anyhow::Result<()> {
        self.output.is_short = self.count <= Samples::KEPT;
        self.work.start_threads()?;
        let model = self.game.load(&QuestionArgs::default())?;
        let samples = Samples::of(&model, self.count, self.size, numbers::seed_or_random(self.seed)?);
        let too_many = "the limit is 10^15 throws in all and 10^14 in a sample; lower --count or --size";
        let mut samples = samples.map_err(|_| Usage(too_many.to_owned()))?;
        let mut output = match &self.log {
            Some(log) => self.output.open_with_log(Kind::Samples, log, &samples.log_columns())?,
            None => self.output.open(Kind::Samples)?,
        };
        self.game.protect(&output)?;
        let solution = self.effort.solve(&model, &self.work)?.ok();

        let (throws, unit) = (Some(self.count * self.size), Unit::Items(analysis::plays(&model)));
        let mean = solution.as_ref().and_then(|solution| solution.mean());
        self.work.watch(throws, unit, |progress| samples.run(mean, output.rows(), progress))??;
        super::check_begun(self.count - samples.remaining(), samples.remaining())?;
        if let Some(log) = output.log() {
            self.work.watch(throws, unit, |progress| {
                interrupt::unheeding(|| samples.write_log(log, progress))
            })??;
            // Half the data would not match the key.
            if interrupt::is_asked() {
                return Err(Interrupted.into());
            }
        }
        let report = |progress: &_| analysis::samples(&samples, solution.as_ref(), progress);
        output.finish(self.work.watch(None, Unit::Items("steps"), report)?)?;
        super::ending(samples.remaining())
    }
}
