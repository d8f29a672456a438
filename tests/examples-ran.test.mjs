// `npm test` runs this last, when every stage has passed. By then a test has run each example.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { installPythonTools } from "../scripts/lib/test-tools.mjs";
import { languagesIn, PAGES } from "./examples.mjs";

const skip = !installPythonTools() && "some examples need Python 3.11 or later";

test("every example of the manual was run", { skip }, () => {
  const ran = readFileSync(process.env.POLICYGRAPH_EXAMPLES_LOG, "utf8").split("\n");
  const examples = PAGES.flatMap((page) => languagesIn(page).map((it) => `${page} ${it}`));
  assert.deepEqual(
    examples.filter((example) => !ran.includes(example)),
    [],
  );
});
