//! Any bytes as one part of a workbook, or as all of one: no panic. The part is packed here, since no change to a
//! whole archive would get past its checksums.

#![no_main]

use std::io::{Cursor, Write};
use std::sync::LazyLock;

use icosasim::Progress;
use icosasim::words::{ScoreOptions, TileSet, WordList, score};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

static TILES: LazyLock<TileSet> = LazyLock::new(|| TileSet::from_code("en").unwrap());

const XLSX: [(&str, &str); 7] = [
    (
        "xl/s.xml",
        r#"<worksheet><sheetData><row><c r="A1" t="s"><v>0</v></c><c r="B1" s="0"><v>7</v></c></row></sheetData></worksheet>"#,
    ),
    ("xl/sharedStrings.xml", "<sst><si><t>cat</t></si></sst>"),
    ("xl/styles.xml", r#"<styleSheet><cellXfs><xf numFmtId="14"/></cellXfs></styleSheet>"#),
    ("xl/workbook.xml", r#"<workbook><sheets><sheet name="s" r:id="1"/></sheets></workbook>"#),
    (
        "xl/_rels/workbook.xml.rels",
        r#"<Relationships><Relationship Id="1" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet" Target="s.xml"/></Relationships>"#,
    ),
    (
        "_rels/.rels",
        r#"<Relationships><Relationship Id="1" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument" Target="xl/workbook.xml"/></Relationships>"#,
    ),
    ("[Content_Types].xml", "<Types/>"),
];
const ODS: [(&str, &str); 3] = [
    ("content.xml", ""),
    ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
    ("META-INF/manifest.xml", "<manifest:manifest/>"),
];

fn packed(parts: &[(&str, &str)], changed: usize, bytes: &[u8]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (at, (name, text)) in parts.iter().enumerate() {
        zip.start_file(name, SimpleFileOptions::default().compression_method(CompressionMethod::Stored))
            .unwrap();
        zip.write_all(if at == changed { bytes } else { text.as_bytes() }).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let file = match data {
        [part @ b'0'..=b'5', bytes @ ..] => packed(&XLSX, usize::from(part - b'0'), bytes),
        [b'6', bytes @ ..] => packed(&ODS, 0, bytes),
        whole => whole.to_vec(),
    };
    let list = WordList::new("book", Cursor::new(file));
    if let Ok(scores) = score([list], &TILES, &ScoreOptions::default(), None, &Progress::new()) {
        assert_eq!(scores.readings()[0].words(), scores.words());
    }
});
