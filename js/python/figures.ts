// The script that Python's `graph.plot` runs in QuickJS, where the native engine answers for the graph.

import { PolicyGraphError } from "../base/errors.js";
import { VALUES } from "../base/internal.js";
import { stateTerms } from "../base/state-terms.js";
import type { GraphLayout, PolicyGraph } from "../index.js";
import { type PlotOptions, plotSvg } from "../ui/plot.js";

/** Gives Python a request in JSON, and returns its answer. See `_figure.py`. */
declare function askHost(request: string): string;

function ask<Answer>(graph: number, method: string, ...args: unknown[]): Answer {
  return JSON.parse(askHost(JSON.stringify([graph, method, ...args])));
}

/** Only what figures use of a graph. The one to plot has the number 0, and its projections follow. */
function nativeGraph(id: number): PolicyGraph {
  const vocabulary: PolicyGraph["vocabulary"] = ask(id, "vocabulary");
  const graph: Partial<PolicyGraph> = {
    vocabulary,
    stats: ask(id, "stats"),
    sources: ask(id, "sources"),
    get observations() {
      return ask<PolicyGraph["observations"]>(id, "observations");
    },
    describe: (state) => ask(id, "describe", stateTerms(state)),
    what: (state) => ask(id, "what", stateTerms(state)),
    neighbourhood: (state, options = {}) => ask(id, "neighbourhood", stateTerms(state), options),
    routine: (options = {}) => ask(id, "routine", options),
    informativeVariables: () =>
      ask<number[]>(id, "informative_variables").map((at) => vocabulary.variables[at]?.name ?? ""),
    project: (variables) => nativeGraph(ask(id, "project", variables)),
    dispose() {},
  };
  return graph as PolicyGraph;
}

/** Only what the figure of the whole graph uses of a layout. */
function nativeLayout({ vocabulary }: PolicyGraph): GraphLayout {
  const { nodes, links, values, kept } = ask<
    Pick<GraphLayout, "nodes" | "links"> & {
      values: Uint32Array;
      kept: ReturnType<GraphLayout["simplify"]>;
    }
  >(0, "layout");
  const layout: Partial<GraphLayout> = {
    vocabulary,
    nodes,
    links,
    [VALUES]: values,
    simplify: () => ({
      ...kept,
      nodes: Uint32Array.from(kept.nodes),
      links: Uint32Array.from(kept.links),
    }),
  };
  return layout as GraphLayout;
}

/** Takes `PlotOptions` in JSON. Returns JSON too: the figure, or the error to raise. */
async function main(json: string): Promise<string> {
  const options: PlotOptions = JSON.parse(json);
  const graph = nativeGraph(0);
  try {
    const figure = await plotSvg({ graph, layOut: async () => nativeLayout(graph) }, options);
    return JSON.stringify(figure);
  } catch (error) {
    if (!(error instanceof PolicyGraphError)) throw error;
    return JSON.stringify({ code: error.code, message: error.message });
  }
}

Object.assign(globalThis, { main });
