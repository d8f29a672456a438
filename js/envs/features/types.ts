/** The built-in environments whose observation is a few numbers, by their Gymnasium names. */
export const envIds = ["CartPole-v1", "MountainCar-v0", "LunarLander-v3"] as const;

/** One of `envIds`. */
export type EnvId = (typeof envIds)[number];

/** An observation: each feature's value, by its name. */
export type Features = Readonly<Record<string, number>>;

/** The features, and what else it takes to draw the environment. */
export type FeatureState = Features & {
  readonly timestep: number;
  /** The lander's ground: its height in metres at 0, 2, … 20 m from the left. */
  readonly terrain?: readonly number[];
  /** The angle of the lander's left and right leg to its hull, in radians. */
  readonly leg_angles?: readonly [number, number];
};

/** A state, its features alone by name or in Gymnasium's order, or a graph example's `observation`. */
export type FeatureStateInput =
  Readonly<Record<string, number | readonly number[] | undefined>> | ArrayLike<number> | string;
