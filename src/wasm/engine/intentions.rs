use super::graph::{GraphHandle, terms};
use super::kitchen::build_kitchen;
use policygraph::Result;
use policygraph::envs::overcooked::Predicates;
use policygraph::envs::overcooked::SavedGame;
use policygraph::explain::intentions::{
    Calibration, Desire, Form, Intention, Intentions, Region, Step,
};
use policygraph::resumable::Resumable;
use policygraph::rollout::Discretizer;
use policygraph::state::{Action, Translation};
use policygraph::wasm::{from_js, resume_for, to_js_by_json};
use wasm_bindgen::prelude::*;

/// Every method takes the graph that the desires were added with.
#[wasm_bindgen]
pub struct IntentionsHandle {
    solved: Intentions,
    solving: Option<Resumable<Result<Intention>>>,
}

#[wasm_bindgen]
impl IntentionsHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(within: usize, pruned: Option<f64>) -> Self {
        let form = pruned.map_or(Form::Within(within), Form::Pruned);
        Self { solved: Intentions::new(form), solving: None }
    }

    /// Begins to solve a desire, which `advance` must finish before the next is added.
    /// `regions` are the desire's `when`, `unless` and `leadsTo`, each an array of states.
    /// Returns the conditions in them that the graph has never met.
    pub fn add(
        &mut self,
        graph: &GraphHandle,
        name: String,
        phrase: String,
        action: &str,
        regions: Vec<js_sys::Array>,
    ) -> Result<Vec<String>> {
        let (graph, mut unseen) = (&graph.0, Vec::new());
        // Built-in predicates list every value there is. Other graphs know only those they met.
        let sources = &graph.provenance().sources;
        let is_complete = sources.iter().any(|source| source.settings.contains_key("predicates"));
        let mut region = |states: &js_sys::Array| -> Result<Region> {
            let mut region = Region::default();
            for state in states.iter() {
                unseen.extend(region.include(graph.vocabulary(), &terms(state)?, is_complete)?);
            }
            Ok(region)
        };
        let place = format!("desires[{name:?}]");
        let at = |error: policygraph::Error| error.at(&place);
        let desire = Desire {
            name,
            phrase,
            when: region(&regions[0]).map_err(at)?,
            unless: region(&regions[1]).map_err(at)?,
            action: Action::find(&graph.vocabulary().actions, action).map_err(at)?,
            leads_to: regions.get(2).map(region).transpose().map_err(at)?,
        };
        let solving = Intention::solve(graph, desire, self.solved.form());
        self.solving =
            Some(Resumable::new(async move { solving.await.map_err(|it| it.at(place)) }));
        Ok(unseen)
    }

    /// Works on the latest desire for about so long. Returns whether it is solved.
    pub fn advance(&mut self, milliseconds: f64) -> Result<bool> {
        if let Some(solved) = self.solving.as_mut().and_then(|it| resume_for(milliseconds, it)) {
            self.solving = None;
            self.solved.add(solved?);
        }
        Ok(self.solving.is_none())
    }

    pub fn of(&self, graph: &GraphHandle, state: JsValue) -> Result<Vec<f64>> {
        self.solved.of(&graph.0, &graph.conditions(state)?)
    }

    pub fn metrics(&self, graph: &GraphHandle, commitment: f64) -> Result<JsValue> {
        to_js_by_json(&self.solved.metrics(&graph.0, commitment))
    }

    pub fn overall(&self, graph: &GraphHandle, commitment: f64) -> Result<JsValue> {
        to_js_by_json(&self.solved.overall(&graph.0, commitment))
    }

    pub fn curve(&self, graph: &GraphHandle, desire: Option<String>) -> Result<JsValue> {
        to_js_by_json(&self.solved.curve(&graph.0, desire.as_deref())?)
    }

    pub fn what(&self, graph: &GraphHandle, state: JsValue, commitment: f64) -> Result<JsValue> {
        to_js_by_json(&self.solved.what(&graph.0, &graph.conditions(state)?, commitment)?)
    }

    pub fn how(&self, graph: &GraphHandle, desire: &str, state: JsValue) -> Result<JsValue> {
        to_js_by_json(&self.solved.how(&graph.0, desire, &graph.conditions(state)?)?)
    }

    pub fn why(
        &self,
        graph: &GraphHandle,
        action: &str,
        state: JsValue,
        commitment: f64,
    ) -> Result<JsValue> {
        let action = graph.action(action)?;
        to_js_by_json(&self.solved.why(&graph.0, action, &graph.conditions(state)?, commitment)?)
    }

    pub fn timeline(
        &self,
        graph: &GraphHandle,
        sequence: &SequenceHandle,
        commitment: f64,
    ) -> Result<JsValue> {
        to_js_by_json(&self.solved.timeline(&graph.0, &sequence.0, commitment)?)
    }

    pub fn calibration(&self, commitment: f64) -> Result<CalibrationHandle> {
        Calibration::new(&self.solved, commitment).map(CalibrationHandle)
    }
}

#[wasm_bindgen]
pub struct CalibrationHandle(Calibration);

#[wasm_bindgen]
impl CalibrationHandle {
    pub fn add(
        &mut self,
        intentions: &IntentionsHandle,
        graph: &GraphHandle,
        sequence: &SequenceHandle,
        terminated: bool,
    ) -> Result<()> {
        self.0.add(&intentions.solved, &graph.0, &sequence.0, terminated)
    }

    pub fn report(&self, intentions: &IntentionsHandle) -> Result<JsValue> {
        to_js_by_json(&self.0.report(&intentions.solved))
    }
}

/// One agent's episode, in a graph's terms.
#[wasm_bindgen]
#[derive(Default)]
pub struct SequenceHandle(Vec<Step>);

#[wasm_bindgen]
impl SequenceHandle {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn push(
        &mut self,
        graph: &GraphHandle,
        state: JsValue,
        action: Option<String>,
        place: &str,
    ) -> Result<()> {
        let read = |terms: Vec<_>| Step::read(graph.0.vocabulary(), &terms, action.as_deref());
        self.0.push(terms(state).and_then(read).map_err(|error| error.at(place))?);
        Ok(())
    }

    #[wasm_bindgen(js_name = pushGame)]
    pub fn push_game(
        &mut self,
        graph: &GraphHandle,
        game: &str,
        kitchen: JsValue,
        predicates: JsValue,
        player: usize,
    ) -> Result<()> {
        let (saved, kitchen) = (SavedGame::load(game)?, build_kitchen(kitchen)?);
        kitchen.check_same(&saved.kitchen, "the game")?;
        kitchen.check_player(player)?;
        let predicates = Predicates::new(kitchen, &from_js(predicates)?)?;
        let translation = Translation::new(predicates.vocabulary(), graph.0.vocabulary())
            .map_err(|error| error.at("the discretizer does not suit the graph"))?;
        let mut values = vec![0; predicates.vocabulary().variables.len()];
        let mut step = |state: &_| {
            predicates.describe(state, player, &mut values);
            Step { state: translation.state(|variable| values[variable]).collect(), action: None }
        };
        let mut last = step(&saved.game.start);
        saved.game.replay(&saved.kitchen, |actions, state, _| {
            last.action = translation.action(actions[player]);
            self.0.push(std::mem::replace(&mut last, step(state)));
        });
        self.0.push(last);
        Ok(())
    }
}
