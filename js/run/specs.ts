// Kitchens, discretizers, agents and jobs as plain data. They mirror the structs in src/api/.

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

export interface DiscretizerSpec {
  readonly kitchen: KitchenSpec;
  readonly predicates: PredicateSpec;
}

export type AgentSpec =
  | "random"
  | "scripted"
  | "script"
  | { trained: Uint8Array }
  | { model: { encoding: string; outputs: string; shape: readonly number[] } }
  | { surrogate: { graph: string; predicates: PredicateSpec; strategy: string; fallback: string } };

export interface JobSpec {
  readonly kitchen: KitchenSpec;
  readonly agents: readonly AgentSpec[];
  readonly names: readonly string[];
  readonly episodes: { readonly seed: number; readonly first: number; readonly count: number };
  readonly watch: { readonly player: number; readonly predicates: PredicateSpec } | null;
  readonly record: boolean;
}

/** Recorded games, and through which predicates whose decisions are seen. */
export interface GamesSpec extends DiscretizerSpec {
  readonly player: number | undefined;
  readonly saved: readonly string[];
}

export interface GameFacts {
  readonly text: string;
  readonly id: string | null;
  readonly split: string | null;
  readonly kitchen: KitchenSpec;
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

export interface TrainingSpec {
  readonly kitchen: KitchenSpec;
  readonly algorithm: string;
  readonly seed: number;
  readonly steps: number | undefined;
  readonly games: readonly string[];
  readonly partner: Uint8Array | undefined;
}

/** How far training has got, in steps of the game. */
export interface TrainingProgress {
  readonly done: number;
  readonly total: number;
  /** The mean score of the last few episodes; null until one has ended. */
  readonly score: number | null;
}
