use super::{MAX_COUNT, PolicyGraph, Provenance, Tally, check_nodes};
use crate::state::{Translation, Vocabulary};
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
        let vocabulary = self.vocabulary.union(&other.vocabulary);
        vocabulary.validate()?;
        for (source, target) in [(self, other), (other, self)] {
            Translation::new(&source.vocabulary, &target.vocabulary)
                .map_err(|error| error.at("graphs with different predicates cannot be merged"))?;
        }
        let totals =
            |graph: &Self| [graph.visits(), graph.provenance.episodes, graph.provenance.sequences];
        if totals(self).iter().zip(totals(other)).any(|(ours, theirs)| ours + theirs > MAX_COUNT) {
            fail!(Limit, "the merged counts pass the limit of {MAX_COUNT}");
        }

        let nodes = self.nodes().len().max(other.nodes().len());
        check_nodes(nodes, vocabulary.variables.len(), vocabulary.actions.len())?;

        let (mut tally, mut provenance) =
            (Tally::new(&vocabulary.variables), Provenance::default());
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
        }
        tally.finish(vocabulary, provenance)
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
