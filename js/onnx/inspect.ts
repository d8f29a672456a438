import * as check from "../base/check.js";
import { PolicyGraphError } from "../base/errors.js";
import { type EnvId, envIds } from "../envs/features/types.js";
import { isKitchenInput, matchFeatures, SPACES } from "./observation.js";
import type { OnnxFileOptions } from "./options.js";
import { findPolicy } from "./policy.js";
import { type OpenFile, observationInputs, openFile, spellShape } from "./signature.js";

/** Gymnasium's other well-known environments, by the length of their observation. */
const NOT_BUILT_IN: Readonly<Record<number, string>> = {
  3: "Pendulum",
  6: "Acrobot",
  24: "BipedalWalker",
};

/** What `inspectOnnxModel` returns. */
export interface OnnxModelInfo {
  /** The environment that the model fits. For `kitchen`, `loadOnnxAgent` tells which ones do. */
  readonly env: EnvId | "kitchen";
  /** The model as one file, with any `externalData` inside it. */
  readonly bytes: Uint8Array<ArrayBuffer>;
}

/**
 * Finds the built-in environment that a model fits, and loads none of them. If none does, it fails
 * with `mismatch` and the cause.
 */
export async function inspectOnnxModel(
  bytes: BufferSource,
  options: OnnxFileOptions = {},
): Promise<OnnxModelInfo> {
  const file = await openFile(bytes, check.object("options", options));
  return { env: await environmentOf(file), bytes: file.bytes.slice() };
}

/** @internal */
export async function environmentOf(file: OpenFile): Promise<EnvId | "kitchen"> {
  const inputs = observationInputs(file);
  const failures: unknown[] = [];
  for (const input of inputs) {
    if (isKitchenInput(input)) return "kitchen";
    for (const match of envIds.flatMap((env) => matchFeatures(env, input) ?? [])) {
      try {
        await findPolicy(file, match, { isGreedy: true });
        return match.env;
      } catch (error) {
        failures.push(error);
      }
    }
  }
  if (failures.length > 0) throw failures[0];
  const sizes = envIds.map((env) => `${SPACES[env].features} numbers for ${env}`);
  const message = `${describeInput(file)}; expected ${sizes.join(", ")}, or a kitchen's encoding`;
  throw new PolicyGraphError("mismatch", message);
}

/** @internal The start of a message about an input that does not fit. */
export function describeInput(file: OpenFile): string {
  const shape = observationInputs(file)[0]?.shape ?? [];
  const other = shape.length <= 2 && NOT_BUILT_IN[shape.at(-1) ?? 0];
  const likeness = other ? `, as for ${other}, which is not built in` : "";
  return `the model's input has the shape ${spellShape(shape)}${likeness}`;
}
