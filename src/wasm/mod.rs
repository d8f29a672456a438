//! Values, errors, time and chance as they cross between Rust and JavaScript.
//!
//! Each folder here is a small crate of bindings that becomes one wasm file.
//!
//! A binding that gives a JavaScript value must return it in a `Result`. Node 20 inlines a call that
//! returns a bare reference, and aborts if it has to undo that optimisation during the call.

mod memory;
mod options;

use crate::resumable::Resumable;
use crate::rollout::Status;
use crate::state::parse_asked_state;
use crate::{Code, Error, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(start)]
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| {
        web_sys::console::error_1(&format!("policygraph: {panic}").into());
    }));
}

/// Thrown as `{ code, message }`, which `js/base/errors.ts` turns into a `PolicyGraphError`.
impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        to_js(&error).unwrap_or_default()
    }
}

pub fn from_js<T: DeserializeOwned>(value: JsValue) -> Result<T> {
    serde_wasm_bindgen::from_value(value)
        .map_err(|fault| Error::new(Code::InvalidArgument, fault.to_string()))
}

/// Maps become objects and `None` becomes null. Infinite rewards survive, as they would not in JSON.
pub fn to_js(value: &impl Serialize) -> Result<JsValue> {
    let serializer = serde_wasm_bindgen::Serializer::json_compatible();
    Ok(value.serialize(&serializer).expect("counts fit JavaScript's integers"))
}

/// For data keyed by users' names: `JSON.parse` keeps even `__proto__` as a plain key.
pub fn to_js_by_json(value: &impl Serialize) -> Result<JsValue> {
    parse_json(&serde_json::to_string(value).expect("keys are strings"))
}

pub fn parse_json(text: &str) -> Result<JsValue> {
    Ok(js_sys::JSON::parse(text).expect("the engine writes JSON"))
}

/// From a question's state: its text, or its pairs of variable and value.
pub fn terms(state: JsValue) -> Result<Vec<(String, String)>> {
    state.as_string().map_or_else(|| from_js(state), |text| parse_asked_state(&text))
}

/// Long text comes as bytes, because the bindings copy a string one character at a time.
pub fn text(utf8: &[u8]) -> &str {
    str::from_utf8(utf8).expect("TextEncoder writes UTF-8")
}

/// Repeats a step of work until it says that it is done, or the time is up. Returns whether it is done.
pub fn work_for(milliseconds: f64, mut step: impl FnMut() -> bool) -> bool {
    // Pages, workers and Node each have it as a global, but only pages have `window`.
    let clock = js_sys::Reflect::get(&js_sys::global(), &"performance".into());
    let clock: web_sys::Performance = clock.expect("a global performance").unchecked_into();
    let end = clock.now() + milliseconds;
    while !step() {
        if clock.now() >= end {
            return false;
        }
    }
    true
}

/// Advances for about so long, or until an external agent must answer. Returns whether it is done.
pub fn advance_for(milliseconds: f64, mut advance: impl FnMut() -> Status) -> bool {
    let mut status = Status::Running;
    work_for(milliseconds, || {
        status = advance();
        status != Status::Running
    });
    status == Status::Done
}

/// Resumes the work for about so long. Returns its result, once it has one.
pub fn resume_for<T>(milliseconds: f64, work: &mut Resumable<T>) -> Option<T> {
    let mut result = None;
    work_for(milliseconds, || {
        result = work.resume();
        result.is_some()
    });
    result
}

pub fn draw_seed() -> Result<u64> {
    getrandom::u32().map(u64::from).map_err(|fault| {
        Error::new(Code::InvalidArgument, format!("no seed could be drawn ({fault}); pass a seed"))
    })
}
