// An ONNX model as an agent, with its flags and any file of weights beside it.

import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Agent } from "../index.js";
import { loadOnnxAgent, type OnnxEnvOptions } from "../onnx/index.js";
import { MissingFileError } from "../onnx/signature.js";
import type { BuiltInEnv } from "../run/environment.js";
import { type Parsed, TEXT, UsageError } from "./command.js";
import { readBytes, withFileName } from "./input.js";
import { inFlagTerms } from "./messages.js";
import type { Terminal } from "./terminal.js";

export const MODEL_OPTIONS = { choose: TEXT, outputs: TEXT, planes: TEXT };

export const MODEL_HELP = `For an .onnx file:
  --choose <way>           greedy or sample. Default: greedy, but sample in a kitchen
  --outputs <kind>         logits, probabilities, q-values or action. By default the model tells
  --planes <order>         width-height, the default, or height-width, as in JaxMARL`;

type Flags = Parsed<typeof MODEL_OPTIONS>["values"];

export function isModel(name: string): boolean {
  return /\.onnx$/i.test(name);
}

/** Refuses a flag that would change none of these agents. */
export function checkModelFlags(flags: Flags, agents: readonly string[]): void {
  const stray = Object.keys(MODEL_OPTIONS).find((flag) => flag in flags);
  if (stray && !agents.some(isModel)) throw new UsageError(`--${stray} is only for an .onnx file`);
}

export function openModel(
  path: string,
  env: BuiltInEnv,
  { choose, outputs, planes }: Flags,
  terminal: Terminal,
): Promise<Agent> {
  return withFileName(path, async () => {
    const bytes = await readBytes(path);
    const externalData: Record<string, BufferSource> = Object.create(null);
    const onNote = (note: string) => terminal.note(`${path}: ${inFlagTerms(note)}`);
    const options = { env, choose, outputs, planes, externalData, onNote, name: basename(path) };
    for (;;) {
      try {
        return await loadOnnxAgent(bytes, options as OnnxEnvOptions);
      } catch (error) {
        if (!(error instanceof MissingFileError)) throw error;
        // A model may name any path, but only its own folder is read.
        const beside = join(dirname(path), basename(error.file));
        if (!existsSync(beside)) throw error;
        externalData[error.file] = await readBytes(beside);
      }
    }
  });
}
