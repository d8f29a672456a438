"""What `explain` keeps of real agents in the real Gymnasium, and how long it takes.

It needs ../shared. docs/results.md has the figures. Arguments name the agents; by default, all.
"""

import json
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import gymnasium
import onnxruntime

import policygraph

SHARED = Path(__file__).parents[2] / "shared/gymnasium"
MAX_STATES = {
    "ppo_lunarlander": 32,
    "a2c_lunarlander": 32,
    "ppo_pendulum": 64,
    "ppo_lunarlander_continuous": 64,
}
SEEDS = range(1, 6)


def policy_of(agent: str) -> Callable[[Any], Any]:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    model = onnxruntime.InferenceSession(SHARED / f"agents/{agent}.onnx", options)
    is_discrete = model.get_outputs()[0].name == "logits"

    def policy(observation: Any) -> Any:
        output = model.run(None, {"obs": observation[None]})[0][0]
        return int(output.argmax()) if is_discrete else output

    return policy


for agent in sys.argv[1:] or MAX_STATES:
    facts = json.loads((SHARED / "expected.json").read_text())[agent]
    policy, env = policy_of(agent), gymnasium.make(facts["env"])
    kept, seconds = [], []
    for seed in SEEDS:
        start = time.perf_counter()
        graph = policygraph.explain(
            policy,
            env,
            describe=facts["observation"],
            max_states=MAX_STATES.get(agent),
            seed=seed,
            progress=False,
        )
        seconds.append(time.perf_counter() - start)
        fidelity = graph.evaluate(policy, env, episodes=100, seed=100 + seed, progress=False)
        kept.append(fidelity.kept or 0)
        figures = f"{graph.stats.nodes} states, {fidelity.agreement:.0%}, keeps {kept[-1]:.3f}"
        print(f"  seed {seed}: {figures}, {seconds[-1]:.1f} s", flush=True)
    print(
        f"{agent}: keeps {statistics.median(kept):.2f} (least {min(kept):.2f}), "
        f"{statistics.median(seconds):.0f} s (most {max(seconds):.0f})"
    )
