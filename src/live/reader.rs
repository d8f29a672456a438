use super::Terms;
use crate::state::{Value, ValueId, Variable};
use crate::{Result, fail};
use rustc_hash::FxHashMap;

/// Numbers the values of states that arrive by name. A new value joins its variable.
pub(super) struct Reader {
    pub variables: Vec<Variable>,
    ids: Vec<FxHashMap<String, ValueId>>,
}

impl Reader {
    pub fn new(variables: Vec<Variable>) -> Self {
        let ids_of = |variable: &Variable| {
            variable.values.iter().map(|value| value.name.clone()).zip(0..).collect()
        };
        Self { ids: variables.iter().map(ids_of).collect(), variables }
    }

    /// A value for each variable. Terms of other variables are passed over.
    pub fn read(&mut self, terms: &Terms) -> Result<Vec<ValueId>> {
        let mut values = Vec::with_capacity(self.variables.len());
        for (index, (variable, ids)) in self.variables.iter_mut().zip(&mut self.ids).enumerate() {
            let is_ours = |term: &&(String, String)| term.0 == variable.name;
            let term = terms.get(index).filter(is_ours).or_else(|| terms.iter().find(is_ours));
            let Some((_, text)) = term else {
                let names: Vec<&str> = terms.iter().map(|term| term.0.as_str()).collect();
                let (name, names) = (&variable.name, names.join(", "));
                fail!(Mismatch, "expected the predicate {name} among {names}");
            };
            let known = ids.get(text).copied().or_else(|| variable.bin(text));
            values.push(known.unwrap_or_else(|| {
                let id = variable.values.len() as ValueId;
                variable.values.push(Value::plain(&variable.name, text));
                ids.insert(text.clone(), id);
                id
            }));
        }
        Ok(values)
    }
}
