// What an `EnvView` is given, and what each environment's picture gives it in turn.

import type { Point } from "../../canvas/shapes.js";
import type { VectorSheet } from "../../canvas/surface.js";
import type { FeatureState } from "./types.js";

/** What the step into a scene's state returned. */
export interface EnvOutcome {
  /** Whether the task ended, well or badly. */
  readonly terminated: boolean;
  /** Whether time ran out. */
  readonly truncated: boolean;
  /** That step's reward, which tells a landing from a crash. */
  readonly reward: number;
}

/** What an `EnvView` shows. */
export interface EnvScene {
  /** A state of the view's environment, such as `env.state`. */
  readonly state: FeatureState;
  /** The action being taken, by name or number. */
  readonly action?: string | number;
  /** What the agent may do next, such as the `actions` of `graph.what(state)`. */
  readonly expected?: readonly { readonly action: string; readonly probability: number }[];
  /** The names of features to show on the picture. Other names are ignored. */
  readonly highlighted?: readonly string[];
  /** How the episode ended. It shows nothing unless `terminated` or `truncated`. */
  readonly ended?: EnvOutcome;
}

/** How an episode ended. */
export interface Ending {
  readonly kind: "success" | "failure" | "timeout";
  /** Such as `Landed` or `The pole fell`. */
  readonly text: string;
}

/** A checked scene, as far as an environment's picture draws it. */
export interface Moment<Feature extends string> {
  readonly state: FeatureState & Readonly<Record<Feature, number>>;
  readonly action: number | undefined;
  readonly ending: Ending | undefined;
  /** Moves flames and dust: the time step, or 0 for reduced motion. */
  readonly phase: number;
}

/** How a highlighted feature is shown. Headings and sweeps run clockwise, from the right. */
export type Gauge =
  /** A level or upright ruler. A dashed line joins its end to the `subject`. */
  | { readonly kind: "distance"; readonly from: Point; readonly to: Point; readonly subject: Point }
  /** `share` is of a high speed, and is negative against the heading. */
  | {
      readonly kind: "velocity";
      readonly from: Point;
      readonly heading: number;
      readonly share: number;
    }
  /** `sweep` is from upright. */
  | {
      readonly kind: "angle";
      readonly centre: Point;
      readonly radius: number;
      readonly sweep: number;
    }
  | {
      readonly kind: "spin";
      readonly centre: Point;
      readonly radius: number;
      readonly heading: number;
      readonly share: number;
    }
  | { readonly kind: "contact"; readonly centre: Point; readonly touching: boolean };

/** Where an arrow starts and which way it points. Without a heading, the action is to do nothing. */
export interface MarkPlace {
  readonly point: Point;
  readonly heading?: number;
}

/** Where the view is to draw over a picture, in CSS pixels. */
export interface Anchors<Feature extends string> {
  /** The scale of the marks: about the size of the thing that the agent steers. */
  readonly unit: number;
  /** By action. */
  readonly marks: readonly MarkPlace[];
  readonly gauges: Readonly<Record<Feature, Gauge>>;
  /** The tip of the arrow of the force being applied. */
  readonly push?: Required<MarkPlace> | undefined;
}

/** One environment's artwork and its text equivalent. */
export interface Picture<Feature extends string = string> {
  readonly features: readonly Feature[];
  /** A gauge's label, where sentences call a feature otherwise than by its name. */
  readonly titles?: Readonly<Partial<Record<Feature, string>>>;
  /** A sentence for each action while it is taken. */
  readonly actions: readonly string[];
  /** What to say when time runs out, if lasting that long is the aim. */
  readonly survived?: string;
  /** Why the episode terminated. */
  ending(state: Moment<Feature>["state"], reward: number): Ending;
  describe(state: Moment<Feature>["state"]): string;
  /** Covers the whole sheet. */
  paint(sheet: VectorSheet, moment: Moment<Feature>): Anchors<Feature>;
}

/** A value's size, such as "0.25", or null if that rounds to nothing. */
export function magnitude(value: number, digits: number): string | null {
  const size = Math.abs(value).toFixed(digits);
  return Number(size) === 0 ? null : size;
}

export function side(value: number): string {
  return value < 0 ? "left" : "right";
}
