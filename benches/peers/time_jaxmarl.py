"""Times JaxMARL's Overcooked on the CPU: jitted, 256 kitchens at once, random actions."""

import json
import sys
from typing import Any

import jax
from jaxmarl import make
from jaxmarl.environments.overcooked import overcooked_layouts
from timing import median_seconds

KITCHENS = 256
STEPS = 400
LAYOUTS = {
    "asymmetric_advantages": "asymm_advantages",
    "coordination_ring": "coord_ring",
    "forced_coordination": "forced_coord",
}

env = make("overcooked", layout=overcooked_layouts[LAYOUTS.get(sys.argv[1], sys.argv[1])])
keys = jax.random.split(jax.random.PRNGKey(1), KITCHENS)
_, starts = jax.vmap(env.reset)(keys)


def step(states: Any, actions: Any) -> tuple[Any, Any]:
    # The observations are not used, so the compiler leaves them out.
    joint = dict(zip(env.agents, actions, strict=True))
    _, states, rewards, _, _ = jax.vmap(env.step_env)(keys, states, joint)
    return states, rewards["agent_0"]


def play(states: Any, actions: Any) -> Any:
    return jax.lax.scan(step, states, actions)


compiled = jax.jit(play)
drawn = jax.random.randint(keys[0], (STEPS, 2, KITCHENS), 0, 6)
seconds = median_seconds(lambda: jax.block_until_ready(compiled(starts, drawn)))
print(json.dumps({"seconds": seconds, "steps": KITCHENS * STEPS}))
