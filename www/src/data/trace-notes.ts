// What was skipped, left out or assumed in reading a file.

import type { TraceReport } from "policygraph";
import { rounded } from "../../../js/ui/words.js";
import { noteInPageTerms } from "./trace-errors.js";

const MOST_NAMED = 20;

const isOnColumns = (note: string) => note.startsWith("Left out ");

/** The page says this in its own words. */
const isOnLearning = (note: string) => /^Learned \d/.test(note);

/** These count rows, so the whole file's replace the sample's. */
const isOnRows = (note: string) => /^(Skipped|Counted|Kept \d|Linked|Without) ?/.test(note);

/** `counted` has the notes from counting the whole file, or is null until that is done. */
export function notesOn(report: TraceReport, counted: readonly string[] | null) {
  // Counting is told which columns to use, so only the report knows what was guessed, and why.
  const onColumns = report.notes.filter(isOnColumns);
  const guesses = report.notes.filter((note) => !(counted && isOnRows(note)));
  const further = (counted ?? []).filter((note) => isOnRows(note) || isOnColumns(note));
  const notes = [...new Set([...guesses, ...further])].filter(
    (it) => !report.warnings.includes(it) && !isOnLearning(it),
  );
  const unexplained = report.details
    .filter(({ role, expression }) => role === "unused" && !expression)
    .map(({ name }) => JSON.stringify(name))
    .filter((name) => !onColumns.some((note) => note.includes(name) || / \d+ more: /.test(note)));
  if (unexplained.length > 0) {
    const others = unexplained.splice(MOST_NAMED).length;
    const more = others > 0 ? ` and ${rounded(others)} more` : "";
    notes.push(`Left out ${unexplained.join(", ")}${more}: “Not used” under Columns.`);
  }
  if (!report.complete) {
    const rows = `${rounded(report.rows)} rows`;
    const which = report.spread ? `${rows} from all over the file` : `the first ${rows}`;
    notes.push(`These figures are of ${which}. The graph counts them all.`);
  }
  return { warnings: report.warnings.map(noteInPageTerms), notes: notes.map(noteInPageTerms) };
}
