//! A real step of each set, to show side by side.

use super::Comparison;
use super::answer::Moment;
use crate::explain::episodes::timeline::Marks;
use crate::ranking::index_of_most;
use crate::state::ColumnKind;
use crate::surrogate::Summary;

/// Of each set, among which the most similar pair is found.
const MOMENTS_COMPARED: usize = 150;

impl Comparison<'_> {
    pub(super) fn moment(&self, side: usize, (span, step): (usize, usize)) -> Moment {
        Moment { index: span - self.spans(side).start, step }
    }

    /// Some marked steps of one set, as pairs of a span and a step. Its first step if none is marked.
    pub(super) fn moments(&self, side: usize, marks: &Marks) -> Vec<(usize, usize)> {
        let all = self
            .spans(side)
            .flat_map(|span| self.timeline.marked(span, marks).map(move |step| (span, step)));
        let count: u32 =
            self.spans(side).map(|span| self.timeline.count_both(span, marks, marks)).sum();
        let some = all.step_by((count as usize).div_ceil(MOMENTS_COMPARED).max(1));
        some.chain((count == 0).then_some((self.spans(side).start, 0))).collect()
    }

    /// For each set, its marked step that is nearest to the others.
    pub(super) fn typical(&self, marks: [Marks; 2]) -> [(usize, usize); 2] {
        let distance = self.distance();
        [0, 1].map(|side| {
            let moments = self.moments(side, &marks[side]);
            moments[index_of_most(
                moments.iter().map(|&a| -moments.iter().map(|&b| distance(a, b)).sum::<f64>()),
            )]
        })
    }

    /// A marked step of each set, as alike as can be found.
    pub(super) fn most_similar(&self, marks: [Marks; 2]) -> [(usize, usize); 2] {
        let ([firsts, seconds], distance) =
            ([0, 1].map(|side| self.moments(side, &marks[side])), self.distance());
        let pairs =
            Vec::from_iter(firsts.iter().flat_map(|&a| seconds.iter().map(move |&b| [a, b])));
        pairs[index_of_most(pairs.iter().map(|&[a, b]| -distance(a, b)))]
    }

    /// Between two steps. A number counts in standard deviations, and anything else as 0 or 1.
    fn distance(&self) -> impl Fn((usize, usize), (usize, usize)) -> f64 {
        let (timeline, sample) = (&self.timeline, self.timeline.sample(500));
        let spreads = timeline.episodes.schema.columns.iter().enumerate().map(|(index, column)| {
            let values = sample
                .iter()
                .map(|&(span, step)| timeline.value(span, step, index))
                .filter(|it| it.is_finite());
            (column.kind == ColumnKind::Number)
                .then(|| Summary::of(&Vec::from_iter(values)).sd)
                .filter(|&it| it > 0.0)
        });
        let spreads = Vec::from_iter(spreads);
        move |a, b| {
            let gap = |(column, spread): (usize, &Option<f64>)| {
                let gap =
                    (timeline.value(a.0, a.1, column) - timeline.value(b.0, b.1, column)).abs();
                spread.map_or(f64::from(gap != 0.0), |sd| f64::min(gap / sd, 3.0))
            };
            spreads.iter().enumerate().map(gap).sum()
        }
    }
}
