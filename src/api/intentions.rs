//! The options of intentions.

use super::{Given, Options};
use crate::Result;
use crate::explain::intentions::Form;
use crate::graph::PolicyGraph;

pub fn form(options: &dyn Options) -> Result<Form> {
    if let Given::Missing = options.get("pruned") {
        return options.count("within", 10, 1000).map(Form::Within);
    }
    options.get("within").refuse::<()>("within", "either it or pruned, not both")?;
    Ok(Form::Pruned(options.share("pruned")?.unwrap_or_default()))
}

pub fn commitment(options: &dyn Options) -> Result<f64> {
    Ok(options.share("commitment")?.unwrap_or(0.5))
}

/// Built-in predicates list every value there is, so a desire with another one is a mistake.
/// Other graphs know only the values that they met.
pub fn lists_every_value(graph: &PolicyGraph) -> bool {
    graph.provenance().sources.iter().any(|source| source.settings.contains_key("predicates"))
}
