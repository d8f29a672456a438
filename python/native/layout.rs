//! A graph's states placed in the plane, for the figure of the whole graph.

use crate::convert::{Keywords, Result};
use crate::graph::Graph;
use crate::work;
use policygraph::api::questions;
use policygraph::resumable::checkpoint;
use policygraph::view::{ForceLayout, Outline};
use pyo3::prelude::*;
use serde_json::json;

/// What `js/python/figures.ts` needs of a `GraphLayout`.
#[pyfunction]
pub fn lay_out(graph: &Graph, options: Keywords, tick: &Bound<PyAny>) -> Result<String> {
    work::run(tick, async || {
        let outline = Outline::busiest(&graph.0, questions::layout_limit(&options)?);
        let ends = Vec::from_iter(outline.links.iter().map(|link| (link.from, link.to)));
        let (from, to): (Vec<_>, Vec<_>) = ends.iter().copied().unzip();
        let mut layout = ForceLayout::new(outline.nodes.len(), ends);
        while !layout.advance() {
            checkpoint().await;
        }
        let (x, y): (Vec<_>, Vec<_>) = layout.positions().iter().map(|&[x, y]| (x, y)).unzip();

        let share = |count: u64, total: u64| count as f64 / total.max(1) as f64;
        let visits = outline.visits.iter().map(|&visits| share(visits, outline.all_visits));
        let counts = outline.links.iter().map(|link| share(link.count, outline.decisions));
        let actions = outline.actions.iter().map(|action| action.map_or(-1, |it| it as i64));
        let values = outline.nodes.iter().flat_map(|&node| graph.0.states().values(node));
        let kept = outline.simplify(0, 0);
        let layout = json!({
            "nodes": {
                "x": x,
                "y": y,
                "share": Vec::from_iter(visits),
                "action": Vec::from_iter(actions),
            },
            "links": { "from": from, "to": to, "share": Vec::from_iter(counts) },
            "values": Vec::from_iter(values),
            "kept": { "nodes": kept.nodes, "links": kept.links, "shown": kept.shown },
        });
        Ok(layout.to_string())
    })
}
