// One game played three times from one seed: by an agent, and by its two surrogates.

import type { Agent, PolicyGraph, WatchOptions } from "policygraph";
import { type Frame, type Kitchen, recordGames } from "policygraph/overcooked";
import type { Use } from "../../../js/ui/disposable-stack.js";
import type { CallControls } from "../../../js/ui/long-call.js";
import { fitGraph } from "../evaluation/fidelity.js";
import { type Reward, STRATEGIES, type Strategy } from "../settings/evaluation.js";
import type { CompareSettings } from "./settings.js";

/** A surrogate disagrees when it does what the original, in the same state, would do less often. */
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

export async function compare(
  settings: CompareSettings,
  controls: CallControls,
  use: Use,
): Promise<Comparison> {
  const { seed, fallback } = settings;
  const { run, graph } = await fitGraph(settings, controls, use);
  const { env, agents, player, discretizer } = run;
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
      ...compareActions(frames, rollouts[0]?.frames ?? frames, original, player),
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

function compareActions(
  frames: readonly Frame[],
  model: readonly Frame[],
  original: Agent,
  player: number,
) {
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
