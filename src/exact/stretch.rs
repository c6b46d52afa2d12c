//! The chances of a running total, in floats.
//!
//! Totals lie on a lattice, and only the stretches of it that can be reached are held, so a distant
//! jackpot costs no room in between.

use super::budget::{Budget, Footprint, Stop, product};

/// A gap of up to this many points is cheaper to fill with zeros than to keep.
const BRIDGED: i128 = 32;
/// The steps that handling a stretch takes, beyond its length.
const HANDLING: u64 = 64;

/// The chances of consecutive lattice points.
#[derive(Clone, Debug)]
pub(super) struct Stretch {
    pub(super) start: i128,
    pub(super) chances: Vec<f64>,
}

/// A stretch on its way: where it will start, the chance of that, and its chances.
pub(super) type Move<'a> = (i128, f64, &'a [f64]);

impl Footprint for Move<'_> {
    const BYTES: usize = 48;
}

impl Stretch {
    pub(super) fn certain() -> Self {
        Self { start: 0, chances: vec![1.0] }
    }

    pub(super) fn moved(&self, step: i128, chance: f64) -> Move<'_> {
        (self.start + step, chance, &self.chances)
    }

    pub(super) fn points(&self) -> impl Iterator<Item = (i128, f64)> {
        (self.start..).zip(self.chances.iter().copied())
    }

    /// Drops the ends that are below `negligible`, and returns their chance.
    fn trim(&mut self, negligible: f64) -> f64 {
        let end = self.chances.iter().rposition(|&chance| chance >= negligible).map_or(0, |last| last + 1);
        let above: f64 = self.chances.drain(end..).sum();
        let skipped = self.chances.iter().take_while(|&&chance| chance < negligible).count();
        self.start += skipped as i128;
        above + self.chances.drain(..skipped).sum::<f64>()
    }
}

/// Adds up `moves`. The chance of the ends that are below `negligible` goes to `lost`.
pub(super) fn gather(
    moves: &mut [Move],
    negligible: f64,
    lost: &mut f64,
    budget: &mut Budget,
) -> Result<Vec<Stretch>, Stop> {
    moves.sort_by_key(|&(start, ..)| start);
    let (mut stretches, mut points) = (Vec::<Stretch>::new(), 0);
    for &mut (start, chance, from) in moves {
        budget.spend(HANDLING + from.len() as u64 / 2)?;
        let is_near = |last: &&mut Stretch| start <= last.start + last.chances.len() as i128 + BRIDGED;
        let last = match stretches.last_mut().filter(is_near) {
            Some(last) => last,
            None => {
                stretches.push(Stretch { start, chances: Vec::new() });
                points += 3;
                stretches.last_mut().expect("one was just added")
            }
        };
        let offset = (start - last.start) as usize;
        let growth = (offset + from.len()).saturating_sub(last.chances.len());
        points += growth;
        budget.hold(product([points, 16]))?;
        last.chances.resize(last.chances.len() + growth, 0.0);
        last.chances[offset..].iter_mut().zip(from).for_each(|(to, from)| *to += chance * from);
    }
    stretches.retain_mut(|stretch| {
        *lost += stretch.trim(negligible);
        !stretch.chances.is_empty()
    });
    Ok(stretches)
}
