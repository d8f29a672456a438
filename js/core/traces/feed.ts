import { Monitor } from "../../base/monitor.js";
import { textPieces } from "../../files/read.js";
import type { FileInput } from "../../files/source.js";
import type { TraceReadOptions } from "./types.js";

/** Hands a file to a reader piece by piece, and reports how far that has got. */
export class Feed {
  readonly #input: FileInput;
  readonly #monitor: Monitor;
  readonly #progress = { done: 0, total: 0 };

  constructor(input: FileInput, options: TraceReadOptions) {
    this.#input = input;
    this.#monitor = new Monitor(options);
  }

  /** Goes on until `push` returns true, or the file ends. */
  async into(push: (utf8: Uint8Array) => unknown): Promise<void> {
    const encoder = new TextEncoder();
    for await (const text of textPieces("the traces", this.#input, this.#monitor, this.#progress)) {
      if (push(typeof text === "string" ? encoder.encode(text) : text)) break;
    }
  }

  reportDone(): void {
    const { done, total } = this.#progress;
    const size = Number.isFinite(total) ? total : done;
    this.#monitor.report({ done: size, total: size });
  }
}
