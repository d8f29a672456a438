//! The bindings of `traces`.

use crate::episodes::EpisodesHandle;
use crate::hand_over;
use policygraph::Result;
use policygraph::api::traces::{Phrases, Reading, dialect, settings};
use policygraph::api::{Field, Nested};
use policygraph::resumable::Resumable;
use policygraph::traces::{
    Builder, Discretizer, End, EpisodeBuilder, GraphBuilder, LogReader, SampleReader, Samples,
    Settings, TraceEpisodes, advise, inspect, observations,
};
use policygraph::wasm::{from_js, resume_for, text, to_js, to_js_by_json};
use std::cell::Cell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

/// In these options, `discretizer` holds a graph's vocabulary and sources.
fn discretizer(options: &JsValue) -> Result<Option<Discretizer>> {
    let parts: Option<(_, Vec<_>)> = from_js(options.at("discretizer"))?;
    Ok(parts.map(|(vocabulary, sources)| Discretizer::new(vocabulary, &sources)))
}

fn settings_of(options: JsValue) -> Result<Settings> {
    settings(&Field::root(options.clone()), discretizer(&options)?)
}

/// For a caller that hands the options to a worker, or has a file to open first.
#[wasm_bindgen(js_name = checkTraceOptions)]
pub fn check_trace_options(options: JsValue) -> Result<()> {
    Reading::new(&Field::root(options), None).map(drop)
}

/// `push` and `finish` each lend the reader to their task, which must end before the next call.
struct Lender<B>(Rc<Cell<Option<Box<LogReader<B>>>>>, Phrases);

impl<B: Builder + 'static> Lender<B> {
    fn new(options: JsValue, origin: JsValue) -> Result<Self> {
        let reading = Reading::new(&Field::root(options.clone()), discretizer(&options)?)?;
        let (reader, phrases) = reading.reader(from_js(origin)?);
        Ok(Self(Rc::new(Cell::new(Some(reader.into()))), phrases))
    }

    fn push(&self, utf8: Vec<u8>) -> TaskHandle {
        self.lend(async move |reader| reader.push(text(&utf8)).await.map(|()| JsValue::NULL))
    }

    /// Its task gives null if the whole text must be pushed again.
    fn finish(
        &self,
        is_cut_short: bool,
        convert: fn(B::Output, Phrases) -> Result<JsValue>,
    ) -> TaskHandle {
        let phrases = self.1.clone();
        self.lend(async move |reader| match reader.finish(End::new(is_cut_short)).await? {
            Some(output) => convert(output, phrases),
            None => Ok(JsValue::NULL),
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
    pub fn new(options: JsValue, origin: JsValue) -> Result<Self> {
        Lender::new(options, origin).map(Self)
    }

    pub fn push(&self, utf8: Vec<u8>) -> TaskHandle {
        self.0.push(utf8)
    }

    /// Its task gives the saved graph and the notes, or null.
    pub fn finish(&self, is_cut_short: bool) -> TaskHandle {
        self.0.finish(is_cut_short, |read, phrases| {
            to_js(&(hand_over(&read.graph.with_phrases(phrases)?)?, read.notes))
        })
    }
}

#[wasm_bindgen]
pub struct EpisodeReaderHandle(Lender<EpisodeBuilder>);

#[wasm_bindgen]
impl EpisodeReaderHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(options: JsValue, origin: JsValue) -> Result<Self> {
        Lender::new(options, origin).map(Self)
    }

    pub fn push(&self, utf8: Vec<u8>) -> TaskHandle {
        self.0.push(utf8)
    }

    /// Its task gives an `EpisodesHandle` and the notes, or null.
    pub fn finish(&self, is_cut_short: bool) -> TaskHandle {
        self.0.finish(is_cut_short, |read, phrases| {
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
    pub fn new(options: JsValue, origin: JsValue) -> Result<Self> {
        let dialect = dialect(&Field::root(options.clone()))?;
        Ok(Self(SampleReader::new(dialect, settings_of(options)?, from_js(origin)?)))
    }

    /// Returns whether it has read enough.
    pub fn push(&mut self, utf8: &[u8]) -> Result<bool> {
        self.0.push(text(utf8))
    }

    pub fn finish(self, is_cut_short: bool) -> Result<SampleHandle> {
        self.0.finish(End::new(is_cut_short)).map(|samples| SampleHandle(Rc::new(samples)))
    }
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
