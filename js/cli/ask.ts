import { type Command, optionalNumber, parse, TEXT, UsageError } from "./command.js";
import { openGraph } from "./input.js";
import { percent, table } from "./terminal.js";

export const ask: Command = {
  help: `Asks a saved graph, or a file of traces, a question.

Usage: policygraph ask <file> what [state]
       policygraph ask <file> when <action>
       policygraph ask <file> why-not <action> <state>

A state is whole or partial, such as "held(Onion), pot_state(Pot0;Cooking)".
An action is a name or, unless actions are named by numbers, an index.
Put -- before one that starts with a minus.

  --limit <number>   The most rules, or alternatives, to list
  --json             Prints the whole answer as JSON`,

  async run(args, terminal) {
    const { values, positionals } = parse(args, { limit: TEXT });
    const [path = "", question, ...rest] = positionals;
    const [action, ...terms] = rest;
    const limit = optionalNumber("limit", values.limit);
    const graph = () => openGraph([path], terminal);
    const show = (answer: { text: string }, rows: string[][]) =>
      terminal.result(answer, `${answer.text}\n${table(rows)}`.trimEnd());

    if (question === "what") {
      const answer = (await graph()).what(rest.join(", "));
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
      const answer = (await graph()).whyNot(action, terms.join(", "), options);
      const rows = answer.alternatives.map(({ probability, changes }) => [
        percent(probability),
        changes.map(({ variable, to }) => `${variable}: ${to || "missing"}`).join(", "),
      ]);
      return show(answer, rows);
    }
    throw new UsageError(
      "expected a file, then what [state], when <action> or why-not <action> <state>",
    );
  },
};
