//! The option that chooses a tile set.

use std::path::{Path, PathBuf};

use icosasim::words::TileSet;

use crate::failure::Usage;

#[derive(clap::Args)]
pub(super) struct TileArgs {
    /// A built-in tile set, such as es (see `icosasim list`), or a CSV of your own
    #[arg(long, value_name = "CODE|FILE", default_value = "en")]
    tiles: PathBuf,
}

impl TileArgs {
    /// The code of the built-in set that was asked for. It wins over a file of the same name.
    fn code(&self) -> Option<&'static str> {
        let names = |(code, language): &(&str, &str)| {
            [code, language].iter().any(|name| self.tiles.as_os_str().eq_ignore_ascii_case(name))
        };
        TileSet::built_in().find(names).map(|(code, _)| code)
    }

    /// The user's own tile file.
    pub(super) fn file(&self) -> Option<&Path> {
        self.code().is_none().then_some(&self.tiles)
    }

    pub(super) fn load(&self) -> anyhow::Result<TileSet> {
        if let Some(tiles) = self.code().and_then(TileSet::from_code) {
            return Ok(tiles);
        }
        let is_bare_name = self.tiles.extension().is_none() && self.tiles.components().count() <= 1;
        if is_bare_name && !self.tiles.exists() {
            let codes: Vec<&str> = TileSet::built_in().map(|(code, _)| code).collect();
            let (name, codes) = (self.tiles.display(), codes.join(", "));
            return Err(Usage(format!(
                "there is no tile set '{name}'; --tiles takes a file or one of {codes}"
            ))
            .into());
        }
        Ok(TileSet::load(&self.tiles)?)
    }
}
