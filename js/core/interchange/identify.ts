import { loaded } from "../../base/errors.js";
import type { ReaderOptions } from "../../files/readers.js";
import type { FileKind } from "./types.js";

/**
 * What kind of file this is, going by its beginning and failing that by its name. Null if it is
 * none that the package reads.
 */
export async function identifyFile(
  content: string | ArrayBuffer | ArrayBufferView | Blob,
  name?: string,
  options: ReaderOptions = {},
): Promise<FileKind | null> {
  const { identifyHead } = await loaded("the readers", import("./head.js"));
  return identifyHead(content, name, options);
}
