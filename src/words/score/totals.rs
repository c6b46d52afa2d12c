//! What is counted of a list's words. All of it merges, in any order.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::letters::OtherLetters;
use crate::words::tiles::{MAX_KINDS, Measure, PLAYABLE_LENGTHS};

/// Words of one shape are alike to every statistic but the letters' and the top's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Shape {
    pub(crate) length: u32,
    pub(crate) score: u32,
    pub(crate) is_playable: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct WordCounts {
    /// The number of words of each shape.
    pub(crate) shapes: BTreeMap<Shape, u64>,
    /// How often each kind of tile is laid.
    pub(crate) tiles: [u64; MAX_KINDS],
    pub(crate) with_missing_letters: u64,
    pub(crate) others: OtherLetters,
    pub(crate) top: Top,
}

impl WordCounts {
    pub(super) fn new(top: usize) -> Self {
        let top = Top { size: top, words: BTreeSet::new(), floor: if top == 0 { u32::MAX } else { 0 } };
        let (shapes, with_missing_letters, others) = Default::default();
        Self { shapes, tiles: [0; MAX_KINDS], with_missing_letters, others, top }
    }

    pub(super) fn add_shape(&mut self, shape: Shape, words: u64) {
        if words > 0 {
            *self.shapes.entry(shape).or_default() += words;
        }
    }

    pub(super) fn add(&mut self, other: Self) {
        other.shapes.into_iter().for_each(|(shape, words)| self.add_shape(shape, words));
        self.tiles.iter_mut().zip(other.tiles).for_each(|(total, count)| *total += count);
        self.with_missing_letters += other.with_missing_letters;
        self.others.add(other.others);
        other.top.words.iter().for_each(|(Reverse(score), word)| self.top.offer(word, *score));
    }
}

/// The best words, each once. Ties go by the word, so the order of the list does not matter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Top {
    size: usize,
    words: BTreeSet<(Reverse<u32>, Box<str>)>,
    /// No lower score can enter.
    pub(super) floor: u32,
}

impl Top {
    #[cold]
    pub(super) fn offer(&mut self, word: &str, score: u32) {
        let beats_last = |(last_score, last): &(_, Box<str>)| (Reverse(score), word) < (*last_score, last);
        if self.words.len() < self.size || self.words.last().is_some_and(beats_last) {
            self.words.insert((Reverse(score), word.into()));
        }
        if self.words.len() > self.size {
            self.words.pop_last();
        }
        if let Some((Reverse(last), _)) = self.words.last().filter(|_| self.words.len() == self.size) {
            self.floor = *last;
        }
    }

    /// From the best down.
    pub(crate) fn words(&self) -> impl Iterator<Item = &str> {
        self.words.iter().map(|(_, word)| &**word)
    }
}

/// Counts the common shapes in an array, by length and score.
pub(super) struct ShapeGrid(Box<[[ShapeCount; Self::SCORES]; Self::LENGTHS]>);

/// Whether the bag can spell a word is known last, so it is added to a cell instead of choosing one.
#[derive(Clone, Copy, Default)]
struct ShapeCount {
    words: u64,
    in_bag: u64,
}

impl ShapeGrid {
    const LENGTHS: usize = 40;
    const SCORES: usize = 100;

    pub(super) fn new() -> Self {
        Self(Box::new([[ShapeCount::default(); Self::SCORES]; Self::LENGTHS]))
    }

    /// Returns `false` if the shape is outside the grid.
    #[inline(always)]
    pub(super) fn add(&mut self, word: &Measure, blanks: u8, weight: u64) -> bool {
        let row = self.0.get_mut(word.length as usize);
        let Some(cell) = row.and_then(|row| row.get_mut(word.score as usize)) else { return false };
        cell.words += weight;
        cell.in_bag += u64::from(word.is_in_bag(blanks)) * weight;
        true
    }

    pub(super) fn empty_into(self, totals: &mut WordCounts) {
        for (length, row) in (0..).zip(self.0.iter()) {
            for (score, cell) in (0..).zip(row) {
                let playable = if PLAYABLE_LENGTHS.contains(&length) { cell.in_bag } else { 0 };
                totals.add_shape(Shape { length, score, is_playable: true }, playable);
                totals.add_shape(Shape { length, score, is_playable: false }, cell.words - playable);
            }
        }
    }
}
