//! Tables as sheets of typed, formatted cells.

use rust_xlsxwriter::{Format, FormatAlign, FormatBorder, Workbook, Worksheet, XlsxError};
use unicode_width::UnicodeWidthStr;

use crate::report::field::fits_spreadsheet;
use crate::report::{Field, SHEET_ROWS, Table, human};

/// A table of more rows is kept in a temporary file, and its formats are not fitted to its values.
const MAX_ROWS_IN_MEMORY: usize = 5000;
/// A cell holds 32,767 UTF-16 units, and a character may take two.
const MAX_TEXT: usize = 16_000;
const MAX_WIDTH: usize = 60;

/// The sheets of a table: one, unless it is longer than a sheet.
pub(super) fn table_sheets(workbook: &mut Workbook, table: &Table) -> Result<Vec<Worksheet>, XlsxError> {
    if table.rows().len() <= MAX_ROWS_IN_MEMORY {
        return Ok(vec![short_sheet(table.name(), table)?]);
    }
    let mut long = LongTable::new(workbook, table.name(), table.columns())?;
    long.append(workbook, table.rows().flatten().map(Field::from))?;
    Ok(long.into_sheets())
}

/// Shows each number with the digits that the terminal would.
pub(super) fn short_sheet(name: &str, table: &Table) -> Result<Worksheet, XlsxError> {
    let mut sheet = Worksheet::new();
    let formats = Formats::new();
    sheet.set_name(name)?.set_freeze_panes(1, 0)?.set_landscape().set_print_fit_to_pages(1, 0);
    for (at, heading) in table.columns().iter().enumerate() {
        let shown = human::column(table, at, usize::MAX);
        let widest = shown.cells.iter().map(|cell| cell.width()).chain([heading.len()]).max().unwrap_or(0);
        write_heading(&mut sheet, at, heading, shown.is_text, widest)?;
        for (index, (row, text)) in table.rows().zip(&shown.cells).enumerate() {
            let place = (index as u32 + 1, at as u16);
            match Field::from(&row[at]) {
                Field::Float(value) => write_number(&mut sheet, place, value, &format_like(text))?,
                field => formats.write(&mut sheet, place, field)?,
            }
        }
    }
    Ok(sheet)
}

/// The number format that shows what `text` does.
fn format_like(text: &str) -> Format {
    let decimals = text.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    Format::new().set_num_format(match decimals {
        _ if text.contains('e') => "0.000E+00".to_owned(),
        0 => "#,##0".to_owned(),
        _ => format!("#,##0.{}", "0".repeat(decimals)),
    })
}

fn write_heading(
    sheet: &mut Worksheet,
    at: usize,
    name: &str,
    is_text: bool,
    widest: usize,
) -> Result<(), XlsxError> {
    let format =
        Format::new().set_bold().set_background_color(0xEEF5FA).set_border_bottom(FormatBorder::Thin);
    let format = if is_text { format.set_indent(1) } else { format.set_align(FormatAlign::Right) };
    sheet.set_column_width(at as u16, (widest.clamp(6, MAX_WIDTH) + 4) as f64)?;
    sheet.write_string_with_format(0, at as u16, name, &format).map(drop)
}

fn write_number(
    sheet: &mut Worksheet,
    place: (u32, u16),
    value: f64,
    format: &Format,
) -> Result<(), XlsxError> {
    let value = if value.is_subnormal() { 0.0 } else { value };
    sheet.write_number_with_format(place.0, place.1, value, format).map(drop)
}

struct Formats {
    integer: Format,
    decimal: Format,
    scientific: Format,
    /// Marked so that it stays text even when the cell is edited.
    text: Format,
    digits: Format,
}

impl Formats {
    fn new() -> Self {
        Self {
            integer: format_like("1"),
            decimal: format_like("0.123456"),
            scientific: format_like("1e-9"),
            text: Format::new().set_quote_prefix().set_indent(1),
            digits: Format::new().set_quote_prefix().set_align(FormatAlign::Right),
        }
    }

    fn write(&self, sheet: &mut Worksheet, place: (u32, u16), field: Field) -> Result<(), XlsxError> {
        let mut write_text = |text: &str, format| {
            let end = text.char_indices().nth(MAX_TEXT).map_or(text.len(), |(end, _)| end);
            sheet.write_string_with_format(place.0, place.1, &text[..end], format).map(drop)
        };
        match field {
            Field::Empty => Ok(()),
            Field::Text(text) => write_text(text, &self.text),
            Field::BigInt(digits) => write_text(digits, &self.digits),
            Field::Int(value) if !fits_spreadsheet(value) => write_text(&value.to_string(), &self.digits),
            Field::Int(value) => write_number(sheet, place, value as f64, &self.integer),
            Field::Float(value) => {
                let is_ordinary = value == 0.0 || (1e-3..1e9).contains(&value.abs());
                write_number(sheet, place, value, if is_ordinary { &self.decimal } else { &self.scientific })
            }
        }
    }
}

/// A table written row by row in constant memory. It continues on `name_2`, `name_3` and so on.
pub(super) struct LongTable {
    name: String,
    columns: Vec<String>,
    formats: Formats,
    full: Vec<Worksheet>,
    sheet: Worksheet,
    next_row: u32,
}

impl LongTable {
    pub(super) fn new(
        workbook: &mut Workbook,
        name: &str,
        columns: &[impl AsRef<str>],
    ) -> Result<Self, XlsxError> {
        let columns: Vec<String> = columns.iter().map(|column| column.as_ref().to_owned()).collect();
        let sheet = long_sheet(workbook, name, &columns)?;
        Ok(Self {
            name: name.to_owned(),
            columns,
            formats: Formats::new(),
            full: Vec::new(),
            sheet,
            next_row: 1,
        })
    }

    /// Takes the fields of whole rows, one row after another.
    pub(super) fn append<'a>(
        &mut self,
        workbook: &mut Workbook,
        fields: impl Iterator<Item = Field<'a>>,
    ) -> Result<(), XlsxError> {
        let width = self.columns.len() as u16;
        for (column, field) in (0..width).cycle().zip(fields) {
            if u64::from(self.next_row) == SHEET_ROWS {
                let next =
                    long_sheet(workbook, &format!("{}_{}", self.name, self.full.len() + 2), &self.columns)?;
                self.full.push(std::mem::replace(&mut self.sheet, next));
                self.next_row = 1;
            }
            self.formats.write(&mut self.sheet, (self.next_row, column), field)?;
            self.next_row += u32::from(column + 1 == width);
        }
        Ok(())
    }

    pub(super) fn into_sheets(mut self) -> Vec<Worksheet> {
        self.full.push(self.sheet);
        self.full
    }
}

fn long_sheet(workbook: &mut Workbook, name: &str, columns: &[String]) -> Result<Worksheet, XlsxError> {
    let mut sheet = workbook.new_worksheet_with_constant_memory()?;
    sheet.set_name(name)?.set_freeze_panes(1, 0)?.set_print_fit_to_pages(1, 0);
    for (at, heading) in columns.iter().enumerate() {
        // The values are still to come, so there is room for the longest number that a cell holds.
        write_heading(&mut sheet, at, heading, heading == "word", heading.len().max(17))?;
    }
    Ok(sheet)
}

/// Fields on their way from a worker thread to a [`LongTable`], with all their text in one string.
#[derive(Clone, Debug, Default)]
pub(in crate::report) struct PackedRows {
    fields: Vec<Packed>,
    text: String,
}

#[derive(Clone, Copy, Debug)]
enum Packed {
    Empty,
    Int(i64),
    Float(f64),
    /// With the number of bytes that it takes of the text.
    Digits(usize),
    Text(usize),
}

impl PackedRows {
    pub(in crate::report) fn push(&mut self, row: &[Field]) {
        let mut keep = |text: &str| {
            self.text.push_str(text);
            text.len()
        };
        self.fields.extend(row.iter().map(|&field| match field {
            Field::Empty => Packed::Empty,
            Field::Int(value) if fits_spreadsheet(value) => Packed::Int(value as i64),
            Field::Int(value) => Packed::Digits(keep(itoa::Buffer::new().format(value))),
            Field::BigInt(digits) => Packed::Digits(keep(digits)),
            Field::Float(value) => Packed::Float(value),
            Field::Text(text) => Packed::Text(keep(text)),
        }));
    }

    pub(in crate::report) fn clear(&mut self) {
        self.fields.clear();
        self.text.clear();
    }

    pub(super) fn fields(&self) -> impl Iterator<Item = Field<'_>> {
        let mut end = 0;
        let mut take = move |length: usize| {
            end += length;
            &self.text[end - length..end]
        };
        self.fields.iter().map(move |&packed| match packed {
            Packed::Empty => Field::Empty,
            Packed::Int(value) => Field::Int(value.into()),
            Packed::Float(value) => Field::Float(value),
            Packed::Digits(length) => Field::BigInt(take(length)),
            Packed::Text(length) => Field::Text(take(length)),
        })
    }
}
