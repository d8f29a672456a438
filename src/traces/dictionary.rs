//! Dictionary encoding: numbers distinct cells in the order in which they first come.

use super::cell::Cell;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

/// The first byte of a number's key. No UTF-8 has this byte.
const NUMBER: u8 = 0xFF;

#[derive(Default)]
pub struct Dictionary {
    keys: IndexSet<Box<[u8]>, FxBuildHasher>,
    bytes: usize,
}

impl Dictionary {
    pub fn len(&self) -> usize {
        self.keys.len()
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// The cell's code. A new cell gets the next one.
    pub fn add(&mut self, cell: Cell) -> usize {
        let mut number_key = [NUMBER; 9];
        let key = key_of(cell, &mut number_key);
        self.keys.get_index_of(key).unwrap_or_else(|| {
            self.bytes += key.len();
            self.keys.insert_full(key.into()).0
        })
    }

    pub fn find(&self, cell: Cell) -> Option<usize> {
        self.keys.get_index_of(key_of(cell, &mut [NUMBER; 9]))
    }

    pub fn get(&self, code: usize) -> Cell<'_> {
        match &*self.keys[code] {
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
fn key_of<'a>(cell: Cell<'a>, number_key: &'a mut [u8; 9]) -> &'a [u8] {
    match cell {
        Cell::Number(number) => {
            number_key[1..].copy_from_slice(&number.to_le_bytes());
            number_key
        }
        Cell::Text(text) => text.as_bytes(),
        Cell::Empty => &[],
    }
}
