"""Reads the logs that a JSON file lists with their options, and prints what comes of each."""

import json
import sys
from pathlib import Path

import policygraph as pg


def outcome(path, options):
    notes = []
    try:
        graph = pg.PolicyGraph.from_traces(path, on_note=notes.append, progress=False, **options)
    except pg.PolicyGraphError as error:
        return {"code": error.code, "message": str(error)}
    return {"saved": graph.save(), "notes": notes, "entropy": graph.entropy.to_dict()}


def report(path, options):
    return pg.inspect_traces(path, progress=False, **options).to_dict()


def read(path, options=None, inspects=False):
    return (report if inspects else outcome)(path, options or {})


print(json.dumps([read(**case) for case in json.loads(Path(sys.argv[1]).read_text())]))
