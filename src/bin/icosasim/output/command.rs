//! The command line that reproduces a report.

use icosasim::report::{Input, Report};

/// Quoted for a POSIX shell.
pub(super) fn command(report: &Report) -> String {
    let option = |key: &str| format!("--{}", key.replace('_', "-"));
    let mut words = vec!["icosasim".to_owned(), report.kind().name().to_owned()];
    // A subject that looks like an option can only follow `--`, and the others keep their order with it.
    let is_dashed = |text: &str| text.starts_with('-') && text != "-";
    let go_last =
        report.inputs().iter().any(|input| matches!(input, Input::Subject(name) if is_dashed(name)));
    let mut last = Vec::from_iter(go_last.then(|| "--".to_owned()));
    for input in report.inputs() {
        match input {
            Input::Subject(subject) if go_last => last.push(subject.clone()),
            Input::Subject(subject) => words.push(subject.clone()),
            Input::Switch(key) => words.push(option(key)),
            Input::Value(key, value) if is_dashed(value) => words.push(format!("{}={value}", option(key))),
            Input::Value(key, value) => words.extend([option(key), value.clone()]),
        }
        // A shard must be kept somewhere.
        if let Input::Value("shard", _) = input {
            words.extend(["--checkpoint", "shard.json"].map(str::to_owned));
        }
    }
    // Only a NUL cannot be quoted, and no argument can have held one.
    shlex::try_join(words.iter().chain(&last).map(String::as_str)).unwrap_or_default()
}
