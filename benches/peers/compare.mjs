// Runs each task here and in the tool that its users would otherwise run.

import { stop } from "../../scripts/lib/run.mjs";
import { duration, rate, timeCommand, timeTask } from "../subprocess.mjs";
import { CLASSIC_KITCHENS, listTasks, titleOf } from "../tasks.mjs";
import { installPeer } from "./install.mjs";

/** @typedef {import("../subprocess.mjs").Timing} Timing */

/**
 * `goal` is how many times faster ours is meant to be.
 * @type {Record<import("../workloads.mjs").Task["work"], { peer: import("./install.mjs").Peer, goal: number }>}
 */
const MATCHES = {
  simulator: { peer: "jaxmarl", goal: 6 },
  ppo: { peer: "overcooked", goal: 200 },
  onnx: { peer: "overcooked", goal: 20 },
  csv: { peer: "pgeon", goal: 100 },
  when: { peer: "pgeon", goal: 20 },
  whyNot: { peer: "pgeon", goal: 200 },
};

/** Timings by command, since two tasks share Overcooked-AI's long run. @type {Map<string, Timing>} */
const cache = new Map();

/** @param {import("../workloads.mjs").Task} task */
function timePeer({ work, kitchen, path = "" }) {
  const { peer } = MATCHES[work];
  const args = kitchen ? [kitchen] : [work, path];
  const command = [installPeer(peer), `benches/peers/time_${peer}.py`, ...args];
  const timing = cache.get(command.join()) ?? timeCommand(command);
  cache.set(command.join(), timing);
  return timing;
}

/** @param {Timing} timing */
const cost = ({ seconds, steps = 1 }) => seconds / steps;

/** @param {string} models The folder of the ONNX agents. */
export async function compareWithPeers(models) {
  for (const { peer } of Object.values(MATCHES)) installPeer(peer);
  const rows = [];
  for (const task of await listTasks(models, CLASSIC_KITCHENS)) {
    const [work, { peer, goal }] = [titleOf(task), MATCHES[task.work]];
    console.error(work);
    const [theirs, ours] = [timePeer(task), timeTask(task)];
    if (theirs.nodes && (theirs.nodes !== ours.nodes || theirs.edges !== ours.edges)) {
      stop(`${work}: the graphs differ: ${JSON.stringify({ theirs, ours })}`);
    }
    const show = (/** @type {Timing} */ it) =>
      peer === "jaxmarl" ? rate(it) : duration(it.seconds);
    const ratio = cost(theirs) / cost(ours);
    const verdict = { ratio: Number(ratio.toPrecision(3)), goal, holds: ratio >= goal };
    rows.push({ work, peer, theirs: show(theirs), ours: show(ours), ...verdict });
  }
  console.table(rows);
}
