use super::Agent;
use rustc_hash::FxHashMap;
use std::task::{Poll, ready};

/// The table starts afresh at this size, so that memory does not follow the number of steps.
pub const MEMO_CAPACITY: usize = 400_000;

pub trait Fingerprint {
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
pub struct Memoized<A> {
    agent: A,
    starts: FxHashMap<u64, u32>,
    policies: Vec<f32>,
}

impl<A> Memoized<A> {
    pub fn new(agent: A) -> Self {
        Self { agent, starts: FxHashMap::default(), policies: Vec::new() }
    }
}

impl<S: Fingerprint, A: Agent<S>> Agent<S> for Memoized<A> {
    fn policy(&mut self, state: &S, player: usize, policy: &mut [f32]) -> Poll<()> {
        let fingerprint = state.fingerprint(player);
        if let Some(&start) = self.starts.get(&fingerprint) {
            policy.copy_from_slice(&self.policies[start as usize..][..policy.len()]);
            return Poll::Ready(());
        }
        ready!(self.agent.policy(state, player, policy));
        if self.starts.len() == MEMO_CAPACITY {
            self.starts.clear();
            self.policies.clear();
        }
        self.starts.insert(fingerprint, self.policies.len() as u32);
        self.policies.extend_from_slice(policy);
        Poll::Ready(())
    }
}
