import { type Agent, play, type Returns } from "policygraph";
import { type Frame, loadAgent, recordGames, train } from "policygraph/overcooked";
import { withResources } from "../../../js/ui/disposable-stack.js";
import { type CallControls, LongCall } from "../../../js/ui/long-call.js";
import { inPageTerms } from "../kitchens/errors.js";
import { openKitchen } from "../kitchens/registry.js";
import type { PlotPoint } from "../parts/plot.js";
import { type OwnAgent, savedItems } from "../storage/saved-items.js";
import type { TrainSettings } from "./settings.js";

/** Enough for a smooth curve, and few enough to redraw cheaply. */
const CURVE_POINTS = 100;
export const TEST_GAMES = 50;

export interface TrainedAgent {
  readonly agent: OwnAgent;
  readonly returns: Returns;
  /** One of its games. */
  readonly frames: readonly Frame[];
}

/** One run of PPO, with its learning curve. The agent is saved. */
export class Training {
  readonly settings: TrainSettings;
  readonly curve: PlotPoint[] = [];
  /** What two scripted cooks score in this kitchen, to measure the curve against. */
  baseline: number | null = null;
  /** Whether another tab deleted the kitchen, which then came back with the agent. */
  restoredKitchen = false;
  readonly call: LongCall<TrainedAgent>;

  constructor(settings: TrainSettings, onChange: () => void) {
    this.settings = settings;
    this.call = new LongCall(
      (controls) => inPageTerms("the kitchen", () => this.#run(controls)),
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

  #run({ signal, onProgress }: CallControls): Promise<TrainedAgent> {
    const { kitchen, steps, seed } = this.settings;
    return withResources(async (use) => {
      const env = use(openKitchen(kitchen));
      const pair = (agent: Agent) => ({ env, agents: [agent, agent], seed, signal });
      const test = (agent: Agent) => play({ ...pair(agent), episodes: TEST_GAMES });
      this.baseline = (await test(use(await loadAgent("scripted", env)))).mean;
      const agent = use(
        await train({
          kitchen: env,
          algorithm: "ppo",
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
      const frames = (await recordGames(pair(agent))).flatMap((game) => game.replay());
      signal.throwIfAborted();
      this.restoredKitchen = savedItems.isDeleted(kitchen);
      return {
        agent: await savedItems.addAgent("My agent", kitchen, agent.save()),
        returns,
        frames,
      };
    });
  }

  #plot({ done, total, score }: { done: number; total: number; score: number | null }): void {
    const since = done - (this.curve.at(-1)?.x ?? -Infinity);
    const isDue = since >= total / CURVE_POINTS || (done === total && since > 0);
    if (score !== null && isDue) this.curve.push({ x: done, y: score });
  }
}

/** Holds the latest run, which goes on while the visitor is on another page. */
class Trainer {
  run: Training | null = null;
  /** Set by the page on show. */
  onChange = () => {};

  start(settings: TrainSettings): void {
    this.run?.call.cancel();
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
