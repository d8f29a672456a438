//! A kitchen, and what one step does in it.

use super::action::{ACTION_COUNT, INTERACT};
use super::grid::{Grid, MAX_PLAYERS, Pose, Tile};
use super::item::{Item, Soup};
use super::recipe::{POT_SIZE, Recipe, Recipes};
use super::state::State;
use super::state_json::StateJson;
use super::state_text;
use crate::rollout::{Environment, Outcome, Rng};
use crate::unrolled::unrolled;
use crate::{Result, fail};
use rand::RngExt;
use std::hint::select_unpredictable;

/// The rewards that help a learner along, apart from the score.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shaping {
    pub placement_in_pot: f64,
    pub dish_pickup: f64,
    pub soup_pickup: f64,
}

/// What one step paid each player.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rewards {
    pub sparse: [f64; MAX_PLAYERS],
    pub shaped: [f64; MAX_PLAYERS],
}

#[derive(Clone, Debug, PartialEq)]
pub struct Kitchen {
    pub grid: Grid,
    pub recipes: Recipes,
    pub shaping: Shaping,
    /// Whether a pot starts by itself with its third ingredient, instead of by an interact.
    pub old_dynamics: bool,
    /// False in the 2019 game, whose pots refuse an ingredient unlike their first.
    pub mixed_soups: bool,
    pub horizon: u32,
    pub(super) start: State,
}

impl Kitchen {
    pub fn start(&self) -> &State {
        &self.start
    }

    /// Reads a state in Overcooked-AI's JSON form, or in the one-line form.
    pub fn read_state(&self, text: &str) -> Result<State> {
        let draft = if text.trim_start().starts_with(['{', '[']) {
            StateJson::parse(text)?.draft(self.start.orders)?
        } else {
            state_text::draft(text, self.start.orders)?
        };
        draft.into_state(&self.grid, &self.recipes)
    }

    /// Reads an action for each player, in any of its spellings.
    pub fn read_actions(&self, names: &[String]) -> Result<Vec<usize>> {
        let (found, players, known) = (names.len(), self.start.players, super::actions());
        if found != players {
            fail!(
                InvalidArgument,
                "found {found} actions; expected {players}, one for each player"
            );
        }
        names.iter().map(|name| super::find_action(&known, name)).collect()
    }

    /// The state in its one-line form.
    pub fn spell_state(&self, state: &State) -> String {
        state_text::spell(state, &self.grid)
    }

    /// Whether the dispensers and the cooking rule allow the recipe.
    pub fn can_cook(&self, recipe: Recipe) -> bool {
        let available: usize = self.grid.ingredients().map(|it| recipe.count(it)).sum();
        available == recipe.size() && (!self.old_dynamics || available == POT_SIZE)
    }

    /// Fails unless `other`, the kitchen that `what` belongs to, plays by the same rules.
    pub fn check_same(&self, other: &Self, what: &str) -> Result<()> {
        let difference = if self.grid.rows() != other.grid.rows() {
            "another floor plan"
        } else if self.old_dynamics != other.old_dynamics {
            "the other cooking rule (oldDynamics)"
        } else if self.mixed_soups != other.mixed_soups {
            "the other rule on mixing ingredients (mixed_soups)"
        } else if self.start.players != other.start.players {
            "another number of players"
        } else if self.recipes != other.recipes {
            "other recipe values or times"
        } else {
            return Ok(());
        };
        fail!(Mismatch, "{what} belongs to a kitchen with {difference}; expected the same kitchen");
    }

    /// A step that tells each player's rewards apart.
    pub fn apply(&self, state: &mut State, actions: &[usize]) -> Rewards {
        let mut rewards = Rewards::default();
        self.step_with_rewards(state, actions, |player, sparse, shaped| {
            (rewards.sparse[player], rewards.shaped[player]) = (sparse, shaped);
        });
        rewards
    }

    /// The score of one episode of random actions.
    pub fn play_at_random(&self, rng: &mut Rng) -> f64 {
        let (mut state, mut score) = (self.start.clone(), 0.0);
        for _ in 0..self.horizon {
            let draws: u64 = rng.random();
            let mut actions = [0; MAX_PLAYERS];
            unrolled!(for player in ..MAX_PLAYERS => {
                actions[player] = ((draws >> (16 * player)) as u16 as usize * ACTION_COUNT) >> 16
            });
            score += self.step(&mut state, &actions[..self.start.players], rng).reward;
        }
        score
    }

    /// Calls `pay` with the sparse and the shaped reward of each player who interacts.
    #[inline(always)]
    fn step_with_rewards(
        &self,
        state: &mut State,
        actions: &[usize],
        pay: impl FnMut(usize, f64, f64),
    ) {
        // A fixed number of cooks lets the loops over them unroll.
        match *actions {
            [a] => self.act(state, [a], pay),
            [a, b] => self.act(state, [a, b], pay),
            [a, b, c] => self.act(state, [a, b, c], pay),
            [a, b, c, d] => self.act(state, [a, b, c, d], pay),
            _ => unreachable!("a kitchen has one to four players"),
        }
        self.cook(state);
        state.timestep = state.timestep.saturating_add(1);
    }

    #[inline(always)]
    fn act<const N: usize>(
        &self,
        state: &mut State,
        actions: [usize; N],
        mut pay: impl FnMut(usize, f64, f64),
    ) {
        // One mask for all players saves an unpredictable branch for each.
        let (mut busy, mut at_dishes) = (0u32, false);
        unrolled!(for player in ..N => {
            let (tile, _) = self.grid.ahead(state.cooks[player].pose);
            let interacts = actions[player] == INTERACT;
            busy |= u32::from(interacts & (tile != Tile::Floor)) << player;
            at_dishes |= interacts & (tile == Tile::Dishes);
            state.previous_actions.actions[player] = actions[player] as u8;
        });
        if busy != 0 {
            // The dish reward counts pots before any interact of the step.
            let active_pots = if at_dishes { self.active_pots(state) } else { 0 };
            while busy != 0 {
                let player = busy.trailing_zeros() as usize;
                let (sparse, shaped) = self.interact(state, player, active_pots);
                pay(player, sparse, shaped);
                busy &= busy - 1;
            }
        }
        self.move_all(state, actions);
    }

    /// Returns the sparse and the shaped reward.
    fn interact(&self, state: &mut State, player: usize, active_pots: usize) -> (f64, f64) {
        let cook = state.cooks[player];
        let (tile, station) = self.grid.ahead(cook.pose);
        let (mut sparse, mut shaped) = (0.0, 0.0);
        state.cooks[player].held = match (tile, cook.held) {
            (Tile::Counter, held) if held.is_nothing() || state.items[station].is_nothing() => {
                std::mem::replace(&mut state.items[station], held)
            }
            (Tile::Onions, Item::Nothing) => Item::Onion,
            (Tile::Tomatoes, Item::Nothing) => Item::Tomato,
            (Tile::Dishes, Item::Nothing) => {
                if self.is_dish_useful(state, active_pots) {
                    shaped = self.shaping.dish_pickup;
                }
                Item::Dish
            }
            (Tile::Pot, mut held) => {
                shaped = self.use_pot(&mut state.items[station], &mut held);
                held
            }
            (Tile::Serving, Item::Soup(soup)) => {
                sparse = self.recipes.pay(soup.recipe(), state.orders);
                Item::Nothing
            }
            (_, held) => held,
        };
        (sparse, shaped)
    }

    /// Returns the shaped reward.
    fn use_pot(&self, pot: &mut Item, held: &mut Item) -> f64 {
        let soup = pot.soup().unwrap_or(Soup::EMPTY);
        match (*held, held.ingredient()) {
            (_, Some(ingredient))
                if soup.is_idle()
                    && !soup.is_full()
                    && (self.mixed_soups || soup.ingredients().all(|it| it == ingredient)) =>
            {
                (*pot, *held) = (Item::Soup(soup.with(ingredient)), Item::Nothing);
                self.shaping.placement_in_pot
            }
            (Item::Dish, _) if soup.is_ready(&self.recipes) => {
                *held = std::mem::take(pot);
                self.shaping.soup_pickup
            }
            (Item::Nothing, _) if !self.old_dynamics && soup.is_idle() => {
                if let Item::Soup(soup) = pot {
                    soup.tick = 0;
                }
                0.0
            }
            _ => 0.0,
        }
    }

    /// Pots with anything in them, except full ones that wait to be started.
    fn active_pots(&self, state: &State) -> usize {
        let soups = state.items[self.grid.pots()].iter().filter_map(|item| item.soup());
        soups.filter(|soup| !(soup.is_idle() && soup.is_full())).count()
    }

    fn is_dish_useful(&self, state: &State, active_pots: usize) -> bool {
        let held = state.cooks().iter().filter(|cook| cook.held == Item::Dish).count();
        state.players == 2
            && held < active_pots
            && !state.items[self.grid.counters()].contains(&Item::Dish)
    }

    /// Everyone turns. If any two collide, nobody moves.
    #[inline(always)]
    fn move_all<const N: usize>(&self, state: &mut State, actions: [usize; N]) {
        let (mut from, mut to) = ([Pose::default(); N], [Pose::default(); N]);
        unrolled!(for player in ..N => {
            from[player] = state.cooks[player].pose;
            to[player] = self.grid.after(from[player], actions[player]);
        });
        let mut collision = false;
        unrolled!(for pair in ..N * N => {
            let (a, b) = (pair / N, pair % N);
            let swap = (to[a].spot() == from[b].spot()) & (to[b].spot() == from[a].spot());
            collision |= (a < b) & (swap | (to[a].spot() == to[b].spot()));
        });
        state.previous_actions.collided = collision;
        unrolled!(for player in ..N => {
            let turned = Pose::new(from[player].spot(), to[player].facing());
            state.cooks[player].pose = select_unpredictable(collision, turned, to[player]);
        });
    }

    #[inline(always)]
    fn cook(&self, state: &mut State) {
        for item in &mut state.items[..state.cooking_stations] {
            let Item::Soup(soup) = item else { continue };
            if self.old_dynamics && soup.is_idle() && soup.is_full() {
                soup.tick = 0;
            }
            if soup.is_cooking(&self.recipes) {
                soup.tick += 1;
            }
        }
    }
}

impl Environment for Kitchen {
    type State = State;

    fn players(&self) -> usize {
        self.start.players
    }

    fn action_count(&self) -> usize {
        ACTION_COUNT
    }

    fn reset(&self, _: &mut Rng) -> State {
        self.start.clone()
    }

    #[inline]
    fn step(&self, state: &mut State, actions: &[usize], _: &mut Rng) -> Outcome {
        let (mut sparse, mut shaped) = (0.0, 0.0);
        self.step_with_rewards(state, actions, |_, delivery, shaping| {
            (sparse, shaped) = (sparse + delivery, shaped + shaping);
        });
        let truncated = state.timestep >= self.horizon;
        Outcome { reward: sparse, shaping: shaped, terminated: false, truncated }
    }
}
