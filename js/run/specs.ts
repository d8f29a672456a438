// Work as plain data, which is what a worker receives. These mirror the structs in src/api/.

export interface EnvSpec {
  readonly id: string;
  readonly options: unknown;
}

export interface DiscretizerSpec {
  readonly env: EnvSpec;
  /** With `derived`, they may be null. */
  readonly options: unknown;
  /** The JSON of a vocabulary, whose variables are derived from the environment's columns. */
  readonly derived?: string | undefined;
}

export interface SurrogateRules {
  readonly strategy: string;
  readonly fallback: string;
}

/** How observations are laid out for an ONNX model. */
export interface ModelInput {
  /** Of all that one run takes. It begins with 0 if that may be any number of observations. */
  readonly shape: readonly number[];
  /** How many values one observation has. */
  readonly size: number;
  /** For each of them, its position as the engine writes it, if that differs. */
  readonly order?: readonly number[] | undefined;
}

export interface ModelSpec {
  readonly encoding: string;
  readonly decoding: { readonly outputs: string; readonly greedy: boolean };
  readonly layout: ModelInput;
  /** How many numbers the model gives for one observation. */
  readonly width: number;
}

export type AgentSpec =
  | "random"
  | "scripted"
  | "script"
  | { trained: Uint8Array }
  | { model: ModelSpec }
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
  readonly derived?: string | undefined;
  readonly advise: boolean;
  /** Whole episodes, or so many rows of each. With `ask`, one more seat has the agent to ask. */
  readonly collect?: { readonly rowsPerEpisode?: number; readonly ask: boolean };
}

/** As src/api/collecting/ describes them: the JSON of a header, and rows laid end to end. */
export type Collected = readonly [header: string, rows: Float64Array];

/** What a step paid, and whether it ended the episode. */
export interface Outcome {
  readonly reward: number;
  readonly shaping?: number;
  readonly terminated?: boolean;
  readonly truncated?: boolean;
}

export type Recording =
  | { game: string }
  | { played: { seed: number; episode: number; actions: Uint8Array; start?: string } };

export type StartSpec = readonly [state: string, firstActions: Uint8Array];

export type Intervention = readonly [
  starts: readonly StartSpec[],
  mostSteps: number | null,
  overrule: readonly [condition: string, instead: number, replaced: readonly number[]] | null,
];

/** How far training has got, in steps of the game. */
export interface TrainingProgress {
  readonly done: number;
  readonly total: number;
  /** The mean score of the last few episodes; null until one has ended. */
  readonly score: number | null;
}
