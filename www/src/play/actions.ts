/** In the package's order. Keys are named by their place, so WASD works on any keyboard. */
export const ACTIONS = [
  { name: "Top", title: "Go up", keys: ["ArrowUp", "KeyW"] },
  { name: "Bottom", title: "Go down", keys: ["ArrowDown", "KeyS"] },
  { name: "Right", title: "Go right", keys: ["ArrowRight", "KeyD"] },
  { name: "Left", title: "Go left", keys: ["ArrowLeft", "KeyA"] },
  { name: "Stay", title: "Wait", keys: ["Period"] },
  { name: "Interact", title: "Interact", keys: ["Space", "Enter"] },
] as const;

export const STAY = ACTIONS.findIndex(({ name }) => name === "Stay");
export const INTERACT = ACTIONS.findIndex(({ name }) => name === "Interact");

export function actionOfKey(code: string): number | null {
  const index = ACTIONS.findIndex(({ keys }) => keys.some((key) => key === code));
  return index < 0 ? null : index;
}
