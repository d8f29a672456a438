//! The built-in environments, a folder each. `api/environments.rs` lists them.

mod built_in;
pub mod cart_pole;
pub mod overcooked;

pub use built_in::BuiltIn;
