import type { FromTracesOptions, TraceInput } from "./types.js";

export async function countTraces(
  _input: TraceInput,
  _options: FromTracesOptions,
): Promise<string> {
  throw new Error("not written");
}
