// What the episodes on show add to the pictures of their agent's graph.

import type { Column, Observations } from "policygraph";
import type { Features } from "policygraph/envs";
import type { Episode } from "./frames.js";
import type { Env } from "./shown-env.js";

interface EpisodeSample {
  readonly observations?: Observations;
  readonly ending?: string;
}

/** From the episodes other than the one on show. */
const MOST_ROWS = 2000;

const samples = new WeakMap<Episode, EpisodeSample>();

/** `shown` is one of the episodes, and becomes the Map's path. Empty for a kitchen. */
export function episodeSample(
  env: Env,
  episodes: readonly Episode[],
  shown: Episode,
): EpisodeSample {
  if (!("features" in env)) return {};
  const known = samples.get(shown);
  if (known) return known;
  const columns = env.features.map(({ name, title, unit }): Column => {
    return { name, title, subject: title, ...(unit ? { kind: "number", unit } : { kind: "flag" }) };
  });
  const stepsOf = (episode: Episode) => episode.replay().filter(({ actions }) => actions);
  const [path, others] = [stepsOf(shown), episodes.filter((it) => it !== shown).flatMap(stepsOf)];
  const stride = Math.ceil(others.length / MOST_ROWS);
  const steps = [...path, ...others.filter((_, at) => at % stride === 0)];
  const observations = {
    columns,
    rows: steps.map(({ state }) => columns.map(({ name }) => (state as Features)[name] ?? null)),
    actions: steps.map(({ actions }) => actions?.[0] ?? 0),
    path: path.length,
  };
  samples.set(shown, { observations, ending: endingOf(episodes) });
  return episodeSample(env, episodes, shown);
}

/** The graph counts other episodes than these, so this says how many were seen. */
function endingOf(episodes: readonly Episode[]): string {
  const texts = episodes.map(({ ending }) => ending?.text.toLowerCase());
  const counts = [...new Set(texts)]
    .map((text) => ({ text, count: texts.filter((it) => it === text).length }))
    .sort((a, b) => b.count - a.count);
  return `${counts.map(({ text, count }) => `${text} in ${count}`).join(", ")} of ${texts.length} sampled`;
}
