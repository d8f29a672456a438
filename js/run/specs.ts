// Work as plain data, which is what a worker receives. These mirror the structs in src/api/.

export interface EnvSpec {
  readonly id: string;
  readonly options: unknown;
}

export interface DiscretizerSpec {
  readonly env: EnvSpec;
  readonly options: unknown;
}

export interface SurrogateRules {
  readonly strategy: string;
  readonly fallback: string;
}

export type AgentSpec =
  | "random"
  | "scripted"
  | "script"
  | { trained: Uint8Array }
  | { model: { encoding: string; outputs: string; shape: readonly number[]; actions: number } }
  | { surrogate: { graph: string; discretizer: unknown; rules: SurrogateRules } };

export interface EpisodeRange {
  readonly seed: number;
  readonly first: number;
  readonly count: number;
}

export interface WatchSpec {
  /** Undefined means every seat. */
  readonly player: number | undefined;
  readonly discretizer: unknown;
  readonly advise: boolean;
}

export type Recording =
  { game: string } | { played: { seed: number; episode: number; actions: Uint8Array } };

/** How far training has got, in steps of the game. */
export interface TrainingProgress {
  readonly done: number;
  readonly total: number;
  /** The mean score of the last few episodes; null until one has ended. */
  readonly score: number | null;
}
