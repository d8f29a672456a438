use crate::hand_over;
use policygraph::Result;
use policygraph::formats::traces::{Sample, SampleReader, TraceReader, advise, inspect};
use policygraph::wasm::{from_js, to_js, to_js_by_json};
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
    pub fn finish(&mut self) -> Result<JsValue> {
        let counted = self.0.finish()?;
        Ok(to_js(&(hand_over(&counted.graph)?, counted.notes)))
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
        self.0.finish().map(SampleHandle)
    }
}

#[wasm_bindgen]
pub struct SampleHandle(Sample);

#[wasm_bindgen]
impl SampleHandle {
    pub fn inspect(&self, settings: JsValue) -> Result<JsValue> {
        Ok(to_js_by_json(&inspect(&self.0, &from_js(settings)?)?))
    }

    pub fn advise(&self, settings: JsValue) -> Result<JsValue> {
        Ok(to_js_by_json(&advise(&self.0, &from_js(settings)?)?))
    }
}

/// Text comes as bytes, because the bindings copy a string one letter at a time.
fn text(utf8: &[u8]) -> &str {
    str::from_utf8(utf8).expect("TextEncoder writes UTF-8")
}
