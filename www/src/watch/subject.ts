import { type Fidelity, init, PolicyGraph } from "policygraph";
import type { Discretizer } from "policygraph/overcooked";
import type { Choice } from "../../../js/ui/choices.js";
import { DisposableStack } from "../../../js/ui/disposable-stack.js";
import { isKitchen } from "../../../js/ui/envs.js";
import type { Episode } from "../../../js/ui/frames.js";
import { type CallControls, LongCall } from "../../../js/ui/long-call.js";
import type { EnvDiscretizer, ShownEnv } from "../../../js/ui/shown-env.js";
import { episodeOf, ShownKitchen } from "../../../js/ui/shown-kitchen.js";
import { evaluateHeldOut, type Run } from "../evaluation/fidelity.js";
import { agentsIn, gamesIn, openEnv, openTeam, playerIn } from "../kitchens/registry.js";
import { type EvaluationSettings, evaluationDefaultsIn } from "../settings/evaluation.js";
import { normalizeCast, normalizeExtra } from "./normalize-settings.js";
import type { NormalizedSettings, Settings } from "./settings.js";

/** A kitchen's games are long and alike. Elsewhere, episodes are short and end in several ways. */
const EPISODES_ON_OFFER = 10;

type Parts = Pick<Subject, "shown" | "discretizer" | "episodes" | "run">;

/** The agent or person on show: its episodes, its graph, and the wasm memory that they need. */
export class Subject {
  readonly shown: ShownEnv;
  readonly discretizer: EnvDiscretizer;
  /** Those that can be watched: the people's games, or some of the agents'. */
  readonly episodes: readonly Episode[];
  /** How the agents' episodes are played. Null for recorded people. */
  readonly run: (Run & { readonly seed: number }) | null;
  /** How many episodes the graph counts, and how many it is tried in. */
  readonly counts: Pick<EvaluationSettings, "episodes" | "trials" | "reward">;
  readonly player: number;
  /** The agents that can play in this environment. */
  readonly agentChoices: readonly Choice[];
  /** Goes on after `open` returns, so that an episode can play meanwhile. */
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
      const shown = use(await openEnv(wanted.kitchen));
      const games = wanted.agent === "human" ? await gamesIn(wanted.kitchen, shown) : [];
      const added = normalizeExtra(wanted, shown.env);
      const cast = normalizeCast(added.settings, games.length > 0);
      const { agent, seed, seat, predicates, extra, kitchen } = cast.settings;
      const agents = agent === "human" ? [] : await openTeam(cast.settings, shown, use);
      const lineup = { agents, seed };
      const [discretizer, episodes] = await Promise.all([
        shown.predicates([predicates, ...(extra ?? [])], lineup).then(use),
        agent === "human"
          ? games.map(episodeOf)
          : shown.record(lineup, isKitchen(kitchen) ? 1 : EPISODES_ON_OFFER),
      ]);
      const player = playerIn(seat);
      const run = agent === "human" ? null : { ...lineup, env: shown.env, player, discretizer };
      const parts = { shown, discretizer, episodes, run };
      const subject = new Subject(parts, resources, cast.settings, onChange);
      return { subject, settings: cast.settings, notices: [...added.notices, ...cast.notices] };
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
    this.shown = parts.shown;
    this.discretizer = parts.discretizer;
    this.episodes = parts.episodes;
    this.counts = evaluationDefaultsIn(settings.kitchen);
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

  /** The episodes that are a kitchen's games. */
  get games() {
    return this.episodes.flatMap(({ game }) => game ?? []);
  }

  /** The episode with this id, or else the first. */
  episode(id: string | null): Episode {
    return this.episodes.find((episode) => episode.id === id) ?? (this.episodes[0] as Episode);
  }

  /** A graph of the same episodes through any discretizer. The caller disposes of it. */
  count(controls: CallControls, discretizer = this.discretizer): Promise<PolicyGraph> {
    const { run, player } = this;
    return run
      ? PolicyGraph.fit<unknown, unknown>({
          ...run,
          discretizer,
          episodes: this.counts.episodes,
          ...controls,
        })
      : PolicyGraph.fromGames(this.games, { discretizer, player, ...controls });
  }

  /** How well a graph's stochastic surrogate plays. For agents only. */
  evaluate(graph: PolicyGraph, signal: AbortSignal, discretizer = this.discretizer) {
    const { run } = this;
    if (!run) throw new TypeError("Recorded people cannot play fresh games.");
    const settings = { ...this.counts, seed: run.seed };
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

/** A subject in a kitchen, which has desires and predicates to spare. */
export type Cook = Subject & { readonly shown: ShownKitchen; readonly discretizer: Discretizer };

export function isCook(subject: Subject): subject is Cook {
  return subject.shown instanceof ShownKitchen;
}
