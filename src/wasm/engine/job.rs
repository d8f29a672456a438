use super::queue::QueueHandle;
use crate::{ENVIRONMENTS, graph_here};
use js_sys::{Array, Float64Array, Uint8Array};
use policygraph::Result;
use policygraph::api::{Job, JobSpec};
use policygraph::explain::advice::advise;
use policygraph::formats::envelope::json;
use policygraph::formats::save_graph;
use policygraph::resumable::run_to_end;
use policygraph::rollout::Status;
use policygraph::wasm::{from_js, to_js, to_js_by_json, work_for};
use wasm_bindgen::prelude::*;

/// Few enough for the slowest agent, and enough to make reading the clock cheap.
const STEPS_BETWEEN_CLOCK_READINGS: usize = 1000;

#[wasm_bindgen]
pub struct JobHandle(Box<dyn Job>);

#[wasm_bindgen]
impl JobHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(spec: JsValue) -> Result<Self> {
        from_js::<JobSpec>(spec)?.start(ENVIRONMENTS).map(Self)
    }

    /// Works for about so long, or until an external agent must answer. Returns whether it is done.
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

    pub fn queue(&self, seat: usize) -> QueueHandle {
        QueueHandle(self.0.queue(seat))
    }

    /// Consumes the handle. Returns each episode's reward and shaping, the graph, each episode's
    /// actions, the advice and the rows collected. The graph is saved as text, unless it `stays` on this thread.
    pub fn finish(self, stays: bool) -> Result<Array> {
        let result = self.0.finish()?;
        let returns: Vec<_> = result.returns.iter().map(|it| [it.reward, it.shaping]).collect();
        let actions: Array = result.actions.iter().map(|it| Uint8Array::from(&it[..])).collect();
        let advice = result.sample.as_ref().map(|(sample, used)| run_to_end(advise(sample, used)));
        let graph = match result.graph {
            Some(graph) if stays => graph_here(graph),
            graph => graph.as_ref().map(save_graph).into(),
        };
        let collected = result.collected.map_or(JsValue::UNDEFINED, |it| {
            let rows = Float64Array::from(&it.rows[..]);
            Array::of2(&json(&it.header).into(), &rows).into()
        });
        let advice = to_js_by_json(&advice.transpose()?)?;
        Ok(Array::of5(&to_js(&returns)?, &graph, &actions, &advice, &collected))
    }
}
