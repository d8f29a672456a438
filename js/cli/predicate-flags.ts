// The flags that learn, define, borrow and name predicates, for traces and for agents that play.

import { PolicyGraph, type TraceSettings } from "../index.js";
import { FLAG, optionalNumber, type Parsed, TEXT, TEXTS, UsageError } from "./command.js";
import { readBytes, withFileName } from "./input.js";

export const PREDICATE_OPTIONS = {
  learn: FLAG,
  "max-states": TEXT,
  define: TEXTS,
  discretizer: TEXT,
};

export const PREDICATE_HELP = `  --learn                  Learns a small tree of tests, in place of cutting each column
  --max-states <number>    The same, with 2 to 256 states at most. Default: 32; in a kitchen 128
  --define <name=formula>  Adds a predicate of your own: "speed = abs(vx)". Repeat it for more
  --discretizer <graph>    Counts by the predicates of this saved graph, so that the two merge`;

export const NAME_HELP = `  --name <predicate:value=words>
                           Names a bin or a test's answer: "speed: below 0.5 = slow". A predicate
                           may be its place, from 0, as in "0: yes = falling fast"`;

type Predicates = Pick<TraceSettings, "learn" | "define" | "discretizer">;

export async function predicateOptions(
  values: Parsed<typeof PREDICATE_OPTIONS>["values"],
  saved: Predicates = {},
): Promise<Predicates> {
  const maxStates = optionalNumber("max-states", values["max-states"]);
  const path = values.discretizer;
  const define = values.define && definitionsIn(values.define);
  if (path === undefined) {
    return {
      learn: maxStates === undefined ? (values.learn ?? saved.learn) : { maxStates },
      define: (saved.define || define) && { ...saved.define, ...define },
    };
  }
  const other = ["learn", "max-states", "define"].find((flag) => flag in values);
  if (other) throw new UsageError(`--discretizer gives the predicates; expected no --${other}`);
  const load = async () => PolicyGraph.load((await readBytes(path)).toString());
  return { discretizer: await withFileName(path, load) };
}

function definitionsIn(flags: readonly string[]): Record<string, string> {
  const definitions = new Map<string, string>();
  for (const text of flags) {
    const [, name, expression] = /^\s*([^\s=<>!][^=<>!]*?)\s*=(?!=)\s*(.*)$/s.exec(text) ?? [];
    if (name === undefined || expression === undefined) {
      throw new UsageError(`--define is "${text}"; expected a name first: "speed = abs(vx)"`);
    }
    if (definitions.has(name)) throw new UsageError(`--define has ${name} twice; expected once`);
    definitions.set(name, expression);
  }
  return Object.fromEntries(definitions);
}

/** Applies each `--name`. Names and words may hold `:` and `=`, so it matches the graph's own names. */
export function withNames(graph: PolicyGraph, flags: readonly string[] = []): PolicyGraph {
  const { variables } = graph.vocabulary;
  const byVariable = new Map<string, [string, string][]>();
  for (const text of flags) {
    const names = variables.map(({ name }) => name);
    const [at, rest] = prefix(text, names, ":") ?? prefix(text, Object.keys(names), ":") ?? [];
    const variable = at === undefined ? undefined : variables[at];
    if (!variable || rest === undefined) {
      const listed = names.slice(0, 20).map((name, place) => `\n  ${place}  ${name}`);
      const more = names.length > listed.length ? "\n  …" : "";
      throw new UsageError(
        `--name is "${text}"; expected a colon after one of these, or its place:${listed.join("")}${more}`,
      );
    }
    const values = variable.values.map(({ name }) => name);
    const [value = -1, words = ""] = prefix(rest, values, "=") ?? [];
    const name = values[value];
    if (name === undefined) {
      const listed = values.slice(0, 20).join(", ");
      throw new UsageError(`--name is "${text}"; expected = after one of: ${listed}`);
    }
    byVariable.set(variable.name, [...(byVariable.get(variable.name) ?? []), [name, words]]);
  }
  const values = Array.from(byVariable, ([name, words]) => [name, Object.fromEntries(words)]);
  return values.length > 0 ? graph.reword({ values: Object.fromEntries(values) }) : graph;
}

/** The place of the name that the text starts with, before this mark, and the text after the mark. */
function prefix(text: string, names: readonly string[], mark: string): [number, string] | null {
  const after = (name: string) => text.trimStart().slice(name.length).trimStart();
  const at = names.findIndex((it) => text.trimStart().startsWith(it) && after(it).startsWith(mark));
  return at < 0
    ? null
    : [
        at,
        after(names[at] ?? "")
          .slice(1)
          .trim(),
      ];
}
