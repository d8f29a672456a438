// Kitchens, discretizers, agents and jobs as plain data. They mirror the structs in src/job/.

export interface KitchenSpec {
  readonly name: string | null;
  readonly layout: string;
  readonly oldDynamics?: boolean | null | undefined;
  readonly horizon?: number | null | undefined;
  readonly overrides?: Readonly<Record<string, unknown>>;
}

export interface PredicateSpec {
  readonly names: readonly string[];
  readonly asPublished: boolean;
}

export type AgentSpec =
  | "random"
  | "scripted"
  | "script"
  | { surrogate: { graph: string; predicates: PredicateSpec; strategy: string; fallback: string } };

export interface JobSpec {
  readonly kitchen: KitchenSpec;
  readonly agents: readonly AgentSpec[];
  readonly names: readonly string[];
  readonly episodes: { readonly seed: number; readonly first: number; readonly count: number };
  readonly watch: { readonly player: number; readonly predicates: PredicateSpec } | null;
  readonly record: boolean;
}

export interface GameFacts {
  readonly text: string;
  readonly id: string | null;
  readonly split: string | null;
  readonly steps: number;
  readonly score: number;
}

export interface JobOutput {
  readonly sparse: readonly number[];
  readonly total: readonly number[];
  /** A saved graph, if a player was watched. */
  readonly graph: string | null;
  readonly games: readonly GameFacts[];
}
