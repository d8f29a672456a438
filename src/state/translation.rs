use super::{Column, Condition, ValueId, Vocabulary};
use crate::{Result, fail};
use rustc_hash::FxHashMap;

/// Carries states and actions from one vocabulary to another, by name.
pub struct Translation {
    /// By variable of the target: the source's variable, and what each of its values becomes.
    variables: Vec<(usize, Vec<Option<ValueId>>)>,
    /// By action of the source.
    actions: Vec<Option<usize>>,
}

impl Translation {
    /// The source needs every variable of the target, and may have more.
    pub fn new(source: &Vocabulary, target: &Vocabulary) -> Result<Self> {
        for ours in &target.columns {
            let differs = |it: &&Column| it.name == ours.name && it.expression != ours.expression;
            if let Some(Column { name, .. }) = source.columns.iter().find(differs) {
                fail!(Mismatch, "{name} is defined in two ways; expected the same definition");
            }
        }
        let mut variables = Vec::new();
        for (position, variable) in target.variables.iter().enumerate() {
            let Ok(index) = source.variable_index(&variable.name) else {
                let names: Vec<&str> = source.variables.iter().map(|it| it.name.as_str()).collect();
                fail!(
                    Mismatch,
                    "expected the predicate {} among {}",
                    variable.name,
                    names.join(", ")
                );
            };
            if source.variables[index].cuts != variable.cuts {
                fail!(Mismatch, "{} is cut in two ways; expected the same cuts", variable.name);
            }
            let parents = [(source, index), (target, position)]
                .map(|(side, test)| side.parent(test).map(|it| side.names(it)));
            if parents[0] != parents[1] {
                fail!(Mismatch, "{} is asked in two places; expected the same tree", variable.name);
            }
            let ids: FxHashMap<_, _> = variable.values.iter().map(|it| &it.name).zip(0..).collect();
            let values = source.variables[index].values.iter();
            variables.push((index, values.map(|value| ids.get(&value.name).copied()).collect()));
        }
        let find = |name| target.actions.iter().position(|action| &action.name == name);
        Ok(Self { variables, actions: source.actions.iter().map(|it| find(&it.name)).collect() })
    }

    /// A whole state of the source. Values that the target lacks are left out.
    pub fn state(&self, value_of: impl Fn(usize) -> ValueId) -> impl Iterator<Item = Condition> {
        self.variables.iter().enumerate().filter_map(move |(variable, (source, values))| {
            Some(Condition { variable, value: values[value_of(*source) as usize]? })
        })
    }

    pub fn action(&self, action: usize) -> Option<usize> {
        self.actions[action]
    }
}
