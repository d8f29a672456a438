use super::{NamedValues, Terms, actions};
use crate::graph::{Example, PolicyGraph, Provenance, Renumbering, Source, Tally, check_nodes};
use crate::state::{Action, Column, MAX_VARIABLES, ValueId, Variable, Vocabulary, number_in};
use crate::{Result, fail, ranking};

/// Where one player's episode has got to.
struct Sequence {
    player: usize,
    node: usize,
    action: Option<usize>,
}

/// Feeds a tally with the steps of the user's own environment, one episode after another. States
/// and actions arrive by name, so the vocabulary grows as it counts.
pub struct NamedCounting {
    values: NamedValues,
    actions: Vec<Action>,
    /// How many actions were given. These keep their order.
    given: usize,
    /// Empty unless the variables are derived. Their values then keep their order too.
    columns: Vec<Column>,
    tally: Tally,
    has_decided: bool,
    under_way: Vec<Sequence>,
    sequences: u64,
}

impl NamedCounting {
    /// The first state says which variables there are.
    pub fn new(actions: Vec<Action>) -> Self {
        Self {
            given: actions.len(),
            columns: Vec::new(),
            tally: Tally::open(0),
            values: NamedValues::new(Vec::new()),
            actions,
            has_decided: false,
            under_way: Vec::new(),
            sequences: 0,
        }
    }

    /// Counts by the predicates of a vocabulary that has columns.
    pub fn derived(vocabulary: Vocabulary, offered: &[Action]) -> Result<Self> {
        Ok(Self {
            values: NamedValues::of(&vocabulary)?,
            tally: Tally::open(vocabulary.variables.len()),
            columns: vocabulary.columns,
            ..Self::new(actions::playable(&vocabulary.actions, offered)?)
        })
    }

    /// Counts a player's arrival in a state. Returns whether the state is new.
    pub fn visit(&mut self, player: usize, terms: &Terms) -> Result<bool> {
        if self.columns.is_empty() {
            self.check_variables(terms)?;
        }
        let known = self.tally.node_count();
        let node = self.tally.visit(&self.values.read(terms)?, 1);
        check_nodes(node + 1, self.values.variables.len(), self.actions.len())?;
        let next = Sequence { player, node, action: None };
        match self.under_way.iter().position(|it| it.player == player) {
            Some(index) => {
                let last = std::mem::replace(&mut self.under_way[index], next);
                self.count(&last, Some(node));
            }
            None => self.under_way.push(next),
        }
        Ok(node == known)
    }

    /// Gives the newest state its example.
    pub fn set_example(&mut self, example: Example) {
        *self.tally.example_mut(self.tally.node_count() - 1) = Some(example);
    }

    /// Notes what a player did in the state that it last visited, as the environment took it.
    pub fn decide(&mut self, player: usize, played: &str) -> Result<()> {
        let Some(sequence) = self.under_way.iter_mut().find(|it| it.player == player) else {
            fail!(InvalidArgument, "player {player} acted; expected an observation first");
        };
        sequence.action = Some(actions::find_or_add(&mut self.actions, played)?);
        self.has_decided = true;
        Ok(())
    }

    pub fn end_episode(&mut self) {
        while let Some(sequence) = self.under_way.pop() {
            self.count(&sequence, None);
            self.sequences += 1;
        }
    }

    /// Values, and actions that were not given, are sorted, so that the order of events leaves no mark.
    pub fn finish(mut self, source: Source) -> Result<PolicyGraph> {
        self.end_episode();
        if !self.has_decided {
            return never_acted();
        }
        let (mut variables, mut actions) = (self.values.variables, self.actions);
        let sort_values = |it: &mut Variable| {
            let kept = if self.columns.is_empty() { 0 } else { it.values.len() };
            sort(&mut it.values, kept, |value| &value.name)
        };
        let value_ids: Vec<_> = variables.iter_mut().map(sort_values).collect();
        let action_ids = sort(&mut actions, self.given, |action| &action.name);
        let vocabulary = Vocabulary { variables, actions, columns: self.columns };
        vocabulary.validate()?;
        let renumbering = Renumbering { values: value_ids, actions: action_ids };
        let mut provenance = Provenance::of(source, 1);
        provenance.sequences = self.sequences;
        self.tally.finish_renumbered(vocabulary, &renumbering, provenance)
    }

    fn count(&mut self, sequence: &Sequence, to: Option<usize>) {
        if let Some(action) = sequence.action {
            self.tally.decide(sequence.node, action, to, 1);
        }
    }

    fn check_variables(&mut self, terms: &Terms) -> Result<()> {
        let (found, known) = (terms.len(), self.values.variables.len());
        if known == 0 {
            if found == 0 {
                fail!(InvalidState, "the state is empty; expected at least one predicate");
            }
            if found > MAX_VARIABLES {
                fail!(Limit, "{found} variables; the limit is {MAX_VARIABLES}");
            }
            let variable = |term: &(String, String)| Variable::plain(&term.0, [""; 0]);
            self.values = NamedValues::new(terms.iter().map(variable).collect());
            self.tally = Tally::open(found);
        } else if found > known {
            fail!(Mismatch, "the state has {found} predicates; expected the {known} of the first");
        }
        Ok(())
    }
}

pub fn never_acted<T>() -> Result<T> {
    fail!(EmptyGraph, "the watched player never acted; expected at least one decision")
}

/// Sorts all but the first items: numbers by size, then text. Returns where each item went.
fn sort<T: Clone>(items: &mut Vec<T>, kept: usize, name: fn(&T) -> &String) -> Vec<ValueId> {
    let sizes = Vec::from_iter(items.iter().map(|it| number_in(name(it)).unwrap_or(f64::INFINITY)));
    let order = ranking::order(items.len(), &|a, b| match a.min(b) < kept {
        true => a.cmp(&b),
        false => sizes[a].total_cmp(&sizes[b]).then_with(|| name(&items[a]).cmp(name(&items[b]))),
    });
    let mut places = vec![0; order.len()];
    order.iter().zip(0..).for_each(|(&old, new)| places[old] = new);
    *items = order.iter().map(|&old| items[old].clone()).collect();
    places
}
