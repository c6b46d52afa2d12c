//! A writer whose errors name its destination.

use std::fs::File;
use std::io::{self, IsTerminal, Write};

use icosasim::Diagnostic;
use icosasim::report::printable;

use crate::interrupt;

/// The error of the file called `name`, or else of standard output.
pub(super) fn unwritable(name: Option<&str>, cause: io::Error) -> Diagnostic {
    Diagnostic::new(name.map_or("error-standard-output", |_| "error-unwritable"))
        .with("file", name)
        .because(cause)
}

pub(super) struct Stream {
    name: Option<String>,
    out: Box<dyn Write + Send + Sync>,
    /// Whether a closed pipe is passed over, because other destinations still want the report.
    outlives_reader: bool,
}

impl Stream {
    pub(super) fn file(name: String, out: File) -> Self {
        Self { name: Some(name), out: Box::new(out), outlives_reader: false }
    }

    /// A pipe, a terminal or the like, whose reader may keep a write waiting for ever.
    pub(super) fn device(
        name: Option<String>,
        out: impl Write + Send + Sync + 'static,
        outlives_reader: bool,
    ) -> Self {
        Self { name, out: Box::new(MayBlock(out)), outlives_reader }
    }

    pub(super) fn stdout(outlives_reader: bool) -> Self {
        if io::stdout().is_terminal() {
            Self::device(None, Terminal { out: io::stdout(), line: Vec::new() }, outlives_reader)
        } else {
            Self::device(None, io::stdout(), outlives_reader)
        }
    }

    fn check(&mut self, result: io::Result<()>) -> io::Result<()> {
        match result {
            Err(error) if self.outlives_reader && error.kind() == io::ErrorKind::BrokenPipe => {
                self.out = Box::new(io::sink());
                Ok(())
            }
            Err(cause) => Err(unwritable(self.name.as_deref(), cause).into()),
            Ok(()) => Ok(()),
        }
    }
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let result = self.out.write_all(bytes);
        self.check(result).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let result = self.out.flush();
        self.check(result)
    }
}

struct MayBlock<W>(W);

impl<W: Write> Write for MayBlock<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        interrupt::unheeding(|| self.0.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        interrupt::unheeding(|| self.0.flush())
    }
}

/// Escapes control characters, line by line. CSV has no escapes of its own, and in a file or a
/// pipe it must keep its text as it is.
struct Terminal<W> {
    out: W,
    line: Vec<u8>,
}

impl<W: Write> Write for Terminal<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            self.line.extend_from_slice(piece);
            if let Some(line) = self.line.strip_suffix(b"\n") {
                let line = String::from_utf8_lossy(line.strip_suffix(b"\r").unwrap_or(line));
                writeln!(self.out, "{}", printable(&line))?;
                self.line.clear();
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        write!(self.out, "{}", printable(&String::from_utf8_lossy(&std::mem::take(&mut self.line))))?;
        self.out.flush()
    }
}
