export type * from "./advice.js";
export type { Agent, AgentInfo, CustomAgent } from "./agent.js";
export type * from "./answers.js";
export { type ErrorCode, PolicyGraphError } from "./errors.js";
export {
  type EvaluateOptions,
  evaluate,
  type Fidelity,
  type LiveEvaluateOptions,
} from "./evaluate.js";
export { PolicyGraph } from "./graph.js";
export type * from "./graph-types.js";
export { init } from "./init.js";
export * from "./intentions/index.js";
export * from "./interchange/index.js";
export type { Progress, WorkOptions } from "./jobs/monitor.js";
export type * from "./layout.js";
export * from "./live/index.js";
export { type PlayOptions, type PlayResult, play, type Returns } from "./play.js";
export type * from "./routine.js";
export type { RunOptions, WatchOptions } from "./run-options.js";
export * from "./traces/index.js";
export type * from "./vocabulary.js";
export type { WasmSource } from "./wasm-source.js";
