//! The connected regions of the floor, and the stations beside each. Other cooks are ignored.

use crate::envs::overcooked::{Grid, Pose};

const UNASSIGNED: usize = usize::MAX;

pub struct Regions {
    region_by_spot: Vec<usize>,
    /// By region, then station.
    stations: Vec<Vec<bool>>,
}

impl Regions {
    pub fn new(grid: &Grid) -> Self {
        let (mut region_by_spot, mut stations) = (vec![UNASSIGNED; grid.spot_count()], Vec::new());
        for first in 0..grid.spot_count() {
            if region_by_spot[first] == UNASSIGNED {
                let poses = grid.reachable_poses(Pose::new(first, 0));
                poses.iter().for_each(|pose| region_by_spot[pose.spot()] = stations.len());
                stations.push(grid.faced_from(&poses));
            }
        }
        Self { region_by_spot, stations }
    }

    /// By station, whether it is beside the pose's region.
    pub fn reach(&self, pose: Pose) -> &[bool] {
        &self.stations[self.region_by_spot[pose.spot()]]
    }
}
