import { Agent } from "./agent.js";
import type { Example, Neighbourhood, WhatAnswer, WhenAnswer, WhyNotAnswer } from "./answers.js";
import * as check from "./check.js";
import { type Engine, Owned } from "./engine.js";
import type { GraphHandle } from "./generated/policygraph.js";
import type {
  Entropy,
  FromGamesOptions,
  Source,
  Stats,
  SurrogateOptions,
  WhenOptions,
  WhyNotOptions,
} from "./graph-types.js";
import { type Desires, type IntentionOptions, Intentions } from "./intentions/intentions.js";
import { exportGraph } from "./interchange/export.js";
import type { ExportFormat, Exports, FromPgeonOptions, PgeonFiles } from "./interchange/types.js";
import { describeWatchedRun } from "./jobs/describe.js";
import { distribute } from "./jobs/distribute.js";
import { Monitor } from "./jobs/monitor.js";
import type { JobOutput } from "./jobs/specs.js";
import { GraphLayout, type LayoutOptions } from "./layout.js";
import { LiveSurrogate } from "./live/surrogate.js";
import type { KitchenWatchOptions, LiveSurrogateOptions, LiveWatchOptions } from "./live/types.js";
import { Discretizer } from "./overcooked/discretizer.js";
import { Game } from "./overcooked/game.js";
import type { Routine } from "./routine.js";
import { isLive, type WatchOptions } from "./run-options.js";
import { nameStates, stateTerms } from "./state-terms.js";
import type { FromTracesOptions, TraceInput } from "./traces/types.js";
import type { ActionInput, State, StateInput, Vocabulary } from "./vocabulary.js";

const DEFAULT_EPISODES = 1500;
const MAX_LISTED = 1_000_000;
const MAX_STOPS = 32;

/** What an agent did in each state, as counts. A graph never changes. */
export class PolicyGraph {
  readonly stats: Stats;
  readonly vocabulary: Vocabulary;
  /** Where the counts came from. */
  readonly sources: readonly Source[];
  readonly #handle: Owned<GraphHandle>;

  private constructor(create: (engine: Engine) => GraphHandle) {
    this.#handle = new Owned("graph", create);
    this.stats = this.#handle.use((handle) => handle.stats());
    this.vocabulary = this.#handle.use((handle) => handle.vocabulary());
    this.sources = this.#handle.use((handle) => handle.sources());
  }

  /** Watches one player for some episodes (by default 1,500). */
  static async fit<Observation>(
    options: WatchOptions | KitchenWatchOptions | LiveWatchOptions<Observation>,
  ): Promise<PolicyGraph> {
    if (isLive(options)) {
      const { watchLive } = await import("./live/run.js");
      const plan = { defaultEpisodes: DEFAULT_EPISODES, monitor: new Monitor(options) };
      const { graph } = await watchLive(options, plan);
      return new PolicyGraph(() => graph);
    }
    const job = describeWatchedRun(options as WatchOptions, DEFAULT_EPISODES);
    return PolicyGraph.fromOutputs(await distribute(job, new Monitor(options)));
  }

  /** Counts recorded games. That is quick, so it needs no workers. */
  static async fromGames(games: readonly Game[], options: FromGamesOptions): Promise<PolicyGraph> {
    const saved = Game.saveAll(games);
    const { kitchen, spec } = Discretizer.check(check.object("options", options).discretizer);
    const player = options.player === undefined ? undefined : check.player(options.player);
    const monitor = new Monitor(options);
    const total = saved.length;
    const count = new Owned("count", (engine) => new engine.GameCountHandle(kitchen, spec, player));
    try {
      for (const [done, game] of saved.entries()) {
        await monitor.breathe(() => ({ done, total }));
        count.use((handle) => handle.add(game));
      }
      monitor.report({ done: total, total });
      return new PolicyGraph(() => count.finish((handle) => handle.finish()));
    } finally {
      count.dispose();
    }
  }

  /** Counts a log with one step on each row. `inspectTraces` tells how it is understood. */
  static async fromTraces(
    traces: TraceInput,
    options: FromTracesOptions = {},
  ): Promise<PolicyGraph> {
    const { countTraces } = await import("./traces/count.js");
    return PolicyGraph.load(await countTraces(traces, options));
  }

  /** Opens a graph that pgeon saved. */
  static async fromPgeon(files: PgeonFiles, options: FromPgeonOptions = {}): Promise<PolicyGraph> {
    const { readPgeon } = await import("./interchange/pgeon.js");
    return PolicyGraph.load(await readPgeon(files, options));
  }

  /** Opens what `save` wrote. */
  static load(text: string): PolicyGraph {
    const saved = check.text("the saved graph", text, "the text that graph.save() returns");
    return new PolicyGraph((engine) => engine.GraphHandle.load(saved));
  }

  /** Versioned JSON. Equal graphs give equal text. */
  save(): string {
    return this.#handle.use((handle) => handle.save());
  }

  /** The graph in another tool's format. */
  export<Format extends ExportFormat>(format: Format): Exports[Format] {
    return exportGraph(this.#handle, format);
  }

  /** A new graph with the counts of both. They must have the same predicates. */
  merge(other: PolicyGraph): PolicyGraph {
    const theirs = PolicyGraph.check("other", other).#handle;
    return new PolicyGraph(() =>
      this.#handle.use((ours) => theirs.use((them) => ours.merge(them))),
    );
  }

  /** A new graph that sees only these variables: states that agree on them are pooled. */
  project(variables: readonly string[]): PolicyGraph {
    const names = check
      .list("variables", variables, "an array of variables' names")
      .map((name, index) => check.text(`variables[${index}]`, name, "a variable's name"));
    return new PolicyGraph(() => this.#handle.use((handle) => handle.project(names)));
  }

  get entropy(): Entropy {
    return this.#handle.use((handle) => handle.entropy());
  }

  /** "What will you do in this state?" A partial state pools every state that matches it. */
  what(state: StateInput): WhatAnswer {
    const terms = stateTerms(state);
    return this.#handle.use((handle) => handle.what(terms));
  }

  /** "When do you do this?" */
  when(action: ActionInput, options: WhenOptions = {}): WhenAnswer {
    const name = check.action("action", action);
    const rules = check.optionalInteger(
      "maxRules",
      check.object("options", options).maxRules,
      1,
      50,
    );
    const conditions = check.optionalInteger("maxConditions", options.maxConditions, 1, 256);
    const [answer, values] = this.#handle.use((handle) => handle.when(name, rules, conditions));
    const { variables } = this.vocabulary;
    let states: State[] | undefined;
    return {
      ...answer,
      stateCount: values.length / variables.length,
      get states() {
        states ??= nameStates(values, variables);
        return states;
      },
    };
  }

  /** "Why didn't you do this here?" */
  whyNot(action: ActionInput, state: StateInput, options: WhyNotOptions = {}): WhyNotAnswer {
    const [name, terms] = [check.action("action", action), stateTerms(state)];
    const limit = check.optionalInteger(
      "limit",
      check.object("options", options).limit,
      1,
      MAX_LISTED,
    );
    const minCount = check.optionalInteger("minCount", options.minCount, 1, 2 ** 31 - 1);
    return this.#handle.use((handle) => handle.whyNot(name, terms, limit, minCount));
  }

  /** How likely the agent is to fulfil each desire soon, from every state. */
  intentions(desires: Desires, options: IntentionOptions = {}): Intentions {
    return new Intentions(this.#handle, this.vocabulary, desires, options);
  }

  /** A state's commonest actions and successors: `limit` successors in all, by default 6. */
  neighbourhood(state: StateInput, options: { limit?: number | undefined } = {}): Neighbourhood {
    const terms = stateTerms(state);
    const limit = check.integer(
      "limit",
      check.object("options", options).limit ?? 6,
      1,
      MAX_LISTED,
    );
    return this.#handle.use((handle) => handle.neighbourhood(terms, limit));
  }

  /** The main states as a loop: `limit` at most, by default 12. It suits a projected graph. */
  routine(options: { limit?: number | undefined } = {}): Routine {
    const { limit = 12 } = check.object("options", options);
    check.integer("limit", limit, 1, MAX_STOPS);
    return this.#handle.use((handle) => handle.routine(limit));
  }

  /** Places the states in the plane, linked ones near each other. Equal graphs get equal places. */
  layout(options: LayoutOptions = {}): Promise<GraphLayout> {
    return GraphLayout.of(this.#handle, this.vocabulary, options);
  }

  /** An observation in which a whole or partial state really occurred, or null. */
  example(state: StateInput): Example | null {
    const terms = stateTerms(state);
    return this.#handle.use((handle) => handle.example(terms));
  }

  /** An agent that plays by this graph. It keeps its own copy of the counts. */
  surrogate(options: SurrogateOptions): Agent;
  surrogate<Observation>(options: LiveSurrogateOptions<Observation>): LiveSurrogate<Observation>;
  surrogate(options: SurrogateOptions | LiveSurrogateOptions<unknown>) {
    const { discretizer, strategy = "stochastic", fallback } = check.object("options", options);
    const rules = {
      strategy: check.oneOf("strategy", strategy, ["greedy", "stochastic"]),
      fallback: fallbackOf(fallback),
    };
    if (typeof discretizer === "function") {
      return new LiveSurrogate(this.#handle, { ...options, discretizer }, rules);
    }
    const { kitchen, spec } = Discretizer.check(discretizer);
    const surrogate = { graph: this.save(), predicates: spec, ...rules };
    return new Agent(`${strategy} surrogate`, kitchen, { surrogate });
  }

  dispose(): void {
    this.#handle.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  /** @internal */
  static check(name: string, value: unknown): PolicyGraph {
    return check.instance(name, value, PolicyGraph, "a PolicyGraph");
  }

  /** @internal */
  get handle(): Owned<GraphHandle> {
    return this.#handle;
  }

  /** @internal */
  static fromHandle(create: (engine: Engine) => GraphHandle): PolicyGraph {
    return new PolicyGraph(create);
  }

  /** @internal Merges the counts that the parts of a job returned. */
  static fromOutputs(outputs: readonly JobOutput[]): PolicyGraph {
    const saved = outputs.flatMap((output) => output.graph ?? []);
    return new PolicyGraph((engine) => engine.GraphHandle.loadMerged(saved));
  }

  /** @internal */
  firstFreshEpisode(seed: number): number {
    return this.#handle.use((handle) => handle.firstFreshEpisode(seed));
  }

  /** @internal How well this graph predicts the decisions in another. */
  predict(
    fresh: PolicyGraph,
    fallback: unknown,
  ): { agreement: number; logLoss: number; unseen: number } {
    const rule = fallbackOf(fallback);
    return this.#handle.use((ours) => fresh.#handle.use((theirs) => ours.predict(theirs, rule)));
  }
}

function fallbackOf(fallback: unknown): string {
  return check.oneOf("fallback", fallback ?? "nearest", ["nearest", "uniform", "coarser"]);
}
