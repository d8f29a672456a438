// The trace reader's messages name the options of `fromTraces`. Here they name the page's controls.

import { messageOf } from "../../../js/ui/long-call.js";
import { type Rewording, reword } from "../../../js/ui/plain-errors.js";

/** Ends the message about a number such as 1,234. Opening the file then asks which it is. */
export const UNKNOWN_DECIMAL_MARK = "nothing shows whether its comma marks decimals or thousands";

const REWORDINGS: readonly Rewording[] = [
  // Only a link can hold settings that are malformed, or that name a column the data lacks.
  [
    /^(?:columns\.\w+|cuts): unknown column ("(?:[^"\\]|\\.)*"); expected .*/s,
    "it has no column $1",
  ],
  [/^(?:columns|cuts|agent is|a key of columns)\b.*/s, "they are not as this page writes them"],
  [
    /^unknown agent ("(?:[^"\\]|\\.)*"); expected .*/s,
    "no row has the agent $1; choose another in the Agent menu",
  ],
  [
    /^agent: no column is named like an agent; .*/,
    "no column holds the agent; under Columns, set one to “The agent”",
  ],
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

export function throwInPageTerms(cause: unknown): never {
  throw new Error(inPageTerms(messageOf(cause)), { cause });
}
