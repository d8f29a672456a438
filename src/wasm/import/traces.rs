//! The bindings of `traces`.

use crate::hand_over;
use policygraph::Result;
use policygraph::resumable::Resumable;
use policygraph::traces::{End, SampleReader, Samples, TraceReader, advise, composed, inspect};
use policygraph::wasm::{from_js, resume_for, text, to_js, to_js_by_json};
use std::rc::Rc;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct TraceReaderHandle(TraceReader);

#[wasm_bindgen]
impl TraceReaderHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(
        dialect: JsValue,
        settings: JsValue,
        origin: JsValue,
        in_order: bool,
    ) -> Result<Self> {
        Ok(Self(TraceReader::new(
            from_js(dialect)?,
            from_js(settings)?,
            from_js(origin)?,
            in_order,
        )))
    }

    pub fn push(&mut self, utf8: &[u8]) -> Result<()> {
        self.0.push(text(utf8))
    }

    /// The saved graph and the notes, or undefined if the whole text must be pushed again.
    pub fn finish(&mut self, is_cut_short: bool, phrases: JsValue) -> Result<JsValue> {
        let Some(counted) = self.0.finish(end(is_cut_short))? else {
            return Ok(JsValue::UNDEFINED);
        };
        let mut phrases: Vec<(String, String)> = from_js(phrases)?;
        phrases.iter_mut().for_each(|(name, _)| *name = composed(name).into());
        let graph = counted.graph.with_phrases(phrases)?;
        to_js(&(hand_over(&graph)?, counted.notes))
    }
}

#[wasm_bindgen]
pub struct SampleReaderHandle(SampleReader);

#[wasm_bindgen]
impl SampleReaderHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(dialect: JsValue, settings: JsValue, origin: JsValue) -> Result<Self> {
        Ok(Self(SampleReader::new(from_js(dialect)?, from_js(settings)?, from_js(origin)?)))
    }

    /// Returns whether it has read enough.
    pub fn push(&mut self, utf8: &[u8]) -> Result<bool> {
        self.0.push(text(utf8))
    }

    pub fn finish(self, is_cut_short: bool) -> Result<SampleHandle> {
        self.0.finish(end(is_cut_short)).map(|samples| SampleHandle(Rc::new(samples)))
    }
}

fn end(is_cut_short: bool) -> End {
    if is_cut_short { End::CutShort } else { End::Whole }
}

#[wasm_bindgen]
pub struct SampleHandle(Rc<Samples>);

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
