//! The care that a workbook of millions of rows needs.

use std::io::{self, Write};
use std::panic;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use icosasim::report::{Report, RowSink};
use signal_hook::consts::{SIGINT, SIGTERM};

use super::destination::{Destination, Draft};
use crate::failure::Interrupted;

/// Drafts a workbook with a streamed table. Packing it can take many seconds, so Ctrl-C is heeded.
pub(super) fn draft_long(file: &Destination, sink: RowSink, report: &Report) -> anyhow::Result<Draft> {
    let stop = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::clone(&stop))?;
    }
    let draft = file.write(|out| sink.finish_with_xlsx(report, Stoppable { out, stop: &stop }));
    if stop.load(Ordering::Relaxed) { Err(Interrupted.into()) } else { draft }
}

struct Stoppable<'a, W> {
    out: W,
    stop: &'a AtomicBool,
}

impl<W: Write> Write for Stoppable<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.stop.load(Ordering::Relaxed) {
            Err(io::Error::other(Interrupted))
        } else {
            self.out.write(bytes)
        }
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
