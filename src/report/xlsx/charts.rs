//! Native charts. They refer to cells, so they follow when the user edits or sorts a table.

use rust_xlsxwriter::{
    Chart, ChartAxisCrossing, ChartAxisLabelPosition, ChartEmptyCells, ChartErrorBars, ChartErrorBarsType,
    ChartFont, ChartFormat, ChartLegendPosition, ChartLine, ChartLineDashType, ChartMarker, ChartMarkerType,
    ChartRange, ChartSeries, ChartSolidFill, ChartType, Worksheet,
};

use super::names::Names;
use super::sheets::{Written, short_sheet};
use crate::report::chart::Source;
use crate::report::plot::{Dashes, Layout, Plot, Series};
use crate::report::{Cell, Mark, Role, Schema, Table, bins, printable};

const WIDTH: u32 = 760;
const HEIGHT: u32 = 460;
const CAPTION_WIDTH: usize = 90;
/// The rows that a chart and the gap below it cover.
const ROWS_PER_CHART: u32 = HEIGHT / 20 + 1;

/// Puts a chart in this `place` from the top, to the right of so many `columns`.
pub(super) fn insert(sheet: &mut Worksheet, chart: &Chart, place: usize, columns: usize) -> Written {
    sheet.insert_chart(1 + place as u32 * ROWS_PER_CHART, columns as u16 + 1, chart).map(drop)
}

/// The chart. Where it shows anything but the rows of a table of the report, one by one, it reads
/// a further sheet called `data_name`, which is returned with its number of columns.
pub(super) fn draw(
    plot: &Plot,
    names: Names,
    data_name: &str,
) -> Written<(Chart, Option<(Worksheet, usize)>)> {
    let rows = plot.table.rows().len();
    let shows_rows = matches!(plot.chart.source, Source::Report(_))
        && plot.series[0].values[0].len() == rows
        && plot.bins().is_none_or(|bins| bins.iter().all(|bin| bin.rows.len() == 1))
        && !plot.series.iter().any(|series| matches!(series.mark, Mark::Intervals { .. }));
    if shows_rows {
        let keys =
            [plot.chart.x].into_iter().chain(plot.series.iter().flat_map(|series| series.mark.columns()));
        let columns: Vec<_> = keys.filter_map(|key| plot.table.position(key)).collect();
        return Ok((chart(plot, &names.of_sheet(plot.table), &columns), None));
    }
    let data = plotted(plot, names);
    let columns: Vec<_> = (0..data.columns().len()).collect();
    Ok((chart(plot, data_name, &columns), Some((short_sheet(data_name, &data, Names::KEYS)?, columns.len()))))
}

/// A row for each place of the layout, and a column for each of the marks' columns.
fn plotted(plot: &Plot, names: Names) -> Table {
    let mut table = Table::new(&Schema { name: "", keys: &[], roles: &[] });
    table.add_column(&names.of_column(plot.table, plot.chart.x), Role::Number);
    let mut columns = Vec::new();
    for series in &plot.series {
        if let (Mark::Intervals { .. }, [low, high]) = (series.mark, &series.values[..]) {
            // A spreadsheet draws an interval as a point with error bars.
            let ends = || low.iter().zip(high).map(|(low, high)| low.zip(*high));
            table.add_column(&series.name, Role::Number);
            table.add_column(&format!("{} ±", series.name), Role::Number);
            columns.push(ends().map(|ends| ends.map(|(low, high)| low.midpoint(high))).collect());
            columns.push(ends().map(|ends| ends.map(|(low, high)| (high - low) / 2.0)).collect());
        } else {
            for key in series.mark.columns() {
                table.add_column(&names.of_column(plot.table, key), Role::Number);
            }
            columns.extend(series.values.iter().cloned());
        }
    }
    for (at, label) in plot.labels().into_iter().enumerate() {
        let x: Cell = match &plot.layout {
            Layout::Numbers(values) => values[at].into(),
            Layout::Scale(bins) | Layout::Uneven(bins) if bins[at].low == bins[at].high => {
                bins[at].low.into()
            }
            _ => label.into(),
        };
        table.push_after(x, columns.iter().map(|column| column[at].into()).collect());
    }
    table
}

/// `columns` are those of `sheet` that hold the horizontal axis, and then each column of each mark.
fn chart(plot: &Plot, sheet: &str, columns: &[usize]) -> Chart {
    let rows = plot.series[0].values[0].len() as u32;
    let range = |&at: &usize| ChartRange::new_from_range(sheet, 1, at as u16, rows, at as u16);
    let (x, mut ranges) = (range(&columns[0]), columns[1..].iter().map(range));
    let is_scatter = matches!(plot.layout, Layout::Numbers(_));
    let mut curves = Chart::new(if is_scatter { ChartType::ScatterStraight } else { ChartType::Line });
    let mut bars = Chart::new(ChartType::Column);
    for series in &plot.series {
        let mut ranges: Vec<_> = ranges.by_ref().take(series.values.len()).collect();
        let reach = ranges.pop_if(|_| matches!(series.mark, Mark::Intervals { .. }));
        for (index, values) in ranges.iter().enumerate() {
            let drawn =
                if matches!(series.mark, Mark::Bars(_)) { bars.add_series() } else { curves.add_series() };
            drawn.set_name(&plain_text(&series.name)).set_categories(&x).set_values(values);
            drawn.delete_from_legend(index > 0 || matches!(series.mark, Mark::Trace(_)));
            style(drawn, series, plot, reach.clone());
        }
    }
    if plot.has_bars() && plot.series.iter().any(|series| !matches!(series.mark, Mark::Bars(_))) {
        bars.combine(&curves);
    }
    let mut chart = if plot.has_bars() { bars } else { curves };
    chart.show_empty_cells_as(ChartEmptyCells::Connected);
    label(&mut chart, plot);
    chart
}

fn style(drawn: &mut ChartSeries, series: &Series, plot: &Plot, reach: Option<ChartRange>) {
    let mut fill = ChartFormat::new();
    fill.set_solid_fill(ChartSolidFill::new().set_color(series.colour));
    let mut line = ChartLine::new();
    line.set_color(series.colour).set_width(if matches!(series.mark, Mark::Line(_)) { 2.0 } else { 1.25 });
    line.set_dash_type(match series.dashes {
        Dashes::None => ChartLineDashType::Solid,
        Dashes::Long => ChartLineDashType::Dash,
        Dashes::Short => ChartLineDashType::SquareDot,
    });
    if let Some(reach) = reach {
        let kind = ChartErrorBarsType::Custom(reach.clone(), reach);
        drawn.set_y_error_bars(ChartErrorBars::new().set_type(kind).set_end_cap(false).set_format(&mut line));
    }
    let mut marker = ChartMarker::new();
    marker
        .set_type(ChartMarkerType::Circle)
        .set_size(if series.values[0].len() > 40 { 3 } else { 6 })
        .set_format(&mut fill);
    match series.mark {
        Mark::Bars(_) => drawn.set_format(&mut fill).set_gap(25),
        // LibreOffice takes the colour of a marker from its line, even from a hidden one.
        Mark::Points(_) | Mark::Intervals { .. } => {
            drawn.set_marker(&marker).set_format(line.set_transparency(100))
        }
        Mark::Line(_) if plot.has_dotted_lines() => drawn.set_marker(&marker).set_format(&mut line),
        _ => drawn.set_format(&mut line),
    };
}

/// The crate takes text with `!` in it for a reference to a cell, so `d6!` gets a letter that looks the same.
/// It takes a leading `=` for the start of a formula, so that gets an invisible mark before it.
fn plain_text(text: &str) -> String {
    let mark = text.starts_with('=').then_some('\u{200b}');
    mark.into_iter().chain(printable(text).replace('!', "\u{1c3}").chars()).take(255).collect()
}

fn label(chart: &mut Chart, plot: &Plot) {
    let [title, x_label, y_label] = plot.titles().map(|title| plain_text(&title));
    chart.set_width(WIDTH).set_height(HEIGHT).set_alt_text(&title);
    chart.title().set_name(&title).set_font(ChartFont::new().set_size(14));
    chart.legend().set_position(ChartLegendPosition::Bottom);
    if !plot.has_legend() {
        chart.legend().set_hidden();
    }
    // A chart has no place for a caption but under the title of its axis.
    let (mut lines, caption) = (vec![x_label], plot.caption());
    let caption = textwrap::wrap(&caption, CAPTION_WIDTH);
    lines.extend(caption.iter().filter(|line| !line.is_empty()).map(|line| plain_text(line)));
    let mut plain = ChartFont::new();
    plain.unset_bold();
    chart.x_axis().set_name(&lines.join("\n")).set_name_font(&plain);
    chart.x_axis().set_label_position(ChartAxisLabelPosition::Low);
    chart.y_axis().set_name(&y_label).set_name_font(&plain).set_num_format("General");
    chart.y_axis().set_major_gridlines_line(ChartLine::new().set_color(0xE1E5EA));
    if plot.chart.is_at_least(plot.table) {
        chart.y_axis().set_min(0).set_max(1);
    }
    // LibreOffice fits the axis to the points, and would cut off their error bars.
    let intervals = plot.series.iter().filter(|series| matches!(series.mark, Mark::Intervals { .. }));
    let (low, high) =
        bins::extent(intervals.flat_map(|series| series.values.iter().flatten().flatten().copied()));
    if low < high {
        let step = bins::round_up((high - low) / 8.0);
        chart.y_axis().set_min((low / step).floor() * step).set_max((high / step).ceil() * step);
    }
    if plot.chart.log_x {
        let axis = chart.x_axis().set_log_base(10).set_crossing(ChartAxisCrossing::Min);
        axis.set_num_format("[<10000]#,##0;0E+0");
    }
}
