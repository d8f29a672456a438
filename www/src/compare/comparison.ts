// One game played three times from one seed: by an agent, and by its two stand-ins.

import { type Agent, type Fidelity, PolicyGraph, type WatchOptions } from "policygraph";
import { type Frame, type Kitchen, recordGames } from "policygraph/overcooked";
import type { Use } from "../../../js/ui/disposable-stack.js";
import { type CallControls, partOf } from "../../../js/ui/long-call.js";
import { openKitchen, openTeam, playerIn } from "../kitchens/registry.js";
import { evaluateHeldOut, type Reward, STRATEGIES, type Strategy } from "../settings/evaluation.js";
import type { CompareSettings } from "./settings.js";

/** A stand-in disagrees when it does what the original, in its shoes, would do less often. */
export const RARELY = 0.1;

export interface Rollout {
  readonly role: "original" | Strategy;
  readonly frames: readonly Frame[];
  /** The score at each frame, for each way of giving points. */
  readonly scores: Readonly<Record<Reward, readonly number[]>>;
  /** For each step: how likely the original is to do, in this very kitchen, what was done. */
  readonly chances: readonly number[];
  readonly disagreements: readonly number[];
  /** The first step at which the cook acts unlike the original's game; null if it never does. */
  readonly divergence: number | null;
}

export interface Comparison {
  readonly run: WatchOptions & { readonly player: number };
  readonly graph: PolicyGraph;
  readonly rollouts: readonly Rollout[];
}

export type Report = Readonly<Record<Strategy, Fidelity>>;

export async function compare(
  settings: CompareSettings,
  controls: CallControls,
  use: Use,
): Promise<Comparison> {
  const { seed, episodes, fallback } = settings;
  const env = use(openKitchen(settings.kitchen));
  const discretizer = use(env.predicates(settings.predicates));
  const agents = await openTeam(settings, env, use);
  const player = playerIn(settings.seat);
  const run = { env, agents, player, discretizer };
  const graph = use(await PolicyGraph.fit({ ...run, episodes, seed, ...controls }));

  const original = agents[player] as Agent;
  const rollouts: Rollout[] = [];
  for (const role of ["original", ...STRATEGIES.map(({ name }) => name)] as const) {
    const cook =
      role === "original"
        ? original
        : use(graph.surrogate({ strategy: role, discretizer, fallback }));
    const team = agents.with(player, cook);
    const games = await recordGames({ env, agents: team, seed, signal: controls.signal });
    const frames = games.flatMap((game) => game.replay());
    const scores = { sparse: frames.map(({ score }) => score), total: shapedScores(frames, env) };
    rollouts.push({
      role,
      frames,
      scores,
      ...judge(frames, rollouts[0]?.frames ?? frames, original, player),
    });
    // Judging this game and preparing the next are too long for one task.
    await new Promise((resume) => setTimeout(resume));
  }
  return { run, graph, rollouts };
}

/** A replay leaves out the shaped rewards, so the game is stepped through again. */
function shapedScores(frames: readonly Frame[], env: Kitchen): number[] {
  let shaped = 0;
  const scores = frames.map(({ actions, score }) => {
    const total = score + shaped;
    if (actions) shaped += env.step(actions).shaped.reduce((sum, each) => sum + each);
    return total;
  });
  env.reset();
  return scores;
}

function judge(frames: readonly Frame[], model: readonly Frame[], original: Agent, player: number) {
  const actions = frames.flatMap((frame) => frame.actions?.[player] ?? []);
  const chances = actions.map(
    (action, step) => original.probabilities((frames[step] as Frame).state, player)[action] ?? 0,
  );
  const divergence = actions.findIndex((action, step) => action !== model[step]?.actions?.[player]);
  return {
    chances,
    disagreements: chances.flatMap((chance, step) => (chance < RARELY ? step : [])),
    divergence: divergence < 0 ? null : divergence,
  };
}

export async function report(
  { run, graph }: Comparison,
  settings: CompareSettings,
  controls: CallControls,
): Promise<Report> {
  const { fallback } = settings;
  const trial = (strategy: Strategy, part: number) =>
    evaluateHeldOut(
      { ...run, graph, strategy, fallback, ...partOf(controls, part, STRATEGIES.length) },
      settings,
    );
  return { greedy: await trial("greedy", 0), stochastic: await trial("stochastic", 1) };
}
