import type { Owned } from "../engine.js";
import type { GraphHandle } from "../generated/policygraph.js";
import type { Vocabulary } from "../vocabulary.js";

export type Desires = object;
export type IntentionOptions = object;
export class Intentions {
  constructor(
    _graph: Owned<GraphHandle>,
    _vocabulary: Vocabulary,
    _desires: Desires,
    _options: IntentionOptions,
  ) {
    throw new Error("not written");
  }
}
