//! The kinds of report, and the tables each can hold.

/// What a report is about. Reports of one kind have the same tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// Simulated throws, from `simulate` or `merge`.
    Simulation,
    /// The exact odds of a game.
    Odds,
    /// What happens to many players.
    Players,
    /// The scores of a word list.
    Score,
    /// The odds of drawing words and racks.
    Racks,
}

impl Kind {
    /// The command that makes such a report, as `run` records it under `kind`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Simulation => "simulate",
            Self::Odds => "odds",
            Self::Players => "players",
            Self::Score => "score",
            Self::Racks => "racks",
        }
    }

    /// The tables that such a report can hold in memory.
    pub fn tables(self) -> &'static [&'static str] {
        match self {
            Self::Simulation => &["run", "summary", "histogram", "fit", "convergence"],
            Self::Odds => &["run", "summary", "histogram", "rules", "returns"],
            Self::Players => &["run", "summary", "histogram", "fit"],
            Self::Score => &["run", "summary", "histogram", "lengths", "letters", "top"],
            Self::Racks => &["run", "summary", "counts", "histogram", "fit"],
        }
    }

    /// The name and columns of the table that is too long to hold, and goes to a
    /// [`RowSink`](super::RowSink) instead.
    pub fn streamed_table(self) -> Option<(&'static str, &'static [&'static str])> {
        match self {
            Self::Score => Some(("words", &["word", "length", "score", "blanks_needed", "playable"])),
            Self::Racks => Some(("order", &["word", "length", "combinations", "probability", "rank"])),
            Self::Simulation | Self::Odds | Self::Players => None,
        }
    }
}
