//! The report as one page that needs no script, font or network.

mod axis;
mod svg;

use std::io::{self, Write};

use super::human::{self, Column};
use super::plot::{Plot, close_up};
use super::{Cell, Chart, Report, Table, printable};

const STYLE: &str = include_str!("page.css");
const MAX_ROWS: usize = 70;
/// The statistics that lead the page, where the summary has them.
const KEY_FIGURES: [&str; 11] = [
    "words",
    "mean",
    "rtp",
    "p_ahead",
    "p_ruin",
    "std_dev",
    "hit_frequency",
    "bingo_probability",
    "rack_score_mean",
    "median",
    "max",
];
const MAX_KEY_FIGURES: usize = 4;

impl Report {
    /// Writes one self-contained page: the verdict, the key figures, the charts, the short tables
    /// and the command that reproduces them.
    pub fn write_html(&self, out: impl Write) -> io::Result<()> {
        let out = &mut io::BufWriter::new(out);
        write_head(out, &self.title)?;
        for (index, finding) in self.findings.iter().enumerate() {
            let class = if index == 0 { " class=\"verdict\"" } else { "" };
            writeln!(out, "<p{class}>{}</p>", escaped(finding))?;
        }
        if let Some(summary) = self.table("summary") {
            write_key_figures(out, summary)?;
        }
        for (chart, table) in self.charts.iter().filter_map(|chart| Some((chart, self.table(chart.table)?))) {
            write_figure(out, chart, table)?;
            if let Some((chart, table)) = close_up(chart, table) {
                write_figure(out, &chart, &table)?;
            }
        }
        // `run` goes last, beside the command that it describes.
        for table in self.tables[1..].iter().chain(&self.tables[..1]) {
            write_table(out, table)?;
        }
        if !self.arguments.is_empty() {
            let words: Vec<String> = self.arguments.iter().map(|argument| shell_word(argument)).collect();
            let command = escaped(&words.join(" "));
            writeln!(out, "<h2>To reproduce</h2>\n<pre><code>icosasim {command}</code></pre>")?;
        }
        writeln!(out, "</main>\n</body>\n</html>")?;
        out.flush()
    }
}

fn write_head(out: &mut impl Write, title: &str) -> io::Result<()> {
    let title = escaped(title);
    write!(
        out,
        r#"<!DOCTYPE html>
<html lang="en">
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
    )
}

fn write_key_figures(out: &mut impl Write, summary: &Table) -> io::Result<()> {
    let figures = human::column(summary, 1, usize::MAX).cells;
    let exact =
        summary.position("exact").filter(|&at| at > 1).map(|at| human::column(summary, at, usize::MAX));
    let find = |name| Some((name, summary.rows().position(|row| row[0] == Cell::from(name))?));
    let shown = KEY_FIGURES.into_iter().filter_map(find).filter(|&(_, row)| !figures[row].is_empty());
    writeln!(out, "<dl>")?;
    for (name, row) in shown.take(MAX_KEY_FIGURES) {
        let (label, figure) = (human::capitalised(&human::label(name)), escaped(&figures[row]));
        write!(out, "<div><dt>{label}</dt><dd>{figure}</dd>")?;
        if let Some(exact) = exact.as_ref().map(|column| &column.cells[row]).filter(|exact| !exact.is_empty())
        {
            write!(out, "<dd class=\"exact\">exact: {}</dd>", escaped(exact))?;
        }
        writeln!(out, "</div>")?;
    }
    writeln!(out, "</dl>")
}

fn write_figure(out: &mut impl Write, chart: &Chart, table: &Table) -> io::Result<()> {
    let Some(plot) = Plot::new(chart, table) else {
        return Ok(());
    };
    let (drawing, caption) = (svg::draw(&plot), escaped(&plot.caption()));
    writeln!(out, "<figure>\n{drawing}<figcaption>{caption}</figcaption>\n</figure>")
}

fn write_table(out: &mut impl Write, table: &Table) -> io::Result<()> {
    writeln!(out, "<h2>{}</h2>", heading(table.name()))?;
    let rows = table.rows().len();
    if rows == 0 {
        return writeln!(out, "<p class=\"note\">No rows.</p>");
    }
    if rows > MAX_ROWS && table.name() == "histogram" {
        return write_length_note(out, rows);
    }
    let columns = human::columns(table, table.columns(), MAX_ROWS);
    let cell = |tag: &str, column: &Column, text: &str| {
        let class = if column.is_text { " class=\"text\"" } else { "" };
        format!("<{tag}{class}>{}</{tag}>", escaped(text))
    };
    let headings: String = columns.iter().map(|column| cell("th", column, &column.heading)).collect();
    writeln!(out, "<div class=\"scroll\"><table>\n<thead><tr>{headings}</tr></thead>\n<tbody>")?;
    for row in 0..rows.min(MAX_ROWS) {
        let cells: String = columns.iter().map(|column| cell("td", column, &column.cells[row])).collect();
        writeln!(out, "<tr>{cells}</tr>")?;
    }
    writeln!(out, "</tbody>\n</table></div>")?;
    if rows > MAX_ROWS { write_length_note(out, rows) } else { Ok(()) }
}

fn write_length_note(out: &mut impl Write, rows: usize) -> io::Result<()> {
    let rows = human::grouped(&rows.to_string());
    let options = "<code>--out</code> or <code>--xlsx</code>";
    writeln!(out, "<p class=\"note\">This table has {rows} rows; {options} writes them all.</p>")
}

fn heading(table: &str) -> String {
    let known = match table {
        "run" => "About this run",
        "fit" => "Goodness of fit",
        "lengths" => "By word length",
        "top" => "Best words",
        "returns" => "Return after many throws",
        _ => table,
    };
    human::capitalised(known)
}

/// `text` as it can stand in an element or in a quoted attribute.
fn escaped(text: &str) -> String {
    let text = printable(text).replace('&', "&amp;");
    text.replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// `argument` as one word of a POSIX shell.
fn shell_word(argument: &str) -> String {
    let is_bare =
        !argument.is_empty() && argument.chars().all(|c| c.is_alphanumeric() || "-_=+./:,@".contains(c));
    if is_bare { argument.to_owned() } else { format!("'{}'", argument.replace('\'', r"'\''")) }
}
