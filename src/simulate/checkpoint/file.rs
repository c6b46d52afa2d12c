//! Checkpoints on disk. One process holds a file, and replaces it atomically.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::merge::merge_read;
use super::record::{SavedRun, unreadable};
use crate::Diagnostic;
use crate::disk::{self, Claim, Draft, InUse};
use crate::simulate::simulation::Simulation;

#[derive(Debug)]
pub(super) struct LockedFile {
    /// As the user gave it.
    pub(super) name: String,
    /// With symbolic links followed, so that replacing the file keeps them.
    target: PathBuf,
    /// `None` on a drive without locks. Two runs there would repeat work, but each saves only whole
    /// and correct states.
    claim: Option<Claim>,
    is_saved: bool,
}

impl LockedFile {
    /// Locks the file and reads it, if it exists.
    pub(super) fn open(path: &Path) -> Result<(Self, Option<SavedRun>), Diagnostic> {
        let name = path.display().to_string();
        check_regular(path)?;
        let target = fs::canonicalize(path).or_else(|_| {
            // A link may point to a file that is yet to be made.
            let link = fs::read_link(path);
            std::path::absolute(link.map_or(path.to_owned(), |target| path.with_file_name("").join(target)))
        });
        let target = target.map_err(|error| unreadable(&name, error))?;
        let mut locked = Self { name, target, claim: None, is_saved: false };
        locked.claim()?;
        // For writing too, since a rename would pass over its write protection.
        let saved = match OpenOptions::new().read(true).write(true).open(&locked.target) {
            Ok(mut file) => Some(SavedRun::read(&locked.name, &mut file)?),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(unreadable(&locked.name, error)),
        };
        Ok((locked, saved))
    }

    fn claim(&mut self) -> Result<(), Diagnostic> {
        let in_use = |InUse| Diagnostic::new("error-checkpoint-in-use").with("file", self.name.as_str());
        self.claim = Claim::on(&self.target).map_err(in_use)?;
        self.claim.iter().for_each(|claim| claim.sweep(&self.target));
        Ok(())
    }

    /// After a crash at any moment, the file holds either `bytes` or what it held before.
    pub(super) fn replace(&mut self, bytes: &[u8]) -> Result<(), Diagnostic> {
        // Its folder may have been made since it was opened.
        if self.claim.is_none() && !self.is_saved {
            self.claim()?;
        }
        let saved = Draft::of(&self.target).and_then(|mut draft| {
            draft.file.write_all(bytes)?;
            draft.sync()?;
            draft.place()
        });
        saved.map_err(|error| {
            Diagnostic::new("error-checkpoint-unsaved").with("file", self.name.as_str()).because(error)
        })?;
        disk::sync_names(&self.target);
        self.is_saved = true;
        Ok(())
    }
}

/// The whole run, from the checkpoints of all its shards in any order. The error's
/// [`details`](Diagnostic::details) name every shard that is missing, repeated, unfinished or foreign.
pub fn merge(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Simulation, Diagnostic> {
    merge_read(paths.into_iter().map(|path| (path.as_ref().display().to_string(), peek(path.as_ref()))))
}

/// Opens a checkpoint without taking it. Replacement is atomic, so this sees one whole version.
fn peek(path: &Path) -> io::Result<Box<dyn Read + Send>> {
    check_regular(path)?;
    Ok(Box::new(File::open(path)?))
}

fn check_regular(path: &Path) -> Result<(), Diagnostic> {
    if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
        return Err(Diagnostic::new("error-checkpoint-not-a-file").with("file", path.display().to_string()));
    }
    Ok(())
}
