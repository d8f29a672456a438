//! Plays a recording's actions again, and checks every state and reward.

use super::{Episode, RecordedStep};
use crate::envs::overcooked::saved_game::check_length;
use crate::envs::overcooked::{Game, INTERACT, Item, Kitchen, Recipe, State, Tile};
use crate::{Code, Error, Result};

/// An episode whose states are known to fit the floor plan.
pub struct Recording<'a> {
    pub episode: &'a Episode,
    states: Vec<State>,
}

impl<'a> Recording<'a> {
    /// Only the kitchen's floor plan matters.
    pub fn new(episode: &'a Episode, kitchen: &Kitchen) -> Result<Self> {
        check_length(episode.steps.len())?;
        let read = |(index, step): (usize, &RecordedStep)| {
            let state =
                kitchen.read_state(&step.state.text).map_err(|it| episode.locate(index, it))?;
            let (found, players) = (step.actions.len(), state.cooks().len());
            if found != players {
                let message =
                    format!("found {found} actions; expected {players}, one for each player");
                return Err(episode.locate(index, Error::new(Code::InvalidFile, message)));
            }
            Ok(state)
        };
        let states = episode.steps.iter().enumerate().map(read).collect::<Result<_>>()?;
        Ok(Self { episode, states })
    }

    /// For each step with a delivery: the soups served, and what they paid together.
    pub fn deliveries(&self, kitchen: &Kitchen) -> Vec<(Vec<Recipe>, f64)> {
        let served = |(state, step): (&State, &RecordedStep)| {
            let serving = state.cooks().iter().zip(&step.actions).filter(|&(cook, &action)| {
                usize::from(action) == INTERACT && kitchen.grid.ahead(cook.pose).0 == Tile::Serving
            });
            let soups: Vec<_> =
                serving.filter_map(|(cook, _)| Some(cook.held.soup()?.recipe())).collect();
            (!soups.is_empty()).then_some((soups, step.reward))
        };
        self.states.iter().zip(&self.episode.steps).filter_map(served).collect()
    }

    /// A fault comes with the step that was reached.
    pub fn replay(&self, kitchen: &Kitchen) -> std::result::Result<Game, (usize, Error)> {
        let Episode { steps, .. } = self.episode;
        let mut start = kitchen.read_state(&steps[0].state.text).map_err(|error| (0, error))?;
        start.timestep = steps[0].state.timestep;
        let mut state = start.clone();
        for (index, (step, recorded)) in steps.iter().zip(&self.states).enumerate() {
            let fault = |message| {
                (index, self.episode.locate(index, Error::new(Code::InvalidFile, message)))
            };
            if !matches_recorded(kitchen, &state, recorded) {
                let [found, expected] = [recorded, &state].map(|it| kitchen.spell_state(it));
                let starter = if kitchen.old_dynamics {
                    "a full pot starts by itself"
                } else {
                    "a cook starts the pot"
                };
                return Err(fault(format!(
                    "the recorded state is {found:?}; expected {expected:?}, where the actions before it lead if {starter}"
                )));
            }
            let actions: Vec<usize> = step.actions.iter().map(|&action| action.into()).collect();
            let paid: f64 = kitchen.apply(&mut state, &actions).sparse.iter().sum();
            if (paid - step.reward).abs() > 1e-6 {
                return Err(fault(format!(
                    "the recorded reward is {}; expected {paid}, for what is served",
                    step.reward
                )));
            }
        }
        Ok(Game { start, actions: steps.iter().flat_map(|step| &step.actions).copied().collect() })
    }
}

impl Episode {
    fn locate(&self, step: usize, error: Error) -> Error {
        let error = error.within(Code::InvalidFile).at(format_args!("{}, step {step}", self.id));
        match self.steps[step].line {
            Some(line) => error.at(format_args!("line {line}")),
            None => error,
        }
    }
}

/// Some recordings let a ready soup's timer run on.
fn matches_recorded(kitchen: &Kitchen, ours: &State, recorded: &State) -> bool {
    let stopped = |mut item: Item| {
        if let Item::Soup(soup) = &mut item {
            soup.tick = soup.tick.min(kitchen.recipes.time(soup.recipe()));
        }
        item
    };
    let mut cooks = ours.cooks().iter().zip(recorded.cooks());
    cooks.all(|(a, b)| a.pose == b.pose && stopped(a.held) == stopped(b.held))
        && ours.items.iter().zip(&recorded.items).all(|(&a, &b)| stopped(a) == stopped(b))
}
