"""Trains an agent briefly, saves it in the current folder, and prints its actions as JSON."""

import json
import sys

import stable_baselines3
import torch
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import VecNormalize

torch.set_num_threads(1)
env = VecNormalize(make_vec_env("CartPole-v1", seed=0), clip_obs=2.0)
model = getattr(stable_baselines3, sys.argv[1])("MlpPolicy", env, seed=0).learn(2048)
model.save("model.zip")
env.save("vecnormalize.pkl")

env.training = False
observations, steps = env.reset(), []
for _ in range(500):
    [action], _ = model.predict(observations, deterministic=True)
    steps.append({"observation": env.get_original_obs()[0].tolist(), "action": int(action)})
    observations, *_ = env.step([env.action_space.sample()])
print(json.dumps(steps))
