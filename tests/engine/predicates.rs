use crate::reference;
use crate::support::CLASSIC_KITCHENS;
use policygraph::Code;
use policygraph::discretize::Discretizer;
use policygraph::envs::overcooked::{
    Item, Kitchen, Position, PredicateSpec, Predicates, State, StateJson, bundled_names,
};
use policygraph::rollout::{Environment, Rng};
use policygraph::state::{conditions_of, parse_state, spell_state};
use rand::{RngExt, SeedableRng};
use std::collections::{HashMap, HashSet, VecDeque};
use std::rc::Rc;

fn predicates(kitchen: &Rc<Kitchen>, names: &[&str], as_published: bool) -> Predicates {
    Predicates::new(kitchen.clone(), &PredicateSpec { as_published, ..PredicateSpec::new(names) })
        .unwrap()
}

fn describe<'a>(
    predicates: &'a Predicates,
    state: &State,
    player: usize,
) -> Vec<(&'a str, &'a str)> {
    let mut values = vec![0; predicates.vocabulary().variables.len()];
    predicates.describe(state, player, &mut values);
    predicates.vocabulary().named(&conditions_of(values)).0
}

/// Whether the reference's values are ours, whatever their spelling.
fn agrees(published: &serde_json::Value, ours: &[(&str, &str)]) -> bool {
    let terms = parse_state(published.as_str().unwrap()).unwrap();
    let theirs = terms.iter().map(|(_, value)| value.replace('_', ""));
    theirs.eq(ours.iter().map(|(_, value)| value.to_uppercase()))
}

/// What the reference's tie-break by age would give: each kind of item is looked for with only the
/// oldest of the nearest on the counters.
fn agrees_given_age(
    kitchen: &Kitchen,
    published: &Predicates,
    row: &serde_json::Value,
    player: usize,
) -> bool {
    let plans = policygraph::envs::overcooked::Plans::as_published(&kitchen.grid);
    let mut state = reference::state_2019(kitchen, &row["state"]);
    let plans = plans.from(state.cooks()[player].pose);
    let station = |object: &serde_json::Value| {
        kitchen.grid.at(serde_json::from_value(object["position"].clone()).unwrap()).unwrap().1
    };
    let by_age = reference::items(&row["state"]["objects"]).iter().map(station);
    let mut on_counters: Vec<usize> =
        by_age.filter(|at| kitchen.grid.counters().contains(at)).collect();
    on_counters.sort_by_key(|&at| plans[at].cost());
    let mut kinds = HashSet::new();
    for at in on_counters {
        if !kinds.insert(state.items[at].kind()) {
            state.items[at] = Item::Nothing;
        }
    }
    agrees(&row[["d14", "d14_swapped"][player]], &describe(published, &state, player))
}

#[test]
#[ignore = "needs ../shared; run with -- --include-ignored"]
fn as_published_matches_the_authors_except_where_age_breaks_a_tie() {
    let folder = reference::path("predicates");
    let mut differing = [[0; 5]; 2];
    for (index, name) in CLASSIC_KITCHENS.into_iter().enumerate() {
        let kitchen = Rc::new(Kitchen::load(name).unwrap());
        let published = predicates(&kitchen, &["D14"], true);
        let rows: Vec<_> =
            reference::json_lines(&folder.join(format!("{name}.jsonl.gz"))).collect();
        assert_eq!(rows.len(), 2000);
        for row in rows {
            let state = reference::state_2019(&kitchen, &row["state"]);
            for (player, key) in ["d14", "d14_swapped"].into_iter().enumerate() {
                if !agrees(&row[key], &describe(&published, &state, player)) {
                    assert!(agrees_given_age(&kitchen, &published, &row, player), "{name}: {row}");
                    differing[player][index] += 1;
                }
            }
        }
    }
    assert_eq!(differing, [[74, 0, 8, 12, 23], [68, 2, 9, 0, 24]]);
}

const MOVES: [(&str, Position); 4] =
    [("Right", [1, 0]), ("Left", [-1, 0]), ("Bottom", [0, 1]), ("Top", [0, -1])];

/// A forward search over positions and facings that shares no table with the engine. For each
/// cell that can be faced: the fewest moves, and the first of them.
fn plain_search(
    rows: &[String],
    start: (Position, Position),
) -> HashMap<Position, (usize, &'static str)> {
    let (mut reached, mut seen) = (HashMap::new(), HashSet::from([start]));
    let mut queue = VecDeque::from([(start, 0, "Interact")]);
    while let Some((([x, y], [dx, dy]), moves, first)) = queue.pop_front() {
        reached.entry([x + dx, y + dy]).or_insert((moves, first));
        for (name, [dx, dy]) in MOVES {
            let is_floor = rows[(y + dy) as usize].as_bytes()[(x + dx) as usize] == b' ';
            let next = (if is_floor { [x + dx, y + dy] } else { [x, y] }, [dx, dy]);
            if seen.insert(next) {
                queue.push_back((next, moves + 1, if moves == 0 { name } else { first }));
            }
        }
    }
    reached
}

fn check_against_plain_search(kitchen: Kitchen) {
    let (kitchen, mut rng) = (Rc::new(kitchen), Rng::seed_from_u64(7));
    let (ours, rows) = (predicates(&kitchen, &["D14"], false), kitchen.grid.rows());
    let cells: Vec<(Position, char)> = (rows.iter().zip(0..))
        .flat_map(|(row, y)| row.chars().zip(0..).map(move |(symbol, x)| ([x, y], symbol)))
        .collect();
    let with = |wanted| cells.iter().filter(move |cell| cell.1 == wanted).map(|cell| cell.0);
    let soup = Item::Soup(
        policygraph::envs::overcooked::Soup::new(
            &[policygraph::envs::overcooked::Ingredient::Onion],
            999,
        )
        .unwrap(),
    );
    let mut state = kitchen.start().clone();
    for _ in 0..150 {
        let actions: Vec<usize> = (0..kitchen.players()).map(|_| rng.random_range(0..4)).collect();
        kitchen.apply(&mut state, &actions);
        for item in &mut state.items[kitchen.grid.counters()] {
            *item = *[Item::Onion, Item::Tomato, Item::Dish, soup]
                .get(rng.random_range(0..14))
                .unwrap_or(&Item::Nothing);
        }
        let json = serde_json::json!(StateJson::new(&state, &kitchen));
        let pair =
            |value: &serde_json::Value| serde_json::from_value::<Position>(value.clone()).unwrap();
        for (player, cook) in reference::items(&json["players"]).iter().enumerate() {
            let reached =
                plain_search(&rows, (pair(&cook["position"]), pair(&cook["orientation"])));
            let way = |targets: Vec<Position>| {
                let plans = targets.iter().filter_map(|target| reached.get(target));
                plans.min_by_key(|plan| plan.0).map_or("Stay", |plan| plan.1)
            };
            let described: HashMap<_, _> = describe(&ours, &state, player).into_iter().collect();
            for (name, dispenser) in
                [("onion", 'O'), ("tomato", 'T'), ("dish", 'D'), ("soup", '-'), ("service", 'S')]
            {
                let lies_at = |at: &Position| {
                    reference::items(&json["objects"])
                        .iter()
                        .any(|it| it["name"] == name && pair(&it["position"]) == *at)
                };
                let targets = with('X').filter(lies_at).chain(with(dispenser)).collect();
                assert_eq!(
                    described[&*format!("{name}_pos")],
                    way(targets),
                    "{name}, player {player}: {json}"
                );
            }
            for (pot, at) in with('P').enumerate() {
                assert_eq!(described[&*format!("pot_pos(Pot{pot})")], way(vec![at]), "{json}");
            }
        }
    }
}

#[test]
fn the_default_equals_a_plain_search_in_our_kitchens() {
    bundled_names().for_each(|name| check_against_plain_search(Kitchen::load(name).unwrap()));
}

#[test]
#[ignore = "needs ../shared; run with -- --include-ignored"]
fn the_default_equals_a_plain_search_in_upstreams_kitchens() {
    let folder = reference::path("overcooked/layouts");
    for path in reference::files(&folder) {
        check_against_plain_search(Kitchen::load(&std::fs::read_to_string(path).unwrap()).unwrap());
    }
}

#[test]
fn the_papers_figure_is_reproduced() {
    let kitchen = Rc::new(Kitchen::load("forced_coordination").unwrap());
    let state = kitchen.read_state("3,1,right 1,2,up | 3,0,soup:ooo:4 4,1,soup:o:-1").unwrap();
    for as_published in [true, false] {
        assert_eq!(
            spell_state(describe(&predicates(&kitchen, &["D11"], as_published), &state, 0)),
            "held(Nothing), pot_state(Pot0;Cooking), pot_state(Pot1;Preparing), onion_pos(Stay), \
             tomato_pos(Stay), soup_pos(Stay), dish_pos(Stay), service_pos(Bottom), \
             pot_pos(Pot0;Top), pot_pos(Pot1;Interact)"
        );
    }
}

#[test]
fn pots_follow_their_recipes_own_time() {
    let kitchen = Rc::new(Kitchen::load("tomato_bistro").unwrap());
    let pots = predicates(&kitchen, &["pot_state"], false);
    for (objects, expected) in [
        ("2,0,soup:tot:15 4,0,soup:ooo:15", ["Finished", "Cooking"]),
        ("2,0,soup:ooo:-1", ["Preparing", "NotStarted"]),
    ] {
        let state = kitchen.read_state(&format!("1,1,up 5,1,up | {objects}")).unwrap();
        assert!(describe(&pots, &state, 1).iter().map(|term| term.1).eq(expected));
    }
}

#[test]
fn sets_and_subsets_keep_the_papers_order() {
    let kitchen = Rc::new(Kitchen::load("coordination_ring").unwrap());
    let names = |chosen: &[&str]| -> Vec<String> {
        let variables = predicates(&kitchen, chosen, false).vocabulary().variables.clone();
        variables.into_iter().map(|variable| variable.name).collect()
    };
    assert_eq!(["D11", "D12", "D13", "D14"].map(|set| names(&[set]).len()), [10, 11, 11, 12]);
    assert_eq!(names(&["D12"]), names(&["held_partner", "D11"]));
    assert_eq!(names(&["D13"]), names(&["partner_zone", "D11"]));
    assert_eq!(
        names(&["pot_pos(Pot1)", "pot_state", "held"]),
        ["held", "pot_state(Pot0)", "pot_state(Pot1)", "pot_pos(Pot1)"]
    );
    let error = Predicates::new(kitchen.clone(), &PredicateSpec::new(&["hold"])).err().unwrap();
    assert_eq!(error.code, Code::UnknownPredicate);
    assert!(error.message.contains("D14, held, held_partner, pot_state, onion_pos"), "{error}");
}

#[test]
fn the_partner_is_the_nearest_other_cook_and_a_lone_cook_has_none() {
    let room = |row: &str| {
        Rc::new(Kitchen::load(&format!("{{'grid': '''XPDSOXX\n{row}\nXXXXXXX'''}}")).unwrap())
    };
    let crowded = room("X1 2 3X");
    let state = crowded.read_state("1,1,up,dish 4,1,up 5,1,up,onion").unwrap();
    let partner = predicates(&crowded, &["held_partner", "partner_zone"], false);
    assert_eq!(
        describe(&partner, &state, 1),
        [("held_partner", "Onion"), ("partner_zone", "East")]
    );
    let lone = room("X1    X");
    assert_eq!(
        predicates(&lone, &["D14"], false).vocabulary(),
        predicates(&lone, &["D11"], false).vocabulary()
    );
}
