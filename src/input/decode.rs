//! Reads a stream as UTF-8 with LF for line ends. chardetng guesses an encoding, and encoding_rs decodes it.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};
use std::sync::{Arc, OnceLock};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::bytes::{peek, put_back};
use super::{Bytes, count_lines, excerpt};
use crate::{Diagnostic, Offer};

/// The top-level domain of where a text is likely from, as a hint at its encoding.
pub(crate) type Country = Option<&'static str>;

/// How much text a guess is made from.
const EVIDENCE_BYTES: u64 = 16 << 10;

/// A character encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Encoding {
    /// The encoding with this label, such as `utf-8`, `latin1`, `windows-1250` or `koi8-r`.
    pub fn from_label(label: &str) -> Option<Self> {
        let label = label.replace('_', "-");
        // People also write `latin-1` and `utf16`, which are not standard labels.
        let labels = [label.replace('-', ""), label.to_lowercase().replace("utf", "utf-"), label];
        labels.iter().find_map(|it| encoding_rs::Encoding::for_label_no_replacement(it.as_bytes())).map(Self)
    }

    /// The encoding's standard name.
    pub fn name(self) -> &'static str {
        self.0.name()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct EncodingFound {
    pub(crate) encoding: Encoding,
    pub(crate) is_guess: bool,
}

/// What the encoding turned out to be, which may be late in the stream. ASCII alone gets no verdict.
#[derive(Clone, Debug, Default)]
pub(crate) struct Decoding(Arc<OnceLock<EncodingFound>>);

impl Decoding {
    pub(crate) fn verdict(&self) -> Option<EncodingFound> {
        self.0.get().copied()
    }

    /// Decoded `bytes` as text, unless they show that the file is binary or in another encoding.
    pub(super) fn check<'a>(&self, bytes: &'a [u8], first_line: u64) -> Result<&'a str, Diagnostic> {
        let nul = memchr::memchr(0, bytes);
        let at = match simdutf8::compat::from_utf8(&bytes[..nul.unwrap_or(bytes.len())]) {
            Err(error) => error.valid_up_to(),
            Ok(text) => match self.first_replaced(text).or(nul) {
                Some(at) => at,
                None => return Ok(text),
            },
        };
        let line = first_line + count_lines(&bytes[..at]);
        if nul.is_some_and(|nul| nul < at + 1024) {
            return Err(Diagnostic::new("error-binary").on_line(line));
        }
        let name = self.verdict().map_or("UTF-8", |verdict| verdict.encoding.name());
        Err(Diagnostic::new("error-undecodable")
            .with("encoding", name)
            .on_line(line)
            .offering([Offer::Field("encoding")]))
    }

    /// Where the decoder met bytes that the encoding does not have.
    fn first_replaced(&self, text: &str) -> Option<usize> {
        self.verdict().filter(|verdict| verdict.encoding.0 != UTF_8)?;
        memchr::memmem::find(text.as_bytes(), "\u{fffd}".as_bytes())
    }
}

pub(super) struct Decoded {
    source: Bytes,
    pub(super) decoding: Decoding,
    country: Country,
    /// Whether the last byte read was CR, whose LF may start the next read.
    after_return: bool,
}

impl Decoded {
    /// A byte-order mark comes first, then `declared`, then one guess.
    pub(super) fn new(mut source: Bytes, declared: Option<Encoding>, country: Country) -> io::Result<Self> {
        let head = peek(&mut source, 3)?;
        let marked = encoding_rs::Encoding::for_bom(&head).map(|(encoding, _)| Encoding(encoding));
        let mut decoded = Self { source, decoding: Decoding::default(), country, after_return: false };
        if let Some(Encoding(known)) = marked.or(declared) {
            decoded.settle(known, false);
        }
        Ok(decoded)
    }

    fn settle(&mut self, encoding: &'static encoding_rs::Encoding, is_guess: bool) {
        self.decoding.0.get_or_init(|| EncodingFound { encoding: Encoding(encoding), is_guess });
        let mut source = std::mem::replace(&mut self.source, Box::new(io::empty()));
        if is_guess {
            let (lines, stray) = Default::default();
            source = Box::new(Unmixed { source: BufReader::new(source), guess: encoding, lines, stray });
        }
        // UTF-8 is passed through, since the threads that take it check it faster.
        let mut builder = DecodeReaderBytesBuilder::new();
        builder.encoding(Some(encoding).filter(|&encoding| encoding != UTF_8));
        self.source = Box::new(builder.utf8_passthru(true).strip_bom(true).build(source));
    }

    /// The first bytes that are not ASCII settle the encoding, however late they come.
    fn guess(&mut self, just_read: &[u8]) -> io::Result<()> {
        put_back(just_read.to_vec(), &mut self.source);
        let ascii = encoding_rs::Encoding::ascii_valid_up_to(just_read);
        let evidence = peek(&mut self.source, ascii as u64 + EVIDENCE_BYTES)?;
        // The evidence may end inside a character.
        let is_cut = |error: std::str::Utf8Error| error.error_len().is_none() && error.valid_up_to() > ascii;
        let mut encoding = UTF_8;
        if !str::from_utf8(&evidence).err().is_none_or(is_cut) {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(&evidence, false);
            let guess = detector.guess(self.country.map(str::as_bytes), Utf8Detection::Deny);
            // Of two encodings in one file, it is the second that an error points at.
            encoding = if first_in_utf8(&evidence, guess).is_some_and(|(at, _)| at <= ascii) {
                UTF_8
            } else {
                guess
            };
        }
        self.settle(encoding, encoding != UTF_8);
        Ok(())
    }
}

impl Read for Decoded {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.source.read(buffer)?;
        if self.decoding.verdict().is_none() && !buffer[..read].is_ascii() {
            return self.guess(&buffer[..read]).and_then(|()| self.read(buffer));
        } else if !self.after_return && memchr::memchr(b'\r', &buffer[..read]).is_none() {
            return Ok(read);
        }
        let (bytes, mut kept, mut pair) = (&mut buffer[..read], 0, u16::from(self.after_return) * 0x0d);
        for at in 0..bytes.len() {
            (bytes[kept], pair) = (bytes[at], pair << 8 | u16::from(bytes[at]));
            kept += usize::from(pair != u16::from_be_bytes(*b"\r\n"));
        }
        self.after_return = pair as u8 == b'\r';
        bytes.iter_mut().for_each(|byte| *byte = if *byte == b'\r' { b'\n' } else { *byte });
        // A lone LF that was dropped must not look like the end of the input.
        if kept == 0 && read > 0 { self.read(buffer) } else { Ok(kept) }
    }
}

/// Fails at a line of UTF-8, which a legacy encoding would read without complaint, as `Ã±` for `ñ`.
struct Unmixed {
    source: BufReader<Bytes>,
    guess: &'static encoding_rs::Encoding,
    /// What is still to be read before the `stray` line.
    lines: VecDeque<u8>,
    stray: Option<String>,
}

impl Read for Unmixed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.lines.is_empty() && self.stray.is_none() {
            let mut lines = Vec::with_capacity(2 * EVIDENCE_BYTES as usize);
            (&mut self.source).take(EVIDENCE_BYTES).read_to_end(&mut lines)?;
            (&mut self.source).take(EVIDENCE_BYTES).read_until(b'\n', &mut lines)?;
            let (end, stray) = first_in_utf8(&lines, self.guess).unzip();
            self.stray = stray.map(excerpt);
            lines.truncate(end.unwrap_or(lines.len()));
            self.lines = lines.into();
        }
        match (self.lines.read(buffer)?, self.stray.as_deref()) {
            (0, Some(line)) => Err(Diagnostic::new("error-mixed-encodings").with("text", line).into()),
            (read, _) => Ok(read),
        }
    }
}

/// The first line that is UTF-8 and not ASCII, and where it starts. A line that is valid by chance, as `PÓŁ` is in
/// Latin-2, has one or two characters, which are foreign to the encoding.
fn first_in_utf8<'a>(bytes: &'a [u8], guess: &'static encoding_rs::Encoding) -> Option<(usize, &'a str)> {
    // Legacy text seldom has what starts a letter or a mark in UTF-8, and this search is quick.
    let starts = |(&first, &second): (&u8, &u8)| (0xc2..=0xe2).contains(&first) & (second & 0xc0 == 0x80);
    bytes.iter().zip(bytes.get(1..)?).fold(false, |any, pair| any | starts(pair)).then_some(())?;
    let is_telling =
        |(earlier, character): (usize, &str)| earlier > 1 || character <= "ÿ" || !guess.encode(character).2;
    let mut lines = bytes.split(|byte| b"\r\n".contains(byte)).filter_map(|line| str::from_utf8(line).ok());
    let line = lines.find(|line| line.matches(|c: char| !c.is_ascii()).enumerate().any(is_telling))?;
    Some((line.as_ptr().addr() - bytes.as_ptr().addr(), line))
}
