//! A file by its path.

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

use super::Input;

impl Input {
    pub(crate) fn file(path: PathBuf) -> Self {
        Self::new(&path.display().to_string(), Waiting { path, file: None })
    }
}

/// A file that is opened by its first read, so that any number can wait.
struct Waiting {
    path: PathBuf,
    file: Option<File>,
}

impl Read for Waiting {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match &mut self.file {
            Some(file) => file.read(buffer),
            // Windows would say that permission is denied.
            None if self.path.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
            None => self.file.insert(File::open(&self.path)?).read(buffer),
        }
    }
}
