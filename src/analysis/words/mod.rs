//! Reports on word lists and racks.

mod racks;
mod score;

pub use racks::racks_report;
pub use score::score_report;

use crate::report::{Chart, Mark};
use crate::words::{Filter, Reading, TileSet};

/// What reproduces a report, both as rows of `run` and as a command line.
struct Inputs {
    rows: Vec<(&'static str, String)>,
    arguments: Vec<String>,
}

impl Inputs {
    fn new(command: &str, readings: &[Reading], tiles: &TileSet, filter: &Filter) -> Self {
        let mut inputs = Self { rows: Vec::new(), arguments: vec![command.to_owned()] };
        for reading in readings {
            inputs.rows.push(("file", reading.name.clone()));
            inputs.arguments.push(reading.name.clone());
        }
        inputs.option("tiles", Some(tiles.name()));
        // The command line gives every list the same settings.
        if let Some(settings) = readings.first().map(|reading| &reading.settings) {
            inputs.option("encoding", settings.encoding.map(|encoding| encoding.name()));
            inputs.option("column", settings.column.as_ref());
            inputs.option("skip_lines", settings.skip_lines);
        }
        inputs.option("min_length", filter.min_length);
        inputs.option("max_length", filter.max_length);
        inputs.flag("playable", filter.playable);
        inputs.flag("unique", filter.unique);
        inputs.flag("lowercase_only", filter.lowercase_only);
        inputs
    }

    fn option(&mut self, key: &'static str, value: Option<impl ToString>) {
        if let Some(value) = value.map(|value| value.to_string()) {
            self.arguments.extend([option_name(key), value.clone()]);
            self.rows.push((key, value));
        }
    }

    fn flag(&mut self, key: &'static str, is_set: bool) {
        if is_set {
            self.arguments.push(option_name(key));
            self.rows.push((key, "1".to_owned()));
        }
    }
}

fn option_name(key: &str) -> String {
    format!("--{}", key.replace('_', "-"))
}

/// What to call the lists in a title.
fn subject(readings: &[Reading]) -> String {
    match readings {
        [only] => only.source(),
        several => format!("{} lists", several.len()),
    }
}

/// A chart of `table`, with a column and its label along the horizontal axis.
fn chart(
    title: &str,
    table: &'static str,
    (x, x_label): (&'static str, &str),
    y_label: &str,
    marks: Vec<(&'static str, Mark)>,
) -> Chart {
    let (title, x_label, y_label) = (title.to_owned(), x_label.to_owned(), y_label.to_owned());
    Chart { title, table, x, x_label, y_label, log_x: false, marks, caption: None }
}
