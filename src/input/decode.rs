//! Reads a stream as UTF-8 with LF for line ends. chardetng guesses an encoding, and encoding_rs decodes it.

use std::io::{self, Read};
use std::sync::{Arc, OnceLock};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::bytes::{peek, put_back};
use super::{Bytes, count_lines};
use crate::Diagnostic;

/// The top-level domain of where a text is likely from, as a hint at its encoding.
pub(crate) type Country = Option<&'static str>;

/// How much text a guess is made from.
const EVIDENCE_BYTES: u64 = 64 << 10;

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
            Ok(text) => match self.first_contradiction(text).or(nul) {
                Some(at) => at,
                None => return Ok(text),
            },
        };
        let line = first_line + count_lines(&bytes[..at]);
        if nul.is_some_and(|nul| nul < at + 1024) {
            return Err(Diagnostic::new("error-binary").on_line(line));
        }
        let name = self.verdict().map_or("UTF-8", |verdict| verdict.encoding.name());
        Err(Diagnostic::new("error-undecodable").with("encoding", name).on_line(line))
    }

    fn first_contradiction(&self, text: &str) -> Option<usize> {
        let verdict = self.verdict().filter(|verdict| verdict.encoding.0 != UTF_8)?;
        let find = |mark: &str| memchr::memmem::find(text.as_bytes(), mark.as_bytes());
        // UTF-8 after legacy text, as in files that were joined, makes `Ã±` of `ñ`. Only a whole line
        // tells, since the end of `«AMANHÃ»` would pass for UTF-8 too.
        let is_utf8 =
            |line: &&str| line.contains('Ã') && str::from_utf8(&WINDOWS_1252.encode(line).0).is_ok();
        let joined = find("Ã").filter(|_| verdict.is_guess).and_then(|_| text.lines().find(is_utf8));
        find("\u{fffd}")
            .into_iter()
            .chain(joined.map(|line| line.as_ptr().addr() - text.as_ptr().addr()))
            .min()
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
    /// A byte-order mark comes first, then `declared`, then what the bytes look like.
    pub(super) fn new(mut source: Bytes, declared: Option<Encoding>, country: Country) -> io::Result<Self> {
        let head = peek(&mut source, 512)?;
        let marked = encoding_rs::Encoding::for_bom(&head).map(|(encoding, _)| Encoding(encoding));
        let mut decoded = Self { source, decoding: Decoding::default(), country, after_return: false };
        if let Some(Encoding(known)) = marked.or(declared).or_else(|| unmarked_utf16(&head)) {
            decoded.settle(known, false);
        }
        Ok(decoded)
    }

    fn settle(&mut self, encoding: &'static encoding_rs::Encoding, is_guess: bool) {
        self.decoding.0.get_or_init(|| EncodingFound { encoding: Encoding(encoding), is_guess });
        let source = std::mem::replace(&mut self.source, Box::new(io::empty()));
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
        // chardetng would take UTF-8 with one damaged byte for legacy text, so a valid start settles it. One
        // character beyond Latin letters and their accents is no sign: Polish `ÓŁ` makes one by chance.
        let is_sign = |run: &&[u8]| !matches!(run, [] | [0xc6..=0xcb | 0xcd..=0xdf, 0x80..=0xbf]);
        let run = evidence.split(u8::is_ascii).find(is_sign).unwrap_or_default();
        // The evidence may end in the middle of a character.
        let encoding = if encoding_rs::Encoding::utf8_valid_up_to(run) >= run.len().min(1024) {
            UTF_8
        } else {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(&evidence, false);
            detector.guess(self.country.map(str::as_bytes), Utf8Detection::Allow)
        };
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

/// In UTF-16 the high bytes of Latin, Greek and Cyrillic text are tiny, and those of line ends are zero.
fn unmarked_utf16(head: &[u8]) -> Option<Encoding> {
    let units = head.as_chunks::<2>().0;
    let fits = |high: usize| {
        let textual =
            units.iter().filter(|unit| unit[high] <= 4 && (unit[high] > 0 || unit[1 - high] >= b'\t'));
        units.iter().any(|unit| unit[high] == 0) && textual.count() * 10 >= units.len() * 9
    };
    [1, 0].into_iter().find(|&high| fits(high)).map(|high| Encoding([UTF_16BE, UTF_16LE][high]))
}
