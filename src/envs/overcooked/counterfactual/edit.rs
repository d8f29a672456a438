//! The things about a kitchen that could have been otherwise.

use super::Experience;
use crate::envs::BuiltIn;
use crate::envs::overcooked::{INTERACT, Item, Kitchen, Pose, STAY, Soup, State};
use crate::explain::counterfactual::{Counterfactual, Editable};
use crate::explain::tested::{Describe, NamedEdit};
use crate::explain::words::counted;
use serde_json::{Value, json};
use std::rc::Rc;

/// One thing changed to something that play could bring about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    Held { player: usize, item: Item },
    Station { station: usize, item: Item },
    Pose { player: usize, pose: Pose },
}

impl Edit {
    pub(super) fn apply(self, state: &mut State) {
        match self {
            Self::Held { player, item } => state.cooks_mut()[player].held = item,
            Self::Station { station, item } => state.items[station] = item,
            Self::Pose { player, pose } => state.cooks_mut()[player].pose = pose,
        }
    }
}

/// Edits that are each legal may still put two cooks on one cell.
pub(super) fn is_legal(state: &State) -> bool {
    let spot = |player: usize| state.cooks()[player].pose.spot();
    (1..state.cooks().len()).all(|player| (0..player).all(|other| spot(other) != spot(player)))
}

/// The edits for a question to one cook about one action.
pub struct Editor {
    pub kitchen: Rc<Kitchen>,
    pub player: usize,
    pub action: usize,
    pub experience: Experience,
    /// An answer says so, since a cook that was trained for one seat then plays badly.
    pub is_self_play: bool,
}

impl Editable for Editor {
    type State = State;
    type Edit = Edit;

    fn edits(&self, state: &State) -> Vec<Edit> {
        let grid = &self.kitchen.grid;
        let (portable, in_pots) = possible_items(&self.kitchen, state);
        let (mut edits, mut moves, mut poses) = (Vec::new(), Vec::new(), Vec::new());
        for (player, cook) in state.cooks().iter().enumerate() {
            let others = portable.iter().filter(|&&item| item != cook.held);
            edits.extend(others.map(|&item| Edit::Held { player, item }));
            let reachable = grid.reachable_poses(cook.pose);
            moves.extend(reachable[1..].iter().map(|&pose| Edit::Pose { player, pose }));
            poses.extend(reachable);
        }
        let in_reach = grid.faced_from(&poses);
        for (station, &present) in state.items.iter().enumerate().filter(|it| in_reach[it.0]) {
            let items = if grid.pots().contains(&station) { &in_pots } else { &portable };
            let others = items.iter().filter(|&&item| item != present);
            edits.extend(others.map(|&item| Edit::Station { station, item }));
        }
        edits.extend(moves);
        edits
    }

    fn apply_edit(&self, state: &mut State, edit: Edit) {
        edit.apply(state);
    }

    fn conflict(&self, a: Edit, b: Edit) -> bool {
        match (a, b) {
            (Edit::Held { player: a, .. }, Edit::Held { player: b, .. })
            | (Edit::Station { station: a, .. }, Edit::Station { station: b, .. })
            | (Edit::Pose { player: a, .. }, Edit::Pose { player: b, .. }) => a == b,
            _ => false,
        }
    }

    fn is_last_resort(&self, edit: Edit) -> bool {
        matches!(edit, Edit::Pose { player, .. } if player == self.player)
    }

    fn is_legal(&self, state: &State) -> bool {
        is_legal(state)
    }

    fn is_familiar(&self, state: &State, edits: &[Edit]) -> bool {
        self.experience.has_one_like(state, edits)
    }

    /// Compared with staying, while the other cooks stay. To stay is never meant to have one.
    fn has_effect(&self, state: &State) -> bool {
        let after = |action| {
            let (mut next, mut actions) = (state.clone(), vec![STAY; state.cooks().len()]);
            actions[self.player] = action;
            self.kitchen.apply(&mut next, &actions);
            next
        };
        self.action == STAY || after(self.action) != after(STAY)
    }

    fn bears_on_effect(&self, state: &State, edit: Edit) -> bool {
        let faced = self.kitchen.grid.station_ahead(state.cooks()[self.player].pose);
        match edit {
            Edit::Held { player, .. } => self.action == INTERACT && player == self.player,
            Edit::Station { station, .. } => self.action == INTERACT && Some(station) == faced,
            // Another cook may be in the way of a step.
            Edit::Pose { .. } => self.action != INTERACT,
        }
    }
}

impl Describe for Editor {
    const NOUN: &str = "kitchen";

    fn name_edit(&self, edit: Edit, actual: &State, edited: &State) -> NamedEdit {
        edit.name(&self.kitchen, actual, edited, self.player)
    }

    fn state_json(&self, state: &State) -> String {
        self.kitchen.state_json(state)
    }

    fn experience(&self) -> String {
        let company = if self.is_self_play { " beside a copy of myself" } else { "" };
        counted(self.experience.episodes, "episode") + company
    }

    fn details(&self, found: &Counterfactual<Self>) -> Value {
        let moves_cook = found.edits.iter().any(|&edit| self.is_last_resort(edit));
        json!({ "movesCook": moves_cook, "hasEffect": !found.flaws.lacks_effect })
    }
}

/// What a hand or counter can hold, and what a pot can, on the way to an ordered soup.
fn possible_items(kitchen: &Kitchen, state: &State) -> (Vec<Item>, Vec<Item>) {
    let (mut portable, mut in_pots) = (vec![Item::Nothing, Item::Dish], vec![Item::Nothing]);
    portable.extend(kitchen.grid.ingredients().map(Item::from));
    for recipe in state.orders.all().filter(|&recipe| kitchen.can_cook(recipe)) {
        let (ingredients, size) = (recipe.ingredients(), recipe.size());
        let soup = |size, tick: i16| Soup::new(&ingredients[..size], tick.into()).map(Item::Soup);
        let time = kitchen.recipes.time(recipe);
        // Under the old rule a full pot never waits.
        let idle = (1..=size - usize::from(kitchen.old_dynamics)).map(|it| soup(it, Soup::IDLE));
        let ticks = [1, time / 2, time - 1, time].map(|tick| tick.max(1).min(time));
        for item in idle.chain(ticks.map(|tick| soup(size, tick))).flatten() {
            if !in_pots.contains(&item) {
                in_pots.push(item);
            }
        }
        portable.extend(soup(size, time));
    }
    (portable, in_pots)
}
