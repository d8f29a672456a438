import * as check from "../base/check.js";
import { Owned } from "../base/engine.js";
import { VALUES } from "../base/internal.js";
import { Monitor, type WorkOptions } from "../base/monitor.js";
import { NOT_ASKED, nameStates } from "../base/state-terms.js";
import type { State, Vocabulary } from "../base/vocabulary.js";
import { inlinedWasm } from "../base/wasm-source.js";
import type { GraphHandle, OutlineHandle } from "../generated/policygraph.js";
import { runTask } from "../run/distribute.js";

/** What `graph.layout` takes. */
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
  /** The usual action's position among the vocabulary's, or -1 where episodes only end. */
  readonly action: Float64Array;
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

/** What to hide. Without counts, these are times in a million steps, and 1 hides nothing. */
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
  /** That of its graph. */
  readonly vocabulary: Vocabulary;
  /** Where each state lies, and how often it was visited. */
  readonly nodes: LayoutNodes;
  /** Which states are joined, and how often. */
  readonly links: LayoutLinks;
  /** @internal The states laid end to end, each value given by its position in its variable. */
  readonly [VALUES]: Uint32Array;
  readonly #outline: Owned<OutlineHandle>;

  /** @internal */
  constructor(
    outline: Owned<OutlineHandle>,
    vocabulary: Vocabulary,
    nodes: LayoutNodes,
    links: LayoutLinks,
  ) {
    this.#outline = outline;
    this[VALUES] = outline.use((handle) => handle.values());
    this.vocabulary = vocabulary;
    this.nodes = nodes;
    this.links = links;
  }

  /** The state at a position among the nodes. It needs no wasm memory, so it outlasts `dispose`. */
  stateOf(node: number): State {
    check.integer("node", node, 0, this.nodes.share.length - 1);
    const { variables } = this.vocabulary;
    const values = this[VALUES].subarray(node * variables.length, (node + 1) * variables.length);
    return nameStates(values, variables)[0] ?? {};
  }

  /** The position of a whole state among the nodes, or null if it is not one of them. */
  nodeOf(state: State): number | null {
    check.object("state", state);
    const values = this.vocabulary.variables.map(({ name: variable, values, test }) =>
      values.findIndex(({ name }) => name === (state[variable] ?? (test && NOT_ASKED))),
    );
    if (values.includes(-1)) return null;
    return this.#outline.use((outline) => outline.find(new Uint32Array(values))) ?? null;
  }

  /** Hides what is rare, and says what share of the steps is left. */
  simplify(options: SimplifyOptions = {}): Simplified {
    check.object("options", options);
    const [nodes, links, shown] = this.#outline.use((it) => it.simplify(options));
    return { nodes, links, shown };
  }

  /** Frees its wasm memory at once, which the garbage collector otherwise does later. */
  dispose(): void {
    this.#outline.dispose();
  }

  /** The same as `dispose`, for `using`. */
  [Symbol.dispose](): void {
    this.dispose();
  }
}

const layoutWasm = /* @__PURE__ */ inlinedWasm(
  "the force layout",
  () => import("virtual:policygraph-layout"),
);

/** @internal */
export async function layOut(
  graph: Owned<GraphHandle>,
  vocabulary: Vocabulary,
  options: LayoutOptions,
): Promise<GraphLayout> {
  const monitor = new Monitor(check.object("options", options));
  const outline = new Owned("layout", () => graph.use((handle) => handle.outline(options)));
  try {
    const { visited, links } = outline.use((handle) => ({
      visited: {
        visits: handle.visits() ?? null,
        share: handle.nodeShares(),
        action: handle.actions(),
      },
      links: {
        from: handle.sources(),
        to: handle.targets(),
        count: handle.counts() ?? null,
        share: handle.linkShares(),
      },
    }));
    const spec = {
      wasm: await layoutWasm(),
      nodes: visited.share.length,
      from: links.from,
      to: links.to,
    };
    const { x, y, total } = await runTask({ name: "forceLayout", spec }, monitor);
    monitor.report({ done: total, total });
    return new GraphLayout(outline, vocabulary, { x, y, ...visited }, links);
  } catch (error) {
    outline.dispose();
    throw error;
  }
}
