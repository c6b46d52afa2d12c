//! A hash table whose keys are rows of integers, all of one width.

use std::hash::{BuildHasher, Hasher};

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::budget::Footprint;

/// Rows stay in the order of their first arrival, so floats are always added in the same order.
#[derive(Clone, Debug)]
pub(super) struct Rows<V> {
    width: usize,
    keys: Vec<i64>,
    pub(super) values: Vec<V>,
    index: HashTable<u32>,
}

impl<V> Rows<V> {
    pub(super) fn new(width: usize) -> Self {
        Self { width, keys: Vec::new(), values: Vec::new(), index: HashTable::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.values.len()
    }

    /// The memory taken, apart from what the values point to.
    pub(super) fn bytes(&self) -> u64
    where
        V: Footprint,
    {
        self.len() as u64 * (8 * self.width + V::BYTES + 8) as u64
    }

    pub(super) fn key(&self, row: usize) -> &[i64] {
        &self.keys[row * self.width..][..self.width]
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (&[i64], &V)> + Clone {
        self.values.iter().enumerate().map(|(row, value)| (self.key(row), value))
    }

    pub(super) fn get(&self, key: &[i64]) -> Option<&V> {
        self.position(key).map(|row| &self.values[row])
    }

    pub(super) fn position(&self, key: &[i64]) -> Option<usize> {
        self.find(hash(key), key)
    }

    #[inline]
    fn find(&self, hash: u64, key: &[i64]) -> Option<usize> {
        debug_assert_eq!(key.len(), self.width);
        self.index
            .find(hash, |&row| self.key(row as usize).iter().zip(key).all(|(a, b)| a == b))
            .map(|&row| row as usize)
    }
}

impl<V: Default> Rows<V> {
    /// The number of the row with this key, which is added if it is new.
    #[inline]
    pub(super) fn row(&mut self, key: &[i64]) -> usize {
        let hashed = hash(key);
        self.find(hashed, key).unwrap_or_else(|| self.push(hashed, key))
    }

    #[inline(never)]
    fn push(&mut self, hashed: u64, key: &[i64]) -> usize {
        let (row, width) = (self.len(), self.width);
        self.keys.extend_from_slice(key);
        self.values.push(V::default());
        let rehash = |&row: &u32| hash(&self.keys[row as usize * width..][..width]);
        self.index.insert_unique(hashed, row as u32, rehash);
        row
    }

    #[inline]
    pub(super) fn entry(&mut self, key: &[i64]) -> &mut V {
        let row = self.row(key);
        &mut self.values[row]
    }
}

#[inline]
fn hash(key: &[i64]) -> u64 {
    // Word by word, which is quicker for short keys than as bytes.
    let mut hasher = FixedState::default().build_hasher();
    key.iter().for_each(|&word| hasher.write_i64(word));
    hasher.finish()
}
