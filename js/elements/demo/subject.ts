import type { WorkOptions } from "../../base/monitor.js";
import type { Fidelity } from "../../core/evaluate.js";
import type { PolicyGraph } from "../../core/graph.js";
import type { Episode } from "../../ui/frames.js";
import type { EnvDiscretizer, ShownEnv } from "../../ui/shown-env.js";

/** The agent or person that a demo's attributes ask for. */
export interface Subject {
  readonly title: string;
  readonly shown: ShownEnv;
  readonly discretizer: EnvDiscretizer;
  readonly player: number;
  readonly episode: Episode;
  fit(options: WorkOptions): Promise<PolicyGraph>;
  /** Where the graph may well be a poor one, so that the demo has to try it. */
  evaluate?(graph: PolicyGraph, signal: AbortSignal): Promise<Fidelity>;
}
