import { type Command, FLAG, OUTPUT, parse, UsageError } from "./command.js";
import { ENV_OPTIONS, fitEnv, fitKitchen, KITCHEN_OPTIONS } from "./fit-played.js";
import { inspect } from "./inspect.js";
import { FILE_HELP, FILE_OPTIONS, openGraph } from "./open-graph.js";
import { MODEL_HELP } from "./open-model.js";
import { checkOutputs, writeGraph } from "./output.js";
import { PREDICATE_HELP } from "./predicate-flags.js";
import { TRACE_HELP } from "./trace-flags.js";

/** The flags of each source, under what an error calls it. */
const SOURCES = {
  traces: { ...FILE_OPTIONS, inspect: FLAG },
  "a kitchen": KITCHEN_OPTIONS,
  "--env": ENV_OPTIONS,
};

export const fit: Command = {
  help: `Builds a graph, and saves it as JSON.

Usage: policygraph fit <file>… [options]
       policygraph fit --kitchen <name or .layout file> [options]
       policygraph fit --env <CartPole-v1, MountainCar-v0 or LunarLander-v3> [options]

  -o, --output <file>      Where to save it; by default standard output
  --json                   Reports as JSON

${FILE_HELP}

The predicates:
${PREDICATE_HELP}

For traces:
  --inspect                Shows the guesses, the fidelity and advice, and builds nothing
${TRACE_HELP}

In a kitchen:
  --agents <a,b>           ppo, gail, ppo-with-gail, scripted, random, or an .onnx or
                           .safetensors file; one plays every seat. Default: ppo, or else scripted
  --cooking-rule <rule>    old: a full pot starts by itself, as in 2019; new: a cook starts it.
                           Default: the layout's
  --player <seat>          Whom to watch. Default: 0
  --predicates <a,b,…>     D11 to D14, or names. Default: D14, or with --learn all

With --env:
  --agents <name>          ppo, ppo-early (a lander), random, or an .onnx or .safetensors file.
                           Default: ppo

In either, it then says how well the graph plays:
  --cuts <name>=<x,y,…>    Where to cut a feature or a defined number, in place of the suggestion
  --episodes <number>      Default: 1500, or 200 with --learn
  --seed <number>          By default one is drawn, and recorded in the graph
  --workers <number>       By default one for each core

${MODEL_HELP}`,

  async run(args, terminal) {
    const options = { ...SOURCES.traces, ...KITCHEN_OPTIONS, ...ENV_OPTIONS, output: OUTPUT };
    const { values, positionals } = parse(args, options);
    const { kitchen, env, output } = values;
    const played = [kitchen, env].filter((it) => it !== undefined);
    const [source, ...more] = [...played, ...positionals];
    if (source === undefined || (more.length > 0 && (played.length > 0 || values.inspect))) {
      throw new UsageError("expected one file of traces, the files of a graph, --kitchen or --env");
    }
    const own =
      env !== undefined ? ENV_OPTIONS : kitchen !== undefined ? KITCHEN_OPTIONS : SOURCES.traces;
    for (const flag of Object.keys(values).filter((it) => !(it in own))) {
      const owners = Object.entries(SOURCES).flatMap(([name, flags]) =>
        flag in flags ? name : [],
      );
      if (owners.length > 0) throw new UsageError(`--${flag} is only for ${owners.join(" or ")}`);
    }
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
