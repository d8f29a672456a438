// Every question gets the same words and numbers in Python as in JavaScript.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { Episodes, evaluate, PolicyGraph, sensitivity } from "policygraph";
import { root } from "../examples.mjs";
import "../package/support.mjs";
import { comparable, needsPython, pythonIn } from "./support.mjs";

/** As in ledge.py. */
class Ledge {
  actionSpace = { n: 2 };

  reset({ seed }) {
    [this.random, this.place] = [(seed % 2147483646) + 1, 0];
    return [this.look(), {}];
  }

  draw() {
    this.random = (this.random * 48271) % 2147483647;
    return this.random / 2147483647;
  }

  look() {
    this.ground = this.draw() < 0.15 ? "ice" : "rock";
    return { ground: this.ground, wind: Math.floor(this.draw() * 1000) / 1000, place: this.place };
  }

  step(action) {
    const falls = action === 1 && this.ground === "ice";
    this.place++;
    return [this.look(), falls ? -20 : 1 + action, falls, this.place === 12 && !falls, {}];
  }
}

const hasty = { act: ({ wind }) => Number(wind < 0.3) };
const careful = { act: ({ wind, ground }) => Number(wind < 0.6 && ground === "rock") };

describe("Python's answers", needsPython, () => {
  const python = (...args) => JSON.parse(pythonIn(root)("tests/python/answers.py", ...args));
  const assertSame = (theirs, ours) => assert.deepEqual(comparable(theirs), comparable(ours));

  for (const name of ["v1", "v1-uncounted", "v2-defined", "v2-learned"]) {
    test(`of the graph ${name}`, () => {
      const path = join(root, `tests/fixtures/graph-${name}.json`);
      const graph = PolicyGraph.load(readFileSync(path, "utf8"));
      const [action, { state }] = [graph.vocabulary.actions[0].name, graph.neighbourhood({})];
      assertSame(python(path, JSON.stringify(state)), {
        stats: graph.stats,
        entropy: graph.entropy,
        sources: graph.sources,
        what: graph.what(state),
        when: graph.when(action, { maxRules: 3 }),
        whyNot: graph.whyNot(action, state, { limit: 2, preferWellSupported: true }),
        summary: graph.summary({ maxConditions: 2 }),
        describe: graph.describe(state),
        neighbourhood: graph.neighbourhood(state, { pooled: true }),
        example: graph.example(state),
        routine: graph.project(graph.informativeVariables()).routine({ endings: true }),
        reworded: graph.reword({ actions: { [action]: "<wait> & see" } }).what(state),
        merged: graph.stats.decisions ? graph.merge(graph).save() : null,
        exports: ["pgeon", "cypher", "graphml", "dot"].map((it) => graph.export(it)),
      });
    });
  }

  test("of agents that play in the user's own environment", async () => {
    const run = (agent) => ({
      env: new Ledge(),
      agents: [agent],
      actions: ["walk", "hurry"],
      seed: 3,
    });
    const graph = await PolicyGraph.fit({ ...run(careful), learn: { maxStates: 4 }, episodes: 60 });
    const [ours, theirs] = [await Episodes.record(run(hasty)), await Episodes.record(run(careful))];
    const test = { graph, strategy: "greedy", episodes: 30, baseline: false };
    const answers = python();
    assertSame(answers, {
      graph: { ...JSON.parse(graph.save()), sources: null },
      evaluate: {
        ...(await evaluate({ ...run(hasty), ...test })),
        strategy: "greedy",
        episodes: 30,
      },
      list: ours.filter((it) => it.index < 9).list({ failure: "terminated" }),
      steps: ours.steps(1, { graph }),
      find: ours.find({ ground: "ice" }, { graph, action: "hurry" }),
      what: ours.what({ ground: "ice" }, { graph }),
      risk: ours.risk("terminated", { graph }),
      suggestFailures: ours.suggestFailures(),
      whyFail: await ours.whyFail("last_reward < 0"),
      untested: await ours.whyFail(undefined, { test: false, seed: 5 }),
      differences: await ours.differences(theirs, { names: ["hasty", "careful"] }),
      sensitivity: await sensitivity({ ...run(careful), episodes: 20 }),
    });
    const [{ kind, actions, variables, replay }] = answers.whyFail.causes;
    assert.deepEqual([kind, actions, variables], ["choice", ["hurry"], ["ground"]]);
    assert.deepEqual([replay.confirmed, replay.failures_after], [true, 0]);
    const reactions = answers.sensitivity.factors.filter((it) => it.reacts);
    assert.deepEqual(reactions.map((it) => it.name).sort(), ["ground", "wind"]);
  });
});
