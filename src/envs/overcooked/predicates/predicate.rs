//! The paper's ten predicates: their names, values and plain words.

use super::extra::{Extra, Who};
use crate::envs::overcooked::Grid;
use crate::envs::overcooked::action::{FACINGS, NAMES as ACTION_NAMES};
use crate::envs::overcooked::item::ITEM_WORDS;
use crate::state::{Value, Variable};

/// What a cook can go to fetch or use, apart from pots. Items are in `Item::kind`'s order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Onion,
    Tomato,
    Dish,
    Soup,
    Service,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Predicate {
    Held,
    HeldPartner,
    PotState(usize),
    WayTo(Target),
    WayToPot(usize),
    PartnerZone,
    Extra(Extra),
}

/// Name, label and clause, in the order of a soup's life.
const POT_STATES: [(&str, &str, &str); 4] = [
    ("NotStarted", "empty", "is empty"),
    ("Preparing", "being filled", "is being filled"),
    ("Cooking", "cooking", "is cooking"),
    ("Finished", "ready", "is ready"),
];

/// Clockwise.
const ZONES: [(&str, &str); 8] = [
    ("North", "above"),
    ("NorthEast", "above and right"),
    ("East", "to the right"),
    ("SouthEast", "below and right"),
    ("South", "below"),
    ("SouthWest", "below and left"),
    ("West", "to the left"),
    ("NorthWest", "above and left"),
];

impl Predicate {
    /// The paper's predicates in a kitchen, in its order.
    pub fn all(pots: usize, has_partner: bool) -> Vec<Self> {
        use Target::{Dish, Onion, Service, Soup, Tomato};
        let mut all = vec![Self::Held, Self::HeldPartner];
        all.extend((0..pots).map(Self::PotState));
        all.extend([Onion, Tomato, Soup, Dish, Service].map(Self::WayTo));
        all.extend((0..pots).map(Self::WayToPot));
        all.push(Self::PartnerZone);
        all.retain(|it| has_partner || !matches!(it, Self::HeldPartner | Self::PartnerZone));
        all
    }

    /// The name without the pot's number.
    pub fn family(self) -> &'static str {
        match self {
            Self::Held => "held",
            Self::HeldPartner => "held_partner",
            Self::PotState(_) => "pot_state",
            Self::WayTo(Target::Onion) => "onion_pos",
            Self::WayTo(Target::Tomato) => "tomato_pos",
            Self::WayTo(Target::Soup) => "soup_pos",
            Self::WayTo(Target::Dish) => "dish_pos",
            Self::WayTo(Target::Service) => "service_pos",
            Self::WayToPot(_) => "pot_pos",
            Self::PartnerZone => "partner_zone",
            Self::Extra(extra) => extra.family(),
        }
    }

    pub fn name(self) -> String {
        let pot = match self {
            Self::PotState(pot) | Self::WayToPot(pot) => Some(pot),
            Self::Extra(extra) => extra.pot(),
            _ => None,
        };
        pot.map_or_else(|| self.family().into(), |pot| format!("{}(Pot{pot})", self.family()))
    }

    /// Only the extra predicates need the grid.
    pub fn variable(self, grid: Option<&Grid>) -> Variable {
        let held = ITEM_WORDS.map(|(name, item)| (name.into(), format!("holding {item}")));
        let (title, values) = match self {
            Self::Extra(extra) => extra.words(grid.expect("a grid for an extra predicate")),
            Self::Held => ("What I hold".into(), Who::Me.values(&held)),
            Self::HeldPartner => ("What my partner holds".into(), Who::Partner.values(&held)),
            Self::PotState(pot) => {
                let state = |(name, label, clause)| {
                    value(name, format!("pot {pot} {label}"), format!("pot {pot} {clause}"))
                };
                (format!("Pot {pot}"), POT_STATES.map(state).into())
            }
            Self::WayTo(Target::Onion) => way_to("onion", "an onion"),
            Self::WayTo(Target::Tomato) => way_to("tomato", "a tomato"),
            Self::WayTo(Target::Dish) => way_to("dish", "a dish"),
            Self::WayTo(Target::Soup) => way_to("plated soup", "a plated soup"),
            Self::WayTo(Target::Service) => way_to("serving hatch", "the serving hatch"),
            Self::WayToPot(pot) => way_to(&format!("pot {pot}"), &format!("pot {pot}")),
            Self::PartnerZone => {
                let zones = ZONES.map(|(name, side)| (name.into(), side.into()));
                ("Where my partner is".into(), Who::Partner.values(&zones))
            }
        };
        Variable { name: self.name(), title, values, cuts: None, test: None }
    }
}

pub fn value(name: &str, label: String, clause: String) -> Value {
    Value { name: name.into(), label, clause }
}

/// The title and the values, in the order of the actions. `the_thing` is `thing` with its article.
fn way_to(thing: &str, the_thing: &str) -> (String, Vec<Value>) {
    let step = |way| (format!("way to {thing}: {way}"), format!("the way to {the_thing} is {way}"));
    let mut words = Vec::from(FACINGS.map(step));
    words.push(match the_thing.starts_with('a') {
        true => (format!("no {thing} in reach"), format!("no {thing} is in my reach")),
        false => (format!("{thing} out of reach"), format!("{the_thing} is out of my reach")),
    });
    words.push((format!("facing {the_thing}"), format!("I am facing {the_thing}")));
    let values = ACTION_NAMES.into_iter().zip(words);
    let values = values.map(|(name, (label, clause))| value(name, label, clause));
    (format!("The way to {the_thing}"), values.collect())
}
