//! Predicates beyond the paper's ten: their names, values and plain words.

use super::predicate::{Target, value};
use crate::envs::overcooked::action::{FACINGS, NAMES};
use crate::envs::overcooked::{Grid, Recipe, actions};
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

impl Who {
    /// From each value's name, and the words that follow "I am" or "my partner is".
    pub fn values(self, words: &[(String, String)]) -> Vec<Value> {
        let (label, subject) = [("", "I am"), ("partner ", "my partner is")][self as usize];
        let spell = |(name, what): &(String, String)| {
            value(name, format!("{label}{what}"), format!("{subject} {what}"))
        };
        words.iter().map(spell).collect()
    }
}

/// The lower bound of each bin. The last bin has no upper bound.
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

    /// The variable's title and values.
    pub fn words(self, grid: &Grid) -> (String, Vec<Value>) {
        match self {
            Self::TimeLeft(pot) => {
                let left = |steps| {
                    (format!("pot {pot}: {steps} left"), format!("pot {pot} has {steps} left"))
                };
                let mut values = bins(&TIMES, ["step", "steps"], &left);
                let idle = format!("pot {pot} is not cooking");
                values.push(value("NotCooking", format!("pot {pot} not cooking"), idle));
                (format!("The cooking time left in pot {pot}"), values)
            }
            Self::PotContents(pot) => {
                let holds = |what: String| {
                    // `2 onions and 1 tomato` is named `2Onions1Tomato`.
                    let name = what.replace(" and ", "").replace(" o", "O").replace(" t", "T");
                    value(&name, format!("pot {pot}: {what}"), format!("pot {pot} holds {what}"))
                };
                let mut values: Vec<_> = Recipe::all().map(Recipe::words).map(holds).collect();
                values.push(Value { name: "Nothing".into(), ..holds("nothing".into()) });
                (format!("What is in pot {pot}"), values)
            }
            Self::Facing(who) => {
                let titles = ["Which way I face", "Which way my partner faces"];
                let facing = |way: usize| (NAMES[way].into(), format!("facing {}", FACINGS[way]));
                (titles[who as usize].into(), who.values(&[0, 1, 2, 3].map(facing)))
            }
            Self::Position(who) => {
                let titles = ["The cell I stand on", "The cell my partner stands on"];
                let at = |spot| {
                    let [x, y] = grid.spot_position(spot);
                    (format!("X{x}Y{y}"), format!("at column {}, row {}", x + 1, y + 1))
                };
                let cells: Vec<_> = (0..grid.spot_count()).map(at).collect();
                (titles[who as usize].into(), who.values(&cells))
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
                (format!("The {} on the counters", noun[1]), bins(&AMOUNTS, noun, &lying))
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

/// The bin that a number falls in.
pub fn bin_of(starts: &[usize], number: usize) -> usize {
    starts[1..].partition_point(|&start| start <= number)
}

/// `words` makes a label and a clause of an amount such as `3 to 5 steps`.
fn bins(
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
    let mut values = bins(&DISTANCES, unit, &away);
    let (label, clause) = (format!("{thing} out of reach"), format!("I cannot reach {thing}"));
    values.push(value("OutOfReach", label, clause));
    (format!("The distance to {thing}"), values)
}
