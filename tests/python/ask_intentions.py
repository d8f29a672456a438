"""Prints the answers to the calls in asked.json, for intentions.test.mjs."""

import json
from pathlib import Path

from policygraph import PolicyGraph
from policygraph.answers import Record


def answers(graph, desires, options, calls):
    intentions = PolicyGraph.load(graph).intentions(desires, **options)
    given = [getattr(intentions, name)(*args, **keywords) for name, args, keywords in calls]
    return [intentions.desires, *given]


if __name__ == "__main__":
    asked = json.loads(Path("asked.json").read_text("utf-8"))
    print(json.dumps([answers(**it) for it in asked], default=Record.to_dict))
