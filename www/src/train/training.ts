import { type Agent, play, type Returns } from "policygraph";
import { type Frame, recordGames, train } from "policygraph/overcooked";
import { openAgent, openKitchen } from "../catalogue.js";
import { holding } from "../holdings.js";
import { Job, type JobControls } from "../job.js";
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
  readonly job: Job<Graduate>;

  constructor(settings: TrainSettings, onChange: () => void) {
    this.settings = settings;
    this.job = new Job((controls) => this.#run(controls), onChange);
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
      return { agent: await shelf.addAgent("My agent", kitchen, agent.save()), returns, frames };
    });
  }

  #plot({ done, total, score }: { done: number; total: number; score: number | null }): void {
    const since = done - (this.curve.at(-1)?.x ?? -Infinity);
    const isDue = since >= total / CURVE_POINTS || (done === total && since > 0);
    if (score !== null && isDue) this.curve.push({ x: done, y: score });
  }
}
