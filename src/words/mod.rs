//! Tile sets, word lists, scores and racks.
