//! Places nodes in the plane, linked ones near each other. The same input gives the same places.
//!
//! The busiest nodes are laid out first, and the others join them in stages. That finds the graph's
//! overall shape while ticks are cheap, so that a large graph needs few at full size.

use fjadra::{Link, ManyBody, PositionX, PositionY, Simulation, SimulationBuilder};

const FIRST_STAGE_NODES: usize = 40;
/// Each stage has this many times the nodes of the one before.
const GROWTH: usize = 3;
/// A stage's nodes times its ticks, as far as the bounds below allow.
const STAGE_EFFORT: usize = 250_000;
const FEWEST_TICKS: usize = 40;
const MOST_TICKS: usize = 200;
/// Only a node's heaviest links pull on it. All of them together would make a ball of any graph.
const SPRINGS_PER_NODE: u32 = 3;
const SPRING_LENGTH: f64 = 30.0;
const FINAL_ALPHA: f64 = 0.01;
/// In radians. Turning by it again and again never repeats a direction.
const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;

pub struct ForceLayout {
    links: Vec<(usize, usize)>,
    /// The sizes of the stages to come, the next one last.
    stages: Vec<usize>,
    simulation: Simulation,
    nodes: usize,
    ticks_left: usize,
    done: usize,
    total: usize,
}

impl ForceLayout {
    /// Nodes are numbered from the busiest, and `links` lists the heaviest first.
    pub fn new(nodes: usize, links: Vec<(usize, usize)>) -> Self {
        let smaller = |&size: &usize| Some(size / GROWTH).filter(|&it| it >= FIRST_STAGE_NODES);
        let stages: Vec<usize> = std::iter::successors(Some(nodes), smaller).collect();
        let total = stages.iter().map(|&size| size * ticks_for(size)).sum();
        let simulation = SimulationBuilder::new().build(Vec::<[f64; 2]>::new());
        Self { links, stages, simulation, nodes: 0, ticks_left: 0, done: 0, total }
    }

    /// Does one tick, if any is left. Returns whether the layout is finished.
    pub fn advance(&mut self) -> bool {
        if self.done < self.total {
            if self.ticks_left == 0 {
                self.begin_stage();
            }
            self.simulation.tick(1);
            self.ticks_left -= 1;
            self.done += self.nodes;
        }
        self.done == self.total
    }

    /// The work done and the work in all, in proportion to their time.
    pub fn progress(&self) -> (usize, usize) {
        (self.done, self.total)
    }

    /// Every node has one once the layout is finished.
    pub fn positions(&self) -> Vec<[f64; 2]> {
        self.simulation.positions().collect()
    }

    fn begin_stage(&mut self) {
        let nodes = self.stages.pop().expect("work is left");
        let springs = self.springs(nodes);
        let (ticks, alpha) = (ticks_for(nodes), if self.nodes == 0 { 1.0 } else { 0.5 });
        // Busy nodes are drawn larger, so they claim more room.
        let charge = |_, rank: usize| -30.0 - 3000.0 / (rank as f64 + 30.0);
        self.simulation = SimulationBuilder::new()
            .with_alpha(alpha)
            .with_alpha_decay(1.0 - (FINAL_ALPHA / alpha).powf(1.0 / ticks as f64))
            .build(self.initial_positions(nodes, &springs))
            .add_force("links", Link::new(springs).distance(SPRING_LENGTH))
            .add_force("repulsion", ManyBody::new().strength(charge))
            // Gravity keeps separate parts in sight, and makes the picture wide, as screens are.
            .add_force("x", PositionX::new().strength(0.03))
            .add_force("y", PositionY::new().strength(0.07));
        (self.nodes, self.ticks_left) = (nodes, ticks);
    }

    fn springs(&self, nodes: usize) -> Vec<(usize, usize)> {
        let mut seen = vec![0; nodes];
        let is_among_heaviest = |&(from, to): &(usize, usize)| {
            seen[from] += 1;
            seen[to] += 1;
            seen[from].min(seen[to]) <= SPRINGS_PER_NODE
        };
        let present = self.links.iter().copied().filter(|&(from, to)| from.max(to) < nodes);
        present.filter(is_among_heaviest).collect()
    }

    /// Spreads out the nodes already laid out, and puts each new one beside a busier neighbour.
    fn initial_positions(&self, nodes: usize, springs: &[(usize, usize)]) -> Vec<[f64; 2]> {
        let mut anchors = vec![None; nodes];
        for &(from, to) in springs.iter().filter(|(from, to)| from != to) {
            anchors[from.max(to)].get_or_insert(from.min(to));
        }
        let spread = (GROWTH as f64).sqrt();
        let mut places: Vec<_> = self.positions().iter().map(|it| it.map(|x| x * spread)).collect();
        for (node, anchor) in anchors.into_iter().enumerate().skip(places.len()) {
            let ([x, y], radius) = match anchor {
                Some(anchor) => (places[anchor], SPRING_LENGTH),
                None => ([0.0; 2], SPRING_LENGTH / 2.0 * (node as f64).sqrt()),
            };
            let (sin, cos) = (node as f64 * GOLDEN_ANGLE).sin_cos();
            places.push([x + radius * cos, y + radius * sin]);
        }
        places
    }
}

fn ticks_for(nodes: usize) -> usize {
    (STAGE_EFFORT / nodes.max(1)).clamp(FEWEST_TICKS, MOST_TICKS)
}
