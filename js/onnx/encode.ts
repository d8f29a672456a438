import * as check from "../base/check.js";
import { HANDLE } from "../base/internal.js";
import { checkKitchen, type Kitchen } from "../envs/overcooked/kitchen.js";
import type { KitchenStateInput } from "../envs/overcooked/state.js";
import { stateText } from "../run/state-text.js";

const ENCODINGS = ["planes26", "planes20", "features62"] as const;

/** Overcooked-AI's 26 planes, its 20 planes of 2019, or its 62 features of 2019. */
export type Encoding = (typeof ENCODINGS)[number];

/** What `encode` takes. */
export interface EncodeOptions {
  readonly kitchen: Kitchen;
  readonly encoding: Encoding;
  /** Default 0. */
  readonly player?: number | undefined;
}

/** A state as a model sees it. The last axis runs fastest. */
export function encode(
  state: KitchenStateInput,
  options: EncodeOptions,
): { shape: number[]; data: Float32Array } {
  const kitchen = checkKitchen("kitchen", check.object("options", options).kitchen);
  const encoding = check.oneOf("encoding", options.encoding, ENCODINGS);
  const [text, player] = [stateText(state), check.player(options.player ?? 0)];
  return kitchen[HANDLE].use((handle) => ({
    shape: Array.from(handle.encodingShape(encoding)),
    data: handle.encode(encoding, text, player),
  }));
}
