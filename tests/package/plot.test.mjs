import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PolicyGraph } from "policygraph";
import { loadAgent, makeEnv } from "policygraph/envs";
import { chooseAxes } from "policygraph/views";
import { root } from "../examples.mjs";
import { assertClose, fails, seeded, setUp, temporaryFolder } from "./support.mjs";

const cwd = temporaryFolder();
const write = (name, text) => fs.writeFileSync(join(cwd, name), text);
const run = (...args) =>
  spawnSync(process.execPath, [join(root, "dist/cli.js"), "plot", ...args], {
    cwd,
    encoding: "utf8",
  });

/** The figure's texts with their places, and its paths. */
function plot(...args) {
  const { status, stdout: svg, stderr } = run(...args);
  assert.equal(status, 0, stderr);
  assert.doesNotMatch(svg, /NaN|undefined|Infinity/);
  const texts = Array.from(
    svg.matchAll(/<text x="(.*?)" y="(.*?)"(.*?)>(.*?)</g),
    ([, x, y, style, text]) => ({ x: Number(x), y: Number(y), style, text }),
  );
  const paths = Array.from(svg.matchAll(/<path d="(.*?)"(.*?)>/g), ([, d, style]) => ({
    d,
    style,
  }));
  return { svg, texts, paths, words: texts.map(({ text }) => text).join(" ") };
}

/** The action is 1 where `b + 0.5 a + weight × c` is at least 0.2. */
function plantedLog(weight = 0) {
  const draw = seeded(1);
  const number = () => draw(2001) / 1000 - 1;
  const rows = Array.from({ length: 1500 }, (_, row) => {
    const [a, b, c] = [number(), number(), number()];
    return [Math.floor(row / 50), c, a, b, Number(b + 0.5 * a + weight * c >= 0.2)].join();
  });
  return `episode,c,a,b,action\n${rows.join("\n")}\n`;
}
write("planted.csv", plantedLog());

/** From a point of a Map to the values there, by the places of its ticks alone. */
function valuesAt({ texts }) {
  const axis = (anchor, side, offset) => {
    const ticks = texts.filter(
      ({ style, text }) => style.includes(anchor) && /^−?[\d.]+$/.test(text),
    );
    const [first, last] = [ticks[0], ticks.at(-1)].map((it) => [
      it[side] - offset,
      Number(it.text.replace("−", "-")),
    ]);
    return (at) => first[1] + ((at - first[0]) * (last[1] - first[1])) / (last[0] - first[0]);
  };
  // A text's y is that of its baseline.
  const [across, up] = [axis('"middle"', "x", 0), axis('"end"', "y", 3.6)];
  return (x, y) => [across(Number(x)), up(Number(y))];
}

const pointsIn = (figure, { d }, pattern) =>
  Array.from(d.matchAll(pattern), ([, x, y]) => valuesAt(figure)(x, y));
/** The first such path is the legend's. */
const boundaryIn = (figure) =>
  pointsIn(
    figure,
    figure.paths.findLast(({ style }) => style.includes('stroke-width="1.6"')),
    /[ML](\S+?) ([^ML]+)/g,
  );

test("a Map finds a planted policy's columns, and draws its boundary and marks in their places", () => {
  const figure = plot("planted.csv", "--max-states", "2");
  assert.match(figure.words, /^The policy over “a” and “b”/);
  const boundary = boundaryIn(figure);
  assert.equal(boundary.length, 2);
  for (const [a, b] of boundary) assertClose(b + 0.5 * a, 0.2, 0.03);

  const triangles = figure.paths
    .filter(({ style }) => style.includes('fill="#dd8a00" opacity="0.8"'))
    .flatMap((path) => pointsIn(figure, path, /M(\S+?) ([^L]+)/g));
  assert.equal(triangles.length, plantedLog().match(/,1$/gm).length);
  assert.ok(triangles.every(([a, b]) => b + 0.5 * a > 0.19));
});

test("a Map says what it holds fixed or pools", () => {
  write("tilted.csv", plantedLog(0.4));
  const slice = plot("tilted.csv", "--max-states", "2", "--x", "a", "--y", "b");
  const fixed = Number(/a slice at c = (\S+);/.exec(slice.words)[1].replace("−", "-"));
  for (const [a, b] of boundaryIn(slice)) assertClose(b + 0.5 * a + 0.4 * fixed, 0.2, 0.03);

  const pooled = plot("planted.csv", "--cuts", "a=0", "--cuts", "b=0.2", "--x", "c", "--y", "b");
  assert.match(pooled.words, /Each cell pools the states that differ in a\./);
  for (const [, b] of boundaryIn(pooled)) assertClose(b, 0.2, 0.005);
});

const env = await makeEnv("MountainCar-v0");
const car = await PolicyGraph.fit({
  env,
  agents: [await loadAgent("ppo", env)],
  episodes: 30,
  seed: 1,
  workers: 0,
});
write("car.json", car.save());
const cook = await PolicyGraph.fit({ ...(await setUp()), episodes: 5, seed: 1, workers: 0 });
write("cook.json", cook.save());

test("a car starts at rest and ends past the middle, while a cook goes round", () => {
  const { stops, starts, endings } = car.routine({ limit: 24, endings: true });
  const { variables } = car.vocabulary;
  const bin = ({ stop }, variable) =>
    variables[variable].values.findIndex(
      ({ name }) => name === stops[stop].state[variables[variable].name],
    );
  const atRest = variables[1].cuts.filter((cut) => cut <= 0).length;
  assert.ok(starts.length > 0 && starts.every((it) => bin(it, 1) === atRest));
  assert.ok(endings.length > 0 && endings.every((it) => bin(it, 0) === variables[0].cuts.length));
  for (const { state, action } of stops) assert.equal(action, car.what(state).actions[0].action);
  assert.deepEqual(car.routine().endings, []);

  const routine = cook.project(["held", "pot_state(Pot0)"]);
  assert.deepEqual(routine.routine({ endings: true }), routine.routine());
});

test("a Summary names an ending only as far as it is known", async () => {
  assert.match(
    plot("car.json", "--view", "summary").words,
    /Start End reaches the flag, or time is up/,
  );
  assert.match(plot("car.json", "--ending", "a <b> & c").svg, />a &#60;b&#62; &#38; c</);
  const routine = plot("cook.json").words;
  assert.match(routine, /^The routine, by “What I hold” and “Pot 0”/);
  assert.doesNotMatch(routine, /Start|End/);

  const steps = ["wake", "wash", "eat", "leave"].map((at, step) => `${step},${at},go`);
  const rows = [0, 1, 2].flatMap((episode) => steps.map((step) => `${episode},${step}`));
  write("morning.csv", `episode,step,at,action\n${rows.join("\n")}\n`);
  assert.match(plot("morning.csv").words, /Start End$/);
});

test("every view is drawn of a graph with cuts and of a learned one, the same each time", () => {
  for (const source of [["car.json"], ["planted.csv", "--max-states", "6"]]) {
    for (const view of ["map", "summary", "here", "whole"]) {
      const { words } = plot(...source, "--view", view, "--title", "Figure 1");
      assert.match(words, /^Figure 1 .*(accelerate right|action 1)/);
      assert.doesNotMatch(words, /not asked|\bnow\b/);
    }
  }
  assert.equal(run("car.json", "--view", "summary", "-o", "car.svg").status, 0);
  assert.equal(
    fs.readFileSync(join(cwd, "car.svg"), "utf8"),
    plot("car.json", "--view", "summary").svg,
  );
});

test("mistakes are named", async () => {
  for (const [args, status, message] of [
    [["car.json", "--x", "speed"], 1, /--x is "speed"; expected .*position/],
    [["car.json", "--x", "position", "--y", "position"], 1, /--y is "position" too/],
    [["cook.json", "--view", "map"], 1, /no numbers to map/],
    [["car.json", "--view", "whole", "--x", "position"], 2, /--x is only for --view map/],
    [["car.json", "--view", "pie"], 2, /expected one of: map, summary/],
    [["car.json", "--size", "9x9"], 2, /from 240 to 4000/],
    [["car.json", "-o", "car.png"], 2, /ends in \.svg/],
  ]) {
    const result = run(...args);
    assert.equal(result.status, status, result.stderr);
    assert.match(result.stderr, message);
  }
  assert.deepEqual(chooseAxes({ graph: car, y: "position" }), { x: "velocity", y: "position" });
  await fails(() => chooseAxes({ graph: cook }), "invalid-argument", /no numbers/);
});
