// The settings of "When do you fail?" and of its episodes, as a link spells them.

import type { Failure } from "policygraph";
import { COMMON } from "./common.js";
import { optional, parseJson, type SettingsOf, wholeNumber } from "./link.js";

export const EPISODE_SETTINGS = {
  /** Null for the first that is suggested. The package checks it. */
  failure: optional<Failure>({
    expected: 'a condition, or JSON such as {"stalledFor":40}',
    read: (text) => (text.startsWith("{") ? (parseJson(text) as Failure) : text || undefined),
  }),
  /** The position of the episode that is open, of which `step` is then a step. */
  episode: optional(wholeNumber),
  step: COMMON.step,
};

export type EpisodeSettings = SettingsOf<typeof EPISODE_SETTINGS>;
