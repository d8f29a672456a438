//! The bindings of the force layout.

use policygraph::view::ForceLayout;
use policygraph::wasm::work_for;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct LayoutHandle(ForceLayout);

#[wasm_bindgen]
impl LayoutHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(nodes: usize, sources: &[usize], targets: &[usize]) -> Self {
        Self(ForceLayout::new(nodes, sources.iter().copied().zip(targets.to_vec()).collect()))
    }

    /// Works for about so long. Returns whether it is done.
    pub fn advance(&mut self, milliseconds: f64) -> bool {
        work_for(milliseconds, || self.0.advance())
    }

    pub fn done(&self) -> usize {
        self.0.progress().0
    }

    pub fn total(&self) -> usize {
        self.0.progress().1
    }

    /// Every node's x (axis 0) or y (axis 1).
    pub fn coordinates(&self, axis: usize) -> Vec<f64> {
        self.0.positions().iter().map(|position| position[axis]).collect()
    }
}
