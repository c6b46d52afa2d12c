//! Reports on word lists and racks.
