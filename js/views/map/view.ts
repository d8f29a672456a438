import type { State } from "../../base/vocabulary.js";
import { CanvasButtons } from "../../canvas/buttons.js";
import { exportFigure, type PictureFormat } from "../../canvas/export-figure.js";
import { agree, isHighlighted, type LitStates, withoutLive } from "../../canvas/highlight.js";
import { highlightEntry, LEGEND_LINE, paintLegend, wrapLegend } from "../../canvas/legend.js";
import type { Point } from "../../canvas/shapes.js";
import { type Sheet, Surface } from "../../canvas/surface.js";
import { percent } from "../../canvas/words.js";
import type { MapSubject } from "./axes.js";
import { type Content, contentOf, type Region } from "./content.js";
import { mapFigure } from "./figure.js";
import { fromPicture, layOut, type MapLayout } from "./layout.js";
import { legendOf, paintMap } from "./paint.js";
import { contains } from "./regions.js";

/** What a `MapView` shows. */
export interface MapScene extends MapSubject {
  /** The state whose region has a red outline. */
  readonly current?: State | null;
  /** The current observation's numbers by name, for a red dot. */
  readonly observation?: Readonly<Record<string, unknown>> | null;
  /** A region is lit if it holds any of these states. */
  readonly lit?: LitStates | null;
}

/** How a `MapView` responds. */
export interface MapOptions {
  /** Called when a region is chosen, by pointer or keyboard. Its state may be partial. */
  readonly onSelect?: (state: State) => void;
}

/** A saved Map is at least this wide, and this much of its width high. */
const SAVED = { width: 640, proportion: 0.64 };
const MOST_LEGEND_LINES = 3;

/**
 * Draws a policy over two columns of numbers: observations by their action, the graph's boundaries
 * and one episode. Size the canvas with CSS.
 *
 * The view puts a button for each region inside the canvas, where it is invisible but reachable by
 * keyboard and screen reader.
 */
export class MapView {
  readonly #surface: Surface;
  readonly #buttons: CanvasButtons;
  readonly #options: MapOptions;
  #scene: MapScene | null = null;
  #content: Content | null = null;
  #layout: (MapLayout & { readonly size: string }) | null = null;

  /** Takes over the canvas, and repaints it when its size or colour scheme changes. */
  constructor(canvas: HTMLCanvasElement, options: MapOptions = {}) {
    this.#options = options;
    this.#surface = new Surface(canvas, (sheet) => this.#paint(sheet));
    this.#buttons = new CanvasButtons(
      this.#surface,
      (point) => this.#regionAt(point),
      (index) => {
        const region = this.#content?.regions[index];
        if (region) options.onSelect?.(region.state);
      },
    );
  }

  /** Shows a scene, or nothing. Only another graph, other observations or axes cost any real work. */
  show(scene: MapScene | null): void {
    const keys = ["graph", "observations", "x", "y"] as const;
    if (keys.some((key) => scene?.[key] !== this.#scene?.[key])) {
      this.#content = scene && contentOf(scene);
      this.#layout = null;
      if (this.#content) this.#describe(this.#content);
      else this.#buttons.clear();
    }
    this.#scene = scene && { ...scene };
    this.#surface.invalidate();
  }

  /**
   * A picture of what is on show, with a title and a key, and without `current` and `observation`.
   * The canvas must be visible.
   */
  export(format: PictureFormat): Promise<Blob> {
    return exportFigure(this.#surface, format, (sheet) => {
      const width = Math.max(sheet.width, SAVED.width);
      const height = Math.max(sheet.height, Math.round(width * SAVED.proportion));
      const { lit } = withoutLive<Partial<MapScene>>(this.#scene ?? {});
      return this.#content && mapFigure(sheet, [width, height], this.#content, lit);
    });
  }

  /** Releases its listeners. The scene's graph stays yours. */
  dispose(): void {
    this.#surface.dispose();
    this.show(null);
  }

  /** The same as `dispose`, for `using`. */
  [Symbol.dispose](): void {
    this.dispose();
  }

  #regionAt(point: Point): number {
    if (!this.#content || !this.#layout) return -1;
    const place = fromPicture(this.#layout.frame, point);
    return this.#content.regions.findIndex((region) => contains(region, place));
  }

  #describe({ title, caption, caveat, regions, actions }: Content): void {
    const inWords = ({ label, action, probability }: Region) =>
      `${label}: usually ${actions[action]?.phrase} (${percent(probability)}).`;
    this.#buttons.describe(`${caption}. ${title}. ${caveat}`.trim(), regions.map(inWords));
  }

  #now({ axes, points }: Content): Point | null {
    const { observation } = this.#scene ?? {};
    if (!observation || points.size === 0) return null;
    const [x = NaN, y = NaN] = axes.map(({ name, place }) =>
      Math.min(1, Math.max(0, place(name === null ? 0 : Number(observation[name] ?? NaN)))),
    );
    return Number.isNaN(x + y) ? null : [x, y];
  }

  #paint(sheet: Sheet): boolean {
    const { palette, width, height } = sheet;
    const content = this.#content;
    if (!content) return false;
    const { regions } = content;
    const { current, lit } = this.#scene ?? {};
    const marks = {
      lit: regions.filter(({ state }) => isHighlighted(state, lit)),
      current: regions.filter(({ state }) => current && agree(state, current)),
      now: this.#now(content),
      active: regions[this.#buttons.updateActive(() => Boolean(this.#options.onSelect))],
    };

    // The marks of the moment have the last line to themselves, so that the frame holds still.
    const key = wrapLegend(sheet, legendOf(palette, content, false)).slice(0, MOST_LEGEND_LINES);
    const caveat = content.caveat ? wrapLegend(sheet, [{ text: content.caveat }]) : [];
    const moment = [
      ...(current || marks.now ? [{ text: "now", fill: palette.now }] : []),
      ...(lit && marks.lit.length > 0 ? [highlightEntry(palette, lit.label)] : []),
      { text: content.caption },
    ];
    const lines = [...key, ...caveat, moment];
    const top = height - lines.length * LEGEND_LINE;
    const size = [width, height, sheet.fontFamily].join();
    if (this.#layout?.size !== size) {
      this.#layout = { ...layOut(sheet, content, { left: 0, top: 0, width, height: top }), size };
    }
    paintMap(sheet, content, this.#layout, marks);
    for (const [line, entries] of lines.entries()) {
      paintLegend(sheet, entries, top + (line + 0.55) * LEGEND_LINE, width);
    }
    this.#buttons.mark((index) => {
      const region = regions[index] as Region;
      return { current: marks.current.includes(region), lit: marks.lit.includes(region) };
    }, lit?.label);
    return false;
  }
}
