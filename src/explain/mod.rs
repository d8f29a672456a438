//! The three questions, and intentions. Each answer is data plus a sentence.

pub mod advice;
pub mod counterfactual;
mod description;
pub mod episodes;
mod evidence;
pub mod intentions;
mod rule;
mod rule_search;
mod rule_set;
pub mod sensitivity;
mod smallest_change;
mod summary;
pub mod tested;
mod what;
mod when;
mod why_not;
pub(crate) mod words;

pub use description::{Description, describe};
pub use evidence::{ActionShare, Evidence};
pub use rule::Rule;
pub use summary::{Summary, summary};
pub use what::{WhatAnswer, what};
pub use when::{WhenAnswer, WhenOptions, when};
pub use why_not::{WhyNotAnswer, WhyNotOptions, why_not};
pub use words::percent;
