"""Replays games in Overcooked-AI 1.1.0. It reads them as JSON, and prints each step's outcome."""

import ast
import json
import sys
from types import SimpleNamespace
from unittest.mock import Mock

# The package registers itself with Gym, which its simulator does not use.
sys.modules["gym.envs.registration"] = Mock()

import numpy as np  # noqa: E402
from overcooked_ai_py.mdp.actions import Action  # noqa: E402
from overcooked_ai_py.mdp.overcooked_mdp import OvercookedGridworld  # noqa: E402
from overcooked_ai_py.planning.planners import NO_COUNTERS_PARAMS, MotionPlanner  # noqa: E402

# Its planner uses a name that numpy 2 has dropped.
np.Inf = np.inf


def use_old_dynamics(kitchen):
    """Adds the rule that later versions offer: a pot starts when it is full, and only then."""
    pass_time = kitchen.step_environment_effects

    def start_full_pots_and_pass_time(state):
        for item in state.objects.values():
            if item.name == "soup" and item.is_idle and len(item.ingredients) == 3:
                item.begin_cooking()
        pass_time(state)

    kitchen.step_environment_effects = start_full_pots_and_pass_time
    kitchen.soup_to_be_cooked_at_location = lambda state, position: False


def replay(game):
    layout = ast.literal_eval(game["layout"])
    grid = [row.strip() for row in layout.pop("grid").split("\n")]
    kitchen = OvercookedGridworld.from_grid(grid, layout)
    if game["oldDynamics"]:
        use_old_dynamics(kitchen)
    planners = SimpleNamespace(
        motion_planner=MotionPlanner(kitchen, NO_COUNTERS_PARAMS["counter_goals"])
    )
    state = kitchen.get_standard_start_state()
    for indices in game["actions"]:
        actions = [Action.INDEX_TO_ACTION[index] for index in indices]
        state, info = kitchen.get_state_transition(state, actions)
        yield {
            "state": state.to_dict(),
            "features": [view.tolist() for view in kitchen.featurize_state(state, planners)],
            "rewards": info["sparse_reward_by_agent"],
            "shaped": info["shaped_reward_by_agent"],
        }


print(json.dumps([list(replay(game)) for game in json.load(sys.stdin)]))
