import { loaded } from "../../base/errors.js";
import { EmbeddedElement } from "../embedded-element.js";
import type { OpenContent } from "../session.js";

/** A `PolicyGraph`, from any copy of the package, or the text that its `save` returns. */
export type GraphInput = { save(): string } | string;

/**
 * `<policygraph-view>`: any saved graph, to walk through and question. Its attributes are `src`,
 * `state`, `view`, `x`, `y`, `colour` and `hide`.
 */
export class PolicyGraphViewElement extends EmbeddedElement {
  /** @internal */
  static readonly observedAttributes = ["src", "state", "view", "x", "y", "colour", "hide"];

  #graph: GraphInput | null = null;
  #saved: string | Error | null = null;

  /** @internal */
  constructor() {
    super();
    // A graph that was set before the element was registered would hide the accessor.
    if (Object.hasOwn(this, "graph")) {
      const { graph } = this;
      Reflect.deleteProperty(this, "graph");
      this.graph = graph;
    }
  }

  /** Shown instead of `src` while it is set. It is copied, so it may be disposed of at once. */
  get graph(): GraphInput | null {
    return this.#graph;
  }

  /** Null goes back to `src`. */
  set graph(graph: GraphInput | null) {
    if ((graph ?? null) === this.#graph) return;
    this.#graph = graph ?? null;
    this.#saved = this.#graph === null ? null : textOf(this.#graph);
    this.reopen();
  }

  /** @internal */
  protected override async loadOpener(): Promise<OpenContent> {
    const saved = this.#saved;
    if (saved instanceof Error) throw saved;
    const { openViewer } = await loaded("its code", import("./viewer.js"));
    return (session) => openViewer(session, saved);
  }

  /** @internal */
  protected override isSource(attribute: string): boolean {
    return attribute === "src";
  }
}

function textOf(graph: GraphInput): string | Error {
  if (typeof graph === "string") return graph;
  if (typeof graph.save !== "function") {
    return new TypeError("expected graph to be a PolicyGraph, or the text that its save() returns");
  }
  try {
    return graph.save();
  } catch (error) {
    return error instanceof Error ? error : new Error(String(error));
  }
}
