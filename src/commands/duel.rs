//! `duel`: two words, and the higher score wins.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use super::job::Job;
use crate::Diagnostic;
use crate::message::Message;
use crate::report::tables::DUEL;
use crate::report::{Finding, Kind, Line, Report, Table};
use crate::words::{Spelling, TileSet};

pub(super) fn duel(job: &Job) -> Result<Report, Diagnostic> {
    let words = job.request.texts("words")?;
    let words: [String; 2] = words.try_into().map_err(|_| Diagnostic::new("error-two-words").usage())?;
    let is_file = |word: &&String| {
        word.contains(['.', '/', '\\']) && matches!(job.host.find(word.as_ref()), Ok(Some(_)))
    };
    if let Some(file) = words.iter().find(is_file) {
        return Err(Diagnostic::new("error-file-as-word")
            .with("word", &*crate::message::printable(file))
            .usage());
    }
    let tiles = job.tiles()?;
    let spellings = words.each_ref().map(|word| tiles.spell(word));
    let best = spellings[0].score().max(spellings[1].score());
    let (mut table, mut lines, mut warnings) = (Table::new(&DUEL), Vec::new(), Vec::new());
    for (word, spelling) in words.iter().zip(&spellings) {
        table.push([word.as_str().into(), spelling.score().into(), (spelling.score() == best).into()]);
        lines.extend(job.request.has("explain").then(|| Line::Plain(explanation(word, spelling))));
        warnings.extend(warning(word, spelling, &tiles));
    }
    job.warn(&warnings);
    lines.push(Line::Plain(match spellings[0].score().cmp(&spellings[1].score()) {
        Ordering::Greater => Message::new("duel-wins").with("player", "1"),
        Ordering::Less => Message::new("duel-wins").with("player", "2"),
        Ordering::Equal => "duel-tie".into(),
    }));
    Ok(Report::of_lines(Kind::Duel, job.request, lines, vec![table])
        .concluded(warnings.iter().map(Finding::from)))
}

/// Why the word's score may not be what its player meant.
fn warning(word: &str, spelling: &Spelling, tiles: &TileSet) -> Option<Diagnostic> {
    let missing: BTreeSet<String> =
        spelling.tiles().filter(|(_, points)| points.is_none()).map(|(letter, _)| letter).collect();
    let warning = match Vec::from_iter(missing).join(" ") {
        letters if !letters.is_empty() => Diagnostic::new("warning-missing-tiles").with("letters", letters),
        _ if spelling.is_beyond_bag() => Diagnostic::new("warning-beyond-bag"),
        _ => return None,
    };
    Some(warning.with("tiles", tiles.name()).with("word", &*crate::message::printable(word)))
}

/// Such as `perro: P 3 + E 1 + RR 8 + O 1 = 13`.
fn explanation(word: &str, spelling: &Spelling) -> Message {
    let terms = spelling.tiles().map(|(tile, points)| match points {
        Some(points) => format!("{tile} {points}").into(),
        None => Message::new("duel-no-tile").with("tile", tile).into(),
    });
    let terms: Vec<_> = terms.collect();
    let line = Message::new(if terms.is_empty() { "duel-nothing" } else { "duel-sum" }).with("word", word);
    line.with("terms", crate::message::Argument::Joined(terms, " + "))
        .with("score", spelling.score().to_string())
}
