// The program of the pool's workers that play these environments. It is apart from js/run/worker.ts
// so that it loads on demand.

import { serve } from "../../run/serve.js";
import type { Recording } from "../../run/specs.js";
import { perform, type Task } from "../../run/tasks.js";
import { callEnvs, startEnvs } from "./bindings.js";

export interface SurveyTask {
  readonly name: "survey";
  readonly id: string;
  readonly recordings: readonly Recording[];
}

serve<{ wasm: WebAssembly.Module; task: Task | SurveyTask }>(async ({ wasm, task }, onProgress) => {
  await startEnvs(wasm);
  if (task.name !== "survey") return perform(task, onProgress);
  return callEnvs((envs) => envs.survey(task.id, task.recordings));
});
