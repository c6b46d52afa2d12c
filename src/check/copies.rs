//! Finds the files that have another's throws.

use statrs::function::factorial::ln_factorial;

use super::Record;
use crate::sorting::Arrange;

/// For each record, the first one that it is a copy of. Honest files hold such a pair with at most the chance
/// `level`, however many they are.
pub(super) fn originals(records: &[Option<&Record>], level: f64) -> Vec<Option<usize>> {
    let mut read: Vec<(usize, &Record)> =
        (0..).zip(records).filter_map(|(at, record)| Some((at, (*record)?))).collect();
    let pairs = (read.len() * read.len().saturating_sub(1) / 2) as f64;
    // There are two ways to be alike, which share the level.
    let is_unlikely = |ln_chance: f64| ln_chance < (level / 2.0 / pairs).ln();
    let mut originals = vec![None; records.len()];
    let mut mark = |alike: &[(usize, &Record)]| {
        let first = alike.iter().map(|&(at, _)| at).min();
        for &(at, _) in alike.iter().filter(|&&(at, _)| Some(at) != first) {
            originals[at] = first.into_iter().chain(originals[at]).min();
        }
    };

    // The same payouts in the same order, as far as the shorter goes. Sorting puts it before its copies.
    read.arrange_by_key(|(_, record)| &record.start);
    let mut rest = &read[..];
    while let [(_, shortest), ..] = rest {
        let mut sorted = shortest.start.clone();
        sorted.sort_unstable();
        let counts: Vec<u64> = sorted.chunk_by(i128::eq).map(|same| same.len() as u64).collect();
        let copies = || rest.partition_point(|(_, record)| record.start.starts_with(&shortest.start));
        let (alike, others) =
            rest.split_at(if is_unlikely(ln_chance_in_order(&counts)) { copies() } else { 1 });
        mark(alike);
        rest = others;
    }

    // The same count of each payout.
    read.arrange_by_key(|(_, record)| record.payouts.bins());
    for alike in read.chunk_by(|a, b| a.1.payouts.bins() == b.1.payouts.bins()) {
        let counts: Vec<u64> =
            alike[0].1.payouts.bins().into_iter().flatten().map(|&(_, count)| count).collect();
        let orders =
            ln_factorial(counts.iter().sum()) - counts.iter().copied().map(ln_factorial).sum::<f64>();
        if is_unlikely(orders + ln_chance_in_order(&counts)) {
            mark(alike);
        }
    }
    originals
}

/// By the throws' own frequencies, which no dice can better. So two loaded dice do not pass for a copy.
fn ln_chance_in_order(counts: &[u64]) -> f64 {
    let throws = counts.iter().sum::<u64>() as f64;
    counts.iter().filter(|&&count| count > 0).map(|&count| count as f64 * (count as f64 / throws).ln()).sum()
}
