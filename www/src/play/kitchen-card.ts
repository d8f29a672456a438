import { html, nothing } from "lit";
import type { KitchenScene } from "policygraph/views";
import { describeKitchen } from "policygraph/views";
import { kitchenView } from "../parts/canvases.js";
import { icon } from "../parts/icons.js";
import { motionAt } from "../parts/motion.js";
import { transport } from "../parts/transport.js";
import { counted, figure } from "../words.js";
import type { LiveGame } from "./live-game.js";
import { pad, steerByKey } from "./pad.js";
import type { PlaySettings } from "./settings.js";
import type { Sitting } from "./sitting.js";

/** In milliseconds. The visitor's own cook should feel prompt at any pace. */
const LIVE_WALK = 140;
const INTERACTING = "Face a thing and interact to use it.";
const RING = "The red ring marks the cook whose graph is on show.";

/** The game being played or replayed, with its controls. */
export function kitchenCard(
  sitting: Sitting,
  scene: KitchenScene,
  settings: PlaySettings,
  focusBoard: () => void,
) {
  const { live, frames, step, example, playback } = sitting;
  const score = frames[step]?.score ?? 0;
  const clock = live ? { step, advanced: live.running, stepDuration: LIVE_WALK } : playback;
  const onFocusOut = ({ currentTarget, relatedTarget }: FocusEvent) => {
    if (!(currentTarget as Node).contains(relatedTarget as Node | null)) live?.pause();
  };
  const title = `You ${sitting.replay ? "were" : "are"} the ${settings.seat} cook`;
  return html`<section
    class="card kitchen ${example ? "example" : ""}"
    @keydown=${(event: KeyboardEvent) => steerByKey(event, live)}
    @focusout=${onFocusOut}
  >
    <header>
      <h2><i>1</i> ${example ? "A real example" : title}</h2>
      ${
        example
          ? html`<button type="button" class="link" @click=${() => sitting.leaveExample()}>Back to the game</button>`
          : html`<p class="clock">
              step <b>${figure(step)}</b> of ${figure(live ? settings.steps : playback.steps)} · score <b>${figure(score)}</b>
            </p>`
      }
    </header>
    <div
      class="board"
      tabindex="0"
      role=${live ? "application" : "group"}
      aria-label=${live ? "The kitchen. Arrow keys move, Space interacts, Escape pauses." : "The kitchen"}
    >
      <canvas role="img" aria-label=${describeKitchen(scene.state)} ${kitchenView(scene, example ? undefined : motionAt(frames, clock))}></canvas>
    </div>
    <div class="briefing">
      <p class=${sitting.replay ? "spent" : ""}>${sitting.instructions.recipe} ${INTERACTING} ${RING}</p>
      ${sitting.replay ? html`<p>Replay it, and follow yourself through your own graph.</p>` : nothing}
    </div>
    <p class="unseen" role="status">
      ${live?.running && live.stepDuration === null ? describeKitchen(scene.state) : ""}
      ${live ? `Score ${score}.` : ""}
    </p>
    ${live ? liveControls(sitting, live, focusBoard) : replayControls(sitting, focusBoard)}
  </section>`;
}

function liveControls(sitting: Sitting, live: LiveGame, focusBoard: () => void) {
  const toggle = () => {
    focusBoard();
    if (live.running) live.pause();
    else live.resume();
  };
  const press = (action: number) => {
    // From the keyboard the focus stays on the button, to be pressed again.
    if (!document.activeElement?.closest(".pad")) focusBoard();
    live.press(action);
  };
  const finish = () => {
    focusBoard();
    sitting.finish();
  };
  const start = live.step === 0 ? "Start" : "Resume";
  // The mouse must not take the focus from the board, where the keys work.
  return html`<div class="helm" @mousedown=${(event: Event) => event.preventDefault()}>
    <button type="button" class="button primary" @click=${toggle}>
      ${icon(live.running ? "pause" : "play")} ${live.running ? "Pause" : start}
    </button>
    <button type="button" class="button" ?disabled=${live.step === 0} @click=${finish}>Finish</button>
    ${pad(press)}
  </div>`;
}

function replayControls(sitting: Sitting, focusBoard: () => void) {
  const again = () => {
    sitting.newGame();
    focusBoard();
  };
  return html`<div class="helm">
    <p class="unseen" role="status">The game ended with ${counted(sitting.replay?.entry.game.score ?? 0, "point")}.</p>
    <button type="button" class="button primary" @click=${again}>New game</button>
    ${sitting.replay?.justEnded ? pad(null) : nothing}
    ${transport(sitting.playback, sitting.replaySpeed, (speed) => sitting.setReplaySpeed(speed))}
  </div>`;
}
