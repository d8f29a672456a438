use hashbrown::HashTable;

/// A table starts afresh at this size, so that memory does not follow the number of steps.
pub const MEMO_CAPACITY: usize = 400_000;

pub trait Fingerprint {
    /// A 64-bit hash of everything but the clock and the past.
    fn fingerprint(&self) -> u64;
}

/// Adds a word to a fingerprint. Fx hashing would give only 32 bits in wasm.
#[inline]
pub fn mix(hash: u64, word: u64) -> u64 {
    (hash.rotate_left(26) ^ word).wrapping_mul(0xf135_7aea_2e62_a9c5)
}

/// For hashbrown, which in wasm reads only the low half, where a product mixes least.
#[inline]
pub fn table_hash(mixed: u64) -> u64 {
    mixed.rotate_left(32)
}

/// What an observer remembers of a state.
pub type Note = Option<u32>;

/// The states met so far, with each player's policy and the observer's note.
///
/// Most steps revisit a state, and then cost one look-up. Only fingerprints are kept: the chance
/// that a new state is taken for a known one is about 2 in 10¹⁴.
pub(super) struct Memo {
    numbers: HashTable<u32>,
    entries: Vec<Entry>,
    /// By state, player and action.
    policies: Vec<f32>,
    /// Players × actions.
    width: usize,
}

pub(super) struct Entry {
    fingerprint: u64,
    pub note: Note,
    /// A bit for each player whose policy is kept.
    pub answered: u32,
}

impl Memo {
    pub fn new(players: usize, actions: usize) -> Self {
        let (numbers, entries, policies) = Default::default();
        Self { numbers, entries, policies, width: players * actions }
    }

    /// The state's entry, and its policies by player and action.
    #[inline(always)]
    pub fn meet(&mut self, fingerprint: u64) -> (&mut Entry, &mut [f32]) {
        let is_same = |&number: &u32| self.entries[number as usize].fingerprint == fingerprint;
        let number = match self.numbers.find(table_hash(fingerprint), is_same) {
            Some(&number) => number as usize,
            None => self.add(fingerprint),
        };
        (&mut self.entries[number], &mut self.policies[number * self.width..][..self.width])
    }

    #[inline(never)]
    fn add(&mut self, fingerprint: u64) -> usize {
        if self.entries.len() == MEMO_CAPACITY {
            self.numbers.clear();
            self.entries.clear();
        }
        let number = self.entries.len();
        self.entries.push(Entry { fingerprint, note: None, answered: 0 });
        self.policies.resize(self.entries.len() * self.width, 0.0);
        let hash_of = |&number: &u32| table_hash(self.entries[number as usize].fingerprint);
        self.numbers.insert_unique(table_hash(fingerprint), number as u32, hash_of);
        number
    }
}
