//! The files that can be taken away.

use std::io::{self, Write};

use icosasim::report::{Dialect, Locale, Report, RowSink};
use icosasim::{Diagnostic, Request};
use serde::Deserialize;

use crate::host::Browser;
use crate::outside::Download;

#[derive(Clone, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Export {
    Csv {
        table: String,
        dialect: String,
    },
    Json {},
    /// With `log`, the throws alone: they are the students' data, and must not come with the answers.
    Xlsx {
        log: bool,
    },
    Html {},
    Svg {
        chart: String,
    },
    Text {},
}

impl Export {
    /// Where the rows of a long table go, if this file has them.
    pub(crate) fn sink(&self, name: &str, columns: &[String], locale: Locale) -> io::Result<Option<RowSink>> {
        Ok(match self {
            Self::Csv { table, dialect } if table == name => {
                let mut sink = RowSink::new(name, columns, Dialect::named(dialect).unwrap_or_default());
                sink.add_csv(Download);
                Some(sink)
            }
            Self::Xlsx { log } if *log == (name == "log") => {
                let mut sink = RowSink::new(name, columns, Dialect::Plain);
                sink.add_workbook(locale)?;
                Some(sink)
            }
            _ => None,
        })
    }

    pub(crate) fn run(&self, request: &Request, mut host: Browser, locale: Locale) -> Result<(), Diagnostic> {
        host.export = Some(self.clone());
        let mut report = icosasim::run(request, &host)?;
        let Some(sink) = host.sink.take() else { return self.write(&mut report, locale) };
        Ok(match self {
            Self::Xlsx { log: true } => sink.finish_alone(Download),
            Self::Xlsx { log: false } => sink.finish_with_xlsx(dressed(&mut report, locale), Download),
            _ => sink.finish(),
        }?)
    }

    pub(crate) fn write(&self, report: &mut Report, locale: Locale) -> Result<(), Diagnostic> {
        let (report, missing) = (dressed(report, locale), || io::Error::from(io::ErrorKind::NotFound));
        Ok(match self {
            Self::Csv { table, dialect } => report
                .table(table)
                .ok_or_else(missing)?
                .write_csv(Download, Dialect::named(dialect).unwrap_or_default()),
            Self::Json {} => report.write_json(Download),
            Self::Xlsx { .. } => report.write_xlsx(Download),
            Self::Html {} => report.write_html(Download),
            Self::Text {} => report.write_text(Download),
            Self::Svg { chart } => {
                let (_, svg) =
                    report.svg_charts().into_iter().find(|(name, _)| name == chart).ok_or_else(missing)?;
                Download.write_all(svg.as_bytes())
            }
        }?)
    }
}

fn dressed(report: &mut Report, locale: Locale) -> &Report {
    report.set_locale(locale);
    report.translate_sheets();
    report.set_command(report.request().command_line());
    report
}
