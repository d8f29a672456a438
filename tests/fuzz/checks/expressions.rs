use super::text;
use policygraph::discretize::Expression;
use policygraph::discretize::expression::{spell_name, spell_text};
use policygraph::state::{Column, ColumnKind, Datum};

pub fn expression(input: &[u8]) -> Option<()> {
    let text = text(input)?;
    spellings_read_back(text);
    let column = |name, kind, values: &[&str]| Column::plain(name, name, kind, values);
    let columns = [
        column("x", ColumnKind::Number, &[]),
        column("y", ColumnKind::Number, &[]),
        column("odd name", ColumnKind::Number, &[]),
        column("leg", ColumnKind::Flag, &["up", "down"]),
        column("held", ColumnKind::Category, &["Onion", "Dish"]),
        column("pot_state(Pot0)", ColumnKind::Category, &[]),
    ];
    let expression = Expression::parse(text, &columns).ok()?;
    for number in [0.0, -2.5, 1e308, f64::INFINITY, f64::NAN] {
        let [x, y, odd, leg] = [number, 1.0, -number, 1.0].map(Datum::of);
        let row = [x, y, odd, leg, Datum::Text("Dish"), Datum::Missing];
        let value = expression.evaluate(&row);
        assert!(!value.is_infinite());
        assert!(!expression.is_condition() || value.is_nan() || value == 0.0 || value == 1.0);
        let mut only_used = [Datum::Missing; 6];
        expression.columns().into_iter().for_each(|column| only_used[column] = row[column]);
        assert_eq!(expression.evaluate(&only_used).to_bits(), value.to_bits());
    }
    Some(())
}

fn spellings_read_back(text: &str) {
    if (1..400).contains(&text.len()) {
        let columns = [Column::plain(text, text, ColumnKind::Category, &[text])];
        let spelled = format!("{} == {}", spell_name(text), spell_text(text));
        let expression = Expression::parse(&spelled, &columns).unwrap();
        assert_eq!(expression.evaluate(&[Datum::Text(text)]), 1.0);
    }
}
