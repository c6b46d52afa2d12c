//! Files that appear whole or not at all: each is drafted beside its place, then renamed into it.

use std::fmt;
use std::fs::{self, File, Metadata, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use same_file::Handle;

use super::litter::Litter;
use super::owner::{self, Held, Proof};
use super::writer::{NamedWriter, unwritable};
use crate::report::{Message, Report};
use crate::{Diagnostic, Offer, disk};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// A path that was found writable.
pub(super) struct Destination {
    pub(super) option: &'static str,
    /// As the user typed it.
    pub(super) path: PathBuf,
    place: Outlet,
    proof: Proof,
    /// The command that writes it.
    pub(super) author: String,
}

enum Outlet {
    /// A regular file or none yet, with symbolic links followed so that they survive the rename.
    File(PathBuf),
    /// A device, a pipe or an inherited descriptor. A rename would destroy it, so it is written to.
    Open(Arc<File>),
    Stdout,
}

impl Destination {
    pub(super) fn open(
        option: &'static str,
        path: &Path,
        proof: Proof,
        author: &str,
    ) -> Result<Self, Diagnostic> {
        let named =
            Message::new("destination").with("file", path.display().to_string()).with("option", option);
        let error = Diagnostic::new("error-unwritable").with("file", named);
        let place = find_place(path).map_err(|cause| match cause.downcast() {
            Ok(Reason(reason)) => error.with("cause", Message::new(reason)),
            Err(cause) => error.because(cause),
        })?;
        Ok(Self { option, path: path.to_owned(), place, proof, author: author.to_owned() })
    }

    pub(super) fn name(&self) -> String {
        self.path.display().to_string()
    }

    /// The usage error of this key, about this destination.
    pub(super) fn refusal(&self, error: &str) -> Diagnostic {
        Diagnostic::new(error).with("option", self.option).with("file", self.name()).usage()
    }

    pub(super) fn is_stdout(&self) -> bool {
        matches!(self.place, Outlet::Stdout)
    }

    /// The regular file that this destination makes or replaces.
    pub(super) fn file(&self) -> Option<&Path> {
        if let Outlet::File(file) = &self.place { Some(file) } else { None }
    }

    /// Whether this is the file at `path`, or for `-` the file behind standard input.
    pub(super) fn replaces(&self, path: &Path) -> bool {
        let Some(file) = self.file() else { return false };
        let input = match resolve(path) {
            _ if path == Path::new("-") => Handle::stdin(),
            Ok(Some(other)) => return other == file,
            // An open descriptor. If it is a pipe, it must not be opened to find out.
            Ok(None) if path.is_file() => Handle::from_path(path),
            _ => return false,
        };
        input.is_ok_and(|input| Handle::from_path(file).is_ok_and(|output| output == input))
    }

    pub(super) fn held(&self) -> Held {
        self.file().map_or(Held::Nothing, |file| self.proof.find(file, &self.author))
    }

    /// What it holds, if that may be replaced. `--xlsx *.xlsx`, with the workbook's name forgotten, must not
    /// cost a student's hand-in.
    pub(super) fn replaceable(&self, force: bool) -> Result<Held, Diagnostic> {
        match self.held() {
            Held::Foreign if !force => {
                Err(self.refusal("error-overwrites-other").offering([Offer::Field("force")]))
            }
            held => Ok(held),
        }
    }

    /// Starts the file. What goes to the stream shows once the draft is in [place](PendingFile::place).
    pub(super) fn draft(&self, outlives_reader: bool) -> Result<(PendingFile, NamedWriter), Diagnostic> {
        let name = self.name();
        let (pending, stream) = match &self.place {
            Outlet::Stdout => (None, NamedWriter::stdout(outlives_reader)),
            Outlet::Open(file) => {
                (None, NamedWriter::device(Some(self.name()), Box::new(file.clone()), outlives_reader))
            }
            Outlet::File(file) => {
                let named = |cause| unwritable(Some(&name), cause);
                let draft = disk::Draft::of(file).map_err(named)?;
                let handle = draft.file.try_clone().map_err(named)?;
                let litter = Litter::at(&draft.path);
                (Some((draft, litter)), NamedWriter::file(name.clone(), handle))
            }
        };
        let stamp = (self.proof == Proof::Stamp).then(|| self.author.clone());
        Ok((PendingFile { name, stamp, pending }, stream))
    }

    /// Drafts the whole file at once.
    pub(super) fn write(
        &self,
        write: &dyn Fn(&mut NamedWriter) -> io::Result<()>,
    ) -> Result<PendingFile, Diagnostic> {
        let (draft, mut stream) = self.draft(true)?;
        write(&mut stream)?;
        io::Write::flush(&mut stream)?;
        Ok(draft)
    }
}

/// A file under a temporary name. Dropping it removes it.
pub(super) struct PendingFile {
    name: String,
    /// Its author, if it has no seal to say so.
    stamp: Option<String>,
    /// `None` for a destination that was written to directly.
    pending: Option<(disk::Draft, Litter)>,
}

impl PendingFile {
    /// Waits until it is on disk, and stamps it as a file of `report`.
    pub(super) fn complete(&self, report: &Report) -> Result<(), Diagnostic> {
        let Some((draft, _)) = &self.pending else { return Ok(()) };
        draft.sync().map_err(|cause| unwritable(Some(&self.name), cause))?;
        if let Some(author) = &self.stamp {
            // Some drives let nobody set a time.
            let _ = owner::stamp(&draft.file, &report.signature(author));
        }
        Ok(())
    }

    pub(super) fn place(self) -> Result<(), Diagnostic> {
        let placed = self.pending.map_or(Ok(()), |(draft, _)| draft.place());
        placed.map_err(|cause| unwritable(Some(&self.name), cause))
    }
}

pub(super) fn check_distinct(destinations: &[&Destination]) -> Result<(), Diagnostic> {
    for (index, second) in destinations.iter().enumerate() {
        let clashes = |first: &&&Destination| {
            (first.is_stdout() && second.is_stdout())
                || (first.file().is_some() && first.file() == second.file())
        };
        if let Some(first) = destinations[..index].iter().find(clashes) {
            return Err(second.refusal("error-shared-destination").with("other", first.option));
        }
    }
    Ok(())
}

/// The key of a message that says why a path cannot be written.
#[derive(Debug)]
struct Reason(&'static str);

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

impl std::error::Error for Reason {}

fn because(reason: &'static str) -> io::Error {
    io::Error::other(Reason(reason))
}

fn find_place(path: &Path) -> io::Result<Outlet> {
    let existing = match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        other => Some(other?),
    };
    if path == Path::new("-") || existing.as_ref().is_some_and(is_stdout) {
        return Ok(Outlet::Stdout);
    }
    if existing.as_ref().is_some_and(Metadata::is_dir)
        || path.to_string_lossy().ends_with(std::path::is_separator)
    {
        return Err(because("reason-folder"));
    }
    // Also for a regular file, since a rename would pass over its write protection.
    let opened = existing.as_ref().map(|_| OpenOptions::new().append(true).open(path)).transpose()?;
    let file = if existing.is_none_or(|metadata| metadata.is_file()) { resolve(path)? } else { None };
    match (file, opened) {
        // Tried and dropped, so that a run that is killed leaves nothing behind.
        (Some(file), _) => disk::Draft::of(&file).map(|_| Outlet::File(file)),
        (None, Some(opened)) => Ok(Outlet::Open(Arc::new(opened))),
        (None, None) => Err(io::ErrorKind::NotFound.into()),
    }
}

/// The absolute path with every link followed, even to a file that does not exist yet. `None` for
/// a name of an open descriptor, such as /dev/stderr, whose file must stay the one that is open.
fn resolve(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
            return Err(io::ErrorKind::IsADirectory.into());
        };
        let folder = folder.canonicalize().map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => because("reason-no-folder"),
            _ => error,
        })?;
        if folder == Path::new("/dev/fd") || (folder.starts_with("/proc") && folder.ends_with("fd")) {
            return Ok(None);
        }
        match fs::read_link(folder.join(name)) {
            Ok(target) => path = folder.join(target),
            // Where case does not count, this gives an existing file's name as it is stored.
            Err(_) => return Ok(Some(path.canonicalize().unwrap_or_else(|_| folder.join(name)))),
        }
    }
    Err(because("reason-links"))
}

/// The null device does not count, since any number of outputs can share it.
#[cfg(unix)]
fn is_stdout(metadata: &Metadata) -> bool {
    use std::os::fd::AsFd;
    use std::os::unix::fs::MetadataExt;

    let is_same = |other: Metadata| (other.dev(), other.ino()) == (metadata.dev(), metadata.ino());
    let stdout = io::stdout().as_fd().try_clone_to_owned().and_then(|fd| File::from(fd).metadata());
    stdout.is_ok_and(is_same) && !fs::metadata("/dev/null").is_ok_and(is_same)
}

#[cfg(not(unix))]
fn is_stdout(_: &Metadata) -> bool {
    false
}
