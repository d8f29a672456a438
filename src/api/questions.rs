//! The options of what a graph is asked.

use super::Options;
use crate::Result;
use crate::explain::{WhenOptions, WhyNotOptions};
use crate::graph::PolicyGraph;
use crate::json::MAX_INTEGER;
use crate::view::{self, Routine, course};

const MAX_LISTED: usize = 1_000_000;

pub fn when(options: &dyn Options) -> Result<WhenOptions> {
    let default = WhenOptions::default();
    Ok(WhenOptions {
        max_rules: options.count("maxRules", default.max_rules, 50)?,
        max_conditions: options.integer("maxConditions", 1..=256)?.map(|it| it as usize),
    })
}

pub fn why_not(options: &dyn Options) -> Result<WhyNotOptions> {
    let default = WhyNotOptions::default();
    Ok(WhyNotOptions {
        limit: options.count("limit", default.limit, MAX_LISTED)?,
        min_count: options.integer("minCount", 1..=i32::MAX as u64)?.unwrap_or(default.min_count),
        prefer_well_supported: options.flag("preferWellSupported")?.unwrap_or(false),
    })
}

/// The most successors, and whether to pool the matching states.
pub fn neighbourhood(options: &dyn Options) -> Result<(usize, bool)> {
    Ok((options.count("limit", 6, MAX_LISTED)?, options.flag("pooled")?.unwrap_or(false)))
}

pub fn routine<'a>(graph: &'a PolicyGraph, options: &dyn Options) -> Result<Routine<'a>> {
    let limit = options.count("limit", 12, 32)?;
    let course = options.flag("endings")?.unwrap_or(false).then(|| course(graph, limit));
    Ok(course.flatten().unwrap_or_else(|| view::routine(graph, limit)))
}

pub fn layout_limit(options: &dyn Options) -> Result<usize> {
    options.count("limit", 25_000, 200_000)
}

/// The fewest visits of a node, and the least count of a link, that a layout still shows.
pub fn simplify(options: &dyn Options) -> Result<(u64, u64)> {
    let least = |name| options.integer(name, 0..=MAX_INTEGER).map(Option::unwrap_or_default);
    Ok((least("minVisits")?, least("minCount")?))
}
