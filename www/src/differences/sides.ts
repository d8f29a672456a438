// The two sets of episodes that are compared, and how a page provides them.

import { html } from "lit";
import { type EpisodeSummary, Episodes } from "policygraph";
import type { Use } from "../../../js/ui/disposable-stack.js";
import type { CallControls } from "../../../js/ui/long-call.js";
import type { ShownEnv } from "../../../js/ui/shown-env.js";
import type { ClipOptions } from "../episodes/clip.js";
import { agentsIn, openTeam, playerIn, type Team } from "../kitchens/registry.js";
import { isOwn } from "../storage/saved-items.js";

export type Pair<Item> = readonly [Item, Item];

export interface Side extends Omit<ClipOptions, "graph"> {
  /** What the sentences call it. */
  readonly name: string;
  readonly episodes: Episodes;
  /** What the page calls each episode, if not by its own id. */
  readonly ids?: readonly string[];
}

export interface Pairing {
  /** The work starts again when one of these is no longer the same value or object. */
  readonly inputs: readonly unknown[];
  /** "episode" or "game" */
  readonly noun: string;
  /** What is said while `gather` runs. */
  readonly running: string;
  gather(controls: CallControls, use: Use): Promise<Pair<Side>>;
}

/** Its mark tells the sides apart where a long name is cut short. */
export function sideLabel(names: Pair<string>, side: 0 | 1) {
  return html`<span class="side side-${side}" title=${names[side]}>${names[side]}</span>`;
}

/** A bundled agent's title without its algorithm, which would crowd the sentences. */
export function agentName(agent: string, env: string): string {
  const title = agentsIn(env).find(({ name }) => name === agent)?.title ?? "A deleted agent";
  return isOwn(agent) ? title : title.replace(/ \(\w+\)$/, "");
}

/** The episodes of the agent in a team's seat. */
export async function recordSide(
  team: Team,
  shown: ShownEnv,
  options: CallControls & { readonly episodes: number; readonly seed: number },
  use: Use,
): Promise<Omit<Side, "name">> {
  const [agents, player] = [await openTeam(team, shown, use), playerIn(team.seat)];
  const run = { ...options, env: shown.env, agents, player };
  return { episodes: use(await Episodes.record<unknown, unknown>(run)), shown, player };
}

/** Equal for the rows of one episode, which has one for each of its agents. */
export function episodeKey({ index, id, agent }: EpisodeSummary): string | number {
  return agent === null ? index : id;
}

export function episodeCount({ episodes, ids }: Side): number {
  return ids?.length ?? new Set(episodes.list().map(episodeKey)).size;
}
