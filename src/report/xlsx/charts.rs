//! Native charts. They refer to cells, so they follow when the user edits or sorts a table.

use rust_xlsxwriter::{
    Chart, ChartAxisCrossing, ChartAxisLabelPosition, ChartFont, ChartFormat, ChartLegendPosition, ChartLine,
    ChartLineDashType, ChartMarker, ChartMarkerType, ChartSeries, ChartSolidFill, ChartType, Worksheet,
    XlsxError,
};

use super::sheets::short_sheet;
use crate::report::plot::{Layout, Plot};
use crate::report::{Cell, Mark, Table, human, printable};

const WIDTH: u32 = 760;
const HEIGHT: u32 = 460;
const CAPTION_WIDTH: usize = 90;
/// The rows that a chart and the gap below it cover.
const ROWS_PER_CHART: u32 = HEIGHT / 20 + 1;

/// The cells that a chart reads: whole columns of a table.
struct Source<'a> {
    sheet: &'a str,
    table: &'a Table,
}

impl<'a> Source<'a> {
    fn column(&self, name: &str) -> (&'a str, u32, u16, u32, u16) {
        let at = self.table.position(name).unwrap_or(0) as u16;
        (self.sheet, 1, at, self.table.rows().len() as u32, at)
    }
}

/// Puts the `index`th chart of `table` to the right of it. Where the chart cannot show every row,
/// it reads a further sheet that holds what it does show.
pub(super) fn add(
    sheets: &mut Vec<Worksheet>,
    table: &Table,
    plot: &Plot,
    index: usize,
) -> Result<(), XlsxError> {
    let rows_shown = plot.bins().map(|bins| bins.iter().filter(|bin| bin.rows.len() == 1).count());
    let chart = if rows_shown.is_some_and(|shown| shown < table.rows().len()) {
        let suffix = if index == 0 { String::new() } else { format!("_{}", index + 1) };
        let (sheet, binned) = (format!("{}_binned{suffix}", table.name()), binned_table(table, plot));
        sheets.push(short_sheet(&sheet, &binned)?);
        chart(plot, &Source { sheet: &sheet, table: &binned })
    } else {
        chart(plot, &Source { sheet: table.name(), table })
    };
    sheets[0]
        .insert_chart(1 + index as u32 * ROWS_PER_CHART, table.columns().len() as u16 + 1, &chart)
        .map(drop)
}

fn binned_table(table: &Table, plot: &Plot) -> Table {
    let columns: Vec<&'static str> = plot.marks().flat_map(|(_, mark)| mark.columns()).collect();
    let values: Vec<_> = columns.iter().map(|column| plot.values(column)).collect();
    let row = |(at, label): (usize, String)| {
        [Cell::from(label)].into_iter().chain(values.iter().map(move |column| column[at].into()))
    };
    let cells = plot.labels().into_iter().enumerate().flat_map(row).collect();
    table.with_cells([vec![plot.chart.x], columns].concat(), cells)
}

fn chart(plot: &Plot, source: &Source) -> Chart {
    let is_scatter = matches!(plot.layout, Layout::Numbers(_));
    let mut curves = Chart::new(if is_scatter { ChartType::ScatterStraight } else { ChartType::Line });
    let mut bars = Chart::new(ChartType::Column);
    let (mut has_bars, mut has_curves) = (false, false);
    for (name, mark) in plot.marks() {
        let is_bars = matches!(mark, Mark::Bars(_));
        *(if is_bars { &mut has_bars } else { &mut has_curves }) = true;
        for (index, column) in mark.columns().into_iter().enumerate() {
            let series = if is_bars { bars.add_series() } else { curves.add_series() };
            series
                .set_name(name)
                .set_categories(source.column(plot.chart.x))
                .set_values(source.column(column));
            series.delete_from_legend(index > 0);
            style(series, plot, name, mark, source.table.rows().len());
        }
    }
    if has_bars && has_curves {
        bars.combine(&curves);
    }
    let mut chart = if has_bars { bars } else { curves };
    label(&mut chart, plot);
    chart
}

fn style(series: &mut ChartSeries, plot: &Plot, name: &str, mark: Mark, rows: usize) {
    let colour = plot.chart.colour(name);
    let mut fill = ChartFormat::new();
    fill.set_solid_fill(ChartSolidFill::new().set_color(colour));
    let mut line = ChartLine::new();
    line.set_color(colour).set_width(if matches!(mark, Mark::Band { .. }) { 1.25 } else { 2.0 });
    if plot.chart.is_dashed(name) {
        line.set_dash_type(ChartLineDashType::Dash);
    }
    let mut marker = ChartMarker::new();
    marker.set_type(ChartMarkerType::Circle).set_size(if rows > 40 { 3 } else { 7 }).set_format(&mut fill);
    match mark {
        Mark::Bars(_) => series.set_format(&mut fill).set_gap(25),
        // LibreOffice takes the colour of a marker from its line, even from a hidden one.
        Mark::Points(_) => series.set_marker(&marker).set_format(line.set_transparency(100)),
        _ if rows == 1 => series.set_marker(&marker).set_format(&mut line),
        Mark::Line(_) | Mark::Band { .. } => series.set_format(&mut line),
    };
}

fn label(chart: &mut Chart, plot: &Plot) {
    // The crate takes a title with `!` in it for a reference to a cell.
    let title = |text: &str| human::capitalised(&printable(text)).replace('!', "\u{ff01}");
    chart.set_width(WIDTH).set_height(HEIGHT).set_alt_text(title(&plot.chart.title));
    chart.title().set_name(&title(&plot.chart.title)).set_font(ChartFont::new().set_size(14));
    chart.legend().set_position(ChartLegendPosition::Bottom);
    if plot.chart.marks.len() == 1 {
        chart.legend().set_hidden();
    }
    // A chart has no place for a caption but under the title of its axis.
    let mut lines = vec![title(&plot.chart.x_label)];
    lines.extend(human::wrapped(&plot.caption(), CAPTION_WIDTH));
    let mut plain = ChartFont::new();
    plain.unset_bold();
    chart.x_axis().set_name(&lines.join("\n")).set_name_font(&plain);
    chart.x_axis().set_label_position(ChartAxisLabelPosition::Low);
    chart.y_axis().set_name(&title(&plot.chart.y_label)).set_name_font(&plain).set_num_format("General");
    chart.y_axis().set_major_gridlines_line(ChartLine::new().set_color(0xE1E5EA));
    if plot.chart.log_x {
        chart
            .x_axis()
            .set_log_base(10)
            .set_crossing(ChartAxisCrossing::Min)
            .set_num_format("[<10000]#,##0;0E+0");
    }
}
