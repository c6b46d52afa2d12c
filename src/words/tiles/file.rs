//! Reads tile files, also as spreadsheets save them.

use std::collections::HashSet;
use std::io::{Cursor, Read};

use super::fold::upper_case;
use super::{BLANK, MAX_KINDS, Piece, Tile, TileSet, composed, is_letter};
use crate::input::names::{is_among, plain};
use crate::input::table::{self, Row, is_total};
use crate::input::{self, Input, Split, Text};
use crate::message::Message;
use crate::{Diagnostic, Progress};

const MAX_FILE_BYTES: u64 = 1 << 20;
pub(crate) const MAX_TILES: u32 = 250;
/// What people call the blank. As tiles of several letters, these would silently change every figure.
const BLANK_NAMES: [&str; 10] =
    ["BLANK", "BLANKS", "BLANCO", "BLANCA", "BLANC", "COMODÍN", "COMODIN", "JOKER", "WILD", "WILDCARD"];
const MAX_POINTS: u32 = 1000;
const MAX_NAME_CHARS: usize = 8;
/// Each spelling is tried at each letter of a word, so there cannot be very many.
const MAX_OTHER_SPELLINGS: usize = 256;

impl TileSet {
    /// Reads the tile file at `path`. See [`from_csv`](Self::from_csv).
    #[cfg(feature = "files")]
    pub fn load(path: impl AsRef<std::path::Path>) -> Result<Self, Diagnostic> {
        let Input { name, source, .. } = Input::file(path.as_ref().into());
        Self::read(&name, source)
    }

    /// Reads the tile file that `reader` yields. See [`from_csv`](Self::from_csv).
    pub fn read(name: &str, reader: impl Read + Send + 'static) -> Result<Self, Diagnostic> {
        let mut bytes = Vec::new();
        match reader.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes) {
            Ok(_) => Self::from_csv(name, bytes),
            Err(error) => Err(Diagnostic::new("error-unreadable-tiles").because(error).of_file(name)),
        }
    }

    /// Reads a CSV with the columns `tile`, `points`, `count` and, optionally, `also`: other spellings
    /// of the tile, separated by spaces. `?` is the blank. `name` appears in reports and errors.
    pub fn from_csv(name: &str, csv: impl AsRef<[u8]>) -> Result<Self, Diagnostic> {
        parse(name, csv.as_ref()).map_err(|error| error.of_file(name))
    }

    /// Changes the points of one tile, or of the blank `?`.
    pub fn set_points(&mut self, tile: &str, points: u16) -> Result<(), Diagnostic> {
        let change = Message::new("offer-set").with("field", "set").with("value", format!("{tile}={points}"));
        let error = |error: Diagnostic| error.of_file(&self.name).within(change.clone()).usage();
        let points = number(&points.to_string(), "points", MAX_POINTS).map_err(error)?;
        // With English tiles, Ñ is no name for N.
        let is_as_written = !tile.chars().any(|c| self.folds(c));
        let found = match *self.spell(tile).pieces() {
            _ if tile == BLANK => &mut self.blank,
            [Piece::Tile(kind)] if is_as_written => &mut self.tiles[usize::from(kind)],
            _ => return Err(error(about("error-no-such-tile", tile))),
        };
        found.points = points;
        self.changes.push((found.name.clone(), points));
        Ok(())
    }
}

fn about(key: &str, text: &str) -> Diagnostic {
    Diagnostic::new(key).with("text", input::excerpt(text))
}

fn parse(name: &str, bytes: &[u8]) -> Result<TileSet, Diagnostic> {
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(Diagnostic::new("error-tile-file-too-large"));
    }
    let input = Input::new("", Cursor::new(bytes.to_vec()));
    let mut text = Text::open(input, Some("es"), &Progress::new()).map_err(|error| {
        // No setting chooses the sheet of a tile file.
        if error.code() == "several-sheets" { Diagnostic::new("error-several-tile-sheets") } else { error }
    })?;
    let head = text.head()?;
    let find = |split| table::rows(&head, 0, 1, split).find(Header::is_one).map(|row| (row, split));
    let found = text.settings.splits().into_iter().filter_map(find).min_by_key(|(row, _)| row.line);
    let (names, split): (Row, Split) =
        found.ok_or_else(|| Diagnostic::new("error-no-tile-header").on_line(1))?;
    let header = Header::new(&names).map_err(|error| error.on_line(names.line))?;
    text.skip(&head[..names.span.end])?;

    let (mut bag, mut read) = (TileRows::default(), 0);
    text.each_row(split, &mut |row| {
        // A small file may unpack to a large one.
        read += row.text.len() as u64 + 1;
        if read > 3 * MAX_FILE_BYTES {
            Err(Diagnostic::new("error-tile-file-too-large"))
        } else {
            bag.add_row(row, &header)
        }
    })?;
    if bag.tiles.is_empty() || bag.size == 0 {
        return Err(Diagnostic::new("error-no-tiles").on_line(names.line));
    }
    let blank = bag.blank.unwrap_or_else(|| Tile { name: BLANK.to_owned(), ..Tile::default() });
    Ok(TileSet::new(name, bag.tiles, blank, bag.also))
}

/// Where the columns are.
struct Header {
    width: usize,
    tile: usize,
    points: usize,
    count: usize,
    also: Option<usize>,
}

impl Header {
    const NAMES: [&str; 4] =
        ["tile letter ficha letra", "points value puntos valor", "count cantidad", "also tambien"];

    /// A title names fewer than two of the columns.
    fn is_one(row: &Row) -> bool {
        !row.is_comment() && row.cells.iter().filter(|name| is_among(&plain(name), &Self::NAMES)).count() >= 2
    }

    fn new(row: &Row) -> Result<Self, Diagnostic> {
        let wrong = |key, names: &str| about(key, names.split(' ').next().unwrap_or(names));
        let optional = |names: &str| {
            let mut found = (0..row.cells.len()).filter(|&at| is_among(&plain(row.cell(at)), &[names]));
            let first = found.next();
            found.next().map_or(Ok(first), |_| Err(wrong("error-repeated-tile-column", names)))
        };
        let required = |names| optional(names)?.ok_or_else(|| wrong("error-no-tile-column", names));
        let [tile, points, count, also] = Self::NAMES;
        let (tile, points, count) = (required(tile)?, required(points)?, required(count)?);
        Ok(Self { width: row.cells.len(), tile, points, count, also: optional(also)? })
    }
}

/// The rows read so far.
#[derive(Default)]
struct TileRows {
    tiles: Vec<Tile>,
    blank: Option<Tile>,
    also: Vec<(String, u8)>,
    size: u32,
    /// Names and other spellings, none of which may mean two tiles.
    taken: HashSet<String>,
}

impl TileRows {
    fn add_row(&mut self, row: &Row, header: &Header) -> Result<(), Diagnostic> {
        let cell = |at: usize| composed(row.cell(at));
        let name: String = cell(header.tile).chars().flat_map(upper_case).collect();
        // The row of sums that a spreadsheet's user adds, to see that the bag is full. Its label may be any word, or none.
        let is_label = name.is_empty()
            || (name.chars().count() > 2 && self.tiles.len() > 1 && !BLANK_NAMES.contains(&name.as_str()));
        let is_sum = is_label && self.size > 0 && row.cell(header.count).whole() == Some(self.size.into());
        if input::is_comment(row.text)
            || row.filled().next().is_none()
            || is_sum
            || row.filled().take(1).any(|it| is_total(it))
        {
            return Ok(());
        } else if row.cells.iter().skip(header.width).any(|cell| !cell.is_empty()) {
            return Err(Diagnostic::new("error-extra-cells"));
        }
        let name = if BLANK_NAMES.contains(&name.as_str()) { BLANK.to_owned() } else { name };
        if name != BLANK && !(is_spelling(&name) && row.cell(header.tile).kind == input::CellKind::Text) {
            return Err(about("error-not-a-tile", &cell(header.tile)).with("most", MAX_NAME_CHARS));
        }
        let tile = Tile {
            name: self.claim(name)?,
            points: number(&cell(header.points), "points", MAX_POINTS)?,
            count: number(&cell(header.count), "count", MAX_TILES)?,
        };
        self.add(tile, &header.also.map(cell).unwrap_or_default())
    }

    fn add(&mut self, tile: Tile, also: &str) -> Result<(), Diagnostic> {
        self.size += u32::from(tile.count);
        if self.size > MAX_TILES {
            return Err(Diagnostic::new("error-too-many-tiles").with("most", MAX_TILES));
        }
        if tile.name == BLANK {
            self.blank = Some(tile);
            return if also.is_empty() { Ok(()) } else { Err(Diagnostic::new("error-spelled-blank")) };
        }
        if self.tiles.len() == MAX_KINDS {
            return Err(Diagnostic::new("error-too-many-tile-kinds").with("most", MAX_KINDS));
        }
        for spelling in also.split_whitespace().filter(|&spelling| spelling != tile.name) {
            if !is_spelling(spelling) {
                return Err(about("error-not-a-spelling", spelling).with("most", MAX_NAME_CHARS));
            }
            if self.also.len() == MAX_OTHER_SPELLINGS {
                return Err(Diagnostic::new("error-too-many-spellings").with("most", MAX_OTHER_SPELLINGS));
            }
            let spelling = self.claim(spelling.to_owned())?;
            self.also.push((spelling, self.tiles.len() as u8));
        }
        self.tiles.push(tile);
        Ok(())
    }

    fn claim(&mut self, spelling: String) -> Result<String, Diagnostic> {
        let is_new = self.taken.insert(spelling.clone());
        if is_new { Ok(spelling) } else { Err(about("error-repeated-tile", &spelling)) }
    }
}

fn is_spelling(text: &str) -> bool {
    text.starts_with(is_letter)
        && !text.contains(|c: char| c.is_whitespace() || c.is_control())
        && text.chars().count() <= MAX_NAME_CHARS
}

/// A whole number, which a spreadsheet may have saved as `3.0` or `3,00`. `1.000` is ambiguous, and refused.
fn number<T: TryFrom<u32>>(cell: &str, column: &'static str, most: u32) -> Result<T, Diagnostic> {
    let with_power = || input::whole_number(cell).filter(|_| cell.contains(['e', 'E']))?.try_into().ok();
    let value = input::without_zero_decimals(cell).parse::<u32>().ok().or_else(with_power);
    let wrong = || about("error-tile-number", cell).with("column", column).with("most", most.to_string());
    value.filter(|&value| value <= most).and_then(|value| value.try_into().ok()).ok_or_else(wrong)
}
