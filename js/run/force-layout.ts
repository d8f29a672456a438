// Runs a force layout on this thread, whether that is a worker or the caller's.

import { Owned } from "../base/engine.js";
import { type BetweenSlices, SLICE_MS } from "../base/monitor.js";
import instantiate, { LayoutHandle } from "../generated/policygraph-layout.js";

/** Nodes are numbered from the busiest, and the heaviest links come first. */
export interface ForceLayoutSpec {
  readonly wasm: WebAssembly.Module;
  readonly nodes: number;
  readonly from: Uint32Array;
  readonly to: Uint32Array;
}

export interface Positions {
  readonly x: Float64Array;
  readonly y: Float64Array;
  /** The amount of work, in the units of the progress reports. */
  readonly total: number;
}

export async function forceLayout(
  { wasm, nodes, from, to }: ForceLayoutSpec,
  betweenSlices: BetweenSlices,
): Promise<Positions> {
  await instantiate({ module_or_path: wasm });
  const layout = new Owned("layout", () => new LayoutHandle(nodes, from, to));
  try {
    const total = layout.use((handle) => handle.total());
    while (!layout.use((handle) => handle.advance(SLICE_MS))) {
      await betweenSlices({ done: layout.use((handle) => handle.done()), total });
    }
    return layout.use((handle) => ({ x: handle.coordinates(0), y: handle.coordinates(1), total }));
  } finally {
    layout.dispose();
  }
}
