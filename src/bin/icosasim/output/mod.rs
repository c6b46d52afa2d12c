//! The options that say where a report goes.
