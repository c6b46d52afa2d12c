//! Runs the real binary, as users do. One module per command.

mod checkpoint;
mod games;
mod play;
mod simulate;
mod workdir;
