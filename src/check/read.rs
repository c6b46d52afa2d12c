//! Reads a file as one record or, for a class, as a record for each sheet or each name.

use std::collections::{HashMap, HashSet};

use super::game::Game;
use super::layout::Layout;
use super::names::{COUNT, DIE, PAYOUT};
use super::record::{Record, Replay};
use super::shape;
use crate::input::names::{has, plain};
use crate::input::table::{Row, Table, share};
use crate::input::{Input, Settings, Text};
use crate::message::Message;
use crate::{Diagnostic, Progress};

/// In one file, each with a record of its own.
const MAX_NAMES: usize = 10_000;

/// The throws of one person, or why they cannot be read. The name is empty if the file is all theirs.
pub(super) type Part = (String, Result<Record, Diagnostic>);

/// The parts of a file, and the names of its sheets that hold no throws.
pub(super) fn parts(
    input: Input,
    game: &Game,
    progress: &Progress,
) -> Result<(Vec<Part>, Vec<String>), Diagnostic> {
    let mut opened = input.open(progress)?;
    let (names, mut sheets, mut notes) = (opened.sheets()?, Vec::new(), Vec::new());
    let mut read = |name: &str, may_be_notes: bool| {
        let mut text = Text::of(opened.sheet(name)?, Some("es"))?;
        let head = text.head()?;
        let table = shape::table(&head, &text, game);
        if may_be_notes && !has_throws(&table, game) {
            notes.extend((!table.rows.is_empty()).then(|| name.to_owned()));
            return Ok(Vec::new());
        }
        of_table(table, &head, &mut text, game)
    };
    for name in &names {
        let parts = read(name, names.len() > 1).unwrap_or_else(|error| vec![(String::new(), Err(error))]);
        sheets.extend((!parts.is_empty()).then_some((name, parts)));
        if progress.is_cancelled() {
            return Err(Diagnostic::cancelled());
        }
    }
    let (has_several, mut parts) = (sheets.len() > 1, Vec::new());
    for (sheet, of_sheet) in sheets {
        for (name, mut record) in of_sheet {
            if let Ok(Record { read_as, .. }) = &mut record
                && !(sheet.is_empty() || has_several)
            {
                *read_as =
                    Message::new("check-in-sheet").with("sheet", &**sheet).with("layout", read_as.clone());
            }
            parts.push((joined(if has_several { sheet } else { "" }, &name), record));
        }
    }
    if parts.is_empty() { Err(game.nothing()) } else { Ok((parts, notes)) }
}

pub(super) fn joined(whole: &str, part: &str) -> String {
    if whole.is_empty() || part.is_empty() { [whole, part].concat() } else { format!("{whole}: {part}") }
}

/// Whether a sheet is headed as throws are, or is mostly payouts or faces. One of notes is neither.
fn has_throws(table: &Table, game: &Game) -> bool {
    let headed = shape::headed(table.clone(), game, &[]);
    let names = |cell: &str| cell.split(' ').count() < 4 && has(cell, &[PAYOUT, COUNT, DIE]);
    let thrown = |row: &Row| row.filled().any(|it| game.payouts.can_be(it) || game.is_face_name(it));
    // Figures such as the mean each have a label of their own.
    let labels: HashSet<&str> =
        headed.rows.iter().filter_map(|row| Some(&**row.cell(game.label(&row.cells)?))).collect();
    let is_labelled = labels.len() * 2 > headed.rows.len();
    (headed.header.filled().any(|cell| names(cell))
        && headed.rows.iter().take(1).all(|row| row.filled().any(|cell| game.is_value(cell))))
        || shape::across(table, game).is_some()
        || (headed.rows.len() > if is_labelled { 30 } else { 2 } && share(3, &headed.rows, thrown))
}

fn of_table(table: Table, head: &str, text: &mut Text, game: &Game) -> Result<Vec<Part>, Diagnostic> {
    let (settings, split) = (text.settings.clone(), table.split);
    let asked = [&settings.column, &settings.weight, &settings.by];
    let asked: Vec<&str> = asked.into_iter().filter_map(Option::as_deref).collect();
    if asked.is_empty()
        && let Some(error) = shape::two_way(&table, game)
    {
        return Err(error);
    }
    let is_log = table.rows.first().is_some_and(|top| game.as_logged(top).is_some());
    let forms = settings.by.as_ref().filter(|_| !is_log).and_then(|by| shape::by_rows(&table, by, game));
    let turned = shape::across(&table, game).filter(|_| !is_log && forms.is_none());
    if forms.is_none() && turned.is_none() {
        let mut table = shape::headed(table, game, &asked);
        shape::line_up(&mut table, head);
        let layout = layout(&table, &settings, game)?;
        let above = table.titles.last().filter(|_| table.header.cells.is_empty()).unwrap_or(&table.header);
        text.skip(&head[..above.span.end])?;
        let mut people = People::new(&layout, &table, game);
        text.each_row(split, &mut |row| people.add(row))?;
        return Ok(people.finish());
    }

    // These are read from the head, which must be all of the file.
    let last = table.rows.last().map_or(0, |row| row.line);
    text.each_row(split, &mut |row| match row.line > last && row.filled().any(|cell| game.is_value(cell)) {
        true => Err(Diagnostic::new("error-too-long-across")),
        false => Ok(()),
    })?;
    let read = |table: &Table, settings: &Settings| {
        let layout = layout(table, settings, game)?;
        let mut people = People::new(&layout, table, game);
        table.rows.iter().try_for_each(|row| people.add(row).map_err(|error| error.on_line(row.line)))?;
        let across =
            |it: Record| Record { read_as: Message::new("check-across").with("layout", it.read_as), ..it };
        Ok(Vec::from_iter(people.finish().into_iter().map(|(name, record)| (name, record.map(across)))))
    };
    match turned {
        Some(table) => read(&shape::headed(table, game, &asked), &settings),
        None => {
            let alone = Settings { by: None, ..settings.clone() };
            let record = |table| read(&table, &alone).and_then(|mut parts: Vec<Part>| parts.swap_remove(0).1);
            Ok(forms.into_iter().flatten().map(|(name, table)| (name, record(table))).collect())
        }
    }
}

fn layout(table: &Table, settings: &Settings, game: &Game) -> Result<Layout, Diagnostic> {
    match Layout::of(table, settings, game)? {
        Layout { dice: None, .. } if game.payouts.possible.is_none() => {
            Err(Diagnostic::new("error-nothing-to-test-against"))
        }
        layout => Ok(layout),
    }
}

/// Deals the rows to those who threw them. One person's mistake spoils only their own record.
struct People<'a> {
    layout: &'a Layout,
    game: &'a Game<'a>,
    replays: Vec<(String, Result<Replay<'a>, Diagnostic>)>,
    places: HashMap<String, usize>,
    last: usize,
}

impl<'a> People<'a> {
    /// The first record takes the rows that have no name.
    fn new(layout: &'a Layout, table: &Table, game: &'a Game) -> Self {
        let mut replay = Replay::new(layout, game);
        replay.aside.skipped =
            table.titles.iter().filter(|row| row.filled().any(|cell| game.is_value(cell))).count() as u64;
        Self { layout, game, replays: vec![(String::new(), Ok(replay))], places: HashMap::new(), last: 0 }
    }

    fn add(&mut self, row: &Row) -> Result<(), Diagnostic> {
        match self.layout.by.map(|by| row.cell(by)) {
            Some(name) if name.is_blank() => self.last *= usize::from(self.layout.names_once),
            Some(name) if **name == self.replays[self.last].0 => {}
            Some(_)
                if row.is_comment()
                    || row.cells == self.layout.header
                    || self.layout.is_footer(row, self.game) => {}
            Some(name) => {
                self.last = *self.places.entry(plain(name)).or_insert(self.replays.len());
                if self.last > MAX_NAMES {
                    return Err(Diagnostic::new("error-too-many-groups").with("most", MAX_NAMES));
                } else if self.last == self.replays.len() {
                    self.replays.push((name.to_string(), Ok(Replay::new(self.layout, self.game))));
                }
            }
            None => {}
        }
        let replay = &mut self.replays[self.last].1;
        match replay.as_mut().map_or(Ok(()), |replay| replay.row(row)) {
            Err(error) if self.layout.by.is_some() => *replay = Err(error),
            outcome => outcome?,
        }
        Ok(())
    }

    fn finish(self) -> Vec<Part> {
        let mut parts: Vec<Part> =
            self.replays.into_iter().map(|(name, it)| (name, it.and_then(Replay::finish))).collect();
        if parts.len() > 1 && parts[0].1.as_ref().is_err_and(|error| error.code() == "no-throws-in-file") {
            parts.drain(..1);
        }
        parts
    }
}
