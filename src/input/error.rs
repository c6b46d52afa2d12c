//! Gives the errors of reading their place. A reader knows the line, and only its caller knows the file.

use std::io;

use crate::{Diagnostic, Span};

impl Diagnostic {
    /// Puts it on this line of the file being read, unless it has a line already.
    pub(crate) fn on_line(self, line: u64) -> Self {
        if self.span().is_some() { self } else { self.at(Span::in_file("", Some(line))) }
    }

    /// Names the file, and keeps the line.
    pub(crate) fn of_file(self, name: &str) -> Self {
        let line = self.span().and_then(Span::line);
        self.at(Span::in_file(name, line))
    }
}

/// Why a read failed. A reader that wraps another passes its diagnostics on inside an `io::Error`.
pub(crate) fn unreadable(error: io::Error) -> Diagnostic {
    error.downcast().unwrap_or_else(|error| match error.kind() {
        io::ErrorKind::UnexpectedEof => Diagnostic::new("error-truncated"),
        io::ErrorKind::IsADirectory => Diagnostic::new("error-folder-as-file"),
        _ => Diagnostic::new("error-unreadable-file").because(error),
    })
}
