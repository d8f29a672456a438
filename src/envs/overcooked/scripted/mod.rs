//! A cook that follows rules of thumb in any kitchen.
//!
//! It has no memory. It works out what every cook would do in its place, gives way to those with
//! more pressing subgoals, and leaves stand-offs to chance.

mod regions;
mod routes;
mod subgoals;

use super::{ACTION_COUNT, INTERACT, Item, Kitchen, Pose, STAY, State};
use crate::rollout::Agent;
use regions::Regions;
use routes::{Route, crosses, search};
use std::rc::Rc;
use std::task::Poll;
use subgoals::{Subgoal, SubgoalChooser};

/// The chance of a random move instead of the planned action, which varies the episodes.
const EPSILON: f32 = 0.02;
/// The same when another cook may want the same cell, or blocks the way.
const EPSILON_IN_A_STAND_OFF: f32 = 0.3;

pub struct ScriptedCook {
    kitchen: Rc<Kitchen>,
    regions: Regions,
}

/// What one cook is about to do.
struct Intent {
    pose: Pose,
    subgoal: Subgoal,
    /// Around the other cooks if there is a way, else through them.
    route: Route,
    is_blocked: bool,
    /// The higher goes first.
    priority: (usize, usize),
}

impl ScriptedCook {
    pub fn new(kitchen: Rc<Kitchen>) -> Self {
        Self { regions: Regions::new(&kitchen.grid), kitchen }
    }

    fn intent(&self, state: &State, player: usize) -> Intent {
        /// A detour longer than this is worse than waiting for the way to clear.
        const MAX_DETOUR: usize = 12;
        let (grid, cook) = (&self.kitchen.grid, state.cooks()[player]);
        let subgoal = SubgoalChooser::new(&self.kitchen, &self.regions, state, player).subgoal();
        let arrives =
            |pose| grid.station_ahead(pose).is_some_and(|at| subgoal.stations.contains(&at));
        let direct = search(grid, cook.pose, &[], arrives).unwrap_or_default();
        let clear = search(grid, cook.pose, &taken_spots(state, player), arrives)
            .filter(|route| route.len() <= direct.len() + MAX_DETOUR);
        let urgency = match cook.held {
            _ if subgoal.stations.is_empty() => 0,
            _ if subgoal.must_wait => 1,
            Item::Nothing => 2,
            Item::Onion | Item::Tomato => 3,
            Item::Dish => 4,
            Item::Soup(_) => 5,
        };
        let is_blocked = clear.is_none() && !direct.is_empty();
        let priority = (urgency, state.cooks().len() - player);
        Intent { pose: cook.pose, subgoal, route: clear.unwrap_or(direct), is_blocked, priority }
    }

    /// The action, and whether it is taken in a stand-off.
    fn choose(&self, state: &State, player: usize) -> (usize, bool) {
        let mut others: Vec<Intent> =
            (0..state.cooks().len()).map(|it| self.intent(state, it)).collect();
        let me = others.remove(player);
        let (here, taken) = (me.pose.spot(), taken_spots(state, player));
        let is_free_to_go =
            !me.is_blocked && !me.subgoal.must_wait && !me.subgoal.stations.is_empty();
        let goes_first = |other: &&Intent| other.priority > me.priority;

        let mut held_up =
            others.iter().filter(|other| other.is_blocked && crosses(&other.route, here));
        if let Some(other) = held_up.find(goes_first).filter(|_| !is_free_to_go) {
            let is_aside = |pose: Pose| !crosses(&other.route, pose.spot());
            if let Some(way_out) = search(&self.kitchen.grid, me.pose, &taken, is_aside) {
                return (way_out[0].facing(), false);
            }
        }
        let Some(&next) = me.route.first() else {
            return (if is_free_to_go { INTERACT } else { STAY }, false);
        };
        if next.spot() == here {
            return (next.facing(), false);
        }
        let claims_next = |other: &Intent| {
            let claimed = if is_free_to_go { other.route.len().min(1) } else { other.route.len() };
            crosses(&other.route[..claimed], next.spot())
        };
        let gives_way = others.iter().filter(goes_first).any(claims_next);
        let is_contested =
            others.iter().any(|other| self.is_within_a_step(other.pose, next.spot()));
        if gives_way {
            (STAY, is_free_to_go)
        } else {
            (next.facing(), is_contested && me.is_blocked)
        }
    }

    fn is_within_a_step(&self, pose: Pose, spot: usize) -> bool {
        (0..ACTION_COUNT).any(|action| self.kitchen.grid.after(pose, action).spot() == spot)
    }
}

fn taken_spots(state: &State, player: usize) -> Vec<usize> {
    let others = state.cooks().iter().enumerate().filter(|&(other, _)| other != player);
    others.map(|(_, cook)| cook.pose.spot()).collect()
}

impl Agent<State> for ScriptedCook {
    fn policy(&mut self, state: &State, player: usize, policy: &mut [f32]) -> Poll<()> {
        let (action, is_stand_off) = self.choose(state, player);
        let epsilon = if is_stand_off { EPSILON_IN_A_STAND_OFF } else { EPSILON };
        // A stray interact could spoil a soup, so chance only moves or stays.
        policy[..INTERACT].fill(epsilon / INTERACT as f32);
        policy[INTERACT] = 0.0;
        policy[action] += 1.0 - epsilon;
        Poll::Ready(())
    }

    fn is_cacheable(&self) -> bool {
        true
    }

    /// Each route is a search over the floor.
    fn cost(&self) -> usize {
        self.kitchen.grid.spot_count()
    }
}
