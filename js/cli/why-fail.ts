import type { Episodes, Failure, WhyFailAnswer } from "../index.js";
import {
  type Command,
  checkSourceFlags,
  FLAG,
  optionalNumber,
  parse,
  TEXT,
  UsageError,
} from "./command.js";
import {
  EPISODE_SOURCES,
  LOG_HELP,
  LOG_OPTIONS,
  PLAYING_HELP,
  readEpisodes,
  recordEpisodes,
} from "./open-episodes.js";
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
import type { Terminal } from "./terminal.js";

const OPTIONS = {
  ...LOG_OPTIONS,
  ...KITCHEN_OPTIONS,
  ...ENV_OPTIONS,
  failure: TEXT,
  "stalled-for": TEXT,
  "no-test": FLAG,
};
const MOST_EXAMPLES = 5;

export const whyFail: Command = {
  help: `Finds what goes with an agent's failures. Where the agent can be run, it replays them with each
cause removed.

Usage: policygraph why-fail <traces> [--env <id> --agents <model>] [options]
       policygraph why-fail ${KITCHEN_USAGE} [options]
       policygraph why-fail ${ENV_USAGE} [options]

  --failure <condition>    Of return, steps, last_reward, terminated, truncated, an outcome such as
                           success, or a column's last value: "return < 100". By default it chooses
  --stalled-for <steps>    A failure is a stretch of this many steps without progress
  --no-test                Replays nothing
  --seed <number>          Fixes the episodes, the shuffles and the replays. Default: 0
  --json                   Prints the whole answer as JSON

${LOG_HELP}

${KITCHEN_HELP}

${ENV_HELP}

${PLAYING_HELP}

${MODEL_HELP}`,

  async run(args, terminal) {
    const { values, positionals } = parse(args, OPTIONS);
    const [path, ...more] = positionals;
    const isPlayed = (values.env ?? values.kitchen) !== undefined;
    if (more.length > 0 || (path === undefined ? !isPlayed : values.kitchen !== undefined)) {
      throw new UsageError("expected one file of traces, --kitchen or --env");
    }
    const runFlags = values.kitchen === undefined ? ENV_OPTIONS : KITCHEN_OPTIONS;
    const own = { seed: TEXT, ...(path !== undefined && LOG_OPTIONS), ...(isPlayed && runFlags) };
    checkSourceFlags(values, own, EPISODE_SOURCES);
    if (path !== undefined && isPlayed && values.agents === undefined) {
      throw new UsageError("--env replays the log's failures; expected --agents, with its agent");
    }
    const failure = failureIn(values.failure, values["stalled-for"]);
    const seed = optionalNumber("seed", values.seed);

    // Beside a log, --episodes is a range of it.
    const { episodes: _, ...replayFlags } = values;
    const run = isPlayed
      ? await openRun(path === undefined ? values : replayFlags, terminal)
      : undefined;
    const episodes =
      run && path === undefined
        ? await recordEpisodes(run, terminal)
        : await readEpisodes(path as string, values, terminal);
    const stage = run && path !== undefined ? { env: run.env, agents: run.agents } : {};
    const answer = await terminal.longCall("Searching", (work) =>
      episodes.whyFail(failure, { ...stage, seed, test: !values["no-test"], ...work }),
    );
    if (failure === undefined) noteOtherFailures(episodes, terminal);
    terminal.result(answer, inWords(answer, episodes));
  },
};

function failureIn(condition: string | undefined, steps: string | undefined): Failure | undefined {
  const stalledFor = optionalNumber("stalled-for", steps);
  if (stalledFor === undefined) return condition;
  if (condition === undefined) return { stalledFor };
  throw new UsageError("expected either --failure or --stalled-for");
}

function noteOtherFailures(episodes: Episodes, terminal: Terminal): void {
  const flag = (failure: Failure) =>
    typeof failure === "string" ? `--failure '${failure}'` : `--stalled-for ${failure.stalledFor}`;
  const [first, ...others] = episodes
    .suggestFailures()
    .map((it) => `${it.label}: ${flag(it.failure)}`);
  terminal.note(`Chose what failure is. ${first}`);
  if (others.length > 0) terminal.note(["It could also be:", ...others].join("\n  "));
}

/** The answer's sentences, with a paragraph for each cause and some of the episodes that show it. */
function inWords({ text, causes }: WhyFailAnswer, episodes: Episodes): string {
  const list = episodes.list();
  const paragraphs = causes.map((cause, place) => {
    const examples = cause.cases
      .slice(0, MOST_EXAMPLES)
      .map(({ index, step }) => `${list[index]?.id} at step ${step}`);
    return `${place + 1}. ${cause.text}\n   Episodes: ${examples.join(", ")}${cause.cases.length > MOST_EXAMPLES ? ", …" : ""}`;
  });
  const rest = causes.reduce((words, cause) => words.replace(` ${cause.text}`, ""), text);
  return [rest, ...paragraphs].join("\n\n");
}
