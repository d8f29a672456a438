//! "What do you intend?"

use super::{Intentions, insert_ranked, is_attributed, words};
use crate::Result;
use crate::explain::Evidence;
use crate::state::Condition;
use serde::Serialize;

const MOST_OTHERS_SPOKEN: usize = 2;

#[derive(Debug, Serialize)]
pub struct Intended<'a> {
    pub desire: &'a str,
    pub probability: f64,
    /// How many it takes on average, when it is fulfilled in time.
    pub steps: Option<f64>,
    pub attributed: bool,
    #[serde(skip)]
    phrase: &'a str,
}

#[derive(Debug, Serialize)]
pub struct IntendAnswer<'a> {
    /// Every desire: the attributed ones, the soonest first, and then the rest, the likeliest first.
    pub intentions: Vec<Intended<'a>>,
    #[serde(flatten)]
    pub evidence: Evidence<'a>,
    pub text: String,
}

impl Intentions {
    pub fn what(&self, state: &[Condition], commitment: f64) -> Result<IntendAnswer<'_>> {
        let graph = &*self.graph;
        let pool = graph.pool(state)?;
        let mut intentions = Vec::new();
        for intention in &self.each {
            let (desire, probability) = (&intention.desire, intention.mean(graph, &pool.nodes));
            let attributed = is_attributed(probability, commitment);
            let (phrase, steps) = (&desire.phrase, intention.steps(graph, &pool.nodes));
            let intended =
                Intended { desire: &desire.name, probability, steps, attributed, phrase };
            insert_ranked(&mut intentions, intended, |it| match it.steps {
                Some(steps) if it.attributed => 1.0 + 1.0 / steps,
                _ => it.probability,
            });
        }
        let evidence = Evidence::new(graph, state, &pool);
        let text = evidence.opening(graph.vocabulary(), state)
            + &self.sentence(&intentions)
            + &self.caveat(None);
        Ok(IntendAnswer { intentions, evidence, text })
    }

    fn sentence(&self, ranked: &[Intended]) -> String {
        let deadline = self.form.phrase();
        let Some(first) = ranked.first().filter(|it| it.probability > 0.0) else {
            return format!("I fulfil none of these desires {deadline}.");
        };
        let aim = format!("{}: {} {deadline}", first.phrase, words::percent(first.probability));
        if !first.attributed {
            return format!("I have no firm intention. The nearest to one is to {aim}.");
        }
        let others = ranked[1..].iter().filter(|it| it.attributed).take(MOST_OTHERS_SPOKEN);
        let others = others.map(|it| format!("{} ({})", it.phrase, words::percent(it.probability)));
        match words::list(others, "and").as_str() {
            "" => format!("I am going to {aim}."),
            others => format!("I am going to {aim}. I also intend to {others}."),
        }
    }
}
