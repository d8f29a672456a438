import { type Agent, play, type Returns } from "policygraph";
import { type Frame, recordGames, train } from "policygraph/overcooked";
import { openAgent, openKitchen } from "../catalogue.js";
import { isOwn } from "../choices.js";
import { holding } from "../holdings.js";
import { Job, type JobControls } from "../job.js";
import { inPageTerms } from "../kitchen-errors.js";
import type { PlotPoint } from "../parts/plot.js";
import { type OwnAgent, shelf } from "../shelf.js";
import type { TrainSettings } from "./settings.js";

/** Enough for a smooth curve, and few enough to redraw cheaply. */
const CURVE_POINTS = 100;
export const TEST_GAMES = 50;

export interface Graduate {
  readonly agent: OwnAgent;
  readonly returns: Returns;
  /** One of its games. */
  readonly frames: readonly Frame[];
}

/** One run of PPO, with its learning curve. The agent goes on the shelf. */
export class Training {
  readonly settings: TrainSettings;
  readonly curve: PlotPoint[] = [];
  /** What two scripted cooks score in this kitchen, to measure the curve against. */
  yardstick: number | null = null;
  /** Whether another tab deleted the kitchen, which then came back with the agent. */
  restoredKitchen = false;
  readonly job: Job<Graduate>;

  constructor(settings: TrainSettings, onChange: () => void) {
    this.settings = settings;
    this.job = new Job(
      (controls) => inPageTerms("the kitchen", () => this.#run(controls)),
      onChange,
    );
  }

  get running(): boolean {
    return this.job.status.phase === "running";
  }

  /** The result under its present title. Null before there is one, and once it is deleted. */
  get graduate(): Graduate | null {
    const { result } = this.job;
    const agent = shelf.items.find(({ name }) => name === result?.agent.name);
    return result && agent?.kind === "agent" && !shelf.isOrphan(agent)
      ? { ...result, agent }
      : null;
  }

  #run({ signal, onProgress }: JobControls): Promise<Graduate> {
    const { kitchen, steps, seed } = this.settings;
    return holding(async (keep) => {
      const env = keep(openKitchen(kitchen));
      const pair = (agent: Agent) => ({ env, agents: [agent, agent], seed, signal });
      const test = (agent: Agent) => play({ ...pair(agent), episodes: TEST_GAMES });
      this.yardstick = (await test(keep(await openAgent("scripted", env)))).mean;
      const agent = keep(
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
      this.restoredKitchen = isOwn(kitchen) && !shelf.items.some(({ name }) => name === kitchen);
      return { agent: await shelf.addAgent("My agent", kitchen, agent.save()), returns, frames };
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
    this.run?.job.cancel();
    const run = new Training(settings, () => this.onChange());
    this.run = run;
    // A reload or another document would end the run, so the browser asks first.
    const warn = (event: BeforeUnloadEvent) => event.preventDefault();
    addEventListener("beforeunload", warn);
    run.job.settled.then(() => removeEventListener("beforeunload", warn));
    this.onChange();
  }
}

export const trainer = new Trainer();
