//! Continuous actions as a few typical ones, by k-means.

use super::{rounded, spread};
use crate::ranking::{self, index_of_most};
use crate::state::Action;

const MOST_POINTS: usize = 8000;
const ITERATIONS: usize = 30;
const DIGITS: usize = 3;

/// How many clusters an action of several numbers gets.
#[derive(Clone, Copy)]
pub enum Grain {
    /// Few enough to count choices by, or to learn from a log alone.
    Coarse,
    /// For an agent that is asked. A coarse cluster's centre can fall in an engine's dead zone,
    /// although much of the cluster does not.
    Fine,
}

fn distance(first: &[f64], second: &[f64]) -> f64 {
    first.iter().zip(second).map(|(a, b)| (a - b) * (a - b)).sum()
}

fn nearest<'a>(centres: impl Iterator<Item = &'a [f64]>, point: &[f64]) -> usize {
    index_of_most(centres.map(|centre| -distance(centre, point)))
}

/// The action whose centre is nearest, and of several the first.
pub fn nearest_action(actions: &[Action], point: &[f64]) -> usize {
    nearest(actions.iter().map(Action::centre), point)
}

/// An action for each cluster, in ascending order. `points` has finite numbers, one for each of the
/// `parts` of an action, laid end to end.
pub fn cluster_actions(parts: &[&str], points: &[f64], grain: Grain) -> Vec<Action> {
    let points = spread(&Vec::from_iter(points.chunks_exact(parts.len())), MOST_POINTS);
    let clusters = match grain {
        _ if parts.len() == 1 => 7,
        Grain::Coarse => 9,
        Grain::Fine => 24,
    };
    let mut centres = k_means(&points, clusters);
    for part in 0..parts.len() {
        // Each to the digits of the largest, so that 0.0004 beside 1 is 0.
        let largest =
            centres.iter().map(|centre| centre[part].abs()).fold(f64::MIN_POSITIVE, f64::max);
        for number in centres.iter_mut().map(|centre| &mut centre[part]) {
            let lost = libm::log10(largest).floor() - libm::log10(number.abs()).floor();
            *number =
                if lost < DIGITS as f64 { rounded(*number, DIGITS - lost as usize) } else { 0.0 };
        }
    }
    ranking::sort_by(&mut centres, |a, b| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal));
    centres.dedup();
    centres.into_iter().map(|centre| action(parts, centre)).collect()
}

fn action(parts: &[&str], centre: Vec<f64>) -> Action {
    let about = parts.iter().zip(&centre).map(|(part, number)| format!("{part} near {number}"));
    let phrase = format!("choose {}", Vec::from_iter(about).join(", "));
    match centre[..] {
        [value] => Action { phrase, value: Some(value), ..Action::plain(&value.to_string()) },
        _ => Action { name: format!("{centre:?}"), phrase, value: None, values: Some(centre) },
    }
}

/// It starts from points that are far apart, since an agent's strongest actions are rare and matter.
fn k_means(points: &[&[f64]], clusters: usize) -> Vec<Vec<f64>> {
    let mut centres = Vec::from_iter(points.first().map(|it| it.to_vec()));
    let mut distances = vec![f64::INFINITY; points.len()];
    while let Some(latest) = centres.last().filter(|_| centres.len() < clusters) {
        distances
            .iter_mut()
            .zip(points)
            .for_each(|(least, it)| *least = least.min(distance(latest, it)));
        // Not the farthest of all, which may be an outlier.
        let order = ranking::order(points.len(), &|a, b| distances[b].total_cmp(&distances[a]));
        let far = [order[points.len() / 200], order[0]].into_iter().find(|&it| distances[it] > 0.0);
        let Some(far) = far else { break };
        centres.push(points[far].to_vec());
    }
    for _ in 0..ITERATIONS {
        let mut sums =
            vec![(0.0, vec![0.0; points.first().map_or(0, |it| it.len())]); centres.len()];
        for point in points {
            let (count, sum) = &mut sums[nearest(centres.iter().map(Vec::as_slice), point)];
            *count += 1.0;
            sum.iter_mut().zip(*point).for_each(|(sum, number)| *sum += number);
        }
        sums.retain(|(count, _)| *count > 0.0);
        centres =
            sums.iter().map(|(count, sum)| sum.iter().map(|it| it / count).collect()).collect();
    }
    centres
}
