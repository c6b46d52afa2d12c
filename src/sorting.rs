//! Sorting for short lists and rare work, where the time to compile matters more than the time to run.
//!
//! The standard sorts are compiled again for each closure that they are given, as some 7 kB of code, and so is
//! the one that collects an iterator into a `BTreeMap`. These share one copy, and run a few times slower.

use std::cmp::Ordering;

/// Stable sorts.
pub(crate) trait Arrange<T> {
    fn arrange_by(&mut self, compare: &dyn Fn(&T, &T) -> Ordering);

    fn arrange_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.arrange_by(&|a, b| key(a).cmp(&key(b)));
    }
}

impl<T> Arrange<T> for [T] {
    fn arrange_by(&mut self, compare: &dyn Fn(&T, &T) -> Ordering) {
        let mut places = places(self.len(), &|a, b| compare(&self[a], &self[b]));
        for at in 0..places.len() {
            while places[at] != at {
                let place = places[at];
                self.swap(at, place);
                places.swap(at, place);
            }
        }
    }
}

/// Where each of so many items belongs.
fn places(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let (mut order, mut places) = (Vec::from_iter(0..count), vec![0; count]);
    order.sort_by(|&a, &b| compare(a, b));
    order.into_iter().enumerate().for_each(|(place, item)| places[item] = place);
    places
}

/// As `collect` into a map, but one entry at a time.
pub(crate) fn gathered<T, Map: Default + Extend<T>>(entries: impl IntoIterator<Item = T>) -> Map {
    let mut map = Map::default();
    map.extend(entries);
    map
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arranging_gives_the_order_of_a_stable_sort() {
        for count in 0..200u32 {
            let mut arranged = Vec::from_iter((0..count).map(|at| ((at * at + count) % 13, at)));
            let mut sorted = arranged.clone();
            arranged.arrange_by_key(|&(key, _)| key);
            sorted.sort_by_key(|&(key, _)| key);
            assert_eq!(arranged, sorted);
        }
    }
}
