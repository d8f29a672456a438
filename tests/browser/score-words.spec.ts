import { expect, test } from "@playwright/test";
import type { Fidelity } from "policygraph";
import { meanScore, scoreKept } from "../../www/src/evaluation/estimates.js";
import { score } from "../../www/src/evaluation/score-words.js";

test("gives a mean as many digits as it needs", () => {
  expect([0, -0, 0.004, 0.35, 1.25, 9.96, 1259.5].map(score).join(" ")).toBe(
    "0 0 0.004 0.35 1.3 10 1,260",
  );
  expect(meanScore({ mean: 259.9, sd: 1.4, low: 259.703, high: 260.097 })).toEqual({
    value: "259.9",
    remark: "(259.7 to 260.1)",
  });
});

test("gives a share no interval of no width", () => {
  const kept = (low: number, high: number) =>
    scoreKept({
      comparable: true,
      transferredLearning: (low + high) / 2,
      transferredLearningInterval: { low, high },
    } as Fidelity);
  expect(kept(1, 1)).toEqual({ value: "100%", remark: "(in every game)" });
  expect(kept(1 - 1e-16, 1 + 1e-15)).toEqual(kept(1, 1));
  expect(kept(0, 0)).toEqual({ value: "0%", remark: "(in every game)" });
  expect(kept(0.997, 1.001)).toEqual({ value: "99.9%", remark: "(99.7% to 100.1%)" });
});
