import { extname } from "node:path";
import type { Point } from "../canvas/shapes.js";
import { checkPlotOptions, type PlotOptions, plotSvg } from "../ui/plot.js";
import { type Command, OUTPUT, parse, splitList, TEXT, TEXTS, UsageError } from "./command.js";
import { FILE_HELP, FILE_OPTIONS, openGraph } from "./open-graph.js";
import { checkOutputs, writeGraph } from "./output.js";

const VIEW_FLAGS = { x: TEXT, y: TEXT, by: TEXTS, ending: TEXT, at: TEXT, colour: TEXT };

export const plot: Command = {
  help: `Draws a graph as an SVG figure.

Usage: policygraph plot <file>… [options]

  -o, --output <file>      By default standard output
  --view <view>            map, summary, here or whole. Default: map if there are numbers, else summary
  --size <width>x<height>  Of the picture in pixels, without its title and key
  --title <text>
  --json                   Reports as JSON

  --x <column>             For map: the axes. Default: those that tell most about the action
  --y <column>
  --by <a,b,…>             For summary: the predicates to group by. Default: as for the axes
  --ending <words>         For summary: how the episodes end, such as "reaches the flag"
  --at <state>             For here: a whole or partial state. Default: the busiest
  --colour <what>          For whole: action, the default, or a predicate

${FILE_HELP}

For traces it takes the flags of policygraph fit.`,

  async run(args, terminal) {
    const options = {
      ...FILE_OPTIONS,
      ...VIEW_FLAGS,
      output: OUTPUT,
      view: TEXT,
      size: TEXT,
      title: TEXT,
    };
    const { values, positionals } = parse(args, options);
    if (positionals.length === 0) throw new UsageError("expected a file to plot");
    const paths = values.output === undefined || values.output === "-" ? [] : [values.output];
    if (paths.some((path) => ![".svg", ""].includes(extname(path).toLowerCase()))) {
      throw new UsageError(`--output is "${paths[0]}"; expected a name that ends in .svg`);
    }
    const size = values.size === undefined ? undefined : sizeIn(values.size);
    const figure = { ...values, size, by: values.by?.flatMap(splitList) };
    checkUsage(figure);
    checkOutputs(paths, [...positionals, values.settings ?? ""]);

    const { graph, notes, observe } = await openGraph(positionals, values, terminal);
    const layOut = () => terminal.longCall("Laying out", (work) => graph.layout(work));
    const { svg } = await plotSvg({ graph, observe, layOut }, figure);
    writeGraph(graph, [svg], paths, terminal, notes);
  },
};

function checkUsage(options: PlotOptions): void {
  try {
    checkPlotOptions(options);
  } catch (error) {
    // Each message begins with the option's name.
    throw new UsageError(`--${(error as Error).message.replace(/view (?=\w+$)/, "--$&")}`);
  }
}

function sizeIn(text: string): Point {
  const [, width, height] = /^(\d+)x(\d+)$/.exec(text) ?? [];
  if (width && height) return [Number(width), Number(height)];
  throw new UsageError(`--size is "${text}"; expected pixels such as 800x500`);
}
