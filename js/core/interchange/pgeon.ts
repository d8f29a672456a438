import * as check from "../../base/check.js";
import type { FromPgeonOptions, PgeonFiles } from "./types.js";
import { readWhole } from "./whole-files.js";

const FILES = ["nodes", "edges", "trajectories", "gram"];

/** Returns a saved graph. */
export async function readPgeon(files: PgeonFiles, options: FromPgeonOptions): Promise<string> {
  for (const key of Object.keys(
    check.object("files", files, "an object such as { nodes, edges }"),
  )) {
    check.oneOf("a key of files", key, FILES);
  }
  const { actions = [] } = check.object("options", options);
  const names = Array.from(check.list("actions", actions, "an array of names"), (name, id) =>
    check.text(`actions[${id}]`, name, "an action's name"),
  );
  return readWhole({ ...files }, options, (readers, { nodes, edges, trajectories, gram }) =>
    readers.readPgeon(nodes, edges, trajectories, gram, names),
  );
}
