//! The commands on dice games.

mod check;
mod compare;
mod game;
mod merge;
mod odds;
mod play;
mod players;
mod samples;
pub(crate) mod simulate;
mod solve;

use std::time::Duration;

use icosasim::analysis::plays;
use icosasim::game::Model;
use icosasim::report::{Argument, Message};
use icosasim::simulate::Kernel;

use crate::failure::{Interrupted, tell};
use crate::language::say;
use crate::watch::Unit;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Throw a game's dice, and set the results beside the exact values (the default)
    #[command(after_help = simulate::EXAMPLES)]
    Simulate(simulate::Args),
    Odds(odds::Args),
    Players(players::Args),
    Check(check::Args),
    Compare(compare::Args),
    Samples(samples::Args),
    Merge(merge::Args),
    Play(play::Args),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Simulate(args) => args.run(),
            Self::Odds(args) => args.run(),
            Self::Players(args) => args.run(),
            Self::Check(args) => args.run(),
            Self::Compare(args) => args.run(),
            Self::Samples(args) => args.run(),
            Self::Merge(args) => args.run(),
            Self::Play(args) => args.run(),
        }
    }
}

/// Says how fast the work went, and on which kernel if there is a choice.
fn tell_speed(model: &Model, throws: u64, time: Duration, kernel: Option<Kernel>) {
    let speed = Message::new(kernel.map_or("speed", |_| "speed-with-kernel"))
        .with("seconds", Argument::Fixed(time.as_secs_f64(), 3))
        .with("rate", Unit::Items(plays(model)).rate(throws as f64 / time.as_secs_f64().max(1e-9)))
        .with("threads", Message::count("threads", rayon::current_num_threads() as u64))
        .with("kernel", kernel.map(|kernel| kernel.to_string()));
    tell(say(speed));
}

/// Ends a command that was interrupted with nothing done, before an empty report replaces a good one.
fn check_begun(done: u64, remaining: u64) -> anyhow::Result<()> {
    if done > 0 || remaining == 0 {
        return Ok(());
    }
    tell(say("interrupted-early"));
    Err(Interrupted.into())
}

/// The end of a command whose report is written, and which had `remaining` work undone.
fn ending(remaining: u64) -> anyhow::Result<()> {
    if remaining == 0 {
        return Ok(());
    }
    tell(say("interrupted"));
    Err(Interrupted.into())
}
