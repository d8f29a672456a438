export type { Agent, AgentInfo, CustomAgent } from "./agent.js";
export type {
  ActionShare,
  Alternative,
  Change,
  Evidence,
  Example,
  Nearest,
  Neighbourhood,
  Rule,
  Successor,
  WhatAnswer,
  WhenAnswer,
  WhyNotAnswer,
} from "./answers.js";
export { type ErrorCode, PolicyGraphError } from "./errors.js";
export {
  type EvaluateOptions,
  evaluate,
  type Fidelity,
  type LiveEvaluateOptions,
} from "./evaluate.js";
export { PolicyGraph } from "./graph.js";
export type {
  Entropy,
  FromGamesOptions,
  NeighbourhoodOptions,
  Source,
  Stats,
  SurrogateOptions,
  WhenOptions,
  WhyNotOptions,
} from "./graph-types.js";
export type { ReaderOptions } from "./import/readers.js";
export { init } from "./init.js";
export type { Intentions } from "./intentions/intentions.js";
export type {
  Attribution,
  CalibrateOptions,
  Calibration,
  CalibrationScore,
  CommitmentOptions,
  Desire,
  DesireInfo,
  DesireMetrics,
  Desires,
  Effect,
  HowAnswer,
  IntendAnswer,
  IntentionOptions,
  PlanStep,
  SeatOptions,
  SequenceStep,
  Stretch,
  Timeline,
  WhyAnswer,
} from "./intentions/types.js";
export { exportFormats } from "./interchange/export.js";
export { identifyFile } from "./interchange/identify.js";
export type {
  ExportFormat,
  Exports,
  FileKind,
  FromPgeonOptions,
  PgeonFiles,
} from "./interchange/types.js";
export type { Progress, WorkOptions } from "./jobs/monitor.js";
export type {
  GraphLayout,
  LayoutLinks,
  LayoutNodes,
  LayoutOptions,
  Simplified,
  SimplifyOptions,
} from "./layout.js";
export type { LiveSurrogate } from "./live/surrogate.js";
export type {
  ActionList,
  ActionMask,
  AecEnvironment,
  DiscretizerFunction,
  Environment,
  GymEnvironment,
  KitchenWatchOptions,
  LiveAgent,
  LiveRunOptions,
  LiveSurrogateOptions,
  LiveWatchOptions,
  ParallelEnvironment,
  StepTuple,
  Turn,
} from "./live/types.js";
export { type PlayOptions, type PlayResult, play, type Returns } from "./play.js";
export type { Routine, RoutineMove, RoutineStop } from "./routine.js";
export type { RunOptions, WatchOptions } from "./run-options.js";
export type { FileInput } from "./text/source.js";
export { inspectTraces, TraceSample } from "./traces/sample.js";
export type {
  ColumnReport,
  ColumnRole,
  FromTracesOptions,
  HeldOutFidelity,
  TraceAdvice,
  TraceChange,
  TraceColumns,
  TraceReadOptions,
  TraceReport,
  TraceSettings,
  TraceSummary,
} from "./traces/types.js";
export type {
  Action,
  ActionInput,
  State,
  StateInput,
  Value,
  Variable,
  Vocabulary,
} from "./vocabulary.js";
export type { WasmSource } from "./wasm-source.js";
