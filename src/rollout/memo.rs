use super::Agent;
use rustc_hash::FxHashMap;
use std::task::{Poll, ready};

/// The table starts afresh at this size, so that memory does not follow the number of steps.
pub const MEMO_CAPACITY: usize = 400_000;

pub trait Fingerprint {
    /// A probability for each action.
    type Policy: Default + AsRef<[f32]> + AsMut<[f32]>;

    /// A 64-bit hash of everything but the clock, as one player sees it.
    fn fingerprint(&self, player: usize) -> u64;
}

/// Adds a word to a fingerprint. Fx hashing would give only 32 bits in wasm.
#[inline]
pub fn mix(hash: u64, word: u64) -> u64 {
    (hash.rotate_left(26) ^ word).wrapping_mul(0xf135_7aea_2e62_a9c5)
}

/// Remembers the policy of an agent that has no memory and ignores the clock.
///
/// Most steps revisit a state. Only fingerprints are kept: the chance that a new state is taken
/// for a known one is about 2 in 10¹⁴.
pub struct Memoized<S: Fingerprint, A> {
    agent: A,
    policies: FxHashMap<u64, S::Policy>,
}

impl<S: Fingerprint, A> Memoized<S, A> {
    pub fn new(agent: A) -> Self {
        Self { agent, policies: FxHashMap::default() }
    }
}

impl<S: Fingerprint, A: Agent<S>> Agent<S> for Memoized<S, A> {
    fn policy(&mut self, state: &S, player: usize, policy: &mut [f32]) -> Poll<()> {
        let fingerprint = state.fingerprint(player);
        if let Some(known) = self.policies.get(&fingerprint) {
            policy[..known.as_ref().len()].copy_from_slice(known.as_ref());
            return Poll::Ready(());
        }
        ready!(self.agent.policy(state, player, policy));
        if self.policies.len() == MEMO_CAPACITY {
            self.policies.clear();
        }
        let mut kept = S::Policy::default();
        kept.as_mut().copy_from_slice(policy);
        self.policies.insert(fingerprint, kept);
        Poll::Ready(())
    }
}
