import { type Agent, type Fidelity, init, PolicyGraph, type State } from "policygraph";
import {
  type Advice,
  type Discretizer,
  type Frame,
  type Game,
  type Kitchen,
  type KitchenState,
  proposePredicates,
  recordGames,
} from "policygraph/overcooked";
import type { Choice } from "../../../js/ui/choices.js";
import { DisposableStack } from "../../../js/ui/disposable-stack.js";
import { type CallControls, LongCall } from "../../../js/ui/long-call.js";
import { agentsIn, gamesIn, openKitchen, openTeam, playerIn } from "../kitchens/registry.js";
import { EVALUATION_DEFAULTS, evaluateHeldOut } from "../settings/evaluation.js";
import { normalizeExtra, normalizeSettings } from "./normalize-settings.js";
import type { NormalizedSettings, Settings } from "./settings.js";

interface Materials {
  readonly kitchen: Kitchen;
  readonly discretizer: Discretizer;
  readonly humanGames: readonly Game[];
  /** Null for recorded people. */
  readonly agents: Agent[] | null;
  /** The games on show: the people's, or one of the agents'. */
  readonly games: readonly Game[];
  readonly resources: DisposableStack;
}

/** One cook in one kitchen: its games, its graph, and the wasm memory that they need. */
export class Subject {
  readonly player: number;
  /** The agents that can cook in this kitchen. */
  readonly agentChoices: readonly Choice[];
  /** Goes on after `open` returns, so that a game can play meanwhile. */
  fit: LongCall<PolicyGraph>;
  /** For agents only, once the graph is there. */
  fidelity: LongCall<Fidelity> | null = null;
  readonly #materials: Materials;
  readonly #seed: number;
  readonly #onChange: () => void;
  #disposed = false;

  static async open(
    wanted: Settings,
    onChange: () => void,
  ): Promise<NormalizedSettings & { subject: Subject }> {
    await init();
    const resources = new DisposableStack();
    const { use } = resources;
    try {
      const kitchen = use(openKitchen(wanted.kitchen));
      const added = normalizeExtra(wanted, kitchen);
      const discretizer = use(
        kitchen.predicates([wanted.predicates, ...(added.settings.extra ?? [])]),
      );
      const people = await gamesIn(wanted.kitchen, kitchen);
      const { settings, notices } = normalizeSettings(
        added.settings,
        people,
        discretizer.vocabulary,
      );
      const agents = settings.agent === "human" ? null : await openTeam(settings, kitchen, use);
      const games = agents
        ? await recordGames({ env: kitchen, agents, episodes: 1, seed: settings.seed })
        : people;
      const materials = { kitchen, discretizer, humanGames: people, agents, games, resources };
      return {
        subject: new Subject(materials, settings, onChange),
        settings,
        notices: [...added.notices, ...notices],
      };
    } catch (error) {
      resources.dispose();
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

  /** How the agents' games are played. Null for recorded people. */
  get run() {
    const { kitchen: env, discretizer, agents } = this.#materials;
    return agents && { env, agents, player: this.player, discretizer, seed: this.#seed };
  }

  get graph(): PolicyGraph | null {
    return this.fit.result;
  }

  /** The human game with this id, or the agents' only game. */
  game(id: string | null): Game {
    const { games, agents } = this.#materials;
    const game = agents ? games[0] : games.find((candidate) => candidate.id === id);
    if (!game) throw new RangeError(`There is no game "${id}".`);
    return game;
  }

  /** Each state also tells what the cooks did last, which one of the predicates reads. */
  replay(id: string | null): readonly Frame[] {
    return this.game(id)
      .replay()
      .map((frame, step, frames) => {
        const state = { ...frame.state, previous_actions: frames[step - 1]?.actions ?? null };
        return { ...frame, state };
      });
  }

  /** The predicates that the graph lacks, or that one through another discretizer would. */
  advise(controls: CallControls, discretizer = this.discretizer): Promise<Advice> {
    const { run, player } = this;
    const source = run
      ? { ...run, discretizer, episodes: EVALUATION_DEFAULTS.episodes }
      : { games: this.#materials.games, discretizer, player };
    return proposePredicates({ ...source, ...controls });
  }

  /** A graph of the same games through any discretizer. The caller disposes of it. */
  count(controls: CallControls, discretizer = this.discretizer): Promise<PolicyGraph> {
    const { run, player } = this;
    return run
      ? PolicyGraph.fit({
          ...run,
          ...controls,
          discretizer,
          episodes: EVALUATION_DEFAULTS.episodes,
        })
      : PolicyGraph.fromGames(this.#materials.games, { discretizer, player, ...controls });
  }

  /** How well a graph stands in for the agent. Recorded people cannot be stood in for. */
  evaluate(graph: PolicyGraph, signal: AbortSignal, discretizer = this.discretizer) {
    const { run } = this;
    if (!run) throw new TypeError("Recorded people cannot play fresh games.");
    const trial = { ...EVALUATION_DEFAULTS, seed: this.#seed };
    return evaluateHeldOut({ ...run, discretizer, graph, strategy: "stochastic", signal }, trial);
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
    for (const call of jobs) call?.cancel();
    await Promise.all(jobs.map((call) => call?.settled));
    this.graph?.dispose();
    this.#materials.resources.dispose();
  }

  #startFit(): LongCall<PolicyGraph> {
    const call = new LongCall((controls) => this.count(controls), this.#onChange);
    call.settled.then(() => this.#startEvaluation());
    return call;
  }

  #startEvaluation(): void {
    const { run, graph } = this;
    if (!run || !graph || this.#disposed) return;
    this.fidelity = new LongCall(async ({ signal }) => {
      // Merging the graph and drawing it have already made this task a long one.
      await new Promise((resume) => setTimeout(resume));
      return this.evaluate(graph, signal);
    }, this.#onChange);
    this.#onChange();
  }
}
