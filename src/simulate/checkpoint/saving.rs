//! Saving a run as it goes, and resuming it.

use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use super::file::LockedFile;
use super::record::SavedRun;
use super::same::differs;
use crate::model::{GameFile, Model};
use crate::simulate::simulation::Simulation;
use crate::{Diagnostic, Progress};

const SAVE_EVERY: Duration = Duration::from_secs(2);

/// A checkpoint file, which no other process can use while this value lives. A file that is
/// refused is left as it was.
///
/// ```
/// use icosasim::{Progress, game::GameFile, simulate::{Checkpoint, Simulation}};
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("run.json");
///
/// let mut simulation = Simulation::of(&GameFile::built_in("icosahedra")?.model()?, 1_000_000, 42)?;
/// Checkpoint::open(&path)?.run(&mut simulation, &Progress::new())?;
/// assert_eq!(icosasim::simulate::merge([&path])?.histogram(), simulation.histogram());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Checkpoint {
    file: LockedFile,
    saved: Option<SavedRun>,
}

impl Checkpoint {
    /// Locks and reads the file at `path`. If there is none, [`run`](Self::run) makes it.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Diagnostic> {
        LockedFile::open(path.as_ref()).map(|(file, saved)| Self { file, saved })
    }

    /// The seed of the saved run, if there is one.
    pub fn seed(&self) -> Option<u64> {
        self.saved.as_ref().map(|record| record.seed.0)
    }

    /// The model with which the saved run goes on, if `game` is what began it but would now be read
    /// otherwise. That is so if it was read as version 1, or is a built-in game that has been rewritten.
    pub fn model(&self, game: &GameFile) -> Option<Model> {
        self.saved.as_ref()?.model_for(game)
    }

    /// Gives `simulation` the saved progress, unless it is further along already. Refuses a file
    /// of another run.
    pub fn restore(&self, simulation: &mut Simulation) -> Result<(), Diagnostic> {
        let Some(saved) = &self.saved else {
            return Ok(());
        };
        let other_shard = (saved.shard.0 != simulation.shard)
            .then(|| differs("differs-shard", saved.shard.0.to_string(), simulation.shard.to_string()));
        if let Some(difference) = saved.difference(simulation).or(other_shard) {
            return Err(Diagnostic::new("error-checkpoint-of-other-run")
                .with("file", self.file.name.as_str())
                .with("difference", difference));
        }
        let sums = saved.sums(&self.file.name, simulation)?;
        simulation.restart_if_within_block();
        if sums.throws > simulation.done() {
            // They differ only if the saved run was lengthened, and has ended.
            (simulation.throws, simulation.sums) = (saved.throws, sums);
        }
        Ok(())
    }

    /// [Restores](Self::restore) `simulation` and [runs](Simulation::run) it, saving at the start,
    /// every two seconds, and when it ends or is cancelled. If the error has the code `checkpoint-unsaved`,
    /// the file holds what was saved before, and `simulation` still has all its throws.
    pub fn run(&mut self, simulation: &mut Simulation, progress: &Progress) -> Result<(), Diagnostic> {
        self.restore(simulation)?;
        simulation.restart_if_within_block();
        let mut thrown = Ok(());
        while simulation.remaining() > 0 && thrown.is_ok() && !progress.is_cancelled() {
            let (record, deadline) = (SavedRun::of(simulation), Instant::now() + SAVE_EVERY);
            // The dice roll on while the disk is busy, and stop at once if it fails.
            let failed = Progress::new();
            let saved = thread::scope(|scope| {
                let saving = scope.spawn(|| self.save(record).inspect_err(|_| failed.cancel()));
                thrown =
                    simulation.run_while(progress, &|| Instant::now() < deadline && !failed.is_cancelled());
                saving.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            });
            if saved.is_err() {
                return thrown.and(saved);
            }
        }
        let record = SavedRun::of(simulation);
        let is_saved = self.saved.as_ref().is_some_and(|saved| saved.throws_done == record.throws_done);
        thrown.and(if is_saved { Ok(()) } else { self.save(record) })
    }

    fn save(&mut self, record: SavedRun) -> Result<(), Diagnostic> {
        self.file.replace(&record.encode())?;
        self.saved = Some(record);
        Ok(())
    }
}
