//! The options that choose a game.

use std::path::{Path, PathBuf};

use icosasim::game::{Amount, Game, GameError, GameFile};

use crate::failure::Usage;

#[derive(clap::Args)]
pub(super) struct GameArgs {
    /// A built-in game (see `icosasim list`) or a game file
    #[arg(long, value_name = "NAME|FILE", default_value = "icosahedra")]
    game: PathBuf,

    /// Change one of the game's [params]; may be repeated
    #[arg(long, value_name = "PARAM=VALUE", value_parser = setting)]
    set: Vec<(String, i64)>,

    /// The price of a throw, such as 10 or 8.5 [default: the game's]
    #[arg(long, value_name = "X", allow_hyphen_values = true)]
    stake: Option<Amount>,
}

impl GameArgs {
    pub(super) fn load(&self) -> anyhow::Result<Game> {
        let mut file = GameFile::open(&self.game)?;
        for (param, value) in &self.set {
            file = file.set(param, *value);
        }
        if let Some(stake) = self.stake {
            file = file.stake(stake);
        }
        file.load().map_err(|error| match error {
            GameError::UnknownParam(message) => Usage(format!("--set: {message}")).into(),
            other => other.into(),
        })
    }

    /// The game's file, unless it is built in.
    pub(super) fn file(&self) -> Option<&Path> {
        GameFile::built_in(&self.game.to_string_lossy()).is_err().then_some(&self.game)
    }
}

fn setting(text: &str) -> Result<(String, i64), &'static str> {
    let parse = |(param, value): (&str, &str)| {
        Some((param.trim().to_owned(), value.trim().replace('_', "").parse().ok()?))
    };
    text.split_once('=').and_then(parse).ok_or("expected a name and a whole number, such as jackpot=40")
}
