// The files in agents/, which load on demand.

import files from "virtual:bundled-agents";
import * as check from "../base/check.js";
import { loaded, PolicyGraphError } from "../base/errors.js";
import { Agent } from "./agent.js";
import type { EnvSpec } from "./specs.js";

/** `place` is the file's name, such as an environment's id. */
export function isBundled(name: string, place: string | undefined): boolean {
  return `${name}/${place}` in files;
}

/** Undefined if there is none. */
export async function openBundled<Input>(env: EnvSpec, name: string, place: string | undefined) {
  const load = files[`${name}/${place}`];
  if (!load) return undefined;
  const { default: base64 } = await loaded(`the ${name} agent`, load());
  const trained = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
  return new Agent<Input>(env, { trained }, name);
}

export function openSaved<Input>(env: EnvSpec, source: unknown): Agent<Input> {
  const trained = check.bytes("the agent", source, "a name, or a saved agent's bytes");
  return new Agent(env, { trained });
}

export function unknownAgent(name: string, known: readonly string[]): PolicyGraphError {
  const { message } = check.invalid("the agent", name, `one of: ${known.join(", ")}`);
  return new PolicyGraphError("unknown-name", message);
}
