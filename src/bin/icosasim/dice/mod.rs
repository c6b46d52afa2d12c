//! The commands on dice games.

mod game;
mod merge;
mod odds;
mod play;
mod players;
pub(crate) mod simulate;

use std::time::Duration;

use crate::failure::{Interrupted, tell};
use crate::watch::Unit;

const THROWS: Unit = Unit::Items("throws");

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Throw a game's dice, and set the results beside the exact values (the default)
    #[command(after_help = simulate::EXAMPLES)]
    Simulate(simulate::Args),
    Odds(odds::Args),
    Players(players::Args),
    Merge(merge::Args),
    Play(play::Args),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Simulate(args) => args.run(),
            Self::Odds(args) => args.run(),
            Self::Players(args) => args.run(),
            Self::Merge(args) => args.run(),
            Self::Play(args) => args.run(),
        }
    }
}

/// Says how fast the work went. `how` names the kernel, if there is a choice.
fn tell_speed(throws: u64, time: Duration, how: &str) {
    let rate = THROWS.rate(throws as f64 / time.as_secs_f64().max(1e-9));
    let threads = match rayon::current_num_threads() {
        1 => "1 thread".to_owned(),
        count => format!("{count} threads"),
    };
    tell(format_args!("Threw for {:.3} s: {rate} on {threads}{how}.", time.as_secs_f64()));
}

/// Ends a command that was interrupted with nothing done, before an empty report replaces a good one.
fn check_begun(done: u64, remaining: u64) -> anyhow::Result<()> {
    if done > 0 || remaining == 0 {
        return Ok(());
    }
    tell("The run was interrupted before any of it finished, so there is no report.");
    Err(Interrupted.into())
}

/// The end of a command whose report is written, and which had `remaining` work undone.
fn ending(remaining: u64) -> anyhow::Result<()> {
    if remaining == 0 {
        return Ok(());
    }
    tell("The run was interrupted; the report covers the part that finished.");
    Err(Interrupted.into())
}
