//! Sampling a kitchen's decisions under every predicate there is, to say which are missing.

use crate::envs::overcooked::SavedGame;
use crate::envs::overcooked::{Kitchen, KitchenSpec, PredicateSpec, Predicates, State};
use crate::explain::advice::{Advice, Sampler, advise};
use crate::resumable::run_to_end;
use crate::rollout::{Discretizer, Environment};
use crate::{Result, fail};
use std::rc::Rc;

const MAX_CELLS: usize = 4_000_000;

pub struct Adviser {
    pub(super) sampler: Sampler<State>,
    used: Vec<usize>,
}

impl Adviser {
    pub(super) fn new(kitchen: &Rc<Kitchen>, spec: &PredicateSpec, player: usize) -> Result<Self> {
        kitchen.check_player(player)?;
        let every = Predicates::every(kitchen.clone(), spec.as_published)?;
        let in_use = Predicates::new(kitchen.clone(), spec)?;
        let variables = in_use.vocabulary().variables.iter();
        let used = variables.map(|it| every.vocabulary().variable_index(&it.name));
        let used = used.collect::<Result<_>>()?;
        Ok(Self { sampler: Sampler::new(Rc::new(every), player), used })
    }

    /// From saved games. Without a `player`, every seat is counted.
    pub fn of_games(
        kitchen: &KitchenSpec,
        spec: &PredicateSpec,
        player: Option<usize>,
        games: &[String],
    ) -> Result<Self> {
        let kitchen = Rc::new(kitchen.build()?);
        let mut adviser = Self::new(&kitchen, spec, player.unwrap_or(0))?;
        for (episode, text) in games.iter().enumerate() {
            let saved = SavedGame::load(text)?;
            kitchen.check_same(&saved.kitchen, &format!("games[{episode}]"))?;
            for seat in player.map_or(0..kitchen.players(), |player| player..player + 1) {
                adviser.sampler.player = seat;
                saved.game.show(&saved.kitchen, episode as u64, &mut adviser.sampler);
            }
            adviser.check_size()?;
        }
        Ok(adviser)
    }

    pub fn advice(&self) -> Result<Advice<'_>> {
        run_to_end(advise(&self.sampler.sample, &self.used))
    }

    pub(super) fn check_size(&self) -> Result<()> {
        if self.sampler.sample.cell_count() > MAX_CELLS {
            fail!(
                Limit,
                "the decisions pass the limit of {MAX_CELLS} distinct ones; use fewer episodes"
            );
        }
        Ok(())
    }
}
