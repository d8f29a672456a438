// How time and memory grow with the work, and what a second worker gains.

import { duration, timeTask } from "./subprocess.mjs";
import { listTasks, titleOf } from "./tasks.mjs";

const KITCHENS = ["forced_coordination"];
/** A fit that is long enough to divide between workers, in multiples of the paper's 1,500 episodes. */
const LONG_FIT = { ppo: 40, onnx: 10 };

/** @param {string} models The folder of the ONNX agents. */
export async function measureGrowth(models) {
  const [small, large] = [await listTasks(models, KITCHENS), await listTasks(models, KITCHENS, 10)];
  const rows = small.map((task, at) => {
    const [once, tenfold] = [timeTask(task), timeTask(large[at] ?? task)];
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
export async function measureSecondWorker(models) {
  const rows = [];
  for (const task of await listTasks(models, KITCHENS)) {
    if (task.work !== "ppo" && task.work !== "onnx") continue;
    const scale = LONG_FIT[task.work];
    const [one, two] = [
      timeTask({ ...task, scale, workers: 1 }),
      timeTask({ ...task, scale, workers: 2 }),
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
