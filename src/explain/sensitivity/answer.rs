//! What an agent reacts to, as data and in words.

use super::{FactorName, Factors, Found, Sensitivity, Tally, likeliest};
use crate::explain::tested::{NamedEdit, is_certain, raw, share, widened};
use crate::explain::words::{counted, list, percent};
use crate::ranking::sort_by;
use crate::state::Action;
use crate::surrogate::Summary;
use serde::Serialize;
use serde_json::value::RawValue;

/// A factor that changes the likeliest choice less often hardly matters.
const NOTABLE_SHARE: f64 = 0.05;
/// The reaction of an agent that draws at random must pass this many half-widths of its interval,
/// which chance does about once in 2,000 factors.
const CLEAR_OF_NOISE: f64 = 1.75;
const MOST_FACTORS_SPOKEN: usize = 3;

/// The mean over episodes, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    pub mean: f64,
    pub low: f64,
    pub high: f64,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Example {
    pub episode: u64,
    pub step: usize,
    pub edit: NamedEdit,
    pub state: Box<RawValue>,
    pub probabilities: Vec<f64>,
    pub edited_state: Box<RawValue>,
    pub edited_probabilities: Vec<f64>,
    pub text: String,
}

#[derive(Debug, Serialize)]
pub struct Reaction {
    #[serde(flatten)]
    pub factor: FactorName,
    pub trials: usize,
    pub reacts: bool,
    pub changes: Estimate,
    pub shift: Estimate,
    pub example: Option<Example>,
    pub text: String,
}

#[derive(Debug, Serialize)]
pub struct Answer {
    pub factors: Vec<Reaction>,
    pub episodes: usize,
    pub states: usize,
    pub noisy: bool,
    pub seed: u64,
    pub text: String,
}

impl<E: Factors> Sensitivity<E> {
    /// For a test that is done.
    pub fn answer(&self, actions: &[Action]) -> Answer {
        let reaction = |((_, name), tally): (&(_, FactorName), _)| {
            Reaction::new(name.clone(), tally, self.is_noisy, actions)
        };
        let mut factors = Vec::from_iter(self.factors.iter().zip(&self.tallies).map(reaction));
        let key = |it: &Reaction| (it.changes.mean, it.shift.mean, it.trials > 0);
        sort_by(&mut factors, |a, b| key(b).partial_cmp(&key(a)).expect("shares are numbers"));
        let mut text = match factors.iter().any(|it| it.factor.partner) {
            true => about_partner(&factors),
            false => about_all(&factors),
        };
        if self.is_noisy {
            text += " I act differently when asked twice, so only changes beyond that count, \
                     and the shares understate them.";
        }
        let (episodes, states) = (self.episodes.len(), self.donors.len());
        Answer { factors, episodes, states, noisy: self.is_noisy, seed: self.settings.seed, text }
    }
}

impl Estimate {
    fn of(shares: &[f64]) -> Self {
        let (mean, low, high) = match shares {
            [] => (0.0, 0.0, 1.0),
            &[only] => (only, 0.0, 1.0),
            _ => {
                let Summary { mean, low, high, .. } = Summary::of(shares);
                (mean, low, high)
            }
        };
        Self { mean: mean.clamp(0.0, 1.0), low: low.clamp(0.0, 1.0), high: high.clamp(0.0, 1.0) }
    }
}

impl Reaction {
    fn new(factor: FactorName, tally: &Tally, is_noisy: bool, actions: &[Action]) -> Self {
        let (mut changes, mut shift) = (Estimate::of(&tally.changes), Estimate::of(&tally.shifts));
        let margin = if is_noisy { CLEAR_OF_NOISE * (shift.mean - shift.low) } else { 0.0 };
        let reacts = shift.mean > margin;
        if !reacts {
            changes = Estimate { mean: 0.0, low: 0.0, ..changes };
            shift = changes;
        }
        let (subject, trials) = (&factor.subject, counted(tally.trials, "trial"));
        let text = match tally.trials {
            0 => format!("I met no other value of {subject}, so it was not tested."),
            _ if !reacts => format!("I showed no reaction to {subject} in {trials}."),
            _ => format!(
                "Changing {subject} alters my likeliest choice in {} of {trials}, and moves {} \
                 of the probability on average.",
                percent(changes.mean),
                percent(shift.mean)
            ),
        };
        let example = tally.example.as_ref().filter(|_| reacts).map(|it| Example::new(it, actions));
        Self { trials: tally.trials, factor, reacts, changes, shift, example, text }
    }
}

impl Example {
    fn new(found: &Found, actions: &[Action]) -> Self {
        let Found { episode, step, edit, states: [state, edited], policies, .. } = found;
        let [before, after] = policies.each_ref().map(|policy| {
            let (phrase, chance) = (&actions[likeliest(policy)].phrase, policy[likeliest(policy)]);
            match policies.iter().all(|it| is_certain(it)) {
                true => phrase.clone(),
                false => format!("most likely {phrase} ({})", share(chance)),
            }
        });
        Self {
            episode: *episode,
            step: *step,
            edit: edit.clone(),
            state: raw(state.clone()),
            probabilities: widened(&policies[0]),
            edited_state: raw(edited.clone()),
            edited_probabilities: widened(&policies[1]),
            text: format!("As things are, I {before}. If {}, I would {after}.", edit.text),
        }
    }
}

fn about_partner(factors: &[Reaction]) -> String {
    let (theirs, others): (Vec<_>, Vec<_>) = factors.iter().partition(|it| it.factor.partner);
    let untested = theirs.iter().filter(|it| it.trials == 0).map(|it| &it.factor.subject);
    let untested = match list(untested, "or") {
        subjects if subjects.is_empty() => subjects,
        subjects => format!(" I met no other value of {subjects}, so that was not tested."),
    };
    let verdict = match theirs[0] {
        most if most.trials == 0 => "I cannot tell.".into(),
        most if !most.reacts => {
            let trials = counted(theirs.iter().map(|it| it.trials).sum(), "trial");
            format!("No. I showed no reaction to my partner in {trials}.")
        }
        most if most.changes.mean < NOTABLE_SHARE => format!("Hardly. {}", how_often(&theirs)),
        _ => format!("Yes. {}", how_often(&theirs)),
    };
    let comparison = others.first().filter(|it| it.changes.mean > 0.0).map(|most| {
        format!(
            " Of the rest, {} matters most: {}.",
            most.factor.subject,
            percent(most.changes.mean)
        )
    });
    verdict + &untested + &comparison.unwrap_or_default()
}

fn about_all(factors: &[Reaction]) -> String {
    let tested = Vec::from_iter(factors.iter().filter(|it| it.trials > 0));
    let ignored =
        Vec::from_iter(tested.iter().filter(|it| !it.reacts).map(|it| &it.factor.subject));
    let rest = match ignored.len() {
        _ if tested.is_empty() => return "Nothing that I observe varied, so I cannot tell.".into(),
        all if all == tested.len() => return "I showed no reaction to anything.".into(),
        0 => return how_often(&tested),
        1..=MOST_FACTORS_SPOKEN => list(ignored, "or"),
        many => format!("{many} other things"),
    };
    format!("{} I showed no reaction to {rest}.", how_often(&tested))
}

/// Of factors in order, the first of which the agent reacts to.
fn how_often(factors: &[&Reaction]) -> String {
    let (most, subject) = (factors[0].changes.mean, &factors[0].factor.subject);
    if most == 0.0 {
        return format!(
            "Changing {subject} shifts my probabilities, but never my likeliest choice."
        );
    }
    let next = factors.iter().take(MOST_FACTORS_SPOKEN).skip(1).filter(|it| it.changes.mean > 0.0);
    let next = next.map(|it| format!("{} for {}", percent(it.changes.mean), it.factor.subject));
    let next = match list(next, "and") {
        shares if shares.is_empty() => shares,
        shares => format!(", against {shares}"),
    };
    format!("Changing {subject} alters my likeliest choice in {} of trials{next}.", percent(most))
}
