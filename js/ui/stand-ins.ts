// Which surrogate a graph is judged by, and the warning where it fails.

import { html } from "lit/html.js";
import type { PolicyGraph } from "policygraph";
import { isTree } from "./view-choices.js";
import { FAITHFUL } from "./words.js";

/** How a sentence calls each surrogate. */
export const STAND_INS = {
  stochastic: "A stand-in that plays by this graph",
  greedy: "A stand-in that takes this graph’s usual action",
};

/** A tree is learned so that its usual actions can play. A grid's usual action may get stuck. */
export function strategyFor({ vocabulary }: PolicyGraph): keyof typeof STAND_INS {
  return isTree(vocabulary) ? "greedy" : "stochastic";
}

/** The facts, after a warning if the share that a surrogate keeps is too small. */
export function warned(kept: number, facts: string) {
  return kept < FAITHFUL
    ? html`<strong class="distrust">Do not trust the graph’s answers yet.</strong> ${facts}`
    : facts;
}

/** Of learning. A visitor is waiting, and further rounds add little to what a stand-in keeps. */
export const ROUNDS_ON_A_PAGE = 4;
