//! Decides what a chart shows of its table, so that the page and the workbook show the same.

use super::bins::{self, Bin};
use super::{Chart, Mark, Table, human};

/// The most bars that stay apart in a chart.
const MAX_BARS: usize = 160;
/// The most bars that are drawn at even distances, whatever their values.
const MAX_CATEGORIES: usize = 64;

/// Where each value stands along the horizontal axis.
pub(super) enum Layout {
    /// One place for each row, at its number.
    Numbers(Vec<f64>),
    /// Bars that are equally wide, on a true scale.
    Scale(Vec<Bin>),
    /// Bars at even distances, whose values are too far apart for a true scale.
    Uneven(Vec<Bin>),
    /// One bar for each row, under its text.
    Names(Vec<String>),
}

pub(super) struct Plot<'a> {
    pub(super) chart: &'a Chart,
    table: &'a Table,
    pub(super) layout: Layout,
}

impl<'a> Plot<'a> {
    /// `None` if there is nothing to draw.
    pub(super) fn new(chart: &'a Chart, table: &'a Table) -> Option<Self> {
        let x = table.position(chart.x)?;
        let mut plot = Self { chart, table, layout: Layout::Names(Vec::new()) };
        let (_, first_mark) = plot.marks().next()?;
        let has_bars = plot.marks().any(|(_, mark)| matches!(mark, Mark::Bars(_)));
        plot.layout = match table.numbers(chart.x).into_iter().collect::<Option<Vec<f64>>>() {
            None => Layout::Names(human::column(table, x, MAX_BARS).cells),
            Some(values) if !has_bars => Layout::Numbers(values),
            Some(values) => bars(table, &values, &table.numbers(first_mark.columns()[0])),
        };
        Some(plot)
    }

    /// The marks that have anything to show, each with its name.
    pub(super) fn marks(&self) -> impl Iterator<Item = (&'static str, Mark)> {
        let has_values = |column: &&str| self.table.numbers(column).iter().any(Option::is_some);
        self.chart.marks.iter().copied().filter(move |(_, mark)| mark.columns().iter().all(has_values))
    }

    /// A column's value at each place of the layout.
    pub(super) fn values(&self, column: &str) -> Vec<Option<f64>> {
        let mut numbers = self.table.numbers(column);
        match &self.layout {
            Layout::Scale(bins) | Layout::Uneven(bins) => {
                return bins.iter().map(|bin| bin.sum(&numbers)).collect();
            }
            Layout::Names(names) => numbers.truncate(names.len()),
            Layout::Numbers(_) => {}
        }
        numbers
    }

    /// What each place of the layout stands for.
    pub(super) fn labels(&self) -> Vec<String> {
        match &self.layout {
            Layout::Numbers(values) => values.iter().map(|&value| human::trimmed(value, 4)).collect(),
            Layout::Scale(bins) | Layout::Uneven(bins) => bins.iter().map(Bin::label).collect(),
            Layout::Names(names) => names.clone(),
        }
    }

    pub(super) fn bins(&self) -> Option<&[Bin]> {
        if let Layout::Scale(bins) | Layout::Uneven(bins) = &self.layout { Some(bins) } else { None }
    }

    /// How to read the chart, and whatever was done to the table to fit it in.
    pub(super) fn caption(&self) -> String {
        let mut sentences: Vec<String> = self.chart.caption.map(String::from).into_iter().collect();
        let bins = self.bins().unwrap_or_default();
        if bins.iter().any(|bin| bin.rows.len() > 1) {
            sentences.push(format!("Each bar adds up a range of values, such as {}.", bins[0].label()));
        }
        let shown: usize = bins.iter().map(|bin| bin.rows.len()).sum();
        if self.bins().is_some() && shown < self.table.rows().len() {
            sentences.push("The far tails, at most 0.1% of the whole, are left out.".to_owned());
        }
        match &self.layout {
            Layout::Uneven(_) => sentences.push("The horizontal axis is not to scale.".to_owned()),
            Layout::Names(names) if names.len() < self.table.rows().len() => {
                sentences.push(format!("Only the first {} rows are drawn.", names.len()));
            }
            _ => {}
        }
        sentences.join(" ")
    }
}

/// The last three decades of a band on a long log axis. By then it is thinner than a line, and
/// only a scale of its own shows whether the line stays inside.
pub(super) fn close_up(chart: &Chart, table: &Table) -> Option<(Chart, Table)> {
    let values = table.numbers(chart.x);
    let (first, last) = ((*values.first()?)?, (*values.last()?)?);
    let band = chart.marks.iter().find(|(_, mark)| matches!(mark, Mark::Band { .. }))?.1.columns();
    let end_of = |column| *table.numbers(column).last()?;
    let (low, high) = (end_of(band[0])?, end_of(band[1])?);
    let can_be_drawn = high - low > high.abs() * 1e-13;
    let has_simulated_line = chart.marks.iter().filter(|(_, mark)| matches!(mark, Mark::Line(_))).count() > 1;
    if !chart.log_x || !has_simulated_line || !can_be_drawn || last < first.max(1.0) * 1e5 {
        return None;
    }
    let start = 10f64.powi(last.log10().round() as i32 - 3);
    let rows = table.rows().zip(values).filter(|(_, value)| *value >= Some(start));
    let table = table.with_cells(table.columns().to_vec(), rows.flat_map(|(row, _)| row.to_vec()).collect());
    Some((
        Chart { title: format!("{}: close-up of the end", chart.title), caption: None, ..chart.clone() },
        table,
    ))
}

fn bars(table: &Table, values: &[f64], weights: &[Option<f64>]) -> Layout {
    let rows = values.len();
    // Only a histogram's rows can be added together.
    let limit = if table.name() == "histogram" { MAX_BARS } else { usize::MAX };
    let dense = bins::every_step(values, limit.min(4 * rows + 20));
    let binned = || {
        (rows > MAX_CATEGORIES && limit == MAX_BARS).then(|| bins::equally_wide(values, weights, limit))?
    };
    match dense.or_else(binned) {
        Some(bins) => Layout::Scale(bins),
        None if rows <= limit => Layout::Uneven(bins::one_each(values)),
        None => Layout::Uneven(bins::equally_full(values, weights, limit)),
    }
}
