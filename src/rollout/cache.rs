use super::CachedNode;
use hashbrown::HashTable;

/// A cache is emptied at this size, so that memory does not grow with the number of steps.
pub const CACHE_CAPACITY: usize = 400_000;

/// Adds a word to a 64-bit hash. Fx hashing would give only 32 bits in wasm.
#[inline]
pub fn mix(hash: u64, word: u64) -> u64 {
    (hash.rotate_left(26) ^ word).wrapping_mul(0xf135_7aea_2e62_a9c5)
}

/// Moves a hash's best-mixed bits to the low half, which is all that hashbrown reads in wasm.
#[inline]
pub fn table_hash(mixed: u64) -> u64 {
    mixed.rotate_left(32)
}

/// Holds each state's node and each player's action probabilities, by the state's cache key.
///
/// Most steps revisit a state, and then cost one look-up. The states themselves are not kept: the
/// chance that a new one is taken for a known one is about 2 in 10¹⁴.
pub(super) struct Cache {
    numbers: HashTable<u32>,
    /// The first is scratch space for states without a key.
    entries: Vec<Entry>,
    /// By entry, player and action.
    policies: Vec<f32>,
    /// Players × actions.
    width: usize,
}

#[derive(Default)]
pub(super) struct Entry {
    key: u64,
    pub node: CachedNode,
    /// A bit for each player whose policy is cached.
    pub has_policy: u32,
}

impl Cache {
    pub fn new(players: usize, actions: usize) -> Self {
        let (entries, width) = (vec![Entry::default()], players * actions);
        Self { numbers: HashTable::new(), entries, policies: vec![0.0; width], width }
    }

    /// A state's entry, and its policies by player and action.
    #[inline(always)]
    pub fn entry(&mut self, key: Option<u64>) -> (&mut Entry, &mut [f32]) {
        let number = if let Some(key) = key {
            let is_same = |&number: &u32| self.entries[number as usize].key == key;
            match self.numbers.find(table_hash(key), is_same) {
                Some(&number) => number as usize,
                None => self.add(key),
            }
        } else {
            self.entries[0] = Entry::default();
            0
        };
        (&mut self.entries[number], &mut self.policies[number * self.width..][..self.width])
    }

    #[inline(never)]
    fn add(&mut self, key: u64) -> usize {
        if self.entries.len() > CACHE_CAPACITY {
            self.numbers.clear();
            self.entries.truncate(1);
        }
        let number = self.entries.len();
        self.entries.push(Entry { key, ..Entry::default() });
        self.policies.resize(self.entries.len() * self.width, 0.0);
        let hash_of = |&number: &u32| table_hash(self.entries[number as usize].key);
        self.numbers.insert_unique(table_hash(key), number as u32, hash_of);
        number
    }
}
