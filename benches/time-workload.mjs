// Times the task given as JSON. It has a process of its own, because peak memory never falls.

import { init } from "policygraph";
import { measure, peakMebibytes } from "./measure.mjs";
import { WORKLOADS } from "./workloads.mjs";

/** @type {import("./workloads.mjs").Options} */
const options = { scale: 1, workers: 0, ...JSON.parse(process.argv[2] ?? "") };
await init();
const work = await WORKLOADS[options.work](options);
let size = {};
const { wall, cpu } = await measure(async () => {
  size = await work();
});
console.log(JSON.stringify({ ...size, seconds: wall, cpu, mebibytes: peakMebibytes() }));
