import type { Progress, WorkOptions } from "../index.js";

const CLEAR_LINE = "\r\x1b[K";

/** Results go to standard output, and all else to standard error. */
export class Terminal {
  readonly #json: boolean;
  readonly #interrupt = new AbortController();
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

  /** The options of a long call: its progress shows on a terminal, and Ctrl+C cancels it. */
  watch(label: string): WorkOptions {
    const onProgress = ({ done, total }: Progress) => {
      const amount = Number.isFinite(total)
        ? `${Math.floor((100 * done) / Math.max(total, 1))}%`
        : `${Math.floor(done / 1e6)} MB`;
      process.stderr.write(`${CLEAR_LINE}${label} ${amount}`);
      this.#hasProgress = true;
    };
    process.once("SIGINT", () => this.#interrupt.abort());
    const { signal } = this.#interrupt;
    return { signal, onProgress: process.stderr.isTTY ? onProgress : undefined };
  }

  /** The data under `--json`, and otherwise the words. */
  result(data: unknown, words: string): void {
    this.print(this.#json ? JSON.stringify(data) : words);
  }

  print(words: string): void {
    this.write(`${printable(words)}\n`);
  }

  /** A file's contents, as they are. */
  write(text: string): void {
    this.#clear();
    process.stdout.write(text);
  }

  note(words: string): void {
    this.#clear();
    process.stderr.write(`${printable(words)}\n`);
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

/** Names come from users' files, and must not steer the terminal. */
function printable(words: string): string {
  const escaped = (control: string) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return words.replace(/(?!\n)\p{Cc}/gu, escaped);
}

/** Rows of cells in columns. */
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
