//! The rollout buffer: the decisions gathered for one round of updates.

/// Many observations end to end, each a list of active features.
#[derive(Default)]
pub struct Observations {
    active: Vec<u32>,
    ends: Vec<usize>,
}

impl Observations {
    /// `encode` appends the active features of one observation, which is returned.
    #[inline]
    pub fn push(&mut self, encode: impl FnOnce(&mut Vec<u32>)) -> &[u32] {
        let start = self.active.len();
        encode(&mut self.active);
        self.ends.push(self.active.len());
        &self.active[start..]
    }

    #[inline]
    pub fn get(&self, index: usize) -> &[u32] {
        let start = index.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        &self.active[start..self.ends[index]]
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Decision {
    pub action: usize,
    /// The action's probability when it was chosen.
    pub probability: f32,
    pub value: f32,
    pub reward: f32,
    pub advantage: f32,
    /// The return that the value is trained towards.
    pub target: f32,
}

/// Step by step, one decision for each *lane*: a learning player in one environment.
#[derive(Default)]
pub struct Batch {
    pub observations: Observations,
    pub decisions: Vec<Decision>,
}

impl Batch {
    pub fn clear(&mut self) {
        self.observations.active.clear();
        self.observations.ends.clear();
        self.decisions.clear();
    }

    /// Generalised advantage estimation, from each lane's value after its last step. It always
    /// bootstraps: episodes are only ever truncated, between two batches.
    pub fn estimate_advantages(&mut self, last_values: &[f32], discount: f32, lambda: f32) {
        let mut following: Vec<_> = last_values.iter().map(|&value| (value, 0.0)).collect();
        for step in self.decisions.chunks_mut(last_values.len()).rev() {
            for (decision, (value, advantage)) in step.iter_mut().zip(&mut following) {
                let td_error = decision.reward + discount * *value - decision.value;
                decision.advantage = td_error + discount * lambda * *advantage;
                decision.target = decision.value + decision.advantage;
                (*value, *advantage) = (decision.value, decision.advantage);
            }
        }
        let mean = self.mean(|it| it.advantage);
        let deviation = self.mean(|it| (it.advantage - mean) * (it.advantage - mean)).sqrt();
        for decision in &mut self.decisions {
            decision.advantage = (decision.advantage - mean) / (deviation + 1e-8);
        }
    }

    pub fn mean(&self, quantity: impl Fn(&Decision) -> f32) -> f32 {
        self.decisions.iter().map(quantity).sum::<f32>() / self.decisions.len() as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn targets_follow_each_lane_and_advantages_are_normalised() {
        let decision = |(reward, value)| Decision { reward, value, ..Decision::default() };
        let decisions = [(1.0, 2.0), (0.0, 0.0), (3.0, 4.0), (0.0, 0.0)].map(decision).into();
        let mut batch = Batch { decisions, ..Batch::default() };
        batch.estimate_advantages(&[8.0, 16.0], 0.5, 0.5);
        let targets: Vec<_> = batch.decisions.iter().map(|it| it.target).collect();
        assert_eq!(targets, [3.75, 2.0, 7.0, 8.0]);
        assert!(batch.mean(|it| it.advantage).abs() < 1e-6);
        assert!((batch.mean(|it| it.advantage * it.advantage) - 1.0).abs() < 1e-5);
    }
}
