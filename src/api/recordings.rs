//! Going through a recorded episode, in any environment.

use super::environments::check_player;
use crate::Result;
use crate::discretize::Reducer;
use crate::envs::BuiltIn;
use crate::explain::intentions::Moment;
use crate::rollout::{Outcome, Replay};
use crate::state::{Translation, Vocabulary, column_index};
use serde::Deserialize;
use serde_bytes::ByteBuf;
use serde_json::Value;
use std::rc::Rc;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Recording {
    /// A saved game.
    Game(String),
    /// What a job recorded, with the start if that was not the seed's.
    Played { seed: u64, episode: u64, actions: ByteBuf, start: Option<String> },
}

pub trait AnyReplay {
    fn state_json(&self) -> String;
    /// Takes the next step, and returns its actions and outcome. None once the recording is over.
    fn step(&mut self) -> Option<(&[usize], Outcome)>;
    /// One player's remaining states and actions, in a graph's terms.
    fn moments(
        &mut self,
        discretizer: &Value,
        player: usize,
        graph: &Vocabulary,
    ) -> Result<Vec<Moment>>;
}

impl Recording {
    pub(super) fn replay<E: BuiltIn>(self, env: &E) -> Result<Replay<E::State>> {
        Ok(match self {
            Self::Game(text) => env.load_game(&text, "the game")?.1,
            Self::Played { seed, episode, actions, start } => {
                let mut replay = Replay::new(env, seed, episode, actions.into_vec());
                if let Some(start) = start {
                    replay.state = env.parse_state(&start)?;
                }
                replay
            }
        })
    }
}

pub(super) fn open<E: BuiltIn>(env: Rc<E>, recording: Recording) -> Result<Box<dyn AnyReplay>> {
    Ok(Box::new(ReplayIn { replay: recording.replay(&*env)?, env }))
}

struct ReplayIn<E: BuiltIn> {
    env: Rc<E>,
    replay: Replay<E::State>,
}

impl<E: BuiltIn> AnyReplay for ReplayIn<E> {
    fn state_json(&self) -> String {
        self.env.state_json(&self.replay.state)
    }

    fn step(&mut self) -> Option<(&[usize], Outcome)> {
        let outcome = self.replay.step(&*self.env)?;
        Some((&self.replay.actions, outcome))
    }

    fn moments(
        &mut self,
        discretizer: &Value,
        player: usize,
        graph: &Vocabulary,
    ) -> Result<Vec<Moment>> {
        check_player(&*self.env, player)?;
        if !graph.columns.is_empty() {
            return self.observed_moments(discretizer, player, graph);
        }
        let discretizer = self.env.discretizer(discretizer)?;
        let translation = Translation::new(discretizer.vocabulary(), graph)
            .map_err(|error| error.at("the discretizer does not suit the graph"))?;
        let (mut moments, mut values) =
            (Vec::new(), vec![0; discretizer.vocabulary().variables.len()]);
        loop {
            discretizer.describe(&self.replay.state, player, &mut values);
            let state = translation.state(|variable| values[variable]).collect();
            let taken = self.step().map(|(actions, _)| actions[player]);
            moments.push(Moment {
                state,
                action: taken.and_then(|it| translation.action(it)),
                ..Moment::default()
            });
            if taken.is_none() {
                return Ok(moments);
            }
        }
    }
}

impl<E: BuiltIn> ReplayIn<E> {
    /// With their columns, which tell when a desire is fulfilled even where learned states do not.
    fn observed_moments(
        &mut self,
        options: &Value,
        player: usize,
        graph: &Vocabulary,
    ) -> Result<Vec<Moment>> {
        let (source, reducer) =
            (self.env.columns(options, Some(&graph.columns))?, Reducer::new(graph)?);
        let (columns, actions, mut positions) = (source.columns(), self.env.actions(), Vec::new());
        for input in reducer.inputs() {
            let position = column_index(columns, &input.name);
            positions
                .push(position.map_err(|it| it.at("the graph does not suit the environment"))?);
        }
        let (mut moments, mut row) = (Vec::new(), Vec::new());
        loop {
            row.clear();
            source.read(&self.replay.state, player, &mut row);
            let data = positions.iter().map(|&it| columns[it].decode(row[it])).collect();
            let taken = self.step().map(|(taken, _)| &actions[taken[player]].name);
            let action = graph.actions.iter().position(|it| Some(&it.name) == taken);
            moments.push(Moment { action, ..Moment::observed(&reducer, graph, data) });
            if taken.is_none() {
                return Ok(moments);
            }
        }
    }
}
