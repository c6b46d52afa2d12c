//! The report as one page that needs no script, font or network.

mod axis;
mod svg;

use std::io::{self, Write};

use self::svg::escaped;
use super::human::{self, Column, FEW_DIGITS};
use super::plot::Plot;
use super::{Cell, FindingKind, Message, Report, Role, Table, bins};

const STYLE: &str = include_str!("page.css");
const MAX_ROWS: usize = 70;
const MAX_COLUMNS: usize = 32;
const MAX_KEY_FIGURES: usize = 4;
/// In characters. A wider table would have its numbers cut at the edge, so its rows become paragraphs.
const PHONE_WIDTH: usize = 46;
const PAPER_WIDTH: usize = 96;

impl Report {
    /// Writes one self-contained page: the verdict, the key figures, the game, the charts and the
    /// short tables.
    pub fn write_html(&self, out: impl Write) -> io::Result<()> {
        let mut page = Page { out: io::BufWriter::new(out), report: self };
        page.head()?;
        page.findings()?;
        page.key_figures()?;
        page.description()?;
        self.for_each_drawing(|_, plot| page.figure(plot))?;
        // `run` goes last, beside the command that it describes.
        self.tables[1..].iter().chain(&self.tables[..1]).try_for_each(|table| page.table(table))?;
        if let Some(command) = &self.command {
            let heading = page.say("page-reproduce");
            writeln!(page.out, "<h2>{heading}</h2>\n<pre><code>{}</code></pre>", escaped(command))?;
        }
        writeln!(page.out, "</main>\n</body>\n</html>")?;
        page.out.flush()
    }

    /// Each chart as an SVG file with its caption, under a name such as `payouts`.
    pub fn svg_charts(&self) -> Vec<(String, String)> {
        let mut charts = Vec::new();
        let Ok(()) = self.for_each_drawing(|name, plot| {
            charts.push((name.to_owned(), svg::draw(plot, svg::Size::File)));
            Ok::<_, std::convert::Infallible>(())
        });
        charts
    }

    fn for_each_drawing<E>(&self, mut draw: impl FnMut(&str, &Plot) -> Result<(), E>) -> Result<(), E> {
        for plot in self.plots() {
            draw(plot.chart.name, &plot)?;
            if let Some((chart, table)) = plot.close_up()
                && let Some(end) = Plot::new(&chart, &table, self.locale)
            {
                draw(&format!("{}-end", chart.name), &end)?;
            }
        }
        Ok(())
    }
}

struct Page<'a, W> {
    out: W,
    report: &'a Report,
}

impl<W: Write> Page<'_, W> {
    fn say(&self, message: impl Into<Message>) -> String {
        escaped(&self.report.locale.say(&message.into()))
    }

    fn head(&mut self) -> io::Result<()> {
        let (title, language) = (escaped(&self.report.title()), self.report.locale.language());
        write!(
            self.out,
            r#"<!DOCTYPE html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
{STYLE}</style>
</head>
<body>
<main>
<h1>{title}</h1>
"#
        )?;
        self.report
            .titles()
            .skip(1)
            .try_for_each(|title| writeln!(self.out, "<p class=\"note\">{}</p>", escaped(&title)))
    }

    fn findings(&mut self) -> io::Result<()> {
        for (index, finding) in self.report.findings.iter().enumerate() {
            let class = match finding.kind() {
                FindingKind::Disagrees => " class=\"verdict bad\"",
                FindingKind::Caution => " class=\"caution\"",
                _ if index == 0 => " class=\"verdict\"",
                _ => "",
            };
            writeln!(self.out, "<p{class}>{}</p>", escaped(&finding.text(self.report.locale)))?;
        }
        Ok(())
    }

    fn key_figures(&mut self) -> io::Result<()> {
        let Some(summary) = self.report.tables.get(1).filter(|_| !self.report.key_figures.is_empty()) else {
            return Ok(());
        };
        let find =
            |&name: &&str| summary.shown_rows().find(|row| row[0] == name.into() && row[1] != Cell::Empty);
        let shown = summary.with_rows(self.report.key_figures.iter().filter_map(find).take(MAX_KEY_FIGURES));
        let column = |at| human::column(&shown, at, self.report.locale);
        let (names, figures, exact) = (column(0), column(1), shown.position_of(Role::Exact).map(column));
        writeln!(self.out, "<dl>")?;
        for (row, (name, figure)) in names.cells.iter().zip(&figures.cells).enumerate() {
            write!(
                self.out,
                "<div><dt>{}</dt><dd>{}</dd>",
                escaped(&human::capitalised(name)),
                escaped(figure)
            )?;
            if let Some(exact) = exact.as_ref().filter(|exact| !exact.cells[row].is_empty()) {
                write!(
                    self.out,
                    "<dd class=\"exact\">{}: {}</dd>",
                    escaped(&exact.heading),
                    escaped(&exact.cells[row])
                )?;
            }
            writeln!(self.out, "</div>")?;
        }
        writeln!(self.out, "</dl>")
    }

    fn description(&mut self) -> io::Result<()> {
        if self.report.description.is_empty() {
            return Ok(());
        }
        let items: String = self
            .report
            .description
            .iter()
            .map(|item| format!("<li>{}</li>\n", self.say(item.clone())))
            .collect();
        writeln!(self.out, "<h2>{}</h2>\n<ul>\n{items}</ul>", self.say("page-game"))
    }

    /// Drawn twice, since a phone would shrink the wide drawing's text past reading.
    fn figure(&mut self, plot: &Plot) -> io::Result<()> {
        let [wide, narrow] = [svg::Size::Wide, svg::Size::Narrow].map(|size| svg::draw(plot, size));
        writeln!(
            self.out,
            "<figure>\n{wide}{narrow}<figcaption>{}</figcaption>\n</figure>",
            escaped(&plot.caption())
        )
    }

    fn table(&mut self, table: &Table) -> io::Result<()> {
        let rows = table.shown_rows().count();
        if rows == 0 || table.is_off_page {
            return Ok(());
        }
        writeln!(self.out, "<section>\n<h2>{}</h2>", self.say(table.heading()))?;
        if table.columns().len() > MAX_COLUMNS {
            let note = self.say(Message::new("page-columns").with("count", table.columns().len() as u64));
            return writeln!(self.out, "<p class=\"note\">{note}</p>\n</section>");
        }
        if rows <= MAX_ROWS || table.role(0) != Role::Value {
            self.grid(&table.with_rows(table.shown_rows().take(MAX_ROWS)))?;
        } else {
            // The first rows of a long histogram may say nothing, so it is shown without its tails or not at all.
            let keys = table.columns().iter().enumerate().filter(|&(at, _)| table.role(at) == Role::Weight);
            let shares =
                keys.map(|(_, key)| bins::core(&table.numbers(key))).filter(|core| core.len() < rows);
            let core = shares.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end));
            if let Some(core) = core.filter(|core| core.len() <= MAX_ROWS) {
                self.grid(&table.with_rows(table.rows().take(core.end).skip(core.start)))?;
            }
        }
        if rows > MAX_ROWS {
            let note = self.say(Message::new("page-rows").with("count", rows as u64));
            writeln!(self.out, "<p class=\"note\">{note}</p>")?;
        }
        writeln!(self.out, "</section>")
    }

    fn grid(&mut self, table: &Table) -> io::Result<()> {
        let mut columns = human::columns(table, table.columns(), FEW_DIGITS, self.report.locale);
        columns.retain(|column| column.role != Role::Constant);
        let cell = |tag: &str, column: &Column, text: &str| {
            let class = if column.is_text { " class=\"text\"" } else { "" };
            format!("<{tag}{class} data-label=\"{}\">{}</{tag}>", escaped(&column.heading), escaped(text))
        };
        let class = match columns.iter().map(least_width).sum() {
            ..=PHONE_WIDTH => "",
            width if width <= PAPER_WIDTH => " class=\"past-phone\"",
            _ => " class=\"past-phone past-paper\"",
        };
        let headings: String = columns.iter().map(|column| cell("th", column, &column.heading)).collect();
        writeln!(
            self.out,
            "<div class=\"scroll\"><table{class}>\n<thead><tr>{headings}</tr></thead>\n<tbody>"
        )?;
        for row in 0..table.rows().len() {
            let cells: String = columns.iter().map(|column| cell("td", column, &column.cells[row])).collect();
            writeln!(self.out, "<tr>{cells}</tr>")?;
        }
        writeln!(self.out, "</tbody>\n</table></div>")
    }
}

/// The characters that a column needs, with its padding, when its text and heading break at spaces.
fn least_width(column: &Column) -> usize {
    let pieces = column.cells.iter().chain([&column.heading]).flat_map(|cell| cell.split(' '));
    let widest = pieces.map(|piece| piece.chars().count()).max().unwrap_or(0);
    2 + if column.is_text { 13 } else { widest }
}
