//! `players`

use std::time::Instant;

use icosasim::analysis;
use icosasim::exact::Winnings;
use icosasim::game::Amount;
use icosasim::report::Kind;
use icosasim::simulate::Players;

use super::game::{EffortArgs, GameArgs, QuestionArgs};
use crate::failure::{Interrupted, Usage};
use crate::numbers;
use crate::output::OutputArgs;
use crate::watch::{Unit, WorkArgs};

/// Follow many players: their totals, the chance of ending ahead, the risk of ruin
#[derive(clap::Args)]
#[command(after_help = "Examples:
  icosasim players --count 1e7 --throws 100 --stake 10 --bankroll 200
  icosasim players --count 1e6 --throws 50 craps-pass --html players.html")]
pub(crate) struct Args {
    /// How many players
    #[arg(long, value_name = "M", value_parser = numbers::count, allow_hyphen_values = true)]
    count: u64,

    /// How many throws or rounds each player makes
    #[arg(long, visible_alias = "rounds", value_name = "N", value_parser = numbers::count, allow_hyphen_values = true)]
    throws: u64,

    /// The same seed gives the same throws [default: drawn at random, and reported]
    #[arg(long, value_name = "S", value_parser = numbers::seed, allow_hyphen_values = true)]
    seed: Option<u64>,

    #[command(flatten)]
    game: GameArgs,

    /// What each player starts with; one who cannot pay the stake is ruined and stops
    #[arg(long, value_name = "B", allow_hyphen_values = true)]
    bankroll: Option<Amount>,

    #[command(flatten)]
    effort: EffortArgs,

    #[command(flatten)]
    work: WorkArgs,

    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<()> {
        self.work.start_threads()?;
        let model = self.game.load(&QuestionArgs::default())?;
        let mut players = Players::of(&model, self.count, self.throws, numbers::seed_or_random(self.seed)?)
            .map_err(|error| {
            Usage(format!("{error}; lower --count or --throws, as in --count 1e7 --throws 100"))
        })?;
        if let Some(bankroll) = self.bankroll {
            players = players
                .with_bankroll(bankroll)
                .map_err(|error| Usage(format!("{error}; add one, as in --stake 10")))?;
        }
        let output = self.output.open(Kind::Players)?;
        self.game.protect(&output)?;

        // The exact side comes first, so that a run that is interrupted later still has it.
        let solution = self.effort.solve(&model, &self.work)?.ok();
        let winnings = self.work.watch(None, Unit::Items("steps"), |progress| {
            let winnings = solution
                .map(|solution| Winnings::of(&solution, self.throws, model.stake(), self.bankroll, progress));
            if progress.is_cancelled() { Err(Interrupted) } else { Ok(winnings) }
        })??;

        let started = Instant::now();
        self.work.watch(
            Some(self.count * self.throws),
            Unit::Items(analysis::plays(&model)),
            |progress| players.run(progress),
        )??;
        let time = started.elapsed();

        super::check_begun(self.count - players.remaining(), players.remaining())?;
        output.finish(analysis::players_beside(&players, winnings.as_ref()))?;
        if !self.work.quiet {
            super::tell_speed(&model, (self.count - players.remaining()) * self.throws, time, None);
        }
        super::ending(players.remaining())
    }
}
