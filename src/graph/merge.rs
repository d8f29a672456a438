use super::{Asked, MAX_COUNT, Observations, PolicyGraph, Provenance, Tally, check_nodes};
use crate::state::{Condition, Translation, Vocabulary};
use crate::{Result, fail};

impl PolicyGraph {
    /// The graph of both graphs' counts. They need the same variables; values and actions are
    /// matched by name, and those that only one has are kept.
    pub fn merge(&self, other: &Self) -> Result<Self> {
        if !(self.has_counts && other.has_counts) {
            fail!(
                Mismatch,
                "a graph that has only probabilities cannot be merged; expected counts in both"
            );
        }
        check_bins(&self.vocabulary, &other.vocabulary)?;
        if self.vocabulary.is_tree() || other.vocabulary.is_tree() {
            let [ours, theirs] = [self, other].map(|it| it.vocabulary.variables.iter());
            if !ours.map(|it| &it.name).eq(theirs.map(|it| &it.name)) {
                fail!(
                    Mismatch,
                    "graphs that learned different predicates cannot be merged; count the second with the first as its discretizer"
                );
            }
        }
        let vocabulary = self.vocabulary.union(&other.vocabulary);
        vocabulary.validate()?;
        for (source, target) in [(self, other), (other, self)] {
            Translation::new(&source.vocabulary, &target.vocabulary)
                .map_err(|error| error.at("graphs with different predicates cannot be merged"))?;
        }
        let totals = |graph: &Self| {
            [
                graph.visits(),
                graph.total_asked(),
                graph.provenance.episodes,
                graph.provenance.sequences,
            ]
        };
        if totals(self).iter().zip(totals(other)).any(|(ours, theirs)| ours + theirs > MAX_COUNT) {
            fail!(Limit, "the merged counts pass the limit of {MAX_COUNT}");
        }

        let nodes = self.nodes().len().max(other.nodes().len());
        check_nodes(nodes, vocabulary.variables.len(), vocabulary.actions.len())?;

        let (mut tally, mut provenance) =
            (Tally::new(&vocabulary.variables), Provenance::default());
        let mut renumberings = Vec::new();
        for graph in [self, other] {
            let translation = Translation::new(&graph.vocabulary, &vocabulary)?;
            let actions = 0..graph.vocabulary.actions.len();
            let actions: Vec<_> = actions.filter_map(|it| translation.action(it)).collect();
            let state_of = |node, values: &mut Vec<_>| {
                let state = translation.state(|variable| graph.states.value(node, variable));
                values.extend(state.map(|condition| condition.value));
            };
            tally.add_graph(graph, &state_of, &actions);
            provenance.absorb(&graph.provenance);
            renumberings.push((graph, actions));
        }
        let mut merged = tally.finish(vocabulary, provenance)?;
        for (graph, actions) in renumberings {
            merged.inherit(graph, &|leaf| leaf, &actions);
        }
        Ok(merged)
    }

    /// Takes over another graph's asked decisions and, if it has none yet, its observations.
    /// `leaf_of` and `actions` give the other's leaves and actions as they are here.
    pub fn inherit(
        &mut self,
        other: &Self,
        leaf_of: &dyn Fn(Condition) -> Condition,
        actions: &[usize],
    ) {
        for &Asked(variable, value, ref counts) in &other.asked {
            let leaf = leaf_of(Condition { variable, value });
            actions
                .iter()
                .zip(counts)
                .for_each(|(&action, &count)| self.add_asked(leaf, action, count));
        }
        if let (None, Some(theirs)) = (&self.observations, other.observations()) {
            let actions = theirs.actions.iter().map(|&action| actions[action]).collect();
            self.observations = Some(Observations { actions, ..theirs.clone() }.into());
        }
    }
}

/// Bins that were cut elsewhere hold other numbers, even where their names agree.
fn check_bins(ours: &Vocabulary, theirs: &Vocabulary) -> Result<()> {
    for variable in &ours.variables {
        if theirs.variables.iter().any(|it| it.name == variable.name && it.cuts != variable.cuts) {
            let name = &variable.name;
            fail!(
                Mismatch,
                "graphs that cut {name} differently cannot be merged; expected the same cuts"
            );
        }
    }
    let is_binned = |it: &Vocabulary| it.actions.iter().any(|action| action.value.is_some());
    let [our_names, their_names] = [ours, theirs].map(|it| it.actions.iter().map(|it| &it.name));
    if (is_binned(ours) || is_binned(theirs)) && !our_names.eq(their_names) {
        fail!(
            Mismatch,
            "graphs that cut the action differently cannot be merged; expected the same cuts"
        );
    }
    Ok(())
}
