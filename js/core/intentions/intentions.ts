import * as check from "../../base/check.js";
import { Owned } from "../../base/engine.js";
import { Monitor, type Progress } from "../../base/monitor.js";
import { seedOf } from "../../base/seed.js";
import { stateTerms } from "../../base/state-terms.js";
import type { ActionInput, StateInput, Vocabulary } from "../../base/vocabulary.js";
import { Game, saveGames } from "../../envs/overcooked/game.js";
import { recordGames } from "../../envs/overcooked/record-games.js";
import type { GraphHandle, IntentionsHandle, SequenceHandle } from "../../generated/policygraph.js";
import type { RunOptions } from "../../run/options.js";
import { type Fill, fromSteps, gameReader, share } from "./arguments.js";
import type { Solution } from "./solve.js";
import type {
  Attribution,
  CalibrateOptions,
  Calibration,
  CommitmentOptions,
  DesireInfo,
  DesireMetrics,
  HowAnswer,
  IntendAnswer,
  SeatOptions,
  SequenceStep,
  Timeline,
  WhyAnswer,
} from "./types.js";

const USUAL_COMMITMENT = 0.5;
const USUAL_EPISODES = 200;
/** They are all kept until they are judged. */
const MAX_EPISODES = 100_000;

/**
 * How likely the agent is to fulfil each desire, in each state. It comes from `graph.intentions`,
 * and reads that graph for as long as it is used.
 */
export class Intentions {
  /** The desires, in the order given. */
  readonly desires: readonly DesireInfo[];
  /** That of its graph. */
  readonly vocabulary: Vocabulary;
  readonly #graph: Owned<GraphHandle>;
  readonly #handle: Owned<IntentionsHandle>;

  /** @internal */
  constructor(graph: Owned<GraphHandle>, vocabulary: Vocabulary, { handle, desires }: Solution) {
    this.desires = desires;
    this.vocabulary = vocabulary;
    this.#graph = graph;
    this.#handle = handle;
  }

  /** Each desire's intention. A partial or unseen state pools the nearest ones, by their visits. */
  of(state: StateInput): Record<string, number> {
    const terms = stateTerms(state);
    return this.#byName(Array.from(this.#use((handle, graph) => handle.of(graph, terms))));
  }

  /** For each desire: how much of the behaviour it explains, and how firmly. */
  metrics(commitment = USUAL_COMMITMENT): Record<string, DesireMetrics> {
    const least = share("commitment", commitment);
    return this.#byName(this.#use((handle, graph) => handle.metrics(graph, least)));
  }

  /** The same for any desire: each state counts with its strongest intention. */
  overall(commitment = USUAL_COMMITMENT): Attribution {
    const least = share("commitment", commitment);
    return this.#use((handle, graph) => handle.overall(graph, least));
  }

  /** Interpretability against reliability at commitments from 1 to 0.01, for one desire or any. */
  curve(desire?: string): Attribution[] {
    const name = desire === undefined ? undefined : desireName(desire);
    return this.#use((handle, graph) => handle.curve(graph, name));
  }

  /** "What do you intend?" */
  what(state: StateInput, options: CommitmentOptions = {}): IntendAnswer {
    const [terms, least] = [stateTerms(state), commitmentOf(options)];
    return this.#use((handle, graph) => handle.what(graph, terms, least));
  }

  /** "How will you do that?" */
  how(desire: string, state: StateInput): HowAnswer {
    const [name, terms] = [desireName(desire), stateTerms(state)];
    return this.#use((handle, graph) => handle.how(graph, name, terms));
  }

  /** "Why this action?" */
  why(action: ActionInput, state: StateInput, options: CommitmentOptions = {}): WhyAnswer {
    const [name, terms] = [check.action("action", action), stateTerms(state)];
    const least = commitmentOf(options);
    return this.#use((handle, graph) => handle.why(graph, name, terms, least));
  }

  /** The intentions along one episode, and what became of them. */
  timeline(steps: readonly SequenceStep[], options?: CommitmentOptions): Timeline;
  /** The same along a game in a kitchen. */
  timeline(game: Game, options: SeatOptions & CommitmentOptions): Timeline;
  timeline(
    episode: Game | readonly SequenceStep[],
    options: Partial<SeatOptions> & CommitmentOptions = {},
  ): Timeline {
    const least = commitmentOf(options);
    const fill =
      episode instanceof Game ? gameReader(options)(episode.save()) : fromSteps("steps", episode);
    return this.#follow(fill, (handle, graph, sequence) => handle.timeline(graph, sequence, least));
  }

  /** How often the stated probabilities come true, in episodes that the graph has not seen. */
  async calibrate(options: CalibrateOptions): Promise<Calibration> {
    const [least, monitor] = [commitmentOf(options), new Monitor(options)];
    const tally = new Owned("calibration", () => this.#use((handle) => handle.calibration(least)));
    try {
      const { fills, terminated = false, seed = null } = await this.#episodes(options, monitor);
      const played = seed === null ? 0 : fills.length;
      const total = played + fills.length;
      for (const [judged, fill] of fills.entries()) {
        await monitor.breathe(() => ({ done: played + judged, total }));
        this.#follow(fill, (...parts) => tally.use((it) => it.add(...parts, terminated)));
      }
      monitor.report({ done: total, total });
      return { ...this.#use((handle) => tally.use((it) => it.report(handle))), seed };
    } finally {
      tally.dispose();
    }
  }

  /** Frees its wasm memory at once, which the garbage collector otherwise does later. */
  dispose(): void {
    this.#handle.dispose();
  }

  /** The same as `dispose`, for `using`. */
  [Symbol.dispose](): void {
    this.dispose();
  }

  async #episodes(
    options: CalibrateOptions,
    monitor: Monitor,
  ): Promise<{ fills: Fill[]; terminated?: boolean; seed?: number }> {
    if ("sequences" in options) {
      const sequences = check.list("sequences", options.sequences, "an array of arrays of steps");
      return {
        fills: Array.from(sequences, (steps, index) => fromSteps(`sequences[${index}]`, steps)),
        terminated: check.flag("terminated", options.terminated ?? false),
      };
    }
    const read = gameReader(options);
    if ("games" in options) return { fills: saveGames(options.games).map(read) };
    const seed = seedOf(options.seed);
    return { fills: saveGames(await this.#play(options, seed, monitor)).map(read), seed };
  }

  #play(run: RunOptions, seed: number, monitor: Monitor): Promise<Game[]> {
    return recordGames({
      ...run,
      seed,
      episodes: check.integer("episodes", run.episodes ?? USUAL_EPISODES, 1, MAX_EPISODES),
      firstEpisode: run.firstEpisode ?? this.#graph.use((graph) => graph.firstFreshEpisode(seed)),
      onProgress: ({ done, total }: Progress) => monitor.report({ done, total: 2 * total }),
    });
  }

  #use<T>(work: (handle: IntentionsHandle, graph: GraphHandle) => T): T {
    return this.#handle.use((handle) => this.#graph.use((graph) => work(handle, graph)));
  }

  #follow<T>(
    fill: Fill,
    work: (handle: IntentionsHandle, graph: GraphHandle, sequence: SequenceHandle) => T,
  ): T {
    const sequence = new Owned("sequence", (engine) => new engine.SequenceHandle());
    try {
      return sequence.use((steps) => {
        this.#graph.use((graph) => fill(steps, graph));
        return this.#use((handle, graph) => work(handle, graph, steps));
      });
    } finally {
      sequence.dispose();
    }
  }

  #byName<T>(values: readonly T[]): Record<string, T> {
    return Object.fromEntries(this.desires.map(({ name }, index) => [name, values[index] as T]));
  }
}

function commitmentOf(options: CommitmentOptions): number {
  return share("commitment", check.object("options", options).commitment ?? USUAL_COMMITMENT);
}

function desireName(desire: unknown): string {
  return check.text("desire", desire, "a desire's name");
}
