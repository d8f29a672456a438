import { render } from "lit/html.js";
import { init } from "../base/init.js";
import { retireIdleWorkers } from "../run/pool.js";

/** What an element shows. If `template` throws, the element says why until it no longer does. */
export interface Content {
  template(): unknown;
}

export type OpenContent = (session: Session) => Promise<Content>;

/** An exhibit's place in an element, from its opening until `signal` aborts. */
export class Session {
  readonly element: HTMLElement;
  readonly signal: AbortSignal;
  readonly #frame: HTMLElement;
  readonly #explain: (error: unknown) => Node;
  readonly #root = document.createElement("div");
  #content: Content | null = null;
  #visible = false;
  #redrawing = false;

  constructor(
    element: HTMLElement,
    frame: HTMLElement,
    signal: AbortSignal,
    explain: (error: unknown) => Node,
  ) {
    this.#explain = explain;
    this.element = element;
    this.signal = signal;
    this.#frame = frame;
    signal.addEventListener("abort", retireIdleWorkers);
  }

  get visible(): boolean {
    return this.#visible;
  }

  setVisible(visible: boolean): void {
    if (visible !== this.#visible) this.redraw();
    this.#visible = visible;
  }

  async start(open: OpenContent, wasm: WebAssembly.Module | undefined): Promise<void> {
    await init(wasm);
    this.signal.throwIfAborted();
    this.#content = await open(this);
    this.signal.throwIfAborted();
    this.#draw();
    this.#frame.replaceChildren(this.#root);
  }

  /** Disposes of a resource when the exhibit closes. If it already has, this throws too. */
  use<Resource extends { dispose(): void }>(resource: Resource): Resource {
    if (this.signal.aborted) resource.dispose();
    this.signal.throwIfAborted();
    this.signal.addEventListener("abort", () => resource.dispose());
    return resource;
  }

  redraw(): void {
    if (this.#redrawing) return;
    this.#redrawing = true;
    queueMicrotask(() => {
      this.#redrawing = false;
      if (!this.signal.aborted) this.#draw();
    });
  }

  #draw(): void {
    try {
      render(this.#content?.template(), this.#root);
    } catch (error) {
      render(this.#explain(error), this.#root);
    }
  }
}
