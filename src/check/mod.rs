//! Tests recorded throws, from real dice or from someone's program, against a game's exact odds.
//!
//! ```
//! use icosasim::check::{DataFile, Verdict, check};
//! use icosasim::{Progress, exact, game::GameFile};
//!
//! let (model, progress) = (GameFile::expression("d6").model()?, Progress::new());
//! let solution = exact::solve(&model, 1, &progress)?;
//! let tally = DataFile::new("die.csv", "cara;veces\n1;9\n2;11\n3;8\n4;12\n5;10\n6;50\n".as_bytes());
//! let checks = check([tally], &model, &solution, &progress)?;
//! assert_eq!(checks.files()[0].verdict(), Verdict::Disagrees);
//! let report = icosasim::analysis::check(&checks);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod dice;
mod faces;
mod layout;
mod names;
mod number;
mod record;

use std::fmt;
use std::io::Read;
use std::path::PathBuf;

use faces::Bias;
pub(crate) use record::Record;

use crate::Progress;
use crate::exact::Solution;
pub use crate::input::Remedy;
use crate::input::{Input, Settings, place};
use crate::model::Model;
use crate::report::{Locale, Message};
use crate::stats::{ChiSquare, Summary};

/// The chance that correct data is said to disagree. A file with dice shares it between two tests.
const LEVEL: f64 = 0.001;

/// A CSV file or a workbook of throws, waiting to be read. Its layout is detected, unless set here.
pub struct DataFile(Input);

impl DataFile {
    /// The file that `bytes` yields. `name` appears in reports.
    pub fn new(name: &str, bytes: impl Read + Send + 'static) -> Self {
        Self(Input::new(name, bytes))
    }

    /// The file at `path`.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        Self(Input::file(path.into()))
    }

    /// Says where the payouts are: a column's number from 1, or its name in the header.
    #[must_use]
    pub fn column(mut self, column: &str) -> Self {
        self.0.settings.column = Some(column.to_owned());
        self
    }

    /// Names the sheet of a workbook that has several.
    #[must_use]
    pub fn sheet(mut self, name: &str) -> Self {
        self.0.settings.sheet = Some(name.to_owned());
        self
    }

    /// Parts the cells at this ASCII character. Any other byte is ignored.
    #[must_use]
    pub fn delimiter(mut self, delimiter: u8) -> Self {
        self.0.settings.delimiter = Some(delimiter).filter(u8::is_ascii);
        self
    }
}

impl fmt::Debug for DataFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DataFile").field("name", &self.0.name).finish_non_exhaustive()
    }
}

/// What a file says of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It passes every test.
    Agrees,
    /// A row is impossible or mispaid, or its payouts or faces are too unlikely.
    Disagrees,
    /// Nothing is wrong with it, but it is too short for the test of its payouts.
    TooFew,
    /// It could not be read.
    Unreadable,
}

/// The result for one file. It displays as one line: how the file was read, or why it was not.
#[derive(Clone, Debug)]
pub struct FileCheck {
    pub(crate) name: String,
    pub(crate) settings: Settings,
    /// Or else the error, and its remedies.
    pub(crate) record: Result<Record, (String, Vec<Remedy>)>,
    pub(crate) fit: Option<ChiSquare>,
    /// Whether the payouts fail their test.
    pub(crate) is_misfit: bool,
    /// The face that fails its test by most.
    pub(crate) bias: Option<Bias>,
    verdict: Verdict,
}

impl FileCheck {
    /// What the file says of the game.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// The line that it displays as, before a language is chosen. An error is always in English.
    #[doc(hidden)]
    pub fn message(&self) -> Message {
        match &self.record {
            Ok(record) => Message::new("check-read")
                .with("file", place(&self.name, None))
                .with("layout", record.read_as.clone()),
            Err((error, _)) => Message::literal(error),
        }
    }

    /// Whether the file may be of another game: over a quarter of its results are impossible, or it is not
    /// clear which column holds them.
    #[doc(hidden)]
    pub fn may_be_of_another_game(&self) -> bool {
        self.record.as_ref().is_ok_and(|record| record.impossible.rows > record.throws / 4)
            || self.remedies().iter().any(|remedy| matches!(remedy, Remedy::Column(_)))
    }

    /// Settings that might let an unreadable file be read.
    pub fn remedies(&self) -> &[Remedy] {
        self.record.as_ref().err().map_or(&[], |(_, remedies)| remedies)
    }
}

impl fmt::Display for FileCheck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Locale::default().say(&self.message()))
    }
}

/// The results for some files. [`analysis::check`](crate::analysis::check) lays them out.
#[derive(Clone, Debug)]
pub struct Checks<'a> {
    pub(crate) model: &'a Model,
    pub(crate) solution: &'a Solution,
    files: Vec<FileCheck>,
}

impl Checks<'_> {
    /// In the order they were given.
    pub fn files(&self) -> &[FileCheck] {
        &self.files
    }
}

/// Why no file was checked.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CheckError {
    /// The solution lacks the chance of each payout.
    #[error("the chances of this game's payouts are not known, so there is nothing to test against")]
    NoDistribution,
    /// The [`Progress`] was cancelled.
    #[error("cancelled")]
    Cancelled,
}

/// Reads each file in constant memory, and tests it against `solution`, which is that of `model`. A file
/// that cannot be read does not stop the others. `progress` counts bytes of input.
pub fn check<'a>(
    files: impl IntoIterator<Item = DataFile>,
    model: &'a Model,
    solution: &'a Solution,
    progress: &Progress,
) -> Result<Checks<'a>, CheckError> {
    let exact = solution.payout.distribution.as_ref().ok_or(CheckError::NoDistribution)?;
    let (payouts, faces) = (number::Payouts::new(model, exact), faces::Faces::of(model));
    let mut checks = Checks { model, solution, files: Vec::new() };
    for DataFile(input) in files {
        let (name, settings) = (input.name.clone(), input.settings.clone());
        let record = Record::read(input, model, &payouts, &faces, progress)
            .map_err(|fault| (format!("{}: {fault}", place(&name, fault.line)), fault.remedies));
        if progress.is_cancelled() {
            return Err(CheckError::Cancelled);
        }
        let read = record.as_ref().ok();
        let least_likely = read.and_then(|record| record.least_likely_face.clone());
        let level = if least_likely.is_some() { LEVEL / 2.0 } else { LEVEL };
        let fit = read
            .and_then(|record| Summary::with_moments(Some(&record.payouts), Some(exact), None).chi_square());
        let (is_misfit, bias) =
            (fit.is_some_and(|fit| fit.p_value < level), least_likely.filter(|bias| bias.p_value < level));
        let verdict = match read {
            None => Verdict::Unreadable,
            Some(record) if record.impossible.rows + record.mispaid.rows > 0 => Verdict::Disagrees,
            Some(_) if is_misfit || bias.is_some() => Verdict::Disagrees,
            Some(_) if fit.is_none() && exact.values().len() > 1 => Verdict::TooFew,
            Some(_) => Verdict::Agrees,
        };
        checks.files.push(FileCheck { name, settings, record, fit, is_misfit, bias, verdict });
    }
    Ok(checks)
}
