import * as check from "../../base/check.js";
import type { Owned } from "../../base/engine.js";
import type { GraphHandle } from "../../generated/policygraph.js";
import type { TraceColumns } from "../traces/types.js";

/** Which of a table's columns holds what. Null means that there is none. */
export type SqlColumns = Partial<Omit<TraceColumns, "action">> & {
  /** A joint action has a column for each part. */
  readonly action?: string | readonly string[] | null;
};

/** What `graph.sql` takes. What is left out is as in the log that the graph was counted from. */
export interface SqlOptions {
  /** Default `duckdb`. */
  readonly dialect?: "duckdb" | "spark" | undefined;
  readonly columns?: SqlColumns | undefined;
  /** Counts only this agent's rows. With null, all agents are pooled. */
  readonly agent?: string | number | null | undefined;
  /** By a column's name in the graph, its name in the table. */
  readonly rename?: Readonly<Record<string, string>> | undefined;
}

/** @internal */
export function sqlOf(
  graph: Owned<GraphHandle>,
  table: string | readonly string[],
  options: SqlOptions,
): string {
  // JSON leaves out what is undefined, which the bindings would take for null.
  const given = JSON.stringify(check.object("options", options));
  return graph.use((handle) => handle.toSql(table, JSON.parse(given)));
}
