// Whole episodes, from a log or from agents that play.

import { Episodes, identifyFile, PolicyGraphError } from "../index.js";
import { type Parsed, TEXTS, UsageError } from "./command.js";
import { open, withFileName } from "./input.js";
import { inFlagTerms } from "./messages.js";
import { actionsOf } from "./open-graph.js";
import { ENV_OPTIONS, KITCHEN_OPTIONS, type Run } from "./open-run.js";
import type { Terminal } from "./terminal.js";
import { READING_OPTIONS, TRACE_HELP, traceOptions } from "./trace-flags.js";

export const LOG_OPTIONS = { ...READING_OPTIONS, define: TEXTS, actions: TEXTS };

/** The flags of each source, under what an error calls it. */
export const EPISODE_SOURCES = {
  traces: LOG_OPTIONS,
  "a kitchen": KITCHEN_OPTIONS,
  "--env": ENV_OPTIONS,
};

export const LOG_HELP = `For traces (CSV, JSON, Parquet or npz; - is standard input):
${TRACE_HELP}
  --define <name=formula>  Adds a column of your own: "speed = abs(vx)". Repeat it for more
  --actions <name=words,…> What follows "I" in answers: "0=push left,1=push right"`;

export const PLAYING_HELP = `In a kitchen, or with --env:
  --episodes <number>      Default: 200
  --workers <number>       By default one for each core`;

/** `prefix` comes before each note. */
export async function readEpisodes(
  path: string,
  flags: Parsed<typeof LOG_OPTIONS>["values"],
  terminal: Terminal,
  prefix = "",
): Promise<Episodes> {
  const { listed, named: actions } = actionsOf(flags.actions ?? []);
  if (listed) throw new UsageError('--actions has no names; expected such as "0=push left"');
  const onNote = (note: string) => terminal.note(prefix + inFlagTerms(note));
  const options = { ...(await traceOptions(flags)), actions, onNote };
  const file = await open(path);
  return withFileName(path, async () => {
    const kind = file instanceof Blob && (await identifyFile(file, path));
    // A log of whole numbers without a header looks like pgeon's trajectories.
    if (kind && kind !== "traces" && kind !== "pgeon-trajectories") {
      const message = `it is of the kind "${kind}"; expected traces, with a row for each step`;
      throw new PolicyGraphError("invalid-file", message);
    }
    return terminal.longCall("Reading", (work) =>
      Episodes.fromTraces(file, { ...options, ...work }),
    );
  });
}

/** A command gives the same answer each time, unless `--seed` says otherwise. */
export function recordEpisodes(run: Run, terminal: Terminal): Promise<Episodes> {
  return terminal.longCall("Playing", (work) =>
    Episodes.record({ ...run, seed: run.seed ?? 0, ...work }),
  );
}
