//! The one column that whole episodes have beyond the predicates.

use super::predicate::value;
use crate::discretize::Columns;
use crate::envs::overcooked::{Kitchen, State};
use crate::state::{Column, ColumnKind};
use std::rc::Rc;

/// Adds the flag `blocked`: another cook stopped my last move. It is no predicate, since a state's
/// text does not hold it.
pub struct WithBlocked {
    kitchen: Rc<Kitchen>,
    predicates: Rc<dyn Columns<State>>,
    columns: Vec<Column>,
}

impl WithBlocked {
    pub fn new(kitchen: Rc<Kitchen>, predicates: Rc<dyn Columns<State>>) -> Self {
        let mut flag = Column::plain("blocked", "Whether I was blocked", ColumnKind::Flag, &[]);
        flag.values = vec![
            value("false", "not blocked".into(), "I have not just walked into my partner".into()),
            value("true", "just blocked".into(), "I have just walked into my partner".into()),
        ];
        let mut columns = predicates.columns().to_vec();
        columns.push(flag);
        Self { kitchen, predicates, columns }
    }
}

impl Columns<State> for WithBlocked {
    fn columns(&self) -> &[Column] {
        &self.columns
    }

    fn read(&self, state: &State, player: usize, row: &mut Vec<f64>) {
        self.predicates.read(state, player, row);
        // A blocked cook has turned and stayed, so its move would still lead to another cell.
        let (pose, previous) = (state.cooks()[player].pose, state.previous_actions);
        let target = self.kitchen.grid.after(pose, previous.actions[player].into());
        row.push((previous.collided && target.spot() != pose.spot()).into());
    }

    fn is_cacheable(&self) -> bool {
        false
    }

    fn example(&self, state: &State) -> String {
        self.predicates.example(state)
    }
}
