use rustc_hash::FxHashMap;

/// A partition of the decisions into numbered groups.
#[derive(Clone)]
pub struct Partition {
    /// The group of each decision.
    pub of: Vec<u32>,
    pub len: usize,
}

impl Partition {
    pub fn one(decisions: usize) -> Self {
        Self { of: vec![0; decisions], len: 1 }
    }

    /// Refines the partition: decisions stay together only if `by` gives them the same value.
    pub fn split(&self, by: impl Fn(usize) -> u32) -> Self {
        let mut pairs = FxHashMap::default();
        let refined = |(decision, &group): (usize, &u32)| {
            let next = pairs.len() as u32;
            *pairs.entry((group, by(decision))).or_insert(next)
        };
        let of = self.of.iter().enumerate().map(refined).collect();
        Self { of, len: pairs.len() }
    }
}
