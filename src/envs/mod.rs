//! The built-in environments, a folder each. `api/environments.rs` lists them.

mod agent_file;
mod built_in;
pub mod cart_pole;
pub mod features;
pub mod lunar_lander;
pub mod mountain_car;
pub mod overcooked;

pub use built_in::BuiltIn;
