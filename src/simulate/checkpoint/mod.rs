//! Runs that survive a crash: their progress is kept in a small file.

#[cfg(feature = "files")]
mod file;
mod merge;
mod parts;
mod record;
#[cfg(feature = "files")]
mod saving;

#[cfg(feature = "files")]
pub use file::merge;
pub(crate) use merge::merge_read;
#[cfg(feature = "files")]
pub use saving::Checkpoint;
