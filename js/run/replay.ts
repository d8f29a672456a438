import { ownFor } from "./runtime.js";
import type { EnvSpec, Outcome, Recording } from "./specs.js";

interface ReplayOptions {
  /** The step of the first frame. */
  readonly from?: number;
  /** After each frame, it is told what came of its actions. */
  readonly onOutcome?: (outcome: Outcome) => void;
}

/**
 * Yields each state of a recorded episode, the actions taken in it, and the score before them.
 * Returns whether it terminated.
 */
export function* replay<State>(
  env: EnvSpec,
  recording: Recording,
  { from = 0, onOutcome }: ReplayOptions = {},
) {
  const episode = ownFor(env, "replay", (it) => new it.ReplayHandle(env, recording));
  try {
    for (let [step, score, terminated] = [0, 0, false]; ; step++) {
      const [state, actions, [reward = 0, shaping = 0, ...ends]] = episode.use(
        (handle) => [step >= from && handle.state(), handle.step(), handle.outcome()] as const,
      );
      if (state)
        yield { state: state as State, actions: actions ? Array.from(actions) : null, score };
      if (!actions) return terminated;
      [score, terminated] = [score + reward, ends[0] === 1];
      onOutcome?.({ reward, shaping, terminated, truncated: ends[1] === 1 });
    }
  } finally {
    episode.dispose();
  }
}
