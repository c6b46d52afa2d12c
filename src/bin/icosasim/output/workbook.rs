//! The care that a workbook of millions of rows needs.

use std::io::{self, Write};
use std::panic;

use icosasim::Progress;
use icosasim::report::{Report, RowSink};

use super::destination::{Destination, Draft};
use crate::failure::Interrupted;
use crate::watch::catch_interrupts;

/// Drafts a workbook with a streamed table. Packing it can take many seconds, so Ctrl-C is heeded.
pub(super) fn draft_long(file: &Destination, sink: RowSink, report: &Report) -> anyhow::Result<Draft> {
    let stop = catch_interrupts()?;
    let draft = file.write(|out| sink.finish_with_xlsx(report, Stoppable { out, stop: &stop }));
    if stop.is_cancelled() { Err(Interrupted.into()) } else { draft }
}

struct Stoppable<'a, W> {
    out: W,
    stop: &'a Progress,
}

impl<W: Write> Write for Stoppable<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.stop.is_cancelled() { Err(io::Error::other(Interrupted)) } else { self.out.write(bytes) }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// The workbook crate panics on a full disk. The library turns that into an error, which says all
/// there is to say.
pub(super) fn hush_panics() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        let is_crate = panic.location().is_some_and(|place| place.file().contains("rust_xlsxwriter"));
        let is_io = panic.payload().downcast_ref::<String>().is_some_and(|text| text.contains("Os {"));
        if !(is_crate && is_io) {
            usual(panic);
        }
    }));
}
