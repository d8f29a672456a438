//! Which stations a cook can walk to from where it stands. Other cooks are ignored.

use crate::envs::overcooked::action::SEARCH_ORDER;
use crate::envs::overcooked::{Grid, Pose};

const UNASSIGNED: usize = usize::MAX;

pub struct Rooms {
    room_by_spot: Vec<usize>,
    /// By room, then station.
    stations: Vec<Vec<bool>>,
}

impl Rooms {
    pub fn new(grid: &Grid) -> Self {
        let (mut room_by_spot, mut stations) = (vec![UNASSIGNED; grid.spot_count()], Vec::new());
        for first in 0..grid.spot_count() {
            if room_by_spot[first] != UNASSIGNED {
                continue;
            }
            let (mut open, mut beside) = (vec![first], vec![false; grid.station_count()]);
            while let Some(spot) = open.pop() {
                if std::mem::replace(&mut room_by_spot[spot], stations.len()) != UNASSIGNED {
                    continue;
                }
                for direction in SEARCH_ORDER {
                    let pose = Pose::new(spot, direction);
                    match grid.station_ahead(pose) {
                        Some(station) => beside[station] = true,
                        None => open.push(grid.after(pose, direction).spot()),
                    }
                }
            }
            stations.push(beside);
        }
        Self { room_by_spot, stations }
    }

    /// By station, whether it is beside the pose's room.
    pub fn reach(&self, pose: Pose) -> &[bool] {
        &self.stations[self.room_by_spot[pose.spot()]]
    }
}
