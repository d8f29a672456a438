use super::{parts, text};
use policygraph::envs::overcooked::{actions, recognize};
use policygraph::explain::intentions::{Desire, Form, Intention, Intentions, Region};
use policygraph::explain::{WhenOptions, WhyNotOptions, what, when, why_not};
use policygraph::formats::export::{to_cypher, to_dot, to_graphml, to_pgeon};
use policygraph::formats::{PgeonFiles, load_graph, read_pgeon, save_graph};
use policygraph::graph::PolicyGraph;
use policygraph::resumable::run_to_end;
use policygraph::state::{Condition, parse_state, spell_state};
use policygraph::surrogate::{Fallback, Rules, Strategy, predict};
use policygraph::view::{Outline, course, informative_variables, neighbourhood, project, routine};
use std::sync::LazyLock;

pub fn graph(input: &[u8]) -> Option<()> {
    use_graph(&load_graph(text(input)?).ok()?);
    Some(())
}

/// A `.gram` file, or nodes followed by edges, trajectories or both.
pub fn pgeon(input: &[u8]) -> Option<()> {
    let (first, rest) = parts(text(input)?);
    let (edges, trajectories) = parts(rest);
    let [nodes, edges, trajectories] =
        [first, edges, trajectories].map(|file| Some(file).filter(|it| !it.is_empty()));
    let files = match rest {
        "" => PgeonFiles { gram: nodes, ..PgeonFiles::default() },
        _ => PgeonFiles { nodes, edges, trajectories, gram: None },
    };
    use_graph(&read_pgeon(&files, &[], recognize).ok()?.graph);
    Some(())
}

/// A state's text, as questions and desires take it.
pub fn state(input: &[u8]) -> Option<()> {
    static GRAPH: LazyLock<PolicyGraph> =
        LazyLock::new(|| load_graph(include_str!("../../fixtures/graph-v1.json")).unwrap());
    let terms = parse_state(text(input)?).ok()?;
    let spelled = spell_state(terms.iter().map(|(name, value)| (name.as_str(), value.as_str())));
    assert_eq!(parse_state(&spelled).as_ref(), Ok(&terms));
    drop(Region::default().include(GRAPH.vocabulary(), &terms, false));
    if let Ok(state) = GRAPH.vocabulary().resolve(&terms) {
        ask(&GRAPH, &state);
    }
    Some(())
}

pub fn use_graph(graph: &PolicyGraph) {
    let reopened = load_graph(&save_graph(graph)).unwrap();
    assert_eq!(reopened.stats(), graph.stats());
    assert!(reopened.transitions().eq(graph.transitions()));
    assert!(graph.entropy().total.is_finite());
    if let Ok(twice) = graph.merge(graph) {
        assert_eq!(twice.total_decisions(), 2 * graph.total_decisions());
    }
    ask(graph, &[]);
    if let Some(last) = graph.nodes().last() {
        ask(graph, &graph.state(last));
    }
    let first = graph.vocabulary().variables[0].name.clone();
    informative_variables(graph);
    course(graph, 12);
    routine(&project(graph, &[first]).unwrap(), 12);
    Outline::busiest(graph, 20).simplify(2, 2);
    drop(predict(
        graph.clone().into(),
        graph,
        Rules { strategy: Strategy::Greedy, fallback: Fallback::Coarser },
    ));
    export(graph);
}

fn ask(graph: &PolicyGraph, state: &[Condition]) {
    let action = graph.vocabulary().actions.len() - 1;
    assert!(!when(graph, action, WhenOptions::default()).text.is_empty());
    let Ok(answer) = what(graph, state) else { return assert_eq!(graph.total_decisions(), 0) };
    assert!(!answer.text.contains("NaN%"), "{}", answer.text);
    why_not(graph, action, state, WhyNotOptions::default()).unwrap();
    for pooled in [false, true] {
        neighbourhood(graph, state, 6, pooled).unwrap();
    }

    let (name, phrase, when) =
        ("it".into(), "do it".into(), Region(vec![state.iter().map(|&it| it.into()).collect()]));
    let desire = Desire { name, phrase, when, action, ..Desire::default() };
    let mut intentions = Intentions::new(graph.clone().into(), Form::Within(3));
    intentions.add(run_to_end(Intention::solve(graph, desire, intentions.form)).unwrap());
    assert!((0.0..=1.0).contains(&intentions.of(state).unwrap()[0]));
    intentions.metrics(0.5);
    intentions.how("it", state).unwrap();
    intentions.why(action, state, 0.5).unwrap();
}

fn export(graph: &PolicyGraph) {
    to_dot(graph).and(to_graphml(graph)).unwrap();
    let (Ok([nodes, edges]), gram) =
        (to_pgeon(graph, &actions()), to_cypher(graph, &actions()).unwrap())
    else {
        return;
    };
    for files in [
        PgeonFiles { nodes: Some(&nodes), edges: Some(&edges), ..PgeonFiles::default() },
        PgeonFiles { gram: Some(&gram), ..PgeonFiles::default() },
    ] {
        // A weight too small to print as a probability may be lost.
        let edges = read_pgeon(&files, &[], recognize).unwrap().graph.stats().edges;
        assert!(edges == graph.stats().edges || !graph.has_counts());
    }
}
