import { html, nothing } from "lit";
import type { Returns } from "policygraph";
import { isKitchen } from "../../../js/ui/envs.js";
import { icon } from "../../../js/ui/icons.js";
import { rounded } from "../../../js/ui/words.js";
import { meanScore } from "../evaluation/estimates.js";
import type { Preview } from "./preview.js";
import { linksFor } from "./saved-items-card.js";
import { type Task, taskOf } from "./tasks.js";
import type { TrainedAgent } from "./training.js";

/** The agent just trained, at work, with the ways to find out more about it. */
export function trainedAgentCard(trained: TrainedAgent | null, preview: Preview) {
  return html`<section class="card trained-agent">
    <header><h2><i>3</i> Find out what it learned</h2></header>
    ${
      trained
        ? introduction(trained, preview)
        : html`<p class="placeholder">Your agent will appear here, ready to be watched and questioned.</p>`
    }
  </section>`;
}

function introduction(
  { agent, returns, baseline, episodes, shown }: TrainedAgent,
  preview: Preview,
) {
  const links = linksFor(agent);
  const { episode } = shown.words;
  const { value, remark } = meanScore(returns, episode);
  const task = taskOf(agent.kitchen);
  return html`<div class="agent-preview">
    ${preview.picture()}
    <div class="reply">
      <p class="sentence" role="status">
        ${task ? `Your agent scores ${value}, ${verdict(returns, task)}.` : kitchenVerdict(returns, value)}
      </p>
      <p class="note">
        The average of ${episodes} ${episode}s is ${value} ${remark}.
        ${task ? `Random play scores ${rounded(baseline)}.` : nothing}
        ${preview.button("the preview")}
      </p>
      <p class="agent-links">
        <a class="button primary" href=${links.watch}>${icon("play")} Watch and ask it</a>
        ${isKitchen(agent.kitchen) ? html`<a class="button" href=${links.play}>Cook with it</a>` : nothing}
        <a class="button" href=${links.compare}>Test its graph</a>
      </p>
    </div>
  </div>`;
}

function kitchenVerdict({ mean }: Returns, score: string): string {
  return mean > 0
    ? `With a copy of itself, your agent scores ${score} points a game.`
    : "Your agent serves no soup yet. Try more steps, or shorter walks.";
}

/** Takes a side only if the whole interval does. */
function verdict({ low, high }: Returns, { threshold }: Task): string {
  const side = low >= threshold ? "above" : high < threshold ? "short of" : "close to";
  return `${side} the ${rounded(threshold)} that counts as solved`;
}
