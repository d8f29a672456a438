//! The built-in environments, a folder each.

pub mod overcooked;
