use super::graph::GraphHandle;
use policygraph::Result;
use policygraph::envs::overcooked;
use policygraph::formats::export::{to_cypher, to_dot, to_graphml, to_pgeon};
use policygraph::formats::to_sql;
use policygraph::wasm::from_js;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl GraphHandle {
    /// The nodes file and the edges file.
    #[wasm_bindgen(js_name = toPgeon)]
    pub fn to_pgeon(&self) -> Result<Vec<String>> {
        to_pgeon(&self.0, &overcooked::actions()).map(Vec::from)
    }

    #[wasm_bindgen(js_name = toCypher)]
    pub fn to_cypher(&self) -> Result<String> {
        to_cypher(&self.0, &overcooked::actions())
    }

    #[wasm_bindgen(js_name = toGraphml)]
    pub fn to_graphml(&self) -> Result<String> {
        to_graphml(&self.0)
    }

    #[wasm_bindgen(js_name = toSql)]
    pub fn to_sql(&self, table: JsValue, options: JsValue) -> Result<String> {
        to_sql(&self.0, &from_js(table)?, &from_js(options)?)
    }

    #[wasm_bindgen(js_name = toDot)]
    pub fn to_dot(&self) -> Result<String> {
        to_dot(&self.0)
    }
}
