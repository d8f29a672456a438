export type { TrainingProgress } from "../run/specs.js";
export type { Cuts, FeatureDiscretizer } from "./features/discretizer.js";
export {
  type Feature,
  type FeatureEnv,
  type MakeEnvOptions,
  makeEnv,
  type ResetOptions,
} from "./features/env.js";
export { type AgentName, agentNames, loadAgent } from "./features/load-agent.js";
export type { Ending, EnvOutcome, EnvScene } from "./features/scene.js";
export { type SuggestOptions, suggestPredicates } from "./features/suggest.js";
export {
  type Counterfactual,
  type FeatureEdit,
  type TestedWhyNot,
  type TestWhyNotOptions,
  testWhyNot,
} from "./features/test-why-not.js";
export { type TrainOptions, train } from "./features/train.js";
export {
  type EnvId,
  envIds,
  type FeatureState,
  type FeatureStateInput,
  type Features,
} from "./features/types.js";
export { describeEnding, describeScene } from "./picture/describe.js";
export { EnvView } from "./picture/view.js";
