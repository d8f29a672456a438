//! Testing the user's agent in edited observations.

use crate::convert::{Result, from_json};
use policygraph::api::probes::TableSpec;
use policygraph::rollout::Status;
use policygraph::rollout::external::Queue;
use pyo3::prelude::*;

/// `ask` is given an observation's positions and the share that is done, and returns an action's
/// position. It takes nearly all of the time, so the interpreter's lock is kept.
#[pyfunction]
pub fn sensitivity(spec: &str, ask: &Bound<PyAny>) -> Result<String> {
    let mut probe = from_json::<TableSpec>(spec)?.start();
    let Some(Queue::Script(queue)) = probe.queue() else { unreachable!("a table has a script") };
    while probe.advance() != Status::Done {
        let Some(positions) = queue.borrow_mut().question.take() else { continue };
        let (done, total) = probe.progress();
        let action = ask.call1((positions, done as f64 / total as f64))?.extract()?;
        queue.borrow_mut().answer(action);
    }
    Ok(probe.answer_json())
}
