//! Runs that survive a crash: their progress is kept in a small file.

mod file;
mod merge;
mod parts;
mod record;

use std::io;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

pub use merge::merge;

use super::Simulation;
use crate::Progress;
use file::LockedFile;
use record::Record;

const SAVE_EVERY: Duration = Duration::from_secs(2);

/// Why a checkpoint cannot be used. A file that is refused is left as it was.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CheckpointError {
    /// The file could not be read.
    #[error("cannot read the checkpoint {}", path.display())]
    #[non_exhaustive]
    Read {
        /// The file.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
    /// The file could not be written. What was saved before is intact.
    #[error("cannot save the checkpoint {}", path.display())]
    #[non_exhaustive]
    Write {
        /// The file.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
    /// The file is damaged, foreign, too new or in use.
    #[error("{} {reason}", path.display())]
    #[non_exhaustive]
    Refused {
        /// The file.
        path: PathBuf,
        /// What is wrong with it, and what to do.
        reason: String,
    },
    /// The files are not the finished shards of one run. There is a line for each fault.
    #[error("cannot merge these files:\n  {}", .0.join("\n  "))]
    Merge(Vec<String>),
}

impl CheckpointError {
    fn refused(path: &Path, reason: impl Into<String>) -> Self {
        Self::Refused { path: path.to_owned(), reason: reason.into() }
    }
}

/// A checkpoint file, which no other process can use while this value lives.
///
/// ```
/// use icosasim::{Progress, game::Game, simulate::{Checkpoint, Simulation}};
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("run.json");
///
/// let mut simulation = Simulation::new(&Game::built_in("icosahedra")?, 1_000_000, 42)?;
/// Checkpoint::open(&path)?.run(&mut simulation, &Progress::new())?;
/// assert_eq!(icosasim::simulate::merge([&path])?.counts(), simulation.counts());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Checkpoint {
    file: LockedFile,
    saved: Option<Record>,
}

impl Checkpoint {
    /// Locks and reads the file at `path`. If there is none, [`run`](Self::run) makes it.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, CheckpointError> {
        let path = path.as_ref();
        let (file, bytes) = LockedFile::open(path)?;
        let saved = bytes.map(|bytes| Record::decode(&bytes)).transpose();
        Ok(Self { file, saved: saved.map_err(|reason| CheckpointError::refused(path, reason))? })
    }

    /// The seed of the saved run, if there is one.
    pub fn seed(&self) -> Option<u64> {
        self.saved.as_ref().map(|record| record.seed)
    }

    /// Gives `simulation` the saved progress, unless it is further along already. Refuses a file
    /// of another run.
    pub fn restore(&self, simulation: &mut Simulation) -> Result<(), CheckpointError> {
        let Some(saved) = &self.saved else {
            return Ok(());
        };
        let refuse = |reason| CheckpointError::refused(self.file.path(), reason);
        let other_shard = (saved.shard != simulation.shard)
            .then(|| format!("it is shard {}, not {}", saved.shard, simulation.shard));
        if let Some(difference) = saved.difference(simulation).or(other_shard) {
            let advice = "repeat the command that began it, or name another file";
            return Err(refuse(format!("is from a different run: {difference}; {advice}")));
        }
        let sums = saved.sums(simulation).map_err(refuse)?;
        simulation.restart_if_within_block();
        if sums.throws > simulation.done() {
            // They differ only if the saved run was lengthened, and has ended.
            (simulation.throws, simulation.sums) = (saved.throws, sums);
        }
        Ok(())
    }

    /// [Restores](Self::restore) `simulation` and [runs](Simulation::run) it, saving at the start,
    /// every two seconds, and when it ends or is cancelled.
    pub fn run(&mut self, simulation: &mut Simulation, progress: &Progress) -> Result<(), CheckpointError> {
        self.restore(simulation)?;
        simulation.restart_if_within_block();
        while simulation.remaining() > 0 && simulation.fault.is_none() && !progress.is_cancelled() {
            let (record, deadline) = (Record::of(simulation), Instant::now() + SAVE_EVERY);
            // The dice roll on while the disk is busy, and stop at once if it fails.
            let failed = Progress::new();
            thread::scope(|scope| {
                let saving = scope.spawn(|| self.save(record).inspect_err(|_| failed.cancel()));
                simulation.run_while(progress, &|| Instant::now() < deadline && !failed.is_cancelled());
                saving.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })?;
        }
        let record = Record::of(simulation);
        if self.saved.as_ref().is_some_and(|saved| saved.throws_done == record.throws_done) {
            return Ok(());
        }
        self.save(record)
    }

    fn save(&mut self, record: Record) -> Result<(), CheckpointError> {
        self.file.replace(&record.encode())?;
        self.saved = Some(record);
        Ok(())
    }
}
