//! Encodes a row's action, which may be the joint value of several columns.

use super::cell::Cell;
use super::encoder::Encoder;
use super::sample::Column;
use super::schema::is_continuous;
use crate::discretize::cut_search::roundest;
use crate::discretize::learning::nearest_action;
use crate::formats::size::vocabulary_bytes;
use crate::state::{Action, MAX_ACTIONS, ValueId, number_in};
use crate::table::unexpected;
use crate::{Result, fail};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

/// How many bins each number of an action gets, by how many numbers there are. Further ones get none.
const BINS: [usize; 6] = [5, 5, 3, 2, 2, 2];
/// The share of values at each end that may be outliers, and how far rounding may move a cut.
const OUTLIERS: f64 = 0.005;
const ROUNDING: f64 = 0.04;

pub struct ActionEncoder {
    name: String,
    pub parts: Vec<Encoder>,
    /// The parts' codes for each joint action, and the latest row's.
    joint: IndexSet<Box<[ValueId]>, FxBuildHasher>,
    codes: Vec<ValueId>,
    /// For each joint action, its total weight and the weighted sum of each part.
    sums: Vec<(f64, Vec<f64>)>,
    bytes: u64,
    /// Another graph's actions, or the centres of clusters. They keep their places and their words.
    pub given: Vec<Action>,
    /// The latest row's numbers, if each row takes the nearest of the given actions.
    point: Option<Vec<f64>>,
}

impl ActionEncoder {
    pub fn new(name: &str, parts: Vec<Encoder>) -> Self {
        let (joint, codes, sums) = Default::default();
        Self {
            name: name.into(),
            parts,
            joint,
            codes,
            sums,
            bytes: 0,
            given: Vec::new(),
            point: None,
        }
    }

    /// Each part must have cuts, so that it takes only numbers.
    pub fn clustered(self, centres: Vec<Action>) -> Self {
        Self { given: centres, point: Some(Vec::new()), ..self }
    }

    pub fn with_given(self, given: Vec<Action>) -> Self {
        Self { given, ..self }
    }

    pub fn len(&self) -> usize {
        if let [only] = &self.parts[..] { only.len() } else { self.joint.len() }
    }

    pub fn bytes(&self) -> u64 {
        self.parts.iter().map(Encoder::bytes).sum::<u64>() + self.bytes
    }

    pub fn is_used(&self) -> bool {
        self.parts.iter().any(Encoder::is_used)
    }

    pub fn is_missing<'a>(&self, cell: impl Fn(usize) -> Cell<'a>) -> bool {
        self.parts.iter().enumerate().all(|(part, encoder)| encoder.is_missing(cell(part)))
    }

    /// `cell` gives each part's cell. An error comes with the part that it is about.
    #[inline(always)]
    pub fn encode<'a>(
        &mut self,
        cell: impl Fn(usize) -> Cell<'a>,
        weight: u64,
    ) -> std::result::Result<ValueId, (usize, crate::Error)> {
        if let Some(point) = &mut self.point {
            point.clear();
            for (part, encoder) in self.parts.iter_mut().enumerate() {
                let number = cell(part).number().filter(|number| number.is_finite());
                let fault = || (part, unexpected(&cell(part).name(), "a finite number"));
                point.push(number.ok_or_else(fault)?);
                encoder.encode(cell(part), weight).map_err(|error| (part, error))?;
            }
            return Ok(nearest_action(&self.given, point) as ValueId);
        }
        if let [only] = &mut self.parts[..] {
            return only.encode(cell(0), weight).map_err(|error| (0, error));
        }
        self.codes.clear();
        for (part, encoder) in self.parts.iter_mut().enumerate() {
            self.codes.push(encoder.encode(cell(part), weight).map_err(|error| (part, error))?);
        }
        let code = match self.joint.get_index_of(self.codes.as_slice()) {
            Some(code) => code,
            None => self.add_joint(&cell).map_err(|error| (0, error))?,
        };
        let (total, sums) = &mut self.sums[code];
        *total += weight as f64;
        for (part, sum) in sums.iter_mut().enumerate() {
            *sum += weight as f64 * cell(part).number().unwrap_or(f64::NAN);
        }
        Ok(code as ValueId)
    }

    fn add_joint<'a>(&mut self, cell: &dyn Fn(usize) -> Cell<'a>) -> Result<usize> {
        if self.joint.len() == MAX_ACTIONS {
            fail!(
                Limit,
                "with the other parts it passes the limit of {MAX_ACTIONS} joint actions; name fewer as columns.action"
            );
        }
        let bytes =
            self.parts.iter().enumerate().map(|(part, it)| it.name.len() + cell(part).name().len());
        self.bytes += vocabulary_bytes(&self.name, 1, bytes.sum());
        self.sums.push((0.0, vec![0.0; self.parts.len()]));
        Ok(self.joint.insert_full(self.codes.as_slice().into()).0)
    }

    /// The given actions and then any others, and each code's position among them.
    pub fn actions(&self) -> (Vec<Action>, Vec<ValueId>) {
        if self.point.is_some() {
            return (self.given.clone(), (0..).take(self.given.len()).collect());
        }
        let (own, ranks) = self.own_actions();
        let mut actions = self.given.clone();
        let is_free = |given: &Action| own.iter().all(|it| it.name != given.name);
        let position = |action: &Action| {
            let named = self.given.iter().position(|it| it.name == action.name);
            // An environment's action has a name, and a log may have its number.
            let number = number_in(&action.name);
            let is_numbered =
                |it: &Action| number.is_some() && it.number() == number && is_free(it);
            named.or_else(|| self.given.iter().position(is_numbered)).unwrap_or_else(|| {
                actions.push(action.clone());
                actions.len() - 1
            })
        };
        let positions = Vec::from_iter(own.iter().map(position));
        // The bin of empty cells has a code, but is no action.
        let ranks =
            ranks.iter().filter_map(|&rank| Some(*positions.get(rank as usize)? as ValueId));
        (actions, ranks.collect())
    }

    /// The log's actions in canonical order, and each code's rank in that order.
    fn own_actions(&self) -> (Vec<Action>, Vec<ValueId>) {
        if let [only] = &self.parts[..] {
            return only.actions();
        }
        let parts = Vec::from_iter(self.parts.iter().map(Encoder::names));
        let ranks = |code: usize| {
            Vec::from_iter(
                self.joint[code].iter().zip(&parts).map(|(&it, part)| part.1[it as usize] as usize),
            )
        };
        let mut order = Vec::from_iter(0..self.joint.len());
        order.sort_by_cached_key(|&code| ranks(code));
        let mut rank_of = vec![0; order.len()];
        order.iter().zip(0..).for_each(|(&code, rank)| rank_of[code] = rank);
        let action = |&code: &usize| {
            let names =
                ranks(code).into_iter().zip(&parts).map(|(rank, part)| part.0[rank].as_str());
            self.joint_action(Vec::from_iter(self.parts.iter().zip(names)), &self.sums[code])
        };
        (order.iter().map(action).collect(), rank_of)
    }

    /// Whole numbers are named as JSON, as the Python recorder names them. Bins keep their means.
    fn joint_action(
        &self,
        mut parts: Vec<(&Encoder, &str)>,
        (total, sums): &(f64, Vec<f64>),
    ) -> Action {
        // A column with the action's own name holds the actions that are no list.
        if parts[0].0.name == self.name {
            match parts.remove(0) {
                (_, "") => {}
                (_, word) if parts.iter().all(|it| it.1.is_empty()) => return Action::plain(word),
                both => parts.insert(0, both),
            }
        }
        let spell = |&(part, name): &(&Encoder, &str)| match name {
            "" => "null".into(),
            "true" | "false" => name.into(),
            _ if part.cuts.is_some() || number_in(name).is_some() => name.into(),
            _ => serde_json::Value::from(name).to_string(),
        };
        let has_bins = parts.iter().any(|(part, _)| part.cuts.is_some());
        if parts.iter().any(|(part, _)| part.cuts.as_ref().is_none_or(|it| !it.is_empty())) {
            parts.retain(|(part, name)| {
                name.is_empty() || part.cuts.as_ref().is_none_or(|it| !it.is_empty())
            });
        }
        let name = format!(
            "[{}]",
            Vec::from_iter(parts.iter().map(spell)).join(if has_bins { ", " } else { "," })
        );
        let clauses = parts.iter().map(|(part, name)| {
            format!("{} {}", part.name, if name.is_empty() { "missing" } else { name })
        });
        let words =
            if has_bins { crate::explain::words::list(clauses, "and") } else { name.clone() };
        let values = sums
            .iter()
            .map(|sum| super::encoder::mean(*sum, *total).filter(|_| has_bins))
            .collect();
        Action { phrase: format!("choose {words}"), name, value: None, values }
    }
}

/// The cuts for each part of an action that is continuous: bins of equal width across its range.
/// Of many parts, those that vary most are cut.
pub fn suggest_cuts(parts: &[&Column]) -> Vec<Option<Vec<f64>>> {
    let numbers = |column: &Column| {
        let rows = 0..if is_continuous(column) { column.ranks.len() } else { 0 };
        let mut numbers =
            Vec::from_iter(rows.filter_map(|row| column.number(row)).filter(|it| it.is_finite()));
        numbers.sort_unstable_by(f64::total_cmp);
        numbers
    };
    let numbers = Vec::from_iter(parts.iter().map(|part| numbers(part)));
    let spread = |part: usize| {
        let (numbers, median) = (&numbers[part], numbers[part][numbers[part].len() / 2]);
        numbers.iter().map(|it| (it - median).abs()).sum::<f64>() / numbers.len() as f64
    };
    let mut continuous = Vec::from_iter(
        (0..parts.len()).filter(|&it| !numbers[it].is_empty()).map(|it| (it, spread(it))),
    );
    continuous.sort_by(|first, second| second.1.total_cmp(&first.1));
    let bins = BINS[continuous.len().clamp(1, BINS.len()) - 1];
    let mut cuts = vec![None; parts.len()];
    for (place, &(part, _)) in continuous.iter().enumerate() {
        cuts[part] = Some(even_cuts(&numbers[part], if place < BINS.len() { bins } else { 1 }));
    }
    cuts
}

/// Leaves out the cuts that would make an empty bin.
fn even_cuts(sorted: &[f64], bins: usize) -> Vec<f64> {
    let trimmed = (sorted.len() as f64 * OUTLIERS) as usize;
    let trimmed = if sorted[trimmed] < sorted[sorted.len() - 1 - trimmed] { trimmed } else { 0 };
    let (low, high) = (sorted[trimmed], sorted[sorted.len() - 1 - trimmed]);
    let at = |share: f64| low * (1.0 - share) + high * share;
    let shares = (1..bins).map(|bin| bin as f64 / bins as f64);
    let mut cuts =
        Vec::from_iter(shares.map(|share| roundest(at(share - ROUNDING), at(share + ROUNDING))));
    cuts.dedup_by_key(|cut| sorted.partition_point(|number| number < cut));
    cuts
}
