// Picks out the options that src/api/traces.rs reads and checks.

import * as check from "../../base/check.js";
import { HANDLE } from "../../base/internal.js";
import type { FromTracesOptions } from "./types.js";

export type EngineOptions = Readonly<Record<string, unknown>>;

const PLAIN = [
  "columns",
  "cuts",
  "agent",
  "observed",
  "autoreset",
  "dates",
  "episodes",
  "define",
  "learn",
  "delimiter",
  "decimal",
  "actions",
  "inOrder",
] as const;

export function engineOptions(options: FromTracesOptions): EngineOptions {
  const { discretizer: graph } = check.object("options", options);
  if (graph != null && !(HANDLE in Object(graph))) {
    throw check.invalid("discretizer", graph, "a PolicyGraph");
  }
  const plain = Object.fromEntries(PLAIN.map((name) => [name, options[name]]));
  return { ...plain, discretizer: graph && [graph.vocabulary, graph.sources] };
}
