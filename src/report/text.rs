//! The report for a terminal. It is 80 columns wide everywhere, so that it too is reproducible.

use std::borrow::Cow;
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::human::{self, Column, FEW_DIGITS, MANY_DIGITS};
use super::{
    Argument, Cell, FindingKind, Form, Line, Locale, Message, Report, Role, Table, View, bins, printable,
};

const WIDTH: usize = 80;
const GAP: usize = 2;
const MAX_ROWS: usize = 100;
/// A histogram with more rows is binned.
const MAX_BARS: usize = 21;
const MIN_BAR_WIDTH: usize = 10;
const MIN_TEXT_WIDTH: usize = 24;

const PLAIN: Style = Style::new();

impl Report {
    /// Writes the report for people to read: the main figures, the histogram as bars, the verdict.
    pub fn write_text(&self, mut out: impl Write) -> io::Result<()> {
        write_plainly(&mut out, &Screen { locale: self.locale, ..Screen::default() }.report(self).text)
    }

    /// As [`write_text`](Self::write_text), with ANSI colours.
    pub fn write_coloured_text(&self, mut out: impl Write) -> io::Result<()> {
        write_plainly(
            &mut out,
            &Screen { locale: self.locale, is_coloured: true, ..Screen::default() }.report(self).text,
        )
    }
}

impl Table {
    /// Writes every row and column, aligned and rounded for people to read.
    pub fn write_text(&self, out: impl Write) -> io::Result<()> {
        self.write_text_in(Locale::default(), out)
    }

    /// As [`write_text`](Self::write_text), in another language.
    pub fn write_text_in(&self, locale: Locale, mut out: impl Write) -> io::Result<()> {
        self.write_aligned(locale, &mut out)
    }

    fn write_aligned(&self, locale: Locale, out: &mut dyn Write) -> io::Result<()> {
        let is_whole = self.shown().count() == self.rows().len();
        let shown = if is_whole { Cow::Borrowed(self) } else { Cow::Owned(self.only(&mut self.shown())) };
        // A long table would take many times its size in words, so they are made once to measure and once to write.
        let mut columns = human::wordings(&shown, self.columns(), MANY_DIGITS, locale);
        let mut widths = vec![0; columns.len()];
        for row in shown.copied_rows() {
            widths
                .iter_mut()
                .zip(&columns)
                .for_each(|(width, (_, words))| *width = words(&row).width().max(*width));
        }
        let mut is_filled = widths.iter().map(|&width| width > 0 || self.is_form);
        columns.retain(|_| is_filled.next() == Some(true));
        widths.retain(|&width| width > 0 || self.is_form);
        let layout =
            columns.iter().zip(widths).map(|((column, _), cells)| (column.is_text, width(column).max(cells)));
        let (layout, mut out) = (Vec::from_iter(layout), io::BufWriter::new(out));
        let mut write = |cells: Vec<String>| {
            write_plainly(&mut out, &format!("{}\n", aligned(&layout, &cells).trim_end()))
        };
        write(columns.iter().map(|(column, _)| column.heading.clone()).collect())?;
        for row in shown.copied_rows().filter(|_| !columns.is_empty()) {
            write(columns.iter().map(|(_, words)| words(&row)).collect())?;
        }
        out.flush()
    }
}

#[derive(Default)]
struct Screen {
    text: String,
    locale: Locale,
    is_coloured: bool,
}

impl Screen {
    fn report(mut self, report: &Report) -> Self {
        if let Some(lines) = &report.lines {
            lines.iter().for_each(|line| self.plain(line));
            return self;
        }
        for (index, title) in report.titles().enumerate() {
            self.paragraph(&title, if index == 0 { PLAIN.bold() } else { PLAIN });
        }
        if let Some(form) = report.forms.first() {
            return self.form(report, form);
        }
        for view in &report.screen {
            let has_rows = |table: &&Table| table.copied_rows().any(|row| view.shows(&row));
            if let Some(table) = report
                .table(view.table)
                .or(report.first_rows().filter(|it| it.name() == view.table))
                .filter(has_rows)
            {
                self.line("");
                self.view(table, view);
            }
        }
        if !report.findings.is_empty() {
            self.line("");
        }
        for (index, finding) in report.findings.iter().enumerate() {
            let style = match finding.kind() {
                FindingKind::Disagrees => AnsiColor::Red.on_default().bold(),
                FindingKind::Caution => AnsiColor::Yellow.on_default(),
                _ if index == 0 => PLAIN.bold(),
                _ => PLAIN,
            };
            self.paragraph(&finding.text(self.locale), style);
        }
        if report.command.is_some() {
            let telling = report.tables[1..].iter().filter(|table| !table.is_off_page);
            let names = telling.map(|table| table.name().into()).collect();
            let more = Message::new("text-more").with("tables", Argument::List(names));
            self.paragraph(&self.locale.say(&more), PLAIN.dimmed());
        }
        self
    }

    /// The first sheet of a handout.
    fn form(mut self, report: &Report, form: &Form) -> Self {
        for sentence in form.name.iter().chain(&report.description) {
            self.paragraph(&self.locale.say(sentence), PLAIN);
        }
        for table in &form.tables {
            let mut columns = human::columns(table, table.columns(), FEW_DIGITS, self.locale);
            let cells = columns.iter_mut().flat_map(|column| &mut column.cells);
            cells.filter(|cell| cell.is_empty()).for_each(|cell| *cell = "_".repeat(8));
            self.line("");
            self.grid(&columns, &[]);
        }
        self.line("");
        report.findings.iter().for_each(|finding| self.paragraph(&finding.text(self.locale), PLAIN));
        if let count @ 2.. = report.forms.len() {
            self.paragraph(
                &self.locale.say(&Message::new("handout-more").with("count", count)),
                PLAIN.dimmed(),
            );
        }
        self
    }

    fn line(&mut self, line: &str) {
        self.text.push_str(line.trim_end());
        self.text.push('\n');
    }

    fn plain(&mut self, line: &Line) {
        let (Line::Plain(message) | Line::Entry(_, message)) = line;
        let text = printable(&self.locale.say(message)).into_owned();
        let Line::Entry(name, _) = line else { return self.line(&text) };
        let [first, rest] = [name, ""].map(|name| format!("  {name:<20}"));
        let indented = textwrap::Options::new(WIDTH).initial_indent(&first).subsequent_indent(&rest);
        self.line(&textwrap::fill(&text, indented));
    }

    fn styled(&self, text: &str, style: Style) -> String {
        if self.is_coloured && !text.is_empty() { format!("{style}{text}{style:#}") } else { text.to_owned() }
    }

    fn paragraph(&mut self, text: &str, style: Style) {
        let whole_words = textwrap::Options::new(WIDTH)
            .break_words(false)
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        for line in textwrap::wrap(&printable(text), whole_words) {
            self.line(&self.styled(&line, style));
        }
    }

    fn view(&mut self, table: &Table, view: &View) {
        let keys = if view.columns.is_empty() { table.columns() } else { &view.columns };
        if let Some(length) = view.bars {
            return self.histogram(table, keys, length);
        }
        let is_wanted = |row: &&[Cell]| view.shows(row);
        let shown =
            table.with_rows(table.shown_rows().into_iter().filter(is_wanted).take(MAX_ROWS).collect());
        let mut columns = human::columns(&shown, keys, FEW_DIGITS, self.locale);
        if table.position_of(Role::StdError).is_some() {
            self.lift_totals(&shown, view, &mut columns);
        }
        self.grid(&fitted(columns, WIDTH), &[]);
        if let rest @ 1.. = table.rows().len().saturating_sub(MAX_ROWS) {
            self.line(&self.locale.say(&Message::new("text-more-rows").with("count", rest as u64)));
        }
    }

    /// Turns the leading rows of counts and totals into lines of their own. They run to many digits,
    /// and would crowd the errors and intervals of every other row off the screen.
    fn lift_totals(&mut self, table: &Table, view: &View, columns: &mut [Column]) {
        let is_lifted = |row: &[Cell]| view.lifted.is_some_and(|name| row[0] == name.into());
        for _ in table.rows().take_while(|row| matches!(row[1], Cell::Int(_)) || is_lifted(row)) {
            let mut cells = columns.iter_mut().map(|column| (column.cells.remove(0), &*column));
            let start: Vec<String> = cells.by_ref().take(2).map(|(cell, _)| cell).collect();
            let rest = cells
                .filter(|(cell, column)| !cell.is_empty() && !matches!(column.role, Role::Low | Role::High));
            let rest: Vec<String> = rest.map(|(cell, column)| format!("{} {cell}", column.heading)).collect();
            // A row with nothing to compare is the size of the sample, which the title gives.
            if !rest.is_empty() {
                let rest = rest.join(&self.locale.say(&"figure-separator".into()));
                self.paragraph(&format!("{} ({rest})", start.join(": ")), PLAIN);
                self.line("");
            }
        }
    }

    fn histogram(&mut self, table: &Table, keys: &[&'static str], length: &str) {
        let values: Vec<f64> = table.numbers(keys[0]).into_iter().map(Option::unwrap_or_default).collect();
        let weights = table.numbers(length);
        // Names make no ranges.
        let most = if table.role(0) == Role::Text { usize::MAX } else { MAX_BARS };
        let bins = bins::covering(&values, &weights, most);
        let columns = if values.len() <= most {
            human::columns(table, keys, FEW_DIGITS, self.locale)
        } else {
            let mut columns =
                human::columns(&bins::joined(table, keys, &bins), keys, FEW_DIGITS, self.locale);
            columns[0].cells = bins.iter().map(|bin| bin.label(self.locale)).collect();
            columns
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
        let layout = Vec::from_iter(columns.iter().map(|column| (column.is_text, width(column))));
        let line = |cell: &dyn Fn(&Column) -> &String| {
            aligned(&layout, &Vec::from_iter(columns.iter().map(cell).cloned()))
        };
        self.line(&self.styled(line(&|column| &column.heading).trim_end(), PLAIN.underline()));
        for row in 0..columns.first().map_or(0, |column| column.cells.len()) {
            let bar = self.styled(bars.get(row).map_or("", String::as_str), AnsiColor::Cyan.on_default());
            self.line(&format!("{}{:GAP$}{bar}", line(&|column| &column.cells[row]), ""));
        }
    }
}

/// Once the lines are broken, the spaces inside numbers can be ones that every console has.
fn write_plainly(out: &mut dyn Write, text: &str) -> io::Result<()> {
    out.write_all(text.replace('\u{a0}', " ").as_bytes())
}

/// A row, given for each column whether it is text, and its width.
fn aligned(layout: &[(bool, usize)], cells: &[String]) -> String {
    let mut line = String::new();
    for (at, (&(is_text, width), cell)) in layout.iter().zip(cells).enumerate() {
        let padding = width - cell.width();
        let [before, after] = if is_text { [0, padding] } else { [padding, 0] };
        line.extend(std::iter::repeat_n(' ', if at == 0 { before } else { GAP + before }));
        line.push_str(cell);
        line.extend(std::iter::repeat_n(' ', after));
    }
    line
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
    let without = |roles: &[Role]| -> Vec<Column> {
        columns.iter().filter(|column| !roles.contains(&column.role)).cloned().collect()
    };
    // The interval and the standard error tell the same, so one of them goes first.
    let choices = [&[][..], &[Role::StdError], &[Role::Low, Role::High]].map(without);
    let fitting = choices.into_iter().find(|choice| total_width(choice) <= room);
    let mut columns = fitting.unwrap_or_else(|| without(&[Role::StdError, Role::Low, Role::High]));
    while total_width(&columns) > room && columns.len() > 2 {
        // A last column of words is the verdict on its row, so a figure goes before it does.
        let last = columns.len() - 1;
        columns.remove(match columns.iter().position(|column| column.role == Role::Z) {
            Some(z) if columns[last].role == Role::Term => z,
            _ => last,
        });
    }
    columns
}

/// A bar of `share` of `room` columns, in eighths. Only nothing at all gets no bar.
fn bar(share: f64, room: usize) -> String {
    const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = ((share * (room * 8) as f64).round() as usize).max(usize::from(share > 0.0));
    "█".repeat(eighths / 8) + EIGHTHS[eighths % 8]
}
