//! The options and messages of the commands that read word lists.

use std::fs;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};
use icosasim::Progress;
use icosasim::report::{Argument, Kind, Message};
use icosasim::words::{self, Encoding, Filter, Reading, TileSet, WordList};

use super::tile_set::TileArgs;
use crate::failure::{Interrupted, Usage, tell};
use crate::interruptible::InterruptibleReader;
use crate::language::say;
use crate::numbers;
use crate::output::{Output, OutputArgs};
use crate::remedies::{column, delimiter, text};

/// Above this share of words with a letter that has no tile, the tile set is in doubt.
const SUSPECT_SHARE: f64 = 0.05;

#[derive(clap::Args)]
pub(super) struct ListArgs {
    /// Word lists: text, CSV, JSON, Hunspell or a workbook, packed or not; - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    #[command(flatten)]
    pub(super) tiles: TileArgs,

    /// Keep words of at least N tiles
    #[arg(long, value_name = "N", help_heading = "Filters", allow_negative_numbers = true)]
    #[arg(value_parser = numbers::within::<u32>(0..=u64::MAX))]
    min_length: Option<u32>,

    /// Keep words of at most N tiles
    #[arg(long, value_name = "N", help_heading = "Filters", allow_negative_numbers = true)]
    #[arg(value_parser = numbers::within::<u32>(1..=u64::MAX))]
    max_length: Option<u32>,

    /// Keep words of letters only, 2 to 15 tiles long, that the bag and its blanks can spell
    #[arg(long, help_heading = "Filters")]
    playable: bool,

    /// Keep the first of the words that lay the same tiles in the same order, such as Papa and papá
    #[arg(long, help_heading = "Filters")]
    unique: bool,

    /// Drop words with a capital, such as proper names
    #[arg(long, help_heading = "Filters")]
    lowercase_only: bool,

    /// The lists' encoding, such as windows-1250 [default: detected]
    #[arg(long, value_name = "NAME", help_heading = "Reading", value_parser = encoding)]
    encoding: Option<Encoding>,

    /// Where the words are: a column's number from 1, its name, or `line` [default: detected]
    #[arg(long, value_name = "N|NAME", help_heading = "Reading", value_parser = column)]
    column: Option<String>,

    /// Skip N lines at the start of each list [default: a title is detected]
    #[arg(long, value_name = "N", help_heading = "Reading", allow_negative_numbers = true)]
    #[arg(value_parser = numbers::within::<u64>(0..=u64::MAX))]
    skip_lines: Option<u64>,

    /// Take every run of letters for a word: prose, or words parted by anything
    #[arg(long, help_heading = "Reading", conflicts_with_all = ["column", "delimiter", "no_quotes"])]
    text: bool,

    /// The character between a table's cells, or `tab` or `space` [default: detected]
    #[arg(long, value_name = "C", help_heading = "Reading", value_parser = delimiter)]
    delimiter: Option<u8>,

    /// Take the quotes in a table for text
    #[arg(long, help_heading = "Reading")]
    no_quotes: bool,

    /// The sheet to read, in a workbook of several
    #[arg(long, value_name = "NAME", help_heading = "Reading")]
    sheet: Option<String>,
}

#[derive(clap::Args)]
pub(super) struct WeightArgs {
    /// Count each word as often as this column says, by its number from 1 or its name
    #[arg(long, value_name = "N|NAME", help_heading = "Reading", value_parser = column, conflicts_with = "text")]
    weight: Option<String>,
}

impl WeightArgs {
    pub(super) fn apply(&self, list: WordList) -> WordList {
        self.weight.iter().fold(list, |list, column| list.weight(column))
    }
}

fn encoding(label: &str) -> Result<Encoding, &'static str> {
    Encoding::from_label(label)
        .ok_or("name an encoding such as utf-8, utf-16, windows-1252, windows-1250, iso-8859-2 or koi8-r")
}

fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

impl ListArgs {
    pub(super) fn filter(&self) -> Result<Filter, Usage> {
        if let Some((least, most)) = self.min_length.zip(self.max_length).filter(|(least, most)| least > most)
        {
            return Err(Usage(format!(
                "--min-length {least} is above --max-length {most}, so no word could pass"
            )));
        }
        let mut filter = Filter::default();
        (filter.min_length, filter.max_length) = (self.min_length, self.max_length);
        (filter.playable, filter.unique, filter.lowercase_only) =
            (self.playable, self.unique, self.lowercase_only);
        Ok(filter)
    }

    /// The size of all the lists, if each is an ordinary file. Fails if one is missing.
    pub(super) fn total_bytes(&self) -> anyhow::Result<Option<u64>> {
        if self.files.iter().filter(|path| is_stdin(path)).count() > 1 {
            return Err(Usage("standard input can be read only once; give - once".to_owned()).into());
        }
        let size = |path: &PathBuf| {
            if is_stdin(path) {
                return Ok(None);
            }
            let is_word = path.to_string_lossy().chars().all(char::is_alphabetic);
            let hint =
                if is_word { " (`icosasim duel WORD WORD --explain` scores single words)" } else { "" };
            let problem = || format!("{}: cannot read the list{hint}", path.display());
            let metadata = fs::metadata(path).with_context(problem)?;
            anyhow::Ok(metadata.is_file().then_some(metadata.len()))
        };
        Ok(self.files.iter().map(size).collect::<anyhow::Result<Vec<_>>>()?.into_iter().sum())
    }

    /// Checks the destinations, none of which may be an input.
    pub(super) fn open_output(&self, args: &OutputArgs, kind: Kind) -> anyhow::Result<Output> {
        let output = args.open(kind)?;
        let files = self.files.iter().map(PathBuf::as_path);
        files.chain(self.tiles.file()).try_for_each(|path| output.protect(path))?;
        Ok(output)
    }

    pub(super) fn lists(&self, progress: &Progress) -> impl Iterator<Item = WordList> {
        self.files.iter().map(|path| {
            let mut list = open(path, progress);
            if let Some(encoding) = self.encoding {
                list = list.encoding(encoding);
            }
            if let Some(column) = &self.column {
                list = list.column(column);
            }
            if let Some(lines) = self.skip_lines {
                list = list.skip_lines(lines);
            }
            if let Some(delimiter) = self.delimiter {
                list = list.delimiter(delimiter);
            }
            if let Some(sheet) = &self.sheet {
                list = list.sheet(sheet);
            }
            list = if self.no_quotes { list.no_quotes() } else { list };
            if self.text { list.text() } else { list }
        })
    }
}

fn open(path: &Path, progress: &Progress) -> WordList {
    if is_stdin(path) && io::stdin().is_terminal() {
        tell(say("list-type-words"));
    }
    match InterruptibleReader::if_needed(path, progress) {
        Some(reader) => WordList::new(&path.display().to_string(), reader),
        None => WordList::file(path),
    }
}

/// Turns a cancellation into the failure that exits with 130, and names the options that would help.
pub(super) fn explained<T>(result: Result<T, words::Error>) -> anyhow::Result<T> {
    result.map_err(|error| match error.kind() {
        icosasim::DiagnosticKind::Cancelled => Interrupted.into(),
        _ => anyhow!(text(&error)),
    })
}

/// Says how each list was read, even with `--quiet`: a wrong guess must not pass in silence.
pub(super) fn tell_readings(readings: &[Reading], takes_weights: bool) {
    for reading in readings {
        tell(say(reading.message(takes_weights)));
    }
}

pub(super) fn warn_of_missing_letters(with_missing: u64, words: u64, tiles: &TileSet) {
    let share = with_missing as f64 / words.max(1) as f64;
    if share > SUSPECT_SHARE {
        let warning = Message::new("list-wrong-tiles").with("percent", Argument::Fixed(100.0 * share, 0));
        tell(say(warning.with("tiles", tiles.name())));
    }
}
