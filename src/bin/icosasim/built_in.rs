//! `list` and `show`: the games and tile sets that come with the program.

use std::io::{self, Write};

use anyhow::anyhow;
use icosasim::game::{Game, GameFile};
use icosasim::words::TileSet;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// List the built-in games and tile sets
    #[command(after_help = "Examples:\n  icosasim list")]
    List,
    /// Print the file of a built-in game or tile set, to start your own from
    #[command(after_help = "Examples:
  icosasim show icosahedra > my-game.toml
  icosasim show es > my-tiles.csv")]
    Show {
        /// A name from `icosasim list`
        name: String,
    },
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let mut out = io::stdout().lock();
        match self {
            Self::List => list(out),
            Self::Show { name } => Ok(out.write_all(source(&name)?.as_bytes())?),
        }
    }
}

fn list(mut out: impl Write) -> anyhow::Result<()> {
    writeln!(out, "Games, for --game:")?;
    for name in GameFile::built_in_names() {
        writeln!(out, "  {name:<18}{}", Game::built_in(name)?.about().unwrap_or_default())?;
    }
    writeln!(out, "\nTile sets, for --tiles:")?;
    for (code, language) in TileSet::built_in() {
        writeln!(out, "  {code:<18}{language}")?;
    }
    Ok(())
}

fn source(name: &str) -> anyhow::Result<String> {
    if let Some(tiles) = TileSet::built_in_source(name) {
        return Ok(tiles.to_owned());
    }
    let file = GameFile::built_in(name)
        .map_err(|error| anyhow!("{error} (`icosasim list` names the tile sets too)"))?;
    Ok(file.text().to_owned())
}
