// Times the questions about whole episodes of 400 steps, at three sizes.

import { Episodes, init, PolicyGraph } from "policygraph";
import { Kitchen, loadAgent } from "policygraph/overcooked";
import { MACHINE, measureOnce, median } from "./measure.mjs";

const SIZES = [1000, 2000, 4000];
const STEPS = 400;
const COLUMNS = ["a", "b", "c", "d", "e", "f", "g", "h"];

/**
 * Eight numbers that wander. Three things make it fail, so that the search runs all its rounds.
 * @param {number} episodes
 * @param {number} bias Where it is not zero, the agent acts otherwise and starts elsewhere.
 */
function* log(episodes, bias) {
  let state = 1 + 1000 * bias;
  const random = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  yield `episode,step,${COLUMNS},action,reward,success\n`;
  for (let episode = 0; episode < episodes; episode++) {
    let values = COLUMNS.map(() => 2 * random() - 1);
    const isHard = values.slice(0, 3).some((value) => value > 0.7);
    const success = random() > (isHard ? 0.8 : 0.05);
    let rows = "";
    for (let step = 0; step < STEPS; step++) {
      const [a = 0, b = 0, c = 0] = values;
      const usual = c > 1 - bias ? 3 : Number(a > 0) + Number(a + b > 0.3);
      const action = random() < 0.2 ? Math.floor(4 * random()) : usual;
      rows += `${episode},${step},${values.map((it) => it.toFixed(4))},${action},${a.toFixed(2)},${success}\n`;
      values = values.map((value) => 0.9 * value + 0.6 * random() - 0.3 + bias / 50);
    }
    yield rows;
  }
}

/** @type {Record<string, (episodes: number) => Promise<[Episodes, Episodes, PolicyGraph]>>} */
const SOURCES = {
  async "a log of 8 numbers"(episodes) {
    const file = (/** @type {number} */ bias) => new Blob([...log(episodes, bias)]);
    const graph = await PolicyGraph.fromTraces(file(0), { learn: true });
    return [await Episodes.fromTraces(file(0)), await Episodes.fromTraces(file(0.5)), graph];
  },
  async cramped_room(episodes) {
    const env = new Kitchen("cramped_room");
    const [ppo, gail] = [await loadAgent("ppo", env), await loadAgent("gail", env)];
    const run = { env, agents: [ppo, gail], episodes, seed: 1 };
    const graph = await PolicyGraph.fit({ ...run, discretizer: env.predicates("D14") });
    return [
      await Episodes.record(run),
      await Episodes.record({ ...run, agents: [gail, gail] }),
      graph,
    ];
  },
};

/** @type {Record<string, (first: Episodes, second: Episodes, graph: PolicyGraph) => unknown>} */
const QUESTIONS = {
  whyFail(episodes) {
    const failures = episodes.suggestFailures().map(({ failure }) => failure);
    return episodes.whyFail(failures.find((it) => typeof it === "string"));
  },
  "whyFail, a stall": (episodes) => episodes.whyFail({ stalledFor: 25 }),
  "differences, as many on each side": (first, second) => first.differences(second),
  risk: (episodes, _, graph) => episodes.risk(undefined, { graph }),
  what: (episodes, _, graph) => episodes.what({}, { graph }),
};

await init();
console.log(`${MACHINE}. The median of three runs, in seconds, by the number of episodes.`);
for (const [name, source] of Object.entries(SOURCES)) {
  /** @type {Record<string, Record<number, number>>} */
  const table = {};
  for (const size of process.argv[2] ? [Number(process.argv[2])] : SIZES) {
    const subjects = await source(size);
    for (const [question, ask] of Object.entries(QUESTIONS)) {
      const seconds = [];
      while (seconds.length < 3) seconds.push((await measureOnce(() => ask(...subjects))).wall);
      table[question] = { ...table[question], [size]: Number(median(seconds).toFixed(2)) };
    }
    for (const subject of subjects) subject.dispose();
  }
  console.log(name);
  console.table(table);
}
