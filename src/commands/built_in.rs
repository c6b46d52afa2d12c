//! `list` and `show`: the games and tile sets that come with the library.

use super::job::Job;
use crate::message::{Locale, Message};
use crate::model::GameFile;
use crate::report::tables::{BUILT_IN_GAMES, BUILT_IN_TILES};
use crate::report::{Kind, Line, Report, Schema, Table};
use crate::words::TileSet;
use crate::{Command, Diagnostic, Request, analysis};

pub(super) fn list() -> Result<Report, Diagnostic> {
    let game = |name| {
        Ok((name, analysis::about(&GameFile::built_in(name)?.model()?).unwrap_or(Message::literal(""))))
    };
    let games = GameFile::all_built_in_names().map(game).collect::<Result<Vec<_>, Diagnostic>>()?;
    let sets = TileSet::built_in()
        .map(|(code, name)| (code, Message::translating(format!("game-tiles-{code}"), name)));
    let sets: Vec<_> = sets.collect();

    let entries = |all: &[(&'static str, Message)]| {
        Vec::from_iter(all.iter().map(|(name, about)| Line::Entry(name, about.clone())))
    };
    let between =
        ["list-notation".into(), Message::literal(""), "list-tiles".into()].map(Line::Plain).to_vec();
    let lines = [vec![Line::Plain("list-games".into())], entries(&games), between, entries(&sets)].concat();
    let tables = vec![table(&BUILT_IN_GAMES, games), table(&BUILT_IN_TILES, sets)];
    Ok(Report::of_lines(Kind::List, &Request::new(Command::List), lines, tables))
}

fn table(schema: &Schema, entries: Vec<(&str, Message)>) -> Table {
    let mut table = Table::new(schema);
    for (name, about) in entries {
        let english = Locale::default().say(&about);
        table.translate(&english, about);
        table.push([name.into(), english.into()]);
    }
    table
}

pub(super) fn show(job: &Job) -> Result<Report, Diagnostic> {
    let name = job.request.text("name")?.unwrap_or_default();
    let lines = match TileSet::built_in_source(&name) {
        Some(tiles) => Line::verbatim(tiles),
        None => Line::verbatim(GameFile::built_in(&name).map_err(with_tile_sets)?.text()),
    };
    Ok(Report::of_lines(Kind::Show, job.request, lines, Vec::new()))
}

fn with_tile_sets(error: Diagnostic) -> Diagnostic {
    let advice =
        Message::new("advice-tile-sets").with("advice", error.advice().unwrap_or(Message::literal("")));
    error.advise(advice)
}
