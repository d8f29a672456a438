import { live } from "lit/directives/live.js";
import { html } from "lit/html.js";
import { SPEEDS, type Speed } from "./choices.js";
import { type IconName, icon } from "./icons.js";
import type { Playback } from "./playback.js";
import { select } from "./select.js";

function button(name: IconName, label: string, onClick: () => void) {
  return html`<button type="button" class=${name} aria-label=${label} title=${label} @click=${onClick}>
    ${icon(name)}
  </button>`;
}

/** The buttons and slider that move through a game. */
export function playbackControls(
  playback: Playback,
  speed: Speed,
  onSpeed: (speed: Speed) => void,
) {
  const { playing, step, steps } = playback;
  const onSeek = ({ target }: Event) => playback.seek((target as HTMLInputElement).valueAsNumber);
  return html`<div class="playback" role="group" aria-label="Playback">
    ${button("restart", "Restart", () => playback.restart())}
    ${button("back", "Step back", () => playback.seek(playback.step - 1))}
    ${
      playing
        ? button("pause", "Pause", () => playback.pause())
        : button("play", "Play", () => playback.play())
    }
    ${button("forward", "Step forward", () => playback.seek(playback.step + 1))}
    <input type="range" aria-label="Step" min="0" max=${steps} .value=${live(String(step))} @input=${onSeek} />
    ${select("Speed", SPEEDS, speed, onSpeed)}
  </div>`;
}
