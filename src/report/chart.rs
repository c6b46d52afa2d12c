//! Descriptions of charts. They name columns of a table, so that a workbook can refer to the cells.

#[derive(Clone, Debug)]
pub(crate) struct Chart {
    pub(crate) title: String,
    pub(crate) table: &'static str,
    /// The column along the horizontal axis.
    pub(crate) x: &'static str,
    pub(crate) x_label: String,
    pub(crate) y_label: String,
    pub(crate) log_x: bool,
    /// Each with its name for the legend.
    pub(crate) marks: Vec<(&'static str, Mark)>,
    /// A sentence on how to read the chart.
    pub(crate) caption: Option<&'static str>,
}

/// How columns are drawn.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Mark {
    Bars(&'static str),
    Points(&'static str),
    Line(&'static str),
    Band { low: &'static str, high: &'static str },
}
