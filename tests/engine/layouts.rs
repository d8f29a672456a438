use crate::reference;
use crate::support::CLASSIC_KITCHENS;
use policygraph::Code;
use policygraph::envs::overcooked::{
    Kitchen, KitchenSpec, PredicateSpec, Predicates, bundled_names,
};
use policygraph::rollout::Environment;
use std::rc::Rc;

const GRID: &str = "\"grid\": \"\"\"XXPXX\n O  2O\n X1  X\n XDXSX\"\"\"";

fn with(keys: &str) -> String {
    format!("{{\n{GRID},\n{keys}\n}}")
}

#[test]
#[ignore = "needs ../shared; run with -- --include-ignored"]
fn all_upstream_layouts_load_and_34_allow_the_old_rule() {
    let folder = reference::path("overcooked/layouts");
    let (files, mut allowing) = (reference::files(&folder), 0);
    for path in &files {
        let spec = KitchenSpec::new(&std::fs::read_to_string(path).unwrap()).unwrap();
        spec.build().unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        allowing += usize::from(KitchenSpec { old_dynamics: Some(true), ..spec }.build().is_ok());
    }
    assert_eq!((files.len(), allowing), (49, 34));
}

#[test]
#[ignore = "needs ../shared; run with -- --include-ignored"]
fn the_classic_kitchens_and_their_2019_names_equal_upstreams() {
    let folder = reference::path("overcooked/layouts");
    let read = |name: String| {
        KitchenSpec::new(&std::fs::read_to_string(folder.join(name)).unwrap()).unwrap()
    };
    for (name, alias) in
        CLASSIC_KITCHENS.into_iter().zip(["simple", "unident_s", "random1", "random0", "random3"])
    {
        let upstream = read(format!("{}.layout", name.replace("circuit", "circuit_o_1order")));
        let upstream = KitchenSpec { old_dynamics: Some(true), ..upstream }.build().unwrap();
        assert_eq!(Kitchen::load(name).unwrap(), upstream);
        assert_eq!(Kitchen::load(alias).unwrap(), upstream);
        assert_eq!(read(format!("2019/{alias}.layout")).build().unwrap().grid, upstream.grid);
    }
}

#[test]
fn a_layout_reads_the_same_however_it_was_saved() {
    let clean = KitchenSpec::new("tomato_bistro").unwrap().layout;
    for variant in [
        format!("\u{feff}{clean}"),
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace('\n', " \t\n"),
        clean.replace('"', "'"),
        clean.replace("               ", "\t"),
        clean.replace("\"\"\"XX", "\"\"\"\n  XX").replace("XX\"\"\"", "XX\n  \"\"\""),
        clean.replace("[20, 20],", "(20.0, 2e1),  # the same"),
    ] {
        assert_eq!(Kitchen::load(&variant), Kitchen::load(&clean), "{variant}");
    }
}

#[test]
fn a_malformed_layout_is_refused_with_its_line() {
    let order = |ingredients| format!("[{{\"ingredients\": [{ingredients}]}}]");
    for (layout, expected) in [
        (with("").replace("X1  X", "X1 X"), "line 4, grid: a row of 4 cells; expected 5"),
        (with("").replace("X1  X", "X1 ?X"), "line 4, grid: the cell in row 3, column 4 is '?'"),
        (
            with("").replace("XXPXX", "XXP X"),
            "line 2, grid: the cell in row 1, column 4 is floor on the border",
        ),
        (with("").replace('2', "1"), "line 4, grid: the cell in row 3, column 2 is a second 1"),
        (with("").replace('2', "3"), "line 2, grid: expected a 2"),
        (with("").replace('P', "X"), "line 2, grid: expected a pot"),
        (with("").replace("XSX\"\"\"", "XSX"), "line 2: expected \"\"\" to close"),
        ("{}".into(), "grid: expected this key"),
        (with("\"a\": 1\n\"b\": 2"), "line 7: expected ',' or '}'"),
        (with("\"a\": __import__('os')"), "line 6: expected a string, number"),
        (with("\"cook_time\": \"slow\""), "line 6, cook_time: invalid type"),
        (with("\"cook_time\": 2.5"), "line 6, cook_time: found 2.5; expected a whole number"),
        (with("\"onion_time\": 3"), "line 6, onion_time: expected tomato_time too"),
        (with("\"recipe_values\": [1]"), "line 6, recipe_values: found 1 numbers"),
        (
            with("\"cook_time\": 1,\n\"recipe_times\": []"),
            "line 7, recipe_times: cook_time is given",
        ),
        (
            with(&format!("\"start_all_orders\": {}", order("\"leek\""))),
            "line 6, start_all_orders: [0].ingredients[0]",
        ),
        (
            with(&format!("\"start_all_orders\": {}", order(""))),
            "line 6, start_all_orders: order 1 has 0",
        ),
        (
            with("\"old_dynamics\": True, \"start_all_orders\": []"),
            "line 6, start_all_orders: with old dynamics",
        ),
        (with("\"start_state\": {\"players\": []}"), "line 6, start_state: players: found 0"),
    ] {
        let error = Kitchen::load(&layout).unwrap_err();
        assert!(error.message.starts_with(expected), "{error}");
        assert_eq!(error.code, Code::InvalidLayout, "{error}");
    }
}

fn square_room(side: usize) -> String {
    let mut rows = vec![format!("X{}X", " ".repeat(side - 2)); side];
    rows[0] = format!("XPDSO{}", "X".repeat(side - 5));
    rows[1].replace_range(1..5, "1234");
    rows[side - 1] = "X".repeat(side);
    format!("{{\"grid\": \"\"\"{}\"\"\"}}", rows.join("\n"))
}

#[test]
fn the_largest_kitchen_works_and_anything_past_a_limit_is_refused() {
    let kitchen = Rc::new(Kitchen::load(&square_room(64)).unwrap());
    assert_eq!((kitchen.players(), kitchen.grid.spot_count()), (4, 62 * 62));
    Predicates::new(kitchen, &PredicateSpec::new(&["D14"])).unwrap();
    let nested = with(&format!("\"a\": {}", "[".repeat(100_000)));
    for layout in [square_room(65), square_room(9).replace("4 ", "45"), nested] {
        assert_eq!(Kitchen::load(&layout).unwrap_err().code, Code::Limit);
    }
}

#[test]
fn a_layouts_problems_say_what_is_missing_or_out_of_reach() {
    let problems = |rows: &str| {
        let layout = format!("{{'grid': '{}'}}", rows.replace('/', "\\n"));
        let problems = KitchenSpec::new(&layout).unwrap().problems().into_iter();
        problems
            .map(|it| format!("{}{}", if it.fatal { "! " } else { "" }, it.message))
            .collect::<Vec<_>>()
    };
    assert!(bundled_names().all(|name| KitchenSpec::new(name).unwrap().problems().is_empty()));
    assert_eq!(
        problems("XXXX/O12X/XXSX"),
        ["! The kitchen needs a pot (P).", "! The kitchen needs a dish dispenser (D)."]
    );
    assert_eq!(problems("PPXDX/O1 2X/XXXSX"), ["No cook can reach the pot in row 1, column 1."]);
    assert_eq!(
        problems("XPXXDX/O1XX2S/XXXXXX"),
        ["! No dish can get to a pot that can be filled."]
    );
    assert_eq!(problems("XPXDX/O1X2S/XXXXX"), [""; 0]);
    assert_eq!(problems("XPXXXX/O1DX2X/XSXXXX"), ["Cook 2 is walled in, and cannot help."]);
    assert!(problems("XPDX/O1/XXSX")[0].starts_with("! line 2, grid: a row of 2 cells"));
}

#[test]
fn the_keys_of_2019_imply_the_old_rule_unless_the_file_says_otherwise() {
    let onions = r#""start_all_orders": [{"ingredients": ["onion", "onion", "onion"]}]"#;
    for (keys, is_old) in [
        (r#""start_order_list": None"#, true),
        (r#"'start_order_list': ['any', 'onion'], 'cook_time': 5"#, true),
        (r#""num_items_for_soup": 3, "old_dynamics": None"#, true),
        (r#""start_order_list": None, "old_dynamics": False"#, false),
        (&format!(r#""num_items_for_soup": 3, {onions}"#), false),
        (r#""cook_time": 5, "delivery_reward": 10"#, false),
    ] {
        assert_eq!(Kitchen::load(&with(keys)).unwrap().old_dynamics, is_old, "{keys}");
        // Saved games hold such a spec.
        assert!(!KitchenSpec::new(&with(keys)).unwrap().build().unwrap().old_dynamics);
    }
}
