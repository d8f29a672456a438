//! The values of the extra predicates.

use super::extra::{AMOUNTS, DISTANCES, Extra, TIMES, Who, bin_of};
use super::{Nearest, Predicates};
use crate::envs::overcooked::{Plan, Position, Recipe, State, Tile};

impl Predicates {
    /// Kept out of line, so that the paper's predicates stay a tight loop.
    #[inline(never)]
    pub(super) fn extra_value(
        &self,
        extra: Extra,
        state: &State,
        player: usize,
        nearest: &Nearest,
    ) -> usize {
        let (grid, recipes) = (&self.kitchen.grid, &self.kitchen.recipes);
        let (me, partner) = (state.cooks()[player], self.partner(state, player));
        let pose = |who| if who == Who::Me { me.pose } else { partner.pose };
        let distance = |plan: Plan| {
            if plan.exists() { bin_of(&DISTANCES, plan.cost()) } else { DISTANCES.len() }
        };
        match extra {
            Extra::TimeLeft(pot) => match state.items[pot].soup() {
                Some(soup) if soup.is_cooking(recipes) => {
                    bin_of(&TIMES, (recipes.time(soup.recipe()) - soup.tick) as usize)
                }
                _ => TIMES.len(),
            },
            Extra::PotContents(pot) => {
                state.items[pot].soup().map_or(Recipe::all().count(), |soup| soup.recipe().index())
            }
            Extra::Facing(who) => pose(who).facing(),
            Extra::Position(who) => pose(who).spot(),
            Extra::Ahead => match grid.ahead(me.pose) {
                (Tile::Counter, station) => state.items[station].kind(),
                (Tile::Pot, _) => 5,
                (Tile::Onions | Tile::Tomatoes | Tile::Dishes, _) => 6,
                (Tile::Serving, _) => 7,
                (Tile::Floor, spot) => {
                    8 + usize::from(state.cooks().iter().any(|cook| cook.pose.spot() == spot))
                }
            },
            Extra::DistanceTo(target) => distance(nearest[target as usize].0),
            Extra::DistanceToPot(pot) => distance(self.plans.from(me.pose)[pot]),
            Extra::PartnerDistance => {
                let ([x, y], [other_x, other_y]) = (self.position(me), self.position(partner));
                bin_of(&DISTANCES, (x.abs_diff(other_x) + y.abs_diff(other_y)) as usize)
            }
            Extra::OnCounters(target) => {
                let items = state.items[grid.counters()].iter();
                bin_of(&AMOUNTS, items.filter(|item| item.kind() == target as usize + 1).count())
            }
            Extra::PreviousAction => state.previous_actions.actions[player].into(),
        }
    }

    /// The cell that an extra predicate speaks of, if there is one.
    pub(super) fn cell_of(
        &self,
        extra: Extra,
        state: &State,
        player: usize,
        nearest: &Nearest,
    ) -> Option<Position> {
        let grid = &self.kitchen.grid;
        match extra {
            Extra::TimeLeft(pot) | Extra::PotContents(pot) | Extra::DistanceToPot(pot) => {
                Some(grid.station_position(pot))
            }
            Extra::Facing(Who::Partner)
            | Extra::Position(Who::Partner)
            | Extra::PartnerDistance => Some(self.position(self.partner(state, player))),
            Extra::DistanceTo(target) => self.cell_of_nearest(nearest[target as usize]),
            Extra::OnCounters(_) => None,
            _ => Some(self.position(state.cooks()[player])),
        }
    }
}
