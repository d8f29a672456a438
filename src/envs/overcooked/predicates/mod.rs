//! Reduces a kitchen to predicates, as one cook sees it.

mod blocked;
mod extra;
mod extra_values;
mod predicate;
mod spec;

pub use blocked::WithBlocked;
pub use spec::PredicateSpec;

use super::{Cook, Item, Kitchen, Plan, Plans, Position, State, Tile, actions};
use crate::Result;
use crate::discretize::Discretizer;
use crate::rollout::Environment;
use crate::state::{MAX_VARIABLES, ValueId, Variable, Vocabulary};
use extra::Extra;
use predicate::Predicate;
use std::rc::Rc;

/// For each `Target`: the plan to the nearest one, and its station.
type Nearest = [(Plan, u16); 5];

pub struct Predicates {
    kitchen: Rc<Kitchen>,
    predicates: Vec<Predicate>,
    vocabulary: Vocabulary,
    plans: Plans,
    /// By pose: the nearest dispensers and serving cell.
    nearest_fixed: Vec<Nearest>,
    /// Whether it reads the previous action, which a state's fingerprint leaves out.
    reads_previous_action: bool,
}

impl Predicates {
    pub fn new(kitchen: Rc<Kitchen>, spec: &PredicateSpec) -> Result<Self> {
        let mut predicates = spec.select(&every_predicate(&kitchen))?;
        if spec.names == [spec::ALL] {
            predicates.truncate(MAX_VARIABLES);
        }
        Self::of(kitchen, predicates, spec.as_published)
    }

    /// The paper's predicates, then as many of the extra ones as a vocabulary can hold.
    pub fn every(kitchen: Rc<Kitchen>, as_published: bool) -> Result<Self> {
        Self::matching(kitchen, as_published, &|_| true)
    }

    /// The same, of those whose names pass a test. If none does, all are kept, for an error to list.
    pub fn matching(
        kitchen: Rc<Kitchen>,
        as_published: bool,
        is_kept: &dyn Fn(&str) -> bool,
    ) -> Result<Self> {
        let mut predicates = every_predicate(&kitchen);
        if predicates.iter().any(|it| is_kept(&it.name())) {
            predicates.retain(|it| is_kept(&it.name()));
        }
        predicates.truncate(MAX_VARIABLES);
        Self::of(kitchen, predicates, as_published)
    }

    fn of(kitchen: Rc<Kitchen>, predicates: Vec<Predicate>, as_published: bool) -> Result<Self> {
        let grid = &kitchen.grid;
        let variables = predicates.iter().map(|predicate| predicate.variable(Some(grid))).collect();
        let vocabulary = Vocabulary::new(variables, actions());
        vocabulary.validate().map_err(|error| error.at("predicates"))?;
        let plans = if as_published { Plans::as_published(grid) } else { Plans::shortest(grid) };
        let nearest_fixed_from = |pose| {
            let [onions, tomatoes, dishes, serving] =
                [Tile::Onions, Tile::Tomatoes, Tile::Dishes, Tile::Serving].map(|tile| {
                    let options = grid.stations(tile).map(|at| (plans.from(pose)[at], at as u16));
                    options.min_by_key(|(plan, _)| plan.cost()).unwrap_or((Plan::NONE, 0))
                });
            [onions, tomatoes, dishes, (Plan::NONE, 0), serving]
        };
        let nearest_fixed = grid.poses().map(nearest_fixed_from).collect();
        let reads_previous_action = predicates.contains(&Predicate::Extra(Extra::PreviousAction));
        Ok(Self { kitchen, predicates, vocabulary, plans, nearest_fixed, reads_previous_action })
    }

    pub fn kitchen(&self) -> &Kitchen {
        &self.kitchen
    }

    /// For each variable, the cell that it speaks of, if there is one.
    pub fn locate(&self, state: &State, player: usize) -> Vec<Option<Position>> {
        let (grid, me) = (&self.kitchen.grid, state.cooks()[player]);
        let nearest = self.nearest(state, me);
        let cell = |predicate: &Predicate| match *predicate {
            Predicate::Held => Some(self.position(me)),
            Predicate::HeldPartner | Predicate::PartnerZone => {
                Some(self.position(self.partner(state, player)))
            }
            Predicate::PotState(pot) | Predicate::WayToPot(pot) => Some(grid.station_position(pot)),
            Predicate::WayTo(target) => self.cell_of_nearest(nearest[target as usize]),
            Predicate::Extra(extra) => self.cell_of(extra, state, player, &nearest),
        };
        self.predicates.iter().map(cell).collect()
    }

    fn cell_of_nearest(&self, (plan, station): (Plan, u16)) -> Option<Position> {
        plan.exists().then(|| self.kitchen.grid.station_position(station.into()))
    }

    /// Ties go to items on counters, in reading order, and then to dispensers.
    #[inline]
    fn nearest(&self, state: &State, me: Cook) -> Nearest {
        let mut nearest = self.nearest_fixed[me.pose.index()];
        let (plans, counters) = (self.plans.from(me.pose), self.kitchen.grid.counters());
        for station in counters.rev() {
            let Some(target) = state.items[station].kind().checked_sub(1) else { continue };
            if plans[station].cost() <= nearest[target].0.cost() {
                nearest[target] = (plans[station], station as u16);
            }
        }
        nearest
    }

    /// The nearest other cook by rows plus columns, and of two such the earlier.
    fn partner(&self, state: &State, player: usize) -> Cook {
        let cooks = state.cooks();
        if cooks.len() == 2 {
            return cooks[1 - player];
        }
        let [x, y] = self.position(cooks[player]);
        let distance = |&other: &usize| {
            let [other_x, other_y] = self.position(cooks[other]);
            (other_x - x).abs() + (other_y - y).abs()
        };
        let others = (0..cooks.len()).filter(|&other| other != player);
        cooks[others.min_by_key(distance).unwrap_or(player)]
    }

    fn position(&self, cook: Cook) -> Position {
        self.kitchen.grid.spot_position(cook.pose.spot())
    }

    fn pot_state(&self, pot: Item) -> usize {
        match pot.soup() {
            None => 0,
            Some(soup) if soup.is_idle() => 1,
            Some(soup) => 2 + usize::from(soup.is_ready(&self.kitchen.recipes)),
        }
    }

    fn zone(&self, me: Cook, partner: Cook) -> usize {
        /// By the sign of the offset in y, then in x. Two cooks never share the centre.
        const CLOCKWISE_FROM_NORTH: [[usize; 3]; 3] = [[7, 0, 1], [6, 0, 2], [5, 4, 3]];
        let ([x, y], [partner_x, partner_y]) = (self.position(me), self.position(partner));
        let side = |offset: i32| (offset.signum() + 1) as usize;
        CLOCKWISE_FROM_NORTH[side(partner_y - y)][side(partner_x - x)]
    }
}

/// The paper's variables in a kitchen with two cooks and this many pots.
pub fn predicate_variables(pots: usize) -> Vec<Variable> {
    Predicate::all(pots, true).into_iter().map(|predicate| predicate.variable(None)).collect()
}

fn every_predicate(kitchen: &Kitchen) -> Vec<Predicate> {
    let (pots, has_partner) = (kitchen.grid.pots().len(), kitchen.players() > 1);
    let extras = Extra::all(pots, has_partner).into_iter().map(Predicate::Extra);
    Predicate::all(pots, has_partner).into_iter().chain(extras).collect()
}

impl Discretizer<State> for Predicates {
    fn vocabulary(&self) -> &Vocabulary {
        &self.vocabulary
    }

    fn describe(&self, state: &State, player: usize, values: &mut [ValueId]) {
        let (me, partner) = (state.cooks()[player], self.partner(state, player));
        let (nearest, plans) = (self.nearest(state, me), self.plans.from(me.pose));
        for (value, &predicate) in values.iter_mut().zip(&self.predicates) {
            *value = match predicate {
                Predicate::Held => me.held.kind(),
                Predicate::HeldPartner => partner.held.kind(),
                Predicate::PotState(pot) => self.pot_state(state.items[pot]),
                Predicate::WayTo(target) => nearest[target as usize].0.action(),
                Predicate::WayToPot(pot) => plans[pot].action(),
                Predicate::PartnerZone => self.zone(me, partner),
                Predicate::Extra(extra) => self.extra_value(extra, state, player, &nearest),
            } as ValueId;
        }
    }

    fn is_cacheable(&self) -> bool {
        !self.reads_previous_action
    }

    fn example(&self, state: &State) -> String {
        self.kitchen.spell_state(state)
    }
}
