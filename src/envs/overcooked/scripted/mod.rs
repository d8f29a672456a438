//! A cook that follows rules of thumb in any kitchen.
//!
//! It has no memory. It works out what every cook would do in its place, gives way to those with
//! more pressing errands, and leaves stand-offs to chance.

mod errands;
mod rooms;
mod routes;

use super::{ACTION_COUNT, INTERACT, Item, Kitchen, Pose, STAY, State};
use crate::rollout::Agent;
use errands::{Errand, Outlook};
use rooms::Rooms;
use routes::{Route, crosses, search};
use std::rc::Rc;
use std::task::Poll;

/// The chance of a random move instead of the planned action, which varies the episodes.
const WANDERING: f32 = 0.02;
/// The same when another cook may want the same cell, or bars the way.
const WANDERING_IN_A_STAND_OFF: f32 = 0.3;

pub struct ScriptedCook {
    kitchen: Rc<Kitchen>,
    rooms: Rooms,
}

/// What one cook is about to do.
struct Intent {
    pose: Pose,
    errand: Errand,
    /// Round the other cooks if there is a way, else through them.
    route: Route,
    is_barred: bool,
    /// The higher goes first.
    priority: (usize, usize),
}

impl ScriptedCook {
    pub fn new(kitchen: Rc<Kitchen>) -> Self {
        Self { rooms: Rooms::new(&kitchen.grid), kitchen }
    }

    fn intent(&self, state: &State, player: usize) -> Intent {
        /// A detour longer than this is worse than waiting for the way to clear.
        const LONGEST_DETOUR: usize = 12;
        let (grid, cook) = (&self.kitchen.grid, state.cooks()[player]);
        let errand = Outlook::new(&self.kitchen, &self.rooms, state, player).errand();
        let arrives =
            |pose| grid.station_ahead(pose).is_some_and(|at| errand.stations.contains(&at));
        let direct = search(grid, cook.pose, &[], arrives).unwrap_or_default();
        let clear = search(grid, cook.pose, &taken_spots(state, player), arrives)
            .filter(|route| route.len() <= direct.len() + LONGEST_DETOUR);
        let urgency = match cook.held {
            _ if errand.stations.is_empty() => 0,
            _ if errand.is_early => 1,
            Item::Nothing => 2,
            Item::Onion | Item::Tomato => 3,
            Item::Dish => 4,
            Item::Soup(_) => 5,
        };
        let is_barred = clear.is_none() && !direct.is_empty();
        let priority = (urgency, state.cooks().len() - player);
        Intent { pose: cook.pose, errand, route: clear.unwrap_or(direct), is_barred, priority }
    }

    /// The action, and whether it is taken in a stand-off.
    fn choose(&self, state: &State, player: usize) -> (usize, bool) {
        let mut others: Vec<Intent> =
            (0..state.cooks().len()).map(|it| self.intent(state, it)).collect();
        let me = others.remove(player);
        let (here, taken) = (me.pose.spot(), taken_spots(state, player));
        let is_free_to_go = !me.is_barred && !me.errand.is_early && !me.errand.stations.is_empty();
        let goes_first = |other: &&Intent| other.priority > me.priority;

        let mut held_up =
            others.iter().filter(|other| other.is_barred && crosses(&other.route, here));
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
        let must_wait = others.iter().filter(goes_first).any(claims_next);
        let is_contested =
            others.iter().any(|other| self.is_within_a_step(other.pose, next.spot()));
        if must_wait {
            (STAY, is_free_to_go)
        } else {
            (next.facing(), is_contested && me.is_barred)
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
        let wandering = if is_stand_off { WANDERING_IN_A_STAND_OFF } else { WANDERING };
        // A stray interact could spoil a soup, so chance only moves or stays.
        policy[..INTERACT].fill(wandering / INTERACT as f32);
        policy[INTERACT] = 0.0;
        policy[action] += 1.0 - wandering;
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
