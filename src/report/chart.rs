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

impl Mark {
    pub(super) fn columns(self) -> Vec<&'static str> {
        match self {
            Self::Bars(column) | Self::Points(column) | Self::Line(column) => vec![column],
            Self::Band { low, high } => vec![low, high],
        }
    }
}

impl Chart {
    /// The colour of the mark called `name`, as 0xRRGGBB. They are Okabe and Ito's, which stay apart
    /// under the common kinds of colour blindness.
    pub(super) fn colour(&self, name: &str) -> u32 {
        const BAND: u32 = 0x56B4E9;
        const PALETTE: [u32; 4] = [0x0072B2, 0xE69F00, 0x000000, 0xCC79A7];
        let mut solid = self.marks.iter().filter(|(_, mark)| !matches!(mark, Mark::Band { .. }));
        solid.position(|(other, _)| *other == name).map_or(BAND, |index| PALETTE[index % PALETTE.len()])
    }

    /// Whether the mark called `name` is a line after the first, and so is dashed to tell it apart
    /// without colour.
    pub(super) fn is_dashed(&self, name: &str) -> bool {
        let lines = self.marks.iter().filter(|(_, mark)| matches!(mark, Mark::Line(_)));
        lines.skip(1).any(|(other, _)| *other == name)
    }
}
