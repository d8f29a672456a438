use policygraph::Result;
use policygraph::envs::overcooked::find_action;
use policygraph::rollout::external::Queue;
use policygraph::wasm::parse_json;
use wasm_bindgen::prelude::*;

/// The questions that the engine has for one seat. An agent inside the engine never has any.
#[wasm_bindgen]
pub struct QueueHandle(pub(super) Option<Queue>);

#[wasm_bindgen]
impl QueueHandle {
    /// The state that a script must act in, or null.
    pub fn state(&self) -> Result<JsValue> {
        let Some(Queue::Script(queue)) = &self.0 else { return Ok(JsValue::NULL) };
        parse_json(queue.borrow_mut().question.take().as_deref().unwrap_or("null"))
    }

    #[wasm_bindgen(js_name = answerAction)]
    pub fn answer_action(&self, action: &str, who: &str) -> Result<()> {
        let Some(Queue::Script(queue)) = &self.0 else { return Ok(()) };
        let mut queue = queue.borrow_mut();
        let action = find_action(&queue.actions, action).map_err(|error| error.at(who))?;
        queue.answer(action);
        Ok(())
    }

    /// What a model must be run on, end to end.
    pub fn observations(&self) -> Result<js_sys::Float32Array> {
        Ok(match &self.0 {
            Some(Queue::Model(queue)) => queue.borrow().questions.as_slice().into(),
            _ => js_sys::Float32Array::new_with_length(0),
        })
    }

    #[wasm_bindgen(js_name = answerOutputs)]
    pub fn answer_outputs(&self, outputs: &[f32]) -> Result<()> {
        let Some(Queue::Model(queue)) = &self.0 else { return Ok(()) };
        queue.borrow_mut().answer(outputs)
    }
}
