import { html } from "lit";
import { kitchenCanvas } from "../../../js/ui/canvases.js";
import { motionAt } from "../../../js/ui/frames.js";
import { icon } from "../../../js/ui/icons.js";
import type { Playback } from "../../../js/ui/playback.js";
import { meanScore } from "../evaluation/score-words.js";
import { kitchenFacts } from "../kitchens/registry.js";
import { linksFor } from "./saved-items-card.js";
import { TEST_GAMES, type TrainedAgent } from "./training.js";

/** The agent just trained, at work, with the ways to find out more about it. */
export function trainedAgentCard(trained: TrainedAgent | null, playback: Playback) {
  return html`<section class="card trained-agent">
    <header><h2><i>3</i> Find out what it learned</h2></header>
    ${
      trained
        ? introduction(trained, playback)
        : html`<p class="placeholder">Your agent will appear here, ready to be watched and questioned.</p>`
    }
  </section>`;
}

function introduction({ agent, returns, frames }: TrainedAgent, playback: Playback) {
  const { grid, state: start } = kitchenFacts(agent.kitchen);
  const state = frames[playback.step]?.state ?? start;
  const links = linksFor(agent);
  const { playing } = playback;
  const { value, remark } = meanScore(returns);
  return html`<div class="agent-preview">
    ${kitchenCanvas({ grid, state }, motionAt(frames, playback))}
    <div class="reply">
      <p class="sentence" role="status">
        ${
          returns.mean > 0
            ? `With a copy of itself, your agent scores ${value} points a game.`
            : "Your agent serves no soup yet. Try more steps, or shorter walks."
        }
      </p>
      <p class="note">
        The average of ${TEST_GAMES} games is ${value} ${remark}.
        <button type="button" class="link" @click=${() => (playing ? playback.pause() : playback.play())}>
          ${playing ? "Pause" : "Play"} the preview
        </button>
      </p>
      <p class="agent-links">
        <a class="button primary" href=${links.watch}>${icon("play")} Watch and ask it</a>
        <a class="button" href=${links.play}>Cook with it</a>
        <a class="button" href=${links.compare}>Test its graph</a>
      </p>
    </div>
  </div>`;
}
