//! The kitchen as a built-in environment.

use super::predicates::WithBlocked;
use super::{Encoder, Kitchen, KitchenSpec, PredicateSpec, Predicates, SavedGame, ScriptedCook};
use super::{State, StateJson, actions};
use crate::discretize::{Categories, Columns, Discretizer};
use crate::envs::BuiltIn;
use crate::envs::overcooked::TrainedAgent;
use crate::formats::envelope::json;
use crate::graph::PolicyGraph;
use crate::rollout::external::Encode;
use crate::rollout::{Agent, Environment, Replay};
use crate::state::{Action, Column};
use crate::{Code, Result, fail};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use std::rc::Rc;

/// Reads the options of a kitchen, of its predicates or of an encoding.
pub fn read_options<T: DeserializeOwned>(options: &Value) -> Result<T> {
    crate::json::convert(options, Code::InvalidArgument)
}

impl BuiltIn for Kitchen {
    const ID: &str = "overcooked";

    fn from_options(options: &Value) -> Result<Self> {
        read_options::<KitchenSpec>(options)?.build()
    }

    fn actions(&self) -> Vec<Action> {
        actions()
    }

    fn parse_state(&self, text: &str) -> Result<State> {
        self.read_state(text)
    }

    fn state_json(&self, state: &State) -> String {
        json(&StateJson::new(state, self))
    }

    fn discretizer(self: &Rc<Self>, options: &Value) -> Result<Rc<dyn Discretizer<State>>> {
        Ok(Rc::new(Predicates::new(self.clone(), &read_options(options)?)?))
    }

    /// The previous action is offered only by name: a tree that copies it explains nothing.
    fn columns(
        self: &Rc<Self>,
        options: &Value,
        wanted: Option<&[Column]>,
    ) -> Result<Rc<dyn Columns<State>>> {
        const PREVIOUS: &str = "previous_action";
        let as_published = options["asPublished"] == true;
        let is_named = options["names"].as_array().is_some_and(|it| it.contains(&PREVIOUS.into()));
        let is_kept = |name: &str| match wanted {
            Some(columns) => columns.iter().any(|column| column.name == name),
            None => name != PREVIOUS || is_named,
        };
        let predicates = Predicates::matching(self.clone(), as_published, &is_kept)?;
        Ok(Rc::new(Categories::new(Rc::new(predicates))))
    }

    fn episode_columns(self: &Rc<Self>, options: &Value) -> Result<Rc<dyn Columns<State>>> {
        let predicates = self.columns(options, None)?;
        Ok(match self.players() {
            1 => predicates,
            _ => Rc::new(WithBlocked::new(self.clone(), predicates)),
        })
    }

    fn encoder(self: &Rc<Self>, encoding: &Value) -> Result<Box<dyn Encode<State>>> {
        Ok(Box::new(Encoder::new(self.clone(), read_options(encoding)?)?))
    }

    fn settings(&self, options: &Value, predicates: Option<&Value>) -> Map<String, Value> {
        let (mut kitchen, mut settings) = (options.clone(), Map::new());
        kitchen["oldDynamics"] = self.old_dynamics.into();
        kitchen["horizon"] = self.horizon.into();
        if let (Some(predicates), Some(fields)) = (predicates, kitchen.as_object_mut()) {
            // Equal settings let merged runs join, so these keep the shape that was released.
            fields.retain(|_, value| !value.as_object().is_some_and(Map::is_empty));
            settings.insert("predicates".into(), predicates["names"].clone());
            settings.insert("asPublished".into(), (predicates["asPublished"] == true).into());
        }
        settings.insert("kitchen".into(), kitchen);
        settings
    }

    fn check_same_rules(&self, other: &Self, what: &str) -> Result<()> {
        self.check_same(other, what)
    }

    /// The published predicates and the corrected ones share their names and values.
    fn check_graph(graph: &PolicyGraph, predicates: &Value) -> Result<()> {
        let ours = predicates["asPublished"] == true;
        let sources = graph.provenance().sources.iter();
        let mut theirs =
            sources.filter_map(|it| it.settings.get("asPublished")?.as_bool()).peekable();
        if theirs.peek().is_some() && !theirs.any(|it| it == ours) {
            fail!(
                Mismatch,
                "the graph was fitted with asPublished: {}; expected a discretizer with the same",
                !ours
            );
        }
        Ok(())
    }

    fn scripted_agent(self: &Rc<Self>) -> Result<Box<dyn Agent<State>>> {
        Ok(Box::new(ScriptedCook::new(self.clone())))
    }

    fn trained_agent(self: &Rc<Self>, file: &[u8]) -> Result<Box<dyn Agent<State>>> {
        Ok(Box::new(TrainedAgent::load(file)?.agent(self.clone())?))
    }

    fn candidates(self: &Rc<Self>, options: &Value) -> Result<Rc<dyn Discretizer<State>>> {
        let as_published = read_options::<PredicateSpec>(options)?.as_published;
        Ok(Rc::new(Predicates::every(self.clone(), as_published)?))
    }

    fn load_game(&self, text: &str, what: &str) -> Result<(Option<String>, Replay<State>)> {
        let SavedGame { id, kitchen, game, .. } = SavedGame::load(text)?;
        self.check_same(&kitchen, what)?;
        Ok((id, Replay::from_state(game.start, game.actions)))
    }
}
