//! The folder of `charts`: an SVG file for each chart.

use std::io::Write;
use std::path::Path;

use super::destination::{Destination, PendingFile};
use super::folder::{NewFolders, remove_old};
use super::owner::Proof;
use crate::Diagnostic;
use crate::report::seal::CHART_END;
use crate::report::{Kind, Report};

pub(super) struct Charts {
    /// Every chart that such a report can have.
    files: Vec<(&'static str, Destination)>,
    drawn: Vec<String>,
    _created: NewFolders,
}

impl Charts {
    pub(super) fn open(path: &Path, kind: Kind) -> Result<Self, Diagnostic> {
        let is_svg = path.to_string_lossy().to_lowercase().ends_with(".svg");
        if path == Path::new("-") || (is_svg && !path.is_dir()) {
            return Err(Diagnostic::new("error-charts-folder").usage());
        }
        let _created = NewFolders::create("charts", path)?;
        let file = |name| {
            Destination::open(
                "charts",
                &path.join(format!("{name}.svg")),
                Proof::Seal(CHART_END),
                kind.name(),
            )
        };
        let files = kind.charts().iter().map(|&name| Ok((name, file(name)?)));
        Ok(Self { files: files.collect::<Result<_, Diagnostic>>()?, drawn: Vec::new(), _created })
    }

    pub(super) fn destinations(&self) -> impl Iterator<Item = &Destination> {
        self.files.iter().map(|(_, file)| file)
    }

    pub(super) fn draft(&mut self, report: &Report) -> Result<Vec<PendingFile>, Diagnostic> {
        let draft = |(name, svg): (String, String)| {
            let found = self.files.iter().find(|(possible, _)| *possible == name);
            self.drawn.push(name);
            found.expect("a report has the charts of its kind").1.write(&|out| out.write_all(svg.as_bytes()))
        };
        report.svg_charts().into_iter().map(draft).collect()
    }

    /// The files that the drafts will replace, or that will go with them.
    pub(super) fn touched(&self) -> impl Iterator<Item = &Destination> {
        let drawn = self.files.iter().filter(|(name, _)| self.is_drawn(name));
        drawn.map(|(_, file)| file).chain(self.stale())
    }

    /// Call it once the drafts are in place.
    pub(super) fn remove_stale(&self) -> Result<(), Diagnostic> {
        self.stale().try_for_each(|file| remove_old(&file.path))
    }

    /// The charts that an earlier report of this kind left, and this one lacks.
    fn stale(&self) -> impl Iterator<Item = &Destination> {
        let lacking = self.files.iter().filter(|(name, _)| !self.is_drawn(name));
        lacking.map(|(_, file)| file).filter(|file| file.held().is_ours())
    }

    fn is_drawn(&self, name: &str) -> bool {
        self.drawn.iter().any(|drawn| drawn == name)
    }
}
