// What a log is compared with: a second log, or its own later episodes.

import type { Episodes, FromTracesOptions, TraceReport } from "policygraph";
import { withResources } from "../../../js/ui/disposable-stack.js";
import { type CallControls, messageOf } from "../../../js/ui/long-call.js";
import { counted } from "../../../js/ui/words.js";
import { episodeKey, type Pairing } from "../differences/sides.js";
import { quote } from "../settings/link.js";
import { episodeOptions, readEpisodes } from "./log-episodes.js";
import { SampledFile } from "./sampled-file.js";
import { savedFiles } from "./saved-files.js";
import type { Source } from "./sources.js";
import { noteInPageTerms } from "./trace-errors.js";

/** The log on show. */
export interface OpenLog {
  readonly source: Source;
  readonly report: TraceReport;
  readonly episodes: Episodes;
  /** How those were read. */
  readonly options: FromTracesOptions;
}

export function earlyAndLate({ source, episodes }: OpenLog): Pairing {
  return {
    inputs: [episodes],
    noun: "episode",
    running: "Taking the first and the last episodes…",
    async gather(_, use) {
      const keys = [...new Set(episodes.list().map(episodeKey))];
      const third = Math.floor(keys.length / 3);
      if (third === 0) {
        throw new RangeError(`the log has ${counted(keys.length, "episode")}; expected at least 3`);
      }
      const side = (name: string, kept: ReadonlySet<unknown>) => ({
        name,
        episodes: use(episodes.filter((row) => kept.has(episodeKey(row)))),
        columnsOfFeatures: source.columnsOfFeatures,
      });
      return [
        side("the first third", new Set(keys.slice(0, third))),
        side("the last third", new Set(keys.slice(-third))),
      ];
    },
  };
}

/** `onNotes` is told how the second was read. */
export function twoLogs(
  first: OpenLog,
  second: Source,
  onNotes: (notes: string[]) => void,
): Pairing {
  const side = (source: Source, episodes: Episodes) => ({
    name: first.source.stem === second.stem ? source.title : source.stem,
    episodes,
    columnsOfFeatures: source.columnsOfFeatures,
  });
  return {
    inputs: [first.episodes, second.name],
    noun: "episode",
    running: `Reading ${quote(second.title)}…`,
    async gather(controls, use) {
      // A copy, since the page may free its own while this still runs.
      const own = use(first.episodes.filter(() => true));
      const { episodes, notes } = await readBeside(first, second, controls).catch((cause) => {
        const fault = `${quote(second.title)} could not be read: ${messageOf(cause)}`;
        throw new Error(`${fault}. To correct its columns, choose it in the Data menu.`, { cause });
      });
      onNotes(notes);
      return [side(first.source, own), side(second, use(episodes))];
    },
  };
}

/** A log with the first one's columns is read as that is, so that a correction holds for both. */
async function readBeside(first: OpenLog, source: Source, controls: CallControls) {
  const report = await withResources(async (use) => {
    const file = use(new SampledFile(await source.read(), source.decimal));
    const { reading } = savedFiles.settingsOf(source.name);
    return file.inspect({ ...reading, learn: false }, { signal: controls.signal });
  });
  const isAlike = headerOf(report) === headerOf(first.report);
  const notes = [
    isAlike
      ? `It has the columns of ${quote(first.source.title)}, in the same roles.`
      : "Its columns have their own roles. To see or correct them, choose it in the Data menu.",
  ];
  const options = isAlike ? sharedOptions(first.options, report) : episodeOptions(report);
  const onNote = (note: string) => notes.push(noteInPageTerms(note));
  return { episodes: await readEpisodes(source, { ...options, onNote }, controls), notes };
}

function headerOf({ details }: TraceReport): string {
  return JSON.stringify(details.flatMap((it) => (it.expression ? [] : it.name)).sort());
}

/** The first log's, but for those that belong to one file. */
function sharedOptions(first: FromTracesOptions, own: TraceReport): FromTracesOptions {
  const lacksAgent = own.agents.length > 0 && !own.agents.includes(String(first.agent));
  return {
    ...first,
    // It may lack one of the first's actions.
    actions: undefined,
    episodes: own.episodes,
    agent: lacksAgent ? null : first.agent,
    observed: first.observed === "before" ? own.observed : first.observed,
    autoreset: first.autoreset === "disabled" ? own.autoreset : first.autoreset,
  };
}
