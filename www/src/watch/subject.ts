import { type Agent, type Fidelity, init, PolicyGraph, type WatchOptions } from "policygraph";
import {
  type Advice,
  type Discretizer,
  type Frame,
  type Game,
  type Kitchen,
  proposePredicates,
  recordGames,
} from "policygraph/overcooked";
import type { Choice } from "../../../js/ui/choices.js";
import { DisposableStack } from "../../../js/ui/disposable-stack.js";
import { type CallControls, LongCall } from "../../../js/ui/long-call.js";
import { evaluateHeldOut } from "../evaluation/fidelity.js";
import { agentsIn, gamesIn, openKitchen, openTeam, playerIn } from "../kitchens/registry.js";
import { EVALUATION_DEFAULTS } from "../settings/evaluation.js";
import { normalizeExtra, normalizeSettings } from "./normalize-settings.js";
import type { NormalizedSettings, Settings } from "./settings.js";

const { episodes } = EVALUATION_DEFAULTS;

type Parts = Pick<Subject, "kitchen" | "discretizer" | "games" | "run">;

/** The cook on show: its games, its graph, and the wasm memory that they need. */
export class Subject {
  readonly kitchen: Kitchen;
  readonly discretizer: Discretizer;
  /** The games on show: the people's, or one of the agents'. */
  readonly games: readonly Game[];
  /** How the agents' games are played. Null for recorded people. */
  readonly run: (WatchOptions & { readonly agents: Agent[]; readonly seed: number }) | null;
  readonly player: number;
  /** The agents that can cook in this kitchen. */
  readonly agentChoices: readonly Choice[];
  /** Goes on after `open` returns, so that a game can play meanwhile. */
  readonly fit: LongCall<PolicyGraph>;
  /** For agents only, once the graph is there. */
  fidelity: LongCall<Fidelity> | null = null;
  readonly #resources: DisposableStack;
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
      const predicates = [wanted.predicates, ...(added.settings.extra ?? [])];
      const discretizer = use(kitchen.predicates(predicates));
      const { vocabulary } = discretizer;
      const humanGames = wanted.agent === "human" ? await gamesIn(wanted.kitchen, kitchen) : [];
      const { settings, notices } = normalizeSettings(added.settings, humanGames, vocabulary);
      const { seed, seat } = settings;
      const agents = settings.agent === "human" ? null : await openTeam(settings, kitchen, use);
      const run = agents && { env: kitchen, agents, player: playerIn(seat), discretizer, seed };
      const games = agents ? await recordGames({ env: kitchen, agents, seed }) : humanGames;
      const subject = new Subject(
        { kitchen, discretizer, games, run },
        resources,
        settings,
        onChange,
      );
      return { subject, settings, notices: [...added.notices, ...notices] };
    } catch (error) {
      resources.dispose();
      throw error;
    }
  }

  private constructor(
    parts: Parts,
    resources: DisposableStack,
    settings: Settings,
    onChange: () => void,
  ) {
    this.kitchen = parts.kitchen;
    this.discretizer = parts.discretizer;
    this.games = parts.games;
    this.run = parts.run;
    this.player = playerIn(settings.seat);
    this.agentChoices = agentsIn(settings.kitchen);
    this.#resources = resources;
    this.fit = new LongCall(
      async (controls) => resources.use(await this.count(controls)),
      () => {
        this.fidelity ??= this.#startEvaluation(onChange);
        onChange();
      },
    );
  }

  get graph(): PolicyGraph | null {
    return this.fit.result;
  }

  /** The human game with this id, or the agents' only game. */
  game(id: string | null): Game {
    const game = this.run ? this.games[0] : this.games.find((candidate) => candidate.id === id);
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
    const source = run ? { ...run, episodes } : { games: this.games, player };
    return proposePredicates({ ...source, discretizer, ...controls });
  }

  /** A graph of the same games through any discretizer. The caller disposes of it. */
  count(controls: CallControls, discretizer = this.discretizer): Promise<PolicyGraph> {
    const { run, player } = this;
    return run
      ? PolicyGraph.fit({ ...run, discretizer, episodes, ...controls })
      : PolicyGraph.fromGames(this.games, { discretizer, player, ...controls });
  }

  /** How well a graph's stochastic surrogate plays. For agents only. */
  evaluate(graph: PolicyGraph, signal: AbortSignal, discretizer = this.discretizer) {
    const { run } = this;
    if (!run) throw new TypeError("Recorded people cannot play fresh games.");
    const settings = { ...EVALUATION_DEFAULTS, seed: run.seed };
    return evaluateHeldOut(
      { ...run, discretizer, graph, strategy: "stochastic", signal },
      settings,
    );
  }

  async dispose(): Promise<void> {
    this.#disposed = true;
    await Promise.all([this.fit.dispose(), this.fidelity?.dispose()]);
    this.#resources.dispose();
  }

  #startEvaluation(onChange: () => void): LongCall<Fidelity> | null {
    const { run, graph } = this;
    if (!run || !graph || this.#disposed) return null;
    return new LongCall(async ({ signal }) => {
      // Merging the graph and drawing it have already made this task a long one.
      await new Promise((resume) => setTimeout(resume));
      return this.evaluate(graph, signal);
    }, onChange);
  }
}
