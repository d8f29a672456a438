//! Walking among other cooks.

use crate::envs::overcooked::action::SEARCH_ORDER;
use crate::envs::overcooked::{Grid, Pose};

/// The poses after each action of a walk. A pose faces the way that its action went.
pub type Route = Vec<Pose>;

/// A shortest walk to a pose that `is_goal`, never entering a `blocked` spot.
pub fn search(
    grid: &Grid,
    start: Pose,
    blocked: &[usize],
    is_goal: impl Fn(Pose) -> bool,
) -> Option<Route> {
    let mut came_from = vec![None; grid.pose_count()];
    came_from[start.index()] = Some(start);
    let mut queue = std::collections::VecDeque::from([start]);
    while let Some(pose) = queue.pop_front() {
        if is_goal(pose) {
            let backwards = std::iter::successors(Some(pose), |pose| came_from[pose.index()]);
            let mut route: Route = backwards.take_while(|&pose| pose != start).collect();
            route.reverse();
            return Some(route);
        }
        for next in SEARCH_ORDER.map(|action| grid.after(pose, action)) {
            if came_from[next.index()].is_none() && !blocked.contains(&next.spot()) {
                came_from[next.index()] = Some(pose);
                queue.push_back(next);
            }
        }
    }
    None
}

pub fn crosses(route: &[Pose], spot: usize) -> bool {
    route.iter().any(|pose| pose.spot() == spot)
}
