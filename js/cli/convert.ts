import { extname } from "node:path";
import { exportFormats } from "../index.js";
import { type Command, OUTPUT, parse, TEXT, UsageError } from "./command.js";
import { FILE_HELP, FILE_OPTIONS, openGraph } from "./open-graph.js";
import { checkOutputs, writeGraph } from "./output.js";

const FORMATS = ["json", ...exportFormats] as const;
const BY_EXTENSION = new Map([
  ["csv", "pgeon"],
  ["gv", "dot"],
  ["cql", "cypher"],
]);

export const convert: Command = {
  help: `Writes a graph in another format.

Usage: policygraph convert <file>… [options]

  -o, --output <file>   By default standard output. For pgeon, x or x.csv names the two files
                        x_nodes.csv and x_edges.csv
  --to <format>         ${FORMATS.join(", ")}. By default the output's extension tells
  --json                Reports as JSON

${FILE_HELP}

For traces it takes the flags of policygraph fit.`,

  async run(args, terminal) {
    const { values, positionals } = parse(args, { ...FILE_OPTIONS, output: OUTPUT, to: TEXT });
    if (positionals.length === 0) throw new UsageError("expected a file to convert");
    const output = values.output === "-" ? undefined : values.output;
    const extension = output === undefined ? "json" : extname(output).slice(1).toLowerCase();
    const wanted = values.to ?? BY_EXTENSION.get(extension) ?? extension;
    const format = FORMATS.find((known) => known === wanted);
    if (!format) throw new UsageError(`expected --to with one of: ${FORMATS.join(", ")}`);

    let paths = output === undefined ? [] : [output];
    if (format === "pgeon") {
      if (output === undefined) throw new UsageError("pgeon has two files; expected --output");
      paths = ["nodes", "edges"].map((part) => `${output.replace(/\.csv$/i, "")}_${part}.csv`);
    }
    checkOutputs(paths, [...positionals, values.settings ?? ""]);
    const { graph, notes } = await openGraph(positionals, values, terminal);
    const written = format === "json" ? graph.save() : graph.export(format);
    const texts = typeof written === "string" ? [written] : [written.nodes, written.edges];
    writeGraph(graph, texts, paths, terminal, notes);
  },
};
