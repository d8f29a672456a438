//! Projecting, simplifying and laying out a graph.

use crate::support::*;
use policygraph::Code;
use policygraph::formats::save_graph;
use policygraph::graph::{PolicyGraph, Provenance, Tally};
use policygraph::rollout::Rng;
use policygraph::view::{
    ForceLayout, Link, Outline, Terminus, course, informative_variables, neighbourhood, project,
    routine,
};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

fn names(graph: &PolicyGraph) -> Vec<String> {
    graph.vocabulary().variables.iter().map(|variable| variable.name.clone()).collect()
}

/// One variable and two actions, from edges as `(from, action, to, count)`.
fn network(states: usize, edges: &[(u32, usize, u32, u64)]) -> PolicyGraph {
    let mut tally = Tally::open(1);
    for &(from, action, to, count) in edges {
        let (from, to) = (tally.visit(&[from], count), tally.visit(&[to], 0));
        tally.decide(from, action, Some(to), count);
    }
    tally.finish(vocabulary(&[states], 2), Provenance::default()).unwrap()
}

#[test]
fn a_projection_is_the_graph_that_fewer_predicates_give() {
    let (steps, fewer) = (playing(scripted_pair(), 5, 0..8), predicates(&["held", "pot_state"]));
    let direct = count(kitchen_env("coordination_ring"), steps, fewer, Some(0)).graph.unwrap();
    let whole = run("coordination_ring", scripted_pair(), 5, 0..8).graph.unwrap();
    let projected = project(&whole, &names(&direct)).unwrap();

    assert!(direct.stats().nodes < whole.stats().nodes);
    // The sources differ: they name the predicates that the cook was watched through.
    let counts = |graph| save_graph(graph).split_once("\"vocabulary\"").unwrap().1.to_owned();
    assert_eq!(counts(&projected), counts(&direct));
    assert_eq!(projected.provenance(), whole.provenance());
}

#[test]
fn projecting_keeps_the_totals_and_can_be_done_in_steps() {
    let totals = |graph: &PolicyGraph| {
        let visits: u64 = graph.nodes().map(|node| graph.node(node).visits).sum();
        (visits, graph.total_decisions(), graph.transitions().map(|it| it.count).sum::<u64>())
    };
    for seed in 0..100 {
        let (graph, mut rng) = (arbitrary_graph(seed), Rng::seed_from_u64(seed));
        let mut all = names(&graph);
        all.shuffle(&mut rng);
        let some = &all[..rng.random_range(1..=all.len())];
        let fewer = &some[..rng.random_range(1..=some.len())];
        let projected = project(&graph, some).unwrap();

        assert_eq!(totals(&projected), totals(&graph), "seed {seed}");
        assert_eq!(save_graph(&project(&graph, &all).unwrap()), save_graph(&graph));
        let [in_steps, at_once] = [&projected, &graph].map(|it| project(it, fewer).unwrap());
        assert_eq!(save_graph(&in_steps), save_graph(&at_once), "seed {seed}");
    }
}

#[test]
fn a_projection_needs_known_variables() {
    let graph = arbitrary_graph(1);
    assert_eq!(project(&graph, &["colour".into()]).unwrap_err().code, Code::UnknownPredicate);
    assert_eq!(project(&graph, &[]).unwrap_err().code, Code::InvalidArgument);
}

#[test]
fn simplifying_reports_the_share_of_steps_left() {
    let graph = network(
        3,
        &[(0, 0, 1, 20), (0, 1, 1, 10), (1, 0, 1, 40), (1, 0, 0, 25), (1, 1, 2, 3), (2, 0, 0, 2)],
    );
    let outline = Outline::busiest(&graph, 10);
    assert_eq!((&outline.nodes[..], &outline.visits[..]), (&[1, 0, 2][..], &[68, 30, 2][..]));
    let link = |(from, to, count)| Link { from, to, count };
    assert_eq!(outline.links, [(1, 0, 30), (0, 1, 25), (0, 2, 3), (2, 1, 2)].map(link));

    for (min_visits, min_count, nodes, links, shown) in
        [(0, 0, 3, 4, 1.0), (0, 3, 3, 3, 0.98), (3, 0, 2, 2, 0.95), (31, 0, 1, 0, 0.4)]
    {
        let kept = outline.simplify(min_visits, min_count);
        assert_eq!((kept.nodes.len(), kept.links.len(), kept.shown), (nodes, links, shown));
    }
    assert_eq!(Outline::busiest(&graph, 2).simplify(0, 0).shown, 0.95);
}

#[test]
fn the_share_shown_agrees_with_a_count_of_the_edges() {
    for seed in 0..100 {
        let (graph, mut rng) = (arbitrary_graph(seed), Rng::seed_from_u64(seed));
        let (min_visits, min_count) = (rng.random_range(0..6), rng.random_range(0..4));
        let between = |from, to| -> u64 {
            graph.transitions_from(from).filter(|it| it.to == to).map(|it| it.count).sum()
        };
        let is_busy = |node| graph.node(node).visits >= min_visits;
        let shown = graph.transitions().filter(|it| {
            let is_heavy = it.from == it.to || between(it.from, it.to) >= min_count;
            is_busy(it.from) && is_busy(it.to) && is_heavy
        });
        let expected = shown.map(|it| it.count).sum::<u64>() as f64;
        let kept = Outline::busiest(&graph, usize::MAX).simplify(min_visits, min_count);
        assert_close(kept.shown, expected / graph.total_decisions() as f64, 1e-12);
    }
}

#[test]
fn a_neighbourhood_keeps_the_actions_that_have_no_successor() {
    let mut tally = Tally::open(1);
    let (here, there) = (tally.visit(&[0], 10), tally.visit(&[1], 3));
    for (action, to, count) in [(0, None, 6), (1, None, 1), (1, Some(there), 3)] {
        tally.decide(here, action, to, count);
    }
    let graph = tally.finish(vocabulary(&[2], 3), Provenance::default()).unwrap();
    let listed = |limit| {
        let found = neighbourhood(&graph, &graph.state(0), limit, false).unwrap();
        let actions =
            found.actions.iter().map(|it| (it.action, it.successors.len(), it.unknown_next));
        (actions.collect::<Vec<_>>(), found.shown)
    };
    assert_eq!(listed(6), (vec![("a0", 0, 0.6), ("a1", 1, 0.1)], 1.0));
    assert_eq!(listed(2), (vec![("a0", 0, 0.6), ("a1", 1, 0.0)], 0.9));
}

#[test]
fn decisions_without_successors_count_as_shown() {
    let graph = table(vocabulary(&[2], 1), &[(&[0], &[3]), (&[1], &[1])]);
    assert_eq!(Outline::busiest(&graph, 2).simplify(2, 0).shown, 0.75);
    assert_eq!(routine(&graph, 2).shown, 1.0);
}

#[test]
fn a_routine_recovers_a_planted_loop_from_noise() {
    for seed in 0..40 {
        let mut rng = Rng::seed_from_u64(seed);
        let length = rng.random_range(3..16);
        let mut planted: Vec<u32> = (0..length).collect();
        planted[1..].shuffle(&mut rng);
        let mut edges = Vec::new();
        for (stop, &from) in planted.iter().enumerate() {
            edges.push((from, 1, planted[(stop + 1) % planted.len()], 100));
            edges.push((from, 0, from, rng.random_range(1..900)));
            // A stray step, to anywhere in the loop or to one of five states outside it.
            edges.push((from, 0, rng.random_range(0..length + 5), 3));
        }
        let graph = network(length as usize + 5, &edges);
        let found = routine(&graph, planted.len());

        let order: Vec<u32> =
            found.stops.iter().map(|it| it.state.0[0].1.parse().unwrap()).collect();
        assert_eq!(order, planted, "seed {seed}");
        assert_eq!(found.moves.len(), planted.len());
        for step in &found.moves {
            assert_eq!((step.to, step.action), ((step.from + 1) % planted.len(), "a1"));
            assert!(step.probability > 0.97);
        }
    }
}

#[test]
fn a_routine_keeps_a_brief_state_that_every_round_passes() {
    let graph = network(
        4,
        &[
            (0, 0, 0, 500),
            (0, 0, 1, 50),
            (1, 0, 2, 50),
            (2, 0, 2, 500),
            (2, 0, 0, 50),
            (3, 0, 3, 90),
        ],
    );
    let found = routine(&graph, 3);
    assert_eq!(
        found.stops.iter().map(|it| it.decisions.unwrap()).collect::<Vec<_>>(),
        [550, 50, 550]
    );
    assert_close(found.shown, 1150.0 / 1240.0, 1e-12);
}

#[test]
fn a_routine_bridges_the_states_that_it_has_no_room_for() {
    let mut edges: Vec<_> = (0..6).map(|state| (state, 1, (state + 1) % 6, 10)).collect();
    edges.extend([0, 1, 4, 5].map(|state| (state, 0, state, 35)));
    let graph = network(6, &edges);
    let found = routine(&graph, 4);

    let states: Vec<_> = found.stops.iter().map(|it| it.state.0[0].1).collect();
    let moves: Vec<_> = found.moves.iter().map(|it| (it.from, it.to, it.skipped)).collect();
    assert_eq!(states, ["0", "1", "4", "5"]);
    assert_eq!(moves, [(0, 1, 0), (2, 3, 0), (3, 0, 0), (1, 2, 2)]);
    assert_eq!(found.shown, 0.85);
}

#[test]
fn any_routine_accounts_for_the_share_that_it_claims() {
    for seed in 0..100 {
        let (graph, limit) = (arbitrary_graph(seed), 1 + seed as usize % 16);
        let found = routine(&graph, limit);
        let node_of = |stop: &_| {
            graph.nodes().find(|&it| graph.vocabulary().named(&graph.state(it)) == *stop)
        };
        let nodes: Vec<_> = found.stops.iter().filter_map(|it| node_of(&it.state)).collect();
        assert!((1..=limit).contains(&nodes.len()), "seed {seed}");

        let stays = graph.transitions().filter(|it| it.from == it.to && nodes.contains(&it.from));
        let direct = found.moves.iter().filter(|it| it.skipped == 0);
        let steps: u64 = stays.map(|it| it.count).chain(direct.map(|it| it.count.unwrap())).sum();
        assert_close(found.shown, steps as f64 / graph.total_decisions() as f64, 1e-12);
    }
}

fn lay_out(nodes: usize, links: &[(usize, usize)]) -> Vec<[f64; 2]> {
    let (mut layout, mut before) = (ForceLayout::new(nodes, links.to_vec()), 0);
    while !layout.advance() {
        let (done, total) = layout.progress();
        assert!(before < done && done < total);
        before = done;
    }
    layout.positions()
}

fn distance([x, y]: [f64; 2], [other_x, other_y]: [f64; 2]) -> f64 {
    (x - other_x).hypot(y - other_y)
}

#[test]
fn a_layout_is_repeatable_and_keeps_nodes_apart() {
    assert!(lay_out(0, &[]).is_empty());
    for seed in 0..12 {
        let outline = Outline::busiest(&arbitrary_graph(seed), 150);
        let links: Vec<_> = outline.links.iter().map(|link| (link.from, link.to)).collect();
        let places = lay_out(outline.nodes.len(), &links);
        assert_eq!(places.len(), outline.nodes.len());
        assert_eq!(places, lay_out(outline.nodes.len(), &links));
        for (node, &place) in places.iter().enumerate() {
            assert!(
                places[..node].iter().all(|&other| distance(place, other) > 1.0),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn a_layout_separates_planted_communities() {
    const GROUPS: usize = 4;
    let (nodes, mut rng) = (400, Rng::seed_from_u64(1));
    let mut links: Vec<_> = (GROUPS..nodes)
        .flat_map(|node| [node; 2])
        .map(|node| (node, rng.random_range(0..node / GROUPS) * GROUPS + node % GROUPS))
        .collect();
    links.extend((0..GROUPS).map(|group| (group, (group + 1) % GROUPS)));
    let places = lay_out(nodes, &links);

    let has_kin_nearest = |&node: &usize| {
        let away = |&other: &usize| distance(places[node], places[other]);
        let others = (0..nodes).filter(|&other| other != node);
        others.min_by(|a, b| away(a).total_cmp(&away(b))).unwrap() % GROUPS == node % GROUPS
    };
    assert!((0..nodes).filter(has_kin_nearest).count() > nodes * 95 / 100);
}

/// One variable and two actions, from whole episodes. Each action is its state's parity.
fn episodes(states: usize, walks: &[Vec<u32>], has_last_observation: bool) -> PolicyGraph {
    let mut tally = Tally::open(1);
    for walk in walks {
        let kept = &walk[..walk.len() - usize::from(!has_last_observation)];
        let nodes: Vec<usize> = kept.iter().map(|&state| tally.visit(&[state], 1)).collect();
        for step in 0..walk.len() - 1 {
            tally.decide(nodes[step], walk[step] as usize % 2, nodes.get(step + 1).copied(), 1);
        }
    }
    tally.finish(vocabulary(&[states], 2), Provenance::default()).unwrap()
}

/// Stays in each state for a few steps.
fn dawdling(states: impl IntoIterator<Item = u32>, rng: &mut Rng) -> Vec<u32> {
    states.into_iter().flat_map(|state| vec![state; rng.random_range(2..9)]).collect()
}

#[test]
fn a_course_recovers_a_planted_start_order_and_endings() {
    for seed in 0..40 {
        let mut rng = Rng::seed_from_u64(seed);
        let length = rng.random_range(4..14);
        let mut planted: Vec<u32> = (0..length).collect();
        planted.shuffle(&mut rng);
        // One episode in four turns off after the second state, and ends in a state of its own.
        let walk = |episode: usize| match episode % 4 {
            0 => dawdling([planted[0], planted[1], length], &mut rng),
            _ => dawdling(planted.clone(), &mut rng),
        };
        let walks: Vec<_> = (0..40).map(walk).collect();
        let graph = episodes(length as usize + 1, &walks, seed % 2 == 0);
        let found = course(&graph, 32).unwrap();

        let state = |stop: usize| found.stops[stop].state.0[0].1.parse::<u32>().unwrap();
        let starts = Vec::from_iter(found.starts.iter().map(|it| (state(it.stop), it.share)));
        let endings = Vec::from_iter(found.endings.iter().map(|it| (state(it.stop), it.share)));
        assert_eq!(starts, [(planted[0], 1.0)], "seed {seed}");
        assert_eq!(endings, [(planted[planted.len() - 1], 0.75), (length, 0.25)]);
        let mut moves = Vec::from_iter(found.moves.iter().map(|it| [it.from, it.to].map(state)));
        let mut expected = Vec::from_iter(planted.windows(2).map(|pair| [pair[0], pair[1]]));
        expected.push([planted[1], length]);
        moves.sort();
        expected.sort();
        assert_eq!(moves, expected);
        for (position, stop) in found.stops.iter().enumerate() {
            assert_eq!(stop.action.unwrap(), format!("a{}", state(position) % 2));
        }
        assert_eq!(found.shown, 1.0);

        // With too little room, the way from the start to the end is still unbroken.
        let few = course(&graph, 2).unwrap();
        assert_close(few.starts.iter().map(|it| it.share).sum(), 1.0, 0.26);
        for stop in 0..2 {
            let is_terminus = |list: &[Terminus]| list.iter().any(|it| it.stop == stop);
            assert!(is_terminus(&few.starts) || few.moves.iter().any(|it| it.to == stop));
            assert!(is_terminus(&few.endings) || few.moves.iter().any(|it| it.from == stop));
        }
    }
}

#[test]
fn a_loop_has_endings_only_if_they_depend_on_the_state() {
    for seed in 0..40 {
        let mut rng = Rng::seed_from_u64(seed);
        let count = [1, 3, 10, 101][seed as usize % 4];
        let mut laps = |laps: u32| dawdling((0..6 * laps).map(|stop| stop % 6), &mut rng);
        let timed = Vec::from_iter((0..count).map(|_| laps(40)[..300].to_vec()));
        let stopped = Vec::from_iter((0..count).map(|it| laps(40)[..300 + it].to_vec()));
        let finished = Vec::from_iter((0..101).map(|_| laps(10)));
        assert!(course(&episodes(6, &timed, true), 12).is_none(), "seed {seed}");
        assert!(course(&episodes(6, &stopped, true), 12).is_none(), "seed {seed}");

        let graph = episodes(6, &finished, true);
        let is_timed = graph.visits().is_multiple_of(101);
        assert_eq!(course(&graph, 12).map(|it| it.endings.len()), (!is_timed).then_some(1));
    }
}

#[test]
fn a_course_needs_counts_and_successors() {
    let graph = episodes(3, &[vec![0, 1, 1, 2], vec![0, 1, 2]], true);
    let last = course(&graph, 12).unwrap().stops.pop().unwrap();
    assert_eq!((last.state.0[0].1, last.action), ("2", None));
    assert!(course(&graph.without_counts(), 12).is_none());
    assert!(course(&table(vocabulary(&[2], 1), &[(&[0], &[3]), (&[1], &[1])]), 12).is_none());
}

#[test]
fn the_informative_variables_are_those_that_decide_the_action() {
    let (mut tally, mut rng) = (Tally::open(5), Rng::seed_from_u64(1));
    for _ in 0..5000 {
        let mut values = [3, 3, 3, 3, 2000].map(|count| rng.random_range(0..count));
        let action = usize::from(values[3] == 0 || (values[3] == 1 && values[1] == 0));
        // A serial number that gives the action away would make far too many states.
        values[4] = values[4] / 2 * 2 + action as u32;
        let node = tally.visit(&values, 1);
        tally.decide(node, action, None, 1);
    }
    let graph = tally.finish(vocabulary(&[3, 3, 3, 3, 2000], 2), Provenance::default()).unwrap();
    assert_eq!(informative_variables(&graph), [3, 1]);
}
