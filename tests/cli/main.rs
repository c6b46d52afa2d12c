//! Runs the real binary, as users do. One module per command.

mod checkpoint;
mod duel;
mod games;
mod lists;
mod play;
mod racks;
mod score;
mod simulate;
mod tiles;
mod workdir;
