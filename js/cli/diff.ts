import { basename } from "node:path";
import { type DifferencesAnswer, type Episodes, PolicyGraphError } from "../index.js";
import {
  type Command,
  checkSourceFlags,
  FLAG,
  optionalNumber,
  type Parsed,
  parse,
  splitList,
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
import { checkModelFlags, isModel, MODEL_HELP, MODEL_OPTIONS } from "./open-model.js";
import {
  ENV_OPTIONS,
  ENV_USAGE,
  KITCHEN_OPTIONS,
  KITCHEN_USAGE,
  openRun,
  SEAT_HELP,
} from "./open-run.js";
import type { Terminal } from "./terminal.js";

const { agents: _, ...PLAYING_OPTIONS } = { ...KITCHEN_OPTIONS, ...ENV_OPTIONS };
const OPTIONS = {
  ...LOG_OPTIONS,
  ...PLAYING_OPTIONS,
  "early-late": FLAG,
  names: TEXT,
  "no-test": FLAG,
};

const THIRDS = ["the first third", "the last third"] as const;

type Flags = Parsed<typeof OPTIONS>["values"];
type Pair<T> = readonly [T, T];

export const diff: Command = {
  help: `Finds where two sets of episodes choose differently, and where they spend their time.

Usage: policygraph diff <traces> <traces> [options]
       policygraph diff <traces> --early-late [options]
       policygraph diff <agents> <agents> ${KITCHEN_USAGE} [options]
       policygraph diff <agent> <agent> ${ENV_USAGE} [options]

An agent is a bundled one's name, such as ppo or random, or an .onnx or .safetensors file. In a
kitchen, one plays every seat and a,b gives each seat its own.

  --early-late             Compares the first third of a log's episodes with the last
  --names <a,b>            What the sentences call the two
  --no-test                Only watches two agents, and does not ask both about the same states
  --seed <number>          Fixes the episodes and the shuffles. Default: 0
  --json                   Prints the whole answer as JSON

${LOG_HELP}

In a kitchen:
${SEAT_HELP}

${PLAYING_HELP}

${MODEL_HELP}`,

  async run(args, terminal) {
    const { values, positionals } = parse(args, OPTIONS);
    const isPlayed = (values.env ?? values.kitchen) !== undefined;
    const [first, second = first] = positionals;
    const isSplit = values["early-late"];
    if (
      first === undefined ||
      second === undefined ||
      positionals.length !== (isSplit ? 1 : 2) ||
      (isSplit && isPlayed)
    ) {
      throw new UsageError(
        "expected two files of traces, one with --early-late, or two agents with --kitchen or --env",
      );
    }
    const runFlags = values.kitchen === undefined ? ENV_OPTIONS : KITCHEN_OPTIONS;
    checkSourceFlags(values, isPlayed ? runFlags : { ...LOG_OPTIONS, seed: TEXT }, EPISODE_SOURCES);
    const seed = optionalNumber("seed", values.seed);
    const names = namesIn(values.names) ?? (isSplit ? THIRDS : namesOf([first, second]));

    const [ours, theirs] = isSplit
      ? thirds(await readEpisodes(first, values, terminal))
      : await (isPlayed ? play : read)([first, second], values, terminal);
    const answer = await terminal.longCall("Comparing", (work) =>
      ours.differences(theirs, { names, seed, test: !values["no-test"], ...work }),
    );
    terminal.result(answer, inWords(answer));
  },
};

function namesIn(flag: string | undefined): Pair<string> | undefined {
  if (flag === undefined) return undefined;
  const [first, second, ...more] = splitList(flag);
  if (first && second && more.length === 0) return [first, second];
  throw new UsageError(`--names is "${flag}"; expected two names, with a comma between them`);
}

/** The shortest spelling that tells the two apart. */
function namesOf(paths: Pair<string>): Pair<string> | undefined {
  const stem = (path: string) =>
    splitList(path)
      .map((it) => basename(it).replace(/(\.[a-z]+){1,2}$/i, ""))
      .join();
  const spellings: Pair<string>[] = [[stem(paths[0]), stem(paths[1])], paths];
  const isClear = (names: Pair<string>) => names.every((it) => /\w/.test(it));
  return spellings.find((names) => names[0] !== names[1] && isClear(names));
}

async function read(
  paths: Pair<string>,
  flags: Flags,
  terminal: Terminal,
): Promise<Pair<Episodes>> {
  if (paths.every((path) => path === "-"))
    throw new UsageError("standard input holds one log; expected a file too");
  const open = (path: string) => readEpisodes(path, flags, terminal, `${path}: `);
  return [await open(paths[0]), await open(paths[1])];
}

async function play(
  teams: Pair<string>,
  flags: Flags,
  terminal: Terminal,
): Promise<Pair<Episodes>> {
  checkModelFlags(flags, teams.flatMap(splitList));
  const others = Object.fromEntries(Object.entries(flags).filter(([it]) => !(it in MODEL_OPTIONS)));
  const open = (agents: string) =>
    openRun({ ...(splitList(agents).some(isModel) ? flags : others), agents }, terminal);
  const [first, second] = [await open(teams[0]), await open(teams[1])];
  return [await recordEpisodes(first, terminal), await recordEpisodes(second, terminal)];
}

/** The players of one episode stay together. */
function thirds(episodes: Episodes): Pair<Episodes> {
  const ids = [...new Set(episodes.list().map(({ id }) => id))];
  const third = Math.floor(ids.length / 3);
  if (third === 0) {
    const message = `--early-late needs at least 3 episodes, and the log has ${ids.length}`;
    throw new PolicyGraphError("invalid-argument", message);
  }
  const among = (kept: ReadonlySet<string>) => episodes.filter(({ id }) => kept.has(id));
  return [among(new Set(ids.slice(0, third))), among(new Set(ids.slice(-third)))];
}

/** The answer's text has the first finding of each kind, and lists have them all. */
function inWords({ text, acts, goes }: DifferencesAnswer): string {
  const rest = [...acts, ...goes].reduce((words, it) => words.replace(`${it.text} `, ""), text);
  const lists = Object.entries({ "How they act": acts, "Where they go": goes })
    .filter(([, found]) => found.length > 0)
    .map(([title, found]) =>
      [`${title}:`, ...found.map((it, place) => `${place + 1}. ${it.text}`)].join("\n"),
    );
  return [rest, ...lists].join("\n\n");
}
