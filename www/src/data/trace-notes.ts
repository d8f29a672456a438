// What was skipped, left out or assumed in reading a file.

import type { TraceReport } from "policygraph";
import { rounded } from "../../../js/ui/words.js";

const MOST_NAMED = 20;

const isOnColumns = (note: string) => note.startsWith("Left out ");

/** `counted` has the notes from counting the whole file, or is null until that is done. */
export function notesOn(report: TraceReport, counted: readonly string[] | null): string[] {
  // Counting is told which columns to use, so only the report knows why a guess left one out.
  const onColumns = report.notes.filter(isOnColumns);
  const notes = [...new Set([...onColumns, ...(counted ?? report.notes)])];
  const unexplained = report.details
    .filter(({ role }) => role === "unused")
    .map(({ name }) => JSON.stringify(name))
    .filter((name) => !onColumns.some((note) => note.includes(name)));
  if (unexplained.length > 0) {
    const others = unexplained.splice(MOST_NAMED).length;
    const more = others > 0 ? ` and ${rounded(others)} more` : "";
    notes.push(`Left out ${unexplained.join(", ")}${more}: “Not used” under Columns.`);
  }
  if (!report.complete) {
    notes.push(
      `These figures are of the first ${rounded(report.rows)} rows. The graph counts them all.`,
    );
  }
  return notes;
}
