//! The options that choose a game.

use std::path::PathBuf;

use icosasim::game::{Amount, Game, GameError, GameFile};

use crate::failure::Usage;
use crate::numbers;
use crate::output::Output;

#[derive(clap::Args)]
pub(super) struct RuleArgs {
    /// A built-in game (see `icosasim list`) or a game file
    #[arg(long, value_name = "NAME|FILE", default_value = "icosahedra")]
    game: PathBuf,

    /// Change one of the game's [params]; may be repeated
    #[arg(long, value_name = "PARAM=VALUE", value_parser = setting)]
    set: Vec<(String, i64)>,
}

#[derive(clap::Args)]
pub(super) struct GameArgs {
    #[command(flatten)]
    rules: RuleArgs,

    /// The price of a throw, such as 10 or 8.5 [default: the game's]
    #[arg(long, value_name = "X", allow_hyphen_values = true)]
    stake: Option<Amount>,
}

impl GameArgs {
    pub(super) fn load(&self) -> anyhow::Result<Game> {
        self.rules.load(self.stake)
    }

    /// Keeps the report from overwriting the game's file.
    pub(super) fn protect(&self, output: &Output) -> anyhow::Result<()> {
        let is_built_in = GameFile::built_in(&self.rules.game.to_string_lossy()).is_ok();
        if is_built_in { Ok(()) } else { output.protect(&self.rules.game) }
    }
}

impl RuleArgs {
    pub(super) fn load(&self, stake: Option<Amount>) -> anyhow::Result<Game> {
        let mut file = GameFile::open(&self.game)?;
        for (param, value) in &self.set {
            file = file.set(param, *value);
        }
        if let Some(stake) = stake {
            file = file.stake(stake);
        }
        file.load().map_err(|error| match error {
            GameError::UnknownParam(message) => Usage(format!("--set: {message}")).into(),
            other => other.into(),
        })
    }
}

fn setting(text: &str) -> Result<(String, i64), &'static str> {
    let parse = |(param, value): (&str, &str)| Some((param.trim().to_owned(), numbers::integer(value)?));
    text.split_once('=').and_then(parse).ok_or("expected a name and a whole number, such as jackpot=40")
}
