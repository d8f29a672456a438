import { ownFor } from "./runtime.js";
import type { EnvSpec, Recording } from "./specs.js";

/**
 * Yields each state of a recorded episode, the actions taken in it, and the score before them.
 * Returns whether it terminated.
 */
export function* replay<State>(env: EnvSpec, recording: Recording) {
  const episode = ownFor(env, "replay", (it) => new it.ReplayHandle(env, recording));
  try {
    for (let isOver = false; !isOver; ) {
      const frame = episode.use((handle) => {
        const [state, score, actions] = [handle.state() as State, handle.score(), handle.step()];
        return { state, actions: actions ? Array.from(actions) : null, score };
      });
      isOver = frame.actions === null;
      yield frame;
    }
    return episode.use((handle) => handle.terminated());
  } finally {
    episode.dispose();
  }
}
