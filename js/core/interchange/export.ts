import * as check from "../../base/check.js";
import type { Owned } from "../../base/engine.js";
import type { GraphHandle } from "../../generated/policygraph.js";
import type { ExportFormat, Exports } from "./types.js";

const WRITERS: { [Format in ExportFormat]: (graph: GraphHandle) => Exports[Format] } = {
  pgeon: (graph) => {
    const [nodes = "", edges = ""] = graph.toPgeon();
    return { nodes, edges };
  },
  cypher: (graph) => graph.toCypher(),
  graphml: (graph) => graph.toGraphml(),
  dot: (graph) => graph.toDot(),
};

/** What `graph.export` takes. */
export const exportFormats = Object.freeze(Object.keys(WRITERS) as ExportFormat[]);

/** @internal */
export function exportGraph<Format extends ExportFormat>(
  graph: Owned<GraphHandle>,
  format: Format,
): Exports[Format] {
  check.oneOf("format", format, exportFormats);
  return graph.use(WRITERS[format]);
}
