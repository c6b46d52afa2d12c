//! What reproduces a report, both as rows of `run` and as a command line.

use crate::report::{Kind, Report};

pub(super) struct Inputs {
    kind: Kind,
    rows: Vec<(String, String)>,
    arguments: Vec<String>,
}

impl Inputs {
    pub(super) fn new(kind: Kind) -> Self {
        Self { kind, rows: Vec::new(), arguments: vec![kind.name().to_owned()] }
    }

    /// A row of `run` alone.
    pub(super) fn note(&mut self, key: &str, value: impl ToString) {
        self.rows.push((key.to_owned(), value.to_string()));
    }

    /// Words of the command line alone.
    pub(super) fn arguments<const N: usize>(&mut self, words: [&str; N]) {
        self.arguments.extend(words.map(str::to_owned));
    }

    /// An option and its row, if it has a value.
    pub(super) fn option(&mut self, key: &str, value: Option<impl ToString>) {
        if let Some(value) = value.map(|value| value.to_string()) {
            self.arguments([&option_name(key), &value]);
            self.note(key, value);
        }
    }

    pub(super) fn flag(&mut self, key: &str, is_set: bool) {
        if is_set {
            self.arguments([&option_name(key)]);
            self.note(key, 1);
        }
    }

    /// A report with nothing in it yet but its title and its inputs.
    pub(super) fn into_report(self, title: String) -> Report {
        let rows = self.rows.iter().map(|(key, value)| (key.as_str(), value.clone())).collect();
        Report { arguments: self.arguments, ..Report::new(self.kind, title, rows) }
    }
}

fn option_name(key: &str) -> String {
    format!("--{}", key.replace('_', "-"))
}
