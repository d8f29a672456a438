import * as check from "../../base/check.js";
import { Owned } from "../../base/engine.js";
import { SLICE_MS } from "../../base/monitor.js";
import type { Sliced } from "../../base/slices.js";
import type { GraphHandle, IntentionsHandle } from "../../generated/policygraph.js";
import { readDesires } from "./arguments.js";
import type { DesireInfo, Desires, IntentionOptions } from "./types.js";

export interface Solution {
  readonly handle: Owned<IntentionsHandle>;
  readonly desires: readonly DesireInfo[];
}

/** Its progress is in desires. */
export function* solve(
  graph: Owned<GraphHandle>,
  desires: Desires,
  options: IntentionOptions,
): Sliced<Solution> {
  const wanted = readDesires(desires);
  check.object("options", options);
  const handle = new Owned("set of intentions", (engine) =>
    graph.use((it) => new engine.IntentionsHandle(it, wanted.length, options)),
  );
  const [solved, total]: [DesireInfo[], number] = [[], wanted.length];
  try {
    for (const { name, phrase, action, regions } of wanted) {
      const info: DesireInfo = handle.use((it) => it.add(name, phrase, action, regions));
      do yield { done: solved.length, total };
      while (!handle.use((it) => it.advance(SLICE_MS)));
      solved.push(info);
    }
    yield { done: total, total };
    return { handle, desires: solved };
  } catch (error) {
    handle.dispose();
    throw error;
  }
}
