import { ownFor } from "./runtime.js";
import type { EnvSpec, Outcome, Recording } from "./specs.js";

/**
 * Yields each state of a recorded episode, the actions taken in it, and the score before them.
 * Returns whether it terminated. `onOutcome` is told what came of a frame's actions after that frame.
 */
export function* replay<State>(
  env: EnvSpec,
  recording: Recording,
  onOutcome?: (outcome: Outcome) => void,
) {
  const episode = ownFor(env, "replay", (it) => new it.ReplayHandle(env, recording));
  try {
    for (let [score, terminated] = [0, false]; ; ) {
      const [state, actions, [reward = 0, shaping = 0, ...ends]] = episode.use(
        (handle) => [handle.state() as State, handle.step(), handle.outcome()] as const,
      );
      yield { state, actions: actions ? Array.from(actions) : null, score };
      if (!actions) return terminated;
      [score, terminated] = [score + reward, ends[0] === 1];
      onOutcome?.({ reward, shaping, terminated, truncated: ends[1] === 1 });
    }
  } finally {
    episode.dispose();
  }
}
