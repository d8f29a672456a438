import { loaded } from "../base/errors.js";
import type { ReaderOptions } from "../files/readers.js";

/** `graph`, `game` and `agent` are this package's own saved files. */
export type FileKind =
  | "traces"
  | "pgeon-nodes"
  | "pgeon-edges"
  | "pgeon-trajectories"
  | "pgeon-gram"
  | "graph"
  | "game"
  | "agent"
  | "layout"
  | "onnx"
  | "overcooked-trajectories"
  | "overcooked-trials";

/**
 * What kind of file this is, going by its beginning and failing that by its name. Null if it is
 * none that the package reads.
 */
export async function identifyFile(
  content: string | ArrayBuffer | ArrayBufferView | Blob,
  name?: string,
  options: ReaderOptions = {},
): Promise<FileKind | null> {
  const { identifyHead } = await loaded("the readers", import("../files/head.js"));
  return ((await identifyHead(content, name, options)) as FileKind | undefined) ?? null;
}
