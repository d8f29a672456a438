import { setImmediate } from "node:timers/promises";
import { PolicyGraphError, type Progress, type WorkOptions } from "../index.js";

const CLEAR_LINE = "\r\x1b[K";

/** Results go to standard output, and all else to standard error. */
export class Terminal {
  readonly #json: boolean;
  #hasProgress = false;

  constructor(json: boolean) {
    this.#json = json;
    // A reader such as `head` may leave early.
    process.stdout.on("error", (error: NodeJS.ErrnoException) => {
      if (error.code === "EPIPE") return;
      this.fail("write-failed", `could not write the output: ${error.message}`);
      process.exitCode = 1;
    });
  }

  /**
   * Makes a long call: its progress shows on a terminal, and Ctrl+C cancels it. At other times
   * Ctrl+C is left to end the process, since a listener could not run during synchronous work.
   */
  async longCall<Result>(
    label: string,
    work: (options: WorkOptions) => Promise<Result>,
  ): Promise<Result> {
    const onProgress = ({ done, total }: Progress) => {
      const amount = Number.isFinite(total)
        ? `${Math.floor((100 * done) / Math.max(total, 1))}%`
        : `${Math.floor(done / 1e6)} MB`;
      process.stderr.write(`${CLEAR_LINE}${label} ${amount}`);
      this.#hasProgress = true;
    };
    const interrupt = new AbortController();
    const [abort, { signal }] = [() => interrupt.abort(), interrupt];
    process.once("SIGINT", abort);
    try {
      const result = await work({
        signal,
        onProgress: process.stderr.isTTY ? onProgress : undefined,
      });
      // A SIGINT during the last slice is delivered at the event loop's next poll, between these two.
      await setImmediate();
      await setImmediate();
      if (signal.aborted) throw new PolicyGraphError("cancelled", "the work was cancelled");
      return result;
    } finally {
      process.off("SIGINT", abort);
    }
  }

  /** Prints `data` with `--json`, and otherwise `words`. */
  result(data: unknown, words: string): void {
    this.print(this.#json ? JSON.stringify(data) : words);
  }

  print(words: string): void {
    this.write(`${escapeControls(words)}\n`);
  }

  /** Writes a file's contents, without escaping. */
  write(text: string): void {
    this.#clear();
    process.stdout.write(text);
  }

  note(words: string): void {
    this.#clear();
    process.stderr.write(`${escapeControls(words)}\n`);
  }

  fail(code: string, message: string): void {
    this.note(
      this.#json ? JSON.stringify({ error: { code, message } }) : `policygraph: ${message}`,
    );
  }

  #clear(): void {
    if (this.#hasProgress) process.stderr.write(CLEAR_LINE);
    this.#hasProgress = false;
  }
}

/** Names come from users' files, and must not inject terminal escape sequences. */
function escapeControls(words: string): string {
  const escaped = (control: string) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return words.replace(/(?!\n)\p{Cc}/gu, escaped);
}

/** Aligns rows of cells in columns. */
export function table(rows: readonly (readonly string[])[]): string {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [at, cell] of row.entries()) widths[at] = Math.max(widths[at] ?? 0, cell.length);
  }
  const line = (row: readonly string[]) => row.map((cell, at) => cell.padEnd(widths[at] ?? 0));
  return rows.map((row) => `  ${line(row).join("  ")}`.trimEnd()).join("\n");
}

export function percent(share: number): string {
  return `${(share * 100).toFixed(1)}%`;
}
