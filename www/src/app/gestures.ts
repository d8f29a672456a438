const EVENTS = ["pointerdown", "click", "keydown", "input", "change", "drop"] as const;

/**
 * Calls back when the visitor begins to do something. A drag is one gesture, and so is a run of
 * typing or of arrow keys in one control.
 */
export function onGesture(listener: () => void): void {
  let lastTarget: EventTarget | null = null;
  const onEvent = (event: Event) => {
    if (isGesture(event, event.target === lastTarget)) listener();
    lastTarget = event.target;
  };
  for (const type of EVENTS) addEventListener(type, onEvent, { capture: true, passive: true });
}

function isGesture(event: Event, onSameTarget: boolean): boolean {
  switch (event.type) {
    case "click":
      // A pointer's click ends the gesture that its press began. A keyboard's has no count.
      return (event as MouseEvent).detail === 0;
    case "keydown":
      return !onSameTarget || (event as KeyboardEvent).key === "Enter";
    case "input":
      return !onSameTarget;
    case "change":
      return (event.target as HTMLInputElement).type !== "range";
    default:
      return true;
  }
}
