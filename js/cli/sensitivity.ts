import { sensitivity as measure } from "../index.js";
import { type Command, checkSourceFlags, parse, UsageError } from "./command.js";
import { MODEL_HELP } from "./open-model.js";
import {
  ENV_HELP,
  ENV_OPTIONS,
  ENV_USAGE,
  KITCHEN_HELP,
  KITCHEN_OPTIONS,
  KITCHEN_USAGE,
  openRun,
} from "./open-run.js";
import { percent, table } from "./terminal.js";

export const sensitivity: Command = {
  help: `Changes one thing at a time in the states that an agent meets, such as where its partner stands,
and reports how often its choice changes.

Usage: policygraph sensitivity ${KITCHEN_USAGE} [options]
       policygraph sensitivity ${ENV_USAGE} [options]

  --episodes <number>      Default: 50
  --seed <number>          Default: 0
  --workers <number>       By default one for each core
  --json                   Prints the whole answer as JSON

${KITCHEN_HELP}

${ENV_HELP}

${MODEL_HELP}`,

  async run(args, terminal) {
    const { values, positionals } = parse(args, { ...KITCHEN_OPTIONS, ...ENV_OPTIONS });
    if (positionals.length > 0) {
      throw new UsageError(
        "it must run the agent, and so reads no file; expected --kitchen or --env",
      );
    }
    if (values.kitchen === undefined)
      checkSourceFlags(values, ENV_OPTIONS, { "a kitchen": KITCHEN_OPTIONS });
    const run = await openRun(values, terminal);
    const answer = await terminal.longCall("Testing", (work) =>
      measure({ ...run, seed: run.seed ?? 0, ...work }),
    );
    const rows = answer.factors.map(({ subject, trials, changes: { mean, low, high } }) =>
      trials === 0
        ? [subject, "never varies"]
        : [subject, percent(mean), `${percent(low)} to ${percent(high)}`],
    );
    const header = ["If this changes", "the choice does", "95% interval"];
    terminal.result(answer, `${answer.text}\n${table([header, ...rows])}`);
  },
};
