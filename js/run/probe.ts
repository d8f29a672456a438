// Drives a question that is put to an agent itself, in slices on the calling thread.

import { Owned } from "../base/engine.js";
import { type Monitor, SLICE_MS } from "../base/monitor.js";
import { inlinedWasm } from "../base/wasm-source.js";
import type { ProbeHandle } from "../generated/policygraph-agents.js";
import { consult, openModel } from "./consult.js";
import { distribute } from "./distribute.js";
import type { Job } from "./job.js";
import type { Model } from "./onnx-model.js";
import { startAgents } from "./runtime.js";
import type { Recording } from "./specs.js";

/** Trains and probes agents, unless their environment has a wasm of its own. */
export const agentsWasm = /* @__PURE__ */ inlinedWasm(
  "the code that trains and tests agents",
  () => import("virtual:policygraph-agents"),
);

export async function loadAgents() {
  return startAgents(await agentsWasm());
}

export async function recordingsOf(job: Job, monitor: Monitor): Promise<Recording[]> {
  const outputs = await distribute({ ...job, record: "actions" }, monitor);
  return outputs.flatMap((output) => output.recordings);
}

export async function runProbe<Answer>(
  start: () => ProbeHandle,
  { spec, model: file, script }: Omit<Job["seats"][number], "name">,
  monitor: Monitor,
): Promise<Answer> {
  const probe = new Owned("test", start);
  const total = probe.use((handle) => handle.total());
  const queue = new Owned("queue", () => probe.use((handle) => handle.queue()));
  let model: Model | undefined;
  try {
    model = file && (await openModel(file));
    while (!probe.use((handle) => handle.advance(SLICE_MS))) {
      consult(model, spec, queue);
      await script?.(queue);
      await monitor.yieldIfDue(() => ({ done: probe.use((handle) => handle.done()), total }));
    }
    monitor.report({ done: total, total });
    return { tested: true, ...probe.use((handle) => handle.answer()) };
  } finally {
    for (const owned of [probe, queue, model]) owned?.dispose();
  }
}
