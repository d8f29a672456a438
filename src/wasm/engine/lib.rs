//! The bindings. They convert and delegate; `js/` wraps them in the public API.

mod agent;
mod environment;
mod export;
mod graph;
mod intentions;
mod job;
mod named;
mod options;
mod overcooked;
mod view;
