//! Predicates beyond the paper's ten: their names, values and plain words.

use super::predicate::{Target, value};
use crate::envs::overcooked::{Grid, Ingredient, Recipe, actions};
use crate::state::{Action, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extra {
    TimeLeft(usize),
    PotContents(usize),
    Facing(Who),
    Position(Who),
    Ahead,
    DistanceTo(Target),
    DistanceToPot(usize),
    PartnerDistance,
    OnCounters(Target),
    PreviousAction,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Who {
    Me,
    Partner,
}

/// Where each range of a number begins. The last has no end.
pub const TIMES: [usize; 5] = [1, 2, 3, 6, 11];
pub const DISTANCES: [usize; 5] = [1, 2, 3, 4, 6];
pub const AMOUNTS: [usize; 3] = [0, 1, 2];

/// The kinds of item on a counter, in the order of `Item::kind`, come first.
const AHEAD: [(&str, &str); 10] = [
    ("FreeCounter", "a free counter"),
    ("OnionOnCounter", "an onion on a counter"),
    ("TomatoOnCounter", "a tomato on a counter"),
    ("DishOnCounter", "a dish on a counter"),
    ("SoupOnCounter", "a soup on a counter"),
    ("Pot", "a pot"),
    ("Dispenser", "a dispenser"),
    ("Service", "the serving hatch"),
    ("Floor", "free floor"),
    ("Partner", "another cook"),
];

impl Extra {
    pub fn all(pots: usize, has_partner: bool) -> Vec<Self> {
        use Target::{Dish, Onion, Service, Soup, Tomato};
        let mut all: Vec<Self> = (0..pots).map(Self::TimeLeft).collect();
        all.extend((0..pots).map(Self::PotContents));
        all.extend([Self::Facing(Who::Me), Self::Position(Who::Me), Self::Ahead]);
        all.extend([Onion, Tomato, Soup, Dish, Service].map(Self::DistanceTo));
        all.extend((0..pots).map(Self::DistanceToPot));
        all.extend([Onion, Tomato, Soup, Dish].map(Self::OnCounters));
        all.push(Self::PreviousAction);
        if has_partner {
            let partner = Who::Partner;
            all.extend([Self::Facing(partner), Self::Position(partner), Self::PartnerDistance]);
        }
        all
    }

    pub fn family(self) -> &'static str {
        const DISTANCE: [&str; 5] = [
            "onion_distance",
            "tomato_distance",
            "dish_distance",
            "soup_distance",
            "service_distance",
        ];
        const ON_COUNTERS: [&str; 4] =
            ["counter_onions", "counter_tomatoes", "counter_dishes", "counter_soups"];
        match self {
            Self::TimeLeft(_) => "time_left",
            Self::PotContents(_) => "pot_contents",
            Self::Facing(Who::Me) => "facing",
            Self::Facing(Who::Partner) => "partner_facing",
            Self::Position(Who::Me) => "position",
            Self::Position(Who::Partner) => "partner_position",
            Self::Ahead => "ahead",
            Self::DistanceTo(target) => DISTANCE[target as usize],
            Self::DistanceToPot(_) => "pot_distance",
            Self::PartnerDistance => "partner_distance",
            Self::OnCounters(target) => ON_COUNTERS[target as usize],
            Self::PreviousAction => "previous_action",
        }
    }

    pub fn pot(self) -> Option<usize> {
        match self {
            Self::TimeLeft(pot) | Self::PotContents(pot) | Self::DistanceToPot(pot) => Some(pot),
            _ => None,
        }
    }

    /// Its title and values.
    pub fn words(self, grid: &Grid) -> (String, Vec<Value>) {
        match self {
            Self::TimeLeft(pot) => {
                let left = |steps| {
                    (format!("pot {pot}: {steps} left"), format!("pot {pot} has {steps} left"))
                };
                let mut values = ranges(&TIMES, ["step", "steps"], &left);
                let idle = format!("pot {pot} is not cooking");
                values.push(value("NotCooking", format!("pot {pot} not cooking"), idle));
                (format!("The cooking time left in pot {pot}"), values)
            }
            Self::PotContents(pot) => {
                let holds = |(name, what): (String, String)| {
                    value(&name, format!("pot {pot}: {what}"), format!("pot {pot} holds {what}"))
                };
                let nothing = ("Nothing".into(), "nothing".into());
                let contents = Recipe::all().map(recipe_words).chain([nothing]);
                (format!("What is in pot {pot}"), contents.map(holds).collect())
            }
            Self::Facing(who) => {
                let (label, subject, title) = match who {
                    Who::Me => ("", "I am", "Which way I face"),
                    Who::Partner => ("partner ", "my partner is", "Which way my partner faces"),
                };
                let facing = |(name, way)| {
                    value(name, format!("{label}facing {way}"), format!("{subject} facing {way}"))
                };
                let ways =
                    [("Top", "up"), ("Bottom", "down"), ("Right", "right"), ("Left", "left")];
                (title.into(), ways.map(facing).into())
            }
            Self::Position(who) => {
                let (label, subject, title) = match who {
                    Who::Me => ("", "I am", "The cell I stand on"),
                    Who::Partner => ("partner ", "my partner is", "The cell my partner stands on"),
                };
                let at = |spot| {
                    let [x, y] = grid.spot_position(spot);
                    let cell = format!("at column {}, row {}", x + 1, y + 1);
                    value(
                        &format!("X{x}Y{y}"),
                        format!("{label}{cell}"),
                        format!("{subject} {cell}"),
                    )
                };
                (title.into(), (0..grid.spot_count()).map(at).collect())
            }
            Self::Ahead => {
                let ahead = |(name, what)| {
                    value(name, format!("{what} ahead"), format!("{what} is in front of me"))
                };
                ("What is in front of me".into(), AHEAD.map(ahead).into())
            }
            Self::DistanceTo(target) => {
                let things =
                    ["an onion", "a tomato", "a dish", "a plated soup", "the serving hatch"];
                distance_to(things[target as usize], ["action", "actions"])
            }
            Self::DistanceToPot(pot) => distance_to(&format!("pot {pot}"), ["action", "actions"]),
            Self::PartnerDistance => {
                let (title, mut values) = distance_to("my partner", ["cell", "cells"]);
                values.pop();
                (title, values)
            }
            Self::OnCounters(target) => {
                let nouns = [
                    ["onion", "onions"],
                    ["tomato", "tomatoes"],
                    ["dish", "dishes"],
                    ["soup", "soups"],
                ];
                let noun = nouns[target as usize];
                let lying =
                    |items| (format!("{items} on counters"), format!("the counters hold {items}"));
                (format!("The {} on the counters", noun[1]), ranges(&AMOUNTS, noun, &lying))
            }
            Self::PreviousAction => {
                let last = |action: Action| {
                    let phrase = action.phrase;
                    value(
                        &action.name,
                        format!("last action: {phrase}"),
                        format!("my last action was to {phrase}"),
                    )
                };
                ("My previous action".into(), actions().into_iter().map(last).collect())
            }
        }
    }
}

/// The range that a number falls in.
pub fn range_of(starts: &[usize], number: usize) -> usize {
    starts[1..].partition_point(|&start| start <= number)
}

/// `words` makes a label and a clause of an amount such as `3 to 5 steps`.
fn ranges(
    starts: &[usize],
    [one, many]: [&str; 2],
    words: &dyn Fn(String) -> (String, String),
) -> Vec<Value> {
    let range = |(index, &start): (usize, &usize)| {
        let (name, amount) = match starts.get(index + 1).map(|next| next - 1) {
            None => (format!("{start}OrMore"), format!("{start} or more {many}")),
            Some(1) => ("1".into(), format!("1 {one}")),
            Some(end) if end == start => (start.to_string(), format!("{start} {many}")),
            Some(end) => (format!("{start}To{end}"), format!("{start} to {end} {many}")),
        };
        let (label, clause) = words(amount);
        value(&name, label, clause)
    };
    starts.iter().enumerate().map(range).collect()
}

fn distance_to(thing: &str, unit: [&str; 2]) -> (String, Vec<Value>) {
    let away = |far| (format!("{thing} {far} away"), format!("{thing} is {far} away"));
    let mut values = ranges(&DISTANCES, unit, &away);
    let (label, clause) = (format!("{thing} out of reach"), format!("I cannot reach {thing}"));
    values.push(value("OutOfReach", label, clause));
    (format!("The distance to {thing}"), values)
}

/// `2Onions1Tomato`, and `2 onions and 1 tomato`.
fn recipe_words(recipe: Recipe) -> (String, String) {
    let nouns = [["Onion", "Onions"], ["Tomato", "Tomatoes"]];
    let part = |ingredient: Ingredient| match recipe.count(ingredient) {
        0 => None,
        count => Some(format!("{count} {}", nouns[ingredient as usize][usize::from(count > 1)])),
    };
    let parts: Vec<String> = Ingredient::ALL.into_iter().filter_map(part).collect();
    (parts.concat().replace(' ', ""), parts.join(" and ").to_ascii_lowercase())
}
