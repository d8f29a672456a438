"""Times Overcooked-AI's bare transition function on random actions, with no agent or wrapper."""

import json
import random
import sys

from overcooked_ai_py.mdp.actions import Action
from overcooked_ai_py.mdp.overcooked_mdp import OvercookedGridworld
from timing import seconds_once

EPISODES = 1500
STEPS = 400
LAYOUTS = {"counter_circuit": "counter_circuit_o_1order"}

kitchen = OvercookedGridworld.from_layout_name(LAYOUTS.get(sys.argv[1], sys.argv[1]))
rng = random.Random(1)
episodes = [[rng.choices(Action.ALL_ACTIONS, k=2) for _ in range(STEPS)] for _ in range(EPISODES)]


def play() -> None:
    for episode in episodes:
        state = kitchen.get_standard_start_state()
        for actions in episode:
            state, _ = kitchen.get_state_transition(state, actions)


print(json.dumps({"seconds": seconds_once(play), "steps": EPISODES * STEPS}))
