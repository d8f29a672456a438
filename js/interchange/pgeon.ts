import type { FromPgeonOptions, PgeonFiles } from "./types.js";

export async function readPgeon(_files: PgeonFiles, _options: FromPgeonOptions): Promise<string> {
  throw new Error("not written");
}
