//! The bindings of `traces`.

use crate::hand_over;
use policygraph::Result;
use policygraph::resumable::Resumable;
use policygraph::traces::{Sample, SampleReader, TraceReader, advise, inspect};
use policygraph::wasm::{from_js, resume_for, text, to_js, to_js_by_json};
use std::rc::Rc;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct TraceReaderHandle(TraceReader);

#[wasm_bindgen]
impl TraceReaderHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(dialect: JsValue, settings: JsValue, in_order: bool) -> Result<Self> {
        Ok(Self(TraceReader::new(from_js(dialect)?, from_js(settings)?, in_order)))
    }

    pub fn push(&mut self, utf8: &[u8]) -> Result<()> {
        self.0.push(text(utf8))
    }

    #[wasm_bindgen(js_name = isOutOfOrder)]
    pub fn is_out_of_order(&self) -> bool {
        self.0.is_out_of_order()
    }

    /// The saved graph, and the notes.
    pub fn finish(&mut self, phrases: JsValue) -> Result<JsValue> {
        let counted = self.0.finish()?;
        let graph = counted.graph.with_phrases(from_js(phrases)?)?;
        to_js(&(hand_over(&graph)?, counted.notes))
    }
}

#[wasm_bindgen]
pub struct SampleReaderHandle(SampleReader);

#[wasm_bindgen]
impl SampleReaderHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(dialect: JsValue) -> Result<Self> {
        Ok(Self(SampleReader::new(from_js(dialect)?)))
    }

    /// Returns whether it has read enough.
    pub fn push(&mut self, utf8: &[u8]) -> Result<bool> {
        self.0.push(text(utf8))
    }

    pub fn finish(self) -> Result<SampleHandle> {
        self.0.finish().map(|sample| SampleHandle(Rc::new(sample)))
    }
}

#[wasm_bindgen]
pub struct SampleHandle(Rc<Sample>);

#[wasm_bindgen]
impl SampleHandle {
    pub fn inspect(&self, settings: JsValue) -> Result<AnalysisHandle> {
        let (sample, settings) = (self.0.clone(), from_js(settings)?);
        let work = async move { to_js_by_json(&inspect(&sample, &settings).await?) };
        Ok(AnalysisHandle(Resumable::new(work)))
    }

    pub fn advise(&self, settings: JsValue) -> Result<AnalysisHandle> {
        let (sample, settings) = (self.0.clone(), from_js(settings)?);
        let work = async move { to_js_by_json(&advise(&sample, &settings).await?) };
        Ok(AnalysisHandle(Resumable::new(work)))
    }
}

/// A report or advice that is being worked out.
#[wasm_bindgen]
pub struct AnalysisHandle(Resumable<Result<JsValue>>);

#[wasm_bindgen]
impl AnalysisHandle {
    /// Works for about this many milliseconds. Returns undefined until it is done.
    pub fn advance(&mut self, milliseconds: f64) -> Result<JsValue> {
        resume_for(milliseconds, &mut self.0).unwrap_or(Ok(JsValue::UNDEFINED))
    }
}
