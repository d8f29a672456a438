// How time and memory grow with the work, and what a second worker gains.

import { duration, timeOurs } from "./apart.mjs";
import { listTasks, titleOf } from "./tasks.mjs";

const KITCHENS = ["forced_coordination"];
/** In multiples of the paper's fit. */
const LONG_JOB = { ppo: 40, onnx: 10 };

/** @param {string} models The folder of the ONNX agents. */
export async function tenTimes(models) {
  const [small, large] = [await listTasks(models, KITCHENS), await listTasks(models, KITCHENS, 10)];
  const rows = small.map((task, at) => {
    const [once, tenfold] = [timeOurs(task), timeOurs(large[at] ?? task)];
    return {
      work: titleOf(task),
      time: `${duration(once.seconds)} → ${duration(tenfold.seconds)}`,
      growth: Number((tenfold.seconds / once.seconds).toFixed(1)),
      "peak MiB": `${once.mebibytes} → ${tenfold.mebibytes}`,
      nodes: once.nodes ? `${once.nodes} → ${tenfold.nodes}` : "",
    };
  });
  console.table(rows);
}

/** @param {string} models The folder of the ONNX agents. */
export async function secondWorker(models) {
  const rows = [];
  for (const task of await listTasks(models, KITCHENS)) {
    if (task.work !== "ppo" && task.work !== "onnx") continue;
    const scale = LONG_JOB[task.work];
    const [one, two] = [
      timeOurs({ ...task, scale, workers: 1 }),
      timeOurs({ ...task, scale, workers: 2 }),
    ];
    rows.push({
      work: titleOf(task),
      steps: one.steps,
      "one worker": duration(one.seconds),
      two: duration(two.seconds),
      gain: Number((one.seconds / two.seconds).toFixed(2)),
    });
  }
  console.table(rows);
}
