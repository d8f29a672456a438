//! Neighbouring bins as one range, such as "0.2 or more".

use super::{Value, ValueId, Variable, number_in};

/// The range includes its lower end only.
pub fn range_name(low: Option<f64>, high: Option<f64>) -> String {
    match (low, high) {
        (None, None) => "any number".into(),
        (None, Some(high)) => format!("below {high}"),
        (Some(low), Some(high)) => format!("{low} to {high}"),
        (Some(low), None) => format!("{low} or more"),
    }
}

/// The ends of a range that has at least one.
pub fn parse_range(name: &str) -> Option<(Option<f64>, Option<f64>)> {
    let end = |text| number_in(text).map(Some);
    match (name.strip_prefix("below "), name.strip_suffix(" or more")) {
        (Some(high), _) => Some((None, end(high)?)),
        (_, Some(low)) => Some((end(low)?, None)),
        _ => name.split_once(" to ").and_then(|(low, high)| end(low).zip(end(high))),
    }
}

/// Puts another range in a text that ends with one, and keeps the unit. None for other words.
pub fn with_range(text: &str, old: &str, new: &str) -> Option<String> {
    let [(old, old_end), (new, new_end)] = [old, new]
        .map(|name| name.strip_suffix(" or more").map_or((name, ""), |it| (it, " or more")));
    let (subject, unit) = text.strip_suffix(old_end)?.rsplit_once(&format!(" {old}"))?;
    Some(format!("{subject} {new}{unit}{new_end}"))
}

impl Variable {
    /// The bins from `low` to `high` as one value. Bins that the user has named are listed.
    pub fn joined(&self, low: ValueId, high: ValueId) -> Value {
        let bins = &self.values[low as usize..=high as usize];
        let (Some(cuts), [_, _, ..]) = (&self.cuts, bins) else { return bins[0].clone() };
        let name =
            range_name(cuts[..low as usize].last().copied(), cuts.get(high as usize).copied());
        let join = |opening: &str, words: fn(&Value) -> &str| {
            let widened = |bin: &Value| with_range(words(bin), &bin.name, &name);
            let first = widened(&bins[0]);
            first.clone().filter(|_| bins.iter().all(|bin| widened(bin) == first)).unwrap_or_else(
                || format!("{opening}{}", Vec::from_iter(bins.iter().map(words)).join(" or ")),
            )
        };
        Value { label: join("", |it| &it.label), clause: join("either ", |it| &it.clause), name }
    }

    /// The first and last of the several bins that a range joins.
    pub fn bins_in(&self, range: &str) -> Option<(ValueId, ValueId)> {
        let cuts = self.cuts.as_ref()?;
        let cut = |number| cuts.iter().position(|&cut| cut == number);
        let (low, high) = parse_range(range)?;
        let low = low.map_or(Some(0), |low| Some(cut(low)? + 1))?;
        let high = high.map_or(Some(cuts.len()), cut)?;
        (low < high).then_some((low as ValueId, high as ValueId))
    }
}
