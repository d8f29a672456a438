//! The bindings of what only a kitchen has.

mod counterfactual;
mod game;
mod kitchen;
mod training;
