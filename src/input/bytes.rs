//! A stream that can be looked into before it is read.

use std::io::{self, Cursor, Read};

pub(crate) type Bytes = Box<dyn Read + Send>;

/// The first bytes of `source`, which will yield them again.
pub(super) fn peek(source: &mut Bytes, bytes: u64) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    source.take(bytes).read_to_end(&mut start)?;
    put_back(start.clone(), source);
    Ok(start)
}

pub(super) fn put_back(bytes: Vec<u8>, source: &mut Bytes) {
    *source = Box::new(Cursor::new(bytes).chain(std::mem::replace(source, Box::new(io::empty()))));
}
