// Timing for the benchmarks.

import { cpus } from "node:os";

const REPEATS = 5;

export const MACHINE = `Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`;

/** The process's peak memory. It never falls, so each measurement of it needs a new process. */
export const peakMebibytes = () => Math.round(process.resourceUsage().maxRSS / 1024);

/**
 * The median of several runs after one to warm up, in seconds of wall-clock and of CPU time.
 * @param {() => unknown} work
 */
export async function measure(work) {
  await work();
  const runs = [];
  for (let run = 0; run < REPEATS; run++) runs.push(await measureOnce(work));
  return { wall: median(runs.map((run) => run.wall)), cpu: median(runs.map((run) => run.cpu)) };
}

/** @param {() => unknown} work */
export async function measureOnce(work) {
  const [clock, usage] = [performance.now(), process.cpuUsage()];
  await work();
  const { user, system } = process.cpuUsage(usage);
  return { wall: (performance.now() - clock) / 1e3, cpu: (user + system) / 1e6 };
}

/** @param {number[]} values */
export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}

/**
 * @param {string} name
 * @param {{ wall: number, cpu: number }} time
 * @param {number} [steps]
 */
export function report(name, time, steps) {
  const milliseconds = (/** @type {number} */ seconds) =>
    `${(seconds * 1e3).toFixed(1)} ms`.padStart(11);
  const rate = steps ? `${(steps / time.wall / 1e6).toFixed(1)} M steps/s`.padStart(17) : "";
  console.log(`${name.padEnd(58)}${milliseconds(time.wall)}${milliseconds(time.cpu)} CPU${rate}`);
}

/** @type {(name: string, figure: string) => void} */
export const print = (name, figure) => console.log(`  ${name.padEnd(44)}${figure}`);
