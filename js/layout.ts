import * as check from "./check.js";
import { Owned } from "./engine.js";
import type { GraphHandle, OutlineHandle } from "./generated/policygraph.js";
import { Monitor, type Progress, type WorkOptions } from "./jobs/monitor.js";
import { type Placement, place } from "./jobs/place.js";
import { runInWorker } from "./jobs/pool.js";
import { nameStates } from "./state-terms.js";
import type { State, Vocabulary } from "./vocabulary.js";

const DEFAULT_LIMIT = 25_000;
const MAX_LIMIT = 200_000;

export interface LayoutOptions extends WorkOptions {
  /** How many states to place, the most visited first. Default 25,000. */
  readonly limit?: number | undefined;
}

/** One entry for each state, the most visited first. Linked states lie some 30 units apart. */
export interface LayoutNodes {
  readonly x: Float64Array;
  readonly y: Float64Array;
  /** Null in a graph without counts. */
  readonly visits: Float64Array | null;
  /** Of all visits. */
  readonly share: Float64Array;
}

/** One entry for each pair of different states that some action joins, the heaviest first. */
export interface LayoutLinks {
  /** Positions among the nodes. */
  readonly from: Uint32Array;
  readonly to: Uint32Array;
  /** Null in a graph without counts. */
  readonly count: Float64Array | null;
  /** Of all the graph's decisions. */
  readonly share: Float64Array;
}

/** In a graph without counts, these are times in a million steps, and 1 hides nothing. */
export interface SimplifyOptions {
  /** Hides the states visited fewer times than this, and their links. */
  readonly minVisits?: number | undefined;
  /** Hides the links followed fewer times than this. */
  readonly minCount?: number | undefined;
}

/** What is left of a layout, as positions among its nodes and links. */
export interface Simplified {
  readonly nodes: Uint32Array;
  readonly links: Uint32Array;
  /** The share of the graph's decisions that stay in one of the nodes or follow one of the links. */
  readonly shown: number;
}

/** A graph's states, placed in the plane. It stays usable after its graph is disposed of. */
export class GraphLayout {
  readonly vocabulary: Vocabulary;
  readonly nodes: LayoutNodes;
  readonly links: LayoutLinks;
  /** @internal The states laid end to end, each value given by its position in its variable. */
  readonly values: Uint32Array;
  readonly #outline: Owned<OutlineHandle>;

  private constructor(outline: Owned<OutlineHandle>, parts: Parts) {
    this.#outline = outline;
    this.vocabulary = parts.vocabulary;
    this.nodes = parts.nodes;
    this.links = parts.links;
    this.values = parts.values;
  }

  /** @internal */
  static async of(
    graph: Owned<GraphHandle>,
    vocabulary: Vocabulary,
    options: LayoutOptions,
  ): Promise<GraphLayout> {
    const monitor = new Monitor(check.object("options", options));
    const limit = check.integer("limit", options.limit ?? DEFAULT_LIMIT, 1, MAX_LIMIT);
    const outline = new Owned("layout", () => graph.use((handle) => handle.outline(limit)));
    try {
      const { values, visited, links } = outline.use((handle) => ({
        values: handle.values(),
        visited: { visits: handle.visits() ?? null, share: handle.nodeShares() },
        links: {
          from: handle.sources(),
          to: handle.targets(),
          count: handle.counts() ?? null,
          share: handle.linkShares(),
        },
      }));
      const spec = { nodes: visited.share.length, from: links.from, to: links.to };
      const { x, y, total } = await (monitor.workers === 0
        ? place(spec, (progress) => monitor.breathe(() => progress))
        : runInWorker<Placement, Progress>({ place: spec }, monitor.signal, (progress) =>
            monitor.report(progress),
          ));
      monitor.report({ done: total, total });
      const nodes = { x, y, ...visited };
      return new GraphLayout(outline, { vocabulary, values, nodes, links });
    } catch (error) {
      outline.dispose();
      throw error;
    }
  }

  stateOf(node: number): State {
    check.integer("node", node, 0, this.nodes.share.length - 1);
    const { variables } = this.vocabulary;
    const values = this.values.subarray(node * variables.length, (node + 1) * variables.length);
    return nameStates(values, variables)[0] ?? {};
  }

  /** The position of a whole state among the nodes, or null if it is not one of them. */
  nodeOf(state: State): number | null {
    check.object("state", state);
    const values = this.vocabulary.variables.map(({ name: variable, values }) =>
      values.findIndex(({ name }) => name === state[variable]),
    );
    if (values.includes(-1)) return null;
    return this.#outline.use((outline) => outline.find(new Uint32Array(values))) ?? null;
  }

  /** Hides what is rare, and says what share of the steps is left. */
  simplify(options: SimplifyOptions = {}): Simplified {
    const { minVisits = 0, minCount = 0 } = check.object("options", options);
    check.integer("minVisits", minVisits, 0, Number.MAX_SAFE_INTEGER);
    check.integer("minCount", minCount, 0, Number.MAX_SAFE_INTEGER);
    const [nodes, links, shown] = this.#outline.use((it) => it.simplify(minVisits, minCount));
    return { nodes, links, shown };
  }

  dispose(): void {
    this.#outline.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}

interface Parts {
  readonly vocabulary: Vocabulary;
  readonly nodes: LayoutNodes;
  readonly links: LayoutLinks;
  readonly values: Uint32Array;
}
