import { html, nothing } from "lit";
import { describeKitchen, type KitchenScene } from "policygraph/views";
import { kitchenCanvas } from "../../../js/ui/canvases.js";
import { motionAt } from "../../../js/ui/frames.js";
import { icon } from "../../../js/ui/icons.js";
import { playbackControls } from "../../../js/ui/playback-controls.js";
import { counted, rounded } from "../../../js/ui/words.js";
import type { LiveGame } from "./live-game.js";
import { pad, steerByKey } from "./pad.js";
import type { PlaySession } from "./play-session.js";
import type { PlaySettings } from "./settings.js";

/** In milliseconds. The visitor's own cook should feel prompt at any pace. */
const LIVE_WALK = 140;
const INTERACTING = "Face a thing and interact to use it.";
const RING = "The red ring marks the cook whose graph is on show.";

/** The game being played or replayed, with its controls. */
export function kitchenCard(
  session: PlaySession,
  scene: KitchenScene,
  settings: PlaySettings,
  focusBoard: () => void,
) {
  const { live, frames, step, example, playback } = session;
  const score = frames[step]?.score ?? 0;
  const clock = live ? { step, advanced: live.running, stepDuration: LIVE_WALK } : playback;
  const onFocusOut = ({ currentTarget, relatedTarget }: FocusEvent) => {
    if (!(currentTarget as Node).contains(relatedTarget as Node | null)) live?.pause();
  };
  const title = `You ${session.replay ? "were" : "are"} the ${settings.seat} cook`;
  return html`<section
    class="card kitchen ${example ? "example" : ""}"
    @keydown=${(event: KeyboardEvent) => steerByKey(event, live)}
    @focusout=${onFocusOut}
  >
    <header>
      <h2><i>1</i> ${example ? "A real example" : title}</h2>
      ${
        example
          ? html`<button type="button" class="link" @click=${() => session.leaveExample()}>Back to the game</button>`
          : html`<p class="clock">
              step <b>${rounded(step)}</b> of ${rounded(live ? settings.steps : playback.steps)} · score <b>${rounded(score)}</b>
            </p>`
      }
    </header>
    <div
      class="board"
      tabindex="0"
      role=${live ? "application" : "group"}
      aria-label=${live ? "The kitchen. Arrow keys move, Space interacts, Escape pauses." : "The kitchen"}
    >
      ${kitchenCanvas(scene, example ? undefined : motionAt(frames, clock))}
    </div>
    <div class="instructions">
      <p class=${session.replay ? "concealed" : ""}>${session.instructions.recipe} ${INTERACTING} ${RING}</p>
      ${session.replay ? html`<p>Replay it, and follow yourself through your own graph.</p>` : nothing}
    </div>
    <p class="visually-hidden" role="status">
      ${live?.running && live.stepDuration === null ? describeKitchen(scene.state) : ""}
      ${live ? `Score ${score}.` : ""}
    </p>
    ${live ? liveControls(session, live, focusBoard) : replayControls(session, focusBoard)}
  </section>`;
}

function liveControls(session: PlaySession, live: LiveGame, focusBoard: () => void) {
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
    session.finish();
  };
  const start = live.step === 0 ? "Start" : "Resume";
  // The mouse must not take the focus from the board, where the keys work.
  return html`<div class="game-controls" @mousedown=${(event: Event) => event.preventDefault()}>
    <button type="button" class="button primary" @click=${toggle}>
      ${icon(live.running ? "pause" : "play")} ${live.running ? "Pause" : start}
    </button>
    <button type="button" class="button" ?disabled=${live.step === 0} @click=${finish}>Finish</button>
    ${pad(press)}
  </div>`;
}

function replayControls(session: PlaySession, focusBoard: () => void) {
  const again = () => {
    session.newGame();
    focusBoard();
  };
  return html`<div class="game-controls">
    <p class="visually-hidden" role="status">The game ended with ${counted(session.replay?.entry.game.score ?? 0, "point")}.</p>
    <button type="button" class="button primary" @click=${again}>New game</button>
    ${session.replay?.justEnded ? pad(null) : nothing}
    ${playbackControls(session.playback, (speed) => session.setReplaySpeed(speed))}
  </div>`;
}
