// Times the task given as JSON. It has a process of its own, because peak memory never falls.

import { init } from "policygraph";
import { measure } from "./measure.mjs";
import { WORKS } from "./works.mjs";

/** @type {import("./works.mjs").Options} */
const options = { scale: 1, workers: 0, ...JSON.parse(process.argv[2] ?? "") };
await init();
const work = await WORKS[options.work](options);
let size = {};
const { wall, cpu } = await measure(async () => {
  size = await work();
});
const mebibytes = Math.round(process.resourceUsage().maxRSS / 1024);
console.log(JSON.stringify({ ...size, seconds: wall, cpu, mebibytes }));
