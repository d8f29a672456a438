//! The bindings. They convert and delegate; `js/` wraps them in the public API.

mod agent;
mod counterfactual;
mod export;
mod game;
mod graph;
mod intentions;
mod job;
mod kitchen;
mod live;
mod refine;
mod view;
