//! Encodes the state of a row, and its next state.

use super::deriver::{Deriver, Source};
use super::given::GivenVariable;
use crate::explain::words::{counted, list};
use crate::formats::size::vocabulary_bytes;
use crate::state::{Column, ColumnKind, StateTable, UNASKED, ValueId, Variable, Vocabulary};
use crate::table::Row;
use crate::traces::cell::{Cell, Spelling};
use crate::traces::cell_cache::CellCache;
use crate::traces::definitions::Definitions;
use crate::traces::encoder::Encoder;
use crate::traces::schema::{MOST_NUMERIC_CATEGORIES, Schema};
use crate::{Result, fail};

pub struct StateEncoder {
    variables: Vec<VariableEncoder>,
    /// By variable, its column and that of its next value. Empty if a tree gives the values.
    sources: Vec<[Source; 2]>,
    /// Each categorical variable of the file has a cache for either column.
    caches: Vec<Option<[CellCache; 2]>>,
    deriver: Option<Deriver>,
    /// The file's columns of the next state. None if the log has none.
    next: Option<Vec<Source>>,
    /// Whether a state of only empty cells occurs. If not, an empty next state means "unknown".
    pub has_empty_state: bool,
    /// What the graph's vocabulary derives its variables from.
    columns: Vec<Column>,
    definitions: Definitions,
    /// Those of the definitions' unseen texts that no row has had yet, with the column to look in.
    awaited: Vec<(Source, (usize, String))>,
    /// The latest.
    pub state: Vec<ValueId>,
}

enum VariableEncoder {
    /// With how many numbers the sample has, if they are not cut.
    Own(Encoder, Option<usize>),
    Given(GivenVariable),
}

impl VariableEncoder {
    #[inline(always)]
    fn encode(&mut self, cell: Cell) -> Result<ValueId> {
        match self {
            Self::Own(encoder, _) => encoder.encode(cell, 1),
            Self::Given(given) => given.encode(cell),
        }
    }

    /// Its name, and how many values it has so far.
    fn size(&self) -> (&str, usize) {
        match self {
            Self::Own(encoder, _) => (&encoder.name, encoder.len()),
            Self::Given(given) => (&given.variable.name, given.variable.values.len()),
        }
    }
}

impl StateEncoder {
    pub fn new(schema: &Schema) -> Result<Self> {
        let Schema { sample, roles, cuts, definitions, .. } = schema;
        let places = if schema.tree().is_some() { &[] } else { &roles.state[..] };
        let own = |&place: &usize| {
            let (column, cuts) = (&sample.columns[place], cuts[place].as_deref());
            let sampled = (cuts.is_none() && column.is_numeric()).then_some(column.distinct());
            VariableEncoder::Own(Encoder::for_state(&column.name, cuts), sampled)
        };
        let given = |(index, variable): (usize, &Variable)| {
            let spelling = places.get(index).map(|&it| sample.columns[it].spelling);
            VariableEncoder::Given(GivenVariable::new(
                variable,
                spelling.unwrap_or(Spelling::Point),
            ))
        };
        let (variables, columns): (Vec<_>, _) = match &schema.vocabulary {
            Some(it) => (it.variables.iter().enumerate().map(given).collect(), it.columns.clone()),
            None if definitions.columns.is_empty() => {
                (places.iter().map(own).collect(), Vec::new())
            }
            None => (
                places.iter().map(own).collect(),
                schema.outline(&schema.observed_columns())?.columns,
            ),
        };
        let caches = |&it: &usize| {
            (cuts[it].is_none() && !schema.is_defined(it))
                .then(|| [CellCache::new(), CellCache::new()])
        };
        let read = schema.read_columns();
        let is_empty = |row| read.iter().all(|&it| sample.columns[it].cell(row) == Cell::Empty);
        let source = |place: usize, side: usize| Source::pair(schema, place)[side].clone();
        let awaited =
            |it: &(usize, String)| (source(definitions.columns[it.0].place, 0), it.clone());
        Ok(Self {
            state: vec![0; variables.len()],
            variables,
            sources: places.iter().map(|&place| Source::pair(schema, place)).collect(),
            caches: places.iter().map(caches).collect(),
            deriver: Deriver::new(schema)?,
            next: roles.next().map(|_| read.iter().map(|&place| source(place, 1)).collect()),
            has_empty_state: roles.next().is_some() && (0..sample.len()).any(is_empty),
            columns,
            definitions: definitions.clone(),
            awaited: definitions.unseen.iter().map(awaited).collect(),
        })
    }

    /// An empty table for its states.
    pub fn table(&self) -> StateTable {
        StateTable::with_capacities(&mut self.variables.iter().map(|variable| match variable {
            VariableEncoder::Own(encoder, _) => encoder.capacity(),
            VariableEncoder::Given(given) => given.capacity(),
        }))
    }

    pub fn has_next(&self, row: Row, is_end: bool) -> bool {
        let may_be_empty = self.has_empty_state && !is_end;
        let is_filled = |source: &Source| source.read(row) != Cell::Empty;
        self.next.as_ref().is_some_and(|next| may_be_empty || next.iter().any(is_filled))
    }

    /// Leaves the result in `state`.
    #[inline(always)]
    pub fn encode(&mut self, row: Row, is_next: bool) -> Result<()> {
        let side = usize::from(is_next);
        if let Some(deriver) = &mut self.deriver {
            deriver.derive(row, side, &mut self.state)?;
            self.awaited.retain(|(source, (_, text))| source.read(row).name() != *text);
        }
        for (variable, sources) in self.sources.iter().enumerate() {
            let (source, encoder) = (&sources[side], &mut self.variables[variable]);
            let defined = self.deriver.as_ref().and_then(|it| it.cell(source.place));
            let mut encode = || encoder.encode(defined.unwrap_or_else(|| source.read(row)));
            let code = match &mut self.caches[variable] {
                Some(caches) => caches[side].get_or_encode(row, source.place, encode),
                None => encode(),
            };
            self.state[variable] = code.map_err(|error| row.locate(&source.name, error))?;
        }
        Ok(())
    }

    /// Checks that a table's answers are those of one path through the tree.
    pub fn check_path(&self) -> Result<()> {
        for (variable, &value) in self.variables.iter().zip(&self.state) {
            let VariableEncoder::Given(GivenVariable { variable, .. }) = variable else { break };
            let Some(test) = &variable.test else { break };
            let is_asked = test.parent.is_none_or(|(parent, answer)| self.state[parent] == answer);
            if is_asked == (value == UNASKED) {
                let (name, expected) = (&variable.name, if is_asked { "an" } else { "no" });
                fail!(InvalidFile, "by the earlier tests, expected {expected} answer to {name:?}");
            }
        }
        Ok(())
    }

    /// The name of the variable with the most values.
    pub fn widest(&self) -> &str {
        self.variables.iter().map(VariableEncoder::size).max_by_key(|it| it.1).map_or("", |it| it.0)
    }

    /// About what the variables take in a saved vocabulary.
    pub fn bytes(&self) -> u64 {
        let bytes = |variable: &VariableEncoder| match variable {
            VariableEncoder::Own(encoder, _) => encoder.bytes(),
            VariableEncoder::Given(it) => {
                vocabulary_bytes(&it.variable.title, it.variable.values.len(), it.bytes())
            }
        };
        self.variables.iter().map(bytes).sum()
    }

    pub fn notes(&self) -> Vec<String> {
        let note = |variable: &VariableEncoder| {
            let (name, values) = variable.size();
            match variable {
                // A change that is brief enough can pass between the stretches of a sample.
                VariableEncoder::Own(_, sampled) => {
                    sampled.filter(|it| values > MOST_NUMERIC_CATEGORIES.max(4 * it))?;
                    let values = counted(values, "value");
                    Some(format!(
                        "Counted {values} of {name:?}, far more than its sample has. If it is a measure, give it cuts."
                    ))
                }
                VariableEncoder::Given(GivenVariable { variable, known, .. }) => {
                    let new = variable.values[*known..].iter().map(|value| &value.name);
                    new_names(&format!("values of {name:?}"), new)
                }
            }
        };
        self.variables.iter().filter_map(note).collect()
    }

    /// The vocabulary without its actions and, by variable, each code's value in it.
    pub fn finish(mut self) -> Result<(Vocabulary, Vec<Vec<ValueId>>)> {
        let absent = Vec::from_iter(self.awaited.into_iter().map(|it| it.1));
        if !absent.is_empty() {
            self.definitions.check_texts(&absent)?;
        }
        let finish = |variable| match variable {
            VariableEncoder::Own(encoder, _) => encoder.variable(),
            VariableEncoder::Given(GivenVariable { variable, .. }) => {
                let ranks = (0..).take(variable.values.len()).collect();
                (variable, ranks)
            }
        };
        let (variables, ranks): (Vec<_>, _) = self.variables.into_iter().map(finish).unzip();
        // Rows after the sample may have brought further categories.
        for column in self.columns.iter_mut().filter(|it| it.kind == ColumnKind::Category) {
            let Some(variable) = variables.iter().find(|it| it.name == column.name) else {
                continue;
            };
            let known =
                rustc_hash::FxHashSet::from_iter(column.values.iter().map(|it| it.name.clone()));
            let new = variable
                .values
                .iter()
                .filter(|it| !it.name.is_empty() && !known.contains(&it.name));
            column.values.extend(new.cloned());
        }
        Ok((Vocabulary { variables, actions: Vec::new(), columns: self.columns }, ranks))
    }
}

/// A note of what the log has and the discretizer lacks. None if there is nothing.
pub fn new_names<'a>(
    what: &str,
    names: impl ExactSizeIterator<Item = &'a String>,
) -> Option<String> {
    const MOST_LISTED: usize = 10;
    let more = names.len().checked_sub(MOST_LISTED + 1).map(|it| format!("{} more", it + 1));
    let listed = Vec::from_iter(names.take(MOST_LISTED).map(|it| format!("{it:?}")).chain(more));
    (!listed.is_empty())
        .then(|| format!("Added {what} that the discretizer lacks: {}.", list(listed, "and")))
}
