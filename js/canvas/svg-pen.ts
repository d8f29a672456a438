// Lets the code that paints a canvas write SVG instead.

type Style = Pick<
  CanvasRenderingContext2D,
  | "fillStyle"
  | "strokeStyle"
  | "globalAlpha"
  | "lineWidth"
  | "lineCap"
  | "lineJoin"
  | "font"
  | "textAlign"
  | "textBaseline"
>;

/** The part of a canvas's context that SVG can stand in for. */
export interface VectorPen extends Style {
  save(): void;
  restore(): void;
  translate(x: number, y: number): void;
  scale(x: number, y: number): void;
  rotate(radians: number): void;
  setLineDash(lengths: number[]): void;
  beginPath(): void;
  closePath(): void;
  moveTo(x: number, y: number): void;
  lineTo(x: number, y: number): void;
  bezierCurveTo(x1: number, y1: number, x2: number, y2: number, x: number, y: number): void;
  /** Whole and upright only. */
  ellipse(x: number, y: number, rx: number, ry: number, tilt: 0, start: 0, end: number): void;
  roundRect(x: number, y: number, width: number, height: number, radius: number | number[]): void;
  /** Only between `save` and `restore`. */
  clip(): void;
  fill(): void;
  stroke(): void;
  fillText(text: string, x: number, y: number): void;
  strokeText(text: string, x: number, y: number): void;
  measureText(text: string): { readonly width: number };
}

/** Measures text. */
export type Ruler = Pick<VectorPen, "font" | "measureText">;

const ANCHORS = { left: "start", start: "start", center: "middle", right: "end", end: "end" };
/** In ems, from the middle of a line to its baseline. Many editors ignore `dominant-baseline`. */
const BASELINE = 0.3;

/** Unlike a canvas, it transforms a path when that is painted, not while it is built. */
export class SvgPen implements VectorPen {
  fillStyle: Style["fillStyle"] = "#000000";
  strokeStyle: Style["strokeStyle"] = "#000000";
  globalAlpha = 1;
  lineWidth = 1;
  lineCap: CanvasLineCap = "butt";
  lineJoin: CanvasLineJoin = "miter";
  /** Weight, size in pixels and family, in that order. */
  font = "400 10px sans-serif";
  textAlign: CanvasTextAlign = "start";
  textBaseline: CanvasTextBaseline = "middle";
  readonly #ruler: Ruler;
  readonly #elements: string[] = [];
  readonly #saved: { style: Style; transform: string; dashes: string; clips: number }[] = [];
  #transform = "";
  #dashes = "";
  #path = "";
  /** How many clipped groups are open. */
  #clips = 0;

  constructor(ruler: Ruler) {
    this.#ruler = ruler;
  }

  /** The file's text, in parts. */
  toParts(width: number, height: number): string[] {
    const viewBox = `0 0 ${width} ${height}`;
    const root = attributes({ xmlns: "http://www.w3.org/2000/svg", width, height, viewBox });
    return [`<svg${root}>\n`, ...this.#elements, "</svg>\n"];
  }

  save(): void {
    this.#saved.push({
      style: { ...this },
      transform: this.#transform,
      dashes: this.#dashes,
      clips: this.#clips,
    });
  }

  restore(): void {
    const saved = this.#saved.pop();
    if (!saved) return;
    Object.assign(this, saved.style);
    this.#transform = saved.transform;
    this.#dashes = saved.dashes;
    for (; this.#clips > saved.clips; this.#clips--) this.#elements.push("</g>\n");
  }

  translate(x: number, y: number): void {
    this.#transform += `translate(${numbers(x, y)})`;
  }

  scale(x: number, y: number): void {
    this.#transform += `scale(${x} ${y})`;
  }

  rotate(radians: number): void {
    this.#transform += `rotate(${numbers((radians * 180) / Math.PI)})`;
  }

  setLineDash(lengths: number[]): void {
    this.#dashes = lengths.join(" ");
  }

  beginPath(): void {
    this.#path = "";
  }

  closePath(): void {
    this.#path += "Z";
  }

  moveTo(x: number, y: number): void {
    this.#path += `M${numbers(x, y)}`;
  }

  lineTo(x: number, y: number): void {
    this.#path += `${this.#path ? "L" : "M"}${numbers(x, y)}`;
  }

  bezierCurveTo(...coordinates: number[]): void {
    this.#path += `C${numbers(...coordinates)}`;
  }

  ellipse(x: number, y: number, rx: number, ry: number): void {
    const half = (dx: number) => `a${numbers(rx, ry, 0, 1, 1, dx, 0)}`;
    this.#path += `M${numbers(x + rx, y)}${half(-2 * rx)}${half(2 * rx)}Z`;
  }

  roundRect(x: number, y: number, width: number, height: number, radius: number | number[]): void {
    const radii = [radius].flat().map((it) => Math.min(it, width / 2, height / 2));
    // Clockwise from the top left. With fewer than four, opposite corners are alike.
    const [a = 0, b = a, c = a, d = b] = radii;
    const corner = (r: number, dx: number, dy: number) =>
      r > 0 ? `a${numbers(r, r, 0, 0, 1, r * dx, r * dy)}` : "";
    this.#path +=
      `M${numbers(x + a, y)}h${numbers(width - a - b)}${corner(b, 1, 1)}` +
      `v${numbers(height - b - c)}${corner(c, -1, 1)}h${numbers(c + d - width)}` +
      `${corner(d, -1, -1)}v${numbers(d + a - height)}${corner(a, 1, -1)}Z`;
  }

  clip(): void {
    // Named by its shape, since the ids of several pictures meet when a page inlines them.
    const id = `clip-${(this.#transform + this.#path).replace(/\W+/g, "_")}`;
    const path = attributes({ d: this.#path, transform: this.#transform });
    this.#elements.push(
      `<clipPath id="${id}"><path${path}/></clipPath>\n<g clip-path="url(#${id})">\n`,
    );
    this.#clips++;
  }

  fill(): void {
    if (this.#path) this.#add("path", { d: this.#path, fill: String(this.fillStyle) });
  }

  stroke(): void {
    if (this.#path) this.#add("path", { d: this.#path, ...this.#outline() });
  }

  fillText(text: string, x: number, y: number): void {
    this.#addText(text, x, y, { fill: String(this.fillStyle) });
  }

  strokeText(text: string, x: number, y: number): void {
    this.#addText(text, x, y, this.#outline());
  }

  measureText(text: string): { readonly width: number } {
    this.#ruler.font = this.font;
    return this.#ruler.measureText(text);
  }

  #outline(): Attributes {
    return {
      fill: "none",
      stroke: String(this.strokeStyle),
      "stroke-width": numbers(this.lineWidth),
      "stroke-linecap": this.lineCap,
      "stroke-linejoin": this.lineJoin,
      "stroke-dasharray": this.#dashes,
    };
  }

  #addText(text: string, x: number, y: number, paint: Attributes): void {
    if (text === "") return;
    const [, weight = "", size = "", family = ""] = /^(\d+) ([\d.]+)px (.*)$/.exec(this.font) ?? [];
    const point = { x: numbers(x), y: numbers(y + BASELINE * Number(size)) };
    const font = { "font-family": family, "font-size": size, "font-weight": weight };
    const flow = { "text-anchor": ANCHORS[this.textAlign], "xml:space": "preserve" };
    this.#add("text", { ...point, ...font, ...flow, ...paint }, text);
  }

  #add(tag: string, own: Attributes, text = ""): void {
    const opacity = this.globalAlpha < 1 ? numbers(this.globalAlpha) : "";
    const all = attributes({ ...own, opacity, transform: this.#transform });
    this.#elements.push(`<${tag}${all}>${escaped(text)}</${tag}>\n`);
  }
}

type Attributes = Readonly<Record<string, string | number>>;

/** Leaves out the empty ones. */
function attributes(values: Attributes): string {
  return Object.entries(values)
    .map(([name, value]) => (value === "" ? "" : ` ${name}="${escaped(String(value))}"`))
    .join("");
}

function numbers(...values: number[]): string {
  return values.map((value) => Math.round(value * 100) / 100).join(" ");
}

/** XML has no spelling at all for most control characters, or for half a surrogate pair. */
function escaped(text: string): string {
  return text
    .replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, " ")
    .replace(/[<>&"]/g, (symbol) => `&#${symbol.charCodeAt(0)};`);
}
