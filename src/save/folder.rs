//! The folder of `out`: a CSV file for each table, and nothing lost that is not ours.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::destination::{Destination, PendingFile};
use super::litter::Litter;
use super::owner::{Held, Proof};
use crate::disk::{self, Claim, InUse};
use crate::report::{Dialect, Kind, Report};
use crate::{Command, Diagnostic, Offer};

/// Stands in for `run.csv` while the tables are being replaced, and holds their kind. If the process
/// is killed meanwhile, it tells the next run that they are a report's.
const UNFINISHED: &str = ".icosasim-unfinished";

pub(super) struct Folder {
    path: PathBuf,
    kind: Kind,
    force: bool,
    /// A report that is saved after the work lacks it.
    pub(super) has_streamed_table: bool,
    tables: Vec<(&'static str, Destination)>,
    claim: Option<(Litter, Claim)>,
    // Last, so that the lock is gone first.
    _created: NewFolders,
}

/// Folders made for a report, innermost first. They go again if nothing is put in them.
pub(super) struct NewFolders(Vec<(PathBuf, Litter)>);

impl NewFolders {
    /// Makes the folder that `option` names, if need be.
    pub(super) fn create(option: &str, path: &Path) -> Result<Self, Diagnostic> {
        if path.exists() && !path.is_dir() {
            return Err(about("error-file-for-folder", path).with("option", option));
        }
        let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
        let missing = path.ancestors().take_while(is_missing);
        let created = Self(missing.map(|folder| (folder.to_owned(), Litter::at(folder))).collect());
        fs::create_dir_all(path).map_err(|cause| about("error-uncreated-folder", path).because(cause))?;
        Ok(created)
    }
}

impl Drop for NewFolders {
    fn drop(&mut self) {
        for (folder, _) in &self.0 {
            let _ = fs::remove_dir(folder);
        }
    }
}

impl Folder {
    pub(super) fn open(path: &Path, kind: Kind, force: bool) -> Result<Self, Diagnostic> {
        let created = NewFolders::create("out", path)?;
        let claim = Claim::on(&csv_path(path, "run")).map_err(|InUse| about("error-folder-in-use", path))?;
        let claim = claim.map(|claim| (Litter::at(&claim.path), claim));
        let mut folder = Self {
            path: path.to_owned(),
            kind,
            force,
            has_streamed_table: false,
            tables: Vec::new(),
            claim,
            _created: created,
        };
        folder.finished_file()?;
        let sweep = |file: &Path| folder.claim.iter().for_each(|(_, claim)| claim.sweep(file));
        sweep(&path.join(UNFINISHED));
        for name in table_names(kind) {
            let file = csv_path(path, name);
            sweep(&file);
            folder.tables.push((name, Destination::open("out", &file, Proof::Stamp, kind.name())?));
        }
        Ok(folder)
    }

    pub(super) fn destinations(&self) -> impl Iterator<Item = &Destination> {
        self.tables.iter().map(|(_, destination)| destination)
    }

    pub(super) fn destination(&self, table: &str) -> Option<&Destination> {
        self.tables.iter().find(|(name, _)| *name == table).map(|(_, destination)| destination)
    }

    pub(super) fn draft(&self, report: &Report, dialect: Dialect) -> Result<Vec<PendingFile>, Diagnostic> {
        let drafts = report.tables().iter().map(|table| {
            let destination = self.destination(table.name()).expect("a report has the tables of its kind");
            destination.write(&|out| table.write_csv(out, dialect))
        });
        drafts.collect()
    }

    /// Refuses the folder if it holds anything in the way. Otherwise names a file that an interrupted report must
    /// not replace, if there is one.
    pub(super) fn finished_file(&self) -> Result<Option<String>, Diagnostic> {
        let contents = FolderContents::of(&self.path)?;
        let refuse = |error: Diagnostic| Err(error.offering([Offer::Field("force")]));
        if let Some(other) =
            contents.kind.as_deref().filter(|&other| other != self.kind.name() && !self.force)
        {
            return refuse(
                about("error-other-report", &self.path).with("other", other).with("kind", self.kind.name()),
            );
        }
        for table in table_names(self.kind) {
            let path = csv_path(&self.path, table);
            match contents.held(self.kind, table)? {
                Held::Foreign if self.force => return Ok(Some(path.display().to_string())),
                Held::Foreign => return refuse(about("error-foreign-table", &path)),
                _ => {}
            }
        }
        Ok((contents.held(self.kind, "run")? == Held::Finished).then(|| self.path.display().to_string()))
    }

    /// Puts `drafts` in place, of which `run.csv` is the first, and removes the tables of an earlier
    /// report that this one lacks. At every moment the folder is all old, all new, or has no `run.csv`.
    pub(super) fn replace(&self, report: &Report, mut drafts: Vec<PendingFile>) -> Result<(), Diagnostic> {
        let (contents, mut stale) = (FolderContents::of(&self.path)?, Vec::new());
        let streamed = self.kind.streamed_table().filter(|_| self.has_streamed_table).map(|(name, _)| name);
        if let Some(earlier) = contents.kind.as_deref().and_then(Command::named).map(Kind::of) {
            for name in
                table_names(earlier).filter(|&name| report.table(name).is_none() && streamed != Some(name))
            {
                stale.extend(contents.held(earlier, name)?.is_ours().then(|| csv_path(&self.path, name)));
            }
        }
        let (marker, kind) = (self.path.join(UNFINISHED), self.kind.name());
        let marked = Destination::open("out", &marker, Proof::Stamp, kind)?
            .write(&|out| out.write_all(kind.as_bytes()))?;
        marked.complete(report)?;
        marked.place()?;
        self.destination("run").and_then(Destination::file).map_or(Ok(()), remove_old)?;
        disk::sync_names(&marker);

        let run = drafts.remove(0);
        drafts.into_iter().try_for_each(PendingFile::place)?;
        stale.iter().try_for_each(|path| remove_old(path))?;
        disk::sync_names(&marker);
        run.place()?;
        remove_old(&marker)
    }
}

pub(super) fn remove_old(path: &Path) -> Result<(), Diagnostic> {
    if !path.is_file() {
        return Ok(());
    }
    fs::remove_file(path).map_err(|cause| about("error-unremoved", path).because(cause))
}

fn about(error: &str, path: &Path) -> Diagnostic {
    Diagnostic::new(error).with("file", path.display().to_string())
}

/// Every table of a kind, held or streamed.
pub(crate) fn table_names(kind: Kind) -> impl Iterator<Item = &'static str> {
    kind.tables().iter().copied().chain(kind.streamed_table().map(|(name, _)| name))
}

fn csv_path(folder: &Path, table: &str) -> PathBuf {
    folder.join(format!("{table}.csv"))
}

/// What a folder says of the report in it.
struct FolderContents<'a> {
    folder: &'a Path,
    kind: Option<String>,
    is_interrupted: bool,
    /// A copy of a folder has no stamps, and nor has a folder on some drives. Its tables go by their columns.
    has_stamps: bool,
}

impl<'a> FolderContents<'a> {
    fn of(folder: &'a Path) -> Result<Self, Diagnostic> {
        let run = first_rows(&csv_path(folder, "run"))?;
        let kind = match run.as_slice() {
            [header, rows @ ..] if header == &["key", "value"] => {
                rows.iter().find(|row| row[0] == "kind").and_then(|row| row.get(1)).cloned()
            }
            [] => first_text(&folder.join(UNFINISHED)).ok(),
            _ => None,
        };
        let is_stamped = |kind: Kind| {
            table_names(kind).any(|table| Proof::Stamp.find(&csv_path(folder, table), kind.name()).is_ours())
        };
        // With no `run.csv`, old tables without stamps may stand beside new ones.
        let has_stamps =
            !run.is_empty() && kind.as_deref().and_then(Command::named).map(Kind::of).is_some_and(is_stamped);
        Ok(Self { folder, kind, is_interrupted: run.iter().any(|row| row[0] == "interrupted"), has_stamps })
    }

    /// A file of the user's may have the name of a table that the earlier report did not have.
    fn held(&self, kind: Kind, table: &str) -> Result<Held, Diagnostic> {
        let (path, ours) = (csv_path(self.folder, table), kind.columns(table).unwrap_or_default());
        let has_our_columns =
            |header: &Vec<String>| ours.iter().take(2).all(|&key| header.contains(&key.into()));
        Ok(match Proof::Stamp.find(&path, kind.name()) {
            Held::Foreign
                if !self.has_stamps
                    && self.kind.as_deref() == Some(kind.name())
                    && first_rows(&path)?.first().is_some_and(has_our_columns) =>
            {
                if self.is_interrupted {
                    Held::Interrupted
                } else {
                    Held::Finished
                }
            }
            held => held,
        })
    }
}

/// The start of a regular file as rows of bare words, in any dialect, even as a spreadsheet saved it.
fn first_rows(path: &Path) -> Result<Vec<Vec<String>>, Diagnostic> {
    if !path.is_file() {
        return Ok(Vec::new());
    }
    let start = first_text(path).map_err(|cause| about("error-unread-table", path).because(cause))?;
    let bare = |cell: &str| cell.trim_matches('"').to_owned();
    Ok(start.lines().map(|line| line.split([',', ';']).map(bare).collect()).collect())
}

/// The start of a file as text, without a byte order mark.
fn first_text(path: &Path) -> io::Result<String> {
    let mut start = Vec::new();
    File::open(path)?.take(4096).read_to_end(&mut start)?;
    Ok(String::from_utf8_lossy(&start).trim_start_matches('\u{feff}').to_owned())
}
