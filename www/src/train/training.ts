import { type Agent, play, type Returns } from "policygraph";
import type { TrainOptions } from "policygraph/envs";
import { Kitchen, train } from "policygraph/overcooked";
import { type Use, withResources } from "../../../js/ui/disposable-stack.js";
import { isKitchen, wordsFor } from "../../../js/ui/envs.js";
import { type CallControls, LongCall } from "../../../js/ui/long-call.js";
import type { Env } from "../../../js/ui/shown-env.js";
import { inPageTerms } from "../kitchens/errors.js";
import { openEnv } from "../kitchens/registry.js";
import type { PlotPoint } from "../parts/plot.js";
import { type OwnAgent, savedItems } from "../storage/saved-items.js";
import type { Clip } from "./preview.js";

/** Enough for a smooth curve, and few enough to redraw cheaply. */
const CURVE_POINTS = 100;
/** How the agent is tested, and against whom. Gymnasium's thresholds are means of 100 episodes. */
const KITCHEN_TEST = { episodes: 50, rival: "scripted" };
const TASK_TEST = { episodes: 100, rival: "random" };

export interface TrainingSettings {
  /** Any environment. */
  readonly kitchen: string;
  readonly steps: number;
  readonly seed: number;
}

/** With one of its episodes. */
export interface TrainedAgent extends Clip {
  readonly agent: OwnAgent;
  readonly returns: Returns;
  /** How many episodes were played to test it. */
  readonly episodes: number;
  readonly baseline: number;
}

/** One run of PPO, with its learning curve. The agent is saved. */
export class Training {
  readonly settings: TrainingSettings;
  readonly curve: PlotPoint[] = [];
  /** What two scripted cooks score in a kitchen, or random play elsewhere. */
  baseline: number | null = null;
  /** Whether another tab deleted the kitchen, which then came back with the agent. */
  restoredKitchen = false;
  readonly call: LongCall<TrainedAgent>;

  constructor(settings: TrainingSettings, onChange: () => void) {
    this.settings = settings;
    this.call = new LongCall(
      (controls, use) => inPageTerms("the kitchen", () => this.#run(controls, use)),
      onChange,
    );
  }

  get running(): boolean {
    return this.call.status.phase === "running";
  }

  /** The result under its present title. Null before there is one, and once it is deleted. */
  get trained(): TrainedAgent | null {
    const { result } = this.call;
    const agent = savedItems.items.find(({ name }) => name === result?.agent.name);
    return result && agent?.kind === "agent" && !savedItems.isOrphan(agent)
      ? { ...result, agent }
      : null;
  }

  /** The environment is `keep`'s, since it draws the result. */
  #run({ signal, onProgress }: CallControls, keep: Use): Promise<TrainedAgent> {
    const { kitchen, steps, seed } = this.settings;
    const { episodes, rival } = isKitchen(kitchen) ? KITCHEN_TEST : TASK_TEST;
    return withResources(async (use) => {
      const shown = keep(await openEnv(kitchen));
      const { env } = shown;
      const lineup = (agent: Agent) => ({ agents: Array(env.players).fill(agent), seed, signal });
      const test = (agent: Agent) => play<unknown>({ ...lineup(agent), env, episodes });
      const { mean: baseline } = await test(use(await shown.loadAgent(rival)));
      this.baseline = baseline;
      const agent = use(
        await trainIn(env, {
          steps,
          seed,
          signal,
          onProgress: (progress) => {
            this.#plot(progress);
            onProgress(progress);
          },
        }),
      );
      const returns = await test(agent);
      const frames = (await shown.record(lineup(agent))).flatMap((episode) => episode.replay());
      signal.throwIfAborted();
      this.restoredKitchen = savedItems.isDeleted(kitchen);
      const title = `My ${isKitchen(kitchen) ? "agent" : wordsFor(kitchen).actor}`;
      const saved = await savedItems.addAgent({ title, bytes: agent.save() }, kitchen);
      return { agent: saved, returns, episodes, baseline, shown, frames };
    });
  }

  #plot({ done, total, score }: { done: number; total: number; score: number | null }): void {
    const since = done - (this.curve.at(-1)?.x ?? -Infinity);
    const isDue = since >= total / CURVE_POINTS || (done === total && since > 0);
    if (score !== null && isDue) this.curve.push({ x: done, y: score });
  }
}

async function trainIn(env: Env, options: Omit<TrainOptions, "env">): Promise<Agent> {
  if (env instanceof Kitchen) return train({ ...options, kitchen: env, algorithm: "ppo" });
  return (await import("policygraph/envs")).train({ ...options, env });
}

/** Holds the latest run, which goes on while the visitor is on another page. */
class Trainer {
  run: Training | null = null;
  /** Set by the page on show. */
  onChange = () => {};

  start(settings: TrainingSettings): void {
    this.run?.call.dispose();
    const run = new Training(settings, () => this.onChange());
    this.run = run;
    // A reload or another document would end the run, so the browser asks first.
    const warn = (event: BeforeUnloadEvent) => event.preventDefault();
    addEventListener("beforeunload", warn);
    run.call.settled.then(() => removeEventListener("beforeunload", warn));
    this.onChange();
  }
}

export const trainer = new Trainer();
