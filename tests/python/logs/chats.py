"""Conversations of an agent that calls tools, and reads its logs after each failure."""

import json
from collections import Counter
from itertools import count

from .documents import write_each
from .truth import Cases

case = Cases()
TOOLS = ["search_code", "edit_file", "run_tests"]
ids = count()


def converse(luck, parallel):
    """Turns, each a list of calls: id, tool, and whether it failed."""
    turns, failed = [], False
    for _ in range(luck.integers(4, 10)):
        together = parallel and not failed and luck.random() < 0.3
        tools = ["read_logs"] if failed else luck.choice(TOOLS, 3 if together else 1).tolist()
        # Calls made together all succeed, since which of them is the previous one is open.
        failed = not together and luck.random() < 0.3
        turns.append([(f"call_{next(ids)}", tool, failed) for tool in tools])
    return turns


def output(failed):
    return "Error: the command exited with status 1" if failed else "12 passed, 0 errors"


def function(tool):
    return {"name": tool, "arguments": json.dumps({"path": "src/app.py"})}


def openai(turn):
    calls = [{"id": id, "type": "function", "function": function(tool)} for id, tool, _ in turn]
    yield {"role": "assistant", "content": None, "tool_calls": calls}
    for id, _, failed in reversed(turn):
        yield {"role": "tool", "tool_call_id": id, "content": output(failed)}


def openai_functions(turn):
    for _, tool, failed in turn:
        result = {"error": "no such file"} if failed else {"error": None, "lines": 12}
        yield {"role": "assistant", "content": None, "function_call": function(tool)}
        yield {"role": "function", "name": tool, "content": json.dumps(result)}


def anthropic(turn):
    calls = [{"type": "tool_use", "id": id, "name": tool, "input": {}} for id, tool, _ in turn]
    yield {"role": "assistant", "content": [{"type": "text", "text": "Let me see."}, *calls]}
    results = [
        {"type": "tool_result", "tool_use_id": id, "content": [{"type": "text", "text": "Hm."}]}
        | ({"is_error": True} if failed else {})
        for id, _, failed in turn
    ]
    yield {"role": "user", "content": results}


def requests(path, chats):
    tools = [{"type": "function", "function": {"name": it}} for it in [*TOOLS, "never_called"]]
    write_each(path, ({"model": "m-1", "tools": tools, "messages": it} for it in chats))


def array_of_chats(path, chats):
    path.write_text(json.dumps([{"system": "Be brief.", "messages": it} for it in chats], indent=2))


@case("05-chat-openai.jsonl", openai, requests, False, 30)
@case("05-chat-openai-parallel.jsonl", openai, requests, True, 30)
@case("05-chat-openai-functions.jsonl", openai_functions, write_each, False, 30)
@case("05-chat-anthropic-parallel.json", anthropic, array_of_chats, True, 30)
@case("05-chat-anthropic-alone.json", anthropic, write_each, False, 1)
def chat(path, luck, form, save, parallel, episodes):
    chats = [converse(luck, parallel) for _ in range(episodes)]
    task = {"role": "user", "content": "Mend the error in the build."}
    answer = {"role": "assistant", "content": "It is mended."}
    save(path, [[task, *(it for turn in turns for it in form(turn)), answer] for turns in chats])
    actions = Counter(tool for turns in chats for turn in turns for _, tool, _ in turn)
    return {
        "decisions": actions.total(),
        "episodes": episodes,
        "actions": actions,
        "deciding": ["previous_result", "previous_tool"],
        "seen": "previous_tool|previous_result|repeats",
        "rule": [{"value": "error", "action": "read_logs", "count": actions["read_logs"]}],
    }
