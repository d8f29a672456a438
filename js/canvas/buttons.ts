import type { Surface } from "./surface.js";

/** Follows the mouse over a canvas that has buttons inside it, and repaints as either changes. */
export class Pointer {
  /** Null while the mouse is away, or the keyboard has taken over. */
  event: MouseEvent | null = null;

  constructor(canvas: HTMLCanvasElement, surface: Surface, onClick: (event: MouseEvent) => void) {
    const { signal } = surface;
    const point = (event: MouseEvent | null) => {
      this.event = event;
      surface.invalidate();
    };
    canvas.addEventListener("mousemove", point, { signal });
    canvas.addEventListener("mouseleave", () => point(null), { signal });
    canvas.addEventListener("focusin", () => point(null), { signal });
    canvas.addEventListener("focusout", () => surface.invalidate(), { signal });
    canvas.addEventListener("click", onClick, { signal });
  }
}
