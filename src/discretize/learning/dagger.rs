//! Learning from an agent that can be run (DAgger: Ross et al. 2011).
//!
//! A surrogate that errs gets where the agent never went. So each round lets the latest tree play,
//! asks the agent what it would have done there, and learns a tree again. The best player wins.

use super::{Decisions, Tree};
use crate::graph::PolicyGraph;
use crate::state::Vocabulary;
use crate::{Result, ranking};
use std::collections::VecDeque;
use std::ops::Range;

const EPISODES_PER_ROUND: usize = 25;
/// The rounds end once so many trees have matched the agent, since one may be lucky.
const MATCHES_NEEDED: usize = 3;
/// A surrogate matches if it falls short by less than this share of the returns' size and spread.
const TOLERANCE: f64 = 0.015;
/// Without enough matches, the best few play again for longer.
const FINALISTS: usize = 4;
const EPISODES_OF_A_FINAL: usize = 100;
/// How much more the greedy surrogate's shortfall counts than the stochastic one's.
const GREEDY_WEIGHT: f64 = 4.0;

/// A surrogate's turn. Its episodes are among the watched ones, so that returns can be paired, and
/// later episodes stay fresh for `evaluate`.
#[derive(Clone)]
pub struct Play {
    trial: usize,
    pub is_greedy: bool,
    /// No tree is learned after it.
    pub is_final: bool,
    pub episodes: Range<usize>,
}

struct Trial {
    tree: Tree,
    graph: PolicyGraph,
    /// How many rows had been asked when it was learned.
    asked_rows: usize,
    /// By how much its stochastic surrogate, and its greedy one, fell short of the agent.
    shortfalls: [f64; 2],
    is_finalist: bool,
}

impl Trial {
    fn shortfall(&self) -> f64 {
        self.shortfalls[0] + GREEDY_WEIGHT * self.shortfalls[1]
    }
}

pub struct Dagger {
    pub decisions: Decisions,
    /// The agent's own, by episode.
    returns: Vec<f64>,
    trials: Vec<Trial>,
    /// The first is under way.
    plays: VecDeque<Play>,
}

impl Dagger {
    pub fn new(decisions: Decisions, returns: Vec<f64>) -> Self {
        Self { decisions, returns, trials: Vec::new(), plays: VecDeque::new() }
    }

    /// The graph whose surrogate is to play next, whose returns then go to `score`. None at the end.
    pub async fn next(
        &mut self,
        max_states: usize,
        rounds: usize,
    ) -> Result<Option<(&PolicyGraph, Play)>> {
        let matches = self.trials.iter().filter(|trial| trial.shortfall() == 0.0).count();
        if self.plays.is_empty() && matches < MATCHES_NEEDED {
            if self.trials.len() < rounds.max(1) {
                self.add_trial(max_states).await?;
            } else if self.trials.len() > FINALISTS && !self.trials.iter().any(|it| it.is_finalist)
            {
                self.hold_final();
            }
        }
        let play = self.plays.front().filter(|_| rounds > 0);
        Ok(play.map(|play| (&self.trials[play.trial].graph, play.clone())))
    }

    async fn add_trial(&mut self, max_states: usize) -> Result<()> {
        let (trial, is_discrete) = (self.trials.len(), self.decisions.is_discrete());
        // Growing finds new shapes. Refining the best tree is quicker, and keeps what works.
        let refines = trial % 2 == 1 && !is_discrete;
        let earlier = refines.then(|| self.trials[self.ranking()[0]].tree.clone());
        let (tree, graph) = self.decisions.candidate(max_states, earlier).await?;
        let asked_rows = self.decisions.asked_rows();
        self.trials.push(Trial {
            tree,
            graph,
            asked_rows,
            shortfalls: [0.0; 2],
            is_finalist: false,
        });

        let count = EPISODES_PER_ROUND.min(self.returns.len()).max(1);
        let first = trial % (self.returns.len() / count).max(1) * count;
        let play = Play { trial, is_greedy: true, is_final: false, episodes: first..first + count };
        // Where observations recur, a greedy surrogate meets only a few of them.
        let stochastic = is_discrete.then(|| Play { is_greedy: false, ..play.clone() });
        self.plays.extend([play].into_iter().chain(stochastic));
        Ok(())
    }

    fn hold_final(&mut self) {
        let episodes = 0..EPISODES_OF_A_FINAL.min(self.returns.len());
        for trial in self.ranking().into_iter().take(FINALISTS) {
            self.trials[trial].is_finalist = true;
            self.plays.push_back(Play {
                trial,
                is_greedy: true,
                is_final: true,
                episodes: episodes.clone(),
            });
        }
    }

    /// Takes the returns of the play under way.
    pub fn score(&mut self, returns: &[f64]) {
        let Play { trial, is_greedy, episodes, .. } =
            self.plays.pop_front().expect("a play was planned");
        let mean = |returns: &[f64]| returns.iter().sum::<f64>() / returns.len() as f64;
        let centre = mean(&self.returns);
        let spread = mean(&Vec::from_iter(self.returns.iter().map(|it| (it - centre).abs())));
        let shortfall = mean(&self.returns[episodes]) - mean(returns);
        let matters = shortfall > TOLERANCE * (centre.abs() + spread);
        self.trials[trial].shortfalls[usize::from(is_greedy)] =
            if matters { shortfall } else { 0.0 };
    }

    /// The trials, the best first. Of equals the later is better, since it knew more.
    fn ranking(&self) -> Vec<usize> {
        ranking::order(self.trials.len(), &|a, b| {
            let [first, second] = [a, b].map(|it| &self.trials[it]);
            let by_score = first.shortfall().total_cmp(&second.shortfall());
            second.is_finalist.cmp(&first.is_finalist).then(by_score).then(b.cmp(&a))
        })
    }

    /// The best tree, if there is one, and the decisions that it was learned from. With what was
    /// asked later, its surrogate would not be the one that was tried.
    pub fn finish(mut self) -> (Decisions, Option<Vocabulary>) {
        let best = self.ranking().first().map(|&best| &self.trials[best]);
        self.decisions.keep_asked(best.map_or(0, |trial| trial.asked_rows));
        (self.decisions, best.map(|trial| trial.graph.vocabulary().clone()))
    }
}
