//! Unpacks gzip as a stream.

use std::io::{self, BufRead, BufReader, Read, Take};

use flate2::bufread::GzDecoder;

use super::Bytes;
use crate::Diagnostic;

/// An archive is unpacked in memory. Gzip is streamed, and may go further at a ratio that text can have.
pub(super) const MAX_BYTES: u64 = 256 << 20;
const MAX_GZIP_RATIO: u64 = 100;

pub(super) fn gzip(source: Bytes) -> Bytes {
    Box::new(Gzip { member: Some(GzDecoder::new(BufReader::new(source.take(u64::MAX)))), unpacked: 0 })
}

/// Unlike flate2's `MultiGzDecoder`, and like `gzip`, it lets zeros follow a member.
struct Gzip {
    member: Option<GzDecoder<BufReader<Take<Bytes>>>>,
    unpacked: u64,
}

impl Read for Gzip {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(mut member) = self.member.take() {
            let read = member.read(buffer)?;
            self.unpacked += read as u64;
            let packed = u64::MAX - member.get_ref().get_ref().limit();
            if self.unpacked > MAX_BYTES.max(packed * MAX_GZIP_RATIO) {
                return Err(Diagnostic::new("error-unpacks-too-large").into());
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
