//! The decisions that one round of practice gathers.

use super::observation::Observations;

#[derive(Clone, Copy, Debug, Default)]
pub struct Decision {
    pub action: usize,
    /// Of that action, when it was chosen.
    pub probability: f32,
    pub value: f32,
    pub reward: f32,
    pub advantage: f32,
    /// What the value should have been.
    pub target: f32,
}

/// Step by step, one decision for each *lane*: a learning seat of a game.
#[derive(Default)]
pub struct Batch {
    pub observations: Observations,
    pub decisions: Vec<Decision>,
}

impl Batch {
    pub fn clear(&mut self) {
        self.observations.clear();
        self.decisions.clear();
    }

    /// Generalised advantage estimation, from each lane's value after its last step. Agents see no
    /// clock, so to them no game ever ends.
    pub fn estimate_advantages(&mut self, last_values: &[f32], discount: f32, trace_decay: f32) {
        let mut following: Vec<_> = last_values.iter().map(|&value| (value, 0.0)).collect();
        for step in self.decisions.chunks_mut(last_values.len()).rev() {
            for (decision, (value, advantage)) in step.iter_mut().zip(&mut following) {
                let surprise = decision.reward + discount * *value - decision.value;
                decision.advantage = surprise + discount * trace_decay * *advantage;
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

    pub fn mean(&self, figure: impl Fn(&Decision) -> f32) -> f32 {
        self.decisions.iter().map(figure).sum::<f32>() / self.decisions.len() as f32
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
