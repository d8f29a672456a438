//! Long work, which releases the interpreter's lock and stops on Ctrl-C.

use crate::convert::Result;
use policygraph::resumable::resume;
use pyo3::prelude::*;
use std::pin::pin;
use std::time::{Duration, Instant};

const SLICE: Duration = Duration::from_millis(50);

/// Runs work that pauses at checkpoints. Between slices it calls `tick`, which may raise.
pub fn run<T: Send>(
    tick: &Bound<PyAny>,
    work: impl AsyncFnOnce() -> policygraph::Result<T> + Send,
) -> Result<T> {
    let (py, tick) = (tick.py(), tick.clone().unbind());
    py.detach(|| {
        let (mut work, mut tick_if_due) = (pin!(work()), ticker(tick));
        loop {
            if let Some(result) = resume(work.as_mut()) {
                return Ok(result?);
            }
            tick_if_due()?;
        }
    })
}

/// A function to call often. Once in each slice it looks for Ctrl-C, and calls `tick`.
pub fn ticker(tick: Py<PyAny>) -> impl FnMut() -> PyResult<()> {
    let mut start = Instant::now();
    move || {
        if start.elapsed() >= SLICE {
            Python::attach(|py| py.check_signals().and_then(|()| tick.call0(py).map(drop)))?;
            start = Instant::now();
        }
        Ok(())
    }
}
