// An environment on show: all that pages and elements need of one, whichever it is.

import type {
  Agent,
  Fidelity,
  State,
  StateInput,
  Vocabulary,
  WhatAnswer,
  WorkOptions,
} from "policygraph";
import type { FeatureDiscretizer, FeatureEnv, TestedWhyNot } from "policygraph/envs";
import type { Discretizer, Kitchen, TestedWhyNot as TestedInKitchen } from "policygraph/overcooked";
import type { EnvWords } from "./envs.js";
import type { Episode, Frame } from "./frames.js";
import type { Playback } from "./playback.js";

export type Env = Kitchen | FeatureEnv;

/** Any environment's discretizer. */
export type EnvDiscretizer = (Discretizer | FeatureDiscretizer) & {
  describe(observation: unknown, player: number): State;
};

/** Who plays, and with what luck. */
export interface Lineup extends Pick<WorkOptions, "signal" | "workers"> {
  readonly agents: readonly Agent[];
  readonly seed: number;
}

/** `Part` is what a picture can highlight: a kitchen's cell, or a feature. */
export interface Scene<Observation = unknown, Part = unknown> {
  readonly state: Observation;
  /** The player to mark. */
  readonly watched?: number;
  readonly expected?: readonly Pick<WhatAnswer["actions"][number], "action" | "probability">[];
  readonly highlighted?: readonly Part[];
}

/** The episode that a scene is a step of, so that its picture can move. */
export interface Replay<Observation = unknown> {
  readonly frames: readonly Frame<Observation>[];
  readonly playback: Playback;
}

export type TestedAnswer = TestedInKitchen | TestedWhyNot;
/** An edited state in which the action asked about is the agent's first choice. */
export type Counterfactual = TestedAnswer["alternatives"][number];

export interface TestOptions extends Omit<WorkOptions, "workers"> {
  readonly agent: Agent;
  readonly partner: Agent | undefined;
  readonly player: number;
  readonly seed: number;
  readonly limit: number;
}

/** Callers pass its states, parts and discretizers back to it without looking into them. */
export interface ShownEnv<Observation = unknown, Part = unknown> {
  readonly env: Env;
  readonly words: EnvWords;
  /** The action that "When do you" and "Why didn't you" begin with. */
  readonly defaultAction: string;
  /** For `Playback`. Null where every step can be read as it comes. */
  readonly stepsPerSecond: number | null;
  /** Opens a bundled agent by its name, or a trained one from its bytes. */
  loadAgent(source: string | BufferSource): Promise<Agent>;
  /** The predicates with these names in a kitchen, and elsewhere cuts that suit the lineup's play. */
  predicates(names: readonly string[], lineup: Lineup): Promise<EnvDiscretizer>;
  /** What `learn` is to choose among, where that is not the observation itself. */
  candidates?(): EnvDiscretizer;
  /** What a graph with learned or defined predicates reads of a state. */
  columnsOf(state: Observation, player: number, vocabulary: Vocabulary): StateInput;
  /** Plays episodes, by default one, and keeps them. */
  record(lineup: Lineup, episodes?: number): Promise<Episode<Observation>[]>;
  /** Reads the `observation` of a graph's example. */
  readState(text: string): Observation;
  /** The parts of the picture that a variable speaks of. */
  locate(
    variable: string,
    state: Observation,
    discretizer: EnvDiscretizer | undefined,
    player: number,
  ): Part[];
  /** A canvas, with its description for screen readers. */
  picture(scene: Scene<Observation, Part>, replay?: Replay<Observation>): unknown;
  /** A line that says what a scene's marks mean. */
  pictureKey(scene: Scene<Observation, Part>, playback: Playback): unknown;
  testWhyNot(action: string, state: Observation, options: TestOptions): Promise<TestedAnswer>;
  /** Where surrogates are measured against random play: how far to trust the graph. */
  trustNote?(fidelity: Fidelity, standIn: string): unknown;
  /** Disposes of `env`. */
  dispose(): void;
}
