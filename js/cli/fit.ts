import { type Command, FLAG, OUTPUT, parse, UsageError } from "./command.js";
import { fitKitchen, KITCHEN_OPTIONS } from "./fit-kitchen.js";
import { inspect } from "./inspect.js";
import { FILE_HELP, FILE_OPTIONS, openGraph } from "./open-graph.js";
import { MODEL_HELP } from "./open-model.js";
import { checkOutputs, writeGraph } from "./output.js";
import { TRACE_HELP } from "./trace-flags.js";

export const fit: Command = {
  help: `Builds a graph, and saves it as JSON.

Usage: policygraph fit <file>… [options]
       policygraph fit --kitchen <name or .layout file> [options]

  -o, --output <file>      Where to save it; by default standard output
  --json                   Reports as JSON

${FILE_HELP}

For traces:
  --inspect                Shows the guesses, the fidelity and advice, and builds nothing
${TRACE_HELP}

In a kitchen:
  --agents <a,b>           ppo, gail, ppo-with-gail, scripted, random, or an .onnx or
                           .safetensors file; one plays every seat. Default: ppo, or else scripted
  --cooking-rule <rule>    old: a full pot starts by itself, as in 2019; new: a cook starts it.
                           Default: the layout's
  --player <seat>          Whom to watch. Default: 0
  --predicates <a,b,…>     D11 to D14, or names. Default: D14
  --episodes <number>      Default: 1500
  --seed <number>          By default one is drawn, and recorded in the graph
  --workers <number>       By default one for each core

${MODEL_HELP}`,

  async run(args, terminal) {
    const options = { ...FILE_OPTIONS, ...KITCHEN_OPTIONS, inspect: FLAG, output: OUTPUT };
    const { values, positionals } = parse(args, options);
    const { kitchen, output } = values;
    const [source, ...more] = kitchen === undefined ? positionals : [kitchen, ...positionals];
    if (source === undefined || (more.length > 0 && (kitchen !== undefined || values.inspect))) {
      throw new UsageError("expected one file of traces, the files of a graph, or --kitchen");
    }
    const [foreign, owner] =
      kitchen === undefined
        ? [Object.keys(KITCHEN_OPTIONS), "a kitchen"]
        : [[...Object.keys(FILE_OPTIONS), "inspect"], "traces"];
    const stray = foreign.find((option) => option in values && option !== "episodes");
    if (stray) throw new UsageError(`--${stray} is only for ${owner}`);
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
      ...(values.agents?.split(",") ?? []),
    ]);
    const { graph, notes } =
      kitchen === undefined
        ? await openGraph(positionals, values, terminal, true)
        : { graph: await fitKitchen(source, values, terminal), notes: [] };
    writeGraph(graph, [graph.save()], paths, terminal, notes);
  },
};
