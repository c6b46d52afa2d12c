//! Makes a table of throws, one on each row, of the head of a file, whichever way it runs.

use std::collections::HashSet;

use super::game::Game;
use super::names::number_in;
use crate::input::names::plain;
use crate::input::table::{self, MAX_TITLE_ROWS, Row, Table, share, spaced_names};
use crate::input::{Cell, Split, Text};
use crate::{Diagnostic, Offer};

/// The table of the first delimiter that parts most rows, or else of whole lines.
pub(super) fn table<'a>(head: &'a str, text: &Text, game: &Game) -> Table<'a> {
    let (mut splits, is_known) = (text.settings.splits(), text.settings.delimiter.is_some());
    if !is_known {
        // A program prints `6: 14`.
        let colon = head.contains(": ").then_some(Split { delimiter: b':', ..Split::SPACES });
        splits = table::likeliest(head, splits).into_iter().chain(colon).chain([Split::SPACES]).collect();
    }
    let is_log = |&split: &Split| {
        table::rows(head, 0, 1, split).next().is_some_and(|top| game.as_logged(&top).is_some())
    };
    if let Some(split) = splits.iter().copied().find(is_log) {
        return Table::new(head, text.next_line, split);
    }
    let fits = |table: &Table| {
        let has_value =
            |row: &&Row| row.text.contains(char::is_numeric) || row.filled().any(|it| game.is_value(it));
        let rows = Vec::from_iter(table.rows.iter().filter(has_value));
        // The later rows of a form may have only their numbers.
        let is_parted = |rows: &[&Row]| {
            share(6, rows, |row| {
                row.cells.len() > 1 && row.filled().any(|it| game.is_value(it) || table.split.has_quotes)
            })
        };
        is_known
            || ((is_parted(&rows) || is_parted(&rows[..rows.len().min(16)])) && !is_one_column(table, game))
    };
    let mut tables = splits.into_iter().map(|split| Table::new(head, text.next_line, split));
    tables.find(fits).unwrap_or_else(|| Table::new(head, text.next_line, Split::WHOLE_LINES))
}

/// Whether what parts the rows is the comma of `1,95` or the space of `5 cents`.
fn is_one_column(table: &Table, game: &Game) -> bool {
    let is_spaced = table.split == Split::SPACES;
    let has_decimals =
        |row: &Row| game.payouts.scale > 1 || row.cells.get(1).is_none_or(|cell| cell.starts_with('0'));
    let is_payout = |row: &Row| game.payouts.can_be(&Cell::new(row.text)) && (is_spaced || has_decimals(row));
    let is_named_apart = || !is_spaced && headed(table.clone(), game, &[]).header.cells.len() > 1;
    let rows = Vec::from_iter(table.rows.iter().filter(|row| game.label(&row.cells).is_none()));
    b", ".contains(&table.split.delimiter) && share(7, &rows, |row| is_payout(row)) && !is_named_apart()
}

/// With its header apart, and without its totals. `asked` are the columns that the user named.
pub(super) fn headed<'a>(mut table: Table<'a>, game: &Game, asked: &[&str]) -> Table<'a> {
    if table.rows.first().is_some_and(|top| game.as_logged(top).is_some()) {
        table.header = table.rows.remove(0);
    } else {
        let is_name =
            |cell: &Cell| Game::is_name(cell) || asked.iter().any(|name| plain(name) == plain(cell));
        table = table.headed(&|cell| game.is_value(cell), &is_name);
    }
    table
}

/// The table turned, if it runs across: it is wider than it is long, and has no names above its values. Or its
/// top row lists the payouts, and those below it do not hold any.
pub(super) fn across<'a>(table: &Table<'a>, game: &Game) -> Option<Table<'a>> {
    let width = table.rows.iter().map(|row| row.filled().count()).max()?;
    let rows = Vec::from_iter(table.rows.iter().filter(|row| row.filled().count() * 2 > width));
    let (top, below) = rows.split_first()?;
    let values = |row: &Row<'a>| Vec::from_iter(row.filled().filter(|cell| game.is_value(cell)).cloned());
    let (listed, rest) = (values(top), Vec::from_iter(below.iter().flat_map(|row| values(row))));
    let is_labelled = rows.iter().all(|row| row.filled().next().is_some_and(|cell| !game.is_value(cell)));
    let lists = listed.iter().all(|cell| game.payouts.can_be(cell))
        && listed.iter().map(|cell| plain(cell)).collect::<HashSet<_>>().len() == listed.len()
        && listed.len() * 2 > game.payouts.possible.map_or(usize::MAX, <[_]>::len).max(2)
        && !share(6, &rest, |cell| game.payouts.can_be(cell))
        && rest.iter().all(|cell| game.payouts.named(cell).is_none())
        && !rest.is_empty();
    let is_wide =
        listed.len() + 2 >= width && listed.len() > rows.len().max(3) && (is_labelled || rows.len() < 3);
    (is_wide || (lists && listed.len() + 2 >= width && (is_labelled || rows.len() == 2)))
        .then(|| table.turned(&rows))
}

/// A table for each row of a form that has a row for each name, and a column for each throw or each face.
pub(super) fn by_rows<'a>(table: &Table<'a>, by: &str, game: &Game) -> Option<Vec<(String, Table<'a>)>> {
    let width = table.rows.iter().map(|row| row.filled().count()).max()?;
    let start = table.rows.iter().position(|row| row.filled().count() * 2 > width)?;
    let (top, rows) = table.rows[start..].split_first()?;
    let by = top.column(by)?;
    let number = |cell: &Cell<'a>| match game.is_value(cell) {
        true => Some(cell.clone()),
        false => number_in(cell).map(|it| Cell::new(it.to_string())),
    };
    let columns =
        (0..top.cells.len()).filter(|&at| at != by).filter_map(|at| Some((at, number(top.cell(at))?)));
    let columns: Vec<_> = columns.collect();
    let names: HashSet<String> = rows.iter().map(|row| plain(row.cell(by))).collect();
    let is_wide = columns.len() > 2
        || (columns.len() == 2 && columns.iter().all(|(at, _)| game.is_value(top.cell(*at))));
    // Or all of a person's throws are in one cell.
    let items = |cell: &str| {
        let items =
            cell.split([' ', ',', ';', '\n']).filter(|it| !it.is_empty()).map(|it| Cell::new(it.to_owned()));
        Some(Vec::from_iter(items)).filter(|items| items.len() > 3 && share(9, items, |it| game.is_value(it)))
    };
    let pasted =
        (0..top.cells.len()).find(|&at| at != by && share(6, rows, |row| items(row.cell(at)).is_some()));
    let of_row = |row: &Row<'a>| {
        let pair = |(at, number): &(usize, Cell<'a>)| vec![number.clone(), row.cell(*at).clone()];
        let cells: Vec<_> = match pasted.map(|at| row.cell(at)) {
            Some(cell) => {
                items(cell).unwrap_or_else(|| vec![cell.clone()]).into_iter().map(|it| vec![it]).collect()
            }
            None => columns.iter().take_while(|(at, _)| *at < row.cells.len()).map(pair).collect(),
        };
        let rows = cells.into_iter().map(|cells| Row::of(row.line, cells));
        (row.cell(by).to_string(), Table::of(table.split, rows))
    };
    let is_form =
        (is_wide || pasted.is_some()) && names.len() * 2 > rows.len() && !game.is_value(top.cell(by));
    // Above another person, `Luis Suma` is one too.
    let people =
        rows.iter().rposition(|row| !game.is_footer(&row.cells)).map_or(&[][..], |last| &rows[..=last]);
    is_form.then(|| {
        people.iter().filter(|row| !row.cell(by).split(' ').all(table::is_total)).map(of_row).collect()
    })
}

/// Refuses a table with a cell for each pair of faces. With two dice it is a tally, though it may be a grid of throws
/// if the game can pay every cell. With one die it may also be a grid with a slip, or the counts of several people.
pub(super) fn two_way(table: &Table, game: &Game) -> Option<Diagnostic> {
    let ([(1 | 2, first @ second)] | [(1, first), (1, second)]) = game.dice[..] else { return None };
    let faces = |cells: &mut dyn Iterator<Item = &Cell>| {
        (1..).zip(cells).take_while(|&(n, it)| number_in(it) == Some(n) || game.is_face_name(it)).count()
    };
    let rows = &table.rows[..];
    let within_margins =
        (0..rows.len().min(MAX_TITLE_ROWS) * 3).map(|at| (at / 3, at % 3)).map(|(top, left)| {
            let height = faces(&mut rows[top + 1..].iter().map(|row| row.cell(left)));
            let width = faces(&mut rows[top].cells.iter().skip(left + 1));
            (&rows[top], &rows[top + 1..][..height], left + 1..left + 1 + width)
        });
    let bare = rows.first().filter(|_| rows.len() > 3).map(|top| (top, rows, 0..table.width()));
    within_margins.chain(bare).find_map(|(top, body, columns)| {
        [(first, second), (second, first)].contains(&(body.len(), columns.len())).then_some(())?;
        let cells = || body.iter().flat_map(|row| columns.clone().map(|at| row.cell(at)));
        cells().all(|cell| cell.is_blank() || cell.whole().is_some()).then_some(())?;
        let grid = Offer::Set("column", format!("{}-{}", columns.start + 1, columns.end));
        let unpaid = cells().filter(|cell| !cell.is_blank() && !game.payouts.can_be(cell)).count();
        let error = match (&game.dice[..], 100 * unpaid / (first * second).max(1)) {
            ([(1, _)], ..5 | 60..) => return None,
            _ if cells().all(|cell| game.payouts.can_be(cell)) => {
                Diagnostic::new("error-tally-or-grid").offering([grid])
            }
            _ => Diagnostic::new("error-two-way-tally"),
        };
        Some(error.with("row", top.shown()).on_line(top.line))
    })
}

/// Puts each name above its column, where the header has more cells than the rows, or fewer.
pub(super) fn line_up(table: &mut Table, head: &str) {
    let Some(full) = table.rows.iter().max_by_key(|row| row.cells.len()) else { return };
    let (names, width) = (table.header.cells.len(), full.cells.len());
    if table.split == Split::SPACES && names != width && names > 0 {
        // Names that cannot be placed must not be given to the wrong columns.
        let placed = spaced_names(&head[table.header.span.clone()], &head[full.span.clone()]);
        table.header.cells = placed.unwrap_or_else(|| vec![Cell::default(); width]);
    } else if names + 1 == width && names > 0 && table.rows.iter().all(|row| row.text.starts_with('"')) {
        // R gives its column of row names no name.
        table.header.cells.insert(0, Cell::default());
    }
}
