//! The option `define`: further columns, which expressions compute from the file's.

use super::cell::Cell;
use super::observed::{
    Placed, column_of, defined_cell, is_blank, kind_of, list_values, numeric_datum,
};
use super::roles::{Exclusion, Roles};
use super::schema::Schema;
use super::{Observed, Role, Sample, Settings, composed, sample};
use crate::discretize::expression::{Operator, Syntax};
use crate::discretize::{Expression, define};
use crate::state::{Column, ColumnKind, Datum, Value};
use crate::{Result, fail};

#[derive(Clone, Default)]
pub struct Definitions {
    /// The file's columns that expressions read, then the defined ones.
    pub columns: Vec<Placed>,
    /// Of the defined columns.
    expressions: Vec<Expression>,
    /// Texts that are compared with one of `columns`, and that only rows after the sample may hold.
    /// Until that is known they are among the column's values.
    pub unseen: Vec<(usize, String)>,
}

impl Definitions {
    /// Those of the discretizer, if there is one.
    pub fn new(file: &Sample, settings: &Settings) -> Result<Self> {
        if let Some(discretizer) = &settings.discretizer {
            return Self::of_columns(discretizer.placed_columns(file)?, file);
        }
        if settings.define.is_empty() {
            return Ok(Self::default());
        }
        let compose =
            |(name, text): &(String, String)| (composed(name).into(), composed(text).into());
        let definitions = Vec::from_iter(settings.define.iter().map(compose));
        let define_if_blanks_are = |blank: ColumnKind| {
            let own =
                |cells| column_of(cells, if is_blank(cells) { blank } else { kind_of(cells) });
            define(file.columns.iter().map(own).collect(), &definitions)
        };
        // Later rows may fill a column with either.
        let all = define_if_blanks_are(ColumnKind::Number)
            .or_else(|error| define_if_blanks_are(ColumnKind::Category).map_err(|_| error))?;
        let placed = all.into_iter().enumerate().map(|(place, column)| Placed { column, place });
        let mut this = Self::of_columns(placed.collect(), file)?;

        let inputs = this.inputs().len();
        for Placed { column, place } in &mut this.columns[..inputs] {
            list_values(column, &file.columns[*place]);
        }
        if !file.is_complete {
            this.allow_unseen_texts();
        }
        this.check_texts(&[])?;
        Ok(this)
    }

    /// Keeps the defined columns, and those that they read.
    fn of_columns(mut columns: Vec<Placed>, file: &Sample) -> Result<Self> {
        let parse = |columns: &[Placed]| -> Result<Vec<Expression>> {
            let all = Vec::from_iter(columns.iter().map(|it| it.column.clone()));
            let texts =
                all.iter().enumerate().filter_map(|(at, it)| Some((at, it.expression.as_ref()?)));
            texts.map(|(at, text)| Expression::parse(text, &all[..at])).collect()
        };
        let read = parse(&columns)?.iter().flat_map(Expression::columns).collect::<Vec<_>>();
        let read = Vec::from_iter(read.into_iter().map(|it| columns[it].place));
        columns.retain(|it| it.place >= file.columns.len() || read.contains(&it.place));
        Ok(Self { expressions: parse(&columns)?, columns, unseen: Vec::new() })
    }

    pub fn inputs(&self) -> &[Placed] {
        &self.columns[..self.columns.len() - self.expressions.len()]
    }

    pub fn defined(&self) -> &[Placed] {
        &self.columns[self.inputs().len()..]
    }

    fn allow_unseen_texts(&mut self) {
        let mut allow = |node: &Syntax| {
            if let Syntax::Apply(Operator::SameText, operands) = node
                && let [Syntax::Column(at), Syntax::Text(text)]
                | [Syntax::Text(text), Syntax::Column(at)] = &operands[..]
                && let column = &mut self.columns[*at].column
                && column.category(text).is_err()
            {
                column.values.push(Value::plain(&column.title, text));
                self.unseen.push((*at, text.clone()));
            }
        };
        self.expressions.iter().for_each(|expression| expression.syntax().visit(&mut allow));
    }

    /// Fails if an expression has a text that is no value of its column, or is one of `absent`.
    pub fn check_texts(&self, absent: &[(usize, String)]) -> Result<()> {
        let mut inputs = Vec::from_iter(self.inputs().iter().map(|it| it.column.clone()));
        for (column, text) in absent {
            inputs[*column].values.retain(|value| value.name != *text);
        }
        // A column without values would take any text.
        let is_blank = |it: &&Column| it.kind == ColumnKind::Category && it.values.is_empty();
        if let Some(Column { name, .. }) = inputs.iter().find(is_blank) {
            fail!(UnknownValue, "define: no row of {name:?} has the text that it is compared with");
        }
        let pair = |it: &Placed| Some((it.column.name.clone(), it.column.expression.clone()?));
        define(inputs, &Vec::from_iter(self.defined().iter().filter_map(pair))).map(drop)
    }

    /// The sample with the defined columns after the file's. Counting reports any bad cell.
    pub fn extend(&self, file: &Sample) -> Sample {
        let names = |it: &Placed| match it.column.kind {
            ColumnKind::Category => file.columns[it.place].values().map(Cell::name).collect(),
            _ => Vec::new(),
        };
        let names: Vec<Vec<String>> = self.inputs().iter().map(names).collect();
        let (mut results, mut data) = (vec![Vec::new(); self.expressions.len()], Vec::new());
        for row in (0..file.len()).take_while(|_| !self.expressions.is_empty()) {
            data.clear();
            data.extend(self.inputs().iter().zip(&names).map(|(input, names)| {
                let cells = &file.columns[input.place];
                match names.get(cells.ranks[row] as usize).filter(|name| !name.is_empty()) {
                    Some(name) => Datum::Text(name),
                    None => {
                        numeric_datum(input.column.kind, cells.cell(row)).unwrap_or(Datum::Missing)
                    }
                }
            }));
            for (expression, results) in self.expressions.iter().zip(&mut results) {
                results.push(expression.evaluate(&data));
                data.push(Datum::of(results[row]));
            }
        }
        let mut sample = file.clone();
        for (Placed { column, .. }, results) in self.defined().iter().zip(results) {
            let cells = results.into_iter().map(|result| defined_cell(column.kind, result));
            sample.columns.push(sample::Column::of_cells(&column.name, cells));
        }
        sample
    }

    /// Adds the defined columns that `is_state` to the state. They have a next value if all that
    /// they read has.
    pub fn join(&self, roles: &mut Roles, is_state: &dyn Fn(&Column) -> bool) {
        let has_next = self.inputs().iter().all(|input| roles.next_of[input.place].is_some());
        for Placed { column, place } in self.defined() {
            roles.next_of.push(has_next.then_some(*place));
            roles.exclusion.push(None);
            roles.state.extend(is_state(column).then_some(*place));
        }
    }
}

impl Schema<'_> {
    pub fn is_defined(&self, column: usize) -> bool {
        self.definitions.defined().first().is_some_and(|first| column >= first.place)
    }

    /// The state's columns that the file has.
    pub fn own_state(&self) -> impl Iterator<Item = usize> {
        self.roles.state.iter().copied().filter(|&column| !self.is_defined(column))
    }

    /// Of definitions that read what the agent could not know, or that tell no rows apart.
    pub(super) fn definition_warnings(&self) -> Vec<String> {
        let (definitions, mut warnings) = (&self.definitions, Vec::new());
        if self.settings.discretizer.is_some() {
            return warnings;
        }
        for Placed { column, place } in definitions.defined() {
            let (name, cells) = (&column.name, &self.sample.columns[*place]);
            let read = self.operands(*place).into_iter();
            let late = Vec::from_iter(read.filter(|&it| self.is_outcome(it)));
            if !late.is_empty() {
                let late = self.sample.names(late);
                warnings.push(format!("{name:?} uses {late}, which the agent could not know when it chose. So it may give the action away without explaining it."));
            }
            if cells.distinct() == 1 {
                let value =
                    if cells.has_empty() { "missing".into() } else { cells.value(0).name() };
                let rows = if self.sample.is_complete { "row" } else { "sampled row" };
                warnings.push(format!("{name:?} is {value} in every {rows}."));
            }
        }
        warnings
    }

    /// The columns that a defined column's expression reads.
    pub(super) fn operands(&self, defined: usize) -> Vec<usize> {
        let Definitions { columns, expressions, .. } = &self.definitions;
        let read = expressions[defined - self.definitions.defined()[0].place].columns();
        read.into_iter().map(|it| columns[it].place).collect()
    }

    /// Whether it holds the action, or something that is only known after it.
    pub(super) fn is_outcome(&self, column: usize) -> bool {
        use Exclusion::*;
        let (roles, is_before) = (&self.roles, self.roles.observed == Observed::Before);
        match (roles.role_of(column), roles.exclusion[column]) {
            _ if roles.state.contains(&column) => false,
            (None, Some(PerEpisode)) => true,
            (Some(Role::Action | Role::Reward | Role::Terminated | Role::Truncated), _)
            | (None, Some(Next | Outcome | PartOfAction | PolicyOutput)) => is_before,
            _ => false,
        }
    }
}
