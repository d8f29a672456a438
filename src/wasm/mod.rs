//! The bindings. They convert and delegate; `js/` wraps them in the public API.

mod agent;
mod boundary;
mod game;
mod graph;
mod job;
mod kitchen;
mod view;
