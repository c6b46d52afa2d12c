//! Decides which columns of a table hold what, from its first rows. docs/check.md has the rules.

use std::collections::BTreeSet;
use std::ops::Range;

use super::column::Column;
use super::dice::DiceColumns;
use super::game::Game;
use super::names::{COUNT, DERIVED, DIE, FREQUENCY, INDEX, PAYOUT, ROUND, VALUE};
use super::number::Paid;
use crate::input::names::{has, plain};
use crate::input::table::{Row, Table, is_total, share};
use crate::input::{Cell, CellKind, Settings, column_number, excerpt};
use crate::message::Message;
use crate::model::{Dice, Evaluator};
use crate::{Diagnostic, Offer};

#[derive(Default)]
pub(super) struct Layout {
    /// Empty if the file has none.
    pub(super) header: Vec<Cell<'static>>,
    /// The table's own, without any that stands beside it.
    pub(super) columns: Range<usize>,
    pub(super) payout: Option<usize>,
    /// If the user named several columns of payouts, all of them. Each of their cells is a throw.
    pub(super) grid: Vec<usize>,
    /// How many throws each row stands for.
    pub(super) count: Option<usize>,
    pub(super) round: Option<usize>,
    pub(super) dice: Option<DiceColumns>,
    /// Whose throw it is, and whether that is written only above each person's throws.
    pub(super) by: Option<usize>,
    pub(super) names_once: bool,
    /// Every column of values, read or not.
    pub(super) values: Vec<usize>,
}

/// An error, and the field and the columns that might mend it.
struct Doubt(Diagnostic, &'static str, Vec<usize>);

fn doubt(key: &str, field: &'static str, columns: &[&Column]) -> Doubt {
    Doubt(Diagnostic::new(key), field, columns.iter().map(|column| column.at).collect())
}

impl Layout {
    /// An error offers only the settings that were seen to give a layout.
    pub(super) fn of(table: &Table, settings: &Settings, game: &Game) -> Result<Self, Diagnostic> {
        Self::attempt(table, settings, game).map_err(|Doubt(error, field, columns)| {
            let offer = |at: usize| {
                let (name, mut changed) = (table.header.cell(at), settings.clone());
                let is_its_own = !name.is_empty() && table.header.column(name) == Some(at);
                let choice = if is_its_own { name.to_string() } else { (at + 1).to_string() };
                *if field == "column" { &mut changed.column } else { &mut changed.weight } =
                    Some(choice.clone());
                (field == "by" || Self::attempt(table, &changed, game).is_ok())
                    .then_some(Offer::Set(field, choice))
            };
            let is_unclear = error.code().starts_with("unclear") && settings.column.is_none();
            let grid = if is_unclear { likely_grid(table, game) } else { Vec::new() };
            // Nobody means one column of a wide grid that has no names.
            let singles = if grid.len() > 3 && table.header.cells.is_empty() { 0 } else { 12 };
            let whole = (grid.len() > 1).then(|| Offer::Set("column", spelt(&grid)));
            let top = table.rows.first().filter(|_| table.header.cells.is_empty()).unwrap_or(&table.header);
            let offers = whole.into_iter().chain(columns.into_iter().take(singles).filter_map(offer));
            let error = error.offering(offers.take(6));
            if field.is_empty() { error } else { error.with("row", top.shown()).on_line(top.line.max(1)) }
        })
    }

    fn attempt(table: &Table, settings: &Settings, game: &Game) -> Result<Self, Doubt> {
        let find = |field: &'static str, wanted: &Option<String>| {
            let Some(wanted) = wanted else { return Ok(None) };
            table.header.column(wanted).filter(|&at| at < table.width()).map(Some).ok_or_else(|| {
                let fits =
                    |&at: &usize| field == "by" || share(5, &table.column(at), |cell| game.is_value(cell));
                let error = Diagnostic::new("error-no-payout-column").with("column", excerpt(wanted));
                Doubt(error, field, (0..table.width()).filter(fits).collect())
            })
        };
        let grid = settings.column.as_ref().and_then(|wanted| grid(table, wanted)).unwrap_or_default();
        let payout = grid.first().map_or_else(|| find("column", &settings.column), |&at| Ok(Some(at)))?;
        let (count, by) = (find("weight", &settings.weight)?, find("by", &settings.by)?);
        let header = table.header.cells.iter().map(Cell::detached).collect();
        let logged = game.as_logged(&table.header);
        let columns = if logged.is_some() { 0..table.width() } else { own_columns(table, payout) };
        let names_once = by.is_some_and(|by| table.column(by).len() * 2 < table.rows.len());
        let mut layout = Self { header, columns, payout, count, by, names_once, ..Self::default() };
        if let [first, .., last] = grid[..] {
            let columns = own_columns(table, Some(first)).start.min(first)..last + 1;
            return Ok(Self { columns, values: grid.clone(), grid, ..layout });
        }
        let sample = Sample::new(table, &layout, game);
        layout.values = sample.columns.iter().filter(|it| it.has_values).map(|it| it.at).collect();
        // A log's states and `[let]` values may have any names, and are none of what is looked for.
        let of_log = |name: &str| logged.iter().flatten().position(|logged| logged == name);
        let Some(names) = logged.as_ref().filter(|_| payout.is_none() || payout == of_log("payout")) else {
            return sample.completed(layout);
        };
        let round = of_log("round").filter(|_| game.model.has_rounds());
        Ok(Self { payout: of_log("payout"), round, dice: DiceColumns::by_name(game.model, names), ..layout })
    }

    pub(super) fn own_cells<'r, 'a>(&self, row: &'r Row<'a>) -> &'r [Cell<'a>] {
        row.cells.get(self.columns.start..self.columns.end.min(row.cells.len())).unwrap_or_default()
    }

    /// Whether the row is one of totals. A throw of Luis Suma's is not.
    pub(super) fn is_footer(&self, row: &Row, game: &Game) -> bool {
        let is_person = |by: usize| is_total(row.cell(by)) && !row.cell(by).split(' ').all(is_total);
        game.is_footer(self.own_cells(row))
            && !(self.by.is_some_and(is_person)
                && self.payout.is_some_and(|at| game.payouts.can_be(row.cell(at))))
    }

    /// Such as "payouts in column 3 (`pago`), dice in columns 1 to 2".
    pub(super) fn describe(&self) -> Message {
        let one = |what: &str, at: Option<usize>| {
            let name = self.header.get(at?).filter(|name| !name.is_empty());
            let name = name.map(|name| format!(" (`{}`)", excerpt(name))).unwrap_or_default();
            Some(Message::new("check-column").with("what", what).with("column", format!("{}{name}", at? + 1)))
        };
        let dice = self.dice.as_ref().and_then(|dice| match dice.columns()[..] {
            [first, .., last] => {
                Some(Message::new("check-columns").with("first", first + 1).with("last", last + 1))
            }
            ref only => one("dice", only.first().copied()),
        });
        let payouts = match self.grid.len() {
            0 | 1 => one("payouts", self.payout),
            _ => Some(Message::new("check-grid").with("columns", spelt(&self.grid))),
        };
        let parts = [payouts, one("counts", self.count), one("rounds", self.round), dice];
        let next =
            |list: Message, item: Message| Message::new("list-next").with("list", list).with("item", item);
        parts.into_iter().flatten().reduce(next).unwrap_or(Message::literal(""))
    }
}

/// The columns that `wanted` lists, as `2-11` and `Ana,Luis` do, unless it is the name of one.
fn grid(table: &Table, wanted: &str) -> Option<Vec<usize>> {
    let span = |item: &str| {
        let range = || item.split_once('-').and_then(|(a, b)| column_number(a).zip(column_number(b)));
        let (first, last) = table.header.column(item.trim()).map(|at| (at, at)).or_else(range)?;
        (first <= last && last < table.width()).then_some(first..=last)
    };
    let spans = wanted.split(',').map(span).collect::<Option<Vec<_>>>()?;
    let columns = BTreeSet::from_iter(spans.into_iter().flatten());
    table.header.column(wanted).is_none().then(|| columns.into_iter().collect())
}

/// As [`grid`] reads them.
fn spelt(columns: &[usize]) -> String {
    let run = |run: &[usize]| match run {
        [first, .., last] => format!("{}-{}", first + 1, last + 1),
        _ => (run[0] + 1).to_string(),
    };
    Vec::from_iter(columns.chunk_by(|left, right| left + 1 == *right).map(run)).join(",")
}

/// The columns whose cells may all be throws.
fn likely_grid(table: &Table, game: &Game) -> Vec<usize> {
    let layout = Layout { columns: own_columns(table, None), ..Layout::default() };
    let mut columns = Sample::new(table, &layout, game).columns;
    if columns.iter().any(|it| it.is_list && it.steps && it.is_called(&[PAYOUT, VALUE, DIE])) {
        return Vec::new();
    }
    let is_index = |it: &Column| it.steps && (it.height > 4 || (it.at == 0 && it.may_number_rows));
    columns.retain(|it| it.may_be_thrown() && !it.is_called_counts() && !is_index(it));
    let has_sums = columns.iter().any(|it| !is_total(&it.name));
    columns.retain(|it| !(has_sums && is_total(&it.name)));
    // A column in the middle is not left out for its mistakes.
    let paid = |it: &Column| it.has_payouts;
    let ends = columns.iter().position(paid).zip(columns.iter().rposition(paid));
    ends.map(|(first, last)| columns[first..=last].iter().map(|it| it.at).collect()).unwrap_or_default()
}

/// The columns of the table that has the `asked` one, or of the long tables. An empty column parts tables.
fn own_columns(table: &Table, asked: Option<usize>) -> Range<usize> {
    let heights: Vec<(usize, usize)> = (0..table.width()).map(|at| (at, table.column(at).len())).collect();
    let is_used = |&(at, height): &(usize, usize)| height > 0 || !table.header.cell(at).is_empty();
    let most = heights.iter().map(|&(_, height)| height).max().unwrap_or(0);
    let is_own = |&(at, height): &(usize, usize)| asked.map_or(height * 2 >= most, |asked| asked == at);
    let blocks = heights.chunk_by(|left, right| is_used(left) && is_used(right));
    let own = Vec::from_iter(blocks.filter(|block| block.iter().any(is_own)).flatten());
    own.first().zip(own.last()).map_or(0..0, |(first, last)| first.0..last.0 + 1)
}

/// The rows that a layout is told by, without totals and figures, and the columns that may have a part in it.
struct Sample<'a> {
    game: &'a Game<'a>,
    rows: Vec<&'a Row<'a>>,
    columns: Vec<Column>,
}

fn among<'c>(columns: &[&'c Column], test: impl Fn(&Column) -> bool) -> Vec<&'c Column> {
    columns.iter().copied().filter(|column| test(column)).collect()
}

impl<'a> Sample<'a> {
    fn new(table: &'a Table<'a>, layout: &Layout, game: &'a Game) -> Self {
        let is_throw = |row: &&Row| {
            let cells = layout.own_cells(row);
            let is_numbering =
                game.is_numbering(cells, row.line == table.rows[0].line && table.header.cells.is_empty());
            !cells.iter().all(Cell::is_blank)
                && !game.is_footer(cells)
                && row.cells != layout.header
                && !is_numbering
        };
        let mut rows = Vec::from_iter(table.rows.iter().filter(is_throw));
        let is_figure =
            |row: &&&Row| game.label(&row.cells).is_some_and(|at| game.is_value(rows[0].cell(at)));
        rows.truncate(rows.len() - rows.iter().rev().take_while(is_figure).count());
        let mut is_first = true;
        let mut is_own = |row: &&Row| {
            let Some(by) = layout.by.filter(|_| row.line != rows[0].line) else { return true };
            is_first &= row.cell(by).is_blank();
            row.cell(by) == rows[0].cell(by) || (layout.names_once && is_first)
        };
        let own = Vec::from_iter(rows.iter().copied().filter(&mut is_own));
        let cells = |rows: &[&'a Row<'a>], at| {
            Vec::from_iter(rows.iter().map(|row| row.cell(at)).filter(|it| !it.is_blank()))
        };
        let column = |at| Column::new(at, table.header.cell(at), &cells(&rows, at), &cells(&own, at), game);
        let columns = layout.columns.clone().filter(|&at| Some(at) != layout.by).map(column).collect();
        Self { game, rows, columns }
    }

    /// For each row that has every die, what the rules pay, or `None` if the dice cannot fall so.
    fn dues(&self, columns: &DiceColumns) -> Vec<(&Row<'a>, Option<Option<i64>>)> {
        let (mut evaluator, faces) = (Evaluator::new(self.game.model), &self.game.faces);
        let (mut dice, places) = (vec![Dice::default(); faces.len()], columns.columns());
        let mut due = |row: &Row| {
            columns.read(row, faces, &mut dice, &mut evaluator).map(|()| evaluator.pay().ok().flatten())
        };
        let rows = self.rows.iter().map(|&row| (row, due(row)));
        rows.filter(|(row, due)| due.is_some() || places.iter().all(|&at| !row.cell(at).is_blank())).collect()
    }

    /// Whether the column is mostly what the dice pay.
    fn is_paid_by(&self, dice: &DiceColumns, column: &Column) -> bool {
        let mut dues = self.dues(dice);
        dues.retain(|(row, _)| !row.cell(column.at).is_blank());
        let paid = |row: &Row| self.game.payouts.read(row.cell(column.at));
        share(6, &dues, |(row, due)| {
            due.flatten().is_some_and(|due| paid(row) == Some(Paid::Units(due.into())))
        }) || (self.game.model.has_rounds() && column.has_payouts)
    }

    /// The dice that the header names, if they are the game's. Of several, none is the column that was `asked` for.
    fn named_dice(&self, asked: Option<usize>) -> Option<DiceColumns> {
        let mut names = vec![String::new(); self.columns.last()?.at + 1];
        self.columns.iter().for_each(|column| names[column.at].clone_from(&column.name));
        let dice = DiceColumns::by_name(self.game.model, &names)?;
        let (dues, places) = (self.dues(&dice), dice.columns());
        let can_fall =
            self.game.model.has_rounds() || dues.is_empty() || share(3, &dues, |(_, due)| due.is_some());
        (can_fall && (places.len() == 1 || asked.is_none_or(|at| !places.contains(&at)))).then_some(dice)
    }

    /// Finds the parts that the user did not name.
    fn completed(&self, mut layout: Layout) -> Result<Layout, Doubt> {
        let (all, asked) = (Vec::from_iter(&self.columns), layout.payout);
        if all.iter().any(|it| Some(it.at) == layout.count && it.has_shares()) {
            return Err(doubt("error-only-shares", "weight", &[]));
        }
        layout.dice = self.named_dice(asked);
        let of_dice = layout.dice.as_ref().map(DiceColumns::columns).unwrap_or_default();
        let is_round =
            |it: &&&Column| self.game.model.has_rounds() && it.has_values && it.is_called(&[ROUND]);
        layout.round = all.iter().find(is_round).map(|it| it.at);
        // A table of frequencies may stand right beside the throws.
        let is_beside = |it: &Column| {
            (it.is_list || it.is_called(&[COUNT, FREQUENCY]))
                && all.iter().any(|other| other.height > 2 * it.height && !other.is_list)
        };
        let has_counts =
            layout.count.is_some() || all.iter().any(|it| it.is_called_counts() && !is_beside(it));
        let is_taken = |it: &Column| [layout.round, layout.count].contains(&Some(it.at));
        let open = among(&all, |it| {
            Some(it.at) == asked || !(is_taken(it) || is_beside(it) || it.is_index(has_counts))
        });

        let list = if of_dice.len() > 1 { None } else { Self::list(&open, asked, has_counts)? };
        let counts = match list {
            Some(list) => {
                layout.payout = Some(list.at).filter(|at| !of_dice.contains(at));
                let others = among(&open, |it| {
                    it.at != list.at
                        && !of_dice.contains(&it.at)
                        && asked.is_none_or(|at| [it.at, list.at].contains(&at))
                });
                let tiers = [
                    Column::is_called_counts,
                    |it: &Column| it.may_count() && !it.is_called(&[VALUE]),
                    Column::may_count,
                ];
                let counts =
                    tiers.into_iter().map(|test| among(&others, test)).find(|found| !found.is_empty());
                let has_more =
                    list.height > 3 && others.iter().any(|it| it.height > 0 || !it.name.is_empty());
                if counts.is_none() && layout.count.is_none() {
                    let possible = among(&others, |it| it.has_values && !has(&it.name, &[DERIVED]));
                    if others.iter().any(|it| it.has_shares()) {
                        return Err(doubt("error-only-shares", "weight", &[]));
                    } else if has_more {
                        return Err(doubt("error-unclear-counts", "weight", &possible));
                    }
                }
                counts.unwrap_or_default()
            }
            None => {
                let rest = among(&open, |it| !of_dice.contains(&it.at));
                let (counts, rest): (Vec<_>, Vec<_>) =
                    rest.into_iter().partition(|it| it.is_called_counts() && Some(it.at) != asked);
                self.find_throws(&mut layout, &rest)?;
                counts
            }
        };
        // Of `fi` and `Fi`, the second runs up the first.
        let runs_up = |it: &&Column| {
            it.is_sorted && it.name != counts[0].name && plain(&it.name) == plain(&counts[0].name)
        };
        if layout.count.is_none() && !counts.iter().skip(1).all(runs_up) {
            return Err(doubt("error-unclear-counts", "weight", &counts));
        }
        Ok(Layout { count: layout.count.or(counts.first().map(|it| it.at)), ..layout })
    }

    /// The column that lists the payouts, if this is a table of frequencies. The user may have named its counts.
    fn list<'c>(
        open: &[&'c Column],
        asked: Option<usize>,
        has_counts: bool,
    ) -> Result<Option<&'c Column>, Doubt> {
        let is_named = |it: &Column| it.is_called(&[PAYOUT, VALUE, DIE]);
        let lists = among(open, |it| it.is_list && !it.is_called_counts() && !it.is_called_shares);
        let rank = |it: &&Column| (Some(it.at) != asked, !it.is_called(&[PAYOUT]), !is_named(it));
        let Some(list) = lists.into_iter().min_by_key(rank) else { return Ok(None) };
        // The others that could be throws, which the list would then be the numbers of.
        let rivals = among(open, |it| {
            let is_alike =
                it.has_only_payouts && !list.is_called(&[DIE]) && (is_named(it) || !is_named(list));
            let is_plausible =
                is_alike && it.may_be_thrown() && (asked.is_some() || (list.may_number_rows && !has_counts));
            it.at != list.at
                && !it.is_called_counts()
                && (is_plausible || (it.is_called(&[PAYOUT]) && !list.is_called(&[PAYOUT])))
        });
        match asked {
            Some(at) => Ok((!rivals.iter().any(|it| it.at == at)).then_some(list)),
            None if rivals.is_empty() => Ok(Some(list)),
            None if rivals.iter().any(|it| it.is_called(&[PAYOUT])) => Ok(None),
            None => Err(doubt("error-unclear-payouts", "column", &[&[list], &rivals[..]].concat())),
        }
    }

    /// Finds the payouts and the dice among the `rest`, in a table with a row for each throw.
    fn find_throws(&self, layout: &mut Layout, rest: &[&Column]) -> Result<(), Doubt> {
        let (asked, has_named_dice, has_results) =
            (layout.payout, layout.dice.is_some(), self.game.model.results.is_some());
        let free = among(rest, Column::may_be_thrown);
        // A name says where the payouts are, however many of the cells are empty or wrong.
        let is_typed = |it: &Column| self.rows.iter().any(|row| row.cell(it.at).kind != CellKind::Text);
        let is_named = |it: &Column| it.is_called(&[PAYOUT]) && (it.has_values || is_typed(it));
        let tiers = [
            among(rest, |it| asked.map_or_else(|| is_named(it), |at| at == it.at)),
            among(&free, |it| it.is_called(&[VALUE, DIE]) && (!has_named_dice || it.has_payouts)),
            among(rest, |it| it.height == 0 && !has_named_dice && it.is_called(&[PAYOUT, VALUE, DIE])),
        ];
        let mut named =
            tiers.into_iter().find(|found| !found.is_empty() || asked.is_some()).unwrap_or_default();

        // Columns that no name calls dice are the dice if they are as many, or one more for the payouts.
        let is_payout = |it: &Column| {
            named.iter().any(|other| other.at == it.at) && (asked.is_some() || !it.is_called(&[DIE]))
        };
        let others = Vec::from_iter(free.iter().filter(|it| !is_payout(it)).map(|it| it.at));
        let fits = |dice: &DiceColumns| {
            let count = dice.columns().len();
            count > 1
                && others.len() - count <= usize::from(named.is_empty())
                && share(6, &self.dues(dice), |(_, due)| due.is_some())
        };
        layout.dice =
            layout.dice.take().or_else(|| DiceColumns::in_order(self.game.model, &others).filter(fits));

        // Dice and payouts belong together if they mostly agree, or if names or places say that they do.
        if let Some(dice) = &layout.dice {
            named.retain(|it| !dice.columns().contains(&it.at));
            let spare =
                among(if named.is_empty() { &free } else { &named }, |it| !dice.columns().contains(&it.at));
            match among(&spare, |it| self.is_paid_by(dice, it)).first() {
                Some(&paid) => named = vec![paid],
                None if named.is_empty() && (has_named_dice || spare.is_empty()) => {}
                None if named.is_empty() && layout.header.is_empty() && spare[0].has_payouts => named = spare,
                None if has_named_dice && named.iter().all(|it| it.is_called(&[PAYOUT, VALUE])) => {}
                None => layout.dice = None,
            }
        }
        // Beside columns of payouts, a total that holds none is theirs.
        if asked.is_none() && layout.dice.is_none() && among(&free, |it| it.has_payouts).len() > 1 {
            named.retain(|it| it.has_payouts || it.is_called(&[PAYOUT]) || !is_total(&it.name));
        }
        if named.is_empty() && layout.dice.is_none() {
            named = among(&free, |it| !has_results || it.has_payouts);
        }
        if named.iter().any(|it| it.has_payouts) {
            named.retain(|it| it.has_payouts);
        }
        let values = Vec::from_iter(self.columns.iter().filter(|it| it.has_values));
        layout.payout = match named[..] {
            [only] => Some(only.at),
            [] if layout.dice.is_some() => None,
            [] if values.is_empty() || has_results => return Err(Doubt(self.game.nothing(), "", Vec::new())),
            [] if rest.iter().any(|it| it.height == 0 && !it.name.is_empty()) => {
                return Err(doubt("error-no-throws-in-file", "", &[]));
            }
            [] => {
                let is_other = |it: &Column| it.is_called_counts() || (it.steps && it.is_called(&[INDEX]));
                return Err(doubt("error-unclear-payouts", "column", &among(&values, |it| !is_other(it))));
            }
            _ => return Err(doubt("error-unclear-payouts", "column", &named)),
        };
        Ok(())
    }
}
