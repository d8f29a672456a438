import { type Command, checkSourceFlags, FLAG, OUTPUT, parse, UsageError } from "./command.js";
import { FIT_ENV_OPTIONS, FIT_KITCHEN_OPTIONS, fitEnv, fitKitchen } from "./fit-played.js";
import { inspect } from "./inspect.js";
import { FILE_HELP, FILE_OPTIONS, openGraph } from "./open-graph.js";
import { MODEL_HELP } from "./open-model.js";
import { ENV_HELP, ENV_USAGE, KITCHEN_HELP, KITCHEN_USAGE } from "./open-run.js";
import { checkOutputs, writeGraph } from "./output.js";
import { PREDICATE_HELP } from "./predicate-flags.js";
import { TRACE_HELP } from "./trace-flags.js";

/** The flags of each source, under what an error calls it. */
const SOURCES = {
  traces: { ...FILE_OPTIONS, inspect: FLAG },
  "a kitchen": FIT_KITCHEN_OPTIONS,
  "--env": FIT_ENV_OPTIONS,
};

export const fit: Command = {
  help: `Builds a graph, and saves it as JSON.

Usage: policygraph fit <file>… [options]
       policygraph fit ${KITCHEN_USAGE} [options]
       policygraph fit ${ENV_USAGE} [options]

  -o, --output <file>      Where to save it; by default standard output
  --json                   Reports as JSON

${FILE_HELP}

The predicates:
${PREDICATE_HELP}

For traces:
  --inspect                Shows the guesses, the fidelity and advice, and builds nothing
${TRACE_HELP}

${KITCHEN_HELP}
  --predicates <a,b,…>     D11 to D14, or names. Default: D14, or with --learn all

${ENV_HELP}

In either, it then says how well the graph plays:
  --cuts <name>=<x,y,…>    Where to cut a feature or a defined number, in place of the suggestion
  --episodes <number>      Default: 1500, or 200 with --learn
  --seed <number>          By default one is drawn, and recorded in the graph
  --workers <number>       By default one for each core

${MODEL_HELP}`,

  async run(args, terminal) {
    const options = {
      ...SOURCES.traces,
      ...FIT_KITCHEN_OPTIONS,
      ...FIT_ENV_OPTIONS,
      output: OUTPUT,
    };
    const { values, positionals } = parse(args, options);
    const { kitchen, env, output } = values;
    const played = [kitchen, env].filter((it) => it !== undefined);
    const [source, ...more] = [...played, ...positionals];
    if (source === undefined || (more.length > 0 && (played.length > 0 || values.inspect))) {
      throw new UsageError("expected one file of traces, the files of a graph, --kitchen or --env");
    }
    const own =
      env !== undefined
        ? FIT_ENV_OPTIONS
        : kitchen !== undefined
          ? FIT_KITCHEN_OPTIONS
          : SOURCES.traces;
    checkSourceFlags(values, own, SOURCES);
    if (values.inspect) {
      if (output !== undefined)
        throw new UsageError("--inspect saves nothing; expected no --output");
      return inspect(source, values, terminal);
    }

    const paths = output === undefined || output === "-" ? [] : [output];
    checkOutputs(paths, [
      source,
      ...more,
      values.settings ?? "",
      values.discretizer ?? "",
      ...(values.agents?.split(",") ?? []),
    ]);
    const { graph, notes } =
      played.length === 0
        ? await openGraph(positionals, values, terminal, true)
        : await (env === undefined ? fitKitchen : fitEnv)(source, values, terminal);
    writeGraph(graph, [graph.save()], paths, terminal, notes);
  },
};
