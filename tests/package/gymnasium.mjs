/** Steps an environment from where it is to the end of its episode. */
export function finishEpisode(env, agent) {
  let [observation, total] = [env.state, 0];
  for (let steps = 1; ; steps++) {
    const [next, lastReward, terminated, truncated] = env.step(agent.act(observation));
    [observation, total] = [next, total + lastReward];
    if (terminated || truncated) return { total, steps, lastReward };
  }
}
