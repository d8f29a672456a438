import { oneOf } from "../../base/check.js";
import type { State } from "../../base/vocabulary.js";
import { exportFigure, type PictureFormat } from "../../canvas/export-figure.js";
import { withoutLive } from "../../canvas/highlight.js";
import type { Point } from "../../canvas/shapes.js";
import { type Sheet, Surface } from "../../canvas/surface.js";
import { counted, finePercent } from "../../canvas/words.js";
import { fullLabels } from "../state-words.js";
import { BitmapCache } from "./bitmap-cache.js";
import {
  type Area,
  aim,
  type Camera,
  centreOf,
  contains,
  fit,
  type Gesture,
  moved,
  pointAt,
  screenPoint,
} from "./camera.js";
import { type Content, contentOf, readingOrder, type WholeGraphScene } from "./content.js";
import { radiusOf } from "./drawing.js";
import { wholeFigure } from "./figure.js";
import { listenForGestures } from "./gestures.js";
import { frameOf, paintActive, paintLabel, paintMargins, paintOverlay } from "./overlay.js";

/** How a `WholeGraphView` responds. */
export interface WholeGraphOptions {
  /** Called when a node is chosen, by pointer or keyboard. */
  readonly onSelect?: (state: State) => void;
  /**
   * What the wheel does over the picture: `"zoom"`, the default, or `"scroll"` the page. With Ctrl
   * or ⌘ held it always zooms.
   */
  readonly wheel?: "zoom" | "scroll";
}

/** In pixels: how far from a node's edge it can still be pointed at. */
const REACH = 9;
const KEY_PAN = 50;
const KEY_ZOOM = 1.5;
const HELP =
  "Arrow keys move the picture, plus and minus zoom, and zero shows it all. " +
  "N and P go to the next and previous state, lit and busy ones first, and Enter chooses it.";

/**
 * Draws a whole graph, to pan, zoom and search. Size the canvas with CSS.
 *
 * The canvas takes the focus, and says inside it, for screen readers, what it shows.
 */
export class WholeGraphView {
  readonly #canvas: HTMLCanvasElement;
  readonly #surface: Surface;
  readonly #options: WholeGraphOptions;
  readonly #bitmaps = new BitmapCache();
  readonly #summary = document.createElement("p");
  readonly #announcement = document.createElement("p");
  #content: Content | null = null;
  /** Null while the view shows everything, at whatever size. */
  #camera: Camera | null = null;
  #pointer: Point | null = null;
  /** The node that the keyboard has reached. */
  #cursor: number | null = null;

  /** Takes over the canvas, and repaints it when its size or colour scheme changes. */
  constructor(canvas: HTMLCanvasElement, options: WholeGraphOptions = {}) {
    const wheel = oneOf("wheel", options.wheel ?? "zoom", ["zoom", "scroll"]);
    this.#canvas = canvas;
    this.#options = options;
    this.#surface = new Surface(canvas, (sheet) => this.#paint(sheet));
    const help = document.createElement("p");
    help.textContent = HELP;
    this.#announcement.setAttribute("aria-live", "polite");
    canvas.replaceChildren(this.#summary, help, this.#announcement);
    canvas.tabIndex = 0;
    this.fit();

    const { signal } = this.#surface;
    canvas.addEventListener("keydown", (event) => this.#press(event), { signal });
    canvas.addEventListener("blur", () => this.#setCursor(null), { signal });
    listenForGestures(
      canvas,
      {
        move: (gesture) => this.#move(gesture),
        // Where there is no further to zoom out, the page scrolls on.
        takesWheel: (zoomsIn) => wheel === "zoom" && (zoomsIn || this.#isZoomedIn()),
        point: (point) => {
          this.#pointer = point;
          this.#surface.invalidate();
        },
        tap: (point) => this.#select(this.#nodeAt(point)),
      },
      signal,
    );
  }

  /** Shows a scene, or nothing. The camera stays where it is until the layout changes. */
  show(scene: WholeGraphScene | null): void {
    const last = this.#content;
    const content = scene && contentOf({ ...scene }, last);
    this.#content = content;
    if (content?.drawing.kept !== last?.drawing.kept) this.#setCursor(null);
    if (scene?.layout !== last?.scene.layout) {
      this.#bitmaps.clear();
      this.fit();
    }
    const { caption, highlightLabel } = content?.overlay ?? {};
    this.#summary.textContent = caption
      ? `${caption}.${highlightLabel ? ` Lit: ${highlightLabel}.` : ""}`
      : "";
    this.#surface.invalidate();
  }

  /** Zooms about the middle: in if `factor` is above 1, and out if it is below. */
  zoomBy(factor: number): void {
    const middle = centreOf(this.#frame);
    if (factor > 0) this.#move({ from: middle, to: middle, zoom: factor });
  }

  /** Shows the whole graph again. */
  fit(): void {
    this.#setCamera(null);
  }

  /**
   * A picture of what is on show, with a title and a key, and without `current` and `trail`.
   * The canvas must be visible, as it sets the size.
   */
  export(format: PictureFormat): Promise<Blob> {
    const content = this.#content && contentOf(withoutLive(this.#content.scene), this.#content);
    return exportFigure(
      this.#surface,
      format,
      (sheet) => content && wholeFigure(sheet, content, this.#cameraFor(content)),
    );
  }

  /** Releases its listeners and bitmaps. The scene's layout stays yours. */
  dispose(): void {
    this.#surface.dispose();
    this.show(null);
    this.#canvas.replaceChildren();
    this.#canvas.removeAttribute("tabindex");
    for (const name of ["cursor", "touch-action"]) this.#canvas.style.removeProperty(name);
  }

  /** The same as `dispose`, for `using`. */
  [Symbol.dispose](): void {
    this.dispose();
  }

  get #frame(): Area {
    return frameOf(this.#canvas.clientWidth, this.#canvas.clientHeight);
  }

  #cameraFor({ bounds }: Content): Camera {
    return this.#camera ?? fit(bounds, this.#frame);
  }

  #isZoomedIn(): boolean {
    const content = this.#content;
    return !!content && this.#cameraFor(content).scale > fit(content.bounds, this.#frame).scale;
  }

  #setCamera(camera: Camera | null): void {
    this.#camera = camera;
    // Until the visitor zooms in, a finger on the picture can still scroll the page.
    this.#canvas.style.touchAction = this.#isZoomedIn() ? "none" : "pan-y";
    this.#surface.invalidate();
  }

  #move(gesture: Gesture): void {
    const content = this.#content;
    if (!content) return;
    this.#setCamera(moved(this.#cameraFor(content), gesture, content.bounds, this.#frame));
    if (gesture.zoom < 1 && !this.#isZoomedIn()) this.fit();
  }

  #press(event: KeyboardEvent): void {
    const pan = (x: number, y: number) =>
      this.#move({ from: [x * KEY_PAN, y * KEY_PAN], to: [0, 0], zoom: 1 });
    const commands: Record<string, () => void> = {
      arrowleft: () => pan(-1, 0),
      arrowright: () => pan(1, 0),
      arrowup: () => pan(0, -1),
      arrowdown: () => pan(0, 1),
      "+": () => this.zoomBy(KEY_ZOOM),
      "=": () => this.zoomBy(KEY_ZOOM),
      "-": () => this.zoomBy(1 / KEY_ZOOM),
      "0": () => this.fit(),
      n: () => this.#stepCursor(1),
      p: () => this.#stepCursor(-1),
      enter: () => this.#select(this.#cursor),
    };
    const command = commands[event.key.toLowerCase()];
    if (!command || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    command();
  }

  #stepCursor(step: 1 | -1): void {
    const content = this.#content;
    if (!content) return;
    const { layout } = content.drawing;
    const nodes = readingOrder(content);
    const position = nodes.indexOf(this.#cursor ?? -1);
    const node = nodes.at(position < 0 ? 0 : (position + step) % nodes.length);
    if (node === undefined) return;
    this.#setCursor(node);
    const camera = this.#cameraFor(content);
    const point = screenPoint(camera, layout, node);
    if (contains(this.#frame, point)) return;
    this.#setCamera(aim(pointAt(camera, point), centreOf(this.#frame), camera));
  }

  #setCursor(node: number | null): void {
    this.#cursor = node;
    this.#announcement.textContent = node === null ? "" : this.#describe(node).join(", ");
    this.#surface.invalidate();
  }

  #describe(node: number): string[] {
    if (!this.#content) return [];
    const { layout, colouring } = this.#content.drawing;
    const { visits, share, action } = layout.nodes;
    const seen = visits
      ? counted(visits[node] ?? 0, "time")
      : `${finePercent(share[node] ?? 0)} of the time`;
    const { vocabulary } = layout;
    const state = layout.stateOf(node);
    const usual = vocabulary.actions[action[node] ?? -1];
    const labels = fullLabels(vocabulary, state, this.#content.scene.describe);
    const facts = [colouring.detail?.(node) ?? [], usual ? `usually ${usual.phrase}` : []].flat();
    return [`Seen ${seen}`, ...facts, ...labels];
  }

  #select(node: number | null): void {
    if (node === null || !this.#content) return;
    this.#options.onSelect?.(this.#content.drawing.layout.stateOf(node));
  }

  /** The node whose edge is nearest. Trying 20,000 takes too little time to need an index. */
  #nodeAt(point: Point): number | null {
    const content = this.#content;
    if (!content || !contains(this.#frame, point)) return null;
    const { layout, kept } = content.drawing;
    const camera = this.#cameraFor(content);
    const furthest = REACH + radiusOf(layout, camera, 0);
    const [left] = pointAt(camera, [point[0] - furthest, 0]);
    const [right] = pointAt(camera, [point[0] + furthest, 0]);
    let [nearest, least]: [number | null, number] = [null, REACH];
    for (const node of kept.nodes) {
      const across = layout.nodes.x[node] ?? 0;
      if (across < left || across > right) continue;
      const [x, y] = screenPoint(camera, layout, node);
      if (Math.abs(y - point[1]) > furthest) continue;
      const gap = Math.hypot(x - point[0], y - point[1]) - radiusOf(layout, camera, node);
      if (gap < least) [nearest, least] = [node, gap];
    }
    return nearest;
  }

  #paint(sheet: Sheet): boolean {
    const content = this.#content;
    if (!content) return false;
    const { drawing, overlay, bounds } = content;
    const camera = this.#cameraFor(content);
    const pointed = this.#pointer && this.#nodeAt(this.#pointer);
    const active = pointed ?? this.#cursor;
    this.#canvas.style.cursor = pointed !== null && this.#options.onSelect ? "pointer" : "grab";

    const unfinished = this.#bitmaps.paint(sheet, drawing, camera, fit(bounds, this.#frame));
    if (active !== null) paintActive(sheet, drawing, camera, active);
    paintOverlay(sheet, drawing, camera, overlay);
    paintMargins(sheet, drawing, overlay);
    if (active !== null) {
      paintLabel(sheet, screenPoint(camera, drawing.layout, active), this.#describe(active));
    }
    return unfinished;
  }
}
