//! Where each cook can get to, given that cooks can neither share a cell nor swap places.

use crate::envs::overcooked::{Grid, Pose, STAY};
use crate::state::{StateTable, ValueId};

/// Up, down, right, left and stay.
const MOVES: usize = STAY + 1;
/// The search gives up here, and assumes that cooks with so much space can pass each other.
const MAX_JOINT_MOVES: usize = 250_000;

/// By cook and spot, whether it can stand there; and whether the others keep any from a spot.
pub fn spots_by_cook(grid: &Grid, starts: &[usize]) -> (Vec<Vec<bool>>, bool) {
    let alone = |&start: &usize| search(grid, &[start], usize::MAX).into_iter().flatten();
    let regions: Vec<Vec<bool>> = starts.iter().flat_map(alone).collect();
    let max_found = regions.iter().flatten().filter(|&&is_inside| is_inside).count();
    match search(grid, starts, max_found) {
        Some(spots) if spots != regions => (spots, true),
        _ => (regions, false),
    }
}

/// A breadth-first search over the cooks' joint positions, which stops once it has found
/// `max_found` pairs of cook and spot. None if it gives up.
fn search(grid: &Grid, starts: &[usize], max_found: usize) -> Option<Vec<Vec<bool>>> {
    let (cooks, joint_moves) = (starts.len(), MOVES.pow(starts.len() as u32));
    let (mut spots, mut found) = (vec![vec![false; grid.spot_count()]; cooks], 0);
    let mut to: Vec<ValueId> = starts.iter().map(|&spot| spot as ValueId).collect();
    let (mut positions, mut next) = (StateTable::open(cooks), 0);
    positions.add(&to);
    while next < positions.len() && found < max_found {
        if next * joint_moves > MAX_JOINT_MOVES {
            return None;
        }
        let from: Vec<ValueId> = positions.values(next).collect();
        for (cook, &spot) in from.iter().enumerate() {
            found += usize::from(!std::mem::replace(&mut spots[cook][spot as usize], true));
        }
        for joint_move in 0..joint_moves {
            for cook in 0..cooks {
                let action = joint_move / MOVES.pow(cook as u32) % MOVES;
                to[cook] = grid.after(Pose::new(from[cook] as usize, 0), action).spot() as ValueId;
            }
            let collide =
                |a: usize, b: usize| to[a] == to[b] || (to[a], to[b]) == (from[b], from[a]);
            if !(0..cooks).any(|a| (0..a).any(|b| collide(a, b))) {
                positions.add(&to);
            }
        }
        next += 1;
    }
    Some(spots)
}
