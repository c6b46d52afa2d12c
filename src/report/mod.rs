//! Reports: named tables of typed cells, descriptions of charts, and the formats they are written in.
//!
//! ```
//! use icosasim::report::{Cell, Dialect};
//!
//! let model = icosasim::game::GameFile::built_in("icosahedra")?.model()?;
//! let solution = icosasim::exact::solve(&model, 1, &icosasim::Progress::new())?;
//! let report = icosasim::analysis::solved(&model, &solution);
//! let histogram = report.table("histogram").expect("the odds have a histogram");
//! assert_eq!(histogram.columns()[..2], ["payout", "ways"]);
//! assert_eq!(histogram.rows().last().unwrap()[..2], [Cell::Int(50), Cell::Int(20)]);
//!
//! let mut csv = Vec::new();
//! histogram.write_csv(&mut csv, Dialect::ExcelSemicolon)?;
//! assert!(String::from_utf8(csv)?.contains("50;20;400;0,05;"));
//!
//! # let folder = tempfile::tempdir()?;
//! # let folder = folder.path();
//! report.write_text(std::io::stdout())?;
//! report.write_json(std::fs::File::create(folder.join("odds.json"))?)?;
//! report.write_html(std::fs::File::create(folder.join("odds.html"))?)?;
//! report.write_xlsx(std::fs::File::create(folder.join("odds.xlsx"))?)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bins;
mod chart;
mod csv;
mod field;
mod finding;
mod html;
mod human;
mod json;
mod plot;
mod schema;
pub(crate) mod seal;
mod sink;
mod table;
pub(crate) mod tables;
#[cfg(test)]
mod tests;
mod text;
#[cfg(feature = "workbooks")]
mod xlsx;

pub use self::csv::{Dialect, SHEET_ROWS};
#[doc(hidden)]
pub use crate::message::Argument;
pub use crate::message::{Cell, FieldStyle, Locale, Message, printable};
pub(crate) use chart::{Chart, Mark, Source};
pub(crate) use field::Field;
pub use finding::{Finding, FindingKind};
pub(crate) use schema::{Role, Schema, streamed_label};
pub(crate) use sink::Batch;
pub use sink::RowSink;
pub use table::Table;
pub use tables::Kind;

use crate::{Diagnostic, Request};

/// The result of a command, ready to be written in any format.
#[derive(Clone, Debug)]
pub struct Report {
    kind: Kind,
    /// One line, such as "icosahedra: 1,000,000,000 throws, seed 42".
    title: Message,
    /// The main one first, which is usually the verdict.
    pub(crate) findings: Vec<Finding>,
    /// What the page says of the game, a sentence at a time.
    pub(crate) description: Vec<Message>,
    pub(crate) request: Request,
    pub(crate) shortfall: Option<Diagnostic>,
    /// Every table: `run`, then the one that sums up, then the rest, and last `notes`.
    pub(crate) tables: Vec<Table>,
    /// The start of the streamed table, where that is kept.
    pub(crate) first_rows: Option<Table>,
    /// The rows of the second table that lead the page. The first four that have a figure are shown.
    pub(crate) key_figures: &'static [&'static str],
    pub(crate) charts: Vec<Chart>,
    /// What the terminal shows between the title and the findings.
    pub(crate) screen: Vec<View>,
    /// The sheets of a handout, which the page and the terminal show in place of the tables.
    forms: Vec<Form>,
    /// What the terminal shows in place of all else.
    lines: Option<Vec<Line>>,
    locale: Locale,
    has_translated_sheets: bool,
    own_title: Option<String>,
    command: Option<String>,
}

/// One student's sheet of a handout.
#[derive(Clone, Debug)]
pub(crate) struct Form {
    /// Whose it is, if that is known.
    pub(crate) name: Option<Message>,
    pub(crate) tables: Vec<Table>,
}

/// A line of a report that people read as a few lines, and not as tables.
#[derive(Clone, Debug)]
pub(crate) enum Line {
    Plain(Message),
    /// A name, and what it stands for.
    Entry(&'static str, Message),
}

impl Line {
    /// The lines of a file.
    pub(crate) fn verbatim(text: &str) -> Vec<Self> {
        text.lines().map(|line| Self::Plain(Message::literal(line))).collect()
    }
}

/// A table in the terminal report. Long tables are cut or binned to fit, and a missing one is skipped.
#[derive(Clone, Debug)]
pub(crate) struct View {
    table: &'static str,
    columns: Vec<&'static str>,
    rows: Vec<&'static str>,
    bars: Option<&'static str>,
    lifted: Option<&'static str>,
}

impl View {
    /// The whole table.
    pub(crate) fn of(schema: &Schema) -> Self {
        Self { table: schema.name, columns: Vec::new(), rows: Vec::new(), bars: None, lifted: None }
    }

    pub(crate) fn columns(self, columns: &[&'static str]) -> Self {
        Self { columns: columns.to_vec(), ..self }
    }

    /// Only the rows that start with one of these names.
    pub(crate) fn rows(self, rows: &[&'static str]) -> Self {
        Self { rows: rows.to_vec(), ..self }
    }

    fn shows(&self, row: &[Cell]) -> bool {
        self.rows.is_empty() || self.rows.iter().any(|&name| row[0] == name.into())
    }

    /// Gives this leading row a line of its own, as a leading count gets.
    pub(crate) fn lift(self, row: &'static str) -> Self {
        Self { lifted: Some(row), ..self }
    }

    /// As a histogram of the first column, with bars as long as the column `length`.
    pub(crate) fn bars(self, length: &'static str) -> Self {
        Self { bars: Some(length), ..self }
    }
}

impl Report {
    /// A report with only its `run` table: the kind, the version and then `rows`.
    pub(crate) fn new(kind: Kind, request: Request, title: Message, rows: &[(String, String)]) -> Self {
        let mut report = Self {
            kind,
            title,
            findings: Vec::new(),
            description: Vec::new(),
            request,
            shortfall: None,
            forms: Vec::new(),
            lines: None,
            tables: vec![Table::new(&tables::RUN)],
            first_rows: None,
            key_figures: &[],
            charts: Vec::new(),
            screen: Vec::new(),
            locale: Locale::default(),
            has_translated_sheets: false,
            own_title: None,
            command: None,
        };
        report.record("kind", kind.name());
        report.record("version", env!("CARGO_PKG_VERSION"));
        rows.iter().for_each(|(key, value)| report.record(key, value));
        report
    }

    /// Adds a row to the table `run`.
    pub(crate) fn record(&mut self, key: &str, value: &str) {
        self.tables[0].push([key.into(), value.into()]);
        self.tables[0].translate(key, Message::translating(format!("label-{key}"), key));
    }

    /// A report whose text is `lines`.
    pub(crate) fn of_lines(kind: Kind, request: &Request, lines: Vec<Line>, tables: Vec<Table>) -> Self {
        let rows =
            request.fields().map(|(field, value)| (field.to_owned(), value.to_string_lossy().into_owned()));
        let mut report =
            Self::new(kind, request.clone(), Message::literal(kind.name()), &Vec::from_iter(rows));
        report.tables.extend(tables);
        Self { lines: Some(lines), ..report }.concluded([])
    }

    /// A report of the same run and game, with these `forms` and none of its figures.
    pub(crate) fn handout(&self, forms: Vec<Form>) -> Self {
        let game = self.tables[0].cell("game", "value").cloned();
        // These say only what was thrown. Others speak of the odds, and may count the outcomes.
        let is_harmless = matches!(self.kind, Kind::Simulation | Kind::Samples);
        let title =
            if is_harmless { self.title.clone() } else { Message::new("handout-of-game").with("game", game) };
        let handout = Self::new(self.kind, self.request.clone().with_switch("no_answers"), title, &[]);
        let (description, shortfall) = (self.description.clone(), self.shortfall.clone());
        let mut handout =
            Self { tables: vec![self.tables[0].clone()], description, shortfall, forms, ..handout };
        handout.record("no_answers", "1");
        handout
    }

    /// Adds the last `findings`, and brings the table `notes` up to date. Every report is made with this last.
    pub(crate) fn concluded(mut self, findings: impl IntoIterator<Item = Finding>) -> Self {
        self.findings.extend(findings);
        self.take_notes();
        self
    }

    fn take_notes(&mut self) {
        let mut notes = Table::new(&tables::NOTES);
        // The page and the text have them among the findings.
        notes.is_off_page = true;
        for finding in self.findings.iter().filter(|finding| !finding.is_restated) {
            let text = self.locale.of_data().say(&finding.message);
            notes.translate(&text, finding.message.clone());
            notes.push([finding.code().into(), text.into()]);
        }
        self.tables.retain(|table| table.name() != notes.name());
        self.tables.push(notes);
    }

    /// What the report is about.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// One line that says what was worked out, or the title that was [set](Self::set_title).
    pub fn title(&self) -> String {
        self.titles().next().unwrap_or_default()
    }

    /// The user's title, if there is one, and then ours.
    fn titles(&self) -> impl Iterator<Item = String> {
        self.own_title.clone().into_iter().chain([self.locale.say(&self.title)])
    }

    /// What the report concludes. The main finding comes first, and is usually the verdict.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// Every table, `run` first.
    pub fn tables(&self) -> &[Table] {
        &self.tables
    }

    /// The table of this name.
    pub fn table(&self, name: &str) -> Option<&Table> {
        self.tables.iter().find(|table| table.name() == name)
    }

    /// The start of the streamed table, where that is kept.
    #[doc(hidden)]
    pub fn first_rows(&self) -> Option<&Table> {
        self.first_rows.as_ref()
    }

    /// The streamed table, if all of it is kept for people to read.
    fn whole_rows(&self) -> Option<&Table> {
        self.first_rows.as_ref().filter(|table| !table.is_off_page)
    }

    /// Chooses the language and the marks in numbers for text, the page and charts. CSV and JSON
    /// stay in English.
    pub fn set_locale(&mut self, locale: Locale) {
        self.locale = locale;
        self.take_notes();
    }

    /// Has the workbook name its sheets, columns and statistics in the report's language too. In
    /// English they keep the names that they have in CSV.
    pub fn translate_sheets(&mut self) {
        self.has_translated_sheets = true;
    }

    /// Puts `title` above the report's own.
    pub fn set_title(&mut self, title: &str) {
        self.own_title = Some(title.to_owned());
    }

    /// The request that gives this report again, with the seed that was drawn.
    pub fn request(&self) -> &Request {
        &self.request
    }

    /// Why the report covers less than was asked: the work was cancelled, a checkpoint could not be saved, or
    /// some of the files to check could not be read.
    pub fn shortfall(&self) -> Option<&Diagnostic> {
        self.shortfall.as_ref()
    }

    /// For a front end that could not save it.
    #[doc(hidden)]
    pub fn set_shortfall(&mut self, shortfall: Diagnostic) {
        self.shortfall = Some(shortfall);
    }

    /// Has the page give `command` as the way to reproduce it, and the text say how to see more.
    #[doc(hidden)]
    pub fn set_command(&mut self, command: String) {
        self.command = Some(command);
    }
}
