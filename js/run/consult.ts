// Answers an agent's queue from its ONNX model.

import type { Owned } from "../base/engine.js";
import { loaded } from "../base/errors.js";
import type { QueueHandle } from "../generated/policygraph.js";
import type { Model, ModelFile } from "./onnx-model.js";
import type { AgentSpec } from "./specs.js";

/** The runtime's bindings load on demand, since most agents have no model. */
export async function openModel(file: ModelFile): Promise<Model> {
  const { Model } = await loaded("the ONNX runtime", import("./onnx-model.js"));
  return Model.open(file);
}

/** Runs a model on the observations that wait in its queue. */
export function consult(
  model: Model | undefined,
  agent: AgentSpec | undefined,
  queue: Owned<QueueHandle>,
): void {
  if (!model || typeof agent !== "object" || !("model" in agent)) return;
  const observations = queue.use((handle) => handle.observations());
  if (observations.length === 0) return;
  const outputs = model.run(observations, agent.model.layout, agent.model.width);
  queue.use((handle) => handle.answerOutputs(outputs));
}
