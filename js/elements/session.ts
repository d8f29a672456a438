import { nothing, render } from "lit/html.js";
import { init } from "../base/init.js";
import { retireIdleWorkers } from "../run/pool.js";
import type { LongCall } from "../ui/long-call.js";
import { failure } from "./message.js";

/** As many as fit on two lines of a narrow column, or near enough. */
export const MOST_CHIPS = 4;

/** What an element shows. If `render` throws, the element says why until it no longer does. */
export interface Content {
  render(): unknown;
  /** Called after each render, with whether the visitor can see the result. */
  setVisible?(visible: boolean): void;
}

export type OpenContent = (session: Session) => Promise<Content>;

/** For `render`, so that the element shows the error in place of its content. */
export function throwIfFailed(call: LongCall<unknown> | null): void {
  if (call?.status.phase === "failed") throw call.status.error;
}

/** Renders one content in an element, and owns its resources, until `signal` aborts. */
export class Session {
  readonly element: HTMLElement;
  readonly signal: AbortSignal;
  readonly #root = document.createElement("div");
  #content: Content | null = null;
  #visible = false;
  #renderIsDue = false;

  constructor(element: HTMLElement, signal: AbortSignal) {
    this.element = element;
    this.signal = signal;
    signal.addEventListener("abort", () => {
      // Removing the canvases disposes of their views.
      render(nothing, this.#root);
      retireIdleWorkers();
    });
  }

  setVisible(visible: boolean): void {
    if (visible !== this.#visible) this.refresh();
    this.#visible = visible;
  }

  /** Returns the node that the content is rendered in. */
  async start(open: OpenContent, wasm: WebAssembly.Module | undefined): Promise<Node> {
    await init(wasm);
    this.signal.throwIfAborted();
    this.#content = await open(this);
    this.signal.throwIfAborted();
    this.#render();
    return this.#root;
  }

  /** Disposes of a resource when the session ends. If it already has, this throws too. */
  use<Resource extends { dispose(): void }>(resource: Resource): Resource {
    if (this.signal.aborted) resource.dispose();
    this.signal.throwIfAborted();
    this.signal.addEventListener("abort", () => resource.dispose());
    return resource;
  }

  readonly refresh = () => {
    if (this.#renderIsDue) return;
    this.#renderIsDue = true;
    queueMicrotask(() => {
      this.#renderIsDue = false;
      if (!this.signal.aborted) this.#render();
    });
  };

  #render(): void {
    try {
      render(this.#content?.render(), this.#root);
      this.#content?.setVisible?.(this.#visible);
    } catch (error) {
      render(failure(this.element, error), this.#root);
      this.#content?.setVisible?.(false);
    }
  }
}
