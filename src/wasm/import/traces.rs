//! The bindings of `traces`.

use crate::episodes::EpisodesHandle;
use crate::hand_over;
use policygraph::Result;
use policygraph::api::learning::{DEFAULT_MAX_STATES, max_states};
use policygraph::resumable::Resumable;
use policygraph::traces::{
    Builder, End, EpisodeBuilder, GraphBuilder, LogReader, SampleReader, Samples, Settings,
    TraceEpisodes, advise, composed, inspect, observations,
};
use policygraph::wasm::{from_js, resume_for, text, to_js, to_js_by_json};
use std::cell::Cell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

fn settings_of(options: JsValue) -> Result<Settings> {
    let learn = js_sys::Reflect::get(&options, &"learn".into()).ok().filter(JsValue::is_object);
    let learn = learn.map(|it| max_states(&it)).transpose()?;
    let learn = learn.map(|states| states.unwrap_or(DEFAULT_MAX_STATES));
    Ok(Settings { learn, ..from_js(options)? })
}

/// Pairs of an action and its words.
type Phrases = Vec<(String, String)>;

/// `push` and `finish` each lend the reader to their task, which must end before the next call.
struct Lender<B>(Rc<Cell<Option<Box<LogReader<B>>>>>);

impl<B: Builder + 'static> Lender<B> {
    fn new(dialect: JsValue, settings: JsValue, origin: JsValue, in_order: bool) -> Result<Self> {
        let (dialect, settings) = (from_js(dialect)?, settings_of(settings)?);
        let reader = LogReader::new(dialect, settings, from_js(origin)?, in_order);
        Ok(Self(Rc::new(Cell::new(Some(reader.into())))))
    }

    fn push(&self, utf8: Vec<u8>) -> TaskHandle {
        self.lend(async move |reader| reader.push(text(&utf8)).await.map(|()| JsValue::NULL))
    }

    /// Its task gives null if the whole text must be pushed again.
    fn finish(
        &self,
        is_cut_short: bool,
        phrases: JsValue,
        convert: fn(B::Output, Phrases) -> Result<JsValue>,
    ) -> TaskHandle {
        self.lend(async move |reader| {
            let Some(output) = reader.finish(end(is_cut_short)).await? else {
                return Ok(JsValue::NULL);
            };
            let mut phrases: Phrases = from_js(phrases)?;
            phrases.iter_mut().for_each(|(name, _)| *name = composed(name).into());
            convert(output, phrases)
        })
    }

    fn lend(
        &self,
        work: impl AsyncFnOnce(&mut LogReader<B>) -> Result<JsValue> + 'static,
    ) -> TaskHandle {
        let home = self.0.clone();
        TaskHandle(Resumable::new(async move {
            let mut reader = home.take().expect("the last task has ended");
            let result = work(&mut reader).await;
            home.set(Some(reader));
            result
        }))
    }
}

#[wasm_bindgen]
pub struct TraceReaderHandle(Lender<GraphBuilder>);

#[wasm_bindgen]
impl TraceReaderHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(
        dialect: JsValue,
        settings: JsValue,
        origin: JsValue,
        in_order: bool,
    ) -> Result<Self> {
        Lender::new(dialect, settings, origin, in_order).map(Self)
    }

    pub fn push(&self, utf8: Vec<u8>) -> TaskHandle {
        self.0.push(utf8)
    }

    /// Its task gives the saved graph and the notes, or null.
    pub fn finish(&self, is_cut_short: bool, phrases: JsValue) -> TaskHandle {
        self.0.finish(is_cut_short, phrases, |read, phrases| {
            to_js(&(hand_over(&read.graph.with_phrases(phrases)?)?, read.notes))
        })
    }
}

#[wasm_bindgen]
pub struct EpisodeReaderHandle(Lender<EpisodeBuilder>);

#[wasm_bindgen]
impl EpisodeReaderHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(
        dialect: JsValue,
        settings: JsValue,
        origin: JsValue,
        in_order: bool,
    ) -> Result<Self> {
        Lender::new(dialect, settings, origin, in_order).map(Self)
    }

    pub fn push(&self, utf8: Vec<u8>) -> TaskHandle {
        self.0.push(utf8)
    }

    /// Its task gives an `EpisodesHandle` and the notes, or null.
    pub fn finish(&self, is_cut_short: bool, phrases: JsValue) -> TaskHandle {
        self.0.finish(is_cut_short, phrases, |read, phrases| {
            let TraceEpisodes { episodes, notes } = read.with_phrases(phrases)?;
            Ok(js_sys::Array::of2(&EpisodesHandle(episodes).into(), &to_js(&notes)?).into())
        })
    }
}

#[wasm_bindgen]
pub struct SampleReaderHandle(SampleReader);

#[wasm_bindgen]
impl SampleReaderHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(dialect: JsValue, settings: JsValue, origin: JsValue) -> Result<Self> {
        Ok(Self(SampleReader::new(from_js(dialect)?, settings_of(settings)?, from_js(origin)?)))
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
    pub fn inspect(&self, settings: JsValue) -> Result<TaskHandle> {
        let (sample, settings) = (self.0.clone(), settings_of(settings)?);
        let work = async move { to_js_by_json(&inspect(&sample, &settings).await?) };
        Ok(TaskHandle(Resumable::new(work)))
    }

    pub fn observations(&self, settings: JsValue) -> Result<TaskHandle> {
        let (sample, settings) = (self.0.clone(), settings_of(settings)?);
        let work = async move { to_js_by_json(&observations(&sample, &settings).await?) };
        Ok(TaskHandle(Resumable::new(work)))
    }

    pub fn advise(&self, settings: JsValue) -> Result<TaskHandle> {
        let (sample, settings) = (self.0.clone(), settings_of(settings)?);
        let work = async move { to_js_by_json(&advise(&sample, &settings).await?) };
        Ok(TaskHandle(Resumable::new(work)))
    }
}

/// Work that may pause.
#[wasm_bindgen]
pub struct TaskHandle(pub(crate) Resumable<Result<JsValue>>);

#[wasm_bindgen]
impl TaskHandle {
    /// Works for about this many milliseconds. Returns undefined until it is done.
    pub fn advance(&mut self, milliseconds: f64) -> Result<JsValue> {
        resume_for(milliseconds, &mut self.0).unwrap_or(Ok(JsValue::UNDEFINED))
    }
}
