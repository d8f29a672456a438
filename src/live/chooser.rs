use super::reader::Reader;
use super::{Terms, actions, never_acted, playable};
use crate::graph::{ActionCounts, PolicyGraph};
use crate::state::{Action, Condition, MAX_ACTIONS, ValueId};
use crate::surrogate::{FEWEST_DECISIONS, Fallback, Importance, Prediction, Score, Strategy};
use crate::{Result, fail};
use rustc_hash::FxHashMap;
use std::cell::OnceCell;

/// A surrogate that is told states by name, and which actions are legal.
pub struct Chooser {
    graph: PolicyGraph,
    strategy: Strategy,
    fallback: Fallback,
    /// For `Fallback::Coarser`, once it is needed.
    importance: OnceCell<Importance>,
    reader: Reader,
    /// The graph's, then those that only the environment has.
    actions: Vec<Action>,
    /// By unseen state and legal actions, since finding the nearest nodes takes a full scan.
    pooled: FxHashMap<Vec<ValueId>, ActionCounts>,
    /// Of the decisions that it was told to judge.
    score: Score,
}

impl Chooser {
    pub fn new(
        graph: PolicyGraph,
        offered: &[Action],
        strategy: Strategy,
        fallback: Fallback,
    ) -> Result<Self> {
        graph.pool(&[])?;
        let actions = playable(&graph.vocabulary().actions, offered)?;
        let reader = Reader::new(graph.vocabulary().variables.clone());
        let importance = OnceCell::new();
        let (pooled, score) = (FxHashMap::default(), Score::new(graph.unit()));
        Ok(Self { graph, strategy, fallback, importance, reader, actions, pooled, score })
    }

    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    /// The probability of each of `actions`. A mask is by the environment's numbers.
    pub fn policy(&mut self, terms: &Terms, mask: Option<&[u8]>) -> Result<Vec<f64>> {
        let values = self.reader.read(terms)?;
        let legal = self.legal(mask)?;
        let (_, counts) = self.counts(values, &legal);
        let (usual, choices) = (counts.usual(), legal.iter().filter(|&&it| it).count());
        let probability = |(action, &is_legal): (usize, &bool)| match (usual, self.strategy) {
            (None, _) => f64::from(is_legal) / choices as f64,
            (Some(usual), Strategy::Greedy) => f64::from(action == usual),
            (Some(_), Strategy::Stochastic) if action < counts.0.len() => {
                counts.probability(action)
            }
            _ => 0.0,
        };
        Ok(legal.iter().enumerate().map(probability).collect())
    }

    /// `draw` is a random number from 0 up to 1.
    pub fn choose(&mut self, terms: &Terms, mask: Option<&[u8]>, draw: f64) -> Result<&Action> {
        let (mut total, mut chosen) = (0.0, 0);
        for (action, probability) in self.policy(terms, mask)?.into_iter().enumerate() {
            if probability > 0.0 && total <= draw {
                (total, chosen) = (total + probability, action);
            }
        }
        Ok(&self.actions[chosen])
    }

    /// Compares another agent's decision with the counts that it would have chosen by.
    pub fn judge(&mut self, terms: &Terms, mask: Option<&[u8]>, played: &str) -> Result<()> {
        let values = self.reader.read(terms)?;
        let mut legal = self.legal(mask)?;
        let action = actions::find_or_add(&mut self.actions, played)?;
        legal.resize(self.actions.len(), mask.is_none());
        let mut taken = vec![0; legal.len()];
        taken[action] = 1;
        let (is_seen, expected) = self.counts(values, &legal);
        self.score.add(&taken, &expected, &legal, is_seen);
        Ok(())
    }

    /// How well the graph predicted the decisions judged.
    pub fn prediction(&self) -> Result<Prediction> {
        if self.score.is_empty() { never_acted() } else { Ok(self.score.prediction()) }
    }

    fn legal(&mut self, mask: Option<&[u8]>) -> Result<Vec<bool>> {
        let Some(mask) = mask else { return Ok(vec![true; self.actions.len()]) };
        if mask.len() > MAX_ACTIONS {
            fail!(Limit, "the action mask has {} actions; the limit is {MAX_ACTIONS}", mask.len());
        }
        if mask.iter().all(|&entry| entry == 0) {
            fail!(InvalidArgument, "the action mask allows nothing; expected a legal action");
        }
        if mask.len() > self.actions.len() {
            let offered: Vec<_> =
                (0..mask.len()).map(|it| Action::plain(&it.to_string())).collect();
            self.actions = playable(&self.actions, &offered)?;
        }
        let is_legal = |action: &Action| {
            let index = action.number().filter(|it| *it >= 0.0 && it.fract() == 0.0);
            match index.and_then(|index| mask.get(index as usize)) {
                Some(&entry) => Ok(entry != 0),
                None => fail!(
                    Mismatch,
                    "the action mask has {} entries; expected one for the action {:?}",
                    mask.len(),
                    action.name
                ),
            }
        };
        self.actions.iter().map(is_legal).collect()
    }

    /// Whether the state has a legal decision of its own, and the legal decisions to play by.
    fn counts(&mut self, mut values: Vec<ValueId>, legal: &[bool]) -> (bool, ActionCounts) {
        let graph = &self.graph;
        let variables = graph.vocabulary().variables.iter().zip(&values).enumerate();
        let state: Vec<_> = variables
            .filter(|(_, (variable, value))| (**value as usize) < variable.values.len())
            .map(|(variable, (_, &value))| Condition { variable, value })
            .collect();
        let decides = |node: usize| {
            graph.decisions(node).0.iter().zip(legal).any(|(&count, &legal)| legal && count > 0)
        };
        let only_legal = |mut counts: ActionCounts| {
            counts.0.iter_mut().zip(legal).for_each(|(count, &legal)| *count *= u64::from(legal));
            counts
        };
        let sum = |nodes: &[usize]| {
            let mut counts = ActionCounts::zeros(graph.vocabulary().actions.len());
            nodes.iter().for_each(|&node| counts.add(graph.decisions(node)));
            only_legal(counts)
        };
        let own = sum(graph.find(&state).as_slice());
        let is_seen = own.total() > 0;
        let is_enough = match self.fallback {
            Fallback::Uniform => true,
            Fallback::Nearest => is_seen,
            Fallback::Coarser => own.total() >= FEWEST_DECISIONS,
        };
        if is_enough {
            return (is_seen, own);
        }
        let pool = || match self.fallback {
            Fallback::Coarser => {
                let importance = self.importance.get_or_init(|| Importance::of(graph));
                only_legal(importance.counts(graph, &state))
            }
            _ => sum(&graph.states().nearest(&state, &decides).1),
        };
        values.extend(legal.iter().map(|&it| ValueId::from(it)));
        (is_seen, self.pooled.entry(values).or_insert_with(pool).clone())
    }
}
