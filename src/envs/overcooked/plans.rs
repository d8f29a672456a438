//! For every pose and station, how far it is and which action comes first. Other cooks are ignored.

use super::action::{INTERACT, SEARCH_ORDER, STAY, opposite};
use super::grid::{Grid, Pose, Tile};

/// A cost in actions, the final interact included, and the first of those actions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan(u16);

impl Plan {
    /// Costs more than any real plan.
    pub const NONE: Self = Self(u16::MAX << 3 | STAY as u16);

    fn new(cost: usize, action: usize) -> Self {
        Self((cost << 3 | action) as u16)
    }

    pub fn exists(self) -> bool {
        self != Self::NONE
    }

    pub fn cost(self) -> usize {
        usize::from(self.0 >> 3)
    }

    pub fn action(self) -> usize {
        usize::from(self.0 & 7)
    }
}

pub struct Plans {
    stations: usize,
    plans: Vec<Plan>,
}

impl Plans {
    /// Truly shortest plans, to any side of a station. Equal ones prefer right, left, down, up.
    pub fn shortest(grid: &Grid) -> Self {
        let mut before = vec![Vec::new(); grid.pose_count()];
        let mut facing = vec![Vec::new(); grid.station_count()];
        for pose in grid.poses() {
            for action in SEARCH_ORDER {
                before[grid.after(pose, action).index()].push(pose);
            }
            if let Some(station) = grid.station_ahead(pose) {
                facing[station].push(pose);
            }
        }
        let mut plans = Self::empty(grid);
        let mut costs = vec![0; grid.pose_count()];
        for (station, mut queue) in facing.into_iter().enumerate() {
            costs.fill(usize::MAX);
            queue.iter().for_each(|pose| costs[pose.index()] = 1);
            let mut next = 0;
            while let Some(&pose) = queue.get(next) {
                next += 1;
                let cost = costs[pose.index()];
                let gets_closer = |&action: &usize| costs[grid.after(pose, action).index()] < cost;
                let action = SEARCH_ORDER.into_iter().find(gets_closer).unwrap_or(INTERACT);
                plans.set(pose, station, Plan::new(cost, action));
                for &earlier in &before[pose.index()] {
                    if costs[earlier.index()] == usize::MAX {
                        costs[earlier.index()] = cost + 1;
                        queue.push(earlier);
                    }
                }
            }
        }
        plans
    }

    /// The plans of the paper's code. It knows one side of each station, and always charges for a
    /// last turn, even when the last step already faces the station.
    pub fn as_published(grid: &Grid) -> Self {
        let standing: Vec<Option<Pose>> =
            (0..grid.station_count()).map(|station| standing_pose(grid, station)).collect();
        let mut plans = Self::empty(grid);
        for spot in 0..grid.spot_count() {
            let walks = walks_from(grid, spot);
            for (station, goal) in standing.iter().enumerate() {
                let Some(goal) = *goal else { continue };
                for pose in (0..4).map(|facing| Pose::new(spot, facing)) {
                    let plan = match walks[goal.spot()] {
                        _ if pose == goal => Plan::new(1, INTERACT),
                        _ if spot == goal.spot() => Plan::new(2, goal.facing()),
                        walk if walk.exists() => Plan::new(walk.cost() + 2, walk.action()),
                        _ => Plan::NONE,
                    };
                    plans.set(pose, station, plan);
                }
            }
        }
        plans
    }

    /// By station.
    #[inline]
    pub fn from(&self, pose: Pose) -> &[Plan] {
        &self.plans[pose.index() * self.stations..][..self.stations]
    }

    fn empty(grid: &Grid) -> Self {
        let stations = grid.station_count();
        Self { stations, plans: vec![Plan::NONE; grid.pose_count() * stations] }
    }

    fn set(&mut self, pose: Pose, station: usize, plan: Plan) {
        self.plans[pose.index() * self.stations + station] = plan;
    }
}

/// On the first floor cell beside the station, facing it.
fn standing_pose(grid: &Grid, station: usize) -> Option<Pose> {
    let [x, y] = grid.station_position(station);
    SEARCH_ORDER.into_iter().find_map(|side| {
        let [dx, dy] = super::action::DIRECTIONS[side];
        let (tile, spot) = grid.at([x + dx, y + dy])?;
        (tile == Tile::Floor).then(|| Pose::new(spot, opposite(side)))
    })
}

/// By spot: the steps to it and the first of them, as a breadth-first search finds them.
fn walks_from(grid: &Grid, start: usize) -> Vec<Plan> {
    let mut walks = vec![Plan::NONE; grid.spot_count()];
    walks[start] = Plan::new(0, STAY);
    let mut queue = std::collections::VecDeque::from([start]);
    while let Some(spot) = queue.pop_front() {
        for direction in SEARCH_ORDER {
            let next = grid.after(Pose::new(spot, direction), direction).spot();
            if !walks[next].exists() {
                let first = if spot == start { direction } else { walks[spot].action() };
                walks[next] = Plan::new(walks[spot].cost() + 1, first);
                queue.push_back(next);
            }
        }
    }
    walks
}
