//! The rollout buffer: the decisions gathered for one round of updates.

/// Many observations end to end, each a list of inputs.
#[derive(Default)]
pub struct Observations<I = u32> {
    inputs: Vec<I>,
    ends: Vec<usize>,
}

impl<I> Observations<I> {
    /// `encode` appends the inputs of one observation, which is returned.
    #[inline]
    pub fn push(&mut self, encode: impl FnOnce(&mut Vec<I>)) -> &[I] {
        let start = self.inputs.len();
        encode(&mut self.inputs);
        self.ends.push(self.inputs.len());
        &self.inputs[start..]
    }

    #[inline]
    pub fn get(&self, index: usize) -> &[I] {
        let start = index.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        &self.inputs[start..self.ends[index]]
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Decision {
    pub action: usize,
    /// The action's probability when it was chosen.
    pub probability: f32,
    pub value: f32,
    pub reward: f32,
    /// Whether its episode ended with it, so that the lane goes on with another.
    pub is_last: bool,
    pub advantage: f32,
    /// The return that the value is trained towards.
    pub target: f32,
}

/// Step by step, one decision for each *lane*: a learning player in one environment.
#[derive(Default)]
pub struct Batch<I = u32> {
    pub observations: Observations<I>,
    pub decisions: Vec<Decision>,
}

impl<I> Batch<I> {
    pub fn clear(&mut self) {
        self.observations.inputs.clear();
        self.observations.ends.clear();
        self.decisions.clear();
    }

    /// Generalised advantage estimation, from each lane's value after its last step.
    pub fn estimate_advantages(&mut self, last_values: &[f32], discount: f32, lambda: f32) {
        let mut following: Vec<_> = last_values.iter().map(|&value| (value, 0.0)).collect();
        for step in self.decisions.chunks_mut(last_values.len()).rev() {
            for (decision, (value, advantage)) in step.iter_mut().zip(&mut following) {
                if decision.is_last {
                    (*value, *advantage) = (0.0, 0.0);
                }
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
        let mut batch: Batch = Batch { decisions, ..Batch::default() };
        batch.estimate_advantages(&[8.0, 16.0], 0.5, 0.5);
        let targets: Vec<_> = batch.decisions.iter().map(|it| it.target).collect();
        assert_eq!(targets, [3.75, 2.0, 7.0, 8.0]);
        assert!(batch.mean(|it| it.advantage).abs() < 1e-6);
        assert!((batch.mean(|it| it.advantage * it.advantage) - 1.0).abs() < 1e-5);
    }

    #[test]
    fn nothing_is_carried_back_across_the_end_of_an_episode() {
        let decision = |(reward, is_last)| Decision { reward, is_last, ..Decision::default() };
        let decisions = [(1.0, false), (2.0, true), (4.0, false)].map(decision).into();
        let mut batch: Batch = Batch { decisions, ..Batch::default() };
        batch.estimate_advantages(&[8.0], 0.5, 1.0);
        assert_eq!(Vec::from_iter(batch.decisions.iter().map(|it| it.target)), [2.0, 2.0, 8.0]);
    }
}
