//! The options that choose a tile set, and change it.

use std::path::{Path, PathBuf};

use icosasim::words::TileSet;

use crate::failure::Usage;

#[derive(clap::Args)]
pub(super) struct TileArgs {
    /// A built-in tile set, such as es (see `icosasim list`), or a CSV of your own [default: en]
    #[arg(long, value_name = "CODE|FILE")]
    tiles: Option<PathBuf>,
}

#[derive(clap::Args)]
pub(super) struct PointArgs {
    /// Change a tile's points, as in Z=6; may be repeated
    #[arg(long, value_name = "TILE=POINTS", value_parser = change)]
    set: Vec<(String, u16)>,
}

fn change(text: &str) -> Result<(String, u16), &'static str> {
    let change = text
        .split_once('=')
        .and_then(|(tile, points)| Some((tile.trim().to_owned(), points.trim().parse().ok()?)));
    change.ok_or("give a tile and a whole number of points, as in Z=6")
}

impl PointArgs {
    pub(super) fn apply(&self, mut tiles: TileSet) -> Result<TileSet, Usage> {
        for (tile, points) in &self.set {
            tiles.set_points(tile, *points).map_err(|error| Usage(crate::remedies::text(&error)))?;
        }
        Ok(tiles)
    }
}

impl TileArgs {
    pub(super) fn is_given(&self) -> bool {
        self.tiles.is_some()
    }

    fn path(&self) -> &Path {
        self.tiles.as_deref().unwrap_or(Path::new("en"))
    }

    /// The code of the built-in set that was asked for. It wins over a file of the same name.
    fn code(&self) -> Option<&'static str> {
        let names = |(code, language): &(&str, &str)| {
            [code, language].iter().any(|name| self.path().as_os_str().eq_ignore_ascii_case(name))
        };
        TileSet::built_in().find(names).map(|(code, _)| code)
    }

    /// The user's own tile file.
    pub(super) fn file(&self) -> Option<&Path> {
        self.code().is_none().then_some(self.path())
    }

    pub(super) fn load(&self) -> anyhow::Result<TileSet> {
        if let Some(tiles) = self.code().and_then(TileSet::from_code) {
            return Ok(tiles);
        }
        let is_bare_name = self.path().extension().is_none() && self.path().components().count() <= 1;
        if is_bare_name && !self.path().exists() {
            let codes: Vec<&str> = TileSet::built_in().map(|(code, _)| code).collect();
            let (name, codes) = (self.path().display(), codes.join(", "));
            return Err(Usage(format!(
                "there is no tile set '{name}'; --tiles takes a file or one of {codes}"
            ))
            .into());
        }
        Ok(TileSet::load(self.path())?)
    }
}
