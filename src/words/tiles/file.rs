//! Reads tile files, also as spreadsheets save them.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use super::fold::upper_case;
use super::{BLANK, MAX_KINDS, Piece, Tile, TileSet, composed, is_letter};
use crate::Progress;
use crate::input::{self, Chunk, Cut, Input, Split, Text};

const MAX_FILE_BYTES: u64 = 1 << 20;
pub(crate) const MAX_TILES: u32 = 250;
/// What people call the blank. As tiles of several letters, these would silently change every figure.
const BLANK_NAMES: [&str; 10] =
    ["BLANK", "BLANKS", "BLANCO", "BLANCA", "BLANC", "COMODÍN", "COMODIN", "JOKER", "WILD", "WILDCARD"];
const MAX_POINTS: u32 = 1000;
const MAX_NAME_CHARS: usize = 8;
/// Each spelling is tried at each letter of a word, so there cannot be very many.
const MAX_OTHER_SPELLINGS: usize = 256;

/// A tile file that cannot be used. The message names the file, the line and the remedy.
#[derive(Debug, thiserror::Error)]
#[error("{}: {problem}", input::place(file, *line))]
pub struct TileError {
    file: String,
    line: Option<u64>,
    problem: Problem,
}

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error("cannot read the tile file: {0}")]
    Io(#[from] io::Error),
    #[error("a tile file may be at most 1 MiB")]
    TooLarge,
    #[error("{0}")]
    NotText(input::Fault),
    #[error("no header names the columns; start the file with the line `tile,points,count`")]
    NoHeader,
    #[error("the header has no `{0}` column; it needs `tile,points,count`")]
    NoColumn(&'static str),
    #[error("the header has two `{0}` columns; remove one")]
    RepeatedColumn(&'static str),
    #[error("a quote is never closed")]
    OpenQuote,
    #[error("the row has more cells than the header; other spellings go in a column named `also`")]
    ExtraCells,
    #[error("`{0}` is not a tile; write 1 to {MAX_NAME_CHARS} letters without spaces, or `?` for the blank")]
    NotATile(String),
    #[error("`{0}` is not a spelling; write 1 to {MAX_NAME_CHARS} letters, with spaces between spellings")]
    NotASpelling(String),
    #[error("`{0}` is listed twice; keep one")]
    Repeated(String),
    #[error("the set has no tile `{0}`")]
    NoSuchTile(String),
    #[error("the blank cannot have other spellings")]
    SpelledBlank,
    #[error("{column} must be a whole number from 0 to {most}, not `{found}`")]
    Number { column: &'static str, most: u32, found: String },
    #[error("a tile set may have at most {0} {1}")]
    TooMany(usize, &'static str),
    #[error("the bag has no letters; add a row for each tile, such as `A,1,9`")]
    NoTiles,
}

impl TileSet {
    /// Reads a tile file. See [`from_csv`](Self::from_csv).
    pub fn load(path: impl AsRef<Path>) -> Result<Self, TileError> {
        let name = path.as_ref().display().to_string();
        let mut bytes = Vec::new();
        match File::open(path).and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)) {
            Ok(_) => Self::from_csv(&name, bytes),
            Err(error) => Err(TileError { file: name, line: None, problem: error.into() }),
        }
    }

    /// Reads a CSV with the columns `tile`, `points`, `count` and, optionally, `also`: other spellings
    /// of the tile, separated by spaces. `?` is the blank. `name` appears in reports and errors.
    pub fn from_csv(name: &str, csv: impl AsRef<[u8]>) -> Result<Self, TileError> {
        parse(name, csv.as_ref()).map_err(|(line, problem)| TileError {
            file: name.to_owned(),
            line,
            problem,
        })
    }

    /// Changes the points of one tile, or of the blank `?`.
    pub fn set_points(&mut self, tile: &str, points: u16) -> Result<(), TileError> {
        let error = |problem| TileError { file: self.name.clone(), line: None, problem };
        let points = number(&points.to_string(), "points", MAX_POINTS).map_err(error)?;
        // With English tiles, Ñ is no name for N.
        let is_as_written = !tile.chars().any(|c| self.folds(c));
        let found = match *self.spell(tile).pieces() {
            _ if tile == BLANK => &mut self.blank,
            [Piece::Tile(kind)] if is_as_written => &mut self.tiles[usize::from(kind)],
            _ => return Err(error(Problem::NoSuchTile(input::excerpt(tile)))),
        };
        found.points = points;
        self.changes.push((found.name.clone(), points));
        Ok(())
    }
}

/// A problem and its line.
type Fault = (Option<u64>, Problem);

fn parse(name: &str, bytes: &[u8]) -> Result<TileSet, Fault> {
    let (text, splits) = decode(bytes)?;
    let (header_line, header) = text
        .lines()
        .zip(1..)
        .find_map(|(line, number)| Some((number, Header::find(line, &splits)?)))
        .ok_or((Some(1), Problem::NoHeader))?;
    let header = header.map_err(|problem| (Some(header_line), problem))?;

    let mut body: Vec<u8> = text.split_inclusive('\n').skip(header_line as usize).collect::<String>().into();
    body.push(b'\n');
    let closed = header.split.join_quoted_lines(&mut body);
    let mut bag = Bag::default();
    let mut number = header_line + 1;
    for line in String::from_utf8_lossy(&body[..closed]).split_terminator('\n') {
        bag.add_row(line, &header).map_err(|problem| (Some(number), problem))?;
        number += 1 + input::count_lines(line.as_bytes());
    }
    if closed < body.len() {
        return Err((Some(number), Problem::OpenQuote));
    }
    if bag.tiles.is_empty() || bag.size == 0 {
        return Err((Some(header_line), Problem::NoTiles));
    }
    let blank = bag.blank.unwrap_or_else(|| Tile { name: BLANK.to_owned(), ..Tile::default() });
    Ok(TileSet::new(name, bag.tiles, blank, bag.also))
}

/// The text, and the ways in which it may be split.
fn decode(bytes: &[u8]) -> Result<(String, Vec<Split>), Fault> {
    let not_text = |fault: input::Fault| (fault.line, Problem::NotText(fault));
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err((None, Problem::TooLarge));
    }
    let input = Input::new("", Cursor::new(bytes.to_vec()));
    let mut file = Text::open(input, Some("es"), &Progress::new()).map_err(not_text)?;
    let (mut text, mut chunk) = (String::new(), Chunk::default());
    while file.next(Cut::Within(&[" ", ","]), &mut chunk).map_err(not_text)? {
        text += chunk.text(&file.decoding).map_err(not_text)?;
        if text.len() as u64 > 3 * MAX_FILE_BYTES {
            return Err((None, Problem::TooLarge));
        }
    }
    Ok((text, file.settings.splits()))
}

/// Where the columns are.
struct Header {
    split: Split,
    width: usize,
    tile: usize,
    points: usize,
    count: usize,
    also: Option<usize>,
}

impl Header {
    const NAMES: [&[&str]; 4] = [
        &["tile", "letter", "ficha", "letra"],
        &["points", "value", "puntos", "valor"],
        &["count", "cantidad"],
        &["also", "también"],
    ];

    /// `None` for a line that names fewer than two of the columns, such as a title.
    fn find(line: &str, splits: &[Split]) -> Option<Result<Self, Problem>> {
        splits.iter().filter(|_| !input::is_comment(line)).find_map(|&split| {
            let names: Vec<String> = split.cells(line).map(|cell| cell.to_lowercase()).collect();
            let known = names.iter().filter(|name| Self::NAMES.concat().contains(&name.as_str())).count();
            (known >= 2).then(|| Self::new(&names, split))
        })
    }

    fn new(names: &[String], split: Split) -> Result<Self, Problem> {
        let optional = |aliases: &[&'static str]| {
            let mut found = (0..names.len()).filter(|&at| aliases.contains(&names[at].as_str()));
            match (found.next(), found.next()) {
                (first, None) => Ok(first),
                _ => Err(Problem::RepeatedColumn(aliases[0])),
            }
        };
        let required = |aliases: &[&'static str]| optional(aliases)?.ok_or(Problem::NoColumn(aliases[0]));
        let [tile, points, count, also] = Self::NAMES;
        Ok(Self {
            split,
            width: names.len(),
            tile: required(tile)?,
            points: required(points)?,
            count: required(count)?,
            also: optional(also)?,
        })
    }
}

/// The rows read so far.
#[derive(Default)]
struct Bag {
    tiles: Vec<Tile>,
    blank: Option<Tile>,
    also: Vec<(String, u8)>,
    size: u32,
    /// Names and other spellings, none of which may mean two tiles.
    taken: HashSet<String>,
}

impl Bag {
    fn add_row(&mut self, line: &str, header: &Header) -> Result<(), Problem> {
        let row: Vec<_> = header.split.cells(line).collect();
        if input::is_comment(input::trim(line)) || row.iter().all(|cell| cell.is_empty()) {
            return Ok(());
        }
        if row.iter().skip(header.width).any(|cell| !cell.is_empty()) {
            return Err(Problem::ExtraCells);
        }
        let cell = |at: usize| composed(row.get(at).map_or("", |cell| cell));
        let name: String = cell(header.tile).chars().flat_map(upper_case).collect();
        // The row of sums that a spreadsheet's user adds, to see that the bag is full.
        if name == "TOTAL" {
            return Ok(());
        }
        let name = if BLANK_NAMES.contains(&name.as_str()) { BLANK.to_owned() } else { name };
        if name != BLANK && !is_spelling(&name) {
            return Err(Problem::NotATile(input::excerpt(&cell(header.tile))));
        }
        let tile = Tile {
            name: self.claim(name)?,
            points: number(&cell(header.points), "points", MAX_POINTS)?,
            count: number(&cell(header.count), "count", MAX_TILES)?,
        };
        self.add(tile, &header.also.map(cell).unwrap_or_default())
    }

    fn add(&mut self, tile: Tile, also: &str) -> Result<(), Problem> {
        self.size += u32::from(tile.count);
        if self.size > MAX_TILES {
            return Err(Problem::TooMany(MAX_TILES as usize, "tiles"));
        }
        if tile.name == BLANK {
            self.blank = Some(tile);
            return if also.is_empty() { Ok(()) } else { Err(Problem::SpelledBlank) };
        }
        if self.tiles.len() == MAX_KINDS {
            return Err(Problem::TooMany(MAX_KINDS, "kinds of tile"));
        }
        for spelling in also.split_whitespace().filter(|&spelling| spelling != tile.name) {
            if !is_spelling(spelling) {
                return Err(Problem::NotASpelling(input::excerpt(spelling)));
            }
            if self.also.len() == MAX_OTHER_SPELLINGS {
                return Err(Problem::TooMany(MAX_OTHER_SPELLINGS, "other spellings"));
            }
            let spelling = self.claim(spelling.to_owned())?;
            self.also.push((spelling, self.tiles.len() as u8));
        }
        self.tiles.push(tile);
        Ok(())
    }

    fn claim(&mut self, spelling: String) -> Result<String, Problem> {
        if self.taken.insert(spelling.clone()) { Ok(spelling) } else { Err(Problem::Repeated(spelling)) }
    }
}

fn is_spelling(text: &str) -> bool {
    text.starts_with(is_letter)
        && !text.contains(|c: char| c.is_whitespace() || c.is_control())
        && text.chars().count() <= MAX_NAME_CHARS
}

/// A whole number, which a spreadsheet may have saved as `3.0` or `3,00`. `1.000` is ambiguous, and refused.
fn number<T: TryFrom<u32>>(cell: &str, column: &'static str, most: u32) -> Result<T, Problem> {
    let whole = [".0", ".00", ",0", ",00"].iter().find_map(|zeros| cell.strip_suffix(zeros)).unwrap_or(cell);
    whole
        .parse::<u32>()
        .ok()
        .filter(|&value| value <= most)
        .and_then(|value| value.try_into().ok())
        .ok_or_else(|| Problem::Number { column, most, found: input::excerpt(cell) })
}
