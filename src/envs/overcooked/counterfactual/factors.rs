//! The things in a kitchen that a cook may react to.

use super::edit::{Edit, is_legal};
use super::experience::stage;
use super::words::other_cook;
use crate::envs::BuiltIn;
use crate::envs::overcooked::{Kitchen, Pose, State};
use crate::explain::sensitivity::{FactorName, Factors};
use crate::explain::tested::NamedEdit;

#[derive(Clone, Copy)]
pub enum Factor {
    Place(usize),
    Facing(usize),
    Held(usize),
    Pot(usize),
    Counters,
}

impl Factors for Kitchen {
    type State = State;
    type Factor = Factor;

    fn factors(&self, asked: usize) -> Vec<(Factor, FactorName)> {
        let (start, mut factors) = (self.start(), Vec::new());
        let mut add = |factor, name, subject, partner| {
            factors.push((factor, FactorName { name, subject, partner }));
        };
        for player in (0..start.cooks().len()).filter(|&player| player != asked) {
            let who = other_cook(start, player);
            let id = who.trim_start_matches("my ").replace(' ', "_");
            add(Factor::Place(player), format!("{id}_place"), format!("where {who} stands"), true);
            let facing = format!("which way {who} faces");
            add(Factor::Facing(player), format!("{id}_facing"), facing, true);
            add(Factor::Held(player), format!("{id}_held"), format!("what {who} holds"), true);
        }
        for pot in self.grid.pots() {
            add(Factor::Pot(pot), format!("pot_{pot}"), format!("what is in pot {pot}"), false);
        }
        add(Factor::Counters, "counters".into(), "what lies on a counter".into(), false);
        add(Factor::Held(asked), "held".into(), "what I hold".into(), false);
        factors
    }

    fn transplant(&self, factor: Factor, state: &State, donor: &State) -> Option<State> {
        let (edit, mut edited) = (self.edit_towards(factor, state, donor)?, state.clone());
        edit.apply(&mut edited);
        is_legal(&edited).then_some(edited)
    }

    fn name_change(
        &self,
        factor: Factor,
        actual: &State,
        edited: &State,
        asked: usize,
    ) -> NamedEdit {
        let edit = self.edit_towards(factor, actual, edited).expect("they differ in this factor");
        edit.name(self, actual, edited, asked)
    }

    fn json(&self, state: &State) -> String {
        self.state_json(state)
    }
}

impl Kitchen {
    /// None if the two states are alike in this factor.
    fn edit_towards(&self, factor: Factor, state: &State, donor: &State) -> Option<Edit> {
        let differ = |ours, theirs| stage(self, ours) != stage(self, theirs);
        let at_station = |station: usize| {
            let item = donor.items[station];
            differ(state.items[station], item).then_some(Edit::Station { station, item })
        };
        let posed = |player: usize, spot_of: &State, facing_of: &State| {
            let pose_in = |state: &State| state.cooks()[player].pose;
            let pose = Pose::new(pose_in(spot_of).spot(), pose_in(facing_of).facing());
            (pose != pose_in(state)).then_some(Edit::Pose { player, pose })
        };
        match factor {
            Factor::Place(player) => posed(player, donor, state),
            Factor::Facing(player) => posed(player, state, donor),
            Factor::Held(player) => {
                let item = donor.cooks()[player].held;
                differ(state.cooks()[player].held, item).then_some(Edit::Held { player, item })
            }
            Factor::Pot(pot) => at_station(pot),
            Factor::Counters => {
                // The donor was drawn at random, so its time step picks evenly among them.
                let edits = Vec::from_iter(self.grid.counters().filter_map(at_station));
                Some(edits[(donor.timestep as usize).checked_rem(edits.len())?])
            }
        }
    }
}
