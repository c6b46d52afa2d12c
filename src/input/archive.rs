//! Unpacks a zip of one file, and a workbook's sheet.

use std::io::{self, Cursor, Read};

use calamine::{Data, Reader};

use super::gzip::MAX_BYTES;
use super::{Input, excerpt, unreadable};
use crate::{Diagnostic, Offer};

/// What a cell of a sheet counts for, against the limit.
const CELL_BYTES: u64 = 32;

impl Input {
    /// The one file of a zip, or a workbook's sheet as text with tabs between its cells.
    pub(super) fn unpacked(mut self, sheet: Option<&str>) -> Result<Self, Diagnostic> {
        let mut bytes = Vec::new();
        copy_within_limit(&mut self.source, &mut bytes, &mut { MAX_BYTES })?;
        if bytes.starts_with(b"PK") {
            let mut zip = zip::ZipArchive::new(Cursor::new(&bytes)).map_err(damaged)?;
            let mut names: Vec<String> = zip.file_names().flatten().map(String::from).collect();
            names.retain(|name| {
                !(name.ends_with('/') || format!("/{name}").replace("/./", "/").contains("/."))
            });
            let (mut text, mut room) = (Vec::new(), MAX_BYTES);
            if let [name] = &names[..] {
                copy_within_limit(&mut zip.by_name(name).map_err(damaged)?, &mut text, &mut room)?;
                (self.name, self.source) = (name.clone(), Box::new(Cursor::new(text)));
                return Ok(self);
            } else if !names.iter().any(|name| name == "[Content_Types].xml" || name == "mimetype") {
                let error = Diagnostic::new("error-several-files").with("count", names.len());
                return Err(error.with("names", excerpt(&names.join(", "))));
            }
            // The sizes that an archive declares need not be true.
            for index in 0..zip.len() {
                copy_within_limit(&mut zip.by_index(index).map_err(damaged)?, &mut io::sink(), &mut room)?;
            }
        }
        let (sheet, text) = read_sheet(&bytes, sheet)?;
        self.source = Box::new(Cursor::new(text));
        (self.settings.sheet, self.settings.encoding) = (Some(sheet), None);
        (self.settings.delimiter, self.settings.no_quotes) = (Some(b'\t'), true);
        Ok(self)
    }
}

fn copy_within_limit(from: &mut dyn Read, to: &mut dyn io::Write, room: &mut u64) -> Result<(), Diagnostic> {
    let copied = io::copy(&mut from.take(*room + 1), to).map_err(unreadable)?;
    *room = room.checked_sub(copied).ok_or_else(|| Diagnostic::new("error-unpacks-too-large"))?;
    Ok(())
}

/// The name and the text of a sheet. Lines and columns keep the numbers that they have in it.
fn read_sheet(bytes: &[u8], wanted: Option<&str>) -> Result<(String, String), Diagnostic> {
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(damaged)?;
    let (names, mut filled) = (workbook.sheet_names(), Vec::new());
    for name in names.iter().filter(|name| wanted.is_none_or(|wanted| name.eq_ignore_ascii_case(wanted))) {
        filled.push((name.clone(), workbook.worksheet_range(name).map_err(damaged)?));
        filled.pop_if(|(_, cells)| cells.is_empty() && wanted.is_none());
    }
    let offer = |name| Offer::Set("sheet", name);
    if let Some(wanted) = wanted.filter(|_| filled.is_empty()) {
        let error = Diagnostic::new("error-no-sheet").with("name", excerpt(wanted));
        return Err(error.offering(names.into_iter().map(offer)));
    } else if filled.len() > 1 {
        let offers = filled.into_iter().map(|(name, _)| offer(name));
        return Err(Diagnostic::new("error-several-sheets").offering(offers));
    }
    let (name, cells) = filled.pop().unwrap_or_default();
    let ((top, left), (bottom, right)) = cells.start().zip(cells.end()).unwrap_or_default();
    if u64::from(bottom) * u64::from(right.max(1)) > MAX_BYTES / CELL_BYTES {
        return Err(Diagnostic::new("error-unpacks-too-large"));
    }
    let cell = |cell: &Data| cell.to_string().replace(['\t', '\n', '\r'], " ");
    let margin = "\t".repeat(left as usize);
    let row = |row: &[Data]| format!("{margin}{}\n", Vec::from_iter(row.iter().map(cell)).join("\t"));
    Ok((name, "\n".repeat(top as usize) + &cells.rows().map(row).collect::<String>()))
}

fn damaged(error: impl ToString) -> Diagnostic {
    Diagnostic::new("error-damaged-archive").with("cause", error.to_string())
}
