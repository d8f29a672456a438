//! The engine's tests, in one program so that the crate is linked once.

mod encodings;
mod files;
mod graph;
mod layouts;
mod predicates;
mod published_graphs;
mod questions;
mod reference;
mod simulator;
mod support;
mod surrogates;
mod view;
