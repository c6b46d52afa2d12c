//! `check`

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use icosasim::check::{DataFile, FileCheck, check};
use icosasim::game::{Amount, GameFile};
use icosasim::report::Kind;
use icosasim::{Progress, analysis};

use super::game::{self, EffortArgs, SetArgs};
use crate::failure::{Interrupted, Usage, tell};
use crate::interruptible::InterruptibleReader;
use crate::language::say;
use crate::output::OutputArgs;
use crate::remedies::{column, delimiter, text};
use crate::watch::{Unit, WorkArgs};

/// Test files of throws, from real dice or a program, against a game's exact odds
#[derive(clap::Args)]
#[command(after_help = "Examples:
  icosasim check handins/*.csv                     a row for each file, and what is wrong with it
  icosasim check throws.xlsx --game 2d6 --html throws.html
  icosasim check results.csv --column premio --lang es")]
pub(crate) struct Args {
    /// CSV files or workbooks of payouts, of payouts and counts, or of dice; - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// A built-in game (see `icosasim list`), a game file, or dice such as 2d6 [default: icosahedra]
    #[arg(long, value_name = "GAME", allow_hyphen_values = true)]
    game: Option<PathBuf>,

    #[command(flatten)]
    settings: SetArgs,

    /// The price of a throw or a round, such as 10 or 8.5 [default: the game's]
    #[arg(long, value_name = "X", allow_hyphen_values = true)]
    stake: Option<Amount>,

    #[command(flatten)]
    effort: EffortArgs,

    /// Where the payouts are: a column's number from 1, or its name [default: detected]
    #[arg(long, value_name = "N|NAME", help_heading = "Reading", value_parser = column)]
    column: Option<String>,

    /// The character between cells, or `tab` or `space` [default: detected]
    #[arg(long, value_name = "C", help_heading = "Reading", value_parser = delimiter)]
    delimiter: Option<u8>,

    /// The sheet to read, in a workbook of several
    #[arg(long, value_name = "NAME", help_heading = "Reading")]
    sheet: Option<String>,

    #[command(flatten)]
    work: WorkArgs,

    #[command(flatten)]
    output: OutputArgs,
}

fn is_game(path: &Path) -> bool {
    let may_be = !path.exists() || path.extension().is_some_and(|end| end == "toml");
    may_be && GameFile::open(path).and_then(GameFile::model).is_ok()
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let name = self.game.as_deref().unwrap_or(Path::new("icosahedra"));
        if self.game.is_none()
            && let Some(game) = self.files.iter().find(|path| is_game(path))
        {
            let problem = format!("`{}` is a game, and not a file of throws", game.display());
            return Err(Usage(format!("{problem}; put --game before it")).into());
        }
        if self.files.iter().chain(&self.game).filter(|path| *path == Path::new("-")).count() > 1 {
            return Err(Usage("standard input can be read only once; give - once".to_owned()).into());
        }
        self.work.start_threads()?;
        let output = self.output.open(Kind::Check)?;
        game::protect(name, &output)?;
        self.files.iter().try_for_each(|path| output.protect(path))?;
        let file = self.stake.into_iter().fold(game::open(name)?, GameFile::stake);
        let model = game::check(
            self.settings.set.iter().fold(file, |file, (name, value)| file.set_decimal(name, *value)),
        )?;
        let solution =
            self.effort.solve(&model, &self.work)?.context("there are no exact odds to test against")?;

        let size = |path| fs::metadata(path).ok().filter(fs::Metadata::is_file).map(|file| file.len());
        let checks = self.work.watch(self.files.iter().map(size).sum(), Unit::Bytes, |progress| {
            check(self.files.iter().map(|path| self.open(path, progress)), &model, &solution, progress)
        })?;
        let checks = match checks {
            Err(error) if error.code() == "cancelled" => return Err(Interrupted.into()),
            checks => checks?,
        };
        let mut unreadable = 0;
        for file in checks.files() {
            if let Some(error) = file.error() {
                tell(format_args!("error: {}", text(error)));
                unreadable += 1;
            } else if !self.work.quiet {
                tell(say(file.message()));
            }
        }
        output.finish(analysis::check(&checks))?;
        if self.game.is_none() && checks.files().iter().any(FileCheck::may_be_of_another_game) {
            tell(say("check-which-game"));
        }
        if unreadable > 0 {
            bail!("{unreadable} of {} files could not be read", self.files.len());
        }
        Ok(())
    }

    fn open(&self, path: &Path, progress: &Progress) -> DataFile {
        let file = match InterruptibleReader::if_needed(path, progress) {
            Some(reader) => DataFile::new(&path.display().to_string(), reader),
            None => DataFile::file(path),
        };
        let file = self.column.iter().fold(file, |file, column| file.column(column));
        let file = self.sheet.iter().fold(file, |file, sheet| file.sheet(sheet));
        self.delimiter.into_iter().fold(file, DataFile::delimiter)
    }
}
