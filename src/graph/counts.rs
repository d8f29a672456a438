use crate::ranking;

/// How often each action was taken, in one node or in several pooled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ActionCounts<T = Vec<u64>>(pub T);

impl<T: AsRef<[u64]>> ActionCounts<T> {
    pub fn of(&self, action: usize) -> u64 {
        self.0.as_ref()[action]
    }

    pub fn total(&self) -> u64 {
        self.0.as_ref().iter().sum()
    }

    /// Zero where there are no decisions.
    pub fn probability(&self, action: usize) -> f64 {
        self.of(action) as f64 / self.total().max(1) as f64
    }

    /// The commonest action, and of several the first.
    pub fn usual(&self) -> Option<usize> {
        let counts = self.0.as_ref();
        let most = counts.iter().max().filter(|&&most| most > 0)?;
        counts.iter().position(|count| count == most)
    }

    /// Every action, the commonest first.
    pub fn ranking(&self) -> Vec<usize> {
        let mut actions: Vec<usize> = (0..self.0.as_ref().len()).collect();
        ranking::sort_by_key(&mut actions, |&action| std::cmp::Reverse(self.of(action)));
        actions
    }
}

impl ActionCounts {
    pub fn zeros(actions: usize) -> Self {
        Self(vec![0; actions])
    }

    pub fn add(&mut self, other: ActionCounts<&[u64]>) {
        self.0.iter_mut().zip(other.0).for_each(|(sum, count)| *sum += count);
    }
}
