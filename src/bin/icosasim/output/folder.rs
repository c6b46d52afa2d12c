//! The folder of `--out`: a CSV file for each table, and nothing lost that is not ours.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use icosasim::Diagnostic;
use icosasim::disk::{self, Claim, InUse};
use icosasim::report::{Dialect, Kind, Report};

use super::destination::{Destination, Draft, first_text};
use super::options::table_names;
use crate::interrupt::Litter;

/// Stands in for `run.csv` while the tables are being replaced, and holds their kind. If the process
/// is killed meanwhile, it tells the next run that they are a report's.
const UNFINISHED: &str = ".icosasim-unfinished";

/// Endings that show a file to be meant, and the option that writes such a file.
const FILE_OPTIONS: [(&str, &str); 5] = [
    ("xlsx", "--xlsx"),
    ("html", "--html"),
    ("htm", "--html"),
    ("csv", "--format csv >"),
    ("json", "--format json >"),
];

pub(super) struct Folder {
    path: PathBuf,
    kind: Kind,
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
    pub(super) fn open(path: &Path, kind: Kind) -> Result<Self, Diagnostic> {
        check_name(path)?;
        let created = NewFolders::create("--out", path)?;
        let claim = Claim::on(&csv_path(path, "run")).map_err(|InUse| about("error-folder-in-use", path))?;
        let claim = claim.map(|claim| (Litter::at(&claim.path), claim));
        let mut folder = Self { path: path.to_owned(), kind, tables: Vec::new(), claim, _created: created };
        check_contents(path, kind)?;
        let sweep = |file: &Path| folder.claim.iter().for_each(|(_, claim)| claim.sweep(file));
        sweep(&path.join(UNFINISHED));
        for name in table_names(kind) {
            let file = csv_path(path, name);
            sweep(&file);
            folder.tables.push((name, Destination::open("--out", &file)?));
        }
        Ok(folder)
    }

    pub(super) fn destinations(&self) -> impl Iterator<Item = &Destination> {
        self.tables.iter().map(|(_, destination)| destination)
    }

    pub(super) fn destination(&self, table: &str) -> Option<&Destination> {
        self.tables.iter().find(|(name, _)| *name == table).map(|(_, destination)| destination)
    }

    pub(super) fn draft(&self, report: &Report, dialect: Dialect) -> Result<Vec<Draft>, Diagnostic> {
        let drafts = report.tables().iter().map(|table| {
            let destination = self.destination(table.name()).expect("a report has the tables of its kind");
            destination.write(|out| table.write_csv(out, dialect))
        });
        drafts.collect()
    }

    /// Puts `drafts` in place, of which `run.csv` is the first, and removes the tables of an earlier
    /// report that this one lacks. At every moment the folder is all old, all new, or has no `run.csv`.
    pub(super) fn replace(&self, report: &Report, mut drafts: Vec<Draft>) -> Result<(), Diagnostic> {
        // Without locks, another run may have been here meanwhile.
        check_contents(&self.path, self.kind)?;
        let marker = self.path.join(UNFINISHED);
        let marked =
            Destination::open("--out", &marker)?.write(|out| out.write_all(self.kind.name().as_bytes()))?;
        marked.sync()?;
        marked.place()?;
        self.destination("run").and_then(Destination::file).map_or(Ok(()), remove_old)?;
        disk::sync_names(&marker);

        let run = drafts.remove(0);
        drafts.into_iter().try_for_each(Draft::place)?;
        for name in self.kind.tables().iter().filter(|name| report.table(name).is_none()) {
            remove_old(&csv_path(&self.path, name))?;
        }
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

/// Refuses the name of what was surely meant as a file.
fn check_name(path: &Path) -> Result<(), Diagnostic> {
    if path == Path::new("-") {
        return Err(Diagnostic::new("error-out-to-standard-output").usage());
    }
    let name = path.to_string_lossy();
    let is_meant = |(ending, _): &&(&str, &str)| name.to_lowercase().ends_with(&format!(".{ending}"));
    let meant = FILE_OPTIONS.iter().find(is_meant).filter(|_| !path.is_dir());
    meant.map_or(Ok(()), |(_, option)| Err(about("error-out-to-file", path).with("option", *option).usage()))
}

fn about(error: &str, path: &Path) -> Diagnostic {
    Diagnostic::new(error).with("file", path.display().to_string())
}

fn csv_path(folder: &Path, table: &str) -> PathBuf {
    folder.join(format!("{table}.csv"))
}

/// Refuses a folder in which the report would replace anything but an earlier one of its kind.
fn check_contents(folder: &Path, kind: Kind) -> Result<(), Diagnostic> {
    let run = first_rows(&csv_path(folder, "run"))?;
    let unfinished = first_text(&folder.join(UNFINISHED)).ok();
    let earlier = match run.as_slice() {
        [header, rows @ ..] if header == &["key", "value"] => {
            rows.iter().find(|row| row[0] == "kind").and_then(|row| row.get(1))
        }
        [] => unfinished.as_ref(),
        _ => None,
    };
    if let Some(other) = earlier.filter(|other| *other != kind.name()) {
        let error = about("error-other-report", folder).with("other", other.as_str());
        return Err(error.with("kind", kind.name()));
    }
    for table in table_names(kind) {
        let path = csv_path(folder, table);
        if path.is_file() && (earlier.is_none() || lacks_our_columns(&path, kind, table)?) {
            return Err(about("error-foreign-table", &path));
        }
    }
    Ok(())
}

/// A file of the user's may have the name of a table that the earlier report did not have.
fn lacks_our_columns(path: &Path, kind: Kind, table: &str) -> Result<bool, Diagnostic> {
    let (rows, ours) = (first_rows(path)?, kind.columns(table).unwrap_or_default());
    Ok(rows.first().is_some_and(|header| !ours.iter().take(2).all(|&key| header.contains(&key.into()))))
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
