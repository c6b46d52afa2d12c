//! Runs the real binary, as users do. One module per command.

mod workdir;
