import type { Session } from "../session.js";

/** A view on a canvas of its own, which outlives any one drawing of the element. */
export class Picture<View extends { dispose(): void }> {
  readonly view: View;
  readonly #canvas = document.createElement("canvas");

  constructor(session: Session, role: string, mount: (canvas: HTMLCanvasElement) => View) {
    this.#canvas.role = role;
    this.view = session.use(mount(this.#canvas));
  }

  /** The canvas, to put in a template. */
  labelled(label: string): HTMLCanvasElement {
    this.#canvas.ariaLabel = label;
    return this.#canvas;
  }
}
