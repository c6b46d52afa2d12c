//! Unpacks a zip of one file, and streams the sheets of a workbook as lines of typed cells.
//!
//! A zip is read from its end, so its packed bytes are held. So are a workbook's shared strings.

use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::sync::Arc;

use calamine::{Data, DataRef, Ods, Reader, SheetType, SheetVisible, Sheets, Xls, XlsError, Xlsx, XlsxError};
use quick_xml::events::Event;
use self_cell::MutBorrow;
use zip::ZipArchive;

use super::{Bytes, CellKind, excerpt, unreadable};
use crate::Diagnostic;

const MAX_BYTES: u64 = 256 << 20;
/// Of an ods file, for which calamine makes every cell between the first and the last.
const MAX_SPANNED_CELLS: u64 = 8_000_000;
/// A shorter sheet is read at once, which spares opening the workbook again for each of a class's sheets.
const SHORT_SHEET_BYTES: u64 = 256 << 10;

/// Unlike an `Arc<[u8]>`, it is made without a copy.
#[derive(Clone)]
struct Shared(Arc<Vec<u8>>);

impl AsRef<[u8]> for Shared {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

type Packed = Cursor<Shared>;
type Borrowing<'a> = Box<dyn Read + Send + 'a>;

enum Owner {
    Zip(ZipArchive<Packed>),
    Xlsx(Box<Xlsx<Packed>>),
}

self_cell::self_cell! {
    /// A reader together with what it borrows.
    struct Part {
        owner: MutBorrow<Owner>,
        #[not_covariant]
        dependent: Borrowing,
    }
}

impl Part {
    fn of(owner: Owner, name: &str) -> Result<Bytes, Diagnostic> {
        let part = Self::try_new(MutBorrow::new(owner), |owner| match owner.borrow_mut() {
            Owner::Zip(zip) => zip.by_name(name).map(|file| Box::new(file) as Borrowing).map_err(damaged),
            Owner::Xlsx(workbook) => streamed(workbook, name),
        });
        Ok(Box::new(part?))
    }
}

impl Read for Part {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.with_dependent_mut(|_, reader| reader.read(buffer))
    }
}

pub(crate) struct Workbook {
    packed: Packed,
    opened: Sheets<Packed>,
    /// Each name, and whether the sheet is visible.
    pub(super) sheets: Vec<(String, bool)>,
}

impl Workbook {
    /// `None` for a zip of one file, whose name and bytes take the place of those given.
    pub(super) fn unpack(name: &mut String, source: &mut Bytes) -> Result<Option<Self>, Diagnostic> {
        let mut bytes = Vec::new();
        copy_within_limit(source, &mut bytes, &mut { MAX_BYTES })?;
        let packed = Cursor::new(Shared(bytes.into()));
        let opened = if packed.get_ref().0.starts_with(b"PK") {
            let mut zip = ZipArchive::new(packed.clone()).map_err(damaged)?;
            let mut names: Vec<String> = zip.file_names().flatten().map(String::from).collect();
            names.retain(|name| {
                !(name.ends_with('/') || format!("/{name}").replace("/./", "/").contains("/."))
            });
            // The sizes that an archive declares need not be true.
            let mut room = MAX_BYTES;
            for index in 0..zip.len() {
                if zip.by_index_raw(index).map_err(damaged)?.encrypted() {
                    return Err(Diagnostic::new("error-encrypted"));
                }
                copy_within_limit(&mut zip.by_index(index).map_err(damaged)?, &mut io::sink(), &mut room)?;
            }
            let holds = |part: &str| names.iter().any(|name| name == part);
            if let [only] = &names[..] {
                (*name, *source) = (only.clone(), Part::of(Owner::Zip(zip), only)?);
                return Ok(None);
            } else if holds("[Content_Types].xml") {
                Sheets::Xlsx(Xlsx::new(packed.clone()).map_err(damaged)?)
            } else if holds("mimetype") {
                vet_ods(&mut zip)?;
                Sheets::Ods(Ods::new(packed.clone()).map_err(damaged)?)
            } else {
                let error = Diagnostic::new("error-several-files").with("count", names.len());
                return Err(error.with("names", excerpt(&names.join(", "))));
            }
        } else {
            // An encrypted xlsx file has the wrapping of an xls file.
            match (Xlsx::new(packed.clone()), Xls::new(packed.clone())) {
                (Err(XlsxError::Password), _) | (_, Err(XlsError::Password)) => {
                    return Err(Diagnostic::new("error-encrypted"));
                }
                (_, workbook) => Sheets::Xls(workbook.map_err(damaged)?),
            }
        };
        let sheets = opened.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
        let sheets: Vec<_> =
            sheets.map(|sheet| (sheet.name.clone(), sheet.visible == SheetVisible::Visible)).collect();
        if !sheets.iter().any(|(_, is_visible)| *is_visible) {
            return Err(Diagnostic::new("error-document"));
        }
        Ok(Some(Self { packed, opened, sheets }))
    }

    /// The rows of a sheet, with tabs between the cells. Lines and columns keep the numbers that they have in it.
    pub(super) fn lines(&mut self, name: &str) -> Result<Bytes, Diagnostic> {
        let mut lines = Vec::new();
        if let Sheets::Xlsx(workbook) = &mut self.opened {
            streamed(workbook, name)?.take(SHORT_SHEET_BYTES).read_to_end(&mut lines).map_err(unreadable)?;
            if lines.len() as u64 == SHORT_SHEET_BYTES {
                let spare = Xlsx::new(self.packed.clone());
                return Part::of(Owner::Xlsx(Box::new(spare.map_err(damaged)?)), name);
            }
        } else {
            let range = self.opened.worksheet_range(name).map_err(damaged)?;
            let ((top, left), mut cells) = (range.start().unwrap_or_default(), range.used_cells());
            let place = |(row, column, value): (usize, usize, &Data)| {
                ((top + row as u32, left + column as u32), value.clone())
            };
            Lines::of(move || Ok(cells.next().map(place))).read_to_end(&mut lines).map_err(unreadable)?;
        }
        Ok(Box::new(Cursor::new(lines)))
    }
}

fn streamed<'a>(workbook: &'a mut Xlsx<Packed>, name: &str) -> Result<Borrowing<'a>, Diagnostic> {
    let mut cells = workbook.worksheet_cells_reader(name).map_err(damaged)?;
    Ok(Lines::of(move || {
        let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? else { return Ok(None) };
        if cell.formula.is_some() && cell.value == DataRef::Empty {
            let error = Diagnostic::new("error-unsaved-formula").with("column", u64::from(cell.pos.1) + 1);
            return Err(error.on_line(u64::from(cell.pos.0) + 1));
        }
        Ok(Some((cell.pos, cell.value.into())))
    }))
}

/// A cell's row and column from 0, and its value.
type Next = Result<Option<((u32, u32), Data)>, Diagnostic>;

struct Lines<'a> {
    /// Until it has ended.
    next: Option<Box<dyn FnMut() -> Next + Send + 'a>>,
    /// The place of the last cell, and how many bytes of gaps may still be written.
    last: (u32, u32),
    room: u64,
    ready: Cursor<Vec<u8>>,
}

impl<'a> Lines<'a> {
    fn of(next: impl FnMut() -> Next + Send + 'a) -> Borrowing<'a> {
        Box::new(Self { next: Some(Box::new(next)), last: (0, 0), room: MAX_BYTES, ready: Cursor::default() })
    }

    fn add(&mut self, (row, column): (u32, u32), value: Data) -> Result<(), Diagnostic> {
        let (kind, text) = match value {
            Data::Empty => return Ok(()),
            Data::String(text) => (CellKind::Text, text),
            Data::Int(_) | Data::Float(_) => (CellKind::Number, value.to_string()),
            Data::Bool(is_true) => (CellKind::Boolean, u8::from(is_true).to_string()),
            Data::DateTime(date) => {
                let (year, month, day, hour, minute, ..) = date.to_ymd_hms_milli();
                let text = format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}");
                (CellKind::Date, text.replace(" 00:00", ""))
            }
            Data::DateTimeIso(text) | Data::DurationIso(text) => (CellKind::Date, text),
            Data::Error(error) => (CellKind::Error, error.to_string()),
        };
        if (row, column) < self.last {
            return Err(damaged(XlsxError::Unexpected("cells out of order")));
        }
        let tabs = if row > self.last.0 { column } else { column - self.last.1 };
        for (byte, count) in [(b'\n', row - self.last.0), (b'\t', tabs)] {
            use_up(&mut self.room, count.into())?;
            self.ready.get_mut().extend(std::iter::repeat_n(byte, count as usize));
        }
        kind.write(&text, self.ready.get_mut());
        self.last = (row, column);
        Ok(())
    }
}

impl Read for Lines<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.ready.fill_buf()?.is_empty() {
            self.ready.get_mut().clear();
            self.ready.set_position(0);
            while let Some(next) = self.next.as_mut().filter(|_| self.ready.get_ref().len() < 8 << 10) {
                match next()? {
                    Some((place, value)) => self.add(place, value)?,
                    None => self.next = None,
                }
            }
        }
        self.ready.read(buffer)
    }
}

/// Refuses what calamine would not name, or would spend gigabytes on.
fn vet_ods(zip: &mut ZipArchive<Packed>) -> Result<(), Diagnostic> {
    let manifest =
        io::read_to_string(zip.by_name("META-INF/manifest.xml").map_err(damaged)?).map_err(damaged)?;
    if manifest.contains("encryption-data") {
        return Err(Diagnostic::new("error-encrypted"));
    }
    let mut xml =
        quick_xml::Reader::from_reader(BufReader::new(zip.by_name("content.xml").map_err(damaged)?));
    let (mut buffer, mut row, mut column, mut spanned, mut above) = (Vec::new(), 0_u64, 0_u64, [0, 0], 0_u64);
    loop {
        buffer.clear();
        let tag = match xml.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Start(tag) | Event::Empty(tag) => tag,
            Event::Eof => return Ok(()),
            _ => continue,
        };
        let value = |name: &str| tag.try_get_attribute(name).ok().flatten().map(|it| it.value);
        let times = |name| u64::from(value(name).and_then(|text| text.parse::<u32>().ok()).unwrap_or(1));
        match tag.name().as_ref() {
            "table:table" => (above, row, spanned) = (above + spanned[0] * spanned[1], 0, [0, 0]),
            "table:table-row" => (row, column) = (row + times("table:number-rows-repeated"), 0),
            "table:table-cell" | "table:covered-table-cell" => {
                column += times("table:number-columns-repeated");
                match (value("office:value-type"), value("table:formula")) {
                    (None, None) => {}
                    _ => spanned = [row, column.max(spanned[1])],
                }
            }
            _ => {}
        }
        if spanned[0].saturating_mul(spanned[1]) > MAX_SPANNED_CELLS - above {
            return Err(Diagnostic::new("error-far-cell").with("most", MAX_SPANNED_CELLS).on_line(row));
        }
    }
}

fn copy_within_limit(from: &mut dyn Read, to: &mut dyn io::Write, room: &mut u64) -> Result<(), Diagnostic> {
    use_up(room, io::copy(&mut from.take(*room + 1), to).map_err(unreadable)?)
}

fn use_up(room: &mut u64, bytes: u64) -> Result<(), Diagnostic> {
    *room = room.checked_sub(bytes).ok_or_else(|| Diagnostic::new("error-unpacks-too-large"))?;
    Ok(())
}

fn damaged(error: impl ToString) -> Diagnostic {
    Diagnostic::new("error-damaged-archive").with("cause", error.to_string())
}
