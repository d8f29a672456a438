import { type Command, FLAG, OUTPUT, parse, UsageError } from "./command.js";
import { fitKitchen, KITCHEN_OPTIONS } from "./fit-kitchen.js";
import { fitTraces, inspect, TRACE_OPTIONS } from "./fit-traces.js";
import { checkOutputs, writeGraph } from "./output.js";

export const fit: Command = {
  help: `Builds a graph, and saves it as JSON.

Usage: policygraph fit <traces> [options]
       policygraph fit --kitchen <name or .layout file> [options]

  -o, --output <file>      Where to save it; by default standard output
  --json                   Reports as JSON

Traces are CSV or JSON Lines, gzipped or not, or - for standard input.
  --inspect                Shows the guesses, the fidelity and advice, and builds nothing
  --column <role>=<name>   Corrects a guess; with no name, no column has the role. The roles are
                           run, episode, step, agent, action, reward, terminated, truncated, count
  --state <a,b,…>          The columns that become predicates
  --ignore <a,b,…>         Columns to leave out
  --cuts <name>=<x,y,…>    Where to cut a column of numbers
  --categories <a,b,…>     Columns of numbers that are not to be cut
  --agent <name>           Counts one agent; by default all are pooled
  --settings <file>        Starts from what --inspect --json printed
  --delimiter <character>  If the guess is wrong
  --decimal <. or ,>       If the numbers leave it open
  --any-order              For a pipe whose rows fall out of order late

In a kitchen:
  --agents <a,b>           ppo, gail, ppo-with-gail, scripted, random, or an .onnx or
                           .safetensors file; one plays every seat. Default: ppo, or else scripted
  --cooking-rule <rule>    old: a full pot starts by itself, as in 2019; new: a cook starts it.
                           Default: the layout's
  --player <seat>          Whom to watch. Default: 0
  --predicates <a,b,…>     D11 to D14, or names. Default: D14
  --episodes <number>      Default: 1500
  --seed <number>          By default one is drawn, and recorded in the graph
  --workers <number>       By default one for each core`,

  async run(args, terminal) {
    const options = { ...TRACE_OPTIONS, ...KITCHEN_OPTIONS, inspect: FLAG, output: OUTPUT };
    const { values, positionals } = parse(args, options);
    const { kitchen, output } = values;
    const [source, ...more] = kitchen === undefined ? positionals : [kitchen, ...positionals];
    if (source === undefined || more.length > 0) {
      throw new UsageError("expected one file of traces, or --kitchen");
    }
    const [foreign, owner] =
      kitchen === undefined
        ? [Object.keys(KITCHEN_OPTIONS), "a kitchen"]
        : [[...Object.keys(TRACE_OPTIONS), "inspect"], "traces"];
    const stray = foreign.find((option) => option in values);
    if (stray) throw new UsageError(`--${stray} is only for ${owner}`);
    if (values.inspect) {
      if (output !== undefined)
        throw new UsageError("--inspect saves nothing; expected no --output");
      return inspect(source, values, terminal);
    }

    const paths = output === undefined || output === "-" ? [] : [output];
    checkOutputs(paths, [source, values.settings ?? "", ...(values.agents?.split(",") ?? [])]);
    const notes: string[] = [];
    const graph = await (kitchen === undefined
      ? fitTraces(source, values, terminal, notes)
      : fitKitchen(source, values, terminal));
    for (const note of notes) terminal.note(note);
    writeGraph(graph, [graph.save()], paths, terminal, notes);
  },
};
