import {
  type ColumnReport,
  type FromTracesOptions,
  PolicyGraph,
  PolicyGraphError,
  type TraceAdvice,
  type TraceReport,
  TraceSample,
  type TraceSettings,
} from "../index.js";
import { FLAG, number, type Parsed, splitList, TEXT, TEXTS, UsageError } from "./command.js";
import { FileError, open, readBytes, withFileName } from "./input.js";
import { percent, type Terminal, table } from "./terminal.js";

export const TRACE_OPTIONS = {
  column: TEXTS,
  state: TEXTS,
  ignore: TEXTS,
  cuts: TEXTS,
  categories: TEXTS,
  agent: TEXT,
  settings: TEXT,
  delimiter: TEXT,
  decimal: TEXT,
  "any-order": FLAG,
};

type Values = Parsed<typeof TRACE_OPTIONS>["values"];

export async function fitTraces(
  path: string,
  values: Values,
  terminal: Terminal,
  notes: string[],
): Promise<PolicyGraph> {
  const options = { ...(await optionsOf(values)), onNote: (note: string) => notes.push(note) };
  return withFileName(path, async () => {
    const file = await open(path);
    return terminal.longCall("Reading", (work) =>
      PolicyGraph.fromTraces(file, { ...options, ...work }),
    );
  });
}

export async function inspect(path: string, values: Values, terminal: Terminal): Promise<void> {
  const settings = await optionsOf(values);
  await withFileName(path, async () => {
    const file = await open(path);
    const [report, advice] = await terminal.longCall("Reading", async (work) => {
      const sample = await TraceSample.read(file, { ...settings, ...work });
      const options = { ...settings, signal: work.signal };
      return [await sample.inspectAsync(options), await sample.adviseAsync(options)] as const;
    });
    terminal.result({ ...report, advice }, describe(report, advice));
    if (report.problem) throw new PolicyGraphError(report.problem.code, report.problem.message);
  });
}

async function optionsOf(values: Values): Promise<FromTracesOptions> {
  const saved = values.settings === undefined ? {} : await readSettings(values.settings);
  const roles = (values.column ?? []).map((text) => pair("column", text, text.indexOf("=")));
  const cuts = (values.cuts ?? []).map((text) => pair("cuts", text, text.lastIndexOf("=")));
  return {
    columns: {
      ...saved.columns,
      ...Object.fromEntries(roles.map(([role, name]) => [role, name || null])),
      ...(values.state && { state: values.state.flatMap(splitList) }),
      ...(values.ignore && { ignore: values.ignore.flatMap(splitList) }),
    },
    cuts: {
      ...saved.cuts,
      ...Object.fromEntries(
        (values.categories ?? []).flatMap(splitList).map((name) => [name, null]),
      ),
      ...Object.fromEntries(
        cuts.map(([name, at]) => [name, splitList(at).map((it) => number("cuts", it))]),
      ),
    },
    agent: values.agent ?? saved.agent,
    delimiter: values.delimiter === "\\t" ? "\t" : values.delimiter,
    decimal: values.decimal as "." | "," | undefined,
    inOrder: !values["any-order"],
  };
}

async function readSettings(path: string): Promise<TraceSettings> {
  const text = new TextDecoder().decode(await readBytes(path));
  try {
    return { ...JSON.parse(text) };
  } catch (cause) {
    const message = `${path}: it is not valid JSON; expected what --inspect --json prints`;
    throw new FileError("invalid-file", message, { cause });
  }
}

function pair(option: string, text: string, equals: number): [string, string] {
  if (equals < 1) throw new UsageError(`--${option} is "${text}"; expected a name, then =`);
  return [text.slice(0, equals), text.slice(equals + 1)];
}

function describe(report: TraceReport, advice: TraceAdvice): string {
  const { rows, complete, details, notes, summary, fidelity } = report;
  const lines = [
    `${complete ? "All" : "The first"} ${rows.toLocaleString("en")} rows:`,
    table(details.map((column) => [column.name, column.role, contents(column)])),
    ...notes,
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
  const changes = [...advice.add, ...advice.remove];
  return [...lines, ...changes.map(({ text, reason }) => `${text}? ${reason}`)].join("\n");
}

function contents({ cuts, histogram, values, distinct }: ColumnReport): string {
  if (cuts?.length) return `cut at ${cuts.join(", ")}`;
  if (histogram && distinct > 6) return `${histogram.min} to ${histogram.max}`;
  const names = values.slice(0, 6).map(({ name }) => name || "(empty)");
  return names.join(", ") + (distinct > names.length ? ", …" : "");
}
