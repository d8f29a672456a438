//! Dictionary encoding: numbers distinct cells in the order in which they first come.

use super::cell::Cell;
use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;

/// The first byte of a number's key. No UTF-8 has this byte.
const NUMBER: u8 = 0xFF;

#[derive(Default)]
pub struct Dictionary {
    /// Each cell's key, end to end, and where each ends.
    keys: Vec<u8>,
    ends: Vec<u32>,
    codes: HashTable<u32>,
}

impl Dictionary {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn bytes(&self) -> usize {
        self.keys.len()
    }

    /// The cell's code. A new cell gets the next one.
    pub fn add(&mut self, cell: Cell) -> usize {
        let mut number_key = [NUMBER; 9];
        let new = match cell {
            Cell::Number(number) => {
                number_key[1..].copy_from_slice(&number.to_le_bytes());
                &number_key
            }
            Cell::Text(text) => text.as_bytes(),
            Cell::Empty => &[],
        };
        let hash = FxBuildHasher.hash_one(new);
        // At these lengths a loop is faster than a call to memcmp.
        let is_same = |&code: &u32| {
            let known = key(&self.keys, &self.ends, code as usize);
            known.len() == new.len() && known.iter().zip(new).all(|(a, b)| a == b)
        };
        if let Some(&code) = self.codes.find(hash, is_same) {
            return code as usize;
        }
        let code = self.len();
        self.keys.extend_from_slice(new);
        self.ends.push(self.keys.len() as u32);
        self.codes.insert_unique(hash, code as u32, |&code| {
            FxBuildHasher.hash_one(key(&self.keys, &self.ends, code as usize))
        });
        code
    }

    pub fn get(&self, code: usize) -> Cell<'_> {
        match key(&self.keys, &self.ends, code) {
            [NUMBER, bytes @ ..] => {
                Cell::Number(f64::from_le_bytes(bytes.try_into().unwrap_or_default()))
            }
            [] => Cell::Empty,
            text => Cell::Text(str::from_utf8(text).unwrap_or_default()),
        }
    }

    /// The codes in the canonical order of their cells, and each code's rank in that order.
    pub fn sorted(&self) -> (Vec<u32>, Vec<u32>) {
        let mut cells: Vec<_> = (0..self.len()).map(|it| (self.get(it), it as u32)).collect();
        cells.sort_unstable_by(|first, second| first.0.compare(second.0));
        let mut ranks = vec![0; cells.len()];
        for (rank, &(_, code)) in cells.iter().enumerate() {
            ranks[code as usize] = rank as u32;
        }
        (cells.into_iter().map(|(_, code)| code).collect(), ranks)
    }
}

#[inline(always)]
fn key<'a>(keys: &'a [u8], ends: &[u32], code: usize) -> &'a [u8] {
    let start = if code == 0 { 0 } else { ends[code - 1] };
    &keys[start as usize..ends[code] as usize]
}
