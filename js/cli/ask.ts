import type { PolicySummary, StateInput } from "../index.js";
import { type Command, optionalNumber, parse, splitList, TEXT, UsageError } from "./command.js";
import { FILE_HELP, FILE_OPTIONS, openGraph } from "./open-graph.js";
import { percent, table } from "./terminal.js";

const QUESTIONS = ["summary", "what", "when", "why-not"];

export const ask: Command = {
  help: `Asks a graph a question.

Usage: policygraph ask <file>… summary
       policygraph ask <file>… what [state]
       policygraph ask <file>… when <action>
       policygraph ask <file>… why-not <action> <state>

summary gives the whole policy as a few rules, simplest first.
A state is whole or partial, such as "held(Onion), pot_state(Pot0;Cooking)",
or an observation's own values, such as x=0.1 vy=-0.4.
An action is a name or, unless actions are named by numbers, an index.
Put -- before one that starts with a minus.

  --limit <number>   The most rules, or alternatives, to list
  --json             Prints the whole answer as JSON

${FILE_HELP}

For traces it takes the flags of policygraph fit.`,

  async run(args, terminal) {
    const { values, positionals } = parse(args, { ...FILE_OPTIONS, limit: TEXT });
    const files = positionals.findIndex((word, at) => at > 0 && QUESTIONS.includes(word));
    const [question, ...rest] = files < 0 ? [] : positionals.slice(files);
    const [action, ...terms] = rest;
    const limit = optionalNumber("limit", values.limit);
    const graph = async () =>
      (await openGraph(positionals.slice(0, files), values, terminal)).graph;
    const show = (answer: { text: string }, rows: string[][]) =>
      terminal.result(answer, `${answer.text}\n${table(rows)}`.trimEnd());

    if (question === "summary" && rest.length === 0) {
      const answer = (await graph()).summary({ maxRules: limit });
      return show(answer, summaryRows(answer));
    }
    if (question === "what") {
      const answer = (await graph()).what(stateOf(rest));
      return show(
        answer,
        answer.actions.map((it) => [it.action, percent(it.probability)]),
      );
    }
    if (question === "when" && action !== undefined && terms.length === 0) {
      const answer = (await graph()).when(action, { maxRules: limit });
      return show(
        answer,
        answer.rules.map((rule) => [percent(rule.precision), rule.text]),
      );
    }
    if (question === "why-not" && action !== undefined && terms.length > 0) {
      const options = { limit, preferWellSupported: true };
      const answer = (await graph()).whyNot(action, stateOf(terms), options);
      const rows = answer.alternatives.map(({ probability, changes }) => [
        percent(probability),
        changes.map(({ variable, to }) => `${variable}: ${to || "missing"}`).join(", "),
      ]);
      return show(answer, rows);
    }
    throw new UsageError(
      "expected a file, then summary, what [state], when <action> or why-not <action> <state>",
    );
  },
};

/** Words such as `x=0.1`, or else a state's text, which ends with a parenthesis. */
function stateOf(words: readonly string[]): StateInput {
  const text = words.join(", ");
  if (!text.includes("=") || /\)[\s,&+]*$/.test(text)) return text;
  const pairOf = (term: string) => {
    const at = term.lastIndexOf("=");
    if (at < 1) throw new UsageError(`"${term}" is not a column's value; expected name=value`);
    return [term.slice(0, at).trim(), term.slice(at + 1).trim()];
  };
  return Object.fromEntries(words.flatMap(splitList).map(pairOf));
}

function summaryRows({ rules, otherwise }: PolicySummary): string[][] {
  if (rules.length === 0) return [];
  return [
    ["adds", "matched", "action", "when"],
    ...rules.map((it) => [`+${percent(it.adds)}`, percent(it.agreement), it.action, it.text]),
    ...(otherwise ? [["", "", otherwise.action, "otherwise"]] : []),
  ];
}
