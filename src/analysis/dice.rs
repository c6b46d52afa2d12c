//! The parts shared by every report on a dice game.

use num_rational::BigRational;

use crate::game::Game;
use crate::report::{Cell, Kind, Report, grouped};
use crate::stats::to_float;

/// A report that says how to reproduce it. `options` are the command's own, without their dashes;
/// `notes` go to the `run` table only.
pub(super) fn new_report(
    kind: Kind,
    game: &Game,
    subject: &str,
    options: &[(&str, String)],
    notes: &[(&str, String)],
) -> Report {
    let mut inputs = vec![("game".to_owned(), game.name().to_owned())];
    inputs.extend(
        (game.file.origin != game.name()).then(|| ("game_file".to_owned(), game.file.origin.clone())),
    );
    inputs.extend(game.params.iter().map(|(name, value)| (format!("param_{name}"), value.to_string())));
    inputs.extend(game.stake().map(|stake| ("stake".to_owned(), stake.to_string())));
    inputs.extend(options.iter().chain(notes).map(|(key, value)| ((*key).to_owned(), value.clone())));
    let inputs = inputs.iter().map(|(key, value)| (key.as_str(), value.clone())).collect();

    let settings = game.file.settings.iter().map(|(name, value)| ("set", format!("{name}={value}")));
    let stake = game.file.stake.map(|stake| ("stake", stake.to_string()));
    let flags = [("game", game.file.origin.clone())]
        .into_iter()
        .chain(settings)
        .chain(stake)
        .chain(options.iter().cloned());
    let mut report = Report::new(kind, format!("{}: {subject}", game.name()), inputs);
    report.arguments = vec![kind.name().to_owned()];
    report.arguments.extend(flags.flat_map(|(flag, value)| [format!("--{flag}"), value]));
    report
}

/// "1 throw", "1,000 throws"
pub(super) fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(&count.to_string()), if count == 1 { "" } else { "s" })
}

/// "Payout (cents)"
pub(super) fn with_unit(label: &str, game: &Game) -> String {
    game.unit().map_or_else(|| label.to_owned(), |unit| format!("{label} ({unit})"))
}

/// Whole if it is whole, since a float would round a large total.
pub(super) fn exact_cell(value: &BigRational) -> Cell {
    if value.is_integer() { Cell::big(value.numer()) } else { to_float(value).into() }
}
