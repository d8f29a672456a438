//! Ranks the candidates, and finds the predicates that carry no information.

use super::Sample;
use super::predictor::Predictor;
use super::situation::Situation;
use crate::explain::words;
use crate::ranking::index_of_most;
use crate::resumable::checkpoint;
use crate::{Result, fail};
use serde::Serialize;

/// In bits per decision. A predicate that gains less is not proposed, and one that costs less is spare.
const LEAST_GAIN: f64 = 0.002;
/// How many standard errors a gain must exceed. It is high because many candidates are tried.
const LEAST_SIGNIFICANCE: f64 = 4.0;
const MOST_PROPOSALS: usize = 12;
const MOST_TOGETHER: usize = 3;
/// With more spare variables than this, half are dropped between rankings, to keep the time linear.
const MOST_RANKED_AFTER_EACH: usize = 24;

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Advice<'a> {
    pub log_loss: f64,
    pub states: usize,
    /// Each added alone, the best first.
    pub proposals: Vec<Proposal<'a>>,
    /// Each the best addition to those before it.
    pub together: Vec<Addition<'a>>,
    /// These can all go at once.
    pub spare: Vec<Spare<'a>>,
    pub text: String,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Addition<'a> {
    pub predicate: &'a str,
    pub title: &'a str,
    pub gain: f64,
    pub log_loss: f64,
    pub states: usize,
}

#[derive(Debug, Serialize)]
pub struct Proposal<'a> {
    #[serde(flatten)]
    pub addition: Addition<'a>,
    pub situation: Situation<'a>,
    pub text: String,
}

#[derive(Debug, Serialize)]
pub struct Spare<'a> {
    pub predicate: &'a str,
    pub title: &'a str,
    /// What leaving it out adds to the log-loss. Below zero, it does harm.
    pub cost: f64,
}

/// `used` are the sample's variables that are in use. All others are candidates.
pub async fn advise<'a>(sample: &'a Sample, used: &[usize]) -> Result<Advice<'a>> {
    if [&sample.training, &sample.held_out].iter().any(|counts| counts.iter().sum::<f64>() == 0.0) {
        fail!(InvalidArgument, "too few episodes to hold some out; expected at least 5");
    }
    let marginal = Predictor::marginal(sample);
    let current = marginal.with(used);
    let variables = 0..sample.vocabulary.variables.len();
    let candidates: Vec<usize> = variables.filter(|variable| !used.contains(variable)).collect();

    let baseline = baseline(&current);
    let mut ranked = rank(&current, &baseline, &candidates).await;
    let together = together(&current, &ranked).await;
    ranked.truncate(MOST_PROPOSALS);
    let propose = |(variable, addition): (usize, Addition<'a>)| {
        let (situation, text) =
            Situation::find(&baseline, &current.with(&[variable]), used, variable);
        Proposal { addition, situation, text }
    };
    let proposals: Vec<_> = ranked.into_iter().map(propose).collect();
    let (log_loss, spare) = (baseline.log_loss(), spare(&marginal, used).await);
    let text = sentence(log_loss, proposals.first().map(|it| &it.addition), &spare);
    Ok(Advice { log_loss, states: current.states, proposals, together, spare, text })
}

/// What candidates are measured against: the current predictor plus a constant. Any addition uses
/// the counts a second time, which alone can lower the loss.
fn baseline<'a>(current: &Predictor<'a>) -> Predictor<'a> {
    let sharpened = current.with(&[]);
    if sharpened.log_loss() < current.log_loss() { sharpened } else { current.clone() }
}

/// The candidates that gain more than chance would, the best first.
async fn rank<'a>(
    current: &Predictor<'a>,
    baseline: &Predictor<'_>,
    candidates: &[usize],
) -> Vec<(usize, Addition<'a>)> {
    let mut ranked: Vec<(usize, Addition)> = Vec::new();
    for &variable in candidates {
        checkpoint().await;
        let richer = current.with(&[variable]);
        let (gain, error) = richer.gain_over(baseline);
        if gain > LEAST_GAIN.max(LEAST_SIGNIFICANCE * error) {
            let (predicate, title) = names(current.sample, variable);
            let (log_loss, states) = (richer.log_loss(), richer.states);
            let place = ranked.partition_point(|(_, earlier)| earlier.gain >= gain);
            ranked.insert(place, (variable, Addition { predicate, title, gain, log_loss, states }));
        }
    }
    ranked
}

async fn together<'a>(
    current: &Predictor<'a>,
    ranked: &[(usize, Addition<'_>)],
) -> Vec<Addition<'a>> {
    let mut candidates: Vec<usize> = ranked.iter().map(|&(variable, _)| variable).collect();
    let (mut model, mut additions) = (current.clone(), Vec::new());
    while additions.len() < MOST_TOGETHER {
        // The first round is already ranked.
        let tried = if additions.is_empty() { candidates.len().min(1) } else { candidates.len() };
        let best = rank(&model, &baseline(&model), &candidates[..tried]).await.into_iter().next();
        let Some((variable, addition)) = best else { break };
        model = model.with(&[variable]);
        candidates.retain(|&other| other != variable);
        additions.push(addition);
    }
    additions
}

/// Backward elimination: drops the least useful variable until the total cost would be too high.
async fn spare<'a>(marginal: &Predictor<'a>, used: &[usize]) -> Vec<Spare<'a>> {
    let (mut model, mut spare) = (marginal.with(used), Vec::new());
    let mut least_loss = model.log_loss();
    // Each with the loss without it. Leaving out others seldom makes a needed variable spare, so
    // each is ruled out once.
    let mut candidates: Vec<(usize, f64)> = used.iter().map(|&variable| (variable, 0.0)).collect();
    while used.len() - spare.len() > 1 && !candidates.is_empty() {
        for (variable, loss) in &mut candidates {
            checkpoint().await;
            *loss = marginal.all_but(&model, *variable).log_loss();
        }
        candidates.retain(|&(_, loss)| loss <= least_loss + LEAST_GAIN);
        let many = candidates.len();
        for _ in 0..if many > MOST_RANKED_AFTER_EACH { many / 2 } else { many.min(1) } {
            checkpoint().await;
            let (variable, _) = candidates.remove(index_of_most(candidates.iter().map(|it| -it.1)));
            let without = marginal.all_but(&model, variable);
            let loss = without.log_loss();
            if loss <= least_loss + LEAST_GAIN {
                let (predicate, title) = names(marginal.sample, variable);
                spare.push(Spare { predicate, title, cost: loss - model.log_loss() });
                (model, least_loss) = (without, least_loss.min(loss));
            }
        }
    }
    spare
}

fn names(sample: &Sample, variable: usize) -> (&str, &str) {
    let variable = &sample.vocabulary.variables[variable];
    (&variable.name, &variable.title)
}

fn sentence(log_loss: f64, best: Option<&Addition>, spare: &[Spare]) -> String {
    let mut text = match best {
        None => "No candidate predicts my actions better than these predicates alone.".into(),
        Some(Addition { title, gain, .. }) => format!(
            "The predicates miss “{title}” most: it removes {} of the surprise in my actions.",
            words::percent(gain / log_loss)
        ),
    };
    if !spare.is_empty() {
        let titles = words::list(spare.iter().map(|it| format!("“{}”", it.title)), "and");
        text += &format!(" {titles} can go.");
    }
    text
}
