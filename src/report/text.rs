//! The terminal report. It is the same 80 columns wide everywhere, so that it too is reproducible.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::bins::{self, Bin};
use super::human::{self, Column};
use super::{Cell, Report, Table, View, printable};

const WIDTH: usize = 80;
const GAP: usize = 2;
const MAX_ROWS: usize = 100;
const MIN_BAR_WIDTH: usize = 10;
const MIN_TEXT_WIDTH: usize = 24;

const BOLD: &str = "\x1b[1m";
const UNDERLINED: &str = "\x1b[4m";
const CYAN: &str = "\x1b[36m";

impl Report {
    /// Writes the report for people to read: the main figures, the histogram as bars, the verdict.
    pub fn write_text(&self, mut out: impl Write) -> io::Result<()> {
        out.write_all(Screen::default().report(self).as_bytes())
    }

    /// As [`write_text`](Self::write_text), with ANSI colours.
    pub fn write_coloured_text(&self, mut out: impl Write) -> io::Result<()> {
        out.write_all(Screen { is_coloured: true, ..Screen::default() }.report(self).as_bytes())
    }
}

impl Table {
    /// Writes every row and column, aligned and rounded for people to read.
    pub fn write_text(&self, mut out: impl Write) -> io::Result<()> {
        let mut screen = Screen::default();
        screen.grid(&human::columns(self, self.columns(), usize::MAX), &[]);
        out.write_all(screen.text.as_bytes())
    }
}

#[derive(Default)]
struct Screen {
    text: String,
    is_coloured: bool,
}

impl Screen {
    fn report(mut self, report: &Report) -> String {
        self.paragraph(&report.title, BOLD);
        for view in &report.screen {
            let (View::Table { table, .. } | View::Bars { table, .. }) = view;
            let Some(table) = report.table(table).filter(|table| table.rows().len() > 0) else {
                continue;
            };
            self.line("");
            match view {
                View::Table { columns, .. } => self.table(table, columns),
                View::Bars { columns, length, .. } => self.histogram(table, columns, length),
            }
        }
        if !report.findings.is_empty() {
            self.line("");
        }
        for (index, finding) in report.findings.iter().enumerate() {
            self.paragraph(finding, if index == 0 { BOLD } else { "" });
        }
        self.text
    }

    fn line(&mut self, line: &str) {
        self.text.push_str(line.trim_end());
        self.text.push('\n');
    }

    fn styled(&self, text: &str, style: &str) -> String {
        let is_styled = self.is_coloured && !style.is_empty() && !text.is_empty();
        if is_styled { format!("{style}{text}\x1b[0m") } else { text.to_owned() }
    }

    fn paragraph(&mut self, text: &str, style: &str) {
        for line in human::wrapped(&printable(text), WIDTH) {
            self.line(&self.styled(&line, style));
        }
    }

    fn table(&mut self, table: &Table, names: &[&str]) {
        let mut columns = human::columns(table, names, MAX_ROWS);
        if table.position("std_error").is_some() {
            self.lift_totals(table, &mut columns);
        }
        self.grid(&fitted(columns, WIDTH), &[]);
        if table.rows().len() > MAX_ROWS {
            let rest = human::grouped(&(table.rows().len() - MAX_ROWS).to_string());
            self.line(&format!("... and {rest} more; --table {} shows all", table.name()));
        }
    }

    /// Turns the leading rows of whole numbers into lines of their own. They run to many digits, and
    /// would crowd the errors and intervals of every other row off the screen.
    fn lift_totals(&mut self, table: &Table, columns: &mut [Column]) {
        for _ in table.rows().take_while(|row| matches!(row[1], Cell::Int(_))) {
            let mut cells = columns.iter_mut().map(|column| (column.cells.remove(0), &column.heading));
            let start: Vec<String> = cells.by_ref().take(2).map(|(cell, _)| cell).collect();
            let rest = cells.filter(|(cell, heading)| !cell.is_empty() && !heading.starts_with("95%"));
            let rest: Vec<String> = rest.map(|(cell, heading)| format!("{heading} {cell}")).collect();
            // A row with nothing to compare is the size of the sample, which the title gives.
            if !rest.is_empty() {
                self.paragraph(&format!("{} ({})", start.join(": "), rest.join(", ")), "");
                self.line("");
            }
        }
    }

    fn histogram(&mut self, table: &Table, names: &[&str], length: &str) {
        let values: Vec<f64> = table.numbers(names[0]).into_iter().map(Option::unwrap_or_default).collect();
        let weights = table.numbers(length);
        let bins = bins::covering(&values, &weights, View::MAX_BARS);
        let columns = if values.len() <= View::MAX_BARS {
            human::columns(table, names, View::MAX_BARS)
        } else {
            binned_columns(table, names, &bins)
        };
        let columns = fitted(columns, WIDTH - GAP - MIN_BAR_WIDTH);
        let room = WIDTH.saturating_sub(total_width(&columns) + GAP).max(MIN_BAR_WIDTH);
        let lengths: Vec<f64> = bins.iter().map(|bin| bin.sum(&weights).unwrap_or(0.0)).collect();
        let longest = lengths.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
        let bars: Vec<String> = lengths.iter().map(|length| bar(length / longest, room)).collect();
        self.grid(&columns, &bars);
    }

    /// Aligned columns under their headings, each row followed by its bar if it has one.
    fn grid(&mut self, columns: &[Column], bars: &[String]) {
        let widths: Vec<usize> = columns.iter().map(width).collect();
        let line = |cell: &dyn Fn(&Column) -> &str| -> String {
            let pad = |(column, width): (&Column, &usize)| {
                let (text, padding) = (cell(column), " ".repeat(width - cell(column).width()));
                if column.is_text { format!("{text}{padding}") } else { format!("{padding}{text}") }
            };
            columns.iter().zip(&widths).map(pad).collect::<Vec<_>>().join(&" ".repeat(GAP))
        };
        self.line(&self.styled(line(&|column| &column.heading).trim_end(), UNDERLINED));
        for row in 0..columns.first().map_or(0, |column| column.cells.len()) {
            let bar = self.styled(bars.get(row).map_or("", String::as_str), CYAN);
            self.line(&format!("{}{:GAP$}{bar}", line(&|column| &column.cells[row]), ""));
        }
    }
}

fn binned_columns(table: &Table, names: &[&str], bins: &[Bin]) -> Vec<Column> {
    let column = |name: &str, cells| Column { heading: human::label(name), is_text: false, cells };
    let mut columns = vec![column(names[0], bins.iter().map(Bin::label).collect())];
    for name in &names[1..] {
        let numbers = table.numbers(name);
        let sums: Vec<Option<f64>> = bins.iter().map(|bin| bin.sum(&numbers)).collect();
        let decimals = human::shared_decimals(sums.iter().flatten().copied());
        let cell = |sum: &Option<f64>| sum.map_or_else(String::new, |sum| human::fixed(sum, decimals));
        if sums.iter().any(Option::is_some) {
            columns.push(column(name, sums.iter().map(cell).collect()));
        }
    }
    columns
}

fn width(column: &Column) -> usize {
    column.cells.iter().chain([&column.heading]).map(|cell| cell.width()).max().unwrap_or(0)
}

fn total_width(columns: &[Column]) -> usize {
    columns.iter().map(|column| width(column) + GAP).sum::<usize>().saturating_sub(GAP)
}

/// Shortens long text, then drops columns, until the rest fit. No number is ever cut.
fn fitted(mut columns: Vec<Column>, room: usize) -> Vec<Column> {
    let excess = total_width(&columns).saturating_sub(room);
    if let Some(column) =
        columns.iter_mut().filter(|column| column.is_text).max_by_key(|column| width(column))
    {
        let limit = width(column).saturating_sub(excess).max(MIN_TEXT_WIDTH);
        column.cells.iter_mut().for_each(|cell| human::shorten(cell, limit));
    }
    let without = |names: &[&str]| -> Vec<Column> {
        let is_kept = |column: &&Column| names.iter().all(|name| column.heading != human::label(name));
        columns.iter().filter(is_kept).cloned().collect()
    };
    // The interval and the standard error tell the same, so one of them goes first.
    let choices = [&[][..], &["std_error"], &["ci_low", "ci_high"]].map(without);
    let fitting = choices.into_iter().find(|choice| total_width(choice) <= room);
    let mut columns = fitting.unwrap_or_else(|| without(&["std_error", "ci_low", "ci_high"]));
    while total_width(&columns) > room && columns.len() > 2 {
        columns.pop();
    }
    columns
}

/// A bar of `share` of `room` columns, in eighths. Only nothing at all gets no bar.
fn bar(share: f64, room: usize) -> String {
    const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = ((share * (room * 8) as f64).round() as usize).max(usize::from(share > 0.0));
    "█".repeat(eighths / 8) + EIGHTHS[eighths % 8]
}
