// Intentions on the authors' graphs, against values that were worked out without this engine.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PolicyGraph } from "policygraph";
import { assertClose, needsShared, readShared } from "./support.mjs";

/** The options, then the tolerances for values and for metrics. */
const FORMS = {
  within_10: [{ within: 10 }, 1e-9, 1e-9],
  "pruned_1e-4": [{ pruned: 1e-4 }, 1e-2, 1e-4],
};

async function published(name) {
  const [nodes, edges] = ["nodes", "edges"].map((part) =>
    readShared(`graphs/published/${name}_${part}.csv`).toString(),
  );
  const rows = nodes.trim().split("\n").slice(1);
  const states = new Map(rows.map((row) => row.split(",")).map(([id, state]) => [+id, state]));
  return { graph: await PolicyGraph.fromPgeon({ nodes, edges }), states };
}

function assertNear(found, expected, tolerance, what) {
  if (expected === null) assert.equal(found, null, what);
  else assertClose(found, expected, tolerance, what);
}

function assertAttribution(found, expected, tolerance, what) {
  assertNear(found.intentionProbability, expected.intention_probability, tolerance, what);
  assertNear(found.expectedIntention, expected.expected_intention, tolerance, what);
  assert.equal(found.stateCount, expected.nodes, what);
}

for (const name of ["pg_simple_24", "pg_random0_24", "pg_unident_s_24"]) {
  test(`${name} has the expected entropies and intentions`, needsShared, async () => {
    const all = JSON.parse(readShared("intentions/expected.json"));
    const [{ graph, states }, expected] = [await published(name), all.graphs[name]];
    for (const [ours, theirs] of Object.entries({ total: "H", agent: "Ha", world: "Hw" })) {
      assertClose(graph.entropy[ours], expected.entropy_bits[theirs], 1e-9, ours);
    }
    const desires = Object.fromEntries(
      Object.keys(expected.desires).map((desire) => {
        const { clause, action } = all.desires[desire];
        return [desire, { when: clause.join("+"), action }];
      }),
    );
    for (const [form, [options, forValues, forMetrics]] of Object.entries(FORMS)) {
      const intentions = graph.intentions(desires, options);
      const metrics = intentions.metrics(all.commitment);
      for (const [desire, theirs] of Object.entries(expected.desires)) {
        const [ours, figures, what] = [
          metrics[desire],
          theirs.intention[form],
          `${form} ${desire}`,
        ];
        assertNear(ours.desireProbability, theirs.desire_probability, 1e-9, what);
        assertNear(ours.actionProbability, theirs.action_probability, 1e-9, what);
        assertAttribution(ours, figures, forMetrics, what);
        for (const [index, id] of theirs.node_ids.entries()) {
          const value = intentions.of(states.get(id))[desire];
          assertClose(value, figures.values[index], forValues, `${what}, node ${id}`);
        }
      }
      assertAttribution(intentions.overall(all.commitment), expected.any[form], forMetrics, form);
    }
  });
}

test("a graph without counts shows none", needsShared, async () => {
  const { graph, states } = await published("pg_unident_s_24");
  const intentions = graph.intentions({
    cook: { when: "HELD_PLAYER(ONION)+ACTION2NEAREST(POT0;INTERACT)", action: 5 },
  });
  const state = states.get(0);
  const answers = [intentions.what(state), intentions.how("cook", state), intentions.why(5, state)];
  for (const { decisions, text } of answers) {
    assert.equal(decisions, null);
    assert.doesNotMatch(text, /of [\d,]+ times/);
  }
});
