//! The bindings of what only a kitchen has.

mod game;
mod kitchen;
mod training;
