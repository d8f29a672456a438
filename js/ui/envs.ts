// What menus and sentences need of the environments, without loading any of them.

export interface EnvWords {
  /** Whom the visitor watches and asks. */
  readonly actor: string;
  readonly episode: string;
  readonly place: string;
  /** All that is so at one step. */
  readonly situation: string;
}

export const KITCHEN_WORDS: EnvWords = {
  actor: "cook",
  episode: "game",
  place: "kitchen",
  situation: "kitchen",
};

/** The environments of `policygraph/envs`, with their bundled agents. Each `name` is an id there. */
export const FEATURE_ENVS = [
  { name: "CartPole-v1", title: "CartPole", actor: "cart", agents: ["ppo", "random"] },
  { name: "MountainCar-v0", title: "MountainCar", actor: "car", agents: ["ppo", "random"] },
  {
    name: "LunarLander-v3",
    title: "LunarLander",
    actor: "lander",
    agents: ["ppo", "ppo-early", "random"],
  },
] as const;

/** To fit a graph to, and to try it in. Fewer than in a kitchen, where a cache skips most steps. */
export const FEATURE_ENV_EPISODES = { episodes: 200, trials: 100 };

/** Undefined for a kitchen. */
export function featureEnvNamed(name: string) {
  return FEATURE_ENVS.find((env) => env.name === name);
}

/** Whether an environment's name, as links and saved agents spell it, is that of a kitchen. */
export function isKitchen(name: string): boolean {
  return !featureEnvNamed(name);
}

export function wordsFor(name: string): EnvWords {
  const actor = featureEnvNamed(name)?.actor;
  return actor
    ? { actor, episode: "episode", place: "environment", situation: "situation" }
    : KITCHEN_WORDS;
}
