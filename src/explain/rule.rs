//! A rule as an answer gives it.

use super::description::{IN_A_SENTENCE, phrases, rough_label};
use super::rule_search::{Coverage, Span};
use super::words;
use crate::graph::PolicyGraph;
use crate::state::Condition;
use serde::{Serialize, Serializer};

#[derive(Debug, Serialize)]
pub struct Rule<'a> {
    /// By variable: a value's name, or a range of bins such as "0.2 or more".
    #[serde(serialize_with = "as_object")]
    pub conditions: Vec<(&'a str, String)>,
    /// P(action | rule)
    pub precision: f64,
    /// P(rule | action)
    pub recall: f64,
    pub count: Option<u64>,
    pub decisions: Option<u64>,
    pub text: String,
    /// The text or, where that is too long to read, what mostly holds there.
    pub label: String,
    pub approximate: bool,
    /// `82% of 1,204 times`
    #[serde(skip)]
    pub rate: String,
}

impl<'a> Rule<'a> {
    /// `all_hits` is how often the action is taken anywhere.
    pub(super) fn new(
        graph: &'a PolicyGraph,
        spans: &[Span],
        Coverage { hits, decisions }: Coverage,
        all_hits: u64,
    ) -> Self {
        let vocabulary = graph.vocabulary();
        let (mut conditions, mut clauses, mut rough) = (Vec::new(), Vec::new(), None);
        for &Span { variable, low, high } in spans {
            let each = &vocabulary.variables[variable];
            if each.test.is_some() {
                let path = vocabulary.path(Condition { variable, value: low });
                conditions.extend(vocabulary.named(&path).0.iter().map(|it| (it.0, it.1.into())));
                clauses.extend(phrases(vocabulary, &path).into_iter().map(|it| it.clause));
                rough = rough_label(vocabulary, &path, IN_A_SENTENCE);
            } else {
                let value = each.joined(low, high);
                conditions.push((each.name.as_str(), value.name));
                clauses.push(value.clause);
            }
        }
        let text =
            if spans.is_empty() { "in any situation".into() } else { words::list(clauses, "and") };
        Self {
            conditions,
            precision: words::share(hits, decisions),
            recall: words::share(hits, all_hits),
            count: graph.count(hits),
            decisions: graph.count(decisions),
            approximate: rough.is_some(),
            label: rough.unwrap_or_else(|| text.clone()),
            text,
            rate: words::rate(graph, hits, decisions),
        }
    }

    /// `when the pole leans left`
    pub(super) fn spoken(&self) -> String {
        let Self { label, text, .. } = self;
        match (self.approximate, self.conditions.len()) {
            (false, _) => format!("when {text}"),
            (true, 1) => format!("in the region labelled “{label}”, that is, when {text}"),
            (true, _) => format!("in a region labelled “{label}”"),
        }
    }
}

fn as_object<S: Serializer>(pairs: &[(&str, String)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|it| (it.0, it.1.as_str())))
}
