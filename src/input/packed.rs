//! Unpacks gzip, a zip of one file, and a workbook's sheet.

use std::io::{self, BufRead, BufReader, Cursor, Read, Take};

use calamine::{Data, Reader};
use flate2::bufread::GzDecoder;

use super::fault::Problem;
use super::{Fault, Input, Remedy, Settings, Source, excerpt};

/// An archive is unpacked in memory. Gzip is streamed, and may go further at a ratio that text can have.
const MAX_BYTES: u64 = 256 << 20;
const MAX_GZIP_RATIO: u64 = 100;

pub(super) fn gzip(source: Source) -> Source {
    Box::new(Gzip { member: Some(GzDecoder::new(BufReader::new(source.take(u64::MAX)))), unpacked: 0 })
}

/// Unlike flate2's `MultiGzDecoder`, and like `gzip`, it lets zeros follow a member.
struct Gzip {
    member: Option<GzDecoder<BufReader<Take<Source>>>>,
    unpacked: u64,
}

impl Read for Gzip {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(mut member) = self.member.take() {
            let read = member.read(buffer)?;
            self.unpacked += read as u64;
            let packed = u64::MAX - member.get_ref().get_ref().limit();
            if self.unpacked > MAX_BYTES.max(packed * MAX_GZIP_RATIO) {
                return Err(io::Error::other(Fault::new(Problem::TooLarge)));
            } else if read > 0 || buffer.is_empty() {
                self.member = Some(member);
                return Ok(read);
            }
            let mut rest = member.into_inner();
            while rest.fill_buf()?.first() == Some(&0) {
                rest.consume(1);
            }
            self.member = (!rest.fill_buf()?.is_empty()).then(|| GzDecoder::new(rest));
        }
        Ok(0)
    }
}

/// The one file of a zip, or a workbook's sheet as text with tabs between its cells.
pub(super) fn archive(mut file: Input, sheet: Option<&str>) -> Result<Input, Fault> {
    let mut bytes = Vec::new();
    copy_within_limit(&mut file.source, &mut bytes, &mut { MAX_BYTES })?;
    if bytes.starts_with(b"PK") {
        let mut zip = zip::ZipArchive::new(Cursor::new(&bytes)).map_err(damaged)?;
        let mut names: Vec<String> = zip.file_names().flatten().map(String::from).collect();
        names.retain(|name| !(name.ends_with('/') || format!("/{name}").replace("/./", "/").contains("/.")));
        let (mut text, mut room) = (Vec::new(), MAX_BYTES);
        if let [name] = &names[..] {
            copy_within_limit(zip.by_name(name).map_err(damaged)?, &mut text, &mut room)?;
            (file.name, file.source) = (name.clone(), Box::new(Cursor::new(text)));
            return Ok(file);
        } else if !names.iter().any(|name| name == "[Content_Types].xml" || name == "mimetype") {
            return Err(Fault::new(Problem::SeveralFiles(names.len(), excerpt(&names.join(", ")))));
        }
        // The sizes that an archive declares need not be true.
        for index in 0..zip.len() {
            copy_within_limit(zip.by_index(index).map_err(damaged)?, &mut io::sink(), &mut room)?;
        }
    }
    let (sheet, text) = read_sheet(&bytes, sheet)?;
    file.source = Box::new(Cursor::new(text));
    file.settings = Settings {
        sheet: Some(sheet),
        encoding: None,
        delimiter: Some(b'\t'),
        no_quotes: true,
        ..file.settings
    };
    Ok(file)
}

fn copy_within_limit(from: impl Read, to: &mut impl io::Write, room: &mut u64) -> Result<(), Fault> {
    let copied = io::copy(&mut from.take(*room + 1), to)?;
    room.checked_sub(copied).map(|left| *room = left).ok_or_else(|| Fault::new(Problem::TooLarge))
}

/// The name and the text of a sheet. Lines and columns keep the numbers that they have in it.
fn read_sheet(bytes: &[u8], wanted: Option<&str>) -> Result<(String, String), Fault> {
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(damaged)?;
    let (names, mut filled) = (workbook.sheet_names(), Vec::new());
    for name in names.iter().filter(|name| wanted.is_none_or(|wanted| name.eq_ignore_ascii_case(wanted))) {
        filled.push((name.clone(), workbook.worksheet_range(name).map_err(damaged)?));
        filled.pop_if(|(_, cells)| cells.is_empty() && wanted.is_none());
    }
    if let Some(wanted) = wanted.filter(|_| filled.is_empty()) {
        return Err(Fault::new(Problem::NoSheet(excerpt(wanted))).with(names.into_iter().map(Remedy::Sheet)));
    } else if filled.len() > 1 {
        return Err(
            Fault::new(Problem::SeveralSheets).with(filled.into_iter().map(|(name, _)| Remedy::Sheet(name)))
        );
    }
    let (name, cells) = filled.pop().unwrap_or_default();
    let ((top, left), (bottom, right)) = cells.start().zip(cells.end()).unwrap_or_default();
    if u64::from(bottom) * u64::from(right) * size_of::<Data>() as u64 > MAX_BYTES {
        return Err(Fault::new(Problem::TooLarge));
    }
    let cell = |cell: &Data| cell.to_string().replace(['\t', '\n', '\r'], " ");
    let margin = "\t".repeat(left as usize);
    let row = |row: &[Data]| format!("{margin}{}\n", Vec::from_iter(row.iter().map(cell)).join("\t"));
    Ok((name, "\n".repeat(top as usize) + &cells.rows().map(row).collect::<String>()))
}

fn damaged(error: impl ToString) -> Fault {
    Fault::new(Problem::Damaged(error.to_string()))
}
