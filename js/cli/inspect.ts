// `fit --inspect`: what was guessed about traces, their fidelity, and advice.

import {
  type ColumnReport,
  type LearnedSize,
  PolicyGraphError,
  type TraceAdvice,
  type TraceReport,
  TraceSample,
} from "../index.js";
import { open, withFileName } from "./input.js";
import { inFlagTerms } from "./messages.js";
import { percent, type Terminal, table } from "./terminal.js";
import { type TraceFlags, traceOptions } from "./trace-flags.js";

export async function inspect(path: string, values: TraceFlags, terminal: Terminal): Promise<void> {
  const settings = await traceOptions(values);
  await withFileName(path, async () => {
    const file = await open(path);
    const [report, advice] = await terminal.longCall("Reading", async (work) => {
      const sample = await TraceSample.read(file, { ...settings, ...work });
      const options = { ...settings, signal: work.signal };
      return [await sample.inspectAsync(options), await sample.adviseAsync(options)] as const;
    });
    terminal.result({ ...report, discretizer: undefined, advice }, describe(report, advice));
    if (report.problem) throw new PolicyGraphError(report.problem.code, report.problem.message);
  });
}

function describe(report: TraceReport, advice: TraceAdvice): string {
  const { rows, complete, spread, guessed, details, notes, summary, fidelity, learned } = report;
  const role = ({ role }: ColumnReport) =>
    guessed.some((it) => it === role) ? `${role} (guessed)` : role;
  const lines = [
    `${complete ? "All" : spread ? "From all over the file," : "The first"} ${rows.toLocaleString("en")} rows:`,
    table(
      details.map((column) => [column.name, role(column), contents(column), definition(column)]),
    ),
    ...notes.map(inFlagTerms),
  ];
  if (summary) lines.push(`They give ${summary.nodes} nodes and ${summary.edges} edges.`);
  if (fidelity) {
    const figures = (it: typeof fidelity.baseline) =>
      `${percent(it.agreement)} agreement, ${it.logLoss.toFixed(3)} bits of log-loss`;
    lines.push(
      `Held out: ${figures(fidelity)}.`,
      `Without predicates: ${figures(fidelity.baseline)}.`,
    );
  }
  if (learned && learned.curve.length > 1) {
    const sizes = learned.curve.filter(
      ({ states }) => Number.isInteger(Math.log2(states)) || states === learned.states,
    );
    const row = (it: LearnedSize) => [`${it.states} states`, percent(it.agreement)];
    lines.push("Held-out agreement with fewer states (--max-states):", table(sizes.map(row)));
  }
  const changes = [...advice.add, ...advice.remove];
  return [...lines, ...changes.map(({ text, reason }) => `${text}? ${reason}`)].join("\n");
}

function definition({ expression }: ColumnReport): string {
  return expression === undefined ? "" : `= ${expression}`;
}

function contents({ cuts, histogram, values, distinct }: ColumnReport): string {
  if (cuts?.length) return `cut at ${cuts.join(", ")}`;
  if (histogram && distinct > 6) return `${histogram.min} to ${histogram.max}`;
  const names = values.slice(0, 6).map(({ name }) => name || "(empty)");
  return names.join(", ") + (distinct > names.length ? ", …" : "");
}
