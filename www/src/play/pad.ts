// The keys and buttons that steer the visitor's cook.

import { html } from "lit";
import { icon } from "../../../js/ui/icons.js";
import { ACTIONS, actionOfKey, INTERACT } from "./actions.js";
import type { LiveGame } from "./live-game.js";

/** A tap's click goes to whatever is under the finger when it lifts, which may be another button. */
function withoutClick(event: TouchEvent): void {
  if (event.cancelable) event.preventDefault();
}

export function steerByKey(event: KeyboardEvent, live: LiveGame | null): void {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.code === "Escape") {
    live?.pause();
    return;
  }
  const action = actionOfKey(event.code);
  const isOnBoard = event.target instanceof Element && event.target.matches(".board");
  // On a button, Space and Enter press that button.
  if (action === null || !(isOnBoard || (live && action !== INTERACT))) return;
  // Also after the last step, when keys still being pressed would scroll the page.
  event.preventDefault();
  // Interacting twice puts down what was just picked up.
  if (!(event.repeat && action === INTERACT)) live?.press(action, event.repeat);
}

/** With null, the pad only holds its place, so that taps after the last step press nothing else. */
export function pad(press: ((action: number) => void) | null) {
  const button = ({ name, title }: (typeof ACTIONS)[number], action: number) => {
    const face = {
      Stay: html`Wait`,
      Interact: html`Interact <kbd aria-hidden="true">space</kbd>`,
    }[name as string];
    // A finger acts as it lands. A click without a pointer comes from the keyboard.
    return html`<button
      type="button"
      class=${name.toLowerCase()}
      aria-label=${title}
      @pointerdown=${() => press?.(action)}
      @touchend=${withoutClick}
      @click=${({ detail }: MouseEvent) => detail === 0 && press?.(action)}
    >${face ?? icon("move")}</button>`;
  };
  return html`<div class="pad" ?inert=${!press} role="group" aria-label="Your cook’s moves">${ACTIONS.map(button)}</div>`;
}
