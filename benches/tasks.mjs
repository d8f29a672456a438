// The list of tasks: each workload, in each kitchen or on its file.

import { existsSync } from "node:fs";
import { kitchenNames } from "policygraph/overcooked";
import { countsFile, walksFile } from "./inputs.mjs";
import { modelPaths } from "./workloads.mjs";

/** @typedef {import("./workloads.mjs").Task} Task */

export const CLASSIC_KITCHENS = kitchenNames.slice(0, 5);

const TITLES = {
  simulator: "simulator",
  ppo: "fit, PPO",
  onnx: "fit, ONNX",
  csv: "graph from CSV",
  when: "when",
  whyNot: "why not",
};

/** @param {Task} task */
export const titleOf = ({ work, kitchen }) => [TITLES[work], kitchen].filter(Boolean).join(", ");

/**
 * @param {string} models The folder of the ONNX agents.
 * @param {readonly string[]} kitchens
 * @returns {Promise<Task[]>}
 */
export async function listTasks(models, kitchens, scale = 1) {
  const missing = kitchens.flatMap((it) => modelPaths(models, it)).find((it) => !existsSync(it));
  if (missing) console.error(`SKIPPED the ONNX agents: no ${missing}. Name a folder with --onnx.`);
  /** @type {Task["work"][]} */
  const played = missing ? ["simulator", "ppo"] : ["simulator", "ppo", "onnx"];
  return [
    ...played.flatMap((work) =>
      kitchens.map((kitchen) => ({ work, kitchen, path: models, scale })),
    ),
    { work: "csv", path: await walksFile(scale) },
    { work: "when", path: countsFile(scale) },
    { work: "whyNot", path: countsFile(scale) },
  ];
}
