use super::graph::GraphHandle;
use js_sys::{Array, Uint32Array};
use policygraph::Result;
use policygraph::api::questions;
use policygraph::state::StateTable;
use policygraph::view::{Outline, informative_variables, project};
use policygraph::wasm::to_js_by_json;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl GraphHandle {
    pub fn project(&self, names: Vec<String>) -> Result<Self> {
        project(&self.0, &names).map(Self::from)
    }

    pub fn routine(&self, options: &JsValue) -> Result<JsValue> {
        to_js_by_json(&questions::routine(&self.0, options)?)
    }

    #[wasm_bindgen(js_name = informativeVariables)]
    pub fn informative_variables(&self) -> Vec<usize> {
        informative_variables(&self.0)
    }

    pub fn outline(&self, options: &JsValue) -> Result<OutlineHandle> {
        let outline = Outline::busiest(&self.0, questions::layout_limit(options)?);
        Ok(OutlineHandle { states: outline.states(&self.0), outline })
    }
}

/// Its lists cross as typed arrays, since they can have many thousands of entries.
#[wasm_bindgen]
pub struct OutlineHandle {
    outline: Outline,
    states: StateTable,
}

#[wasm_bindgen]
impl OutlineHandle {
    /// The nodes' states laid end to end, as value numbers.
    pub fn values(&self) -> Vec<u32> {
        (0..self.states.len()).flat_map(|node| self.states.values(node)).collect()
    }

    pub fn find(&self, values: &[u32]) -> Option<usize> {
        self.states.find(values)
    }

    pub fn visits(&self) -> Option<Vec<f64>> {
        self.outline.has_counts.then(|| self.visits_over(1))
    }

    #[wasm_bindgen(js_name = nodeShares)]
    pub fn node_shares(&self) -> Vec<f64> {
        self.visits_over(self.outline.all_visits)
    }

    /// Each node's usual action, or -1.
    pub fn actions(&self) -> Vec<f64> {
        self.outline.actions.iter().map(|action| action.map_or(-1.0, |it| it as f64)).collect()
    }

    pub fn sources(&self) -> Vec<usize> {
        self.outline.links.iter().map(|link| link.from).collect()
    }

    pub fn targets(&self) -> Vec<usize> {
        self.outline.links.iter().map(|link| link.to).collect()
    }

    pub fn counts(&self) -> Option<Vec<f64>> {
        self.outline.has_counts.then(|| self.counts_over(1))
    }

    #[wasm_bindgen(js_name = linkShares)]
    pub fn link_shares(&self) -> Vec<f64> {
        self.counts_over(self.outline.decisions)
    }

    /// The nodes kept, the links kept, and the share shown.
    pub fn simplify(&self, options: &JsValue) -> Result<Array> {
        let (min_visits, min_count) = questions::simplify(options)?;
        let kept = self.outline.simplify(min_visits, min_count);
        let typed = |list: &[usize]| {
            Uint32Array::from(&list.iter().map(|&it| it as u32).collect::<Vec<_>>()[..])
        };
        Ok(Array::of3(&typed(&kept.nodes), &typed(&kept.links), &kept.shown.into()))
    }
}

impl OutlineHandle {
    fn visits_over(&self, total: u64) -> Vec<f64> {
        self.outline.visits.iter().map(|&visits| visits as f64 / total.max(1) as f64).collect()
    }

    fn counts_over(&self, total: u64) -> Vec<f64> {
        self.outline.links.iter().map(|link| link.count as f64 / total.max(1) as f64).collect()
    }
}
