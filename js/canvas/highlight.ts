import type { State } from "../base/vocabulary.js";

/** States to light, such as those of an answer. */
export interface LitStates {
  /** Whole or partial. */
  readonly states: readonly State[];
  /** What they are, in a few words for the key. */
  readonly label: string;
  /** True if they depend on the current state, so that a saved picture leaves them out too. */
  readonly live?: boolean;
}

/** The scene as it is saved: without what is lit only for the moment. */
export function withoutLive<Scene extends { readonly lit?: LitStates | null }>(
  scene: Scene,
): Scene {
  return scene.lit?.live ? { ...scene, lit: null } : scene;
}

/** Whether two whole or partial states agree on every variable that both of them have. */
export function agree(first: State, second: State): boolean {
  for (const variable in first) {
    if (Object.hasOwn(second, variable) && first[variable] !== second[variable]) return false;
  }
  return true;
}

export function isHighlighted(state: State, lit: LitStates | null | undefined): boolean {
  return lit?.states.some((other) => agree(state, other)) ?? false;
}
