use super::{PolicyGraph, Tally};
use crate::Result;

impl PolicyGraph {
    /// Where terms name ranges of several bins, as rules do: the graph in which each such range is
    /// one bin. Every question can then be asked of it as of any other.
    pub fn with_bins_joined(&self, terms: &[(String, String)]) -> Result<Option<Self>> {
        let range = |(name, text): &(String, String)| {
            let index = self.vocabulary.find_variable(name).ok()?;
            let variable = &self.vocabulary.variables[index];
            Some((index, variable.bins_in(text).filter(|_| variable.value_id(text).is_none())?))
        };
        let Some((index, (low, high))) = terms.iter().find_map(range) else { return Ok(None) };
        let mut vocabulary = self.vocabulary.clone();
        let variable = &mut vocabulary.variables[index];
        variable.values[low as usize] = variable.joined(low, high);
        variable.values.drain(low as usize + 1..=high as usize);
        variable.cuts.iter_mut().for_each(|cuts| drop(cuts.drain(low as usize..high as usize)));

        let state_of = |node, values: &mut Vec<_>| {
            values.extend(self.states.values(node));
            values[index] -= values[index].clamp(low, high) - low;
        };
        let mut tally = Tally::new(&vocabulary.variables);
        tally.add_graph(self, &state_of, &Vec::from_iter(0..vocabulary.actions.len()));
        let joined = tally.finish(vocabulary, self.provenance.clone())?;
        let observations = self.observations.clone();
        let joined = Self { has_counts: self.has_counts, observations, ..joined };
        Ok(joined.with_bins_joined(terms)?.or(Some(joined)))
    }
}
