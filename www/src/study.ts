import { type Agent, type Fidelity, init, PolicyGraph, type State } from "policygraph";
import {
  type Discretizer,
  type Frame,
  type Game,
  humanGames,
  type Kitchen,
  type KitchenState,
  recordGames,
} from "policygraph/overcooked";
import { agentsIn, openCast, openKitchen, playerIn } from "./catalogue.js";
import type { Choice } from "./choices.js";
import { Holdings } from "./holdings.js";
import { Job, type JobControls } from "./job.js";
import { reconcile } from "./reconcile.js";
import type { CheckedSettings, Settings } from "./settings.js";
import { TRIAL_DEFAULTS, tryOut } from "./trial.js";

interface Materials {
  readonly kitchen: Kitchen;
  readonly discretizer: Discretizer;
  readonly humanGames: readonly Game[];
  /** Null where the subject is a person. */
  readonly agents: Agent[] | null;
  /** The games on show: the people's, or one of the agents'. */
  readonly games: readonly Game[];
  readonly holdings: Holdings;
}

/** One cook in one kitchen: its games, its graph, and the wasm memory that they need. */
export class Study {
  readonly player: number;
  /** The agents that can cook in this kitchen. */
  readonly agentChoices: readonly Choice[];
  /** Goes on after `open` returns, so that a game can play meanwhile. */
  fit: Job<PolicyGraph>;
  /** For agents only, once the graph is there. */
  fidelity: Job<Fidelity> | null = null;
  readonly #materials: Materials;
  readonly #seed: number;
  readonly #onChange: () => void;
  #disposed = false;

  static async open(
    wanted: Settings,
    onChange: () => void,
  ): Promise<CheckedSettings & { study: Study }> {
    await init();
    const holdings = new Holdings();
    const { keep } = holdings;
    try {
      const kitchen = keep(openKitchen(wanted.kitchen));
      const discretizer = keep(kitchen.predicates(wanted.predicates));
      const people = await humanGames(kitchen);
      const { settings, notices } = reconcile(wanted, people, discretizer.vocabulary);
      const agents = settings.subject === "human" ? null : await openCast(settings, kitchen, keep);
      const games = agents
        ? await recordGames({ env: kitchen, agents, episodes: 1, seed: settings.seed })
        : people;
      const materials = { kitchen, discretizer, humanGames: people, agents, games, holdings };
      return { study: new Study(materials, settings, onChange), settings, notices };
    } catch (error) {
      holdings.dispose();
      throw error;
    }
  }

  private constructor(materials: Materials, settings: Settings, onChange: () => void) {
    this.#materials = materials;
    this.player = playerIn(settings.seat);
    this.agentChoices = agentsIn(settings.kitchen);
    this.#seed = settings.seed;
    this.#onChange = onChange;
    this.fit = this.#startFit();
  }

  get kitchen(): Kitchen {
    return this.#materials.kitchen;
  }

  get discretizer(): Discretizer {
    return this.#materials.discretizer;
  }

  get humanGames(): readonly Game[] {
    return this.#materials.humanGames;
  }

  get watchesPeople(): boolean {
    return this.#materials.agents === null;
  }

  get graph(): PolicyGraph | null {
    return this.fit.result;
  }

  /** The human game with this id, or the agents' only game. */
  replay(id: string | null): readonly Frame[] {
    const { games, agents } = this.#materials;
    const game = agents ? games[0] : games.find((candidate) => candidate.id === id);
    if (!game) throw new RangeError(`There is no game "${id}".`);
    return game.replay();
  }

  /** A kitchen in which the state really occurred. */
  example(state: State): KitchenState | null {
    const example = this.graph?.example(state);
    if (!example) return null;
    const kitchenState = this.kitchen.reset({ state: example.observation });
    this.kitchen.reset();
    return kitchenState;
  }

  /** Fits again, after a fit that was cancelled or failed. */
  retry(): void {
    this.fit = this.#startFit();
    this.#onChange();
  }

  async dispose(): Promise<void> {
    this.#disposed = true;
    const jobs = [this.fit, this.fidelity];
    for (const job of jobs) job?.cancel();
    await Promise.all(jobs.map((job) => job?.settled));
    this.graph?.dispose();
    this.#materials.holdings.dispose();
  }

  #startFit(): Job<PolicyGraph> {
    const job = new Job((controls) => this.#fit(controls), this.#onChange);
    job.settled.then(() => this.#startEvaluation());
    return job;
  }

  #fit(controls: JobControls): Promise<PolicyGraph> {
    const { kitchen: env, discretizer, agents, games } = this.#materials;
    const options = { discretizer, player: this.player, ...controls };
    return agents
      ? PolicyGraph.fit({
          ...options,
          env,
          agents,
          episodes: TRIAL_DEFAULTS.episodes,
          seed: this.#seed,
        })
      : PolicyGraph.fromGames(games, options);
  }

  #startEvaluation(): void {
    const { kitchen: env, discretizer, agents } = this.#materials;
    const { graph, player } = this;
    if (!agents || !graph || this.#disposed) return;
    const trial = { ...TRIAL_DEFAULTS, seed: this.#seed };
    const run = { env, agents, player, discretizer, graph };
    this.fidelity = new Job(
      ({ signal }) => tryOut({ ...run, strategy: "stochastic", signal }, trial),
      this.#onChange,
    );
    this.#onChange();
  }
}
