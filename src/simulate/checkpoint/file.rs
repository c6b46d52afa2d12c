//! A file that one process holds, and replaces atomically.
//!
//! The lock is on the file itself, so a crash leaves nothing to clear away. Each new version is
//! locked before it takes the name, so the name is never free in between.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::CheckpointError;

/// Room for the largest game file with every character escaped, and the most payouts.
const MAX_BYTES: u64 = 16 << 20;

#[derive(Debug)]
pub(super) struct LockedFile {
    /// As the user gave it.
    path: PathBuf,
    /// With symbolic links followed, so that replacing the file keeps them.
    target: PathBuf,
    /// Holds the lock. `None` until the file exists.
    held: Option<File>,
}

impl LockedFile {
    /// Locks the file and reads it, if it exists.
    pub(super) fn open(path: &Path) -> Result<(Self, Option<Vec<u8>>), CheckpointError> {
        let unreadable = |source| CheckpointError::Read { path: path.to_owned(), source };
        let target = match fs::canonicalize(path) {
            Ok(target) => target,
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                // A link may point to a file that is yet to be made.
                let target = fs::read_link(path)
                    .map_or(path.to_owned(), |target| path.with_file_name("").join(target));
                let target = std::path::absolute(target).map_err(unreadable)?;
                return Ok((Self { path: path.to_owned(), target, held: None }, None));
            }
            Err(error) => return Err(unreadable(error)),
        };
        check_regular(path)?;
        // NFS grants an exclusive lock only on a file open for writing.
        let file = OpenOptions::new().read(true).write(true).open(&target).map_err(unreadable)?;
        // The holder may have replaced the file, and so freed this one, since it was opened.
        let is_current =
            || io::Result::Ok(Handle::from_file(file.try_clone()?)? == Handle::from_path(&target)?);
        if !lock(&file).and_then(|locked| Ok(locked && is_current()?)).map_err(unreadable)? {
            return Err(in_use(path));
        }
        let bytes = read_whole(path, &file)?;
        Ok((Self { path: path.to_owned(), target, held: Some(file) }, Some(bytes)))
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// After a crash at any moment, the file holds either `bytes` or what it held before.
    pub(super) fn replace(&mut self, bytes: &[u8]) -> Result<(), CheckpointError> {
        self.try_replace(bytes).map_err(|source| match source.kind() {
            io::ErrorKind::AlreadyExists => in_use(&self.path),
            _ => CheckpointError::Write { path: self.path.clone(), source },
        })
    }

    fn try_replace(&mut self, bytes: &[u8]) -> io::Result<()> {
        let folder = self.target.parent().ok_or(io::ErrorKind::IsADirectory)?;
        let mut builder = tempfile::Builder::new();
        let mut draft =
            builder.prefix(".icosasim-").suffix(".tmp").make_in(folder, |path| File::create_new(path))?;
        lock(draft.as_file())?;
        draft.as_file_mut().write_all(bytes)?;
        if let Some(held) = &self.held {
            // Some file systems have no permissions to set.
            let _ = draft.as_file().set_permissions(held.metadata()?.permissions());
        }
        draft.as_file().sync_all()?;
        // Two processes may both have found no file; only one may make it.
        let placed = if self.held.is_some() {
            draft.persist(&self.target)
        } else {
            draft.persist_noclobber(&self.target)
        };
        self.held = Some(placed?);
        // This makes the new name durable. Not every system can sync a folder, and the old
        // version is whole either way.
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

/// Reads a checkpoint without taking it. Replacement is atomic, so this sees one whole version.
pub(super) fn read(path: &Path) -> Result<Vec<u8>, CheckpointError> {
    check_regular(path)?;
    let file = File::open(path).map_err(|source| CheckpointError::Read { path: path.to_owned(), source })?;
    read_whole(path, &file)
}

fn check_regular(path: &Path) -> Result<(), CheckpointError> {
    if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
        return Err(CheckpointError::refused(path, "is not a regular file; name a file such as run.json"));
    }
    Ok(())
}

fn read_whole(path: &Path, file: &File) -> Result<Vec<u8>, CheckpointError> {
    let mut bytes = Vec::new();
    match file.take(MAX_BYTES + 1).read_to_end(&mut bytes) {
        Ok(length) if length as u64 > MAX_BYTES => {
            Err(CheckpointError::refused(path, "is too large to be a checkpoint; name another file"))
        }
        Ok(_) => Ok(bytes),
        Err(source) => Err(CheckpointError::Read { path: path.to_owned(), source }),
    }
}

/// Whether the file is now ours.
fn lock(file: &File) -> io::Result<bool> {
    match file.try_lock() {
        Ok(()) => Ok(true),
        Err(TryLockError::WouldBlock) => Ok(false),
        // Some cluster file systems have no locks. Two runs there would repeat work, but each
        // saves only whole and correct states.
        Err(TryLockError::Error(error)) if error.kind() == io::ErrorKind::Unsupported => Ok(true),
        Err(TryLockError::Error(error)) => Err(error),
    }
}

fn in_use(path: &Path) -> CheckpointError {
    CheckpointError::refused(path, "is in use by another process; wait for it to end, or name another file")
}
