//! `compare`

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use icosasim::analysis::{self, CompareError, Comparison, Statistic, Sweep};
use icosasim::game::{Amount, GameError, GameFile};
use icosasim::report::Kind;

use super::game::{self, EffortArgs, QuestionArgs, SetArgs};
use crate::failure::{Interrupted, Usage};
use crate::numbers;
use crate::output::OutputArgs;
use crate::watch::{Unit, WorkArgs};

const FIGURES: [Statistic; 6] = [
    Statistic::Mean,
    Statistic::StdDev,
    Statistic::Median,
    Statistic::HitFrequency,
    Statistic::Rtp,
    Statistic::HouseEdge,
];

/// Set games side by side, or the variants of one as a parameter changes
#[derive(clap::Args)]
#[command(after_help = "Examples:
  icosasim compare 3d6 4d6kh3 2d10 2d20kh1 --html rolls.html
  icosasim compare '(n)d10cs>=8 >= 3' --sweep n=1..15
  icosasim compare pig --sweep hold=10..30 --xlsx pig.xlsx
  icosasim compare risk-battle --sweep attack=1..10 --sweep defence=1..10 --figure hit_frequency")]
pub(crate) struct Args {
    /// Built-in games, game files or dice expressions [default with --sweep: icosahedra]
    #[arg(value_name = "GAME", required_unless_present_any = ["game", "sweep"])]
    games: Vec<PathBuf>,

    /// The same as GAME; may be repeated
    #[arg(long, value_name = "GAME", allow_hyphen_values = true)]
    game: Vec<PathBuf>,

    /// Make a variant for each value: n=1..15, n=10..100:5 or n=2,4,8; may be given twice
    #[arg(long, value_name = "PARAM=VALUES")]
    sweep: Vec<Sweep>,

    /// What ranks the games, and fills the grid and the chart of a sweep
    #[arg(long, value_name = "COLUMN", default_value = "mean")]
    #[arg(value_parser = PossibleValuesParser::new(FIGURES.map(Statistic::name)).map(figure))]
    figure: Statistic,

    #[command(flatten)]
    settings: SetArgs,

    /// The price of a throw or a round of every game [default: each game's]
    #[arg(long, value_name = "X", allow_hyphen_values = true)]
    stake: Option<Amount>,

    #[command(flatten)]
    question: QuestionArgs,

    #[command(flatten)]
    effort: EffortArgs,

    /// Simulate every game, even one that could be worked out exactly
    #[arg(long, conflicts_with = "effort")]
    simulate: bool,

    /// How many throws, or rounds, for each game that is simulated
    #[arg(long, visible_alias = "rounds", value_name = "N", default_value = "1e6")]
    #[arg(value_parser = numbers::count, allow_hyphen_values = true)]
    throws: u64,

    /// The seed that all simulated games share [default: drawn at random, and reported]
    #[arg(long, value_name = "S", value_parser = numbers::seed, allow_hyphen_values = true)]
    seed: Option<u64>,

    #[command(flatten)]
    work: WorkArgs,

    #[command(flatten)]
    output: OutputArgs,
}

fn figure(name: String) -> Statistic {
    FIGURES.into_iter().find(|figure| figure.name() == name).unwrap_or(Statistic::Mean)
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<()> {
        self.work.start_threads()?;
        let mut names = [&self.games[..], &self.game].concat();
        if names.is_empty() {
            names.push("icosahedra".into());
        }
        if self.output.asks_for("grid") && (names.len(), self.sweep.len()) != (1, 2) {
            let problem =
                "the grid table needs one game and --sweep twice; --table games lists every variant";
            return Err(Usage(problem.to_owned()).into());
        }
        let open = |name: &PathBuf| {
            anyhow::Ok(self.question.ask(self.stake.into_iter().fold(game::open(name)?, GameFile::stake)))
        };
        let games = names.iter().map(open).collect::<anyhow::Result<Vec<_>>>()?;
        let mut comparison = Comparison::new(games, &self.settings.set, &self.sweep).map_err(explained)?;
        game::tell_warnings(comparison.warnings());
        let output = self.output.open(Kind::Compare)?;
        names.iter().try_for_each(|name| game::protect(name, &output))?;

        if !self.simulate {
            let (games, effort) = (comparison.remaining(), self.effort.effort);
            let solve = |progress: &_| comparison.solve(effort, progress);
            self.work.watch(Some(games), Unit::Items("games"), solve)?.map_err(explained)?;
        }
        if comparison.remaining() > 0 {
            let (throws, seed) =
                (comparison.remaining().saturating_mul(self.throws), numbers::seed_or_random(self.seed)?);
            let simulate = |progress: &_| comparison.simulate(self.throws, seed, progress);
            self.work.watch(Some(throws), Unit::Items("throws"), simulate)?.map_err(explained)?;
        }
        output.finish(analysis::compare(&comparison, self.figure))
    }
}

fn explained(error: CompareError) -> anyhow::Error {
    match &error {
        CompareError::Cancelled => Interrupted.into(),
        CompareError::Sweep(_) | CompareError::TooMany => Usage(error.to_string()).into(),
        CompareError::Game { source, .. }
            if matches!(source.downcast_ref().map(GameError::code), Some("unknown-parameter")) =>
        {
            Usage(source.to_string()).into()
        }
        _ => error.into(),
    }
}
