//! A test's name, which is an expression, and the words for its answers.

use super::Table;
use super::tree::Split;
use crate::discretize::expression::spell_name;
use crate::state::{Column, ColumnKind, Question, TEST_VALUES, Value, Variable};

/// A label and a clause.
type Words = (String, String);

/// The variable lacks its `test`, whose question comes beside it.
pub fn variable(table: &Table, split: &Split) -> (Variable, Question) {
    let (name, question) = question(&table.columns, split);
    let [no, yes] = answers(table, split);
    let (title, unasked) = (yes.0.clone(), (String::new(), String::new()));
    let value = |((label, clause), name): (Words, &str)| Value { name: name.into(), label, clause };
    let values = [no, yes, unasked].into_iter().zip(TEST_VALUES).map(value).collect();
    (Variable { name, title, values, cuts: None, test: None }, question)
}

fn question(columns: &[Column], split: &Split) -> (String, Question) {
    match *split {
        Split::AtLeast(ref terms, threshold) => {
            let name = match terms[..] {
                [(flag, _)] if columns[flag].kind == ColumnKind::Flag => {
                    spell_name(&columns[flag].name)
                }
                _ => format!(
                    "{} >= {threshold}",
                    sum(terms, "*", &|it| spell_name(&columns[it].name))
                ),
            };
            let terms = terms.iter().map(|&(it, weight)| (columns[it].name.clone(), weight));
            (name, Question::AtLeast { terms: terms.collect(), threshold })
        }
        Split::Is(column, category) => {
            let Column { name: column, values, .. } = &columns[column];
            let value = category.map_or(String::new(), |it| values[it].name.clone());
            let name = match category {
                Some(_) => {
                    format!("{} == {}", spell_name(column), serde_json::Value::from(&*value))
                }
                None => format!("missing({})", spell_name(column)),
            };
            (name, Question::Is { column: column.clone(), value })
        }
    }
}

/// The first weight is always 1.
fn sum(terms: &[(usize, f64)], times: &str, name: &dyn Fn(usize) -> String) -> String {
    let mut text = name(terms[0].0);
    for &(column, weight) in &terms[1..] {
        let factor =
            if weight.abs() == 1.0 { String::new() } else { format!("{}{times}", weight.abs()) };
        text += &format!(" {} {factor}{}", if weight < 0.0 { '-' } else { '+' }, name(column));
    }
    text
}

/// For no, then yes.
pub fn answers(table: &Table, split: &Split) -> [Words; 2] {
    let words = |value: &Value| (value.label.clone(), value.clause.clone());
    let both = |title: &str, subject: &str, what: [String; 2]| {
        what.map(|what| (format!("{title}: {what}"), format!("{subject} is {what}")))
    };
    match *split {
        Split::AtLeast(ref terms, threshold) => {
            let has_missing =
                split.columns().any(|it| table.values[it].iter().any(|it| it.is_nan()));
            let missing = if has_missing { " or missing" } else { "" };
            let sides = |amount| [format!("below {amount}{missing}"), format!("{amount} or more")];
            let column = &table.columns[terms[0].0];
            if terms.len() > 1 {
                let sum = sum(terms, " × ", &|it| table.columns[it].title.clone());
                both(&sum, &sum, sides(threshold.to_string()))
            } else if column.kind == ColumnKind::Flag && !has_missing {
                [words(&column.values[0]), words(&column.values[1])]
            } else {
                both(&column.title, &column.subject, sides(column.quantity(threshold)))
            }
        }
        Split::Is(column, Some(category)) => {
            let value = &table.columns[column].values[category];
            [(negated_label(&value.label), negated_clause(&value.clause)), words(value)]
        }
        Split::Is(column, None) => {
            let Column { title, subject, .. } = &table.columns[column];
            both(title, subject, ["given".into(), "missing".into()])
        }
    }
}

fn negated_label(label: &str) -> String {
    match label.split_once(": ") {
        _ if label.contains(" not ") => label.replacen(" not ", " ", 1),
        Some((title, value)) => format!("{title}: not {value}"),
        None => label
            .strip_suffix("nothing")
            .map_or(format!("not: {label}"), |it| format!("{it}something")),
    }
}

/// Negates the first verb that it knows, unless that would make a double negative.
fn negated_clause(clause: &str) -> String {
    const VERBS: [(&str, &str); 5] = [
        (" is ", " is not "),
        (" am ", " am not "),
        (" has ", " does not have "),
        (" holds ", " does not hold "),
        (" hold ", " do not hold "),
    ];
    if let Some(start) = clause.strip_suffix(" nothing").filter(|it| !it.ends_with(" is")) {
        return format!("{start} something");
    }
    if clause.contains(" is not ") {
        return clause.replacen(" is not ", " is ", 1);
    }
    let is_negative = clause.split(' ').any(|word| ["no", "not", "cannot"].contains(&word));
    let verbs = VERBS.iter().filter_map(|verb| Some((clause.find(verb.0)?, verb)));
    match verbs.min() {
        Some((_, (verb, negated))) if !is_negative => clause.replacen(verb, negated, 1),
        _ => format!("it is not true that {clause}"),
    }
}
