import type { Vocabulary } from "../../base/vocabulary.js";
import { CanvasButtons } from "../../canvas/buttons.js";
import { exportFigure, type PictureFormat } from "../../canvas/export-figure.js";
import { type LitStates, withoutLive } from "../../canvas/highlight.js";
import { type Point, progress } from "../../canvas/shapes.js";
import { type Sheet, Surface } from "../../canvas/surface.js";
import { percent } from "../../canvas/words.js";
import type { Neighbourhood, Successor } from "../../core/answers.js";
import type { DescribeState } from "../state-words.js";
import { arrange, type Diagram, type Outcome } from "./diagram.js";
import { hereFigure } from "./figure.js";
import { measure, paintDiagram, paintFooter } from "./paint.js";

/** What a `HereView` shows. */
export interface HereScene {
  /** From `graph.neighbourhood(state, { pooled: true })`, or without that option for one whole state. */
  readonly neighbourhood: Neighbourhood;
  /** The graph's, for the labels. */
  readonly vocabulary: Vocabulary;
  /**
   * The `actions` of `graph.what(neighbourhood.state)`. With them, an action shows its share even
   * if none of its successors is common enough to be drawn.
   */
  readonly expected?: readonly { readonly action: string; readonly probability: number }[];
  /** The name of the action really taken next, if it is known. */
  readonly taken?: string | null;
  /** States to light. */
  readonly lit?: LitStates | null;
  /** Gives learned states their short labels. */
  readonly describe?: DescribeState | undefined;
}

/** How a `HereView` responds, and orders its labels. */
export interface HereOptions {
  /** Called when a successor is chosen, by pointer or keyboard. */
  readonly onSelect?: (successor: Successor) => void;
  /** How telling a value is. Labels name the highest first; ties keep the vocabulary's order. */
  readonly salience?: (variable: string, value: string) => number;
}

const TRANSITION_DURATION = 180;

/**
 * Draws a state, its actions and the states they lead to. Size the canvas with CSS.
 *
 * The view puts a button for each successor inside the canvas, where it is invisible but
 * reachable by keyboard and screen reader.
 */
export class HereView {
  readonly #surface: Surface;
  readonly #buttons: CanvasButtons;
  readonly #options: HereOptions;
  #saved: Diagram | null = null;
  #diagram: Diagram | null = null;
  #previous: Diagram | null = null;
  #shownAt = 0;

  /** Takes over the canvas, and repaints it when its size or colour scheme changes. */
  constructor(canvas: HTMLCanvasElement, options: HereOptions = {}) {
    this.#options = options;
    this.#surface = new Surface(canvas, (sheet) => this.#paint(sheet));
    this.#buttons = new CanvasButtons(
      this.#surface,
      (point) => this.#outcomeAt(point),
      (index) => {
        const successor = this.#diagram?.outcomes[index]?.successor;
        if (successor) options.onSelect?.(successor);
      },
    );
  }

  /** Shows a scene, or nothing. */
  show(scene: HereScene | null): void {
    const { salience } = this.#options;
    this.#previous = this.#surface.reducedMotion ? null : this.#diagram;
    this.#diagram = scene && arrange(scene, salience);
    this.#saved = scene?.lit?.live ? arrange(withoutLive(scene), salience) : this.#diagram;
    this.#shownAt = performance.now();
    if (this.#diagram) this.#describe(this.#diagram);
    else this.#buttons.clear();
    this.#surface.invalidate();
  }

  /**
   * A picture of what is on show, with a title and a key, and without the mark of `taken`.
   * The canvas must be visible, as it sets the size.
   */
  export(format: PictureFormat): Promise<Blob> {
    const diagram = this.#saved;
    return exportFigure(this.#surface, format, (sheet) => diagram && hereFigure(sheet, diagram));
  }

  /** Releases its listeners, and empties the canvas of its buttons. */
  dispose(): void {
    this.#surface.dispose();
    this.#buttons.clear();
  }

  /** The same as `dispose`, for `using`. */
  [Symbol.dispose](): void {
    this.dispose();
  }

  #describe({ scope, lanes, outcomes }: Diagram): void {
    const taken = lanes.find((lane) => lane.taken);
    const next = taken ? ` Really done next: ${taken.phrase}.` : "";
    this.#buttons.describe(`${scope.caption}.${next}`, outcomes.map(inFull));
  }

  #outcomeAt([x, y]: Point): number {
    if (!this.#diagram) return -1;
    const { clientWidth, clientHeight } = this.#surface.canvas;
    const { laneRight, rowY, rowHeight } = measure(clientWidth, clientHeight, this.#diagram);
    return this.#diagram.outcomes.findIndex(
      ({ row }) => x > laneRight && Math.abs(y - rowY(row)) <= rowHeight / 2,
    );
  }

  #paint(sheet: Sheet): boolean {
    const diagram = this.#diagram;
    const active = this.#buttons.updateActive((index) =>
      Boolean(this.#options.onSelect && diagram?.outcomes[index]?.successor),
    );
    if (!diagram) return false;

    const arrived = this.#previous ? progress(sheet.time, this.#shownAt, TRANSITION_DURATION) : 1;
    const geometry = measure(sheet.width, sheet.height, diagram);
    const transition = { from: this.#previous ?? diagram, arrived };
    paintDiagram(sheet, geometry, diagram, transition, diagram.outcomes[active]);
    paintFooter(sheet, geometry, diagram);
    return arrived < 1;
  }
}

function inFull({ lane, labels, probability, lit }: Outcome): string {
  const then = `${labels.join(", ")} (${percent(probability)})`;
  return `${lane.phrase}, then ${then}${lit ? ", lit" : ""}`;
}
