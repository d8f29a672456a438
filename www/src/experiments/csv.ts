import { agentTitle, envTitle } from "../kitchens/registry.js";
import { STRATEGIES } from "../settings/evaluation.js";
import type { Experiment } from "./experiment.js";

type Cell = string | number | null | undefined;

function field(cell: Cell): string {
  if (typeof cell !== "string") return String(cell ?? "");
  // A spreadsheet would run a visitor's title that looks like a formula.
  const text = /^\s*[=+\-@]|^[\t\r]/.test(cell) ? `'${cell}` : cell;
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** A row for each surrogate, unrounded, with the settings that reproduce it. */
export function csvOf({ settings, results }: Experiment): string {
  const rows = results.flatMap((result) =>
    STRATEGIES.map(({ name: strategy }): Record<string, Cell> => {
      const { original, surrogate, ...fidelity } = result[strategy];
      return {
        kitchen: envTitle(result.kitchen),
        predicates: result.predicates,
        strategy,
        agent: agentTitle(settings.agent),
        partner: agentTitle(settings.partner),
        seat: settings.seat,
        reward: settings.reward,
        seed: settings.seed,
        episodes: settings.episodes,
        trials: settings.trials,
        nodes: result.stats.nodes,
        edges: result.stats.edges,
        ...prefixed("original", original),
        ...prefixed("surrogate", surrogate),
        transferred_learning: fidelity.transferredLearning,
        transferred_learning_low: fidelity.transferredLearningInterval?.low,
        transferred_learning_high: fidelity.transferredLearningInterval?.high,
        deviation_ratio: fidelity.deviationRatio,
        unseen: fidelity.unseen,
        agreement: fidelity.agreement,
        log_loss: fidelity.logLoss,
        comparable: String(fidelity.comparable),
      };
    }),
  );
  const lines = [Object.keys(rows[0] ?? {}), ...rows.map((row) => Object.values(row))];
  return lines.map((cells) => `${cells.map(field).join(",")}\r\n`).join("");
}

function prefixed(prefix: string, figures: object): Record<string, Cell> {
  return Object.fromEntries(Object.entries(figures).map(([key, it]) => [`${prefix}_${key}`, it]));
}
