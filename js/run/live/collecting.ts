// Hands what the user's own code sees and does to the collector in src/api/collecting/named.rs.

import * as check from "../../base/check.js";
import { Owned } from "../../base/engine.js";
import type { ActionOrPair } from "../../base/vocabulary.js";
import { CollectorHandle } from "../../generated/policygraph-import.js";
import type { Run, RunResult } from "../run.js";
import type { Collected, Recording } from "../specs.js";
import { runLive } from "./index.js";
import type { LiveSurrogate } from "./surrogate.js";
import { actionText, type Terms } from "./values.js";

interface Keeping {
  /** Without it, episodes are kept whole. */
  readonly rowsPerEpisode?: number;
  /** `isFull` says that it is time to take the rows. */
  onEpisode?(isFull: boolean, recording: Recording | undefined): void;
  /** Called for each decision. It may give another action to play. */
  overrule?(seen: Terms, action: ActionOrPair): ActionOrPair | undefined;
}

/** The rows of any number of runs in one environment. The readers must be loaded. */
export class RowCollector {
  /** Made once the environment's actions are known. */
  #handle: Owned<CollectorHandle> | undefined;

  collect(
    options: { env: unknown; discretizer?: unknown },
    run: Run<LiveSurrogate<unknown>>,
    { rowsPerEpisode, onEpisode, overrule }: Keeping,
  ): Promise<RunResult> {
    return runLive(options, { ...run, observe: "count" }, (discretizer) => (actions, context) => {
      this.#handle ??= new Owned("collector", () => new CollectorHandle(JSON.stringify(actions)));
      const handle = this.#handle;
      handle.use((it) => it.keep(rowsPerEpisode));
      const seen: Terms[] = [];
      return {
        async see(player, observation) {
          const terms = await context.describe(discretizer, observation, player);
          if (typeof terms === "string") {
            throw check.invalid("the result of the discretizer", terms, "an object of columns");
          }
          seen[player] = terms;
          const numbers = new Float64Array(terms.length).fill(Number.NaN);
          const words = terms.map(([name, text], column) => {
            const cell = numberOrText(text);
            if (typeof cell === "number") numbers[column] = cell;
            return [name, typeof cell === "number" ? "" : text];
          });
          handle.use((it) => it.see(player, JSON.stringify(words), numbers));
        },
        decide(player, action) {
          const isList = typeof action === "object";
          const numbers = Float64Array.from(
            isList ? (action as readonly number[]) : typeof action === "number" ? [action] : [],
          );
          handle.use((it) => it.decide(player, actionText(action), numbers, isList));
        },
        overrule: (player, action) => overrule?.(seen[player] ?? [], action),
        pay(player, { reward, shaping = 0, terminated = false, truncated = false }) {
          handle.use((it) => it.pay(player, reward, shaping, terminated, truncated));
        },
        endEpisode(recording) {
          const isFull = handle.use((it) => it.endEpisode());
          onEpisode?.(isFull, recording);
        },
        finish: () => undefined,
        dispose() {},
      };
    });
  }

  /** Those collected since the last call. */
  take(): Collected {
    return this.#handle?.use((it) => it.take()) as unknown as Collected;
  }

  dispose(): void {
    this.#handle?.dispose();
  }
}

export function numberOrText(text: string): number | string {
  return String(Number(text)) === text ? Number(text) : text;
}
