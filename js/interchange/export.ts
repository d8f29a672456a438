import type { Owned } from "../engine.js";
import type { GraphHandle } from "../generated/policygraph.js";
import type { ExportFormat, Exports } from "./types.js";

export function exportGraph<Format extends ExportFormat>(
  _graph: Owned<GraphHandle>,
  _format: Format,
): Exports[Format] {
  throw new Error("not written");
}
