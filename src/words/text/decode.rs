//! Decides the encoding of a stream, and reads it as UTF-8.
//!
//! Bytes that contradict the encoding come out as bytes that are not UTF-8. So they are found by the
//! one check that every line gets, which knows the line's number.

use std::io::{self, Chain, Cursor, Read};
use std::sync::{Arc, OnceLock};

use encoding_rs::{Decoder, DecoderResult, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

const NOT_UTF8: u8 = 0xFF;
/// Enough of the start to tell UTF-16 without a byte-order mark.
const HEAD_BYTES: u64 = 512;
const BLOCK_BYTES: u64 = 32 << 10;
/// A run of bytes that are not ASCII is judged whole, up to the length of the longest line.
const LONGEST_RUN: usize = 64 << 10;

/// A character encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Encoding {
    /// The encoding with this label, such as `utf-8`, `latin1`, `windows-1250` or `koi8-r`.
    pub fn from_label(label: &str) -> Option<Self> {
        let label = label.replace('_', "-");
        // People also write `latin-1` and `utf16`, which are not standard labels.
        [label.clone(), label.replace('-', ""), label.to_lowercase().replace("utf", "utf-")]
            .iter()
            .find_map(|label| encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()))
            .map(Self)
    }

    /// The encoding's standard name.
    pub fn name(self) -> &'static str {
        self.0.name()
    }

    /// Whether Windows-1252 can spell `text`.
    pub(crate) fn is_western(text: &str) -> bool {
        !WINDOWS_1252.encode(text).2
    }
}

/// What the encoding turned out to be. A stream of ASCII alone never gets a verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Known(Encoding),
    /// Not UTF-8, so taken for Windows-1252.
    Guessed,
    /// Not UTF-8, and Windows-1252 was ruled out.
    Unknown,
}

enum Mode {
    Undecided { may_guess: bool },
    Unchanged,
    Guessed,
    Known(Decoder),
}

pub(crate) struct Decoded<R> {
    inner: Chain<Cursor<Vec<u8>>, R>,
    mode: Mode,
    verdict: Arc<OnceLock<Verdict>>,
    /// Bytes read and not yet decoded.
    raw: Vec<u8>,
    ready: Cursor<Vec<u8>>,
    ended: bool,
}

impl<R: Read> Decoded<R> {
    /// A byte-order mark comes first, then `declared`, then what the bytes look like.
    pub(crate) fn new(mut inner: R, declared: Option<Encoding>, may_guess: bool) -> io::Result<Self> {
        let mut head = Vec::new();
        inner.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
        let known = match encoding_rs::Encoding::for_bom(&head) {
            Some((encoding, mark)) => {
                head.drain(..mark);
                Some(encoding)
            }
            None => declared.map(|encoding| encoding.0).or_else(|| unmarked_utf16(&head)),
        };
        let mode = match known {
            None => Mode::Undecided { may_guess },
            Some(encoding) if encoding == UTF_8 => Mode::Unchanged,
            Some(encoding) => Mode::Known(encoding.new_decoder_without_bom_handling()),
        };
        let verdict = known.map_or_else(OnceLock::new, |encoding| Verdict::Known(Encoding(encoding)).into());
        let inner = Cursor::new(head).chain(inner);
        Ok(Self {
            inner,
            mode,
            verdict: verdict.into(),
            raw: Vec::new(),
            ready: Cursor::default(),
            ended: false,
        })
    }

    /// A handle on the verdict, which may come late in the stream.
    pub(crate) fn verdict(&self) -> Arc<OnceLock<Verdict>> {
        Arc::clone(&self.verdict)
    }

    fn decode_block(&mut self) -> io::Result<()> {
        self.ended = (self.inner.by_ref().take(BLOCK_BYTES).read_to_end(&mut self.raw)? as u64) < BLOCK_BYTES;
        let open_run = self.raw.iter().rev().take_while(|byte| !byte.is_ascii()).count();
        let held = if self.ended || open_run > LONGEST_RUN { 0 } else { open_run };
        let mut whole = self.raw.len() - held;
        if let Mode::Undecided { may_guess } = self.mode {
            self.decide(whole, may_guess);
        }
        let mut out = std::mem::take(&mut self.ready).into_inner();
        out.clear();
        match &mut self.mode {
            Mode::Undecided { .. } => out.extend(&self.raw[..whole]),
            Mode::Unchanged => {
                whole = self.raw.len();
                out.extend(&self.raw);
            }
            Mode::Guessed => decode_guessed(&self.raw[..whole], &mut out),
            Mode::Known(decoder) => self.ended |= !decode(decoder, &self.raw[..whole], self.ended, &mut out),
        }
        self.raw.drain(..whole);
        self.ready = Cursor::new(out);
        Ok(())
    }

    /// Judges the first run that is not ASCII, if there is one.
    fn decide(&mut self, whole: usize, may_guess: bool) {
        let bytes = &self.raw[..whole];
        let rest = &bytes[encoding_rs::Encoding::ascii_valid_up_to(bytes)..];
        let Some(run) = runs(rest).next() else { return };
        let (mode, verdict) = match (str::from_utf8(run).is_ok(), may_guess) {
            (true, _) => (Mode::Unchanged, Verdict::Known(Encoding(UTF_8))),
            (false, true) => (Mode::Guessed, Verdict::Guessed),
            (false, false) => (Mode::Unchanged, Verdict::Unknown),
        };
        self.mode = mode;
        self.verdict.get_or_init(|| verdict);
    }
}

impl<R: Read> Read for Decoded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let read = self.ready.read(buffer)?;
            if read > 0 || buffer.is_empty() || self.ended {
                return Ok(read);
            }
            if matches!(self.mode, Mode::Unchanged) {
                return self.inner.read(buffer);
            }
            self.decode_block()?;
        }
    }
}

/// In UTF-16 the high bytes of Latin, Greek and Cyrillic text are tiny, and those of line ends are zero.
fn unmarked_utf16(head: &[u8]) -> Option<&'static encoding_rs::Encoding> {
    let units = head.as_chunks::<2>().0;
    let fits = |high: usize| {
        let textual =
            units.iter().filter(|unit| unit[high] <= 4 && (unit[high] > 0 || unit[1 - high] >= b'\t'));
        units.iter().any(|unit| unit[high] == 0) && textual.count() * 10 >= units.len() * 9
    };
    [(1, UTF_16LE), (0, UTF_16BE)].into_iter().find(|&(high, _)| fits(high)).map(|(_, encoding)| encoding)
}

/// Alternating runs of ASCII and of other bytes.
fn runs(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.chunk_by(|a, b| a.is_ascii() == b.is_ascii())
}

fn decode_guessed(bytes: &[u8], out: &mut Vec<u8>) {
    for run in runs(bytes) {
        if run[0].is_ascii() {
            out.extend(run);
        } else if contradicts_windows_1252(run) {
            out.push(NOT_UTF8);
        } else {
            out.extend(WINDOWS_1252.decode_without_bom_handling(run).0.as_bytes());
        }
    }
}

fn contradicts_windows_1252(run: &[u8]) -> bool {
    const UNASSIGNED: [u8; 5] = [0x81, 0x8D, 0x8F, 0x90, 0x9D];
    // A last letter and a closing mark, as in `CAFÉ»` or `Fuß“`, are valid UTF-8 by accident.
    let accident = matches!(run, [0xC6..=0xCB | 0xD2..=0xDF, 0x85 | 0x91..=0x94 | 0xA0 | 0xAB | 0xBB]);
    (str::from_utf8(run).is_ok() && !accident) || run.iter().any(|byte| UNASSIGNED.contains(byte))
}

/// Returns whether the bytes were well formed.
fn decode(decoder: &mut Decoder, bytes: &[u8], last: bool, out: &mut Vec<u8>) -> bool {
    out.resize(decoder.max_utf8_buffer_length_without_replacement(bytes.len()).unwrap_or(0), 0);
    let (result, _, written) = decoder.decode_to_utf8_without_replacement(bytes, out, last);
    out.truncate(written);
    if result != DecoderResult::InputEmpty {
        out.push(NOT_UTF8);
    }
    result == DecoderResult::InputEmpty
}
