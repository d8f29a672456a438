//! Policy graphs: explain an agent that can only be watched.
//!
//! Data goes one way: environment → discretizer → counts → answers, surrogate or picture.
//! The crate is the engine of the npm package. Its Rust interface is public for its own tests and
//! may change; the JavaScript API is the stable one.

mod error;
pub mod overcooked;
pub mod rollout;
pub mod state;

pub(crate) use error::fail;
pub use error::{Code, Error, Result};
