use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use std::hash::{BuildHasher, Hash};

/// Distinct slices, end to end, numbered in the order they were added.
pub struct Interner<T> {
    items: Vec<T>,
    /// Where each slice starts, and where the last ends.
    bounds: Vec<u32>,
    numbers: HashTable<u32>,
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self { items: Vec::new(), bounds: vec![0], numbers: HashTable::new() }
    }
}

impl<T: Copy + Eq + Hash> Interner<T> {
    pub fn len(&self) -> usize {
        self.numbers.len()
    }

    /// The length of all slices together.
    pub fn items(&self) -> usize {
        self.items.len()
    }

    #[inline(always)]
    pub fn get(&self, number: usize) -> &[T] {
        slice(&self.items, &self.bounds, number)
    }

    pub fn add(&mut self, new: &[T]) -> usize {
        let hash = FxBuildHasher.hash_one(new);
        // Comparing item by item beats a call to memcmp, at these lengths.
        let is_same = |&number: &u32| {
            let known = self.get(number as usize);
            known.len() == new.len() && known.iter().zip(new).all(|(a, b)| a == b)
        };
        if let Some(&number) = self.numbers.find(hash, is_same) {
            return number as usize;
        }
        let number = self.len();
        self.items.extend_from_slice(new);
        self.bounds.push(self.items.len() as u32);
        self.numbers.insert_unique(hash, number as u32, |&number| {
            FxBuildHasher.hash_one(slice(&self.items, &self.bounds, number as usize))
        });
        number
    }
}

#[inline(always)]
fn slice<'a, T>(items: &'a [T], bounds: &[u32], number: usize) -> &'a [T] {
    &items[bounds[number] as usize..bounds[number + 1] as usize]
}
