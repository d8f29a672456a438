import {
  type ColourDefaults,
  type Colours,
  DEFAULTS,
  type Palette,
  readColours,
} from "./palette.js";
import type { VectorPen } from "./svg-pen.js";

/** A 2D context. A `VectorPen` is the part of one that can also be written as SVG. */
export type Pen = CanvasRenderingContext2D;

/** What one frame is painted with. Lengths are in CSS pixels. */
export interface Sheet<SomePen = Pen> {
  readonly pen: SomePen;
  readonly width: number;
  readonly height: number;
  readonly pixelRatio: number;
  readonly palette: Palette;
  /** Reads the colours that a picture has beyond the palette. */
  colours<Defaults extends ColourDefaults>(defaults: Defaults): Colours<Defaults>;
  readonly fontFamily: string;
  readonly time: number;
}

/** A sheet that may end up as SVG. */
export type VectorSheet = Sheet<VectorPen>;

/**
 * Keeps a canvas sharp and up to date: it repaints after a change of size, pixel ratio or colour
 * scheme, and for as long as `paint` returns true. A picture at rest costs nothing.
 */
export class Surface {
  readonly canvas: HTMLCanvasElement;
  readonly #pen: Pen;
  readonly #paint: (sheet: Sheet) => boolean;
  readonly #prefersDark = matchMedia("(prefers-color-scheme: dark)");
  readonly #prefersStill = matchMedia("(prefers-reduced-motion: reduce)");
  readonly #resizes = new ResizeObserver(() => this.#repaint());
  readonly #lifetime = new AbortController();
  #frame: number | null = null;

  constructor(canvas: HTMLCanvasElement, paint: (sheet: Sheet) => boolean) {
    const pen = canvas.getContext("2d");
    if (!pen) throw new TypeError("This canvas is already in use for something other than 2D.");
    this.canvas = canvas;
    this.#pen = pen;
    this.#paint = paint;
    this.#resizes.observe(canvas);
    this.#prefersDark.addEventListener("change", () => this.invalidate(), { signal: this.signal });
    this.#watchPixelRatio();
  }

  /** Aborts on disposal, which removes the listeners that were given it. */
  get signal(): AbortSignal {
    return this.#lifetime.signal;
  }

  get reducedMotion(): boolean {
    return this.#prefersStill.matches;
  }

  /** A sheet of the canvas's size and style, for any pen. */
  sheetFor<SomePen extends VectorPen>(pen: SomePen, pixelRatio: number): Sheet<SomePen> {
    const style = getComputedStyle(this.canvas);
    const prefersDark = this.#prefersDark.matches;
    pen.lineCap = "round";
    pen.lineJoin = "round";
    pen.textBaseline = "middle";
    return {
      pen,
      width: this.canvas.clientWidth,
      height: this.canvas.clientHeight,
      pixelRatio,
      palette: readColours(DEFAULTS, style, prefersDark),
      colours: (defaults) => readColours(defaults, style, prefersDark),
      fontFamily: style.fontFamily,
      time: performance.now(),
    };
  }

  invalidate(): void {
    if (this.signal.aborted) return;
    this.#frame ??= requestAnimationFrame(() => {
      this.#frame = null;
      this.#repaint();
    });
  }

  dispose(): void {
    this.#lifetime.abort();
    this.#resizes.disconnect();
    if (this.#frame !== null) cancelAnimationFrame(this.#frame);
  }

  #watchPixelRatio(): void {
    const onChange = () => {
      this.invalidate();
      this.#watchPixelRatio();
    };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", onChange, {
      once: true,
      signal: this.signal,
    });
  }

  #repaint(): void {
    const canvas = this.canvas;
    const { clientWidth: width, clientHeight: height } = canvas;
    if (width === 0 || height === 0) return;

    const pixelRatio = devicePixelRatio;
    const { left, right, top, bottom } = canvas.getBoundingClientRect();
    const across = devicePixels(width, left, right);
    const down = devicePixels(height, top, bottom);
    if (canvas.width !== across || canvas.height !== down) {
      canvas.width = across;
      canvas.height = down;
      // A canvas that CSS does not size takes the size of its bitmap, and would grow for ever.
      if (canvas.clientWidth !== width) canvas.style.width = `${width}px`;
      if (canvas.clientHeight !== height) canvas.style.height = `${height}px`;
    }

    const pen = this.#pen;
    pen.setTransform(pixelRatio, 0, 0, pixelRatio, 0, 0);
    pen.clearRect(0, 0, width + 1, height + 1);
    pen.save();
    const moving = this.#paint(this.sheetFor(pen, pixelRatio));
    pen.restore();
    if (moving) this.invalidate();
  }
}

/**
 * How many of the screen's pixels lie between two edges. A layout can put them at fractions that
 * `length` has rounded away, and a bitmap that is one pixel out gets stretched and blurs.
 */
function devicePixels(length: number, start: number, end: number): number {
  const borderedOrScaled = Math.abs(end - start - length) > 1;
  if (borderedOrScaled) return Math.round(length * devicePixelRatio);
  return Math.round(end * devicePixelRatio) - Math.round(start * devicePixelRatio);
}
