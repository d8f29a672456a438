// The `onNote` option of the readers.

import * as check from "../base/check.js";
import { wrap } from "../base/errors.js";

/** Checks `onNote` before any reading starts, and returns what hands it the notes. */
export function noteReporter(
  onNote: ((note: string) => void) | undefined,
): (notes: readonly string[]) => void {
  if (onNote !== undefined && typeof onNote !== "function") {
    throw check.invalid("onNote", onNote, "a function");
  }
  return (notes) => {
    try {
      for (const note of notes) onNote?.(note);
    } catch (cause) {
      throw wrap("callback", "onNote threw", cause);
    }
  };
}
