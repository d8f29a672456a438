//! The expression language.

use policygraph::Code;
use policygraph::discretize::Expression;
use policygraph::discretize::expression::spell_name;
use policygraph::rollout::Rng;
use policygraph::state::{Column, ColumnKind, Datum};
use rand::{RngExt, SeedableRng};

const MISSING: f64 = f64::NAN;

fn table() -> (Vec<Column>, Vec<Datum<'static>>) {
    let number = |name, x| (Column::plain(name, name, ColumnKind::Number, &[]), Datum::of(x));
    let category = |name, values, it| (Column::plain(name, name, ColumnKind::Category, values), it);
    let cells = [
        number("x", 3.0),
        number("obs.y", -4.0),
        number("obs[0].ángulo", 0.5),
        number("odd `name`", 7.0),
        number("max", 9.0),
        number("gap", MISSING),
        number("far", f64::INFINITY),
        (Column::plain("leg", "leg", ColumnKind::Flag, &["up", "down"]), Datum::Number(1.0)),
        category("held", &["Onion", "Dish"], Datum::Text("Onion")),
        category("pot_state(Pot0)", &["Off", "Onion"], Datum::Text("Off")),
        category("note", &[], Datum::Missing),
    ];
    cells.into_iter().unzip()
}

fn check(cases: &[(&str, f64)]) {
    let (columns, row) = table();
    for (text, expected) in cases {
        let expression = Expression::parse(text, &columns).unwrap_or_else(|it| panic!("{it}"));
        let value = expression.evaluate(&row);
        assert!(value == *expected || value.is_nan() && expected.is_nan(), "{text} is {value}");
    }
}

fn error(text: &str) -> policygraph::Error {
    Expression::parse(text, &table().0).expect_err(text)
}

#[test]
fn precedence_is_pythons() {
    check(&[
        ("1 + 2 * x - 4 / 2", 5.0),
        ("10 - x - 2", 5.0),
        ("-x ** 2", -9.0),
        ("2 ^ -1 * 4", 2.0),
        ("2 ** x ** 2", 512.0),
        ("obs.y % x", 2.0),
        ("-x % 2", 1.0),
        ("+x - -1e+1 - .5", 12.5),
        ("not x > 5 and x > 5 or true", 1.0),
        ("!leg || leg && False", 0.0),
        ("0 < x < 1", 0.0),
        ("5 > x > 1 >= 1", 1.0),
        ("(0 < x) < 2", 1.0),
        ("x > 5 and x > 1 < 2", 0.0),
    ]);
}

#[test]
fn functions_names_and_texts() {
    check(&[
        ("hypot(x, obs.y, 12)", 13.0),
        ("max(max, 1, 2) + min (x, obs.y)", 5.0),
        ("round(2.5) + round(-0.5) + floor(-0.5) + ceil(0.5)", 2.0),
        ("sign(0) + sign(obs.y) * abs(obs.y)", -4.0),
        ("cos(pi) + sin(0) + exp(0) + log(1) + sqrt(4) + atan2(0, 1)", 2.0),
        ("obs[0].ángulo * `odd ``name```", 3.5),
        ("if(leg, x, 0) + leg + (x > 1)", 5.0),
        ("x and leg == 'down' and leg == 1", 1.0),
        (r#"held == "Onion" and 'Off' == pot_state(Pot0) and held != pot_state(Pot0)"#, 1.0),
        (r#"held in ("Dish", "Onion") and x not in [1, 2]"#, 1.0),
    ]);
    let columns = table().0;
    let is_condition = |text| Expression::parse(text, &columns).unwrap().is_condition();
    let texts = ["leg", "if(x, leg, x > 1)", "x", "if(leg, leg, 1)"];
    assert_eq!(texts.map(is_condition), [true, true, false, false]);
    let spelled = ["x", "pot_state(Pot0)", "abs(x)", "a b", "0", "not", "a-b"].map(spell_name);
    assert_eq!(spelled, ["x", "pot_state(Pot0)", "`abs(x)`", "`a b`", "`0`", "`not`", "`a-b`"]);
}

#[test]
fn missing_values_follow_sql() {
    check(&[
        ("gap + 1", MISSING),
        ("gap != 1", MISSING),
        ("gap ** 0", MISSING),
        ("not gap > 1", MISSING),
        ("gap > 1 and false", 0.0),
        ("gap > 1 and true", MISSING),
        ("gap > 1 or true", 1.0),
        ("false or gap > 1", MISSING),
        ("note != 'any'", MISSING),
        ("x in (gap, 3)", 1.0),
        ("x not in (gap, 4)", MISSING),
        ("min(gap, x)", 3.0),
        ("if(gap > 1, 1, 2)", 2.0),
        ("x / 0 > 0", MISSING),
        ("missing(log(0)) and missing(sqrt(-1)) and missing(note) and not missing(held)", 1.0),
        ("far > 1e300", 1.0),
        ("far", MISSING),
    ]);
}

#[test]
fn an_error_points_at_the_fault() {
    let expected = "character 7: expected == to compare, or <= or >=\n  x + 1 = 2\n        ^";
    assert_eq!(error("x + 1 = 2").message, expected);
    for (text, position, words) in [
        ("", 1, "found the end"),
        ("abs(x", 6, "expected )"),
        ("x 2", 3, "expected an operator"),
        ("2x", 1, "a product needs *"),
        ("obs[0].ángulo + z", 17, "expected one of: x, obs.y, obs[0].ángulo, `odd ``name```"),
        ("tan(x)", 1, "or a function: abs()"),
        ("held == 'Onoin'", 9, "expected one of: Onion, Dish"),
        ("held == Onion", 9, "in quotes"),
        ("held == 1", 9, r#"such as "Onion""#),
        ("x == '3'", 6, "x holds numbers"),
        ("note == ''", 9, "missing("),
        ("held", 1, "expected a number or a condition"),
        ("held < 'Dish'", 1, "this is text"),
        ("x == 1 or 2", 11, "expected a condition"),
        ("x in (1) + 1", 10, "found +"),
        ("1 + not leg", 5, "found not"),
        ("min(x)", 1, "2 or more"),
        ("held == 'Dish", 9, "never closed"),
    ] {
        let message = error(text).message;
        let is_right = message.starts_with(&format!("character {position}: "));
        assert!(is_right && message.contains(words), "{message}");
    }
    let message = error(&format!("{0}?{0}", "x + ".repeat(30))).message;
    let lines: Vec<Vec<char>> = message.lines().map(|line| line.chars().collect()).collect();
    assert!(lines[1].len() < 80 && lines[1][lines[2].len() - 1] == '?', "{message}");
}

#[test]
fn length_and_nesting_are_bounded() {
    let doubling = format!("{}x{}", "0<(".repeat(12), ")<1".repeat(12));
    let texts = [" ".repeat(2001), "(".repeat(999), "-".repeat(999), "x+".repeat(999), doubling];
    assert_eq!(texts.map(|text| error(&text).code), [Code::Limit; 5]);
}

/// Random text with only the brackets that it needs, its value, and its precedence.
fn random(rng: &mut Rng, depth: u32) -> (String, Option<f64>, u8) {
    if depth == 0 {
        let leaves = [("x", Some(3.0)), ("obs.y", Some(-4.0)), ("gap", None), ("0", Some(0.0))];
        let (text, value) = leaves[rng.random_range(0..leaves.len())];
        return (text.into(), value, 9);
    }
    type Rule = (&'static str, u8, fn(f64, f64) -> f64);
    let rules: [Rule; 6] = [
        ("<", 1, |a, b| f64::from(a < b)),
        ("+", 2, |a, b| a + b),
        ("-", 2, |a, b| a - b),
        ("*", 3, |a, b| a * b),
        ("/", 3, |a, b| a / b),
        ("**", 4, f64::powf),
    ];
    let (symbol, precedence, rule) = rules[rng.random_range(0..rules.len())];
    let mut side = |groups_here: bool| {
        let depth = rng.random_range(0..depth);
        let (text, value, inner) = random(rng, depth);
        let is_bare = inner > precedence || inner == precedence && groups_here;
        (if is_bare { text } else { format!("({text})") }, value)
    };
    let (left, right) = (side(matches!(precedence, 2 | 3)), side(precedence == 4));
    let value = left.1.zip(right.1).map(|(a, b)| rule(a, b)).filter(|it| it.is_finite());
    (format!("{} {symbol} {}", left.0, right.0), value, precedence)
}

#[test]
fn random_trees_read_back_with_their_values() {
    let mut rng = Rng::seed_from_u64(1);
    for _ in 0..3000 {
        let (text, value, _) = random(&mut rng, 5);
        check(&[(&text, value.unwrap_or(MISSING))]);
    }
}
