//! What a reader remembers of the dice that it has seen.

use std::ops::Range;

use super::{NO_SUCH_DIE, PoolReader, PoolReading};
use crate::model::{Modifier, Step};

/// The most dice, explosions included, that a state can count.
pub(super) const MAX_COUNTED: usize = u16::MAX as usize;
/// The words of a state that each group of a reader takes.
pub(super) const WORDS: usize = 2;

/// The dice of one group arrive in order. Whatever can no longer matter is set to 0, so that
/// states merge.
#[derive(Clone, Copy, Default)]
struct Gauge {
    /// The dice to pass over before the first that is kept.
    skip: u16,
    /// The kept dice that are yet to come.
    take: u16,
    /// The length of the present run, or how many more dice than the other side have been seen.
    streak: i32,
    figure: i64,
}

impl Gauge {
    #[inline]
    fn read(words: &[i64]) -> Self {
        let (counts, figure) = (words[0], words[1]);
        Self { skip: counts as u16, take: (counts >> 16) as u16, streak: (counts >> 32) as i32, figure }
    }

    #[inline]
    fn write(self, words: &mut [i64]) {
        words[0] = i64::from(self.skip) | i64::from(self.take) << 16 | i64::from(self.streak) << 32;
        words[1] = self.figure;
    }

    /// How many of `count` more dice are kept.
    #[inline]
    fn admit(&mut self, count: u16) -> i64 {
        let skipped = count.min(self.skip);
        let kept = (count - skipped).min(self.take);
        self.skip -= skipped;
        self.take -= kept;
        kept.into()
    }
}

/// Dice of one value, on their way to one group of a reader.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arrival {
    pub(super) side: usize,
    pub(super) value: i64,
    /// Whether the value is next to the one before.
    pub(super) is_adjacent: bool,
}

/// Which of `size` dice are kept, counted from the highest.
pub(super) fn kept(keeps: &[Step<i64>], size: usize) -> Range<usize> {
    keeps.iter().fold(0..size, |Range { start, end }, step| {
        let some = (end - start).min(step.number.try_into().unwrap_or(usize::MAX));
        match step.modifier {
            Modifier::KeepHighest => start..start + some,
            Modifier::KeepLowest => end - some..end,
            Modifier::DropHighest => start + some..end,
            Modifier::DropLowest => start..end - some,
            Modifier::RaiseTo
            | Modifier::LowerTo
            | Modifier::Rethrow(..)
            | Modifier::RethrowAmong(_)
            | Modifier::Only(_) => start..end,
        }
    })
}

impl PoolReading {
    /// What a die adds, where the figure is a sum over dice.
    #[inline]
    pub(super) fn term(self, value: i64) -> i64 {
        match self {
            Self::Sum | Self::Highest(_) | Self::Lowest => value,
            Self::Count(comparison, bound) => comparison.holds(value, bound).into(),
            _ => 1,
        }
    }

    pub(super) fn is_pick(self) -> bool {
        matches!(self, Self::Highest(_) | Self::Lowest)
    }
}

impl PoolReader<'_> {
    /// Whether dice must arrive from the highest to the lowest, or the other way.
    pub(super) fn needs_order(&self) -> bool {
        let ranks = self.reading.is_pick() || matches!(self.reading, PoolReading::Run | PoolReading::Beats);
        ranks || !self.groups[0].keeps.is_empty() && self.reading != PoolReading::Size
    }

    /// Whether dice of equal value must arrive together.
    pub(super) fn needs_values(&self) -> bool {
        self.needs_order() || matches!(self.reading, PoolReading::Same | PoolReading::Distinct)
    }

    /// The dice that matter, counted from the highest, of a group that starts with `size`.
    pub(super) fn window(&self, side: usize, size: usize) -> Range<usize> {
        let kept = kept(&self.groups[side].keeps, size);
        let pick = match self.reading {
            PoolReading::Highest(rank) => {
                usize::try_from(rank).ok().and_then(|rank| kept.clone().nth(rank.checked_sub(1)?))
            }
            PoolReading::Lowest => kept.clone().next_back(),
            _ => return kept,
        };
        pick.map_or(0..0, |pick| pick..pick + 1)
    }

    /// Sets up the gauges for groups of these sizes.
    pub(super) fn start(&self, words: &mut [i64], sizes: &[usize], is_ascending: bool) {
        let windows = sizes.iter().enumerate().map(|(side, &size)| self.window(side, size));
        let take = windows.clone().map(|window| window.len()).min().unwrap_or(0) as u16;
        for ((window, size), words) in windows.zip(sizes).zip(words.chunks_mut(WORDS)) {
            let skip = if is_ascending { size - window.end } else { window.start } as u16;
            let gauge = match self.reading {
                PoolReading::Size => Gauge { figure: take.into(), ..Gauge::default() },
                reading if reading.is_pick() && take == 0 => {
                    Gauge { figure: NO_SUCH_DIE, ..Gauge::default() }
                }
                _ if take == 0 => Gauge::default(),
                _ => Gauge { skip, take, ..Gauge::default() },
            };
            gauge.write(words);
        }
    }

    /// The figure of a group that has at most one die, which shows `value` unless it is dropped.
    pub(super) fn of_one(&self, value: Option<i64>) -> i64 {
        let (mut words, size) = ([0; WORDS], self.groups[0].lane.hands.len());
        self.start(&mut words, &[size], false);
        if let Some(value) = value {
            self.see(&mut words, Arrival { side: 0, value, is_adjacent: false }, 1, false);
        }
        figure(self.reading, &words)
    }

    /// Shows the reader `count` dice. If its figure `is_outside` the gauge, returns what it gains.
    #[inline]
    pub(super) fn see(&self, words: &mut [i64], arrival: Arrival, count: u16, is_outside: bool) -> i64 {
        if is_settled(words) {
            return 0;
        }
        let mut gauge = Gauge::read(words);
        // What the figure gains now, and the most that it could gain later.
        let (gain, later) = if self.reading == PoolReading::Beats {
            let mut rival = Gauge::read(&words[WORDS..]);
            let mut won = 0;
            if arrival.side == 0 {
                gauge.streak += gauge.admit(count) as i32;
            } else {
                // The rival's dice of a value come first, so those that wait for them are higher.
                let paired = rival.admit(count) as i32;
                won = paired.min(gauge.streak.max(0));
                gauge.streak -= paired;
            }
            rival.write(&mut words[WORDS..]);
            (won.into(), i64::from(rival.take).min(i64::from(gauge.take) + i64::from(gauge.streak)).max(0))
        } else {
            let kept = gauge.admit(count);
            let take = i64::from(gauge.take);
            let record = |now: i64, at_most: i64| {
                let best = now.max(gauge.figure);
                (best - gauge.figure, (at_most - best).max(0))
            };
            match self.reading {
                PoolReading::Same => record(kept, take),
                PoolReading::Distinct => (kept.min(1), take),
                PoolReading::Run => {
                    let streak =
                        if kept == 0 { 0 } else { 1 + gauge.streak * i32::from(arrival.is_adjacent) };
                    let change = record(streak.into(), i64::from(streak) + take);
                    gauge.streak = streak;
                    change
                }
                reading => (kept * reading.term(arrival.value), take),
            }
        };
        gauge.figure += if is_outside { 0 } else { gain };
        let settled = match &self.thresholds {
            None => (later == 0).then_some(gauge.figure),
            Some(thresholds) => {
                let passed = thresholds.partition_point(|&threshold| threshold <= gauge.figure);
                let stays =
                    thresholds.get(passed).is_none_or(|&next| gauge.figure < next.saturating_sub(later));
                let is_known = if self.reading.is_pick() { later == 0 } else { stays };
                is_known
                    .then(|| passed.checked_sub(1).map_or_else(|| thresholds[0] - 1, |last| thresholds[last]))
            }
        };
        match settled {
            Some(figure) => {
                words.fill(0);
                words[1] = figure;
            }
            None => gauge.write(words),
        }
        if is_outside { gain } else { 0 }
    }
}

/// Whether no more dice can change the figure of the reader with these gauges.
#[inline]
pub(super) fn is_settled(words: &[i64]) -> bool {
    words.iter().step_by(WORDS).all(|&counts| counts == 0)
}

/// The figure, if each die that is yet to come adds `gain` to it.
pub(super) fn forecast(words: &[i64], gain: i64) -> i64 {
    let dice: i64 = words.chunks(WORDS).map(|words| i64::from(Gauge::read(words).take)).sum();
    words[1].saturating_add(gain.saturating_mul(dice))
}

/// The figure once all dice are dealt. A rank that is still waited for has been dropped.
pub(super) fn figure(reading: PoolReading, words: &[i64]) -> i64 {
    if reading.is_pick() && !is_settled(words) { NO_SUCH_DIE } else { words[1] }
}
