import type { Point } from "./shapes.js";
import type { Surface } from "./surface.js";

/**
 * Makes the items of a picture choosable by pointer, keyboard and screen reader. Each item has a
 * button inside the canvas, where it is invisible but takes the focus.
 */
export class CanvasButtons {
  readonly buttons: HTMLButtonElement[] = [];
  readonly #canvas: HTMLCanvasElement;
  readonly #itemAt: (point: Point) => number;
  readonly #caption = document.createElement("p");
  /** Null while the mouse is away, or the keyboard has taken over. */
  #mouse: Point | null = null;

  /** Items are known by their index. `itemAt` gives -1 where there is none. */
  constructor(
    surface: Surface,
    itemAt: (point: Point) => number,
    onChoose: (item: number) => void,
  ) {
    const { canvas, signal } = surface;
    this.#canvas = canvas;
    this.#itemAt = itemAt;
    const track = (event: MouseEvent | null) => {
      this.#mouse = event && [event.offsetX, event.offsetY];
      surface.invalidate();
    };
    const onClick = ({ target, offsetX, offsetY }: MouseEvent) => {
      const isButton = target instanceof HTMLButtonElement;
      onChoose(isButton ? this.buttons.indexOf(target) : itemAt([offsetX, offsetY]));
    };
    canvas.addEventListener("mousemove", track, { signal });
    canvas.addEventListener("mouseleave", () => track(null), { signal });
    canvas.addEventListener("focusin", () => track(null), { signal });
    canvas.addEventListener("focusout", () => surface.invalidate(), { signal });
    canvas.addEventListener("click", onClick, { signal });
    this.clear();
  }

  /** Buttons are reused, so that the focus stays put while a game plays. */
  describe(caption: string, labels: readonly string[]): void {
    this.#caption.textContent = caption;
    if (!this.#caption.parentNode) this.#canvas.append(this.#caption);
    for (const spare of this.buttons.splice(labels.length)) spare.remove();
    labels.forEach((textContent, item) => {
      this.buttons[item] ??= this.#canvas.appendChild(document.createElement("button"));
      Object.assign(this.buttons[item], { type: "button", textContent });
    });
  }

  /** Tells screen readers which items are current, and which are lit for what reason. */
  mark(marksOf: (item: number) => { current: boolean; lit: boolean }, litLabel = ""): void {
    for (const [item, button] of this.buttons.entries()) {
      const { current, lit } = marksOf(item);
      button.setAttribute("aria-current", String(current));
      if (lit) button.setAttribute("aria-description", litLabel);
      else button.removeAttribute("aria-description");
    }
  }

  clear(): void {
    this.buttons.length = 0;
    this.#canvas.replaceChildren();
  }

  /** Sets the cursor and the tooltip. Returns the item pointed at, else the one focused, else -1. */
  updateActive(isChoosable: (item: number) => boolean): number {
    const pointed = this.#mouse ? this.#itemAt(this.#mouse) : -1;
    this.#canvas.style.cursor = pointed >= 0 && isChoosable(pointed) ? "pointer" : "";
    this.#canvas.title = this.buttons[pointed]?.textContent ?? "";
    return pointed >= 0 ? pointed : this.buttons.findIndex((button) => button.matches(":focus"));
  }
}
