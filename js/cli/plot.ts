import { extname } from "node:path";
import { oneOf } from "../base/check.js";
import type { Observations } from "../base/vocabulary.js";
import type { Figure } from "../canvas/figure.js";
import type { Point } from "../canvas/shapes.js";
import { numberColumns } from "../canvas/states.js";
import type { VectorSheet } from "../canvas/surface.js";
import { salienceIn } from "../envs/overcooked/index.js";
import type { PolicyGraph } from "../index.js";
import { summaryVariables } from "../ui/salience.js";
import { renderSvg } from "../views/headless.js";
import { arrange } from "../views/here/diagram.js";
import { hereFigure } from "../views/here/figure.js";
import { contentOf as mapContent } from "../views/map/content.js";
import { mapFigure } from "../views/map/figure.js";
import { summaryFigure } from "../views/summary/figure.js";
import { fit } from "../views/whole/camera.js";
import { contentOf as wholeContent } from "../views/whole/content.js";
import { wholeFigure } from "../views/whole/figure.js";
import { frameOf } from "../views/whole/overlay.js";
import {
  type Command,
  OUTPUT,
  type Parsed,
  parse,
  splitList,
  TEXT,
  TEXTS,
  UsageError,
} from "./command.js";
import { FILE_HELP, FILE_OPTIONS, openGraph } from "./open-graph.js";
import { checkOutputs, writeGraph } from "./output.js";
import type { Terminal } from "./terminal.js";

/** Each view's own flags, and its size. */
const VIEWS = {
  map: { flags: { x: TEXT, y: TEXT }, size: "680x440", open: openMap },
  summary: { flags: { by: TEXTS, ending: TEXT }, size: "860x500", open: openSummary },
  here: { flags: { at: TEXT }, size: "760x320", open: openHere },
  whole: { flags: { colour: TEXT }, size: "760x560", open: openWhole },
};
const VIEW_FLAGS = { x: TEXT, y: TEXT, by: TEXTS, ending: TEXT, at: TEXT, colour: TEXT };
const SIDE = { least: 240, most: 4000 };

interface Subject {
  readonly graph: PolicyGraph;
  readonly observations: Observations | null;
  readonly flags: Parsed<typeof VIEW_FLAGS>["values"];
  readonly terminal: Terminal;
}

type Compose = (sheet: VectorSheet) => Figure;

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
    const named = viewNamed(values);
    const size = values.size === undefined ? undefined : sizeIn(values.size);
    checkOutputs(paths, [...positionals, values.settings ?? ""]);

    const opened = await openGraph(positionals, values, terminal);
    const { graph, notes } = opened;
    const observations =
      (named ?? VIEWS.map) === VIEWS.map
        ? (graph.observations ?? (await opened.observe?.()) ?? null)
        : null;
    const hasNumbers = numberColumns(graph.vocabulary, observations).length > 0;
    const view = named ?? (hasNumbers ? VIEWS.map : VIEWS.summary);
    const compose = await view.open({ graph, observations, flags: values, terminal });
    const svg = await renderSvg(size ?? sizeIn(view.size), (sheet) => {
      const figure = compose(sheet);
      return { ...figure, title: values.title ?? figure.title };
    });
    writeGraph(graph, [svg], paths, terminal, notes);
  },
};

/** By `--view`, or by a flag that only one view has. */
function viewNamed(values: Subject["flags"] & { view?: string | undefined }) {
  let name = values.view;
  if (name !== undefined && !Object.hasOwn(VIEWS, name)) {
    throw new UsageError(`--view is "${name}"; expected one of: ${Object.keys(VIEWS).join(", ")}`);
  }
  for (const [owner, { flags }] of Object.entries(VIEWS)) {
    const given = Object.keys(flags).find((flag) => flag in values);
    if (!given) continue;
    name ??= owner;
    if (name !== owner) throw new UsageError(`--${given} is only for --view ${owner}`);
  }
  return name === undefined ? undefined : VIEWS[name as keyof typeof VIEWS];
}

function sizeIn(text: string): Point {
  const [width = 0, height = 0] = /^(\d+)x(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if ([width, height].every((side) => side >= SIDE.least && side <= SIDE.most))
    return [width, height];
  throw new UsageError(
    `--size is "${text}"; expected pixels such as 800x500, each from ${SIDE.least} to ${SIDE.most}`,
  );
}

function openMap({ graph, observations, flags: { x, y } }: Subject): Compose {
  const content = mapContent({ graph, observations, x, y });
  return (sheet) => mapFigure(sheet, [sheet.width, sheet.height], content);
}

function openSummary({ graph, flags }: Subject): Compose {
  const projection = graph.project(flags.by?.flatMap(splitList) ?? summaryVariables(null, graph));
  return (sheet) => summaryFigure(sheet, [sheet.width, sheet.height], projection, flags.ending);
}

function openHere({ graph, flags }: Subject): Compose {
  const { vocabulary } = graph;
  const neighbourhood = graph.neighbourhood(flags.at ?? {}, { pooled: flags.at !== undefined });
  const expected = graph.what(neighbourhood.state).actions;
  const scene = { neighbourhood, vocabulary, expected, describe: graph.describe.bind(graph) };
  return (sheet) => hereFigure(sheet, arrange(scene, salienceIn(vocabulary)));
}

async function openWhole({ graph, flags, terminal }: Subject): Promise<Compose> {
  const names = graph.vocabulary.variables.map(({ name }) => name);
  const chosen = oneOf("colour", flags.colour ?? "action", ["action", ...names]);
  const layout = await terminal.longCall("Laying out", (work) => graph.layout(work));
  const content = wholeContent(
    { layout, colour: chosen === "action" ? chosen : { variable: chosen } },
    null,
  );
  return (sheet) =>
    wholeFigure(sheet, content, fit(content.bounds, frameOf(sheet.width, sheet.height)));
}
