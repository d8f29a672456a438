//! The bindings. They convert and delegate; `js/` wraps them in the public API.

mod boundary;
mod game;
mod graph;
mod job;
mod kitchen;
