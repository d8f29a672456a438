import * as check from "../../base/check.js";
import { call } from "../../base/engine.js";
import { SPEC } from "../../base/internal.js";
import { Monitor, type WorkOptions } from "../../base/monitor.js";
import { Agent, type Algorithm } from "../../run/agent.js";
import { runTask } from "../../run/distribute.js";
import { saveGames } from "../../run/environment.js";
import { agentsWasm } from "../../run/probe.js";
import type { TrainingProgress } from "../../run/specs.js";
import type { Game } from "./game.js";
import { humanGames } from "./human-games.js";
import { checkKitchen, type Kitchen } from "./kitchen.js";
import { loadAgent } from "./load-agent.js";
import type { KitchenStateInput } from "./state.js";

/** What `train` takes. */
export interface TrainOptions extends WorkOptions<TrainingProgress> {
  /** Any kitchen for two. */
  readonly kitchen: Kitchen;
  /** Default `ppo`. */
  readonly algorithm?: Algorithm | undefined;
  /** Fixes the result. Without one, a seed is drawn and recorded in `info`. */
  readonly seed?: number | undefined;
  /** Steps of the game to learn from. For `ppo` the default is 3 million. */
  readonly steps?: number | undefined;
  /** What `gail` imitates. By default, the `train` split of the kitchen's human games. */
  readonly games?: readonly Game[] | undefined;
  /** The `gail` agent that `ppo-with-gail` plays beside. By default, the bundled one. */
  readonly partner?: Agent | undefined;
}

/** Trains an agent for both seats, in one worker or, with `workers: 0`, on the calling thread. */
export async function train(options: TrainOptions): Promise<Agent<KitchenStateInput>> {
  const kitchen = checkKitchen("kitchen", check.object("options", options).kitchen);
  const [algorithm, seed, steps] = call((engine) => engine.trainingOptions(options));
  const [monitor, env] = [new Monitor(options), kitchen[SPEC]];
  const training = {
    env,
    algorithm,
    seed,
    steps,
    games: algorithm === "gail" ? await demonstrations(options) : [],
    partner: algorithm === "ppo-with-gail" ? await savedPartner(options) : undefined,
    wasm: await agentsWasm(),
  };
  const { saved, progress } = await runTask({ name: "trainAgent", spec: training }, monitor);
  monitor.report(progress);
  return new Agent(env, { trained: saved });
}

async function demonstrations({ games, kitchen }: TrainOptions): Promise<string[]> {
  return saveGames(games ?? (await humanGames(kitchen)).filter((game) => game.split === "train"));
}

async function savedPartner({ partner, kitchen }: TrainOptions): Promise<Uint8Array> {
  if (partner) return check.instance("partner", partner, Agent, "a gail agent").save();
  const bundled = await loadAgent("gail", kitchen);
  const saved = bundled.save();
  bundled.dispose();
  return saved;
}
