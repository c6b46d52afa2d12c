//! The parts shared by every report on word lists.

use crate::Span;
use crate::analysis::inputs::Inputs;
use crate::report::{Argument, Finding, Kind, Locale, Message};
use crate::words::{Filter, Reading, TileSet};

/// The inputs that choose the words.
pub(super) fn list_inputs(kind: Kind, readings: &[Reading], tiles: &TileSet, filter: &Filter) -> Inputs {
    let mut inputs = Inputs::new(kind);
    for reading in readings {
        inputs.note("file", &reading.name);
        inputs.note("read_as", Locale::default().say(&reading.layout));
        inputs.field("files", &reading.name);
    }
    inputs.option("tiles", Some(tiles.name()));
    for (tile, points) in &tiles.changes {
        inputs.note(&format!("points_{tile}"), points);
        inputs.field("set", &format!("{tile}={points}"));
    }
    // The command line gives every list the same settings.
    readings.iter().take(1).for_each(|reading| inputs.reading(&reading.settings));
    inputs.option("min_length", filter.min_length);
    inputs.option("max_length", filter.max_length);
    inputs.flag("playable", filter.playable);
    inputs.flag("unique", filter.unique);
    inputs.flag("lowercase_only", filter.lowercase_only);
    inputs
}

/// What was changed in the tiles, and what the lists hold that is not a word.
pub(super) fn list_findings(readings: &[Reading], tiles: &TileSet) -> impl Iterator<Item = Finding> {
    let change = |(tile, points): &(String, u16)| Argument::from(format!("{tile} = {points}"));
    let changes = Message::new("tiles-changed")
        .with("changes", Argument::List(tiles.changes.iter().map(change).collect()));
    let stems = readings.iter().any(|reading| reading.has_stems).then(|| Finding::caution("list-stems"));
    (!tiles.changes.is_empty()).then(|| Finding::note(changes)).into_iter().chain(stems)
}

/// What to call the lists in a title.
pub(super) fn subject(readings: &[Reading]) -> Message {
    match readings {
        [only] => Span::in_file(&only.name, None).message(),
        several => Message::count("lists", several.len() as u64),
    }
}
