// Recognises a built-in environment in a log, by its columns and actions.

import type { Action, Row } from "policygraph";
import type { EnvId, Features } from "policygraph/envs";

/** As `makeEnv` has them. Listed, so that no environment is fetched to find out. */
const ENVS = [
  {
    id: "CartPole-v1",
    features: ["cart_position", "cart_velocity", "pole_angle", "pole_spin"],
    actions: 2,
    stepsPerSecond: 50,
  },
  { id: "MountainCar-v0", features: ["position", "velocity"], actions: 3, stepsPerSecond: 30 },
  {
    id: "LunarLander-v3",
    features: ["x", "y", "vx", "vy", "angle", "spin", "left_leg", "right_leg"],
    actions: 4,
    stepsPerSecond: 50,
  },
] as const;

export interface LoggedEnv {
  readonly id: EnvId;
  /** By feature, the log's column. */
  readonly columns: Readonly<Record<string, string>>;
  readonly stepsPerSecond: number;
}

/** One whose features are all in the log, and that has all of its actions. */
export function loggedEnv(
  log: { readonly columns: readonly { name: string }[]; readonly actions: readonly Action[] },
  columnsOfFeatures: LoggedEnv["columns"] = {},
): LoggedEnv | undefined {
  const columnOf = (feature: string) => columnsOfFeatures[feature] ?? feature;
  const env = ENVS.find(
    ({ features, actions }) =>
      features.every((feature) => log.columns.some(({ name }) => name === columnOf(feature))) &&
      log.actions.every(({ name }) => /^\d$/.test(name) && Number(name) < actions),
  );
  if (!env) return undefined;
  const columns = Object.fromEntries(env.features.map((feature) => [feature, columnOf(feature)]));
  return { id: env.id, columns, stepsPerSecond: env.stepsPerSecond };
}

/** Null if one is missing. */
export function featuresOf(observation: Row, { columns }: LoggedEnv): Features | null {
  const features = Object.entries(columns).map(
    ([feature, column]) => [feature, Number(observation[column] ?? Number.NaN)] as const,
  );
  return features.every(([, value]) => Number.isFinite(value))
    ? Object.fromEntries(features)
    : null;
}
