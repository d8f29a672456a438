// The trace reader's messages name the options of `fromTraces`. Here they name the page's controls.

import { messageOf } from "../../../js/ui/long-call.js";
import { type Rewording, reword } from "../../../js/ui/plain-errors.js";

/** Ends the message about a number such as 1,234. Opening the file then asks which it is. */
export const UNKNOWN_DECIMAL_MARK = "nothing shows whether its comma marks decimals or thousands";

export const UNKNOWN_DATE_ORDER = "nothing shows whether the day or the month comes first";

const NOTE_REWORDINGS: readonly Rewording[] = [
  [/, name it as columns\.\w+\.$/, ", give it that role under Columns."],
  [/, set `observed` to "\w+"\.$/, ", change “A row is seen” under Columns."],
  [/, set `autoreset` to "[\w-]+"\.$/, ", change “Resets come” under Columns."],
  [/ with `episodes`\.$/, " under Columns."],
];

const REWORDINGS: readonly Rewording[] = [
  // Only a link can hold settings that are malformed, or that name a column the data lacks.
  [
    /^(?:columns\.\w+|cuts): unknown column ("(?:[^"\\]|\\.)*"); expected .*/s,
    "it has no column $1",
  ],
  [
    /^(?:columns|cuts|(?:agent|observed|autoreset|dates|episodes) is|a key of)\b.*/s,
    "they are not as this page writes them",
  ],
  [
    /^unknown agent ("(?:[^"\\]|\\.)*"); expected .*/s,
    "no row has the agent $1; choose another in the Agent menu",
  ],
  [
    /^agent: no column is named like an agent; .*/,
    "no column holds the agent; under Columns, set one to “The agent”",
  ],
  [
    /^episodes: none is in that range; expected some of/,
    "no episode is in that range; they go from",
  ],
  [
    /^episodes\.(from|to) is .*/s,
    "the first episode must be a whole number, and not after the last",
  ],
  [
    /^(it has no header that names its columns); .*/,
    "$1; under Columns, set one to “The action”, and give any reward and end flag their roles",
  ],
  [
    /; expected a sign of whether the day or the month comes first; .*$/,
    `, and ${UNKNOWN_DATE_ORDER}; choose under Columns, at “Dates”`,
  ],
  [/ \(set `dates` to .*$/, ", or the other order of day and month"],
  [/, or set `observed` to "before"$/, ", or change “A row is seen” under Columns"],
  [/; name fewer as columns\.action$/, "; under Columns, leave fewer in the action"],
  [/^(no column is named like an action); .*/s, "$1; under Columns, set one to “The action”"],
  [
    /^no column is left for the state; .*/,
    "no column is a predicate; under Columns, set at least one to “A predicate”",
  ],
  [
    /^(\d+) state columns; the limit is (\d+) variables, .*/,
    "$1 columns are predicates, and the limit is $2; under Columns, set some to “Not used”",
  ],
  [/, unless columns\.\w+ is null$/, ", or set the column to “Not used” under Columns"],
  [
    /, or a column that tells them apart as columns\.episode, columns\.agent or columns\.run$/,
    ", or under Columns set one that tells them apart to “The episode”, “The agent” or “The run”",
  ],
  [
    /, or cuts of null if the column holds categories$/,
    ", or untick the column’s Bins under Columns if it holds categories",
  ],
  [
    /; if it is an id, leave it out, and if it is a measure, give it cuts$/,
    "; under Columns, set it to “Not used” if it is an id, or tick its Bins if it is a measure",
  ],
  [
    /; expected a sign of whether its comma marks decimals or thousands; set `decimal` to "," or "\."$/,
    `, and ${UNKNOWN_DECIMAL_MARK}`,
  ],
  [
    /^(line \d+): .* at character (\d+)(; expected a whole JSON object on each line)$/s,
    "$1 is damaged at character $2$3",
  ],
  [/^the traces: /, ""],
];

export function inPageTerms(message: string): string {
  return reword(message, REWORDINGS);
}

export function noteInPageTerms(note: string): string {
  return reword(note, NOTE_REWORDINGS);
}

export function throwInPageTerms(cause: unknown): never {
  throw new Error(inPageTerms(messageOf(cause)), { cause });
}
