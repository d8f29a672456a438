//! The engine's tests, in one program so that the crate is linked once.

mod advice;
mod cart_pole;
mod counterfactual_search;
mod counterfactuals;
mod encodings;
mod exports;
mod files;
mod fuzzed;
mod graph;
mod intentions;
mod layouts;
mod learn;
mod named;
mod pgeon;
mod predicates;
mod published_graphs;
mod questions;
mod recordings;
mod reference;
mod rollout;
mod simulator;
mod support;
mod surrogates;
mod traces;
mod view;
