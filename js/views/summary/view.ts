import type { State } from "../../base/vocabulary.js";
import { CanvasButtons } from "../../canvas/buttons.js";
import { exportFigure, type PictureFormat } from "../../canvas/export-figure.js";
import { agree, isHighlighted, type LitStates } from "../../canvas/highlight.js";
import { paintFooter } from "../../canvas/legend.js";
import { type Sheet, Surface } from "../../canvas/surface.js";
import { percent, stateLabels } from "../../canvas/words.js";
import type { PolicyGraph } from "../../core/graph.js";
import type { Routine, RoutineStop } from "../../core/routine.js";
import { figureOf } from "./figure.js";
import {
  caption,
  layOut,
  legendOf,
  type Marks,
  paintSummary,
  type SummaryLayout,
  stopAt,
} from "./paint.js";

/** What a `SummaryView` shows. */
export interface SummaryScene {
  /** Any graph. The view projects it onto `variables`. */
  readonly graph: PolicyGraph;
  /** The names of the variables that tell one box from another. Two or three read best. */
  readonly variables: readonly string[];
  /** The state whose box is red. */
  readonly current?: State | null;
  /** A box is lit if it holds any of these states. */
  readonly lit?: LitStates | null;
}

/** How a `SummaryView` responds. */
export interface SummaryOptions {
  /** Called when a box is chosen, by pointer or keyboard. Its state has the scene's variables. */
  readonly onSelect?: (stop: RoutineStop) => void;
}

/**
 * Draws an agent's routine as a loop of as many labelled states as fit. Size the canvas with CSS.
 *
 * The view puts a button for each state inside the canvas, where it is invisible but reachable by
 * keyboard and screen reader.
 */
export class SummaryView {
  readonly #surface: Surface;
  readonly #buttons: CanvasButtons;
  readonly #options: SummaryOptions;
  #scene: SummaryScene | null = null;
  /** The view owns this graph, so it can repaint after the scene's graph is disposed of. */
  #projection: PolicyGraph | null = null;
  #layout: (SummaryLayout & { readonly size: string }) | null = null;

  /** Takes over the canvas, and repaints it when its size or colour scheme changes. */
  constructor(canvas: HTMLCanvasElement, options: SummaryOptions = {}) {
    this.#options = options;
    this.#surface = new Surface(canvas, (sheet) => this.#paint(sheet));
    this.#buttons = new CanvasButtons(
      this.#surface,
      (point) => (this.#layout ? stopAt(this.#layout, point) : -1),
      (index) => {
        const stop = this.#layout?.routine.stops[index];
        if (stop) options.onSelect?.(stop);
      },
    );
  }

  /** Shows a scene, or nothing. Only another graph or other variables cost any real work. */
  show(scene: SummaryScene | null): void {
    const names = (it: SummaryScene | null) => JSON.stringify(it?.variables);
    if (scene?.graph !== this.#scene?.graph || names(scene) !== names(this.#scene)) {
      const projection = scene?.graph.project(scene.variables) ?? null;
      this.#projection?.dispose();
      this.#projection = projection;
      this.#layout = null;
      this.#buttons.clear();
    }
    this.#scene = scene && { ...scene, variables: [...scene.variables] };
    this.#surface.invalidate();
  }

  /**
   * A picture of what is on show, with a title and a key, and without the mark of `current`.
   * The canvas must be visible, as it sets the size.
   */
  export(format: PictureFormat): Promise<Blob> {
    return exportFigure(this.#surface, format, (sheet) => {
      if (!this.#projection) return null;
      const layout = layOut(sheet, this.#projection);
      const marks = { ...this.#marks(layout.routine, null), current: null };
      return figureOf(sheet, this.#projection, layout, marks);
    });
  }

  /** Releases its listeners and wasm memory. The scene's graph stays yours. */
  dispose(): void {
    this.#surface.dispose();
    this.show(null);
  }

  /** The same as `dispose`, for `using`. */
  [Symbol.dispose](): void {
    this.dispose();
  }

  #marks({ stops }: Routine, active: number | null): Marks {
    const { current, lit } = this.#scene ?? {};
    return {
      current: current ? stops.findIndex(({ state }) => agree(state, current)) : null,
      lit: new Set(stops.flatMap(({ state }, index) => (isHighlighted(state, lit) ? [index] : []))),
      litLabel: lit?.label ?? "",
      active,
    };
  }

  #describe(routine: Routine, graph: PolicyGraph): void {
    const inWords = routine.stops.map(({ state }) =>
      stateLabels(graph.vocabulary, state).join(", "),
    );
    const labels = routine.stops.map(({ share }, index) => {
      const next = routine.moves.find(({ from }) => from === index);
      const onward = next ? ` Next: ${inWords[next.to]} (${percent(next.probability)}).` : "";
      return `${inWords[index]}: ${percent(share)} of the time.${onward}`;
    });
    this.#buttons.describe(`${caption(routine, graph)}.`, labels);
  }

  #paint(sheet: Sheet): boolean {
    const graph = this.#projection;
    if (!graph) return false;
    const size = [sheet.width, sheet.height, sheet.fontFamily].join();
    if (this.#layout?.size !== size) {
      this.#layout = { ...layOut(sheet, graph), size };
      this.#describe(this.#layout.routine, graph);
    }

    const active = this.#buttons.updateActive(() => Boolean(this.#options.onSelect));
    const marks = this.#marks(this.#layout.routine, active >= 0 ? active : null);
    this.#buttons.buttons.forEach((button, index) => {
      button.setAttribute("aria-current", String(index === marks.current));
      if (marks.lit.has(index)) button.setAttribute("aria-description", marks.litLabel);
      else button.removeAttribute("aria-description");
    });
    paintSummary(sheet, graph, this.#layout, marks);
    const { routine } = this.#layout;
    paintFooter(sheet, legendOf(sheet.palette, routine, marks), caption(routine, graph));
    return false;
  }
}
