import * as check from "../../base/check.js";
import { loaded } from "../../base/errors.js";
import type { WorkOptions } from "../../base/monitor.js";
import type { FileInput } from "../../files/input.js";
import type { ReaderOptions } from "../../files/readers.js";
import { Game } from "./game.js";

/** What `importGames` takes. */
export interface ImportGamesOptions extends ReaderOptions, WorkOptions {
  /** A bundled kitchen's name or a `.layout` file's text, for a file that gives no floor plan. */
  readonly layout?: string | undefined;
  /** Whether a full pot starts by itself, for games in which no soup ever starts cooking. */
  readonly oldDynamics?: boolean | undefined;
}

/**
 * Opens Overcooked-AI's trajectory JSON or its CSV of human trials, and checks each game against the
 * recorded states. If it needs an option, the error's message begins with that option's name.
 */
export async function importGames(
  file: FileInput,
  options: ImportGamesOptions = {},
): Promise<Game[]> {
  const { layout, oldDynamics } = check.object("options", options);
  if (layout !== undefined) check.text("layout", layout, "a kitchen's name or a layout's text");
  check.flag("oldDynamics", oldDynamics ?? false);
  if (file === undefined) throw check.invalid("file", file, "text, bytes, a Blob or a stream");
  const { readWhole } = await loaded("the readers", import("../../files/whole-files.js"));
  const saved = await readWhole({ file }, options, (readers, { file: text = "" }) =>
    readers.readGames(text, layout, oldDynamics),
  );
  return saved.map((text) => Game.load(text));
}
