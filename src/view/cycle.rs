//! Finds a loop in an outline, and arranges nodes round one. Nodes are positions in its list.

use super::outline::{Link, Outline};

/// The loop reached from the first node by always going with the greatest net flow, so that going
/// back and forth between two states does not count as one. Empty if the flow comes to an end.
pub fn main_loop(outline: &Outline) -> Vec<usize> {
    let (mut path, mut node) = (Vec::new(), 0);
    while !path.contains(&node) {
        path.push(node);
        let mut flow = vec![0; outline.nodes.len()];
        for link in &outline.links {
            if link.from == node {
                flow[link.to] += link.count as i64;
            } else if link.to == node {
                flow[link.from] -= link.count as i64;
            }
        }
        let onward = (0..flow.len()).filter(|&next| flow[next] > 0);
        let Some(next) = onward.min_by_key(|&next| -flow[next]) else { return Vec::new() };
        node = next;
    }
    path.into_iter().skip_while(|&earlier| earlier != node).collect()
}

/// Starting from the outline's order, moves one node at a time for as long as links get shorter.
pub fn shorten(outline: &Outline) -> Vec<usize> {
    let mut order: Vec<usize> = (0..outline.nodes.len()).collect();
    let mut least = total_length(&order, &outline.links);
    loop {
        let before = least;
        for from in 0..order.len() {
            for to in 0..order.len() {
                let node = order.remove(from);
                order.insert(to, node);
                let length = total_length(&order, &outline.links);
                if length < least {
                    least = length;
                } else {
                    order.remove(to);
                    order.insert(from, node);
                }
            }
        }
        if least == before {
            return order;
        }
    }
}

/// Going backwards costs more. The square root rewards putting a link's ends side by side most.
fn total_length(order: &[usize], links: &[Link]) -> f64 {
    let (stops, mut places) = (order.len(), vec![0; order.len()]);
    order.iter().enumerate().for_each(|(place, &node)| places[node] = place);
    let length = |link: &Link| {
        let forward = (places[link.to] + stops - places[link.from]) % stops;
        link.count as f64 * ((forward - 1).min(2 * (stops - forward) - 1) as f64).sqrt()
    };
    links.iter().map(length).sum()
}
