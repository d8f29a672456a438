use super::agent::OutsideHandle;
use super::game::GameFacts;
use policygraph::Result;
use policygraph::api::Job;
use policygraph::formats::save_graph;
use policygraph::rollout::Status;
use policygraph::wasm::{from_js, to_js, work_for};
use serde::Serialize;
use wasm_bindgen::prelude::*;

/// Few enough for the slowest agent, and enough to make reading the clock cheap.
const STEPS_BETWEEN_CLOCK_READINGS: usize = 1000;

#[wasm_bindgen]
pub struct JobHandle(Job);

#[wasm_bindgen]
impl JobHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(spec: JsValue) -> Result<Self> {
        Job::new(from_js(spec)?).map(Self)
    }

    pub fn advising(spec: JsValue) -> Result<Self> {
        Job::advising(from_js(spec)?).map(Self)
    }

    /// Consumes a handle that `advising` made.
    pub fn advice(self) -> Result<JsValue> {
        super::refine::advice_of(&self.0.finish()?.adviser.expect("an advising job"))
    }

    /// Plays for about so long, or until an outside agent must answer. Returns whether it is done.
    pub fn advance(&mut self, milliseconds: f64) -> Result<bool> {
        let mut status = Ok(Status::Running);
        work_for(milliseconds, || {
            status = self.0.advance(STEPS_BETWEEN_CLOCK_READINGS);
            status != Ok(Status::Running)
        });
        Ok(status? == Status::Done)
    }

    #[wasm_bindgen(js_name = episodesDone)]
    pub fn episodes_done(&self) -> usize {
        self.0.episodes_done()
    }

    pub fn outside(&self, seat: usize) -> OutsideHandle {
        OutsideHandle { kitchen: self.0.kitchen().clone(), outside: self.0.outside(seat).cloned() }
    }

    /// Consumes the handle.
    pub fn finish(self) -> Result<JsValue> {
        #[derive(Serialize)]
        struct Output {
            sparse: Vec<f64>,
            total: Vec<f64>,
            graph: Option<String>,
            games: Vec<GameFacts>,
        }
        let result = self.0.finish()?;
        to_js(&Output {
            sparse: result.returns.iter().map(|each| each.sparse).collect(),
            total: result.returns.iter().map(|each| each.sparse + each.shaped).collect(),
            graph: result.graph.as_ref().map(save_graph),
            games: result.games.into_iter().map(GameFacts::from).collect(),
        })
    }
}
