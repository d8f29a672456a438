//! Runs JavaScript in QuickJS, so that Python draws with the same code as the site.

use crate::work::ticker;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rquickjs::{CatchResultExt, Context, Function, Promise, Runtime};
use std::cell::RefCell;
use std::rc::Rc;

/// QuickJS's default is a quarter of this, which a debug build can exceed.
const STACK_BYTES: usize = 1 << 20;

/// Awaits the script's `main(input)`, without the interpreter's lock. The script's `askHost` is
/// `ask`, and it has no other way out. What `ask` or `tick` raises ends it, as does Ctrl-C.
#[pyfunction]
pub fn run_script(
    py: Python,
    source: &str,
    input: &str,
    ask: Py<PyAny>,
    tick: Py<PyAny>,
) -> PyResult<String> {
    py.detach(|| {
        let failed = |error: &dyn ToString| PyRuntimeError::new_err(error.to_string());
        let raised = Rc::new(RefCell::new(None));
        let runtime = Runtime::new().map_err(|error| failed(&error))?;
        runtime.set_max_stack_size(STACK_BYTES);

        let (slot, mut tick_if_due) = (raised.clone(), ticker(tick));
        runtime.set_interrupt_handler(Some(Box::new(move || {
            tick_if_due().map_err(|error| slot.replace(Some(error))).is_err()
        })));
        let slot = raised.clone();
        let ask_host = move |request: String| {
            Python::attach(|py| ask.call1(py, (request,))?.extract::<String>(py)).map_err(|error| {
                slot.replace(Some(error));
                rquickjs::Error::Unknown
            })
        };

        let context = Context::full(&runtime).map_err(|error| failed(&error))?;
        let result = context.with(|js| {
            let run = || {
                js.globals().set("askHost", Function::new(js.clone(), ask_host)?)?;
                js.eval::<(), _>(source)?;
                js.globals().get::<_, Function>("main")?.call::<_, Promise>((input,))?.finish()
            };
            run().catch(&js).map_err(|error| failed(&error))
        });
        raised.take().map_or(result, Err)
    })
}
