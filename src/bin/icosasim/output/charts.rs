//! The folder of `--charts`: an SVG file for each chart.

use std::io::Write;
use std::path::{Path, PathBuf};

use icosasim::Diagnostic;
use icosasim::report::Report;

use super::destination::{Destination, Draft, first_text};
use super::folder::{NewFolders, remove_old};

/// How each of our charts starts. A drawing program that saves one writes it another way.
const OPENING: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="900" height="#;

pub(super) struct Charts {
    path: PathBuf,
    stale: Vec<PathBuf>,
    _created: NewFolders,
}

impl Charts {
    pub(super) fn open(path: &Path) -> Result<Self, Diagnostic> {
        let is_svg = path.to_string_lossy().to_lowercase().ends_with(".svg");
        if path == Path::new("-") || (is_svg && !path.is_dir()) {
            return Err(Diagnostic::new("error-charts-folder").usage());
        }
        let _created = NewFolders::create("--charts", path)?;
        let charts = Self { path: path.to_owned(), stale: Vec::new(), _created };
        // Which charts there will be is not known yet, but any name shows whether the folder can be written.
        charts.file("chart")?;
        Ok(charts)
    }

    /// Also notes which charts an earlier report of this kind left, and this one lacks.
    pub(super) fn draft(&mut self, report: &Report) -> Result<Vec<Draft>, Diagnostic> {
        let (charts, possible) = (report.svg_charts(), report.kind().charts());
        debug_assert!(charts.iter().all(|(name, _)| possible.contains(&name.as_str())));
        let lacking = possible.iter().filter(|&name| !charts.iter().any(|(drawn, _)| drawn == name));
        let is_ours =
            |path: &PathBuf| path.is_file() && first_text(path).is_ok_and(|svg| svg.starts_with(OPENING));
        self.stale = lacking.map(|name| self.path_of(name)).filter(is_ours).collect();
        let draft =
            |(name, svg): (String, String)| self.file(&name)?.write(|out| out.write_all(svg.as_bytes()));
        charts.into_iter().map(draft).collect()
    }

    /// Call it once the drafts are in place.
    pub(super) fn remove_stale(&self) -> Result<(), Diagnostic> {
        self.stale.iter().try_for_each(|path| remove_old(path))
    }

    fn path_of(&self, name: &str) -> PathBuf {
        self.path.join(format!("{name}.svg"))
    }

    fn file(&self, name: &str) -> Result<Destination, Diagnostic> {
        Destination::open("--charts", &self.path_of(name))
    }
}
