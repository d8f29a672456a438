//! Which predicates to add, and which can go, judged by log-loss on held-out episodes.

mod predictor;
mod proposals;
mod sample;
mod situation;

pub use proposals::{Advice, advise};
pub use sample::{Sample, Sampler};
