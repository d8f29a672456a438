import * as check from "../../base/check.js";
import { readWhole } from "../../files/whole-files.js";
import { noteReporter } from "../notes.js";
import type { FromPgeonOptions, PgeonFiles } from "./types.js";

const FILES = ["nodes", "edges", "trajectories", "gram"];

/** Returns a saved graph. */
export async function readPgeon(files: PgeonFiles, options: FromPgeonOptions): Promise<string> {
  check.object("files", files, "an object such as { nodes, edges }");
  for (const key of Object.keys(files)) check.oneOf("a key of files", key, FILES);
  const { actions = [], onNote } = check.object("options", options);
  const names = check.texts("actions", actions, "an array of names", "an action's name");
  const reportNotes = noteReporter(onNote);
  const [saved = "", ...notes] = await readWhole(
    { ...files },
    options,
    (readers, { nodes, edges, trajectories, gram }) =>
      readers.readPgeon(nodes, edges, trajectories, gram, names),
  );
  reportNotes(notes);
  return saved;
}
