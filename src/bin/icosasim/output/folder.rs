//! The folder of `--out`: a CSV file for each table, and nothing lost that is not ours.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use icosasim::report::{Dialect, Kind, Report};

use super::args::table_names;
use super::destination::{Destination, Draft, first_text};
use crate::failure::Usage;

/// Tables that only some reports of a kind have, each with a column that tells it from a file of
/// the user's under the same name.
const OPTIONAL_TABLES: [(Kind, &str, &str); 4] = [
    (Kind::Odds, "returns", "throws"),
    (Kind::Players, "histogram", "total"),
    (Kind::Players, "fit", "p_value"),
    (Kind::Racks, "fit", "p_value"),
];

pub(super) struct Folder {
    path: PathBuf,
    tables: Vec<(&'static str, Destination)>,
    /// Folders made for this report, innermost first. They go again if it is never written.
    created: Vec<PathBuf>,
}

impl Folder {
    pub(super) fn open(path: &Path, kind: Kind) -> anyhow::Result<Self> {
        if path == Path::new("-") {
            bail!(Usage("--out takes a folder; for standard output, use --format csv or json".to_owned()));
        }
        if path.exists() && !path.is_dir() {
            bail!("{} is a file, and --out takes a folder; choose another name", path.display());
        }
        check_contents(path, kind)?;
        let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
        let created = path.ancestors().take_while(is_missing).map(Path::to_owned).collect();
        let mut folder = Self { path: path.to_owned(), tables: Vec::new(), created };
        fs::create_dir_all(path).with_context(|| format!("cannot create the folder {}", path.display()))?;
        for name in table_names(kind) {
            folder.tables.push((name, Destination::open("--out", &csv_path(path, name))?));
        }
        Ok(folder)
    }

    pub(super) fn destinations(&self) -> impl Iterator<Item = &Destination> {
        self.tables.iter().map(|(_, destination)| destination)
    }

    pub(super) fn destination(&self, table: &str) -> Option<&Destination> {
        self.tables.iter().find(|(name, _)| *name == table).map(|(_, destination)| destination)
    }

    pub(super) fn draft(&self, report: &Report, dialect: Dialect) -> anyhow::Result<Vec<Draft>> {
        let drafts = report.tables().iter().map(|table| {
            let name = table.name();
            let destination =
                self.destination(name).with_context(|| format!("{name} is not a known table"))?;
            destination.write(|out| table.write_csv(out, dialect))
        });
        drafts.collect()
    }

    /// Keeps the folder, and removes the tables of an earlier report that this one lacks.
    pub(super) fn settle(&mut self, report: &Report) -> anyhow::Result<()> {
        self.created.clear();
        for name in report.kind().tables().iter().filter(|name| report.table(name).is_none()) {
            let path = csv_path(&self.path, name);
            if path.is_file() {
                fs::remove_file(&path)
                    .with_context(|| format!("cannot remove the old {}", path.display()))?;
            }
        }
        Ok(())
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        for folder in &self.created {
            // This fails, rightly, if anything has been put there meanwhile.
            let _ = fs::remove_dir(folder);
        }
    }
}

fn csv_path(folder: &Path, table: &str) -> PathBuf {
    folder.join(format!("{table}.csv"))
}

/// Refuses a folder in which the report would replace anything but an earlier one of its kind.
fn check_contents(folder: &Path, kind: Kind) -> anyhow::Result<()> {
    let run = first_rows(&csv_path(folder, "run"))?;
    let earlier = match run.as_slice() {
        [header, rows @ ..] if header == &["key", "value"] => {
            rows.iter().find(|row| row[0] == "kind").and_then(|row| row.get(1))
        }
        _ => None,
    };
    if let Some(other) = earlier.filter(|other| *other != kind.name()) {
        bail!(
            "{} holds a report of `{other}`, not `{}`; give --out another folder",
            folder.display(),
            kind.name()
        );
    }
    for table in table_names(kind) {
        let path = csv_path(folder, table);
        if path.is_file() && (earlier.is_none() || lacks_our_columns(&path, kind, table)?) {
            bail!(
                "{} is not part of an earlier report; move it, or give --out another folder",
                path.display()
            );
        }
    }
    Ok(())
}

fn lacks_our_columns(path: &Path, kind: Kind, table: &str) -> anyhow::Result<bool> {
    let Some((.., column)) = OPTIONAL_TABLES.iter().find(|entry| (entry.0, entry.1) == (kind, table)) else {
        return Ok(false);
    };
    Ok(!first_rows(path)?.first().is_some_and(|header| header.iter().any(|name| name == column)))
}

/// The start of a regular file as rows of bare words, in any dialect, even as a spreadsheet saved it.
fn first_rows(path: &Path) -> anyhow::Result<Vec<Vec<String>>> {
    if !path.is_file() {
        return Ok(Vec::new());
    }
    let start = first_text(path).with_context(|| format!("cannot read {}", path.display()))?;
    let bare = |cell: &str| cell.trim_matches('"').to_owned();
    Ok(start.lines().map(|line| line.split([',', ';']).map(bare).collect()).collect())
}
