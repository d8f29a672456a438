//! The things about a kitchen that could have been otherwise.

use crate::envs::overcooked::{Item, Kitchen, Pose, Soup, State};
use crate::explain::counterfactual::Editable;

/// One thing changed to something that play could bring about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    Held { player: usize, item: Item },
    Station { station: usize, item: Item },
    Pose { player: usize, pose: Pose },
}

impl Editable for Kitchen {
    type State = State;
    type Edit = Edit;

    fn edits(&self, state: &State) -> Vec<Edit> {
        let grid = &self.grid;
        let (portable, in_pots) = possible_items(self, state);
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
        match edit {
            Edit::Held { player, item } => state.cooks_mut()[player].held = item,
            Edit::Station { station, item } => state.items[station] = item,
            Edit::Pose { player, pose } => state.cooks_mut()[player].pose = pose,
        }
    }

    fn conflict(&self, a: Edit, b: Edit) -> bool {
        match (a, b) {
            (Edit::Held { player: a, .. }, Edit::Held { player: b, .. })
            | (Edit::Station { station: a, .. }, Edit::Station { station: b, .. })
            | (Edit::Pose { player: a, .. }, Edit::Pose { player: b, .. }) => a == b,
            _ => false,
        }
    }

    fn is_last_resort(&self, edit: Edit, asked: usize) -> bool {
        matches!(edit, Edit::Pose { player, .. } if player == asked)
    }

    /// Edits that are each legal may still put two cooks on one cell.
    fn is_legal(&self, state: &State) -> bool {
        let spot = |player: usize| state.cooks()[player].pose.spot();
        (1..state.cooks().len()).all(|player| (0..player).all(|other| spot(other) != spot(player)))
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
