//! Which predicates to add, and which can go, judged by log-loss on held-out episodes.

mod advice;
mod model;
mod sample;
mod situation;

pub use advice::{Advice, advise};
pub use sample::{Sample, Sampler};
