use super::graph::GraphHandle;
use policygraph::Result;
use policygraph::wasm::from_js;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl GraphHandle {
    #[wasm_bindgen(js_name = withPhrases)]
    pub fn with_phrases(&self, phrases: JsValue) -> Result<Self> {
        self.0.clone().with_phrases(from_js(phrases)?).map(Self)
    }
}
