import * as check from "../base/check.js";
import { type Engine, Owned } from "../base/engine.js";
import { loaded } from "../base/errors.js";
import { HANDLE } from "../base/internal.js";
import { Monitor, type WorkOptions } from "../base/monitor.js";
import { runInSlices, runToEnd } from "../base/slices.js";
import { nameStates, stateTerms } from "../base/state-terms.js";
import type { ActionInput, State, StateInput, Vocabulary } from "../base/vocabulary.js";
import { discretizerSpec } from "../envs/overcooked/discretizer.js";
import { type Game, saveGames } from "../envs/overcooked/game.js";
import type { FileInput } from "../files/source.js";
import type { GraphHandle } from "../generated/policygraph.js";
import { Agent } from "../run/agent.js";
import { describeWatchedRun } from "../run/describe.js";
import { distribute, mergedCounts } from "../run/distribute.js";
import { LiveSurrogate } from "../run/live/surrogate.js";
import type {
  KitchenWatchOptions,
  LiveSurrogateOptions,
  LiveWatchOptions,
} from "../run/live/types.js";
import { isLive, type WatchOptions } from "../run/options.js";
import type { Example, Neighbourhood, WhatAnswer, WhenAnswer, WhyNotAnswer } from "./answers.js";
import type {
  Entropy,
  FromGamesOptions,
  NeighbourhoodOptions,
  Source,
  Stats,
  SurrogateOptions,
  WhenOptions,
  WhyNotOptions,
} from "./graph-types.js";
import { Intentions } from "./intentions/intentions.js";
import { solve } from "./intentions/solve.js";
import type { Desires, IntentionOptions } from "./intentions/types.js";
import { exportGraph } from "./interchange/export.js";
import type { ExportFormat, Exports, FromPgeonOptions, PgeonFiles } from "./interchange/types.js";
import { type GraphLayout, type LayoutOptions, layOut } from "./layout.js";
import type { Routine } from "./routine.js";
import type { FromTracesOptions } from "./traces/types.js";

const DEFAULT_EPISODES = 1500;
const MAX_LISTED = 1_000_000;
const MAX_RULES = 50;
const MAX_CONDITIONS = 256;
const MAX_STOPS = 32;

/** What an agent did in each state, as counts. A graph never changes. */
export class PolicyGraph {
  /** How many nodes, edges, decisions and episodes it has. */
  readonly stats: Stats;
  /** The variables and actions that it speaks of. */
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
      const { countLive } = await loaded("the live runner", import("../run/live/watch.js"));
      const plan = { defaultEpisodes: DEFAULT_EPISODES, monitor: new Monitor(options) };
      const { result } = await countLive(options, plan);
      return new PolicyGraph(() => result);
    }
    const job = describeWatchedRun(options as WatchOptions, DEFAULT_EPISODES);
    const outputs = await distribute(job, new Monitor(options));
    return new PolicyGraph(() => mergedCounts(outputs));
  }

  /** Counts recorded games. That is quick, so it needs no workers. */
  static async fromGames(games: readonly Game[], options: FromGamesOptions): Promise<PolicyGraph> {
    const saved = saveGames(games);
    const { kitchen, predicates } = discretizerSpec(check.object("options", options).discretizer);
    const player = options.player === undefined ? undefined : check.player(options.player);
    const monitor = new Monitor(options);
    const total = saved.length;
    const count = new Owned(
      "count",
      (engine) => new engine.GameCountHandle(kitchen, predicates, player),
    );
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

  /**
   * Counts CSV or JSON Lines with one step on each row, or a table of counts. `inspectTraces` tells
   * how it is understood.
   */
  static async fromTraces(
    traces: FileInput,
    options: FromTracesOptions = {},
  ): Promise<PolicyGraph> {
    const { countTraces } = await loaded("the readers", import("./traces/count.js"));
    return PolicyGraph.load(await countTraces(traces, options));
  }

  /** Opens a graph that pgeon saved. */
  static async fromPgeon(files: PgeonFiles, options: FromPgeonOptions = {}): Promise<PolicyGraph> {
    const { readPgeon } = await loaded("the readers", import("./interchange/pgeon.js"));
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
    const theirs = checkGraph("other", other).#handle;
    return new PolicyGraph(() =>
      this.#handle.use((ours) => theirs.use((them) => ours.merge(them))),
    );
  }

  /** A new graph that sees only these variables: states that agree on them are pooled. */
  project(variables: readonly string[]): PolicyGraph {
    const expected = "an array of variables' names";
    const names = check.texts("variables", variables, expected, "a variable's name");
    return new PolicyGraph(() => this.#handle.use((handle) => handle.project(names)));
  }

  /** How unpredictable the agent and its world are in these states. */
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
    check.object("options", options);
    const rules = check.optionalInteger("maxRules", options.maxRules, 1, MAX_RULES);
    const conditions = check.optionalInteger(
      "maxConditions",
      options.maxConditions,
      1,
      MAX_CONDITIONS,
    );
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
    check.object("options", options);
    const limit = check.optionalInteger("limit", options.limit, 1, MAX_LISTED);
    const minCount = check.optionalInteger("minCount", options.minCount, 1, 2 ** 31 - 1);
    const prefer = check.flag("preferWellSupported", options.preferWellSupported ?? false);
    return this.#handle.use((handle) => handle.whyNot(name, terms, limit, minCount, prefer));
  }

  /** How likely the agent is to fulfil each desire soon, from every state. */
  intentions(desires: Desires, options: IntentionOptions = {}): Intentions {
    const solution = runToEnd(solve(this.#handle, desires, options));
    return new Intentions(this.#handle, this.vocabulary, solution);
  }

  /** The same in slices, with progress and a signal. A long deadline in a large graph takes seconds. */
  async intentionsAsync(
    desires: Desires,
    options: IntentionOptions & WorkOptions = {},
  ): Promise<Intentions> {
    const monitor = new Monitor(check.object("options", options));
    const solution = await runInSlices(solve(this.#handle, desires, options), monitor);
    return new Intentions(this.#handle, this.vocabulary, solution);
  }

  /** A state's commonest actions and successors. */
  neighbourhood(state: StateInput, options: NeighbourhoodOptions = {}): Neighbourhood {
    const terms = stateTerms(state);
    const { limit = 6, pooled = false } = check.object("options", options);
    check.integer("limit", limit, 1, MAX_LISTED);
    check.flag("pooled", pooled);
    return this.#handle.use((handle) => handle.neighbourhood(terms, limit, pooled));
  }

  /** The main states as a loop: `limit` at most, by default 12. It suits a projected graph. */
  routine(options: { limit?: number | undefined } = {}): Routine {
    const { limit = 12 } = check.object("options", options);
    check.integer("limit", limit, 1, MAX_STOPS);
    return this.#handle.use((handle) => handle.routine(limit));
  }

  /** Places the states in the plane, linked ones near each other. Equal graphs get equal places. */
  layout(options: LayoutOptions = {}): Promise<GraphLayout> {
    return layOut(this.#handle, this.vocabulary, options);
  }

  /** An observation in which a whole or partial state really occurred, or null. */
  example(state: StateInput): Example | null {
    const terms = stateTerms(state);
    return this.#handle.use((handle) => handle.example(terms));
  }

  /** An agent that plays by this graph. It keeps its own copy of the counts. */
  surrogate(options: SurrogateOptions): Agent;
  /** The same for your own environment or discretizer. */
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
    const { kitchen, predicates } = discretizerSpec(discretizer);
    const surrogate = { graph: this.save(), predicates, ...rules };
    return new Agent(kitchen, { surrogate }, `${strategy} surrogate`);
  }

  /** Frees its wasm memory at once, which the garbage collector otherwise does later. */
  dispose(): void {
    this.#handle.dispose();
  }

  /** The same as `dispose`, for `using`. */
  [Symbol.dispose](): void {
    this.dispose();
  }

  /** @internal */
  get [HANDLE](): Owned<GraphHandle> {
    return this.#handle;
  }
}

/** @internal */
export function checkGraph(name: string, value: unknown): PolicyGraph {
  return check.instance(name, value, PolicyGraph, "a PolicyGraph");
}

/** @internal */
export function fallbackOf(fallback: unknown): string {
  return check.oneOf("fallback", fallback ?? "nearest", ["nearest", "uniform", "coarser"]);
}
