// Running a measurement in a process of its own.

import { spawnSync } from "node:child_process";
import { output, root, stop } from "../scripts/lib/run.mjs";

/** @typedef {import("./workloads.mjs").Size & { seconds: number, mebibytes?: number }} Timing */

/** Linux lists the cores that this process may use as "…: 0-3,6". */
const core = output("taskset", ["-cp", String(process.pid)])?.match(/(\d+)$/)?.[1];
export const canPinToCore = core !== undefined;

/**
 * Runs a command whose last line is a timing in JSON.
 * @param {string[]} command
 * @param {boolean} [onOneCore]
 * @returns {Timing}
 */
export function timeCommand(command, onOneCore = true) {
  const [program = "", ...args] = onOneCore && core ? ["taskset", "-c", core, ...command] : command;
  const env = { ...process.env, JAX_PLATFORMS: "cpu", PYTHONDONTWRITEBYTECODE: "1" };
  const { status, stdout, stderr } = spawnSync(program, args, { cwd: root, env, encoding: "utf8" });
  if (status !== 0) stop(`${command.join(" ")} failed:\n${stderr}`);
  return JSON.parse(stdout.trim().split("\n").at(-1) ?? "");
}

/** @param {import("./workloads.mjs").Task} task */
export const timeTask = (task) =>
  timeCommand([process.execPath, "benches/time-workload.mjs", JSON.stringify(task)], !task.workers);

/** @param {number} seconds */
export const duration = (seconds) =>
  seconds < 1 ? `${(seconds * 1e3).toPrecision(3)} ms` : `${seconds.toPrecision(3)} s`;

/** @param {Timing} timing */
export const rate = ({ steps = 0, seconds }) =>
  `${(steps / seconds / 1e6).toPrecision(3)} M steps/s`;
