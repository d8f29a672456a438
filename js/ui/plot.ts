// Chooses and composes a graph's figure, for `policygraph plot` and for Python's `graph.plot`.

import { oneOf, unknownName } from "../base/check.js";
import { PolicyGraphError } from "../base/errors.js";
import type { Observations } from "../base/vocabulary.js";
import type { Figure } from "../canvas/figure.js";
import type { Point } from "../canvas/shapes.js";
import { numberColumns } from "../canvas/states.js";
import type { VectorSheet } from "../canvas/surface.js";
import { salienceIn } from "../envs/overcooked/salience.js";
import type { GraphLayout, PolicyGraph } from "../index.js";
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
import { summaryVariables } from "./salience.js";

export interface PlotOptions {
  readonly view?: string | undefined;
  /** Of the picture, without its title and key. */
  readonly size?: Point | undefined;
  readonly title?: string | undefined;
  readonly x?: string | undefined;
  readonly y?: string | undefined;
  readonly by?: readonly string[] | undefined;
  readonly ending?: string | undefined;
  readonly at?: string | undefined;
  readonly colour?: string | undefined;
}

/** A graph, with the slow work that only one view needs. */
export interface PlotSubject {
  readonly graph: PolicyGraph;
  /** Observations for the Map of a graph that keeps none. */
  readonly observe?: (() => Promise<Observations | null>) | undefined;
  readonly layOut: () => Promise<GraphLayout>;
}

type Opened = PlotSubject & { readonly observations: Observations | null };
type Compose = (sheet: VectorSheet) => Figure;

/** Each view's own options, and its default size. */
const VIEWS = {
  map: { own: ["x", "y"], size: [680, 440], open: openMap },
  summary: { own: ["by", "ending"], size: [860, 500], open: openSummary },
  here: { own: ["at"], size: [760, 320], open: openHere },
  whole: { own: ["colour"], size: [760, 560], open: openWhole },
} as const;
const SIDE = { least: 240, most: 4000 };

/** Returns the view that `view` names, or that an option of only one view implies. */
export function checkPlotOptions(options: PlotOptions): keyof typeof VIEWS | undefined {
  const refuse = (message: string) => new PolicyGraphError("invalid-argument", message);
  const { size } = options;
  let { view } = options;
  if (view !== undefined && !Object.hasOwn(VIEWS, view)) {
    throw unknownName("view", view, Object.keys(VIEWS));
  }
  for (const [owner, { own }] of Object.entries(VIEWS)) {
    const given = own.find((name) => options[name] !== undefined);
    if (!given) continue;
    view ??= owner;
    if (view !== owner) throw refuse(`${given} is only for view ${owner}`);
  }
  if (size?.some((side) => side < SIDE.least || side > SIDE.most)) {
    const expected = `pixels, each from ${SIDE.least} to ${SIDE.most}`;
    throw refuse(`size is ${size.join(" by ")}; expected ${expected}`);
  }
  return view as keyof typeof VIEWS | undefined;
}

/** The text of an SVG file, and the view that it shows. */
export async function plotSvg(subject: PlotSubject, options: PlotOptions) {
  const { graph, observe } = subject;
  const named = checkPlotOptions(options);
  const observations =
    (named ?? "map") === "map" ? (graph.observations ?? (await observe?.()) ?? null) : null;
  const hasNumbers = numberColumns(graph.vocabulary, observations).length > 0;
  const view = named ?? (hasNumbers ? "map" : "summary");
  const { open, size } = VIEWS[view];
  const compose = await open({ ...subject, observations }, options);
  const svg = renderSvg(options.size ?? size, (sheet) => {
    const figure = compose(sheet);
    return { ...figure, title: options.title ?? figure.title };
  });
  return { svg, view };
}

function openMap({ graph, observations }: Opened, { x, y }: PlotOptions): Compose {
  const content = mapContent({ graph, observations, x, y });
  return (sheet) => mapFigure(sheet, [sheet.width, sheet.height], content);
}

function openSummary({ graph }: Opened, { by, ending }: PlotOptions): Compose {
  const projection = graph.project(by ?? summaryVariables(null, graph));
  return (sheet) => summaryFigure(sheet, [sheet.width, sheet.height], projection, ending);
}

function openHere({ graph }: Opened, { at }: PlotOptions): Compose {
  const { vocabulary } = graph;
  const neighbourhood = graph.neighbourhood(at ?? {}, { pooled: at !== undefined });
  const expected = graph.what(neighbourhood.state).actions;
  const scene = { neighbourhood, vocabulary, expected, describe: graph.describe.bind(graph) };
  return (sheet) => hereFigure(sheet, arrange(scene, salienceIn(vocabulary)));
}

async function openWhole({ graph, layOut }: Opened, { colour }: PlotOptions): Promise<Compose> {
  const names = graph.vocabulary.variables.map(({ name }) => name);
  const chosen = oneOf("colour", colour ?? "action", ["action", ...names]);
  const content = wholeContent(
    { layout: await layOut(), colour: chosen === "action" ? chosen : { variable: chosen } },
    null,
  );
  return (sheet) =>
    wholeFigure(sheet, content, fit(content.bounds, frameOf(sheet.width, sheet.height)));
}
