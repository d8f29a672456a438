//! A graph from recorded games.

use crate::Result;
use crate::envs::overcooked::SavedGame;
use crate::envs::overcooked::{KitchenSpec, PredicateSpec, Predicates, State};
use crate::graph::{Counter, PolicyGraph, Provenance, Source};
use crate::rollout::Environment;
use serde_json::{Map, Value};
use std::ops::Range;
use std::rc::Rc;

pub struct GameCount {
    predicates: Rc<Predicates>,
    players: Range<usize>,
    counter: Counter<State>,
    settings: Map<String, Value>,
    ids: Vec<Option<String>>,
}

impl GameCount {
    /// Without a `player`, every seat is counted.
    pub fn new(
        spec: &KitchenSpec,
        predicates: &PredicateSpec,
        player: Option<usize>,
    ) -> Result<Self> {
        let kitchen = Rc::new(spec.build()?);
        kitchen.check_player(player.unwrap_or(0))?;
        let players = player.map_or(0..kitchen.players(), |player| player..player + 1);
        let settings = super::settings(spec, &kitchen, predicates, player);
        let predicates = Rc::new(Predicates::new(kitchen, predicates)?);
        let counter = Counter::new(predicates.clone(), players.start);
        Ok(Self { predicates, players, counter, settings, ids: Vec::new() })
    }

    pub fn add(&mut self, saved: &SavedGame) -> Result<()> {
        let episode = self.ids.len();
        self.predicates.kitchen().check_same(&saved.kitchen, &format!("games[{episode}]"))?;
        for player in self.players.clone() {
            self.counter.player = player;
            saved.game.show(&saved.kitchen, episode as u64, &mut self.counter);
        }
        self.ids.push(saved.id.clone());
        self.counter.check_size()
    }

    pub fn finish(mut self) -> Result<PolicyGraph> {
        let episodes = self.ids.len() as u64;
        self.settings.insert("games".into(), self.ids.into());
        let source = Source { settings: self.settings, seed: None, first_episode: 0, episodes };
        self.counter.finish(Provenance::of(source, self.players.len()))
    }
}
