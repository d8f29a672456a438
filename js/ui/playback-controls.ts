import { live } from "lit/directives/live.js";
import { html, nothing } from "lit/html.js";
import { SPEEDS, type Speed } from "./choices.js";
import { iconButton } from "./icons.js";
import type { Playback } from "./playback.js";
import { select } from "./select.js";

export function playButton(playback: Playback) {
  return playback.playing
    ? iconButton("pause", "Pause", () => playback.pause())
    : iconButton("play", "Play", () => playback.play());
}

/** The buttons and slider that move through a game. Without `onSpeed`, only the essential ones. */
export function playbackControls(playback: Playback, onSpeed?: (speed: Speed) => void) {
  const { step, steps, speed } = playback;
  const onSeek = ({ target }: Event) => playback.seek((target as HTMLInputElement).valueAsNumber);
  return html`<div class="playback" role="group" aria-label="Playback">
    ${onSpeed ? iconButton("restart", "Restart", () => playback.restart()) : nothing}
    ${iconButton("back", "Step back", () => playback.seek(playback.pictureStep - 1))}
    ${playButton(playback)}
    ${iconButton("forward", "Step forward", () => playback.seek(playback.pictureStep + 1))}
    <input type="range" aria-label="Step" min="0" max=${steps} .value=${live(String(step))} @input=${onSeek} />
    ${onSpeed ? select("Speed", SPEEDS, speed, onSpeed) : nothing}
  </div>`;
}
