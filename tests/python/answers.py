"""Prints Python's answers for `answers.test.mjs`, which has the same questions."""

import json
import sys

from ledge import Ledge, careful, hasty

import policygraph as pg


def of_graph(path, state):
    graph, state = pg.PolicyGraph.load(path), json.loads(state)
    action = graph.vocabulary.actions[0].name
    projected = graph.project(graph.informative_variables())
    return {
        "stats": graph.stats,
        "entropy": graph.entropy,
        "sources": graph.sources,
        "what": graph.what(state),
        "when": graph.when(action, max_rules=3),
        "whyNot": graph.why_not(action, state, limit=2, prefer_well_supported=True),
        "summary": graph.summary(max_conditions=2),
        "describe": graph.describe(state),
        "neighbourhood": graph.neighbourhood(state, pooled=True),
        "example": graph.example(state),
        "routine": projected.routine(endings=True),
        "reworded": graph.reword(actions={action: "<wait> & see"}).what(state),
        "merged": graph.merge(graph).save() if graph.stats.decisions else None,
        "exports": [graph.export(it) for it in ("pgeon", "cypher", "graphml", "dot")],
    }


def of_play():
    run = {"actions": ["walk", "hurry"], "seed": 3, "progress": False}
    graph = pg.explain(careful, Ledge(), max_states=4, episodes=60, test_episodes=0, **run)
    ours, theirs = (pg.Episodes.record(it, Ledge(), **run) for it in (hasty, careful))
    return {
        "graph": json.loads(graph.save()) | {"sources": None},
        "evaluate": graph.evaluate(hasty, Ledge(), episodes=30, baseline=False, **run),
        "list": ours.filter(lambda it: it.index < 9).list("terminated"),
        "steps": ours.steps(1, graph=graph),
        "find": ours.find({"ground": "ice"}, graph=graph, action="hurry"),
        "what": ours.what({"ground": "ice"}, graph=graph),
        "risk": ours.risk("terminated", graph=graph),
        "suggestFailures": ours.suggest_failures(),
        "whyFail": ours.why_fail("last_reward < 0"),
        "untested": ours.why_fail(test=False, seed=5),
        "differences": ours.differences(theirs, names=("hasty", "careful")),
        "sensitivity": pg.sensitivity(careful, Ledge(), episodes=20, **run),
    }


answers = of_graph(*sys.argv[1:]) if sys.argv[1:] else of_play()
print(json.dumps(answers, default=pg.answers.Record.to_dict))
