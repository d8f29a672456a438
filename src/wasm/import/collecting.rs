//! The bindings of collecting rows from the user's own code, and of keeping rows as episodes.

use crate::episodes::EpisodesHandle;
use crate::from_json;
use js_sys::{Array, Float64Array};
use policygraph::Result;
use policygraph::api::collecting::{Cell, EpisodesBuilder, NamedCollector, Taken};
use policygraph::formats::envelope::json;
use policygraph::rollout::Outcome;
use policygraph::wasm::from_js;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct CollectorHandle(NamedCollector);

#[wasm_bindgen]
impl CollectorHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(offered: &str) -> Result<Self> {
        Ok(Self(NamedCollector::new(from_json(offered)?)))
    }

    pub fn keep(&mut self, rows_per_episode: Option<usize>) {
        self.0.keep(rows_per_episode);
    }

    /// `words` is the JSON of each column's name and text. One whose text is empty has its number.
    pub fn see(&mut self, player: usize, words: &str, numbers: &[f64]) -> Result<()> {
        let words: Vec<(String, String)> = from_json(words)?;
        let cells = words.into_iter().zip(numbers).map(|((name, text), &number)| {
            (name, if text.is_empty() { Cell::Number(number) } else { Cell::Text(text) })
        });
        self.0.see(player, cells)
    }

    pub fn decide(
        &mut self,
        player: usize,
        name: String,
        numbers: Vec<f64>,
        listed: bool,
    ) -> Result<()> {
        self.0.decide(player, Taken { name, numbers, listed })
    }

    pub fn pay(
        &mut self,
        player: usize,
        reward: f64,
        shaping: f64,
        terminated: bool,
        truncated: bool,
    ) {
        self.0.pay(player, Outcome { reward, shaping, terminated, truncated });
    }

    #[wasm_bindgen(js_name = endEpisode)]
    pub fn end_episode(&mut self) -> bool {
        self.0.end_episode()
    }

    /// The JSON of the header, and the rows, as a job gives them.
    pub fn take(&mut self) -> Result<Array> {
        let collected = self.0.take()?;
        Ok(Array::of2(&json(&collected.header).into(), &Float64Array::from(&collected.rows[..])))
    }
}

#[wasm_bindgen]
pub struct EpisodesBuilderHandle(EpisodesBuilder);

#[wasm_bindgen]
impl EpisodesBuilderHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(ids: JsValue, agents: Vec<String>) -> Result<Self> {
        Ok(Self(EpisodesBuilder::new(from_js(ids)?, agents)))
    }

    pub fn wants(&self, episode: f64) -> bool {
        self.0.wants(episode as u64)
    }

    pub fn add(&mut self, header: &str, rows: &[f64], first: f64) -> Result<()> {
        self.0.add(from_json(header)?, rows, first as u64)
    }

    /// Consumes the handle.
    pub fn finish(self) -> Result<EpisodesHandle> {
        self.0.finish().map(EpisodesHandle)
    }
}

#[wasm_bindgen]
impl EpisodesHandle {
    /// An episode's position in its source.
    pub fn number(&self, index: usize) -> f64 {
        self.0.kept[index].number as f64
    }
}
