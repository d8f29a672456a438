//! What the bindings call: the list of environments, work described as plain data so that any
//! worker can do it, and each call's options with their defaults and checks.

mod agents;
pub mod collecting;
mod environments;
pub mod episodes;
pub mod features;
mod field;
pub mod intentions;
mod intervention;
mod job;
pub mod kitchen;
pub mod learning;
mod observers;
mod options;
pub mod probes;
pub mod questions;
mod recordings;
pub mod runs;
mod subject;
pub mod traces;

pub use agents::{AgentSpec, AnyAgent, ModelSpec, SurrogateSpec};
pub use environments::{AnyEnv, EnvSpec, FEATURE_ENVS, KITCHENS, Row, discretizer, parse_view};
pub use field::{Field, Nested};
pub use intervention::Intervention;
pub use job::{Job, JobResult, JobSpec, Steps, Watch};
pub use options::{Given, Options};
pub use recordings::{AnyReplay, Recording};
pub use subject::{Subject, action_in};
