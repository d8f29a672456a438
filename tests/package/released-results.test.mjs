// Seeded results equal those of the release, commit 7dad1cb. The hashes come from a built checkout of it:
//   node tests/package/seeded-results.mjs <checkout> > tests/fixtures/released-results.json

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../examples.mjs";
import { hashOf, seededResults } from "./seeded-results.mjs";
import { needsShared } from "./support.mjs";

const released = JSON.parse(readFileSync(join(root, "tests/fixtures/released-results.json")));
const results = await seededResults(root);

test("every result has a recorded hash, and every hash a result", () => {
  assert.deepEqual(Object.keys(results), Object.keys(released));
});

for (const [name, compute] of Object.entries(results)) {
  test(name, name.startsWith("shared") ? needsShared : {}, async () => {
    const hint = `compare what each checkout gives: node tests/package/seeded-results.mjs <checkout> "${name}"`;
    assert.equal(hashOf(await compute()), released[name], hint);
  });
}
