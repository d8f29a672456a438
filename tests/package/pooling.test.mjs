// What a picture and a why-not rest on, where a question matches several states.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PolicyGraph } from "policygraph";
import { assertClose, setUp } from "./support.mjs";

const counts = (rows) =>
  PolicyGraph.fromTraces(`a,b,action,next_a,next_b,count\n${rows.join("\n")}\n`);

test("a pooled neighbourhood adds up every match, over the variables asked about", async () => {
  const graph = await counts([
    "p,x,go,q,x,6",
    "p,x,wait,p,y,2",
    "p,y,go,q,y,1",
    "p,y,wait,p,x,5",
    "p,y,wait,,,1",
    "q,x,wait,p,x,9",
  ]);
  const brief = ({ state, decisions, actions }) => [
    state,
    decisions,
    actions.map((it) => [it.action, it.count, it.successors.map((to) => [to.state, to.count])]),
  ];
  const pooled = graph.neighbourhood({ a: "p" }, { pooled: true });
  assert.deepEqual(brief(pooled), [
    { a: "p" },
    15,
    [
      ["wait", 8, [[{ a: "p" }, 7]]],
      ["go", 7, [[{ a: "q" }, 7]]],
    ],
  ]);
  assert.deepEqual([pooled.actions[0].unknownNext, pooled.shown], [1 / 15, 1]);
  assert.deepEqual(brief(graph.neighbourhood({ a: "p" })).slice(0, 2), [{ a: "p", b: "x" }, 8]);
});

test("its shares are the answer's, in whole, partial and unseen states", async () => {
  const graph = await PolicyGraph.fit({ ...(await setUp()), episodes: 5, seed: 1 });
  const [whole] = graph.when("Interact").states;
  const unseen = { ...whole, held: "Tomato" };
  assert.ok(graph.what(unseen).substituted);
  for (const state of [whole, unseen, {}, { held: "Onion" }, { held: "Tomato" }]) {
    const [answer, picture] = [
      graph.what(state),
      graph.neighbourhood(state, { pooled: true, limit: 1000 }),
    ];
    const shares = ({ actions }) =>
      actions.filter((it) => it.count).map((it) => [it.action, it.count, it.probability]);
    assert.deepEqual(shares(picture), shares(answer));
    assert.deepEqual([picture.state, picture.substituted], [state, answer.substituted]);
    assertClose(picture.shown, 1, 1e-12);
  }
  assert.deepEqual(graph.neighbourhood(whole, { pooled: true }), graph.neighbourhood(whole));
});

test("why not can prefer a well-supported alternative to a nearer one", async () => {
  const thin = ["p,x,wait,,,30", "p,y,go,,,1"];
  const best = (graph, options) => graph.whyNot("go", { a: "p", b: "x" }, options).alternatives[0];
  const both = await counts([...thin, "q,y,go,,,10"]);
  assert.equal(best(both).count, 1);
  assert.equal(best(both, { preferWellSupported: true }).count, 10);
  assert.equal(best(await counts(thin), { preferWellSupported: true }).count, 1);
  assert.equal(best(both, { preferWellSupported: true, minCount: 11 }), undefined);
});
