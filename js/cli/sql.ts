import { identifyFile, type SqlOptions } from "../index.js";
import { type Command, parse, TEXT, TEXTS, UsageError } from "./command.js";
import { open, withFileName } from "./input.js";
import { openGraph } from "./open-graph.js";
import { pairsIn, rolesIn, TRACE_OPTIONS } from "./trace-flags.js";

export const sql: Command = {
  help: `Writes the query that counts a table by a graph's predicates. Save the query's result as CSV
or Parquet, and read it with policygraph fit --discretizer <graph>.

Usage: policygraph sql <file> [table] [options]

The file is a saved graph, or traces with the flags of policygraph fit. The table is by default
steps. In DuckDB it may be a file's path. Its columns are by default those of the graph's log.

  --dialect <name>         duckdb, the default, or spark
  --column <role>=<name>   The table's column for a role; with no name, it has none. The roles are
                           run, episode, step, agent, action, terminated, truncated, start, count
                           and next, which only takes no name. An action may be a,b
  --agent <name>           Counts one agent
  --rename <name>=<name>   A column's name in the graph, and its name in the table
  --json                   Prints the query as JSON`,

  async run(args, terminal) {
    const { values, positionals } = parse(args, { ...TRACE_OPTIONS, dialect: TEXT, rename: TEXTS });
    const [file, table = "steps", ...rest] = positionals;
    if (file === undefined || rest.length > 0) throw new UsageError("expected a file and a table");
    const { column, agent, ...others } = values;
    const log = await open(file);
    // For a saved graph, these two flags describe only the table.
    const isLog =
      log instanceof Blob && (await withFileName(file, () => identifyFile(log, file))) !== "graph";
    const { graph } = await openGraph([file], isLog ? values : others, terminal);
    const query = graph.sql(table, {
      dialect: values.dialect as SqlOptions["dialect"],
      columns: rolesIn(column),
      agent,
      rename: Object.fromEntries(pairsIn("rename", values.rename)),
    });
    terminal.result({ query }, query);
  },
};
