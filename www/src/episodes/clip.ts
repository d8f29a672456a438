// One episode, or a part of one, as the stepper shows it.

import type {
  Action,
  Column,
  EpisodeStep,
  EpisodeSummary,
  Episodes,
  PolicyGraph,
} from "policygraph";
import { envPicture, type FeatureFrame } from "../../../js/ui/env-picture.js";
import { featureEnvNamed } from "../../../js/ui/envs.js";
import type { Frame } from "../../../js/ui/frames.js";
import type { ShownEnv } from "../../../js/ui/shown-env.js";
import { featuresOf, type LoggedEnv, loggedEnv } from "./logged-env.js";

export interface Clip {
  /** Stands above it, where several are side by side. */
  readonly title?: unknown;
  /** Where in its episode it begins. Default 0. */
  readonly firstStep?: number;
  readonly columns: readonly Column[];
  readonly actions: readonly Action[];
  /** Empty for a replay, which has only its footage. */
  readonly steps: readonly EpisodeStep[];
  readonly footage: Footage | null;
}

/** An environment's states, and how to draw them. */
export interface Footage {
  readonly shown: Pick<ShownEnv, "picture" | "stepsPerSecond">;
  readonly frames: readonly Frame[];
  readonly player: number;
  /** What the picture assumes. */
  readonly caveat?: string;
}

export interface ClipOptions {
  /** The environment that the episodes were played in, and whose part they are. */
  readonly shown?: Footage["shown"] | undefined;
  readonly player?: number | undefined;
  /** For a log: by a built-in environment's feature, its column, where that has another name. */
  readonly columnsOfFeatures?: LoggedEnv["columns"] | undefined;
  /** Gives each step its state, and the actions their words. */
  readonly graph?: PolicyGraph | null | undefined;
}

/** It takes a pass over the list, so keep it for as long as the episode is on show. */
export function clipOf(episodes: Episodes, index: number, options: ClipOptions = {}): Clip {
  const { shown, player = 0, graph } = options;
  const steps = episodes.steps(index, graph ? { graph } : {});
  const frames = shown && episodes.frames(index);
  const footage = frames
    ? { shown, frames, player }
    : loggedFootage(steps, loggedEnv(episodes, options.columnsOfFeatures));
  const summary = episodes.list()[index];
  const isOver = steps.at(-1)?.action === null || frames;
  return {
    columns: episodes.columns,
    actions: graph?.vocabulary.actions ?? episodes.actions,
    steps,
    footage: footage && summary && isOver ? withEnding(footage, summary) : footage,
  };
}

/** Frames that were played again from some step. With a `horizon`, they run to the episode's end. */
export function replayClip(footage: Footage, actions: Clip["actions"], horizon?: number): Clip {
  const stepOf = (frame?: Frame) => Number(Object(frame?.state).timestep ?? 0);
  const [before, last] = footage.frames.slice(-2);
  const clip = { firstStep: stepOf(footage.frames[0]), columns: [], actions, steps: [], footage };
  if (horizon === undefined || !before || !last) return clip;
  const truncated = stepOf(last) >= horizon;
  const ending = { terminated: !truncated, truncated, lastReward: last.score - before.score };
  return { ...clip, footage: withEnding(footage, ending) };
}

/** The rest of a whole episode, from one of its steps. */
export function clipFrom(clip: Clip, firstStep: number): Clip {
  const footage = clip.footage && { ...clip.footage, frames: clip.footage.frames.slice(firstStep) };
  return { ...clip, firstStep, steps: clip.steps.slice(firstStep), footage };
}

/** The number of its last step. */
export function lastStepOf({ steps, footage }: Clip): number {
  return Math.max(steps.length, footage?.frames.length ?? 0, 1) - 1;
}

function withEnding(
  footage: Footage,
  {
    terminated,
    truncated,
    lastReward,
  }: Pick<EpisodeSummary, "terminated" | "truncated" | "lastReward">,
) {
  const last = footage.frames.at(-1);
  // Only the reward tells a landing from a crash.
  if (!last || lastReward === null) return footage;
  const ended = { terminated, truncated, reward: lastReward };
  return { ...footage, frames: [...footage.frames.slice(0, -1), { ...last, ended }] };
}

/** Null unless every step has a number for every feature. */
function loggedFootage(steps: readonly EpisodeStep[], env: LoggedEnv | undefined): Footage | null {
  if (!env) return null;
  const frames: FeatureFrame[] = [];
  for (const [timestep, { observation, action }] of steps.entries()) {
    const features = featuresOf(observation, env);
    if (!features) return null;
    const state = { ...features, timestep };
    frames.push({ state, actions: action === null ? null : [Number(action)], score: 0 });
  }
  const picture = envPicture.bind(null, env.id) as Footage["shown"]["picture"];
  const ground = env.id === "LunarLander-v3" ? ", on level ground" : "";
  return {
    shown: { picture, stepsPerSecond: env.stepsPerSecond },
    frames,
    player: 0,
    caveat: `Drawn as ${featureEnvNamed(env.id)?.title}${ground}, from the log’s columns.`,
  };
}
