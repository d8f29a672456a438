use crate::envs::overcooked::{ACTION_COUNT, Encoder, Encoding, Kitchen, State};
use crate::rollout::{Agent, Fingerprint, MEMO_CAPACITY, mix};
use crate::{Result, fail};
use rustc_hash::FxHashMap;
use serde::Deserialize;
use std::rc::Rc;
use std::task::Poll;

pub const BATCH: usize = 128;

type Policy = [f32; ACTION_COUNT];

#[derive(Clone, Copy, Deserialize)]
pub struct ModelSpec {
    pub encoding: Encoding,
    pub outputs: Outputs,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outputs {
    Logits,
    Probabilities,
}

/// A network in another wasm, asked in batches and never twice for one observation.
pub struct Model {
    encoder: Encoder,
    outputs: Outputs,
    /// Observations are numbered as first met. These have been answered.
    policies: Vec<Policy>,
    /// The rest, end to end.
    questions: Vec<f32>,
    by_observation: FxHashMap<u64, u32>,
    /// Saves encoding a state again. The lossy encodings give many states one observation.
    by_state: FxHashMap<u64, u32>,
}

impl Model {
    pub fn new(kitchen: Rc<Kitchen>, spec: ModelSpec) -> Result<Self> {
        let (encoder, outputs) = (Encoder::new(kitchen, spec.encoding)?, spec.outputs);
        let (policies, questions, by_observation, by_state) = Default::default();
        Ok(Self { encoder, outputs, policies, questions, by_observation, by_state })
    }

    pub fn questions(&self) -> &[f32] {
        &self.questions
    }

    /// Takes the network's six outputs for each question.
    pub fn answer(&mut self, outputs: &[f32]) -> Result<()> {
        let rows = outputs.as_chunks().0.iter().map(|row| self.outputs.policy(row));
        let policies = rows.collect::<Result<Vec<_>>>()?;
        assert_eq!(self.policies.len() + policies.len(), self.by_observation.len());
        if self.policies.len() >= MEMO_CAPACITY {
            self.forget_answered();
        }
        self.policies.extend(policies);
        self.questions.clear();
        Ok(())
    }

    fn forget_answered(&mut self) {
        let answered = std::mem::take(&mut self.policies).len() as u32;
        self.by_state.clear();
        self.by_observation.retain(|_, number| *number >= answered);
        self.by_observation.values_mut().for_each(|number| *number -= answered);
    }

    /// The observation's number. A new one joins the questions.
    fn observe(&mut self, state: &State, player: usize) -> u32 {
        let start = self.questions.len();
        self.encoder.append(state, player, &mut self.questions);
        let hash =
            self.questions[start..].iter().fold(1, |hash, &entry| mix(hash, entry as i32 as u64));
        let next = self.by_observation.len() as u32;
        let number = *self.by_observation.entry(hash).or_insert(next);
        if number != next {
            self.questions.truncate(start);
        }
        number
    }
}

impl Agent<State> for Model {
    fn policy(&mut self, state: &State, player: usize, policy: &mut [f32]) -> Poll<()> {
        let key =
            mix(mix(state.fingerprint(), player as u64), self.encoder.shows_urgency(state).into());
        let number = self.by_state.get(&key).copied().unwrap_or_else(|| {
            if self.by_state.len() >= MEMO_CAPACITY {
                self.by_state.clear();
            }
            let number = self.observe(state, player);
            self.by_state.insert(key, number);
            number
        });
        let Some(known) = self.policies.get(number as usize) else { return Poll::Pending };
        policy.copy_from_slice(known);
        Poll::Ready(())
    }

    fn is_timeless(&self) -> bool {
        !self.encoder.has_clock()
    }
}

impl Outputs {
    fn policy(self, row: &Policy) -> Result<Policy> {
        let top = row.iter().copied().fold(f32::NEG_INFINITY, f32::max);
        let weights =
            if self == Self::Logits { row.map(|logit| (logit - top).exp()) } else { *row };
        let total: f32 = weights.iter().sum();
        if !(total.is_normal() && weights.iter().all(|&weight| weight >= 0.0)) {
            let expected = if self == Self::Logits { "finite logits" } else { "probabilities" };
            fail!(InvalidFile, "the ONNX model gave {row:?}; expected {expected}");
        }
        Ok(weights.map(|weight| weight / total))
    }
}
