//! A writer whose errors name its destination.

use std::fs::File;
use std::io::{self, IsTerminal, Write};

use crate::Diagnostic;
use crate::report::printable;

use super::litter;

/// The error of the file called `name`, or else of standard output.
pub(crate) fn unwritable(name: Option<&str>, cause: io::Error) -> Diagnostic {
    let key = if name.is_some() { "error-unwritable" } else { "error-standard-output" };
    Diagnostic::new(key).with("file", name).because(cause)
}

type AnyWriter = Box<dyn Write + Send + Sync>;

pub(crate) struct NamedWriter {
    name: Option<String>,
    out: AnyWriter,
    /// Whether a closed pipe is passed over, because other destinations still want the report.
    outlives_reader: bool,
    /// A pipe, a terminal or the like, whose reader may keep a write waiting for ever.
    may_block: bool,
}

impl NamedWriter {
    pub(super) fn file(name: String, out: File) -> Self {
        Self { name: Some(name), out: Box::new(out), outlives_reader: false, may_block: false }
    }

    pub(super) fn device(name: Option<String>, out: AnyWriter, outlives_reader: bool) -> Self {
        Self { name, out, outlives_reader, may_block: true }
    }

    pub(crate) fn stdout(outlives_reader: bool) -> Self {
        let out: AnyWriter =
            if io::stdout().is_terminal() { Box::new(Escaping::default()) } else { Box::new(io::stdout()) };
        Self::device(None, out, outlives_reader)
    }

    fn attempt(&mut self, step: &dyn Fn(&mut AnyWriter) -> io::Result<()>) -> io::Result<()> {
        let mut step = || step(&mut self.out);
        match if self.may_block { litter::unheeding(step) } else { step() } {
            Err(error) if self.outlives_reader && error.kind() == io::ErrorKind::BrokenPipe => {
                self.out = Box::new(io::sink());
                Ok(())
            }
            Err(cause) => Err(unwritable(self.name.as_deref(), cause).into()),
            Ok(()) => Ok(()),
        }
    }
}

impl Write for NamedWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(&|out| out.write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(&|out| out.flush())
    }
}

/// Escapes control characters, line by line. CSV has no escapes of its own, and in a file or a
/// pipe it must keep its text as it is.
#[derive(Default)]
struct Escaping {
    line: Vec<u8>,
}

impl Write for Escaping {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            self.line.extend_from_slice(piece);
            if let Some(line) = self.line.strip_suffix(b"\n") {
                let line = String::from_utf8_lossy(line.strip_suffix(b"\r").unwrap_or(line));
                writeln!(io::stdout(), "{}", printable(&line))?;
                self.line.clear();
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        write!(io::stdout(), "{}", printable(&String::from_utf8_lossy(&std::mem::take(&mut self.line))))?;
        io::stdout().flush()
    }
}
